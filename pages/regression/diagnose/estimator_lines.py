"""The weights of a slope that is a weighted sum of y, and the mean and spread that follow from them."""

from dataclasses import dataclass
from functools import partial

from byhand.engine.linear.estimators import SHRINKAGE, Estimator, Experiment
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, const, frac, operand, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.origins import drawn


@dataclass(frozen=True, eq=False)
class EstimatorLines:
    experiment: Experiment
    estimator: Estimator

    def mean_line(self, label: str) -> Worked:
        """The weights add up to 0, so the intercept drops out."""
        terms = self.estimator.weights * self.experiment.x
        numbers = long_sum(terms, lambda i: self._weight(i) * self._x(i), keep=1)
        return Worked(label, r"\sum a x", numbers, self.estimator.mean)

    def spread_line(self, label: str, ask: bool = False) -> Worked:
        numbers = sqrt(operand(self.estimator.spread**2, self._variance_line))
        return Worked(label, r"\sqrt{\textstyle\sum a^2 \sigma^2}", numbers, self.estimator.spread, ask=ask)

    def _variance_line(self) -> Worked:
        def term(i: int) -> Expr:
            sd = drawn(self.experiment.sd[i], lambda: _("The SD of the noise in simulated row {i}.", i=i + 1))
            return (self._weight(i) * sd) ** 2

        numbers = long_sum((self.estimator.weights * self.experiment.sd) ** 2, term)
        return Worked(_("Variance of the slope"), r"\sum (a \sigma)^2", numbers, self.estimator.spread**2)

    def _x(self, i: int) -> Expr:
        return drawn(self.experiment.x[i], lambda: _("x of simulated row {i}. It runs evenly from 0 to 2.", i=i + 1))

    def _weight(self, i: int) -> Expr:
        return operand(self.estimator.weights[i], partial(self._weight_line, i))

    def _weight_line(self, i: int) -> Worked:
        terms = self.estimator.contrast * self.experiment.x
        numbers = frac(self._contrast(i), long_sum(terms, lambda k: self._contrast(k) * self._x(k)))
        if self.estimator.kind == "ridge":
            numbers *= const(SHRINKAGE)
        return Worked(_("Weight of simulated row {i}", i=i + 1), "a", numbers, self.estimator.weights[i])

    def _contrast(self, i: int) -> Expr:
        if self.estimator.kind in ("halves", "ends"):
            return const(int(self.estimator.contrast[i]))
        if self.estimator.kind != "weighted":
            return self._x(i) - 1
        return self._trust(i) * (self._x(i) - operand(self.experiment.trusted_mean, self._trusted_mean_line))

    def _trust(self, i: int) -> Expr:
        def what() -> str:
            return _("1 / the relative variance that simulated row {i} has under unequal variance.", i=i + 1)

        return drawn(self.experiment.trust[i], what)

    def _trusted_mean_line(self) -> Worked:
        trust, x = self.experiment.trust, self.experiment.x
        numbers = frac(long_sum(trust * x, lambda i: self._trust(i) * self._x(i)), long_sum(trust, self._trust))
        return Worked(_("Weighted mean of x"), r"\bar x", numbers, self.experiment.trusted_mean)
