"""What can be wrong with a candidate for a student's exercise."""

import math
from collections.abc import Hashable, Iterator, Sequence
from enum import IntFlag, auto
from itertools import combinations, permutations

from byhand.i18n import N_, _
from byhand.lab import Case, Pick
from byhand.lab.typed import unknown_levels

from ..checking import Question
from .contests import CLOSE, SAME, Contest, greatest_of
from .kinds import Blank
from .recipes import Recipe
from .working import Working, lines_of


class Flaw(IntFlag):
    """A later one is worse than all the earlier together."""

    DULL = auto()
    UNTIED = auto()
    TIED = auto()
    REPEATED = auto()


_SAID = {
    Flaw.DULL: N_("An answer is 0, or is the same as another, so it may be guessed."),
    Flaw.UNTIED: N_("No variant with a tie was found."),
    Flaw.TIED: N_("There is a tie, or nearly one, which the conventions settle."),
    Flaw.REPEATED: N_("Another student has the same givens, since too few different ones were found."),
}


def in_words(flaws: Flaw) -> list[str]:
    return [_(said) for flaw, said in _SAID.items() if flaw in flaws]


def is_answerable(blanks: Sequence[Blank]) -> bool:
    return bool(blanks) and all(
        math.isfinite(one.question.answer) for one in blanks if isinstance(one.question, Question)
    )


def has_tie(working: Working, recipe: Recipe | None, *, or_nearly: bool) -> bool:
    if any(contest.is_within(CLOSE if or_nearly else SAME) for contest in _contests(working, recipe)):
        return True
    return recipe is None and any(frame.pick and len(frame.pick.right) > 1 for frame in working.frames.values())


def is_dull(working: Working, found: Sequence[Sequence[Blank]]) -> bool:
    """A stump with no error has an answer of 0. Where one iteration ends it, two kinds have the same answers."""
    answers = [
        [round(one.question.answer, 9) for one in blanks if not isinstance(one.question, Pick)] for blanks in found
    ]
    if any(numbers and not any(numbers) for numbers in answers):
        return True
    if any(one and one == other for one, other in combinations(answers, 2)):
        return True
    run = working.run
    if not run.view.methods and any(one and {*one} < {*other} for one, other in permutations(answers, 2)):
        return True  # a lab's lines may give one number alone, and again in a vector
    cases = (run.settings[control.name] for control in run.view.controls if isinstance(control, Case))
    return (len(set(run.problem.y.tolist())) == 1 and run.problem.task != "none") or any(
        unknown_levels(run.problem, case) for case in cases
    )


def likeness(working: Working) -> Hashable:
    """The same for two exercises that differ only in the order of their rows."""
    run = working.run
    rows = sorted(map(repr, run.table.frame.to_numpy().tolist())) if run.choice else []
    return *rows, repr(sorted(run.setup.values.items()))


def _contests(working: Working, recipe: Recipe | None) -> Iterator[Contest]:
    if recipe and not recipe.decides:
        return
    for contests in working.contests.values():
        yield from contests
    for step in working.steps if recipe and recipe.compares else ():
        assert recipe
        if len(lines := lines_of(step, recipe.compares)) > 1:
            yield greatest_of(lines)
