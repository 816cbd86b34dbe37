"""The lines of logistic regression: a row's score, probability and loss, and a descent on one column."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import expit

from byhand.engine.arrays import Floats
from byhand.engine.svm import LogisticRegression, LogisticStep
from byhand.engine.svm.objective import LOSSES, logistic_loss
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, exp, frac, inv, ln, matrix, num, operand, product
from byhand.lab.brevity import long_sum
from byhand.lab.origins import setting, solved
from byhand.lab.worked import Mark
from byhand.lazy import lazy

from ..working import Linear, abridged, row_point

_SUREST = 25  # beyond this margin, 1 − p has too few digits to work with
_WORST_CONDITION = 1e10  # of a Hessian whose inverse is written out


def sigmoid_line(label: str, score: Expr, marks: Sequence[Mark] = ()) -> Worked:
    return Worked(label, r"p = \frac{1}{1 + e^{-s}}", frac(1, 1 + exp(-score)), expit(score.value()), marks=marks)


@dataclass(frozen=True, eq=False)
class Rows:
    """Each training row under one w and b."""

    problem: Problem
    linear: Linear

    @lazy
    def scores(self) -> Floats:
        scores: Floats = self.problem.Z @ [weight.value() for weight in self.linear.w] + self.linear.b.value()
        return scores

    def score_line(self, i: int) -> Worked:
        cells = self.problem.cells
        label, numbers = _("Score of row {row}", row=cells.name(i)), self.linear.score(row_point(cells, i))
        return Worked(label, r"s = w^\top x + b", numbers, self.scores[i], marks=[cells.rows[i]])

    def score(self, i: int) -> Expr:
        return operand(self.scores[i], lambda: self.score_line(i))

    def chance_line(self, i: int) -> Worked:
        label = _("Probability of {name}", name=self.problem.classes[1])
        return sigmoid_line(label, self.score(i), [self.problem.rows[i]])

    def chance(self, i: int) -> Expr:
        return operand(expit(self.scores[i]), lambda: self.chance_line(i))

    def true_chance(self, i: int) -> Expr:
        """The probability given to the row's own class."""
        cells = self.problem.cells
        value = expit(cells.sign(i).value() * self.scores[i])

        def line() -> Worked:
            label = _("Probability of row {row}'s true class", row=cells.name(i))
            power = -self.score(i) if cells.Y[i] else self.score(i)
            formula = r"p = \frac{1}{1 + e^{-s}}" if cells.Y[i] else r"p = \frac{1}{1 + e^{s}}"
            return Worked(label, formula, frac(1, 1 + exp(power)), value, marks=[cells.rows[i]])

        return operand(value, line)

    def loss_line(self, i: int) -> Worked:
        y = self.problem.y[i]
        margin = self.scores[i] if y else -self.scores[i]
        if abs(margin) < _SUREST:
            formula, numbers = (r"-\ln p", -ln(self.chance(i))) if y else (r"-\ln(1 - p)", -ln(1 - self.chance(i)))
        else:
            formula = r"\ln(1 + e^{-s})" if y else r"\ln(1 + e^{s})"
            numbers = ln(1 + exp(-self.score(i) if y else self.score(i)))
        loss = logistic_loss(margin) if margin < _SUREST else float(np.log(1 + np.exp(-margin)))
        label = _("Loss, as its class is {truth}", truth=self.problem.classes[y])
        return Worked(label, formula, numbers, loss, marks=[self.problem.rows[i]])

    def mean_loss_line(self, loss: str = "log_loss") -> Worked:
        cells, losses = self.problem.cells, self.by_row(loss)[0]

        def term(i: int) -> Expr:
            if loss == "log_loss":
                return operand(losses[i], lambda: self.loss_line(i))
            return (self.chance(i) - cells.y(i)) ** 2

        label = _("Mean loss") if loss == "log_loss" else _("Mean squared error")
        formula = r"\tfrac1n \sum " + (r"\ell_i" if loss == "log_loss" else "(p_i - y_i)^2")
        return Worked(label, formula, frac(long_sum(losses, term, marks=cells.rows), cells.n), losses.mean())

    def by_row(self, loss: str) -> tuple[Floats, Floats]:
        """Each row's loss, and its slope by the score."""
        losses, (slopes,), _p = LOSSES[loss](self.scores[None], self.problem.y[None].astype(float))
        return losses, slopes


