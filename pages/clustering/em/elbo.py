"""The numbers of EM's derivation: a bound from a trial q, then the one from the posterior, and one M-step."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.gaussians import Gaussians, log_joint
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings, Worked
from byhand.lab.arithmetic import Expr, frac, ln, operand, total
from byhand.lab.brevity import long_sum
from byhand.lab.origins import setting
from byhand.lazy import lazy

from ..mixture.working import Point, Working
from .climb import Climb
from .landscape import Landscape, path_of

_USUAL_START = 0.97  # as a quantile, so that some rows are always near it
_LEAST_LOG = -200  # a row whose terms are this unequal would underflow once it is worked without logarithms
_CLEAR_ODDS = 0.7  # as a logarithm. At about 2 to 1, both terms can be seen and told apart
_BOTH = (0, 1)


@dataclass(frozen=True, eq=False)
class Elbo:
    """`trial` is q(z = 1), the same for every row. `row` is the one that is worked, and t counts M-steps."""

    land: Landscape
    climb: Climb
    trial: float
    row: int

    @classmethod
    def of(cls, problem: Problem, settings: Settings) -> "Elbo":
        land, x = Landscape(problem), problem.X[:, 0]
        usual = float(np.quantile(x, _USUAL_START, method="lower"))
        climb = land.climb(settings.theta, usual, iterations=1)
        log_odds = np.subtract(*log_joint(problem.X.T, climb.steps[0].params))
        usable = np.flatnonzero(np.abs(log_odds) < -_LEAST_LOG)
        if not len(usable):
            raise InputError(N_("Every row is too far from θ to work by hand. Move θ nearer to the data."))
        wanted = problem.nearest_row(settings.probe, int(np.abs(log_odds - _CLEAR_ODDS).argmin()))
        return cls(land, climb, settings.trial, int(usable[np.abs(x[usable] - x[wanted]).argmin()]))

    @lazy
    def working(self) -> Working:
        return self.land.working(self.climb)

    @property
    def point(self) -> Point:
        return self.working.row(0, self.row)

    @property
    def q(self) -> Floats:
        return np.array([self.trial, 1 - self.trial])

    @property
    def ratios(self) -> Floats:
        ratios: Floats = np.exp(self.point.joint) / self.q
        return ratios

    def theta(self, t: int) -> float:
        return float(path_of(self.climb)[t])

    def level(self, t: int) -> float:
        return float(self.climb.steps[t].log_likelihood)

    def floor(self, t: int) -> float:
        """The E-step's bound."""
        return self.climb.bound(0)(self.climb.steps[t].params)

    def trial_floor(self, params: Gaussians) -> float:
        return float(self._trial_floors(params).sum())

    def joint(self, k: int) -> Worked:
        point = self.point
        numbers = point.given[k].weight * point.density(k).ref
        formula = rf"p(x, z{{=}}{k + 1})"
        return Worked(_("Component {k}", k=k + 1), formula, numbers, np.exp(point.joint[k]), marks=[point.mark])

    def log_evidence(self) -> Worked:
        numbers = ln(total(self.joint(k).ref for k in _BOTH))
        label = _("Row {row}", row=self.land.problem.cells.name(self.row))
        return Worked(label, r"\ln p(x)", numbers, self.point.log_p, marks=[self.point.mark])

    def ratio(self, k: int) -> Worked:
        numbers = frac(self.joint(k).ref, self._q(k))
        return Worked(_("Component {k}", k=k + 1), f"r_{k + 1}", numbers, self.ratios[k], marks=[f"ratio {k}"])

    def log_of_mean(self) -> Worked:
        numbers = ln(total(self._q(k) * self.ratio(k).ref for k in _BOTH))
        return Worked(_("Log of the mean"), r"\ln \sum q\, r", numbers, self.point.log_p, marks=["curve"])

    def mean_of_logs(self) -> Worked:
        numbers = total(self._q(k) * ln(self.ratio(k).ref) for k in _BOTH)
        return Worked(_("Mean of the logs"), r"\sum q \ln r", numbers, self.q @ np.log(self.ratios), marks=["chord"])

    def trial_bound(self) -> Worked:
        rows, floors = self.land.problem.rows, self._trial_floors(self.climb.steps[0].params)

        def of_row(i: int) -> Worked:
            point = self.working.row(0, i)
            numbers = total(self._q(k) * (point.log_term(k) - ln(self._q(k))) for k in _BOTH)
            return Worked(_("Mean of the logs"), r"\sum q \ln r", numbers, floors[i], marks=[point.mark])

        numbers = long_sum(floors, lambda i: operand(floors[i], partial(of_row, i)), marks=rows)
        return Worked(_("Lower bound"), r"\mathrm{ELBO}", numbers, floors.sum(), marks=rows)

    def gap(self) -> Worked:
        numbers = self.log_evidence().ref - self.mean_of_logs().ref
        return Worked(_("The gap"), r"\ln p(x) - \sum q \ln r", numbers, self.divergences(self.trial), marks=["chord"])

    def posterior(self, k: int) -> Worked:
        numbers = frac(self.joint(k).ref, total(self.joint(c).ref for c in _BOTH))
        formula = rf"p(z{{=}}{k + 1} \mid x)"
        return Worked(_("Posterior"), formula, numbers, self.point.gamma[k], marks=[self.point.mark])

    def divergence(self) -> Worked:
        numbers = total(self._q(k) * ln(frac(self._q(k), self.posterior(k).ref)) for k in _BOTH)
        return Worked(_("The gap"), r"\mathrm{KL}", numbers, self.divergences(self.trial))

    def divergences(self, trials: Floats | float) -> Floats:
        """The worked row's KL, for each q(z = 1)."""
        q = np.stack([trials, 1 - np.asarray(trials)], axis=-1)
        gaps: Floats = (q * (np.log(q) - self.point.joint + self.point.log_p)).sum(axis=-1)
        return np.maximum(gaps, 0)

    def tight_bound(self) -> Worked:
        """Σᵢ Σ q ln r as it stands, with the E-step's q."""
        rows, logs = self.land.problem.rows, self.climb.steps[0].posterior.log_densities

        def of_row(i: int) -> Worked:
            point = self.working.row(0, i)
            shares = {k: point.share(k).ref for k in _BOTH if point.joint[k] - point.log_p > _LEAST_LOG}
            numbers = total(share * (point.log_term(k) - ln(share)) for k, share in shares.items())
            return Worked(_("Mean of the logs"), r"\sum q \ln r", numbers, logs[i], marks=[point.mark])

        numbers = long_sum(logs, lambda i: operand(logs[i], partial(of_row, i)), marks=rows)
        return Worked(_("Lower bound"), r"\mathrm{ELBO}", numbers, self.floor(0), marks=rows)

    def likelihood(self, t: int) -> Worked:
        return replace(self.working.likelihood(t), label=_("Log-likelihood"), formula=rf"\ln L(\theta^{{({t})}})")

    def expected(self, t: int) -> Worked:
        result = self.floor(t) - self.climb.bound(0).entropy
        return Worked(_("Q function"), rf"Q(\theta^{{({t})}})", self.working.expected(t, 0), result)

    def entropy(self) -> Worked:
        numbers = self.working.entropy(0)[1]
        return Worked(_("Entropy"), "H", numbers, numbers.value())

    def bound(self, t: int) -> Worked:
        numbers = self.expected(t).ref + self.entropy().ref
        return Worked(_("Lower bound"), rf"\mathrm{{ELBO}}(\theta^{{({t})}})", numbers, self.floor(t))

    def slope(self) -> Worked:
        estimates, given = self.working.estimates, self.point.given[0]
        numbers = frac(estimates.weighted_sum(1, 0, 0).ref - estimates.size(1, 0).ref * given.mean, given.covariance)
        gamma, x = self.climb.steps[0].posterior.responsibilities[0], self.land.problem.X[:, 0]
        result = gamma @ (x - self.theta(0)) / given.covariance.value()
        return Worked(_("Slope of Q"), r"Q'(\theta^{(0)})", numbers, result)

    def maximiser(self) -> Worked:
        return replace(self.working.estimates.mean(1, 0), label=_("M-step"), formula=r"\theta^{(1)}")

    def gain(self) -> Worked:
        numbers = self.likelihood(1).ref - self.likelihood(0).ref
        formula = r"\ln L(\theta^{(1)}) - \ln L(\theta^{(0)})"
        return Worked(_("The gain"), formula, numbers, self.level(1) - self.level(0))

    def _q(self, k: int) -> Expr:
        return 1 - setting("trial", self.trial) if k else setting("trial", self.trial)

    def _trial_floors(self, params: Gaussians) -> Floats:
        floors: Floats = self.q @ (log_joint(self.land.problem.X.T, params) - np.log(self.q)[:, None])
        return floors
