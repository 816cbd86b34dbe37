"""Messages that put an assignment together."""

from dataclasses import replace
from typing import Literal

from byhand.engine.errors import InputError
from byhand.homework import methods
from byhand.homework.assignments import (
    MOST_STUDENTS,
    Ask,
    Assignment,
    Generated,
    Shown,
    Source,
    Task,
    default_wording,
    kinds_of,
    sizes_of,
    usual_asks,
    variants_of,
)
from byhand.homework.assignments import Typed as TypedExercise
from byhand.homework.assignments.counterparts import on_paper
from byhand.homework.assignments.sources import offer_of
from byhand.homework.handouts import assignment_in
from byhand.i18n import N_, _, say
from byhand.lab import Count, Number, saved
from byhand.lab.handout import handout
from byhand.lab.run import USER_ERRORS, Run, Setup

from .. import cohort, exercise, labs, opening
from ..setting import ASSIGNMENTS, Removed, Setting, owner_of
from ..state import Box, State, without
from .base import Message, Typed, lab_at

STUDENTS = Count("students", N_("Students"), 30, 1, MOST_STUDENTS)
SEED = Count("seed", N_("Seed"), 1, 0, 999_999, help=N_("Another seed gives every student other numbers."))
MARKS = Number("marks", N_("Marks"), 1, 0.1, 100)

_FEW_ROWS = 12  # too few to give a class different samples


def with_assignment(state: State, assignment: Assignment) -> State:
    mistyped = {box: typed for box, typed in state.mistyped.items() if box[0] != ASSIGNMENTS}
    opened = replace(state, page=ASSIGNMENTS, setting=state.setting.opening(assignment), mistyped=mistyped)
    return with_awaited_table(opened)


def with_awaited_table(state: State) -> State:
    """An exercise whose table was too large for the tab to keep takes an upload that has its columns."""
    tasks = state.setting.tasks
    for number, task in tasks.items():
        if isinstance(source := task.source, Shown) and not source.table:
            page = opening.on_upload(saved.Experiment(source.setup), state.upload)
            tasks[number] = replace(task, source=replace(_shown(page), size=source.size)) if page.table else task
    return replace(state, setting=state.setting.with_tasks(tasks))


def _shown(page: saved.Experiment) -> Shown:
    """With only the columns that it uses, as a lesson has."""
    (narrowed,) = handout(saved.Lesson("", [replace(page, pinned=None)])).experiments
    return Shown(narrowed.setup, narrowed.table)


def _adding(state: State, *sources: Source) -> State:
    """The first of them that makes a sheet. Its questions are written in, so that a saved file keeps them."""
    refusals = []
    for source in sources:
        try:
            task = Task(source, asks=usual_asks(source))
            next(variants_of(Assignment(tasks=(task,)), 0))
        except USER_ERRORS as error:
            refusals.append(error)
            continue
        return replace(state, setting=state.setting.adding(task))
    raise InputError(N_("It was not added to your assignment. {reason}"), reason=say(refusals[0]))


def _sized(source: Shown | TypedExercise, *, is_made_to_measure: bool) -> list[Source]:
    """Students get rows of their own, unless the table is small or was made for the exercise. Either may not work."""
    sizes, usual = sizes_of(source)
    if not sizes:
        return [source]
    sample = replace(source, size=usual)
    return [source, sample] if is_made_to_measure or sizes[-1] <= _FEW_ROWS else [sample, source]


def _with_task(state: State, number: int, task: Task) -> State:
    return replace(state, setting=state.setting.with_tasks(state.setting.tasks | {number: task}))


def _as_typed(state: State, message: Typed) -> State:
    return replace(state, setting=replace(state.setting, typed={**state.setting.typed, message.box: message.text}))


def asks_of(task: Task) -> tuple[Ask, ...]:
    return task.asks or usual_asks(task.source)


