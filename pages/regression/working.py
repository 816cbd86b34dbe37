"""A least-squares fit as lines: each coefficient from the sums, and what its errors and leverages are made of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear import LinearRegression
from byhand.engine.linear.base import without_noise
from byhand.engine.linear.collinearity import measure
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, inv, operand, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted, solved
from byhand.lazy import lazy

from .predictions import Predictions
from .shared import least_squares
from .sums import ONES, Sums, Y

NEARLY_SINGULAR = 1e4  # a condition number, past which XᵀX keeps too few digits
_MOST_INVERTED = 3  # columns, in a matrix that one line can show


@dataclass(frozen=True, eq=False)
class Fit:
    """j counts the features. S is XᵀX of the centred columns, and C is its inverse."""

    sums: Sums
    model: LinearRegression

    @classmethod
    def of(cls, problem: Problem) -> "Fit":
        return cls(Sums.of(problem), least_squares(problem))

    @classmethod
    def on(cls, sums: Sums) -> "Fit":
        return cls(sums, LinearRegression().fit(sums.table[:, :Y], sums.table[:, Y]))

    @lazy
    def beta(self) -> Floats:
        return np.append(self.model.intercept_, self.model.coef_)

    @lazy
    def predictions(self) -> Predictions:
        return Predictions(self.sums, self.beta, self.coefficient, self.model.solution_.residuals)

    @lazy
    def is_invertible(self) -> bool:
        return bool(measure(self.model.factors_).condition <= NEARLY_SINGULAR)

    @lazy
    def C(self) -> Floats:
        root = self.model.factors_.root
        lengths = np.linalg.norm(root, axis=1)
        return without_noise(root @ root.T, np.outer(lengths, lengths))

    def coefficient(self, k: int) -> Expr:
        """0 is the intercept."""
        return operand(self.beta[k], partial(self.coefficient_line, k))

    def coefficient_line(self, k: int) -> Worked:
        return self.slope_line(k - 1) if k else intercept_line(self.sums, self.beta, self.coefficient)

    def slope_line(self, j: int) -> Worked:
        sums, w = self.sums, self.beta[j + 1]
        label, symbol = _("Coefficient of {x}", x=sums.names[j]), rf"\beta_{{{j + 1}}}"
        marks = [f"coefficient {j + 1}"]
        if not self.is_invertible:
            return Worked(label, symbol, by_qr(w), w, marks=marks)
        if sums.d == 1:
            numbers = frac(sums.total(0, Y, centred=True), sums.total(0, 0, centred=True))
            return Worked(label, rf"{symbol} = \frac{{S_{{xy}}}}{{S_{{xx}}}}", numbers, w, marks=marks)
        numbers = times_moments(sums, self.C[j], partial(self.inverse, j))
        return Worked(label, rf"{symbol} = \sum_k [S^{{-1}}]_{{{j + 1},k}}\, S_{{ky}}", numbers, w, marks=marks)

    def slope_by_raw_sums(self) -> Worked:
        """Of one column, with no deviations."""
        total, x = self.sums.total, self.sums.symbol(0)
        n, sum_x = total(ONES, ONES), total(ONES, 0)
        numbers = frac(n * total(0, Y) - sum_x * total(ONES, Y), n * total(0, 0) - sum_x**2)
        formula = rf"\beta_1 = \frac{{n\sum {x} y - \sum {x} \sum y}}{{n \sum {x}^2 - (\sum {x})^2}}"
        return Worked(_("Least-squares slope"), formula, numbers, self.beta[1])

    def inverse(self, j: int, k: int) -> Expr:
        """An entry of C."""
        if self.is_invertible and self.model.fit_intercept and self.sums.d <= _MOST_INVERTED:
            return operand(self.C[j, k], self._inverse_line)
        return inverted(self.C[j, k], self.sums, j, k)

    def weight(self, i: int, j: int) -> Expr:
        """How much row i's target counts in slope j."""
        terms = self.C[j] * self.sums.deviations[i, :Y]
        value = float(without_noise(terms.sum(), np.abs(terms).max()))

        def line() -> Worked:
            numbers = long_sum(terms, lambda k: self.inverse(j, k) * self.sums.deviation(i, k))
            label = _(
                "Weight of row {row} in the coefficient of {x}", row=self.sums.cells.name(i), x=self.sums.names[j]
            )
            formula = r"a = \sum_k [S^{-1}]_{jk} (x_k - \bar x_k)"
            return Worked(label, formula, numbers, value, marks=[self.sums.cells.rows[i]])

        return operand(value, line)

    def leverage(self, i: int, h: float) -> Expr:
        def line() -> Worked:
            sums = self.sums
            offsets = sums.deviations[i, :Y]
            start = [frac(1, sums.cells.n)]
            numbers = long_sum(self.C @ offsets * offsets, lambda j: self.weight(i, j) * sums.deviation(i, j), 2, start)
            label = _("Leverage of row {row}", row=sums.cells.name(i))
            formula = r"h = \frac1n + \sum_j a_j (x_j - \bar x_j)"
            return Worked(label, formula, numbers, h, marks=[sums.cells.rows[i]])

        return operand(h, line)

    @property
    def p(self) -> Expr:
        return counted(self.model.rank_ + 1, lambda: _("The coefficients that the rows fix, with the intercept."))

    def noise_line(self) -> Worked:
        numbers = sqrt(frac(self.predictions.rss, self.sums.cells.n - self.p))
        return Worked(_("Residual SD"), r"s = \sqrt{\mathrm{RSS}/(n - p)}", numbers, self.model.solution_.sigma)

    def critical(self, t: float, level: float) -> Expr:
        def how() -> str:
            return _(
                "SciPy's quantile of Student's t with {freedom} degrees of freedom: {level:.0%} lies within ± this.",
                freedom=self.model.solution_.freedom,
                level=level,
            )

        return solved(t, how)

    def _inverse_line(self) -> Worked:
        label, every = _("Inverse of the centred XᵀX"), range(self.sums.d)
        if self.sums.d == 1:
            return Worked(label, "S^{-1}", frac(1, self.sums.total(0, 0, centred=True)), self.C[0, 0])
        return Worked(label, "S^{-1}", inv(self.sums.totals(every, every, centred=True)), self.C)


