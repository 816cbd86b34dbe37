"""The engine's steps, as the solution and the projection write them out."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear import LinearRegression
from byhand.engine.linear.factors import Factors
from byhand.engine.linear.least_squares import NormalEquations, Solution
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import num

_FAR = 1e4  # an offset of this many spreads leaves XᵀX too few digits


@dataclass(frozen=True, eq=False)
class Working:
    """The engine's steps. Where `origin` is not 0, they were taken on the columns and target less `origin`."""

    equations: NormalEquations
    factors: Factors
    solution: Solution
    origin: Floats

    @classmethod
    def of(cls, problem: Problem) -> "Working":
        table = np.column_stack([problem.X, problem.y])
        spreads = np.ptp(table, axis=0)
        origin = np.where((np.abs(table[0]) > _FAR * spreads) & (spreads > 0), table[0], 0.0)
        equations, factors, solution = LinearRegression().steps(problem.X - origin[:-1], problem.y - origin[-1])
        assert isinstance(equations, NormalEquations) and isinstance(factors, Factors)
        assert isinstance(solution, Solution)
        return cls(equations, factors, solution, origin)


def right_angles(working: Working, ask: bool = False) -> list[Worked]:
    """Xᵀr = 0, column by column. A quiz can ask for the first feature's entry."""
    r, X = working.solution.residuals, working.equations.design

    def line(j: int) -> Worked:
        x, terms = X[:, j], X[:, j] * r
        numbers = num(terms[terms > 0].sum(), _("positive terms")) - num(-terms[terms < 0].sum(), _("negative terms"))
        formula = rf"\sum x_{j} r" if j else r"\sum r"
        return Worked(_("Xᵀr, entry {j}", j=j + 1), formula, numbers, x @ r, ask=ask and j == 1)

    return [line(j) for j in range(X.shape[1])]