class AddMethod(Message, frozen=True):
    method: str

    def apply(self, state: State) -> State:
        offer = methods.offers().get(self.method)
        if offer is None or offer.is_plain:
            return state.saying(_("There is no method called “{name}”.", name=self.method[:40]))
        return _adding(state, Generated(self.method))


class AddShown(Message, frozen=True):
    """A lab as it stands."""

    lab: str

    def apply(self, state: State) -> State:
        page = labs.experiment_of(state, lab_at(self.lab))
        setup = labs.run_of(state, page.setup.lab).settled_at(page.step)[0]
        shown = _shown(replace(page, setup=replace(page.setup, values=setup.values)))
        views = (*on_paper(shown), shown)
        return _adding(state, *(one for view in views for one in _sized(view, is_made_to_measure=bool(setup.edits))))


class AddTyped(Message, frozen=True):
    """The exercise on /solve."""

    def apply(self, state: State) -> State:
        method, wish = exercise.offer_of(state).method.id, exercise.sheet_of(state).wish
        typed = TypedExercise(method, exercise.text_of(state), exercise.answers_of(state), wish)
        return _adding(state, *_sized(typed, is_made_to_measure=True))


class AssignLab(Message, frozen=True):
    """The lab's exercise for paper, on numbers of each student's own."""

    lab: str

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        if not lab.paper:
            return state
        run = Run(Setup.of(lab, lab.paper))
        shown = Shown(run.setup, size=run.wish.n if run.wish else None)
        source = Generated(offer_of(shown).method.id) if run.view.methods else shown
        return replace(_adding(state, source), page=ASSIGNMENTS)


class RestoreAssignment(Message, frozen=True):
    """From the copy that the browser kept. The tasks get their numbers back, for messages that still wait."""

    raw: bytes
    numbers: tuple[int, ...]

    def apply(self, state: State) -> State:
        assignment = assignment_in(saved.loads(self.raw, lab_at))
        setting = Setting(assignment).with_tasks(dict(zip(self.numbers, assignment.tasks, strict=True)))
        return with_awaited_table(replace(state, setting=setting))


class SwapAssignment(Message, frozen=True):
    """For the one that was set aside."""

    def apply(self, state: State) -> State:
        return with_assignment(state, state.setting.aside) if state.setting.aside else state


class NewAssignment(Message, frozen=True):
    def apply(self, state: State) -> State:
        return with_assignment(state, Assignment())


class SetAssignment(Typed, frozen=True):
    name: Literal["title", "students", "seed"]

    @property
    def box(self) -> Box:
        return ASSIGNMENTS, self.name

    def apply(self, state: State) -> State:
        assignment = state.setting.assignment
        if self.name == "title":
            assignment = replace(assignment, title=self.text)
        elif self.name == "students":
            assignment = replace(assignment, students=STUDENTS.parse(self.text))
        else:
            assignment = replace(assignment, seed=SEED.parse(self.text))
        return _as_typed(replace(state, setting=replace(state.setting, assignment=assignment)), self)


class SetTask(Typed, frozen=True):
    """A wording that is blank, or the usual one, follows the language and the settings."""

    task: int
    name: Literal["wording", "size", "ties"]

    @property
    def box(self) -> Box:
        return owner_of(self.task), self.name

    def apply(self, state: State) -> State:
        if not (task := state.setting.tasks.get(self.task)):
            return state
        if self.name == "wording":
            is_usual = self.text.strip() in ("", default_wording(task.source))
            task = replace(task, wording="" if is_usual else self.text)
            state = _as_typed(state, self)
        elif self.name == "ties":
            task = replace(task, ties=self.text == "1")
        else:
            sizes = {str(size): size for size in sizes_of(task.source)[0]}
            return _with_source(state, self.task, replace(task.source, size=sizes.get(self.text)))
        return _with_task(state, self.task, task)


