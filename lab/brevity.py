"""Long sums, names and lists, cut down to what fits on the stage."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.i18n import _

from .arithmetic import Expr, num, product, total
from .worked import Mark, Worked

_NOISE = 1e-12
_UNFOLDED = 6  # a sum of no more terms is an exercise, and is shown whole
_OPENED = 20  # terms that a fold opens to. More are folded again, by tens, hundreds and so on

Term = Callable[[int], Expr]
Marks = Sequence[Mark] | np.ndarray


def long_sum(
    values: Floats | Ints,
    term: Term | None = None,
    keep: int = 2,
    start: Sequence[Expr | float] = (),
    *,
    whole: int = _UNFOLDED,
    marks: Marks = (),
) -> Expr:
    """`start` + Σ values. Past `whole` terms, the first `keep` stand as `term(i)` writes them and the rest are folded.

    `marks` has one for each term, such as its row.
    """
    return total([*start, *_Series(np.asarray(values), term, marks).shortened(keep, whole)])


def long_product(values: Floats, term: Term, keep: int = 2, *, whole: int = _UNFOLDED, marks: Marks = ()) -> Expr:
    return product(_Series(np.asarray(values), term, marks, is_sum=False).shortened(keep, whole))


def folded_sum(values: Floats, term: Term, note: str, *, marks: Marks = ()) -> Expr:
    """Σ values as one number over `note`, which opens to the terms."""
    return _Series(np.asarray(values), term, marks).fold(range(len(values)), note)


@dataclass(frozen=True, eq=False)
class _Series:
    values: Floats
    term: Term | None
    marks: Marks
    is_sum: bool = True

    def shortened(self, keep: int, whole: int) -> list[Expr]:
        count = len(self.values)
        if count <= max(keep + 1, whole):
            return [*map(self._term, range(count))]
        return [*map(self._term, range(keep)), self.fold(range(keep, count), _("{n} more", n=count - keep))]

    def fold(self, span: range, note: str) -> Expr:
        part = self.values[span.start : span.stop]
        value = part.sum() if self.is_sum else part.prod()
        if self.is_sum and abs(value) < _NOISE * np.abs(part).max(initial=0):  # as residuals do
            value = 0
        return Expr("folded", num(value).args, note, lambda: self._line(span, value), len(span))

    def _term(self, i: int) -> Expr:
        return self.term(i) if self.term else num(self.values[i])

    def _line(self, span: range, value: float) -> Worked:
        size = 1
        while len(span) > _OPENED * size:
            size *= 10
        spans = (span[i : i + size] for i in range(0, len(span), size))
        parts = [self._term(one[0]) if len(one) == 1 else self.fold(one, _terms(one)) for one in spans]
        numbers = total(parts) if self.is_sum else product(parts)
        return Worked(_terms(span), "", numbers, value, marks=self.marks[span.start : span.stop])


def _terms(span: range) -> str:
    return _("terms {first} to {last}", first=span.start + 1, last=span.stop)


def short(name: str, most: int = 22) -> str:
    """A name of at most `most` characters. Both ends are kept, since dummies differ only at the end."""
    if len(name) <= most:
        return name
    return f"{name[: most // 2]}…{name[len(name) - (most - 1) // 2 :]}"


def window(at: int, count: int, most: int) -> range:
    """At most `most` of 0 … count − 1, which slide along so as to hold `at`."""
    first = max(0, min(at, count - 1) + 1 - most)
    return range(first, min(count, first + most))
