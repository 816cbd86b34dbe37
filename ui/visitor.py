"""What one visitor has chosen. It lives in their session alone: nothing here is shared or written to disk."""

import secrets
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakValueDictionary

import pandas as pd
import streamlit as st

from byhand.data import Table, TableError
from byhand.data.datasets import datasets
from byhand.data.table import Reading
from byhand.i18n import N_
from byhand.lab import DataChoice, Edit, Lab, Try
from byhand.lab.choice import UPLOAD
from byhand.lab.run import USER_ERRORS, Run, Setup
from byhand.lab.saved import Experiment, Lesson

from .sliders import Slider


@dataclass(frozen=True)
class Source:
    """A file, and what the visitor has overridden in its reading."""

    name: str
    raw: bytes
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Upload:
    name: str
    table: Table
    source: Source | None = None
    edited: bool = False  # then `source` is no longer the file on the visitor's disk

    @classmethod
    def of_frame(cls, name: str, frame: pd.DataFrame) -> "Upload":
        """A table that was edited. It gets a file of its own, so that its types can still be changed."""
        frame = frame.dropna(how="all").reset_index(drop=True)
        if len(frame) < 2:
            raise TableError(
                N_("A table needs at least {least} rows of data, and this file has {n}."), least=2, n=len(frame)
            )
        kinds = {"M": "day-first"} | dict.fromkeys("iuf", "number-point")
        reading = {
            "separator": ",",
            "header": 1,
            "types": {c: kinds.get(frame[c].dtype.kind, "verbatim") for c in frame},
        }
        source = Source(name, frame.to_csv(index=False).encode(), reading | {"encoding": "utf-8"})
        return cls(name, Table(frame, reading=Reading(**source.options)), source, edited=True)


@dataclass(eq=False)
class LabState:
    values: dict[str, Any] = field(default_factory=dict)
    own: DataChoice | None = None  # data for this lab alone, from a link or a preset
    upload: Upload | None = None  # a saved experiment's table, where the visitor has an upload of their own
    pinned: list[str] | None = None  # the controls that projector mode keeps
    quiz: bool = False  # whether the stage opens in quiz mode
    placed_on: Any = None  # the data that the values of `on_data` controls refer to
    preset: Try | None = None
    step: int | None = None  # the latest that the server knows of; the stage owns the step
    step_cue: str | None = None  # the scene that `step` belongs to; None for whichever comes next
    jumps: int = 0  # counts the times that a link or a preset has set the step


