"""Each student's own exercise: candidates are drawn and worked until one has no flaw."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from random import Random
from typing import NamedTuple

from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Pick
from byhand.lab.run import USER_ERRORS, Run

from ..checking import Question
from ..solution import Part, Solution
from . import flaws, sources, statement, stepwise
from .flaws import Flaw
from .kinds import Blank
from .model import Assignment, Task
from .questions import kind_for, kinds_of, usual_asks
from .recipes import Dice
from .working import Working

_MOST_DRAWS = 60
_FEW_DRAWS = 3  # against a flaw that an earlier student's many draws could not mend


@dataclass(frozen=True, eq=False)
class Asked:
    """One blank on the sheet: a number or a choice. The label is plain text."""

    label: str
    marks: float
    question: Question | Pick
    part: int = 0  # the place of its ask, which may have several blanks
    heading: str = ""  # what those have in common, if that can be said


@dataclass(frozen=True, eq=False)
class Variant:
    """A sheet prints `wording`, `givens`, `conventions` and `asked`, in that order. `solution` is the mark scheme.

    notes: for the teacher alone, on what could not be had, such as a variant with no tie.
    """

    student: int  # from 1
    run: Run
    title: str
    wording: str
    givens: Sequence[Part]
    conventions: Sequence[str]
    asked: Sequence[Asked]
    solution: Solution
    notes: Sequence[str] = ()


def variants(assignment: Assignment) -> Iterator[list[Variant]]:
    """For each student in turn, one for each task."""
    return map(list, zip(*(variants_of(assignment, place) for place in range(len(assignment.tasks))), strict=True))


def variants_of(assignment: Assignment, place: int) -> Iterator[Variant]:
    """One task's, in the language being spoken. Raises one of USER_ERRORS.

    A student's rests on the seed, the task and their number, and on the task's place only among those of its method.
    """
    methods = [sources.offer_of(task.source).method.id for task in assignment.tasks[: place + 1]]
    setter = _Setter(assignment.tasks[place])
    for student in range(1, assignment.students + 1):
        seed = f"{assignment.seed} {methods[-1]} {methods.count(methods[-1])} {student}"
        yield setter.variant(student, Dice(Random(seed)))


class _Candidate(NamedTuple):
    working: Working
    found: list[list[Blank]]  # for each ask
    flaws: Flaw


@dataclass(eq=False)
class _Setter:
    task: Task
    _taken: set[Hashable] = field(default_factory=set)
    _lasting: Flaw = Flaw(0)  # noqa: RUF009 - a flag cannot change
    _idle: set[str] = field(default_factory=set)
    _shared: _Candidate | None = None

    def __post_init__(self) -> None:
        source = self.task.source
        self.recipe, self.title = sources.recipe_of(source), sources.title_of(source)
        self.wording = self.task.wording or sources.default_wording(source)
        self.is_varied, self.wants_tie = sources.is_varied(source), self.task.ties and sources.can_tie(source)
        self.draw = sources.draw_of(source, self.wants_tie)
        self.asks = self.task.asks or usual_asks(source)
        self.kinds = [kind_for(source, ask) for ask in self.asks]
        self.is_stepwise = all(stepwise.kind_called(ask.kind) for ask in self.asks)

    def variant(self, student: int, dice: Dice) -> Variant:
        working, found, left = candidate = self._shared or self._best(dice)
        if not self.is_varied:
            self._shared = candidate
        self._taken.add(flaws.likeness(working))
        self._lasting |= left
        blanks, notes = [blank for one in found for blank in one], flaws.in_words(left)
        if self.is_stepwise and stepwise.gives_away(blanks):
            notes.append(_("One question's words give away the answer to another."))
        if self.is_stepwise and student == 1:
            self._idle = statement.idle_controls(working)
        recipe = None if self.is_stepwise else self.recipe
        shares = enumerate(zip(found, self.asks, self.kinds, strict=True))
        return Variant(
            student,
            working.run,
            self.title,
            self.wording,
            statement.givens_of(working, recipe, blanks),
            statement.conventions_in(working, recipe, blanks, self._idle),
            [
                Asked(blank.label, ask.marks / len(one), blank.question, part, _(kind.title) if recipe else "")
                for part, (one, ask, kind) in shares
                for blank in one
            ],
            working.solution,
            notes,
        )

    def _best(self, dice: Dice) -> _Candidate:
        best, refusals = None, []
        for count in range(1, _MOST_DRAWS + 1 if self.is_varied else 2):
            try:
                candidate = self._judged(Working(self.draw(dice), self.title))
            except sources.Unsuited:
                raise
            except USER_ERRORS as error:
                refusals.append(error)
                continue
            if best is None or candidate.flaws < best.flaws:
                best = candidate
            if not best.flaws or (best.flaws in self._lasting and count >= _FEW_DRAWS):
                break
        if best is None:
            raise self._explained(refusals[0])
        return best

    def _judged(self, working: Working) -> _Candidate:
        statement.check_fits(working.run)
        found = [kind.find(working) for kind in self.kinds]
        for kind, blanks in zip(self.kinds, found, strict=True):
            if not flaws.is_answerable(blanks):
                raise _Lacking(kind.id)
        has = Flaw(0)
        if flaws.has_tie(working, self.recipe, or_nearly=not self.wants_tie) != self.wants_tie:
            has |= Flaw.UNTIED if self.wants_tie else Flaw.TIED
        if self.is_varied and flaws.is_dull(working, [[*chain(*found)]] if self.is_stepwise else found):
            has |= Flaw.DULL
        if flaws.likeness(working) in self._taken:
            has |= Flaw.REPEATED
        return _Candidate(working, found, has)

    def _explained(self, error: Exception) -> Exception:
        if not isinstance(error, _Lacking):
            return error
        titles = {kind.id: kind.title for kind in kinds_of(self.task.source)}
        if error.template not in titles:
            return InputError(N_("One of the questions does not arise with these settings. Choose them again."))
        return InputError(
            N_("Too few variants have the question “{title}”. Leave it out."), title=titles[error.template]
        )


class _Lacking(InputError):
    """A candidate does not have the kind of question with this id."""
