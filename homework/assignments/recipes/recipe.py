"""How one method is set as homework, and the words that givens are drawn and written in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import Any

from byhand.lab import Settings

from ..contests import CLOSE, SAME, are_within
from ..kinds import Kind
from ..working import Start


@dataclass(frozen=True)
class Dice:
    """Only `Random.random` is promised to give the same numbers in every Python, and a saved seed must."""

    source: Random

    def whole(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + int(self.source.random() * (high - low + 1))

    def one_of(self, items: Sequence[Any]) -> Any:
        return items[self.whole(0, len(items) - 1)]

    def some_of(self, items: Sequence[Any], count: int) -> list[Any]:
        """All different, in any order."""
        places: dict[int, None] = {}
        while len(places) < min(count, len(items)):
            places[self.whole(0, len(items) - 1)] = None
        return [items[place] for place in places]

    def shares(self, whole: int, count: int) -> list[int]:
        """Positive whole numbers that add up to `whole`."""
        cuts = [0, *sorted(self.some_of(range(1, whole), count - 1)), whole]
        return [high - low for low, high in pairwise(cuts)]

    def up_to(self, size: int) -> int:
        """A count of rows, for a method whose answers are ratios of counts. With one count they would be few."""
        return self.whole(size - 2, size)


@dataclass(frozen=True)
class Order:
    """What is wanted of a draw."""

    dice: Dice
    size: int
    settings: Settings
    ties: bool

    def suits(self, scores: Iterable[float], kept: int = 1) -> bool:
        """Whether the least few tie with the next if that is wanted, and otherwise stand clear of it."""
        return is_tied(scores, SAME, kept) if self.ties else not is_tied(scores, CLOSE, kept)


def is_tied(scores: Iterable[float], share: float = CLOSE, kept: int = 1) -> bool:
    ranked = sorted(scores)
    return len(ranked) > kept and are_within(ranked[kept - 1], ranked[kept], share)


@dataclass(frozen=True, eq=False, kw_only=True)
class Recipe:
    """All text is marked with `N_`.

    draw: givens as they would be typed at `/solve`, or None for a draw that a glance shows to be unfit. That glance
        only spares the cost of a solution: every draw is judged on its solution.
    sizes, size: those that can be worked on paper, and the usual one.
    settings: the usual conventions, where they are not the method's own.
    fixed: the method's controls that a teacher is not offered, since the draw or the questions rest on them.
    states: the controls whose values are givens, and that the solution's own givens and conventions leave out.
    states_start: whether the solution's first step holds starting values.
    decides: whether it chooses among rivals, which may tie.
    compares: lines that are rivals within a step, though no table has them.
    """

    wording: str
    draw: Callable[[Order], str | None]
    sizes: range
    size: int
    kinds: tuple[Kind, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)
    fixed: tuple[str, ...] = ()
    states: tuple[str, ...] = ()
    states_start: bool = False
    decides: bool = False
    compares: Start = ""


def listed(items: Iterable[Any]) -> str:
    return ", ".join(map(str, items))


def typed(header: Sequence[str], rows: Iterable[Sequence[Any]], **named: Any) -> str:
    """A table, and then a line such as `new = 3, 4` for each named value."""
    values = (f"{name} = {listed(value) if isinstance(value, list) else value}" for name, value in named.items())
    return "\n".join([listed(header), *map(listed, rows), *values])