@dataclass(frozen=True, eq=False)
class Descent:
    """`k` is a step's number, and `j` is 0 for w and 1 for b. Each θ opens to the update that made it."""

    problem: Problem
    model: LogisticRegression
    steps: Sequence[LogisticStep]

    def theta(self, k: int) -> list[Expr]:
        theta = self.steps[k].theta[0]
        return [operand(value, partial(self.update_line, k)) if k else setting("start", value) for value in theta]

    def rows(self, k: int) -> Rows:
        w, b = self.theta(k)
        return Rows(self.problem, Linear([w], b))

    def slope_line(self, k: int, j: int) -> Worked:
        """At the θ of step k."""
        cells, rows, is_squared = self.problem.cells, self.rows(k), self.model.loss == "squared_error"

        def term(i: int) -> Expr:
            p = rows.chance(i)
            factors = [num(2), p - cells.y(i), p, 1 - p] if is_squared else [p - cells.y(i)]
            return product(factors if j else [*factors, cells.z(i, 0)])

        terms = rows.by_row(self.model.loss)[1] * (1 if j else self.problem.Z[:, 0])
        numbers = abridged(terms, term, most=1, marks=cells.rows)
        formula = r"\sum " + (r"2 (p_i - y_i)\, p_i (1 - p_i)" if is_squared else "(p_i - y_i)") + ("" if j else " x_i")
        if self._is_penalised and not j:
            numbers += frac(self.theta(k)[0], self._C)
            formula += " + w / C"
        formula = rf"\partial_{'wb'[j]} J = \tfrac1n ({formula})"
        label = _("Slope along b, before step {k}", k=k + 1) if j else _("Slope along w, before step {k}", k=k + 1)
        return Worked(label, formula, frac(numbers, cells.n), self.steps[k].gradient[0, j])

    def update_line(self, k: int) -> Worked:
        step, before = self.steps[k], self.steps[k - 1]
        gradient = matrix([operand(before.gradient[0, j], partial(self.slope_line, k - 1, j)) for j in (0, 1)])
        rule = r"\theta - t H^{-1} \nabla J"
        if step.hessian is None:
            rule, move = r"\theta - \eta \nabla J", setting("learning_rate", step.length) * gradient
        elif np.linalg.cond(step.hessian) < _WORST_CONDITION:
            inverse = inv(matrix([[self._curvature(k, i, j) for j in (0, 1)] for i in (0, 1)]))
            how = _("The line search of step {k} shortened Newton's step to this share, so that J falls.", k=k)
            move = (inverse if step.length == 1 else solved(step.length, how) * inverse) @ gradient
        else:
            how = _("A linear solver found Newton's step {k}. H is too near singular to write out its inverse.", k=k)
            move = solved(before.theta[0] - step.theta[0], how)
        return Worked(
            _("w and b after step {k}", k=k), rule, matrix(self.theta(k - 1)) - move, step.theta[0], marks=[f"step {k}"]
        )

    def objective_line(self, k: int) -> Worked:
        step = self.steps[k]
        numbers = operand(step.loss, lambda: self.rows(k).mean_loss_line(), _("mean loss"))
        if self._is_penalised:
            numbers += frac(self.theta(k)[0] ** 2, 2 * self._C * self.problem.cells.n)
        return Worked(_("Objective after step {k}", k=k), "J", numbers, step.objective, marks=[f"step {k}"])

    @property
    def _is_penalised(self) -> bool:
        return bool(np.isfinite(self.model.C))

    @property
    def _C(self) -> Expr:
        return setting("C", self.model.C)

    def _curvature(self, k: int, first: int, second: int) -> Expr:
        """An entry of the Hessian that step k used."""
        hessian, power = self.steps[k].hessian, 2 - first - second
        assert hessian is not None

        def line() -> Worked:
            cells, rows = self.problem.cells, self.rows(k - 1)

            def term(i: int) -> Expr:
                p, x = rows.chance(i), cells.z(i, 0)
                return product([p, 1 - p, *([], [x], [x**2])[power]])

            terms = expit(rows.scores) * expit(-rows.scores) * self.problem.Z[:, 0] ** power
            numbers = long_sum(terms, term, marks=cells.rows)
            formula = r"\sum p_i (1 - p_i)" + ("", r"\, x_i", r"\, x_i^2")[power]
            if self._is_penalised and power == 2:
                numbers += frac(1, self._C)
                formula += " + 1 / C"
            name = ("H_{bb}", "H_{wb}", "H_{ww}")[power]
            label = _("Curvature, before step {k}", k=k)
            return Worked(label, rf"{name} = \tfrac1n ({formula})", frac(numbers, cells.n), hessian[first, second])

        return operand(hessian[first, second], line)
