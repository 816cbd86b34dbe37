"""Messages about one lab, which each names as "topic/id"."""

from dataclasses import replace
from typing import ClassVar, Literal

from byhand.lab import DataChoice, Edit, Lab, View
from byhand.lab.choice import UPLOAD
from byhand.lab.run import Run

from .. import labs, opening, picks
from ..quiz import papers_of
from ..show import show_of
from ..state import Box, Entry, LabState, State, without
from .base import Message, Typed, lab_at


class Enter(Typed, frozen=True):
    """A control's own input was changed."""

    lab: str
    name: str

    @property
    def box(self) -> Box:
        return lab_at(self.lab).id, self.name

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        return labs.with_values(state, lab, {self.name: self.text}, typed=True).with_lab(lab, preset=None)


class Set(Message, frozen=True):
    """Controls were set from the picture, by a handle or a click."""

    lab: str
    settings: dict[str, str]

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        own, data = dict(state.of(lab).own), labs.run_of(state, lab).wish
        if data and "mode" in self.settings:  # the other view is to show what was clicked, so on the same data
            own[labs.slot_of(lab, lab.view(self.settings), data)] = data
        return labs.with_values(state, lab, self.settings).with_lab(lab, preset=None, own=own)


class WorkRow(Message, frozen=True):
    """A click on a panel, `at` a place in its own units, asks for the row there to be worked."""

    lab: str
    cue: str
    step: int
    panel: int
    at: tuple[float, ...]
    reach: tuple[float, ...] = ()

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        show = show_of(state, lab)
        if labs.cue_of(state, show.run) != self.cue:
            return state
        step = show.scene.opening if show.scene.sweep else show.scene.nearest(self.step)
        row = show.working(step).panels[self.panel].row_at(self.at, self.reach)
        settings = {} if row is None else show.settings_for(row)
        return Set(self.lab, dict(settings)).apply(state) if settings else state


class Step(Message, frozen=True):
    """`step` is None for the opening one. A step of a sweep is its control's value, and comes as `settings`."""

    quiet: ClassVar[bool] = True
    lab: str
    cue: str
    step: int | None = None
    settings: dict[str, str] = {}  # noqa: RUF012 - msgspec copies it

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        if labs.cue_of(state, labs.run_of(state, lab)) != self.cue:
            return state  # the picture before was still playing
        state = labs.with_values(state, lab, self.settings)
        return labs.with_step(state, labs.run_of(state, lab), self.step)


class OpenView(Message, frozen=True):
    lab: str
    view: str

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        run, own = labs.run_of(state, lab), state.of(lab)
        mode = lab.control("mode").parse(self.view)
        view = lab.view({"mode": mode})
        data = dict(own.own)
        if run.wish and _comes_along(state, run, view):
            data[labs.slot_of(lab, view, run.wish)] = run.wish
        preset = own.preset if view is run.view else None
        return state.with_lab(lab, entries={**own.entries, "mode": Entry(mode)}, own=data, preset=preset)


def _comes_along(state: State, run: Run, view: View) -> bool:
    """A view opens on its own example, unless the visitor is working on data that it takes in the same way."""
    lab, example = run.setup.lab, run.view.default_data
    if not (run.wish and run.needs and view.needs and example):
        return False
    if run.setup.choice and run.setup.choice != labs.own_choice(state, lab, run.view):
        return False  # it follows the visitor anyway
    if lab.one_problem:
        return True
    alike = all(getattr(run.needs, name) == getattr(view.needs, name) for name in ("task", "features", "text"))
    return alike and (run.wish.data != example.data or bool(run.setup.edits))


class TryPreset(Message, frozen=True):
    lab: str
    index: int

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        return opening.with_preset(state, lab, lab.tries[self.index])


class UseMyTable(Message, frozen=True):
    """Leave the data that a preset, a link or a saved page brought: with its settings, or with those from before."""

    lab: str
    keep_settings: bool

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        now = state.of(lab)
        if not opening.is_off_my_table(state, lab):
            return state
        before = now.before or LabState(entries=now.entries)
        entries, steps = before.entries, before.steps
        if self.keep_settings:
            entries = {name: entry for name, entry in entries.items() if lab.control(name).on_data}
            entries |= {name: Entry(value) for name, value in lab.fixed_defaults.items()}
            entries |= {name: entry for name, entry in now.entries.items() if not entry.place}
            steps = {}
        own = {UPLOAD: before.own[UPLOAD]} if UPLOAD in before.own else {}
        if state.followed != UPLOAD:
            own = own or {UPLOAD: state.choices.get(UPLOAD, DataChoice(UPLOAD))}
        cleared = {"upload": None, "preset": None, "before": None}
        return state.with_lab(lab, entries=entries, steps=steps, own=own, openings=now.openings + 1, **cleared)


class RestoreTyped(Message, frozen=True):
    """Go back to how the lab stood before a preset or a link replaced what was typed."""

    lab: str

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        if not (before := state.of(lab).before):
            return state
        restored = {"entries": before.entries, "steps": before.steps, "own": before.own}
        return state.with_lab(
            lab, **restored, upload=None, preset=None, before=None, openings=state.of(lab).openings + 1
        )


class EditPoints(Message, frozen=True):
    lab: str
    kind: Literal["add", "move", "remove"]
    rows: tuple[int, ...] = ()
    at: tuple[float, ...] = ()
    target: float | None = None
    drag: int | None = None  # names the drag that this move is part of

    def apply(self, state: State) -> State:
        return _edited(state, lab_at(self.lab), Edit(self.kind, self.rows, self.at, self.target), self.drag)


def _edited(state: State, lab: Lab, edit: Edit, drag: int | None = None) -> State:
    return labs.with_edits(state, labs.run_of(state, lab), (edit,), drag=drag).with_lab(lab, preset=None)


class UndoPoints(Message, frozen=True):
    lab: str

    def apply(self, state: State) -> State:
        run = labs.run_of(state, lab_at(self.lab))
        return labs.with_points(state, run, labs.points_of(state, run).undone()).with_lab(run.setup.lab, preset=None)


class ResetPoints(Message, frozen=True):
    lab: str

    def apply(self, state: State) -> State:
        run = labs.run_of(state, lab_at(self.lab))
        return labs.with_edits(state, run, (), afresh=True).with_lab(run.setup.lab, preset=None)


class Act(Message, frozen=True):
    """One of the scene's own buttons."""

    lab: str
    label: str

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        for action in labs.run_of(state, lab).scene.actions:
            if action.label == self.label:
                state = _edited(state, lab, action.edit) if action.edit else state
                return labs.with_values(state, lab, action.settings).with_lab(lab, preset=None)
        return state


class Pin(Message, frozen=True):
    quiet: ClassVar[bool] = True
    lab: str
    on: bool

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        return state.with_lab(lab, pinned=replace(labs.experiment_of(state, lab), pinned=None) if self.on else None)


class Quiz(Message, frozen=True):
    """It begins afresh at its first question, and ends on the step that was reached."""

    quiet: ClassVar[bool] = True
    lab: str
    on: bool

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        run = labs.run_of(state, lab)
        step, papers = labs.step_of(state, run), papers_of(state, lab)
        state = replace(state, attempts=without(state.attempts, *papers)).with_lab(lab, quiz=self.on)
        return labs.at_lead(state, run) if self.on else labs.with_step(state, run, step)


class StartStudentQuiz(Message, frozen=True):
    lab: str

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        preset = lab.paper_for(picks.required(state, picks.STUDENT))
        return opening.with_quiz(opening.with_preset(state, lab, preset), lab)
