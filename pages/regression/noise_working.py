"""The lines behind the likelihood lab: its candidate lines, their residuals, and the width of the noise."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from byhand.engine.linear.likelihood import Candidate, Gaussian, Noise
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import PI, Expr, const, frac, ln, operand, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted, setting, solved
from byhand.lazy import lazy

from .predictions import Predictions
from .sums import Y
from .working import Fit, intercept_line

SIDE = 15  # slopes on each side of the likeliest
REACH = 1.6  # how far they go, in widths of the noise per standard deviation of x
STAND_IN = 10  # widths in the range of y, where the points leave no noise to measure


@dataclass(frozen=True, eq=False)
class Sweep:
    scale: float
    exact: bool  # the points lie on a line, so the scale could not be estimated
    lines: list[Candidate]  # the likeliest is in the middle


@dataclass(frozen=True, eq=False)
class SweepLines:
    """k counts the sweep's lines."""

    problem: Problem
    noise: Noise
    sweep: Sweep
    width: float

    @lazy
    def fit(self) -> Fit:
        return Fit.of(self.problem)

    @property
    def is_gaussian(self) -> bool:
        return isinstance(self.noise, Gaussian)

    @property
    def scale(self) -> Expr:
        def line() -> Worked:
            numbers = setting("width", self.width) * self._likeliest_scale
            return Worked(_("Width of the noise"), r"\sigma" if self.is_gaussian else "s", numbers, self.sweep.scale)

        return operand(self.sweep.scale, line)

    def predictions(self, k: int) -> Predictions:
        line = self.sweep.lines[k]
        beta = np.array([line.intercept, line.slope])
        return Predictions(self.fit.sums, beta, partial(self._coefficient, k), line.residuals)

    def loss(self, k: int) -> Expr:
        def line() -> Worked:
            predictions, cells = self.predictions(k), self.problem.cells
            if self.is_gaussian:
                return Worked("MSE", r"\mathrm{RSS} / n", frac(predictions.rss, cells.n), self.sweep.lines[k].loss)
            sizes = long_sum(np.abs(predictions.residuals), lambda i: abs(predictions.residual(i)), marks=cells.rows)
            return Worked("MAE", r"\frac1n \sum \lvert r \rvert", frac(sizes, cells.n), self.sweep.lines[k].loss)

        return operand(self.sweep.lines[k].loss, line)

    def surprise_line(self, k: int, i: int) -> Worked:
        r, s = self.predictions(k).residual(i), self.scale
        if self.is_gaussian:
            formula = r"\ln(1/p) = \frac{r^2}{2\sigma^2} + \ln(\sigma\sqrt{2\pi})"
            numbers = frac(r**2, 2 * s**2) + ln(s * sqrt(2 * PI))
        else:
            formula, numbers = r"\ln(1/p) = \frac{\lvert r \rvert}{s} + \ln(2s)", frac(abs(r), s) + ln(2 * s)
        label = _("NLL of row {row}", row=self.problem.cells.name(i))
        return Worked(label, formula, numbers, -self.sweep.lines[k].log_densities[i], marks=[self.problem.rows[i]])

    @property
    def _likeliest_scale(self) -> Expr:
        cells, y, scale = self.problem.cells, self.problem.y, self.sweep.scale / self.width
        if not self.sweep.exact:
            numbers = sqrt(self.loss(SIDE)) if self.is_gaussian else self.loss(SIDE)
            return Worked(_("Likeliest width"), "", numbers, scale).ref
        spread = frac(cells.y(int(y.argmax())) - cells.y(int(y.argmin())), const(STAND_IN))
        return Worked(_("Stand-in for the width"), "", spread if np.ptp(y) else const(1), scale).ref

    def _coefficient(self, k: int, which: int) -> Expr:
        line = self.sweep.lines[k]
        if not which:
            return operand(line.intercept, partial(self._intercept_line, k))
        if k != SIDE:
            return operand(line.slope, partial(self._slope_line, k))
        if self.is_gaussian:
            return self.fit.coefficient(1)
        return solved(line.slope, lambda: _("The slope of least absolute error, from SciPy's linear programme."))

    def _slope_line(self, k: int) -> Worked:
        sums = self.fit.sums
        steps = counted(k - SIDE, _("The steps from the likeliest slope to this one."))
        stride = frac(const(REACH), const(SIDE)) * self._likeliest_scale
        if np.ptp(self.problem.X):
            stride /= sqrt(frac(sums.total(0, 0, centred=True), sums.cells.n))
        numbers = self._coefficient(SIDE, 1) + steps * stride
        return Worked(_("Slope at this step"), r"\beta_1", numbers, self.sweep.lines[k].slope)

    def _intercept_line(self, k: int) -> Worked:
        predictions, sums, label = self.predictions(k), self.fit.sums, _("Likeliest intercept")
        if self.is_gaussian:
            return replace(intercept_line(sums, predictions.beta, predictions.coefficient), label=label)
        order, n = np.argsort(predictions.residuals, kind="stable"), len(sums.table)
        middle = order[(n - 1) // 2 : n // 2 + 1].tolist()
        heights = [sums.entry(i, Y) - predictions.coefficient(1) * sums.entry(i, 0) for i in middle]
        numbers = heights[0] if n % 2 else frac(heights[0] + heights[1], 2)
        formula = r"\beta_0 = \operatorname{median}(y - \beta_1 x)"
        return Worked(label, formula, numbers, predictions.beta[0], marks=sums.cells.rows[middle])
