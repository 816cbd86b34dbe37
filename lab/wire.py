"""Frames as JSON for the stage. A part that several frames share, such as the data's points, is sent once."""

from hashlib import blake2b
from typing import Any

import orjson

from .digits import Digits
from .notation import MathML
from .panels import Panel, Sheet
from .scene import Frame, Scene
from .worked import Worked

_SHARED = ("layout", "image", "editable")


def dumps(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY, default=lambda array: array.tolist())


class Packer:
    """Packs the frames of one scene for one receiver, remembering which parts that receiver has."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._sent: set[str] = set()

    def pack(
        self,
        step: int,
        frame: Frame | None = None,
        code: tuple[Any, Any] | None = None,
        quiz: dict[str, Any] | None = None,
    ) -> dict[str, Any]:
        """`code` is a function's listing, and what this step does in it. `quiz` has panels and lines of its own."""
        frame = frame or self._scene.frame(step)
        parts: dict[str, orjson.Fragment] = {}

        def share(part: Any) -> str:
            encoded = dumps(part)
            key = blake2b(encoded, digest_size=8).hexdigest()
            if key not in self._sent:
                self._sent.add(key)
                parts[key] = orjson.Fragment(encoded)
            return key

        def share_panel(wire: dict[str, Any]) -> str:
            whole = {name: share(wire[name]) for name in _SHARED if wire.get(name)}
            listed = {name: [share(trace) for trace in wire[name]] for name in ("traces", "clouds") if name in wire}
            return share(wire | whole | listed)

        digits = Digits(frame.worked)
        packed = {
            "step": step,
            "layout": self._scene.layout_of(frame),
            "panels": [share_panel(panel_wire(panel, digits)) for panel in frame.panels],
            "caption": digits.in_sentence(frame.caption, frame.worked),
            "worked": [share(worked_wire(line, digits)) for line in frame.worked],
        }
        if code:
            packed["code"] = share(code[1] | {"listing": share(code[0])})
        if quiz:
            shared = {name: [*map(share_panel, quiz[name])] for name in ("panels", "choosing")}
            packed["quiz"] = quiz | shared | {"worked": [*map(share, quiz["worked"])]}
        return packed | {"parts": parts}


def panel_wire(panel: Panel, digits: Digits) -> dict[str, Any]:
    return panel.wire(digits) if isinstance(panel, Sheet) else panel.wire()


def worked_wire(line: Worked, digits: Digits | None = None) -> dict[str, Any]:
    operands = line.numbers.operands() if line.numbers else []
    return {"label": line.label, **MathML(digits or Digits([line]), operands).line(line)._asdict(), "unit": line.unit}
