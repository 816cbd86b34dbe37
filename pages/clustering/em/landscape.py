"""A mixture with one unknown mean θ, so that its whole likelihood, and any bound on it, is a curve."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.gaussians import Gaussians, MeansOnly, Mixture
from byhand.figures import Axis, Plot
from byhand.figures.theme import MUTED
from byhand.i18n import N_, _
from byhand.lab import Position, Problem
from byhand.lab.arithmetic import const, frac
from byhand.lab.origins import setting
from byhand.lazy import lazy

from ..mixture.estimates import Model
from ..mixture.start import Start, column_variance
from ..mixture.working import Working
from .bumps import varying_variance
from .climb import Climb

WIDTH = 0.4  # the moving bump's standard deviation, as a share of the column's
THETA = Position("theta", N_("Starting θ"))
_POINTS = 201


@dataclass(frozen=True, eq=False)
class Landscape:
    problem: Problem

    def params(self, theta: float) -> Gaussians:
        """A narrow bump at θ and a fixed background with the column's own mean and variance, half and half."""
        means = np.array([[theta], [self.problem.X.mean()]])
        return Gaussians(np.full(2, 0.5), means, varying_variance(self.problem) * np.array([[WIDTH**2], [1]]))

    def climb(self, typed: float | None, usual: float, iterations: int = 0) -> Climb:
        """From the θ that was typed, kept within the data, or else from `usual`."""
        theta = usual if typed is None else float(np.clip(typed, self.thetas[0], self.thetas[-1]))
        return Climb.of(self._model, self.params(theta), iterations)

    def working(self, climb: Climb) -> Working:
        problem, variance = self.problem, column_variance(self.problem, 0)
        start = Start(
            lambda k: frac(1, 2),
            lambda k: problem.cells.mean(0) if k else setting("theta", path_of(climb)[0]),
            lambda k, a, b: variance if k else const(WIDTH) ** 2 * variance,
        )
        return Working(Model(problem, climb.steps, start, fixed=("weights", "covariances"), fixed_means=[1]))

    def notes(self, typed: float | None, climb: Climb) -> list[str]:
        notes = [_("Only θ is learnt. Component 2 is a fixed background with the column's own mean and variance.")]
        used = path_of(climb)[0]
        if typed is not None and typed != used:
            notes.append(_("The start {typed} is outside the data, so θ starts at {used}.", typed=typed, used=used))
        return notes

    @lazy
    def thetas(self) -> Floats:
        return np.linspace(self.problem.X.min(), self.problem.X.max(), _POINTS)

    @lazy
    def levels(self) -> Floats:
        """ln L at each of `thetas`."""
        return self.problem.cached(
            "likelihood", lambda: np.array([self._model.e_step(self.params(x)).log_likelihood for x in self.thetas])
        )

    def floors(self, bound: Callable[[Gaussians], float]) -> Floats:
        """A bound at each of `thetas`. In θ it is exactly a parabola, so three of its values give the rest."""
        along = np.linspace(-1, 1, _POINTS)
        left, middle, right = (bound(self.params(theta)) for theta in self.thetas[:: _POINTS // 2])
        return middle + (right - left) / 2 * along + ((right + left) / 2 - middle) * along**2

    def plot(self, start: float, *held: Floats | list[float]) -> Plot:
        """Axes for the likelihood and the heights in `held`, with a handle on the starting θ."""
        x = Axis.over(
            _("θ, the mean of component 1 ({column})", column=self.problem.features[0]), self.thetas, pad=0.08
        )
        y = Axis.over(_("log-likelihood"), self.levels, *held, pad=0.16)
        assert y.range
        plot = Plot("", x, y)
        plot.vline(start, MUTED, dash="dot", width=1)
        plot.handle("theta", start, float(np.interp(0.04, [0, 1], y.range)), value="{x}", label=_("start here"))
        return plot

    @lazy
    def _model(self) -> MeansOnly:
        return MeansOnly(Mixture(self.problem.X), slice(1))


def path_of(climb: Climb) -> Floats:
    """θ at each step."""
    return np.array([step.params.means[0, 0] for step in climb.steps])
