"""A scene with all that the stage would otherwise ask the server for, as far as a budget of size and time allows."""

import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import orjson

from byhand.lab.run import USER_ERRORS
from byhand.lab.wire import Packer, dumps

from .quiz import first_asking
from .show import Show

_FRAMES_SHARE = 0.75  # of a budget. The rest is for the numbers that open.
_FOLLOWING = 8  # steps after the one on show, where a clicker goes first
_FEWEST_OPENED = 20  # for each step, however many steps there are


@dataclass(frozen=True)
class Budget:
    """The step on show is always kept, whatever it costs."""

    size: float  # bytes, once compressed
    seconds: float  # of this thread's work, so that a busy machine gives the same file
    opened: int = 2000  # numbers that open, shared among the steps


class _Meter:
    def __init__(self, budget: Budget) -> None:
        self._budget, self._began = budget, time.thread_time()
        self._size, self._compressor = 0, zlib.compressobj(1)

    def count(self, part: Any) -> None:
        self._size += len(self._compressor.compress(dumps(part)) + self._compressor.flush(zlib.Z_SYNC_FLUSH))

    def is_past(self, share: float) -> bool:
        seconds = time.thread_time() - self._began
        return self._size > share * self._budget.size or seconds > share * self._budget.seconds


class _Lights:
    """Many numbers light the same marks, which are most of their size, so each set is stored once."""

    def __init__(self) -> None:
        self._places: dict[bytes, int] = {}

    def placed(self, opened: dict[str, Any], meter: _Meter) -> dict[str, Any]:
        places = []
        for light in map(dumps, opened["lights"]):
            if light not in self._places:
                self._places[light] = len(self._places)
                meter.count(orjson.Fragment(light))
            places.append(self._places[light])
        return opened | {"lights": places}

    def wire(self) -> list[orjson.Fragment]:
        return [*map(orjson.Fragment, self._places)]


def frozen(show: Show, step: int, budget: Budget, *, still: bool = False) -> dict[str, Any]:
    """`steps` lists those that were kept. A `still` scene has that step alone, and no quiz."""
    meter, packer, lights = _Meter(budget), Packer(show.scene), _Lights()
    asks = not (still or show.refusal)
    first_question = first_asking(show.run) if asks else None
    frames = []
    for number in [step] if still else _by_worth(show.scene.playlist, step):
        frames.append(show.pack(packer, number, with_key=asks))
        meter.count(frames[-1])
        if meter.is_past(_FRAMES_SHARE):
            break
    for frame in (frame for frame in frames if frame["worked"]):
        is_on_show = frame["step"] == step
        if meter.is_past(1) and not is_on_show:
            break
        most = budget.opened // (2 if is_on_show else len(frames))
        with suppress(*USER_ERRORS):
            ahead = show.working(frame["step"]).opened_ahead(max(most, _FEWEST_OPENED))
            frame["opened"] = {path: lights.placed(opened, meter) for path, opened in ahead.items()}
            meter.count(frame["opened"])
    steps = sorted(frame["step"] for frame in frames)
    return show.describe() | {
        "steps": steps,
        "places": [] if show.scene.sweep else [*map(show.scene.place_of, steps)],
        "step": step,
        "frames": frames,
        "lights": lights.wire(),
        "firstQuestion": first_question if first_question is None or first_question in steps else step,
    }


def _by_worth(playlist: list[int], step: int) -> list[int]:
    """The step on show, the ends, the next few, and then the rest, so that any first part of them spans the run.

    A printed sheet has one of the first two.
    """
    at = playlist.index(step)
    coarsest_first = sorted(range(1, len(playlist)), key=lambda i: -(i & -i))  # i & -i is the power of 2 in i
    places = [at, len(playlist) - 1, 0, *range(at, len(playlist))[: _FOLLOWING + 1], *coarsest_first]
    return [playlist[i] for i in dict.fromkeys(places)]
