"""All that follows from an SVM's α: w, b, each point's score and slack, and the primal and dual values."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints, Labels
from byhand.engine.svm import DualStep, Kernel, Machine
from byhand.engine.svm.dual import can_fall, can_rise
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, maximum, num, operand, total
from byhand.lab.brevity import folded_sum, long_sum
from byhand.lab.cells import vector
from byhand.lab.origins import setting, solved
from byhand.lazy import lazy

from .working import Linear, Vector, abridged, dot, kernel_numbers, row_point, squared_norm

_MOST_IN_VECTOR = 4  # columns. With more, each weight has a line of its own
_MOST_VECTORS = 3  # that the sum for w shows one by one
_WHOLE = 6  # terms


@dataclass(frozen=True, eq=False)
class Multipliers:
    """i counts the points that the machine was fitted to. Its solver saw them less `centre`, and no line here does."""

    problem: Problem
    step: DualStep
    kernel: Kernel
    centre: Floats
    _: KW_ONLY
    among: Ints | None = None  # the training rows, where they are not all

    CANCELLED: ClassVar = 4e-16  # a weight this small beside its terms is 0
    NOISE: ClassVar = 0.0  # a score or a slack below this is the solver's last digits

    @classmethod
    def of(cls, problem: Problem, machine: Machine, **options: Any) -> Self:
        return cls(problem, machine.solution, machine.kernel, machine.centre, **options)

    @lazy
    def rows(self) -> Ints:
        return np.arange(len(self.step.y)) if self.among is None else self.among

    @lazy
    def marks(self) -> Ints:
        return self.problem.rows[self.rows]

    @lazy
    def points(self) -> Floats:
        return self.problem.Z[self.rows]

    @property
    def is_linear(self) -> bool:
        return self.kernel.name == "linear"

    @property
    def is_hard(self) -> bool:
        return bool(np.isinf(self.step.C))

    @property
    def by_weights(self) -> bool:
        """Whether a score is written with w, and not with the kernel's values."""
        return self.is_linear

    @lazy
    def w(self) -> Floats:
        beta, points = self.step.beta, self.points - self.centre
        w = beta @ points
        return np.where(np.abs(w) > self.CANCELLED * (np.abs(beta) @ np.abs(points)), w, 0)

    @lazy
    def b(self) -> float:
        return float(self.clean(self.step.b - self._shift))

    @lazy
    def sums(self) -> Floats:
        """Each point's score without b."""
        return self.clean(self.step.errors_without_b + self.step.y + self._shift)

    @lazy
    def margins(self) -> Floats:
        return self.clean(self.step.y * (self.sums + self.b))

    @lazy
    def slacks(self) -> Floats:
        return self.clean(np.maximum(0, 1 - self.margins))

    @property
    def norm_squared(self) -> float:
        return float(self.w @ self.w) if self.is_linear else self.step.norm_squared

    @property
    def kkt_needs(self) -> Labels:
        return np.where(self.step.alpha == 0, "y·f ≥ 1", np.where(self.step.free, "y·f = 1", "y·f ≤ 1"))

    def kkt_holds(self, tolerance: float) -> Bools:
        """A point below C is not inside the margin, and a point above 0 is not beyond it."""
        inside, beyond = self.margins < 1 - tolerance, self.margins > 1 + tolerance
        return ~(inside & (self.step.alpha < self.step.C)) & ~(beyond & (self.step.alpha > 0))

    def clean(self, values: Any) -> Floats:
        return np.where(np.abs(values) < self.NOISE, 0.0, values)

    def name(self, i: int) -> str:
        return self.problem.cells.name(self.rows[i])

    def sub(self, *points: int) -> str:
        """A LaTeX subscript, which numbers the points as the table does."""
        numbers = [str(self.marks[i] + 1) for i in points]
        return "_{" + ("," if max(map(len, numbers)) > 1 else "").join(numbers) + "}"

    def x(self, i: int) -> Vector:
        return row_point(self.problem.cells, self.rows[i])

    def y(self, i: int) -> Expr:
        return self.problem.cells.coded(self.rows[i], int(self.step.y[i]))

    def alpha(self, i: int) -> Expr:
        def how() -> str:
            return _("SMO found this α for row {row}, and stopped at step {k}.", row=self.name(i), k=self.step.number)

        return solved(self.step.alpha[i], how, marks=[self.marks[i]])

    @property
    def C(self) -> Expr:
        return setting("C", self.step.C)

    def kernel_between(self, u: Vector, v: Vector) -> Expr:
        return kernel_numbers(self.kernel, u, v)

    def kernel_line(self, i: int, j: int) -> Worked:
        i, j = sorted((i, j))
        names = {"i": self.name(i), "j": self.name(j)}
        label = (
            _("Inner product of rows {i} and {j}", **names) if self.is_linear else _("K of rows {i} and {j}", **names)
        )
        numbers = self.kernel_between(self.x(i), self.x(j))
        return Worked(label, f"K{self.sub(i, j)}", numbers, self._kernel_value(i, j), marks=self.marks[[i, j]])

    def K(self, i: int, j: int) -> Expr:
        return operand(self._kernel_value(i, j), lambda: self.kernel_line(i, j))

    @property
    def weights(self) -> list[Expr]:
        return [operand(weight, partial(self._weight_line, j)) for j, weight in enumerate(self.w)]

    @property
    def intercept(self) -> Expr:
        return operand(self.b, self.intercept_line)

    @property
    def linear(self) -> Linear:
        return Linear(self.weights, self.intercept)

    def weights_lines(self) -> list[Worked]:
        return [self._weight_line(j) for j in range(len(self.w) if len(self.w) > _MOST_IN_VECTOR else 1)]

    def expansion(self, values: Floats, K: Callable[[int], Expr], most: int = 2, whole: int = _WHOLE) -> Expr:
        """Σ αᵢyᵢKᵢ, given the Kᵢ as values and as operands."""
        terms = self.step.beta * values
        return abridged(terms, lambda i: self.alpha(i) * self.y(i) * K(i), most, whole=whole, marks=self.marks)

    def sum_at(self, i: int) -> Expr:
        """Point i's score without b."""
        if self.by_weights:
            return dot(self.weights, self.x(i))
        return self.expansion(self.kernel(self.points[i : i + 1], self.points)[0], lambda k: self.K(k, i))

    def intercept_from(self, i: int) -> Worked:
        """The b that would put point i on its margin."""
        formula = r"b = y_j - " + (r"w^\top x_j" if self.by_weights else r"\sum_i \alpha_i y_i K_{ij}")
        label = _("Intercept, from row {row}", row=self.name(i))
        return Worked(label, formula, self.y(i) - self.sum_at(i), self._intercepts[i], marks=[self.marks[i]])

    def intercept_line(self) -> Worked:
        step, each = self.step, self._intercepts
        free = np.flatnonzero(step.free)
        if len(free) == 1:
            return self.intercept_from(free[0])
        if len(free):
            terms = long_sum(each[free], lambda k: self._intercept_of(free[k]), marks=self.marks[free])
            count = self.problem.cells.count(self.rows[free], lambda: _("Free support vectors, with 0 < α < C"))
            label = _("Intercept, as the mean over the free support vectors")
            return Worked(label, "b", frac(terms, count), self.b, marks=self.marks[free])
        low = int(np.where(can_rise(step.y, step.C, step.alpha), each, -np.inf).argmax())
        high = int(np.where(can_fall(step.y, step.C, step.alpha), each, np.inf).argmin())
        numbers = (self._intercept_of(low) + self._intercept_of(high)) / 2
        formula = r"b = \frac{b_{\min} + b_{\max}}{2}"
        return Worked(_("Intercept, from its range"), formula, numbers, self.b, marks=self.marks[[low, high]])

    def margin_line(self, i: int) -> Worked:
        label = _("Functional margin of row {row}", row=self.name(i))
        numbers = self.y(i) * (self.sum_at(i) + self.intercept)
        return Worked(label, r"y\, f(x)", numbers, self.margins[i], marks=[self.marks[i]])

    def margin(self, i: int) -> Expr:
        return operand(self.margins[i], lambda: self.margin_line(i))

    def slack_line(self, i: int) -> Worked:
        label, formula = _("Slack of row {row}", row=self.name(i)), r"\xi = \max(0,\, 1 - y\, f(x))"
        return Worked(label, formula, maximum(0, 1 - self.margin(i)), self.slacks[i], marks=[self.marks[i]])

    def slack(self, i: int) -> Expr:
        return operand(self.slacks[i], lambda: self.slack_line(i))

    def balance_line(self, label: str, whole: int = 0) -> Worked:
        numbers = abridged(self.step.beta, lambda i: self.alpha(i) * self.y(i), whole=whole, marks=self.marks)
        return Worked(label, r"\sum_i \alpha_i y_i", numbers, 0.0)

    def norm_line(self) -> Worked:
        label = _("Squared length of w")
        if self.is_linear:
            return Worked(label, r"\|w\|^2", squared_norm(self.weights), self.norm_squared)
        numbers = self.expansion(self.sums, lambda i: operand(self.sums[i], lambda: self._sum_line(i)))
        return Worked(label, r"\|w\|^2 = \sum_i \alpha_i y_i\, (f(x_i) - b)", numbers, self.norm_squared)

    @property
    def norm(self) -> Expr:
        """‖w‖²."""
        return operand(self.norm_squared, self.norm_line)

    @property
    def primal(self) -> float:
        return self.norm_squared / 2 + (0 if self.is_hard else self.step.C * float(self.slacks.sum()))

    @property
    def dual(self) -> float:
        return float(self.step.alpha.sum()) - self.norm_squared / 2

    def alpha_sum(self, whole: int = 0) -> Expr:
        return abridged(self.step.alpha, self.alpha, whole=whole, marks=self.marks)

    def primal_line(self, name: str = "P =") -> Worked:
        formula = name + r" \tfrac12\|w\|^2"
        numbers = frac(1, 2) * (squared_norm(self.weights) if self.is_linear else self.norm)
        if not self.is_hard:
            formula += r" + C \sum_i \xi_i"
            numbers += self.C * operand(self.slacks.sum(), self._slacks_line)
        return Worked(_("Primal"), formula, numbers, self.primal)

    def dual_line(self, formula: str = r"D = \sum_i \alpha_i - \tfrac12 \|w\|^2", whole: int = 0) -> Worked:
        return Worked(_("Dual"), formula, self.alpha_sum(whole) - frac(1, 2) * num(self.norm, "‖w‖²"), self.dual)

    @lazy
    def _shift(self) -> float:
        return float(self.w @ self.centre) if self.is_linear else 0.0

    @lazy
    def _intercepts(self) -> Floats:
        return self.clean(self.step.y - self.sums)

    def _intercept_of(self, i: int) -> Expr:
        return operand(self._intercepts[i], lambda: self.intercept_from(i))

    def _kernel_value(self, i: int, j: int) -> float:
        return self.kernel(self.points[i : i + 1], self.points[j : j + 1]).item()

    def _sum_line(self, i: int) -> Worked:
        label = _("Score of row {row}, without b", row=self.name(i))
        return Worked(label, r"\sum_i \alpha_i y_i K_{ij}", self.sum_at(i), self.sums[i], marks=[self.marks[i]])

    def _slacks_line(self) -> Worked:
        numbers = abridged(self.slacks, self.slack, whole=_WHOLE, marks=self.marks)
        return Worked(_("Total slack"), r"\sum_i \xi_i", numbers, self.slacks.sum(), marks=self.marks[self.slacks > 0])

    def _weight_line(self, j: int) -> Worked:
        support = np.flatnonzero(self.step.alpha)
        if len(self.w) > _MOST_IN_VECTOR:
            label = _("Weight of {column}", column=self.problem.features[j])
            numbers = self.expansion(self.points[:, j], lambda i: self.x(i)[j])
            formula = rf"w_{{{j + 1}}} = \sum_i \alpha_i y_i x_{{i,{j + 1}}}"
            return Worked(label, formula, numbers, self.w[j], marks=self.marks[support])
        first, others = np.split(support, [_MOST_VECTORS + (len(support) == _MOST_VECTORS + 1)])
        terms = [self.alpha(i) * self.y(i) * vector([*self.x(i)]) for i in first]
        if len(others):
            rest = vector([self._shares(others, column) for column in range(len(self.w))])
            terms.append(num(rest, _("{n} more", n=len(others))))
        numbers = total(terms) if terms else vector([num(0)] * len(self.w))
        result = self.w if len(self.w) > 1 else self.w[0]
        return Worked(_("Weights"), r"w = \sum_i \alpha_i y_i x_i", numbers, result, marks=self.marks[support])

    def _shares(self, points: Ints, j: int) -> Expr:
        def share(k: int) -> Expr:
            return self.alpha(points[k]) * self.y(points[k]) * self.x(points[k])[j]

        return folded_sum(self.step.beta[points] * self.points[points, j], share, "", marks=self.marks[points])
