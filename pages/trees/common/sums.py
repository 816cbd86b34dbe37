"""The lines on one group of rows: its impurity, or for a number, its mean and squared error."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from operator import sub

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.trees.impurity import IMPURITIES, x_log2_x
from byhand.i18n import N_, _
from byhand.lab import Choice, Worked
from byhand.lab.arithmetic import Expr, frac, ln, log2, log10, num, operand
from byhand.lab.brevity import folded_sum, long_sum

from .groups import Group

BASE = Choice("base", N_("Base of the logarithm"), "2", {"2": "2", "e": "e", "10": "10"}, advanced=True)
BASE_NAMES = ("log base", "log", "底数", "底")
KEPT = 3  # terms of a long sum

_LOGS = {"2": (log2, 1.0), "e": (ln, math.log(2)), "10": (log10, math.log10(2))}
_SYMBOLS = {"gini": r"\mathrm{Gini}", "entropy": "H", "error": "e", "squared_error": r"\mathrm{MSE}"}
_LABELS = {
    "gini": N_("Gini index of {rows}"),
    "entropy": N_("Entropy of {rows}"),
    "error": N_("Error rate of {rows}"),
    "squared_error": N_("Mean squared error of {rows}"),
}


@dataclass(frozen=True)
class Measure:
    """Of impurity. The engine works in bits, and another base only scales its entropies."""

    criterion: str
    base: str = "2"

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self.criterion]

    @property
    def per_bit(self) -> float:
        return _LOGS[self.base][1] if self.criterion == "entropy" else 1.0

    def of(self, totals: Floats) -> Floats:
        return IMPURITIES[self.criterion](totals) * self.per_bit

    def line(self, group: Group, of: str = "D") -> Worked:
        """`of` is the LaTeX name of the rows."""
        label, formula = _(_LABELS[self.criterion], rows=group.name), f"{self.symbol}({of})"
        if self.criterion == "squared_error":
            numbers = frac(squared_error(group), group.size)
            return Worked(label, formula, numbers, float(numbers.value()), marks=group.marks)
        if self.criterion == "error":
            numbers = 1 - frac(group.of_class(int(group.totals.argmax())).size, group.size)
        else:
            present = np.flatnonzero(group.totals)
            numbers = self.sum(group.totals[present], lambda m: frac(group.of_class(present[m]).size, group.size))
        return Worked(label, formula, numbers, float(self.of(group.totals)), marks=group.marks)

    def sum(self, sizes: Floats, share: Callable[[int], Expr]) -> Expr:
        """Gini or entropy of parts of these sizes, none of them 0. The later ones of many are folded."""
        shown = len(sizes) if len(sizes) <= KEPT + 1 else KEPT
        rest, more = sizes[shown:] / sizes.sum(), _("{n} more", n=len(sizes) - shown)
        if self.criterion == "gini":
            result = reduce(sub, (share(m) ** 2 for m in range(shown)), num(1))
            return result - folded_sum(rest**2, lambda m: share(shown + m) ** 2, more) if len(rest) else result

        def term(m: int) -> Expr:
            p = share(m)
            return p * _LOGS[self.base][0](p)

        result = reduce(sub, map(term, range(1, shown)), -term(0))
        if not len(rest):
            return result
        return result + folded_sum(-x_log2_x(rest) * self.per_bit, lambda m: -term(shown + m), more)


def mean_line(group: Group, symbol: str = "c") -> Worked:
    line = group.cells.mean_line(None, group.rows, _("Mean of {rows}", rows=group.name), symbol)
    return replace(line, marks=group.marks)


def squared_error_line(group: Group, side: str = "") -> Worked:
    """`side` is a subscript, such as "_L"."""
    cells, squares = group.cells, _squares(group)
    mean = operand(group.y.mean(), lambda: mean_line(group, f"c{side}"))
    numbers = long_sum(squares, lambda m: (cells.y(group.rows[m]) - mean) ** 2, marks=cells.rows[group.rows])
    label = _("Squared error of {rows}", rows=group.name)
    return Worked(label, rf"E{side} = \sum{side} (y_i - c{side})^2", numbers, squares.sum(), marks=group.marks)


def squared_error(group: Group, side: str = "") -> Expr:
    return operand(_squares(group).sum(), lambda: squared_error_line(group, side))


def _squares(group: Group) -> Floats:
    """Equal values have none, though their mean may differ from them in its last bit."""
    return np.asarray((group.y - group.y.mean()) ** 2 * (np.ptp(group.y) > 0))
