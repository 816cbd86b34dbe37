"""A scene on show, and what the stage is told about it."""

import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from byhand.figures import DataPlot
from byhand.figures.theme import class_color, class_symbol
from byhand.i18n import _, language, say, speaking
from byhand.lab import Frame, Lab, Point, Scene, Sheet, Sweep
from byhand.lab.digits import Digits
from byhand.lab.memory import remembered
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.saved import Experiment
from byhand.lab.summary import settings_in_words, value_in_words
from byhand.lab.tracing.follower import Follower
from byhand.lab.trail import Working
from byhand.lab.wire import Packer, dumps

from . import labs
from .listing import code_wire
from .quiz import Quiz
from .state import State

_KEPT_STEPS = 2


@dataclass(eq=False)
class Show:
    run: Run
    scene: Scene
    refusal: str = ""  # why the lab's own scene could not be made
    follower: Follower | None = None  # while the code is on show
    asks: bool = False  # whether each frame comes with its quiz
    language: str = field(default_factory=language.get)
    token: str = field(default_factory=secrets.token_hex)  # tells the stage whether it has these frames already

    _workings: dict[int, Working] = field(default_factory=dict)

    @classmethod
    def of(cls, run: Run, *, with_code: bool = False, asks: bool = False) -> "Show":
        """Where the lab refuses points that can be edited, the points alone, so that they can be mended."""
        try:
            algorithm = run.view.algorithm if with_code else None
            return cls(run, run.scene, follower=Follower(run, algorithm) if algorithm else None, asks=asks)
        except USER_ERRORS as error:
            if not run.problem.editable:
                raise
            plot = DataPlot(run.problem)
            plot.points()
            return cls(run, Scene.still(Frame([plot], "")), say(error))

    def pack(self, packer: Packer, step: int, *, with_key: bool = False) -> dict[str, Any]:
        """A frame may have a refusal of its own, such as one value in a sweep that cannot be fitted."""
        try:
            frame = self.scene.frame(step)
            quiz = Quiz(self.run, step, frame)
            asking = quiz.wire() if self.asks or with_key else None
            if asking and with_key:
                asking["key"] = quiz.answer_key()
            return packer.pack(step, frame, code_wire(self.follower, step) if self.follower else None, asking)
        except USER_ERRORS as error:
            return packer.pack(step, Frame([Sheet(say(error), [], [])], say(error)))

    def working(self, step: int) -> Working:
        """The latest are kept, so that following a number back makes no frame again."""

        def made() -> Working:
            frame = self.scene.frame(step)
            return Working(self.run, frame.worked, frame.panels, Digits(frame.worked))

        return remembered(self._workings, step, made, _KEPT_STEPS)

    def settings_for(self, row: int) -> Mapping[str, str]:
        """Those that make this row of the table the one that is worked. None do where the view works no single row."""
        places = np.flatnonzero(self.run.problem.rows == row)
        return self._works(int(places[0])) if self._works and len(places) else {}

    @property
    def _works(self) -> Callable[[int], Mapping[str, str]] | None:
        if self.refusal:
            return None
        run = self.run
        probes = (one for one in run.view.controls if isinstance(one, Point) and one.name == "probe" and not one.sizes)
        probe = next((one for one in probes if one.applies(run.settings)), None)
        if self.scene.works or probe is None or not run.problem.X.size:
            return self.scene.works
        return lambda i: {} if np.isnan(run.problem.X[i]).any() else {"probe": probe.format(run.problem.X[i].tolist())}

    def lines(self, steps: Iterable[int]) -> Iterator[bytes]:
        """These frames as lines of JSON, each made when it is asked for."""
        packer, played = Packer(self.scene), set(self.scene.playlist)
        for step in dict.fromkeys(step for step in steps if step in played):
            with speaking(self.language):  # each frame may be made on a different thread
                line = dumps(self.pack(packer, step))
            yield line + b"\n"

    def describe(self) -> dict[str, Any]:
        """What the stage needs besides the frames."""
        run, scene = self.run, self.scene
        holding = scene.sweep.holding if scene.sweep else {}
        held = ((run.setup.lab.control(name), value) for name, value in holding.items())
        classes = run.problem.classes if run.problem.task == "classification" else ()
        return {
            "token": self.token,
            "lab": run.setup.lab.id,
            "steps": scene.playlist,
            "opening": scene.opening,
            "places": [] if scene.sweep else [scene.place_of(step) for step in scene.playlist],
            "sweep": self._described(scene.sweep) if scene.sweep else None,
            "worksRows": bool(self._works),
            "hasCode": bool(run.view.algorithm) and not self.refusal,
            "code": bool(self.follower),
            "notes": list(scene.notes),
            "actions": [action.label for action in scene.actions],
            "brushes": [{"name": c, "color": class_color(k), "symbol": class_symbol(k)} for k, c in enumerate(classes)],
            "settings": settings_in_words(run) | {_(c.label): value_in_words(c, value) for c, value in held},
        }

    def _described(self, sweep: Sweep) -> dict[str, Any]:
        lab = self.run.setup.lab
        control, values = lab.control(sweep.control), {str(step): sweep.values[step] for step in self.scene.playlist}
        return {
            "control": control.name,
            "label": _(control.label),
            "symbol": re.split("[,，（(]", _(control.label))[0].strip(),  # "C" for "C, the price of a violation"
            "values": {step: control.format(value) for step, value in values.items()},
            "words": {step: value_in_words(control, value) for step, value in values.items()},
            "holding": {name: lab.control(name).format(value) for name, value in sweep.holding.items()},
        }


def show_of(state: State, lab: Lab) -> Show:
    """A message that changed nothing of the lab, such as opening the derivation, fits nothing again."""
    run = labs.run_of(state, lab)
    asks = state.of(lab).quiz
    return state.fits.latest("show", (run, state.code, asks), lambda: Show.of(run, with_code=state.code, asks=asks))


def pinned_half(state: State, lab: Lab) -> dict[str, Any] | None:
    """The pinned picture with its one frame, in the visitor's language."""

    def made(pinned: Experiment) -> tuple[Show, dict[str, Any]] | None:
        try:
            show = Show.of(Run(pinned.setup, pinned.table))
        except USER_ERRORS:
            return None
        step = show.scene.nearest(pinned.step)
        return show, show.describe() | {"step": step, "frames": [show.pack(Packer(show.scene), step)]}

    pinned = state.of(lab).pinned
    half = state.fits.latest("pinned", pinned, lambda: made(pinned)) if pinned else None
    return half and half[1]


def on_show(state: State, token: str) -> Show | None:
    """The live scene or the pinned one, unless the visit has let go of it."""
    shows = (state.fits.kept("show"), *(state.fits.kept("pinned") or ())[:1])
    return next((show for show in shows if show and show.token == token), None)


def still(frame: Frame, notes: Iterable[str] = ()) -> dict[str, Any]:
    """The scene for one frame, on a page that is no lab."""
    packed = Packer(Scene.still(frame)).pack(0)
    scene = {"token": str(hash(dumps(packed))), "lab": "", "steps": [0], "opening": 0, "step": 0, "frames": [packed]}
    return scene | {"notes": list(notes), "actions": [], "brushes": [], "settings": {}}
