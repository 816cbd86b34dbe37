"""Each student's variants of the visitor's assignment, made once, and the files for a whole class."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from functools import partial
from threading import Lock
from typing import NamedTuple, Protocol

from byhand.engine.errors import InputError
from byhand.homework import assignments
from byhand.homework.assignments import MOST_STUDENTS, Assignment, Kind, Variant
from byhand.homework.assignments.moodle import moodle_xml
from byhand.homework.assignments.sources import offer_of
from byhand.homework.handouts import Handout, Printout, WordFile, scheme_of, sheet_of
from byhand.i18n import N_, _, say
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
_MOST_NAMED = 8  # students in a remark
_TURN = Lock()  # one student is worked at a time on the whole server, which leaves other visitors their share


class Progress(NamedTuple):
    done: int
    of: int
    remarks: list[str]  # on the variants so far, for the teacher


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


def _fits_of(state: State, number: int) -> Fits:
    """Each task has its own, so that editing one leaves the others' variants."""
    kept: dict[int, Fits] = state.fits.latest("tasks", None, dict)
    for gone in kept.keys() - state.setting.numbers:
        kept.pop(gone, None)
    return kept.setdefault(number, Fits())


def kinds_for(state: State, number: int) -> list[Kind]:
    source = state.setting.tasks[number].source
    return _fits_of(state, number).latest("kinds", source, partial(assignments.kinds_of, source))


def variants_for(state: State, student: int) -> list[Variant]:
    """Raises InputError, naming the exercise that cannot be set."""
    assignment, found, methods = state.setting.assignment, [], []
    if not assignment.tasks:
        raise InputError(N_("The assignment has no exercise yet."))
    unworded = tuple(replace(task, wording="") for task in assignment.tasks)
    whole = Assignment(seed=assignment.seed, students=MOST_STUDENTS, tasks=unworded)
    for place, (number, task) in enumerate(state.setting.tasks.items()):
        fits, begin = _fits_of(state, number), partial(assignments.variants_of, whole, place)
        try:
            methods.append(fits.latest("method", task.source, partial(offer_of, task.source)))
            key = unworded[place], whole.seed, methods.count(methods[-1])
            variant = fits.latest("variants", key, partial(_Variants, begin)).of(student, _MOST_KEPT // len(unworded))
        except USER_ERRORS as error:
            raise InputError(N_("Exercise {n} cannot be set. {reason}"), n=place + 1, reason=say(error)) from None
        found.append(replace(variant, wording=task.wording) if task.wording else variant)
    return found


class Remarks:
    """What could not be had, and for whom. They may hint at an answer, so they too are the owner's."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._students: dict[tuple[int, str], list[int | str]] = defaultdict(list)

    def after(self, student: int) -> list[str]:
        for n, variant in enumerate(variants_for(self._state, student) if self._state.is_owner else (), 1):
            for note in variant.notes:
                self._students[n, note].append(student)
        template = N_("Exercise {n}, student {students}: {note}")
        return [
            _(template, n=n, note=note, students=named[:_MOST_NAMED] + ["…"] * (len(named) > _MOST_NAMED))
            for (n, note), named in self._students.items()
        ]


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
    file, students, remarks = empty(), state.setting.assignment.students, Remarks(state)
    for student in range(1, students + 1):
        made = handout(state, student)
        with _TURN:
            file.add(made)
        yield Progress(student, students, remarks.after(student))
    return file.finished()


def _moodle(state: State) -> Making:
    rows, assignment, remarks = [], state.setting.assignment, Remarks(state)
    for student in range(1, assignment.students + 1):
        rows.append(_with_answers(state, student))
        yield Progress(student, assignment.students, remarks.after(student))
    return moodle_xml(assignment, rows)


# By the file's name.
FILES: dict[str, Callable[[State], Making]] = {
    "sheets.html": partial(_handouts, sheet, Printout),
    "sheets.docx": partial(_handouts, sheet, partial(WordFile, keeps_exercises_whole=True)),
    "mark-scheme.html": partial(_handouts, scheme, Printout),
    "mark-scheme.docx": partial(_handouts, scheme, WordFile),
    "moodle.xml": _moodle,
}
