"""The squared error's steepest and flattest curvature, for one column and an intercept."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, sqrt
from byhand.lab.brevity import long_sum
from byhand.lazy import lazy
from byhand.rounding import is_constant


@dataclass(frozen=True, eq=False)
class Curvature:
    """The Hessian has the rows (1, x̄) and (x̄, s² + x̄²). So its trace is 1 + s² + x̄², and its determinant is s²."""

    problem: Problem

    def __post_init__(self) -> None:
        if np.any(is_constant(self.problem.X[:, 0])):
            template = N_("“{column}” does not vary, so the loss has no single lowest point. Choose another column.")
            raise InputError(template, column=self.problem.features[0])

    @lazy
    def mean(self) -> Worked:
        z, cells = self.problem.Z[:, 0], self.problem.cells
        numbers = frac(long_sum(z, lambda i: cells.z(i, 0), marks=self.problem.rows), cells.n)
        return Worked(self._label(_("Mean")), r"\bar x", numbers, z.mean())

    @lazy
    def variance(self) -> Worked:
        z, cells = self.problem.Z[:, 0], self.problem.cells
        squares = long_sum((z - z.mean()) ** 2, lambda i: (cells.z(i, 0) - self.mean.ref) ** 2, marks=self.problem.rows)
        return Worked(self._label(_("Variance")), "s^2", frac(squares, cells.n), z.var())

    @lazy
    def trace(self) -> Worked:
        numbers = 1 + self.variance.ref + self.mean.ref**2
        return _line(self._label(_("Trace of the Hessian")), r"T = 1 + s^2 + \bar x^2", numbers)

    @lazy
    def steepest(self) -> Worked:
        """T² − 4s² is written as a sum of squares, which rounding cannot take below 0."""
        root = sqrt((self.trace.ref - 2) ** 2 + (2 * self.mean.ref) ** 2)
        formula = r"\lambda_{\max} = \frac{T + \sqrt{(T - 2)^2 + (2 \bar x)^2}}{2}"
        return _line(self._label(_("Steepest curvature")), formula, frac(self.trace.ref + root, 2))

    @lazy
    def flattest(self) -> Worked:
        formula, numbers = r"\lambda_{\min} = s^2 / \lambda_{\max}", frac(self.variance.ref, self.steepest.ref)
        return _line(self._label(_("Flattest curvature")), formula, numbers)

    @lazy
    def condition(self) -> Worked:
        formula, numbers = r"\kappa = \lambda_{\max} / \lambda_{\min}", frac(self.steepest.ref, self.flattest.ref)
        return _line(self._label(_("Condition number")), formula, numbers)

    def _label(self, name: str) -> str:
        return _("{name}, standardised", name=name) if self.problem.scaled else name


def _line(label: str, formula: str, numbers: Expr) -> Worked:
    return Worked(label, formula, numbers, numbers.value())
