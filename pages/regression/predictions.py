"""What any line or plane predicts, and how far it misses: from a row's fitted value up to R²."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.base import without_noise
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lazy import lazy

from .sums import Sums, Y


@dataclass(frozen=True, eq=False)
class Predictions:
    """`beta` is the intercept, then the slopes, and `coefficient(k)` is that entry as an operand."""

    sums: Sums
    beta: Floats
    coefficient: Callable[[int], Expr]
    residuals: Floats
    has_intercept: bool = True

    @lazy
    def fitted(self) -> Floats:
        return without_noise(self.sums.table[:, Y] - self.residuals, np.abs(self.residuals))

    @lazy
    def rss(self) -> Expr:
        return operand(self.residuals @ self.residuals, self.rss_line)

    def weighted_sum(self, x: Floats, entry: Callable[[int], Expr]) -> Expr:
        start = [self.coefficient(0)] if self.has_intercept else []
        return long_sum(self.beta[1:] * x, lambda j: self.coefficient(j + 1) * entry(j), start=start)

    def at(self, entries: Sequence[Expr], label: str) -> Worked:
        """For a point that is none of the rows."""
        x = np.array([entry.value() for entry in entries])
        terms = np.append(self.beta[0], self.beta[1:] * x)
        result = float(without_noise(terms.sum(), np.abs(terms).max()))
        return Worked(label, r"\hat y", self.weighted_sum(x, entries.__getitem__), result)

    def fitted_line(self, i: int) -> Worked:
        numbers = self.weighted_sum(self.sums.table[i, :Y], partial(self.sums.entry, i))
        label = _("Fitted value of row {row}", row=self.sums.cells.name(i))
        return Worked(label, r"\hat y", numbers, self.fitted[i], marks=self._row(i))

    def fitted_value(self, i: int) -> Expr:
        return operand(self.fitted[i], partial(self.fitted_line, i))

    def residual(self, i: int) -> Expr:
        return operand(self.residuals[i], partial(self.residual_line, i))

    def residual_line(self, i: int) -> Worked:
        label = _("Residual of row {row}", row=self.sums.cells.name(i))
        numbers = self.sums.entry(i, Y) - self.fitted_value(i)
        return Worked(label, r"r = y - \hat y", numbers, self.residuals[i], marks=self._row(i))

    def square_line(self, i: int) -> Worked:
        label = _("Squared residual of row {row}", row=self.sums.cells.name(i))
        return Worked(label, "r^2", self.residual(i) ** 2, self.residuals[i] ** 2, marks=self._row(i))

    def rss_line(self) -> Worked:
        r, rows = self.residuals, self.sums.cells.rows

        def term(i: int) -> Expr:
            return operand(r[i] ** 2, partial(self.square_line, i)) if self.sums.tabled else self.residual(i) ** 2

        numbers = long_sum(r**2, term, marks=rows)
        return Worked(_("Residual sum of squares"), r"\sum (y - \hat y)^2", numbers, r @ r, marks=rows)

    def r_squared_line(self) -> Worked:
        """For a target that varies."""
        tss = self.sums.total(Y, Y, centred=True)
        result = float(without_noise(1 - self.rss.value() / tss.value(), 1))
        return Worked("R²", r"1 - \frac{\mathrm{RSS}}{\sum (y - \bar y)^2}", 1 - frac(self.rss, tss), result)

    def _row(self, i: int) -> list[int]:
        return [int(self.sums.cells.rows[i])]


def residuals_of(sums: Sums, beta: Floats) -> Floats:
    y = sums.table[:, Y]
    return without_noise(y - beta[0] - sums.table[:, :Y] @ beta[1:], np.ptp(y))
