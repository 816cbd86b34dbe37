"""Frames as JSON for the stage. A part that several frames share, such as the data's points, is sent once."""

from hashlib import blake2b
from typing import Any

import numpy as np
import orjson

from byhand.i18n.numbers import DIGITS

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

    def pack(self, step: int, frame: Frame | None = None) -> dict[str, Any]:
        frame = frame or self._scene.frame(step)
        parts: dict[str, orjson.Fragment] = {}

        def share(part: Any) -> str:
            encoded = dumps(part)
            key = blake2b(encoded, digest_size=8).hexdigest()
            if key not in self._sent:
                self._sent.add(key)
                parts[key] = orjson.Fragment(encoded)
            return key

        panels = []
        for panel in frame.panels:
            wire = panel.wire()
            wire |= {name: share(wire[name]) for name in _SHARED if wire.get(name)}
            wire |= {name: [share(trace) for trace in wire[name]] for name in ("traces", "clouds") if name in wire}
            panels.append(share(wire))
        pick = frame.pick
        return {
            "step": step,
            "layout": self._scene.layout_of(frame),
            "panels": panels,
            "caption": frame.caption,
            "worked": [share(worked_wire(line)) for line in frame.worked],
            "pick": pick and {"prompt": pick.prompt, "options": list(pick.options), "right": list(pick.right)},
            "parts": parts,
        }


def worked_wire(line: Worked) -> dict[str, Any]:
    has_result = line.result is not None
    is_number = has_result and np.ndim(line.result) == 0
    return {
        "label": line.label,
        "formula": line.formula_mathml(),
        "numbers": line.numbers.terms(line.digits) if line.numbers else [],
        "result": line.answer.mathml(DIGITS) if has_result else "",
        "unit": line.unit,
        "value": str(float(line.answer.args[0])) if is_number else "",
        "ask": line.ask and is_number,
    }
