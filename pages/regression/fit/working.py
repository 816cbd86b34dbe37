"""The engine's steps, as the solution and the projection write them out."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.linear import LinearRegression
from byhand.engine.linear.base import without_noise
from byhand.engine.linear.factors import Factors
from byhand.engine.linear.least_squares import NormalEquations, Solution
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.brevity import folded_sum

from ..sums import Sums
from ..working import Fit

_FAR = 1e4  # an offset of this many spreads leaves XᵀX too few digits


def is_far(table: Floats) -> Bools:
    """Which columns lie too far from 0 for sums of their raw products."""
    spreads = np.ptp(table, axis=0)
    far: Bools = (np.abs(table[0]) > _FAR * spreads) & (spreads > 0)
    return far


@dataclass(frozen=True, eq=False)
class Working:
    """The engine's steps. Where `origin` is not 0, they were taken on the columns and target less `origin`."""

    equations: NormalEquations
    factors: Factors
    solution: Solution
    origin: Floats
    model: LinearRegression

    @classmethod
    def of(cls, problem: Problem) -> "Working":
        table = np.column_stack([problem.X, problem.y])
        origin = np.where(is_far(table), table[0], 0.0)
        model = LinearRegression()
        equations, factors, solution = model.steps(problem.X - origin[:-1], problem.y - origin[-1])
        assert isinstance(equations, NormalEquations) and isinstance(factors, Factors)
        assert isinstance(solution, Solution)
        return cls(equations, factors, solution, origin, model)

    def moved(self, problem: Problem) -> list[str]:
        return [name for name, at in zip((*problem.features, problem.target), self.origin, strict=True) if at]

    def fit(self, problem: Problem) -> Fit:
        """The same steps, as lines."""
        given = Sums.of(problem)
        table = given.table - self.origin

        def moved(i: int, j: int) -> Worked:
            label = _("{column} of row {row}, less that of the first", column=given.names[j], row=given.cells.name(i))
            return Worked(label, "", given.entry(i, j) - given.entry(0, j), table[i, j])

        def entry(i: int, j: int) -> Expr:
            return operand(table[i, j], lambda: moved(i, j)) if self.origin[j] else given.entry(i, j)

        return Fit(replace(given, table=table, entry=entry, is_numbered=True), self.model)


def right_angles(fit: Fit, ask: bool = False) -> list[Worked]:
    """Xᵀr = 0, column by column. A quiz can ask for the first feature's entry."""
    sums, predictions = fit.sums, fit.predictions

    def line(j: int) -> Worked:
        terms = predictions.residuals * (sums.table[:, j - 1] if j else 1)

        def part(rows: Ints, note: str) -> Expr:
            def term(m: int) -> Expr:
                r = predictions.residual(rows[m])
                return sums.entry(rows[m], j - 1) * r if j else r

            return folded_sum(terms[rows], term, note, marks=sums.cells.rows[rows])

        positive = part(np.flatnonzero(terms > 0), _("positive terms"))
        negative = part(np.flatnonzero(terms < 0), _("negative terms"))
        formula = rf"\sum x_{j} r" if j else r"\sum r"
        result = float(without_noise(terms.sum(), np.abs(terms).sum()))
        return Worked(_("Xᵀr, entry {j}", j=j + 1), formula, positive + negative, result, ask=ask and j == 1)

    return [line(j) for j in range(sums.d + 1)]
