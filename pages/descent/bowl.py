"""Paths over the loss's contours, where there are just two numbers to learn."""

from collections.abc import Sequence

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.descent import hessian
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, INK, MODEL
from byhand.i18n import _

from .links import Logistic
from .working import Working, design_of

EARLY = 3  # a step at which the weights still move visibly. The path is in view that far, even if it runs away
_IN_VIEW = 30  # later steps with more than this times the first loss do not widen the picture
_GRID = 81
_LEVELS = 1.7 ** np.arange(-6, 4)  # the contours' heights, as √(J − least J), with the start's as 1
_MOST_UNEQUAL = 8  # a ratio of the two entries' natural units, past which equal scales would show only a line
_MOST_ROWS = 400  # whose logistic losses are held at once


class Bowl:
    """The contours are traced once, for every step. The picture holds `lowest`, and the paths of `others` too."""

    def __init__(
        self, working: Working, lowest: Floats | None = None, others: Sequence[Working] = (), aspect: float = 1
    ) -> None:
        self.working = working
        self.lowest = lowest
        self._X = design_of(working.problem, working.settings)
        self._H = hessian(self._X, np.ones(len(self._X)))
        bottom = min(working.steps, key=lambda step: step.objective).theta if lowest is None else lowest
        near = np.vstack([bottom, *map(_early_path, [working, *others])])
        units = 1 / np.sqrt(np.where(self._H.diagonal() > 0, self._H.diagonal(), 1))
        self._is_equal = bool(units.max() < _MOST_UNEQUAL * units.min())
        shape = np.array([aspect, 1]) * (1 if self._is_equal else units)
        # There is room for a few whole rings around the bottom.
        room = 0.3 * (float((np.ptp(near, axis=0) / shape).max()) or 1 / shape.max()) * shape
        low, high = np.minimum(near.min(axis=0), bottom - room), np.maximum(near.max(axis=0), bottom + room)
        self._middle = (low + high) / 2
        self._reach = shape * max(0.58 * ((high - low) / shape).max(), 1e-9 * np.abs(self._middle / shape).max())
        ends = np.column_stack([self._middle - self._reach, self._middle + self._reach])
        self._axes = [Axis(self._title(k), tuple(ends[k])) for k in (0, 1)]
        self._contours = self._traced(bottom)

    def empty(self, title: str = "") -> Plot:
        plot = Plot(title or _("Downhill across the loss's contours"), *self._axes, equal=self._is_equal)
        plot.traces += self._contours.traces
        if self.lowest is not None:
            plot.markers(self.lowest[0], self.lowest[1], INK, _("least loss"), symbol="star", size=22, under=True)
        return plot

    def plot(self, t: int, color: str = MODEL, title: str = "") -> Plot:
        plot = self.empty(title)
        x, y = self.path(self.working).T
        plot.line(x[t:], y[t:], color, width=1.5, dash="dot", opacity=0.7)
        self.draw(plot, self.working, t, color)
        plot.text(x[0], y[0], ["\n" + _("start")], position="bottom center")
        plot.mark([f"step {number}" for number in range(len(x))], x, y)
        return plot

    def draw(self, plot: Plot, working: Working, t: int, color: str, name: str = "") -> None:
        x, y = self.path(working)[: t + 1].T
        plot.line(x, y, color, name, width=2.2)
        plot.markers(x[:t], y[:t], color, size=5)
        plot.markers(x[t:], y[t:], color, size=14)

    def path(self, working: Working) -> Floats:
        """As far as it stays near the picture, since a browser draws far lines badly."""
        path = np.array([step.theta for step in working.steps])
        is_near = (np.abs(path - self._middle) <= 20 * self._reach).all(axis=1)
        return np.asarray(path[np.logical_and.accumulate(is_near)])

    def _title(self, k: int) -> str:
        j = self.working.column(k)
        return _("intercept") if j is None else _("weight of {x}", x=self.working.problem.features[j])

    def _traced(self, bottom: Floats) -> Plot:
        """The grid lies along the valley, and is finest at its floor."""
        (flat, steep), turn = np.linalg.eigh(self._H * np.outer(self._reach, self._reach))
        crowding = np.arcsinh(min(3 * np.sqrt(steep / flat), 1e4) if flat > 0 else 1e4)
        along = np.linspace(-1, 1, _GRID)
        grid = 2.6 * np.stack(
            np.meshgrid(along * (1 + along**2) / 2, np.sinh(crowding * along) / np.sinh(crowding)), -1
        )
        offsets = grid @ turn.T * self._reach
        losses = self._losses(bottom, np.vstack([self.working.steps[0].theta - bottom, offsets.reshape(-1, 2)]))
        heights = np.sqrt(losses - losses.min())
        start = heights[0] if heights[0] > 1e-6 * heights.max() else heights.max() / 6
        contours, thetas = Plot("", *self._axes), bottom + offsets
        levels = (start * _LEVELS).tolist()
        surface = heights[1:].reshape(_GRID, _GRID)
        contours.contour(thetas[..., 0], thetas[..., 1], surface, levels, GREY, width=1.1, opacity=0.7)
        return contours

    def _losses(self, bottom: Floats, offsets: Floats) -> Floats:
        """At each of bottom + offsets, up to a factor and a constant."""
        X, y = self._X, self.working.problem.y
        if not isinstance(self.working.link, Logistic):
            return np.asarray(((offsets @ self._H + 2 * (X @ bottom - y) @ X) * offsets).sum(axis=1))
        against = X * (1 - 2 * y)[:, None]
        parts = np.array_split(against, -(-len(X) // _MOST_ROWS))
        return np.asarray(sum(np.logaddexp(0, (bottom + offsets) @ part.T).sum(axis=1) for part in parts))


def _early_path(working: Working) -> Floats:
    most = _IN_VIEW * working.steps[0].objective
    return np.array([step.theta for step in working.steps if step.objective <= most or step.number <= EARLY])
