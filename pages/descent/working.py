"""The lines of one descent. t counts the steps taken, i the rows, and k the entries of θ, with the intercept first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.base import without_noise
from byhand.engine.linear.descent import Downhill
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings, Worked
from byhand.lab.arithmetic import Expr, frac, matrix, operand
from byhand.lab.brevity import long_sum, short
from byhand.lab.origins import setting, solved
from byhand.lab.outline import Block

from .links import Link, Logistic


@dataclass(frozen=True, eq=False)
class Working:
    problem: Problem
    settings: Settings
    link: Link
    steps: Sequence[Downhill]
    tabled: bool = False  # a sum's terms are the results in a table
    written: float = np.inf  # steps that open to their arithmetic. A solution lists the later ones without it

    @property
    def entries(self) -> range:
        return range(len(self.steps[0].theta))

    def column(self, k: int) -> int | None:
        """The feature that entry k weighs, or None for the intercept."""
        j = k - self.settings.fit_intercept
        return None if j < 0 else int(j)

    def symbol(self, k: int) -> str:
        return "b" if (j := self.column(k)) is None else f"w_{{{j + 1}}}"

    def theta(self, t: int, k: int) -> Expr:
        value = self.steps[t].theta[k]
        if t > self.written:
            return solved(value, lambda: _("Where gradient descent stands after step {t}.", t=t), step=t)
        if t:
            return operand(value, partial(self.update_line, t, k))
        is_apart = self.column(k) is None and len(self.settings.weights or ()) < len(self.entries)
        return setting("bias" if is_apart else "weights", value)

    def update_line(self, t: int, k: int) -> Worked:
        symbol = self.symbol(k)
        formula = rf"{symbol}^{{({t})}} = {symbol}^{{({t - 1})}} - \eta \frac{{\partial J}}{{\partial {symbol}}}"
        numbers = self.theta(t - 1, k) - self._eta * self.gradient(t - 1, k)
        template = N_("Step {t}: new intercept") if self.column(k) is None else N_("Step {t}: new weight of {x}")
        label = _(template, t=t, x=self._name(k))
        return Worked(label, formula, numbers, self.steps[t].theta[k], marks=[f"step {t}"])

    def rule_blocks(self, t: int) -> list[Block]:
        """What step t works out between the gradient and the update. Plain descent has nothing there."""
        return []

    def rule_conventions(self) -> list[str]:
        if self.settings.batch == "row":
            return [_("A step follows the gradient of one row's loss alone. Rows take turns in the table's order.")]
        return [_("A step follows the gradient of J, over all the rows.")]

    def start_line(self) -> Worked:
        start = matrix([[self.theta(0, k) for k in self.entries]])
        return Worked(_("Start"), self._all_symbols, start, self.steps[0].theta[None], marks=["step 0"])

    def all_updates_line(self, t: int) -> Worked:
        before, gradient = (matrix([[part(t - 1, k) for k in self.entries]]) for part in (self.theta, self.gradient))
        numbers, after = before - self._eta * gradient, self.steps[t].theta[None]
        return Worked(_("After step {t}", t=t), self._all_symbols, numbers, after, marks=[f"step {t}"])

    def score_line(self, t: int, i: int) -> Worked:
        numbers = self._weighted_sum(t, self.problem.Z[i], partial(self.problem.cells.z, i))
        is_logistic = isinstance(self.link, Logistic)
        template = N_("Score of row {row} {when}") if is_logistic else N_("Prediction for row {row} {when}")
        label = _(template, **self._place(t, i))
        return Worked(label, self._score_formula, numbers, self.steps[t].scores[i], marks=self._row(i))

    def prediction_line(self, t: int, i: int) -> Worked:
        if not isinstance(self.link, Logistic):
            return self.score_line(t, i)
        label = _("Probability for row {row} {when}", **self._place(t, i))
        formula = self.link.probability(self._score(t, i))
        return Worked(label, *formula, self.steps[t].predictions[i], marks=self._row(i))

    def error_line(self, t: int, i: int) -> Worked:
        formula = self.link.error(self.problem.cells, i, self._score(t, i), self._prediction(t, i))
        label = _("Error of row {row} {when}", **self._place(t, i))
        return Worked(label, *formula, self.steps[t].slopes[i] / self.link.slope_factor, marks=self._row(i))

    def loss_line(self, t: int, i: int) -> Worked:
        formula = self.link.loss(self.problem.cells, i, self._score(t, i), self._prediction(t, i), self._error(t, i))
        label = _(self.link.loss_label, **self._place(t, i))
        return Worked(label, *formula, self.steps[t].losses[i] * self.link.loss_divisor, marks=self._row(i))

    def term_line(self, t: int, i: int, j: int) -> Worked:
        label = _("Error times {x} in row {row} {when}", x=short(self.problem.features[j]), **self._place(t, i))
        numbers = self._error(t, i) * self.problem.cells.z(i, j)
        return Worked(label, rf"e\, {self._x}_{{{j + 1}}}", numbers, numbers.value(), marks=self._row(i))

    def objective_line(self, t: int) -> Worked:
        step, link, rows = self.steps[t], self.link, self.problem.rows
        losses = step.losses * link.loss_divisor

        def term(i: int) -> Expr:
            if self.tabled or isinstance(link, Logistic):
                return operand(losses[i], partial(self.loss_line, t, i))
            return self._error(t, i) ** 2

        factor, numbers = self._scaled(long_sum(losses, term, marks=rows), 1, link.loss_divisor, self._is_mean)
        formula = rf"J = {factor} \sum {link.loss_symbol}"
        return Worked(_("Loss {when}", when=when(t)), formula, numbers, step.objective, marks=[f"step {t}", *rows])

    def gradient(self, t: int, k: int) -> Expr:
        return operand(self.steps[t].gradient[k], partial(self.gradient_line, t, k))

    def gradient_line(self, t: int, k: int) -> Worked:
        step, j, problem = self.steps[t], self.column(k), self.problem
        batch, rows = step.batch, problem.rows[step.batch.start : step.batch.stop]
        terms = (step.slopes / self.link.slope_factor * (1 if j is None else problem.Z[:, j]))[batch.start : batch.stop]

        def term(m: int) -> Expr:
            if j is None:
                return self._error(t, batch[m])
            if self.tabled and (len(batch) > 1 or self.link.slope_factor > 1):
                return operand(terms[m], partial(self.term_line, t, batch[m], j))
            return self._error(t, batch[m]) * problem.cells.z(batch[m], j)

        is_mean = self._is_mean and len(batch) > 1
        factor, numbers = self._scaled(long_sum(terms, term, marks=rows), self.link.slope_factor, 1, is_mean)
        summed = r"\sum " * (len(batch) > 1) + ("e" if j is None else rf"e\, {self._x}_{{{j + 1}}}")
        formula = rf"\frac{{\partial J}}{{\partial {self.symbol(k)}}} = {factor} {summed}"
        label = _("Step {t}: gradient, {x}", t=t + 1, x=self._name(k))
        return Worked(label, formula, numbers, step.gradient[k], marks=rows)

    def case_lines(self, t: int, case: Sequence[Expr]) -> list[Worked]:
        """The last is the prediction."""
        seen = [self.problem.cells.scaled(x, j, _("the new case"), ["case"]) for j, x in enumerate(case)]
        numbers = self._weighted_sum(t, np.array([z.value() for z in seen]), seen.__getitem__)
        value = float(without_noise(numbers.value(), numbers.uncancelled()))
        if not isinstance(self.link, Logistic):
            return [Worked(_("Prediction for the new case"), self._score_formula, numbers, value, marks=["case"])]
        score = Worked(_("Score of the new case"), self._score_formula, numbers, value, marks=["case"])
        p = self.link.curve(np.array([value]))[0]
        return [score, Worked(_("Probability for the new case"), *self.link.probability(score.ref), p, marks=["case"])]

    @property
    def _x(self) -> str:
        return "z" if self.problem.scaled else "x"

    @property
    def _eta(self) -> Expr:
        return setting("eta", self.settings.eta)

    @property
    def _is_mean(self) -> bool:
        return bool(self.settings.average == "mean")

    @property
    def _score_formula(self) -> str:
        return rf"{self.link.score_symbol} = {'b + ' * self.settings.fit_intercept} w^\top {self._x}"

    @property
    def _all_symbols(self) -> str:
        return "(" + ", ".join(map(self.symbol, self.entries)) + ")"

    def _name(self, k: int) -> str:
        j = self.column(k)
        return _("intercept") if j is None else short(self.problem.features[j])

    def _weighted_sum(self, t: int, x: Floats, entry: Callable[[int], Expr]) -> Expr:
        first = int(self.settings.fit_intercept)
        start = [self.theta(t, 0)] * first
        return long_sum(self.steps[t].theta[first:] * x, lambda j: self.theta(t, first + j) * entry(j), start=start)

    def _scaled(self, summed: Expr, top: int, bottom: int, is_mean: bool) -> tuple[str, Expr]:
        """The sum times top / bottom, and over n for a mean. With it, that factor in symbols."""
        if is_mean:
            n = self.problem.cells.n
            return rf"\frac{{{top}}}{{{'2n' if bottom > 1 else 'n'}}}", frac(top, 2 * n if bottom > 1 else n) * summed
        if bottom > 1:
            return r"\frac{1}{2}", frac(1, 2) * summed
        return ("2", 2 * summed) if top > 1 else ("", summed)

    def _score(self, t: int, i: int) -> Expr:
        return operand(self.steps[t].scores[i], partial(self.score_line, t, i))

    def _prediction(self, t: int, i: int) -> Expr:
        return operand(self.steps[t].predictions[i], partial(self.prediction_line, t, i))

    def _error(self, t: int, i: int) -> Expr:
        return operand(self.steps[t].slopes[i] / self.link.slope_factor, partial(self.error_line, t, i))

    def _place(self, t: int, i: int) -> dict[str, str]:
        return {"row": self.problem.cells.name(i), "when": when(t)}

    def _row(self, i: int) -> list[int]:
        return [int(self.problem.rows[i])]


def design_of(problem: Problem, settings: Settings) -> Floats:
    """The columns as the model sees them, after one of ones if there is an intercept."""
    return np.column_stack([np.ones(len(problem.y)), problem.Z]) if settings.fit_intercept else problem.Z


def when(t: int) -> str:
    return _("after step {t}", t=t) if t else _("at the start")