class SetConvention(Typed, frozen=True):
    task: int
    name: str

    @property
    def box(self) -> Box:
        return owner_of(self.task), f"convention {self.name}"

    def apply(self, state: State) -> State:
        task = state.setting.tasks.get(self.task)
        if task is None or isinstance(source := task.source, Shown):
            return state
        control = methods.offers()[source.method].controls[self.name]
        conventions = without(source.conventions, *control.clears) | {self.name: control.parse(self.text)}
        return _as_typed(_with_source(state, self.task, replace(source, conventions=conventions)), self)


def _with_source(state: State, number: int, source: Source) -> State:
    """The usual questions follow the source. Of the teacher's own, it may not have all."""
    task, kinds = state.setting.tasks[number], {kind.id for kind in kinds_of(source)}
    try:
        is_usual = task.asks in ((), usual_asks(task.source))
        titles = {kind.id: kind.title for kind in cohort.kinds_for(state, number)}
    except USER_ERRORS:  # the change mends it
        is_usual, titles = False, {}
    asks = () if is_usual else tuple(ask for ask in task.asks if ask.kind in kinds)
    if not is_usual and (lost := [titles.get(ask.kind, ask.kind) for ask in task.asks if ask.kind not in kinds]):
        state = state.saying(_("These no longer arise, and are not asked: {titles}.", titles=lost))
    return _with_task(state, number, replace(task, source=source, asks=asks or usual_asks(source)))


class SetMarks(Typed, frozen=True):
    task: int
    kind: str

    @property
    def box(self) -> Box:
        return owner_of(self.task), f"marks {self.kind}"

    def apply(self, state: State) -> State:
        if not (task := state.setting.tasks.get(self.task)):
            return state
        marks = MARKS.parse(self.text)
        asks = tuple(Ask(ask.kind, marks) if ask.kind == self.kind else ask for ask in asks_of(task))
        return _as_typed(_with_task(state, self.task, replace(task, asks=asks)), self)


class AskFor(Typed, frozen=True):
    """`text` is "1" to ask it, and "0" not to. The parts stay in the order of the working."""

    task: int
    kind: str

    @property
    def box(self) -> Box:
        return owner_of(self.task), f"ask {self.kind}"

    def apply(self, state: State) -> State:
        if not (task := state.setting.tasks.get(self.task)):
            return state
        asks = {ask.kind: ask for ask in asks_of(task)}
        if self.text == "1":
            typed = state.setting.typed.get(SetMarks(self.task, self.kind).box)
            asks.setdefault(self.kind, Ask(self.kind, MARKS.parse(typed or "1")))
        else:
            asks.pop(self.kind, None)
        ordered = tuple(asks[kind.id] for kind in cohort.kinds_for(state, self.task) if kind.id in asks)
        if not ordered:
            raise InputError(N_("An exercise must ask something. Tick another part first."))
        return _with_task(state, self.task, replace(task, asks=ordered))


class MoveTask(Message, frozen=True):
    task: int
    by: Literal[-1, 1]

    def apply(self, state: State) -> State:
        tasks, order = state.setting.tasks, list(state.setting.numbers)
        if self.task not in tasks:
            return state
        place = order.index(self.task)
        order.insert(max(place + self.by, 0), order.pop(place))
        return replace(state, setting=state.setting.with_tasks({number: tasks[number] for number in order}))


class RemoveTask(Message, frozen=True):
    task: int

    def apply(self, state: State) -> State:
        setting = state.setting
        if self.task not in setting.tasks:
            return state
        removed = Removed(setting.numbers.index(self.task), self.task, setting.tasks[self.task])
        return replace(state, setting=replace(setting.with_tasks(without(setting.tasks, self.task)), removed=removed))


class PutTaskBack(Message, frozen=True):
    def apply(self, state: State) -> State:
        if not (removed := state.setting.removed):
            return state
        tasks = list(state.setting.tasks.items())
        tasks.insert(removed.place, (removed.number, removed.task))
        return replace(state, setting=replace(state.setting.with_tasks(dict(tasks)), removed=None))
