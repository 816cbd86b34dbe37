"""The kinds of question, each with the way to find it in any variant's solution.

A line's own label is used only where it names nothing that had to be found, such as the split that won.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from byhand.i18n import N_, _
from byhand.lab import Pick, Worked
from byhand.lab.arithmetic import Expr

from ..checking import Question
from .contests import Contest
from .working import Start, Working, lines_of

OWN_LABEL = "{label}"
LAST = -1
ANSWER = None  # in place of a step's place

_MOST_OPTIONS = 10


class Blank(NamedTuple):
    label: str
    question: Question | Pick


Find = Callable[[Working], list[Blank]]  # nothing, where this variant has no such question


@dataclass(frozen=True)
class Kind:
    """Something that can be asked. Saved assignments hold its id, which is the same in every variant and language."""

    id: str
    title: str
    find: Find = field(compare=False, repr=False)
    is_usual: bool = False  # a textbook would ask for it


def usual(kind: Kind) -> Kind:
    return replace(kind, is_usual=True)


def numbers(kind_id: str, title: str, start: Start, step: int | None = 0, each: str = "") -> Kind:
    """The first line that begins so, in the `step`-th of the steps that have one.

    With `each`, all such lines of that step, labelled by it. It may use {n}, from 1, and the line's own {label}.
    """

    def find(working: Working) -> list[Blank]:
        steps = [working.answer] if step is ANSWER else working.steps_with(start)[step:]
        lines = lines_of(steps[0], start) if steps else []
        if not each:
            return blanks_for(working, lines[0], _(title)) if lines else []
        labelled = ((line, _(each, n=n, label=line.label)) for n, line in enumerate(lines, 1))
        return [blank for line, label in labelled for blank in blanks_for(working, line, label)]

    return Kind(kind_id, title, find)


def winner(kind_id: str, prompt: str, step: int = 0, place: int = 0) -> Kind:
    """Who wins the `place`-th contest, in the `step`-th of the steps that have any."""

    def find(working: Working) -> list[Blank]:
        contest = contest_at(working, step, place)
        if contest is None:
            return []
        won = contest.winners[0]
        nearest = sorted(contest.rivals, key=lambda one: (one is not won, abs(one.score - won.score)))
        offered = [*dict.fromkeys(one.name for one in nearest)][:_MOST_OPTIONS]
        names = dict.fromkeys(one.name for one in contest.rivals if one.name in offered)
        return choice(_(prompt), [*names], won.name)

    return Kind(kind_id, prompt, find)


def winning_score(kind_id: str, title: str, step: int = 0, among: Start = "") -> Kind:
    def find(working: Working) -> list[Blank]:
        contest = contest_at(working, step, 0, among)
        return blanks_for(working, contest.winners[0].entry, _(title)) if contest else []

    return Kind(kind_id, title, find)


def predicted(said: Callable[[Working], str | None]) -> Kind:
    """`said` gives the class, or None where there is no new case."""
    prompt = N_("Which class is predicted for the new case?")
    return Kind("class", prompt, lambda working: choice(_(prompt), working.run.problem.classes, said(working)))


def contest_at(working: Working, step: int, place: int = 0, among: Start = "") -> Contest | None:
    steps = [found for chapter, found in working.contests.items() if not among or lines_of(chapter, among)][step:]
    return next(iter(steps[0][place:]), None) if steps else None


def choice(prompt: str, options: Sequence[str], right: str | None) -> list[Blank]:
    if right is None or right not in options or len(options) < 2:
        return []
    return [Blank(prompt, Pick(prompt, options, [options.index(right)]))]


def blanks_for(working: Working, entry: Worked | Expr | float, label: str) -> list[Blank]:
    """A vector's entries go by the columns that they belong to."""
    questions, names = working.questions(entry, label), working.run.problem.features
    if len(questions) == 1:
        return [Blank(label, questions[0])]
    if len(questions) == len(names) + 1:
        names = (_("intercept"), *names)
    if len(questions) != len(names):
        return [Blank(_("{label}, entry {n}", label=label, n=n), one) for n, one in enumerate(questions, 1)]
    named = zip(names, questions, strict=True)
    return [Blank(_("{label} ({where})", label=label, where=name), one) for name, one in named]