@dataclass(eq=False)
class Visitor:
    language: str = "en"
    projector: bool = False
    upload: Upload | None = None
    unread: Source | None = None  # the last file that could not be read
    lesson: Lesson | None = None
    lesson_at: int = 0
    draft: list[Experiment] = field(default_factory=list)  # the lesson being put together
    draft_title: str = ""
    heading_for: str | None = None  # the page to switch to
    comparison: Any = None  # with what it was made for
    folds: int = 5
    inspected: str = ""  # the compared model that is being looked into
    followed: str | None = None  # the data that follows the visitor into every lab it fits
    choices: dict[str, DataChoice] = field(default_factory=dict)
    edits: dict[Any, tuple[Edit, ...]] = field(default_factory=dict)
    labs: dict[str, LabState] = field(default_factory=dict)
    tabs: dict[str, str] = field(default_factory=dict)  # the open lab of each topic
    memory: dict[Any, Any] = field(default_factory=dict)
    complaints: list[str] = field(default_factory=list)  # shown once, on the next page drawn
    page: str | None = None
    arrival: Any = None  # the address that was last acted on
    addresses: deque[Any] = field(default_factory=lambda: deque(maxlen=50))  # those that the stage has written
    stage_alone: bool = False  # whether nothing on the page but the stage depends on a slider
    sliders: dict[str, Slider] = field(default_factory=dict)  # those that the latest rerun drew
    round: int = 0  # rises with each rerun
    refusal: str = ""  # what the page says above the stage
    serial: int = 0  # of the latest payload
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16))  # known to the visitor's page alone
    last_event: int = 0
    shows: deque[Any] = field(default_factory=lambda: deque(maxlen=2))  # keeps recent scenes alive for the stage

    @property
    def table(self) -> Table | None:
        return self.upload.table if self.upload else None

    def state(self, lab: Lab) -> LabState:
        return self.labs.setdefault(lab.id, LabState())

    def upload_for(self, lab: Lab) -> Upload | None:
        return self.state(lab).upload or self.upload

    def head_for(self, key: str) -> None:
        """Go to the lab at "topic/id", as it stands."""
        self.heading_for, _, lab_id = key.partition("/")
        self.tabs[self.heading_for] = lab_id

    def run(self, lab: Lab) -> Run:
        state, upload = self.state(lab), self.upload_for(lab)
        table = upload.table if upload else None
        bare = Run(Setup(lab, dict(state.values), self._choice_for(lab)), table, self.memory)
        place = self._place(bare)
        if place is not None and state.placed_on != place:
            if state.placed_on is not None:
                state.values = {name: v for name, v in state.values.items() if not lab.control(name).on_data}
            state.placed_on = place
        edits = self.edits.get(place, ()) if bare.needs and bare.needs.editable else ()
        return Run(replace(bare.setup, values=dict(state.values), edits=edits), table, self.memory)

    def restore(self, setup: Setup, step: int | None, *, with_edits: bool = True) -> None:
        """Set one lab from a link, a preset or a saved experiment. The visitor's data in other labs stays."""
        old = self.state(setup.lab)
        self.labs[setup.lab.id] = LabState(
            dict(setup.values), setup.choice, old.upload, old.pinned, step=step, jumps=old.jumps + 1
        )
        if with_edits:
            self.set_edits(self.run(setup.lab), setup.edits)

    def reopen(self, experiment: Experiment) -> None:
        if experiment.table:
            upload = Upload(experiment.table_name, experiment.table)
            self.state(experiment.setup.lab).upload = upload
            self.upload = self.upload or upload
        self.restore(experiment.setup, experiment.step)

    def apply(self, lab: Lab, preset: Try) -> None:
        setup = Setup.of(lab, preset)
        self.restore(replace(setup, choice=setup.choice or lab.view(setup.values).default_data), preset.step)
        self.state(lab).preset = preset

    def set_value(self, lab: Lab, name: str, value: Any) -> None:
        state = self.state(lab)
        before = lab.view(state.values).default_data
        state.values[name], state.preset = value, None
        if lab.view(state.values).default_data != before and state.own and state.own.data != UPLOAD:
            state.own = None  # another mode, with an example of its own

    def slide(self, slider: Slider, value: float) -> None:
        lab, name = slider.lab, slider.control.name
        if value != lab.settings(self.state(lab).values)[name]:
            self.set_value(lab, name, value)

    def end_round(self, widgets: Mapping[Any, Any]) -> None:
        """A rerun carries the sliders' latest values. They count before anything else that it does."""
        sliders, self.sliders, self.round = self.sliders, {}, self.round + 1
        for name, slider in sliders.items():
            if name in widgets:
                value = widgets[name]
                self.slide(slider, value if value == slider.drawn else slider.control.exact(value))

    def set_edits(self, run: Run, edits: tuple[Edit, ...]) -> None:
        if (place := self._place(run)) is not None:
            self.edits[place] = edits
        self.state(run.setup.lab).preset = None

    def follow(self, data: str | None) -> None:
        """Take this data into every lab. None goes back to each lab's own example."""
        self.followed = data
        for state in self.labs.values():
            state.own = state.preset = state.upload = None

    def adjust(self, lab: Lab, choice: DataChoice) -> None:
        """Change the columns, size or other options of the data that a lab shows."""
        state, state.preset = self.state(lab), None
        if choice.data == self.followed and not state.upload:
            self.choices[choice.data], state.own = choice, None
        else:
            state.own = choice

    def open_upload(self, upload: Upload) -> None:
        self.choices.pop(UPLOAD, None)
        self.change_upload(upload)

    def change_upload(self, upload: Upload) -> None:
        self.upload, self.unread = upload, None
        self.edits = {place: edits for place, edits in self.edits.items() if place[0] != UPLOAD}
        self.memory.clear()
        self.follow(UPLOAD)

    def _choice_for(self, lab: Lab) -> DataChoice | None:
        state = self.state(lab)
        needs = lab.needs_for(lab.settings(state.values))
        followed = self.choices.get(self.followed, DataChoice(self.followed)) if self.followed else None
        for choice in (state.own, followed):
            if needs and choice and (choice.data == UPLOAD or needs.tasks_for(datasets()[choice.data])):
                return choice
        return None

    def _place(self, run: Run) -> Any:
        """What edits and handles refer to: the rows, the drawn columns and the target. None without usable data."""
        try:
            choice = run.choice
        except USER_ERRORS:
            return None
        if choice is None or run.needs is None:
            return None
        columns = (choice.drawn, choice.columns if choice.pca or not choice.drawn else None)
        classes = (choice.task == "regression", choice.target, run.needs.two_classes and (choice.pair or True))
        if not run.table.frame.empty and choice.target and run.table.columns[choice.target].distinct == 2:
            classes = (*classes[:2], False)  # there is only one pair
        source = run.table if choice.data == UPLOAD else (choice.n, choice.noise, choice.seed)
        return (choice.data, source, columns, classes)


VISITORS: "WeakValueDictionary[str, Visitor]" = WeakValueDictionary()


def current() -> Visitor:
    if "_visitor" not in st.session_state:
        newcomer = st.session_state["_visitor"] = Visitor()
        VISITORS[newcomer.token] = newcomer
    visitor: Visitor = st.session_state["_visitor"]
    return visitor
