"""Each student's own exercise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from byhand.data import Table
from byhand.i18n import _
from byhand.lab import Pick
from byhand.lab.choice import UPLOAD
from byhand.lab.run import Run

from ..checking import Paper, Question
from ..exercise import Exercise
from ..givens import read_givens
from ..methods import offers
from ..solution import Part, Solution
from .model import Ask, Assignment, Generated, Shown, Source, Task


@dataclass(frozen=True)
class Kind:
    """Something that can be asked. Its id is the same in every variant and language."""

    id: str
    title: str


@dataclass(frozen=True, eq=False)
class Asked:
    """One blank on the sheet: a number or a choice. The label is plain text."""

    label: str
    marks: float
    question: Question | Pick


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
    """For each student in turn, one for each task, in the language being spoken. Raises one of USER_ERRORS."""
    for student in range(1, assignment.students + 1):
        yield [_variant(task, assignment.seed, student) for task in assignment.tasks]


def sizes_of(source: Source) -> tuple[range, int]:
    """The sizes that it can have, which may be none, and the usual one."""
    return range(4, 13), 6


def title_of(source: Source) -> str:
    return _(source.setup.lab.title) if isinstance(source, Shown) else offers()[source.method].title


def default_wording(source: Source) -> str:
    return title_of(source)


def kinds_of(source: Source) -> list[Kind]:
    run = _run(source, 0, 0)
    return [Kind(one.id, one.label) for one in Paper.of_solution(run, Solution.of(run)).questions[:12]]


def usual_asks(source: Source) -> tuple[Ask, ...]:
    return tuple(Ask(kind.id) for kind in kinds_of(source)[:3])


def _run(source: Source, seed: int, student: int) -> Run:
    if isinstance(source, Shown):
        run = Run(source.setup, source.table)
        if not (source.size and run.choice):
            return run
        rows = np.sort(np.random.default_rng([seed, student]).permutation(len(run.table.frame))[: source.size])
        choice = replace(run.choice, data=UPLOAD, n=None, noise=None, holdout=0.0)
        return Run(replace(source.setup, choice=choice), Table(run.table.spelled.iloc[rows].reset_index(drop=True)))
    offer = offers()[source.method]
    text = _(offer.method.example) if isinstance(source, Generated) else source.text
    return Exercise(offer, read_givens(text, offer.method, offer.view), source.conventions).run


def _variant(task: Task, seed: int, student: int) -> Variant:
    run = _run(task.source, seed, student)
    solution = Solution.of(run, title=title_of(task.source))
    paper = Paper.of_solution(run, solution)
    found = [(paper.question(ask.kind), ask.marks) for ask in task.asks or usual_asks(task.source)]
    stated = {one.title: one.parts for one in solution.chapters if one.is_given}
    return Variant(
        student,
        run,
        solution.title,
        task.wording or default_wording(task.source),
        stated.get(_("Givens"), ()),
        [part for part in stated.get(_("Conventions"), ()) if isinstance(part, str)],
        [Asked(question.label, marks, question) for question, marks in found],
        solution,
    )