def evaluated(label: str, formula: str, numbers: Expr) -> Worked:
    """A line whose result is just what its numbers come to."""
    result = without_noise(numbers.value(), numbers.uncancelled())
    return Worked(label, formula, numbers, result if np.ndim(result) else float(result))


def intercept_line(sums: Sums, beta: Floats, coefficient: Callable[[int], Expr]) -> Worked:
    """The fit goes through the means."""
    explained = long_sum(beta[1:] * sums.means[:Y], lambda j: coefficient(j + 1) * sums.mean(j))
    terms = [rf"\beta_{j + 1} {sums.symbol(j, bar=True)}" for j in range(sums.d)]
    formula = r"\beta_0 = \bar y - " + (
        " - ".join(terms) if sums.d <= 2 else r"\sum \beta_j \bar " + sums.letter + "_j"
    )
    return Worked(_("Least-squares intercept"), formula, sums.mean(Y) - explained, beta[0])


def times_moments(sums: Sums, row: Floats, entry: Callable[[int], Expr]) -> Expr:
    """One row of an inverse, times the centred Xᵀy."""
    moments = sums.deviations[:, Y] @ sums.deviations[:, :Y]
    return long_sum(row * moments, lambda k: entry(k) * sums.total(k, Y, centred=True))


def inverted(value: float, sums: Sums, j: int, k: int) -> Expr:
    def how() -> str:
        return _(
            "The entry for {x} and {z} of the inverse matrix, which LAPACK's routines find.",
            x=sums.names[j],
            z=sums.names[k],
        )

    return solved(value, how)


def by_qr(value: float | Floats) -> Expr:
    def how() -> str:
        return _(
            "From LAPACK's QR and SVD of the columns, since XᵀX has no usable inverse. "
            "Where many solutions fit equally well, this is the shortest."
        )

    return solved(value, how)
