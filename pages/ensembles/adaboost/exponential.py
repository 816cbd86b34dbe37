"""The numbers of AdaBoost's derivation. All come from the exponential loss, and none from the engine's weights."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, const, exp, frac, ln, operand, sqrt
from byhand.lab.origins import setting
from byhand.lazy import lazy

from ..common import kept
from ..parts import Part, every_row
from .working import Working

TRIAL = "alpha"
LARGEST_TRIAL = 10


@dataclass(frozen=True, eq=False)
class Exponential:
    """Round m, for two classes. The sum of the earlier rounds and the new stump are taken as given."""

    working: Working
    m: int
    trial: float

    @property
    def problem(self) -> Problem:
        return self.working.problem

    @property
    def wrong(self) -> Bools:
        return self.working.fitted.rounds[self.m - 1].wrong

    @lazy
    def agreement(self) -> Floats:
        """y G(x)."""
        return np.where(self.wrong, -1.0, 1.0)

    @lazy
    def margins(self) -> Floats:
        """y f(x), before the round."""
        earlier = self.working.fitted.rounds[: self.m - 1]
        terms = (np.where(step.wrong, -step.alpha, step.alpha) for step in earlier)
        return np.asarray(sum(terms, np.zeros(len(self.wrong))))

    @lazy
    def weights(self) -> Floats:
        return np.asarray(np.exp(-self.margins) / self.loss.result)

    @lazy
    def e(self) -> float:
        return float(self.weights[self.wrong].sum())

    @lazy
    def best(self) -> float:
        return float(np.log((1 - self.e) / self.e) / 2)

    @lazy
    def updated(self) -> Floats:
        return np.asarray(self.weights * np.exp(-self.best * self.agreement) / self.least_factor.result)

    def heaviest(self, wrong: bool) -> int:
        return int((self.weights * (self.wrong == wrong)).argmax())

    @lazy
    def loss(self) -> Worked:
        losses = np.exp(-self.margins)
        numbers = self._rows.sum(losses, lambda i: exp(-self._margin(i)))
        return Worked(_("Loss so far"), "L", numbers, losses.sum(), marks=self._rows.marks)

    def new_loss(self) -> Worked:
        losses = np.exp(-self.margins - self.trial * self.agreement)
        numbers = self._rows.sum(losses, lambda i: exp(-self._margin(i)) * self._moved(i, self._trial))
        return Worked(_("Loss with the trial α"), "L'", numbers, losses.sum(), marks=self._rows.marks)

    @kept
    def weight(self, i: int) -> Worked:
        label, numbers = _("Weight of row {row}", row=self.problem.cells.name(i)), exp(-self._margin(i)) / self.loss.ref
        return Worked(label, "w", numbers, self.weights[i], marks=[self.problem.rows[i]])

    def factor_by_rows(self) -> Worked:
        terms = self.weights * np.exp(-self.trial * self.agreement)
        numbers = self._rows.sum(terms, lambda i: self._w(i) * self._moved(i, self._trial))
        return Worked(_("Row by row"), "Z", numbers, terms.sum(), marks=self._rows.marks)

    @lazy
    def error(self) -> Worked:
        wrong = self._rows.only(self.wrong)
        return Worked(_("Weighted error"), "e", wrong.sum(self.weights, self._w), self.e, marks=wrong.marks)

    def part(self, wrong: bool, alpha: Floats | float) -> Floats:
        """What the wrong rows, or the right ones, give to Z."""
        return np.asarray(self.e * np.exp(alpha) if wrong else (1 - self.e) * np.exp(-alpha))

    def factor(self) -> Worked:
        e, result = self.error.ref, self.part(False, self.trial) + self.part(True, self.trial)
        return Worked(_("At the trial α"), "Z", (1 - e) * exp(-self._trial) + e * exp(self._trial), float(result))

    def factor_by_error(self) -> Worked:
        numbers = exp(-self._trial) + self.error.ref * (exp(self._trial) - exp(-self._trial))
        return Worked(_("At the trial α"), "Z", numbers, self.factor().result)

    def slope(self) -> Worked:
        e, result = self.error.ref, self.part(True, self.trial) - self.part(False, self.trial)
        numbers = e * exp(self._trial) - (1 - e) * exp(-self._trial)
        return Worked(_("Slope at the trial α"), r"\frac{dZ}{d\alpha}", numbers, float(result))

    def odds(self) -> Worked:
        e = self.error.ref
        return Worked(_("Odds of being right"), r"\frac{1 - e}{e}", frac(1 - e, e), (1 - self.e) / self.e)

    @lazy
    def alpha(self) -> Worked:
        label = _("Weight of classifier {m}", m=self.m)
        return Worked(label, r"\alpha", frac(1, 2) * ln(self.odds().ref), self.best)

    @lazy
    def least_factor(self) -> Worked:
        e = self.error.ref
        return Worked(_("Normaliser"), "Z", 2 * sqrt(e * (1 - e)), 2 * np.sqrt(self.e * (1 - self.e)))

    def new_weight(self, wrong: bool, *, simplified: bool = False) -> Worked:
        """Of the heaviest wrong row, or the heaviest right one."""
        i, e = self.heaviest(wrong), self.error.ref
        numbers = self._w(i) * self._moved(i, self.alpha.ref) / self.least_factor.ref
        if simplified:
            numbers = frac(self._w(i), 2 * (e if wrong else 1 - e))
        name = self.problem.cells.name(i)
        label = _("Row {row}, wrong", row=name) if wrong else _("Row {row}, right", row=name)
        return Worked(label, "w'", numbers, self.updated[i], marks=[self.problem.rows[i]])

    def bound(self) -> Worked:
        numbers = frac(self.loss.ref, self.problem.cells.n) * self.least_factor.ref
        return Worked(
            _("Bound on the training error"), r"\frac{L}{n} Z", numbers, self.working.fitted.bounds[self.m - 1]
        )

    @lazy
    def _rows(self) -> Part:
        return every_row(self.problem)

    @property
    def _trial(self) -> Expr:
        return setting(TRIAL, self.trial)

    def _w(self, i: int) -> Expr:
        return operand(self.weights[i], partial(self.weight, i))

    def _moved(self, i: int, alpha: Expr) -> Expr:
        return exp(alpha if self.wrong[i] else -alpha)

    def _margin(self, i: int) -> Expr:
        def line() -> Worked:
            f = self.working.score(self.m - 1, self.working.as_point(i)).ref if self.m > 1 else const(0)
            label, marks = _("Margin of row {row}", row=self.problem.cells.name(i)), [self.problem.rows[i]]
            return Worked(label, "y f(x)", self.problem.cells.sign(i) * f, self.margins[i], marks=marks)

        return operand(self.margins[i], line)
