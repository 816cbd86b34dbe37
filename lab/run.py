"""A lab with its data and settings, worked out to a scene. Pages, tests and exports all come through here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from byhand.data import Table, TableError
from byhand.data.datasets import Dataset, datasets
from byhand.engine.errors import InputError
from byhand.i18n import N_, language
from byhand.lazy import lazy

from . import script
from .choice import UPLOAD, DataChoice, settle
from .controls import SCALE, SPREAD, Count, FromData, Settings
from .declaration import Lab, Try, View
from .edits import Edit
from .memory import remembered
from .needs import Needs
from .preparation import edited, prepare, reworded
from .problem import Problem
from .scene import Scene

# What a visitor's data or settings can cause. Each names its cause, and anything else is our fault.
USER_ERRORS = (InputError, TableError)

_MOST_REMEMBERED = 8


def spelled_out(choice: DataChoice) -> DataChoice:
    """With a generator's default size and noise written in."""
    dataset = datasets().get(choice.data)
    if not (dataset and dataset.generate):
        return choice
    return replace(choice, n=choice.n or dataset.n, noise=dataset.noise if choice.noise is None else choice.noise)


@dataclass(frozen=True)
class Setup:
    """Everything that decides a scene, apart from an uploaded table."""

    lab: Lab
    values: Mapping[str, Any] = field(default_factory=dict)
    choice: DataChoice | None = None  # the view's own example by default
    edits: tuple[Edit, ...] = ()

    @classmethod
    def of(cls, lab: Lab, preset: Try) -> "Setup":
        return cls(lab, preset.settings, preset.data, preset.edits)


@dataclass(eq=False)
class Run:
    """Each stage is worked out on first use and may raise one of USER_ERRORS.

    `memory` is one visitor's store of prepared problems, which spares them the work when only a control moved.
    """

    setup: Setup
    upload: Table | None = None
    memory: dict[Any, Any] = field(default_factory=dict)

    @property
    def view(self) -> View:
        return self.setup.lab.view(self.setup.values)

    @lazy
    def needs(self) -> Needs | None:
        return self.setup.lab.needs_for(self.setup.values)

    @lazy
    def wish(self) -> DataChoice | None:
        """The choice as the visitor made it."""
        choice = self.setup.choice or self.view.default_data
        return spelled_out(choice) if self.needs and choice else None

    @property
    def is_on_upload(self) -> bool:
        return self.wish is not None and self.wish.data == UPLOAD

    @property
    def dataset(self) -> Dataset | None:
        return datasets().get(self.wish.data) if self.wish else None

    @lazy
    def table(self) -> Table:
        assert self.wish, "this lab takes no data"
        if self.dataset:
            return self.dataset.table(self.wish.n or 0, self.wish.noise or 0.0, self.wish.seed)
        if self.upload is None:
            raise InputError(N_("This was made with an uploaded table, which links do not carry. Upload it again."))
        return self.upload

    @lazy
    def choice(self) -> DataChoice | None:
        """The choice with every default decided."""
        wish, needs = self.wish, self.needs
        if wish is None or needs is None:
            return None
        settled: DataChoice = self._remember(wish, lambda: settle(wish, needs, self.table, self.dataset))
        return settled

    @lazy
    def problem(self) -> Problem:
        choice, needs = self.choice, self.needs
        if choice is None or needs is None:
            return Problem()
        settings = self.setup.lab.settings(self.setup.values)
        has_spread = any(control.name == SPREAD.name for control in self.view.controls)
        scale = (bool(settings.get(SCALE.name)), int(has_spread and settings[SPREAD.name] == "n-1"))
        base = self._remember((choice, scale), lambda: reworded(prepare(self.table, choice, needs, *scale), self.word))
        edits = self.setup.edits
        problem: Problem = self._remember((choice, scale, edits), lambda: edited(base, edits, len(self.table.frame)))
        return problem

    @lazy
    def settings(self) -> Settings:
        settings = self.setup.lab.settings({**self.setup.values, "task": self.problem.task})
        for control in self.view.controls:
            if isinstance(control, FromData) and control.applies(settings):
                options = control.options(self.problem)
                wanted = settings[control.name] and self.word(settings[control.name])
                settings[control.name] = wanted if wanted in options else next(iter(options), None)
            if isinstance(control, Count) and control.room and self.is_on_upload:
                settings[control.name] = min(settings[control.name], control.room(self.problem, settings))
        return settings

    def word(self, name: str) -> str:
        """A column or level of a built-in table, named in either language, in the visitor's."""
        if not self.dataset:
            return name
        return self.dataset.in_chinese(name) if language.get() == "zh" else self.dataset.in_english(name)

    @lazy
    def scene(self) -> Scene:
        if self.needs and len(self.problem.y) < 2:
            raise InputError(N_("Click on the picture to add points: this lab needs at least 2."))
        self.problem.cache.begin()
        return self.view.scene(self.problem, self.settings)

    def settled_at(self, step: int | None) -> tuple[Setup, int | None]:
        """The same picture, with None for the opening step, and the step of a sweep written into its control."""
        if step is None or self.scene.nearest(step) == self.scene.opening:
            return self.setup, None
        if not (sweep := self.scene.sweep):
            return self.setup, min(step, self.scene.playlist[-1])
        values = {**sweep.holding, sweep.control: sweep.values[self.scene.nearest(step)]}
        controls = map(self.setup.lab.control, values)
        parsed = {control.name: control.parse(control.format(values[control.name])) for control in controls}
        return replace(self.setup, values={**self.setup.values, **parsed}), None

    def script(self) -> str:
        scene = self.scene  # a lab that refuses its data has no script either
        step = None if scene.sweep or len(scene.steps) == 1 else scene.opening
        return script.whole(self.problem, self.view.code(self.problem, self.settings), step)

    def _remember(self, key: Any, compute: Any) -> Any:
        return remembered(self.memory, (self.table, repr(self.needs), language.get(), key), compute, _MOST_REMEMBERED)
