"""The lines of one step of the slide: the moved value, each fit, its residuals and Huber's δ."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings, Worked
from byhand.lab.arithmetic import Expr, const, frac, operand
from byhand.lab.brevity import folded_sum, long_sum
from byhand.lab.origins import counted, setting, solved

from .fits import MAD_TO_SD, Fit, arrays

MOVES = 12
_SOLVERS = {
    "MAE": N_("The {part} of the MAE line at step {step}, from a linear programme that SciPy solves."),
    "Huber": N_("The {part} of Huber's line at step {step}, where Newton's method stopped."),
}


@dataclass(frozen=True, eq=False)
class Stop:
    """One step of the slide. `y` has the value of `row` on its way out from `home`.

    `last` is the stop at which it is back where the table has it.
    """

    step: int
    problem: Problem
    settings: Settings
    y: Floats
    fits: dict[str, Fit]
    delta: float
    row: int
    home: float
    last: Callable[[], "Stop"]

    def value(self, i: int) -> Expr:
        if i != self.row or self.y[i] == arrays(self.problem)[1][i]:
            return self._cell(i)
        return operand(self.y[i], self._moved)

    def residual(self, name: str, i: int) -> Expr:
        def line() -> Worked:
            slope, intercept = self._coefficients(name)
            label = _("Residual of row {row} under {loss}", row=self.problem.cells.name(i), loss=name)
            numbers = self.value(i) - (slope * self.problem.cells.x(i, 0) + intercept)
            return Worked(label, "r = y - (w x + b)", numbers, r, marks=[self.problem.rows[i], name])

        r = self.fits[name].residuals[i]
        return operand(r, line)

    def loss(self, name: str, i: int) -> Expr:
        r = self.residual(name, i)
        if name != "Huber":
            return r**2 if name == "MSE" else abs(r)
        if not self.is_beyond(i):
            return frac(r**2, 2)
        delta = (
            setting("delta", self.delta) if self.settings.delta else operand(self.delta, lambda: self.last()._delta())
        )
        return delta * (abs(r) - frac(delta, 2))

    def is_beyond(self, i: int) -> bool:
        return bool(abs(self.fits["Huber"].residuals[i]) > self.delta)

    def whole_loss(self, name: str) -> Expr:
        return folded_sum(self.fits[name].losses, partial(self.loss, name), "", marks=self.problem.rows)

    def _cell(self, i: int) -> Expr:
        cells = self.problem.cells
        return cells.y(i) if self.problem.task == "regression" else cells.x(i, 0)

    def _moved(self) -> Worked:
        home = operand(self.home, self._home)
        moves = counted(self.step, _("Moves so far: {k} of {n}.", k=self.step, n=MOVES))
        label = _("Row {row} at this step", row=self.problem.cells.name(self.row))
        formula = rf"y_0 + \frac{{t}}{{{MOVES}}}\,(y - y_0)"
        numbers = home + frac(moves, const(MOVES)) * (self._cell(self.row) - home)
        return Worked(label, formula, numbers, self.y[self.row], marks=[self.problem.rows[self.row]])

    def _home(self) -> Worked:
        problem, others = self.problem, np.delete(np.arange(len(self.y)), self.row)
        label = _("Where the other rows predict row {row}", row=problem.cells.name(self.row))
        if problem.task != "regression":
            return problem.cells.mean_line(0, others, label, "y_0")
        slope, intercept = self._least_squares(others, _("the other rows"))
        return Worked(label, "y_0 = w x + b", slope * problem.cells.x(self.row, 0) + intercept, self.home)

    def _coefficients(self, name: str) -> tuple[Expr, Expr]:
        if name == "MSE":
            return self._least_squares(np.arange(len(self.y)), _("all rows"))
        line = self.fits[name].line

        def found(value: float, part: str) -> Expr:
            return solved(value, _(_SOLVERS[name], part=part, step=self.step), step=self.step, marks=[name])

        return found(line.coef[0], _("slope")), found(line.intercept, _("intercept"))

    def _least_squares(self, rows: Ints, which: str) -> tuple[Expr, Expr]:
        cells, marks = self.problem.cells, self.problem.rows[rows]
        x, y = self.problem.X[rows, 0], self.y[rows]
        dx, dy = x - x.mean(), y - y.mean()
        added = long_sum(y, lambda m: self.value(rows[m]), marks=marks)
        label = _("Mean of {column}", column=self.problem.target)
        x_bar, y_bar = cells.mean(0, rows), Worked(label, r"\bar y", frac(added, cells.count(rows)), y.mean()).ref
        above = folded_sum(
            dx * dy, lambda m: (cells.x(rows[m], 0) - x_bar) * (self.value(rows[m]) - y_bar), "", marks=marks
        )
        below = folded_sum(dx**2, lambda m: (cells.x(rows[m], 0) - x_bar) ** 2, "", marks=marks)
        formula, w = r"w = \frac{\sum (x - \bar x)(y - \bar y)}{\sum (x - \bar x)^2}", dx @ dy / (dx @ dx)
        slope = Worked(_("Least-squares slope of {rows}", rows=which), formula, frac(above, below), w, marks=marks).ref
        label = _("Least-squares intercept of {rows}", rows=which)
        return slope, Worked(
            label, r"b = \bar y - w \bar x", y_bar - slope * x_bar, y.mean() - w * x.mean(), marks=marks
        ).ref

    def _delta(self) -> Worked:
        """From the MAE fit to the table as it stands."""
        away, label = np.abs(self.fits["MAE"].residuals), _("Huber's δ")
        epsilon = setting("epsilon", self.settings.epsilon)
        if not away.any():  # there is no noise to measure, so it is taken as 1
            return Worked(label, r"\delta = \epsilon", epsilon, self.delta)
        if np.median(away):
            formula, numbers = median_of(away, lambda i: abs(self.residual("MAE", i)), "|r|")
            typical = Worked(_("Median absolute residual of the MAE fit"), formula, numbers, np.median(away))
        else:
            numbers = frac(self.whole_loss("MAE"), self.problem.cells.n)
            typical = Worked(
                _("Mean absolute residual of the MAE fit"), r"\frac{1}{n}\sum {|r_i|}", numbers, away.mean()
            )
        formula = rf"\delta = \epsilon \times {MAD_TO_SD}\,m"
        return Worked(label, formula, epsilon * const(MAD_TO_SD) * typical.ref, self.delta)


def median_of(values: Floats, term: Callable[[int], Expr], symbol: str) -> tuple[str, Expr]:
    """The formula and its numbers."""
    order, half = np.argsort(values, kind="stable"), len(values) // 2
    upper = rf"{{{symbol}}}_{{({half + 1})}}"
    if len(values) % 2:
        return upper, term(order[half])
    return rf"\frac{{{{{symbol}}}_{{({half})}} + {upper}}}{{2}}", frac(term(order[half - 1]) + term(order[half]), 2)
