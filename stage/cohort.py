"""Each student's variants of the visitor's assignment, made once, and the files for a whole class."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from functools import partial
from threading import Lock
from typing import NamedTuple, Protocol

from byhand.engine.errors import InputError
from byhand.homework import assignments
from byhand.homework.assignments import MOST_STUDENTS, Assignment, Variant
from byhand.homework.handouts import Handout, Printout, WordFile, scheme_of, sheet_of
from byhand.i18n import N_, say
from byhand.lab import Choice
from byhand.lab.run import USER_ERRORS

from .fits import Fits
from .state import State

_DETAILS = {"answers": N_("answers only"), "solutions": N_("full solutions"), "pictures": N_("pictures too (slow)")}
DETAIL = Choice("scheme-detail", N_("Detail"), "solutions", _DETAILS)
NOT_THE_OWNER = N_(
    "In a room, the mark scheme and the Moodle file are for whoever started By Hand. "
    "If that is you, open the teacher's address that the command printed."
)

_MOST_KEPT = 400  # variants, over all tasks
_TURN = Lock()  # one student is worked at a time on the whole server, which leaves other visitors their share


class Progress(NamedTuple):
    done: int
    of: int


class _Variants:
    """Of one task. Each student's must differ from those before, so they come in order."""

    def __init__(self, begin: Callable[[], Iterator[Variant]]) -> None:
        self._begin = begin
        self._coming = begin()
        self._latest: Variant | None = None
        self._kept: dict[int, Variant] = {}

    def of(self, student: int, most_kept: int) -> Variant:
        while True:
            with _TURN:
                if student in self._kept:
                    return self._kept[student]
                if self._latest and self._latest.student == student:
                    return self._latest
                self._advance(student, most_kept)

    def _advance(self, student: int, most_kept: int) -> None:
        latest, self._latest = self._latest, None  # a generator that has raised is spent, and is begun again
        if latest is None or latest.student > student:
            self._coming = self._begin()
        self._latest = next(self._coming)
        if self._latest.student <= most_kept:
            self._kept[self._latest.student] = self._latest


def variants_for(state: State, student: int) -> list[Variant]:
    """Raises InputError, naming the exercise that cannot be set."""
    assignment, found = state.setting.assignment, []
    if not assignment.tasks:
        raise InputError(N_("The assignment has no exercise yet."))
    unworded = tuple(replace(task, wording="") for task in assignment.tasks)
    whole = Assignment(seed=assignment.seed, students=MOST_STUDENTS, tasks=unworded)
    kept: dict[int, Fits] = state.fits.latest("variants", assignment.seed, dict)
    for number in kept.keys() - state.setting.numbers:
        kept.pop(number, None)
    for place, (number, task) in enumerate(state.setting.tasks.items()):
        alike = sum(other.source == task.source for other in unworded[:place])
        begin = partial(assignments.variants_of, whole, place)
        made = kept.setdefault(number, Fits()).latest("task", (unworded[place], alike), partial(_Variants, begin))
        try:
            variant = made.of(student, _MOST_KEPT // len(unworded))
        except USER_ERRORS as error:
            raise InputError(N_("Exercise {n} cannot be set. {reason}"), n=place + 1, reason=say(error)) from None
        found.append(replace(variant, wording=task.wording) if task.wording else variant)
    return found


def sheet(state: State, student: int) -> Handout:
    return sheet_of(state.setting.assignment.title, variants_for(state, student))


def scheme(state: State, student: int) -> Handout:
    title, variants = state.setting.assignment.title, _with_answers(state, student)
    return scheme_of(title, variants, state.picked(DETAIL))


def _with_answers(state: State, student: int) -> list[Variant]:
    if not state.is_owner:
        raise InputError(NOT_THE_OWNER)
    return variants_for(state, student)


class _File(Protocol):
    def add(self, handout: Handout) -> None: ...
    def finished(self) -> bytes: ...


Making = Generator[Progress, None, bytes]


def _handouts(handout: Callable[[State, int], Handout], empty: Callable[[], _File], state: State) -> Making:
    file, students = empty(), state.setting.assignment.students
    for student in range(1, students + 1):
        made = handout(state, student)
        with _TURN:
            file.add(made)
        yield Progress(student, students)
    return file.finished()


def _moodle(state: State) -> Making:
    from byhand.homework.assignments.moodle import moodle_xml

    rows, assignment = [], state.setting.assignment
    for student in range(1, assignment.students + 1):
        rows.append(_with_answers(state, student))
        yield Progress(student, assignment.students)
    return moodle_xml(assignment, rows)


# By the file's name.
FILES: dict[str, Callable[[State], Making]] = {
    "sheets.html": partial(_handouts, sheet, Printout),
    "sheets.docx": partial(_handouts, sheet, partial(WordFile, keeps_exercises_whole=True)),
    "mark-scheme.html": partial(_handouts, scheme, Printout),
    "mark-scheme.docx": partial(_handouts, scheme, WordFile),
    "moodle.xml": _moodle,
}
