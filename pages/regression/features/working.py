"""The lines behind a curve: each basis function at a value of x, and the weights that least squares gives them."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.base import without_noise
from byhand.engine.linear.bases import Curve, Hinges, Powers, Splines, logarithm
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, const, frac, ln, maximum, operand, total
from byhand.lab.origins import counted, setting
from byhand.lazy import lazy

from ..sums import Sums, Y
from ..working import Fit, intercept_line
from .controls import KNOTS

_CUBIC = 3


@dataclass(frozen=True, eq=False)
class Terms:
    """k counts the basis functions from 0. `of` says whose x it is: a row's name, or the probe."""

    problem: Problem
    curve: Curve

    @lazy
    def sums(self) -> Sums:
        cells, columns = self.problem.cells, self.curve.basis(self.problem.X[:, 0])

        def cell(i: int, k: int) -> Expr:
            return self.value(cells.x(i, 0), k, _("row {row}", row=cells.name(i)), columns[i, k])

        names = [f"φ{k + 1}" for k in range(columns.shape[1])]
        return replace(Sums.over(self.problem, columns, cell, names), letter=r"\varphi")

    @property
    def constant(self) -> Expr:
        curve = self.curve

        def line() -> Worked:
            if curve.model is None or isinstance(curve.basis, Splines):
                return self.sums.mean_line(Y)
            return intercept_line(self.sums, np.append(curve.intercept, curve.weights), lambda k: self.weight(k - 1))

        return operand(curve.intercept, line)

    def weight(self, k: int) -> Expr:
        model = self.curve.model
        assert model
        return operand(self.curve.weights[k], lambda: Fit(self.sums, model).slope_line(k))

    def value(self, x: Expr, k: int, of: str, phi: float) -> Expr:
        def line() -> Worked:
            formula, numbers = self._formula(x, k, of)
            return Worked(_("Basis function {k} at {place}", k=k + 1, place=of), formula, numbers, phi)

        return operand(phi, line)

    def t_line(self, x: Expr, of: str) -> Worked:
        basis = self.curve.basis
        assert isinstance(basis, Powers)
        cells, column = self.problem.cells, self.problem.X[:, 0]
        low, high = cells.x(int(column.argmin()), 0), cells.x(int(column.argmax()), 0)
        middle = Worked(_("Middle of the range of x"), "", frac(low + high, 2), basis.middle)
        half = Worked(_("Half the range of x"), "", frac(high - low, 2), basis.half).ref if np.ptp(column) else 1
        t = float(without_noise((x.value() - basis.middle) / basis.half, 1))
        return Worked(_("t at {place}", place=of), "t", frac(x - middle.ref, half), t)

    def _formula(self, x: Expr, k: int, of: str) -> tuple[str, Expr]:
        basis, symbol = self.curve.basis, rf"\varphi_{{{k + 1}}}"
        if isinstance(basis, Powers):
            t = self.t_line(x, of).ref
            return (rf"{symbol} = t^{{{k + 1}}}", t ** const(k + 1)) if k else (f"{symbol} = t", t)
        if isinstance(basis, Hinges):
            past = x - self._knot(k)
            return (rf"{symbol} = \max(0,\, x - \kappa_{{{k}}})", maximum(0, past)) if k else (symbol, past)
        if isinstance(basis, Splines):
            return symbol, self._blend(x, k, _CUBIC, of)
        return (r"\varphi = \ln(x)", ln(x)) if basis is logarithm else (r"\varphi = x", x)

    def _blend(self, x: Expr, k: int, degree: int, of: str) -> Expr:
        """Cox and de Boor's rule, without the terms that are 0 on the piece where x lies."""
        basis = self.curve.basis
        assert isinstance(basis, Splines)
        piece = _CUBIC + int(np.searchsorted(basis.knots[1:-1], x.value(), side="right"))

        def knot(place: int) -> Expr:
            return self._knot(int(np.clip(place - _CUBIC, 0, len(basis.knots) - 1)))

        def times_lower(share: Expr, m: int) -> Expr:
            if degree == 1:  # the step function of this piece is 1
                return share
            numbers = self._blend(x, m, degree - 1, of)
            label = _("B-spline {k} of degree {degree} at {place}", k=m + 1, degree=degree - 1, place=of)
            return share * Worked(label, f"B_{{{m + 1},{degree - 1}}}", numbers, numbers.value()).ref

        terms = []
        if k <= piece < k + degree:
            terms.append(times_lower(frac(x - knot(k), knot(k + degree) - knot(k)), k))
        if k < piece <= k + degree:
            end = knot(k + degree + 1)
            terms.append(times_lower(frac(end - x, end - knot(k + 1)), k + 1))
        return total(terms)

    def _knot(self, k: int) -> Expr:
        """0 is the lowest x, and the last is the highest. The others are at even quantiles of its distinct values."""
        basis = self.curve.basis
        assert isinstance(basis, Hinges | Splines)
        return operand(basis.knots[k], lambda: self._knot_line(k, basis.knots))

    def _knot_line(self, k: int, knots: Floats) -> Worked:
        cells, inner = self.problem.cells, len(knots) - 2
        rows = np.unique(self.problem.X[:, 0], return_index=True)[1].tolist()
        label, symbol, marks = _("Knot {k}", k=k), rf"\kappa_{{{k}}}", [f"knot {k}"]
        share = frac(counted(k, _("Which knot this is.")), setting(KNOTS.name, inner) + 1)
        if len(rows) == 1:  # the knots are spread about the one value
            x = cells.x(0, 0)
            return Worked(label, symbol, x + (share - frac(1, 2)) * (abs(x) if x.value() else 1), knots[k])
        below, left_over = divmod(k * (len(rows) - 1), inner + 1)
        low = cells.x(rows[below], 0)
        if not left_over:
            return Worked(label, symbol, low, knots[k], marks=[*marks, cells.rows[rows[below]]])
        gaps = counted(len(rows) - 1, _("The gaps between the distinct values of x."))
        passed = counted(below, _("The gaps that lie wholly below this knot."))
        numbers = low + (share * gaps - passed) * (cells.x(rows[below + 1], 0) - low)
        return Worked(label, symbol, numbers, knots[k], marks=marks)
