"""The path over the squared error's contours, where there are just two numbers to learn."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, MODEL
from byhand.i18n import _

from .working import Working

EARLY = 3  # a step at which the weights still move visibly. The path is in view that far, even if it runs away
_IN_VIEW = 100  # later steps with more than this times the first loss do not widen the picture
_GRID = 61
_CONTOURS = 8


class Bowl:
    """The contours are traced once, for every step."""

    def __init__(self, working: Working) -> None:
        self.working = working
        self.path = np.array([step.theta for step in working.steps])
        losses = np.array([step.objective for step in working.steps])
        near = self.path[(losses <= _IN_VIEW * losses[0]) | (np.arange(len(losses)) <= EARLY)]
        # The picture is square, with room for whole rings around the lowest step.
        middle = self.path[losses.argmin()]
        reach = max(1.2 * float(np.abs(near - middle).max()) or 1.0, 1e-9 * float(np.abs(middle).max()))
        self.axes = [Axis(self._title(k), (middle[k] - reach, middle[k] + reach)) for k in (0, 1)]
        xs, ys = (middle[k] + reach * np.linspace(-1, 1, _GRID) for k in (0, 1))
        heights = self._losses(xs, ys)
        heights = np.sqrt(heights - heights.min())
        self.contours = Plot("", *self.axes)
        levels = np.linspace(0.1, 0.9, _CONTOURS) * heights.max()
        self.contours.contour(xs, ys, heights, levels.tolist(), ERROR, width=1.2, opacity=0.55)
        self.far = middle + 20 * reach * np.array([[-1], [1]])  # a browser draws far lines badly

    def plot(self, t: int) -> Plot:
        plot = Plot(_("Downhill across the loss's contours"), *self.axes, equal=True)
        plot.traces += self.contours.traces
        is_near = ((self.path >= self.far[0]) & (self.path <= self.far[1])).all(axis=1)
        x, y = self.path[np.logical_and.accumulate(is_near)].T
        plot.line(x[t:], y[t:], MODEL, width=1.5, dash="dot", opacity=0.7)
        plot.line(x[: t + 1], y[: t + 1], MODEL)
        plot.markers(x[:t], y[:t], MODEL, size=7)
        plot.markers(x[t : t + 1], y[t : t + 1], MODEL, size=14)
        plot.text(x[0], y[0], [_("start")], position="bottom center")
        plot.mark([f"step {number}" for number in range(len(x))], x, y)
        return plot

    def _title(self, k: int) -> str:
        j = self.working.column(k)
        return _("intercept") if j is None else _("weight of {x}", x=self.working.problem.features[j])

    def _losses(self, xs: Floats, ys: Floats) -> Floats:
        """‖Xθ − y‖² less its constant yᵀy, at each θ of the grid."""
        problem = self.working.problem
        X = np.column_stack([np.ones(len(problem.y)), problem.Z])[:, -2:]
        thetas = np.stack(np.meshgrid(xs, ys), axis=-1)
        return np.asarray(((thetas @ (X.T @ X) - 2 * problem.y @ X) * thetas).sum(axis=-1))
