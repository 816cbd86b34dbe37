"""What one visitor has chosen. It lives in their session alone: nothing here is shared or written to disk."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from data import Table
from data.datasets import datasets
from lab import DataChoice, Edit, Lab, Try
from lab.choice import UPLOAD
from lab.run import USER_ERRORS, Run, Setup


@dataclass(eq=False)
class Upload:
    name: str
    table: Table


@dataclass(eq=False)
class LabState:
    values: dict[str, Any] = field(default_factory=dict)
    own: DataChoice | None = None  # data for this lab alone, from a link or a preset
    placed_on: Any = None  # the data that the values of `on_data` controls refer to
    preset: Try | None = None
    step: int | None = None  # the latest that the server knows of; the stage owns the step
    step_cue: str | None = None  # the scene that `step` belongs to; None for whichever comes next
    jumps: int = 0  # counts the times that a link or a preset has set the step


@dataclass(eq=False)
class Visitor:
    language: str = "en"
    upload: Upload | None = None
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
    last_event: int = 0
    shows: deque[Any] = field(default_factory=lambda: deque(maxlen=2))  # keeps recent scenes alive for the stage

    @property
    def table(self) -> Table | None:
        return self.upload.table if self.upload else None

    def state(self, lab: Lab) -> LabState:
        return self.labs.setdefault(lab.id, LabState())

    def run(self, lab: Lab) -> Run:
        state = self.state(lab)
        bare = Run(Setup(lab, dict(state.values), self._choice_for(lab)), self.table, self.memory)
        place = self._place(bare)
        if place is not None and state.placed_on != place:
            if state.placed_on is not None:
                state.values = {name: v for name, v in state.values.items() if not lab.control(name).on_data}
            state.placed_on = place
        edits = self.edits.get(place, ()) if bare.needs and bare.needs.editable else ()
        return Run(replace(bare.setup, values=dict(state.values), edits=edits), self.table, self.memory)

    def restore(self, setup: Setup, step: int | None, *, with_edits: bool = True) -> None:
        """Set one lab from a link, a preset or a saved experiment. The visitor's data in other labs stays."""
        jumps = self.state(setup.lab).jumps + 1
        self.labs[setup.lab.id] = LabState(dict(setup.values), setup.choice, step=step, jumps=jumps)
        if with_edits:
            self.set_edits(Run(setup, self.table, self.memory), setup.edits)

    def apply(self, lab: Lab, preset: Try) -> None:
        setup = Setup.of(lab, preset)
        self.restore(replace(setup, choice=setup.choice or lab.example(lab.settings(setup.values))), preset.step)
        self.state(lab).preset = preset

    def set_value(self, lab: Lab, name: str, value: Any) -> None:
        state = self.state(lab)
        before = lab.example(lab.settings(state.values))
        state.values[name], state.preset = value, None
        if lab.example(lab.settings(state.values)) != before and state.own and state.own.data != UPLOAD:
            state.own = None  # another mode, with an example of its own

    def set_edits(self, run: Run, edits: tuple[Edit, ...]) -> None:
        if (place := self._place(run)) is not None:
            self.edits[place] = edits
        self.state(run.setup.lab).preset = None

    def follow(self, data: str | None) -> None:
        """Take this data into every lab. None goes back to each lab's own example."""
        self.followed = data
        for state in self.labs.values():
            state.own, state.preset = None, None

    def adjust(self, lab: Lab, choice: DataChoice) -> None:
        """Change the columns, size or other options of the data that a lab shows."""
        state, state.preset = self.state(lab), None
        if choice.data == self.followed:
            self.choices[choice.data], state.own = choice, None
        else:
            state.own = choice

    def open_upload(self, upload: Upload) -> None:
        self.upload = upload
        self.choices.pop(UPLOAD, None)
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


def current() -> Visitor:
    visitor: Visitor = st.session_state.setdefault("_visitor", Visitor())
    return visitor
