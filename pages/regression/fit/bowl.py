"""The RSS over two coefficients: a line's intercept and slope, or a plane's slopes, each with its best intercept."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear import LinearRegression
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, MODEL
from byhand.i18n import _
from byhand.lab import Problem

_GRID = 120


@dataclass(frozen=True, eq=False)
class Bowl:
    """The RSS at a pair is its least, plus ‖root · (pair − bottom)‖²."""

    bottom: Floats
    root: Floats
    axes: tuple[Axis, Axis]
    title: str

    @classmethod
    def of(cls, problem: Problem, model: LinearRegression, trial: Floats) -> "Bowl":
        """It holds the trial coefficients, and reaches about as far as a flat fit."""
        factors = model.factors_
        names = [_("slope of {x}", x=name) for name in problem.features]
        root, bottom = factors.R * factors.lengths, np.append(model.intercept_, model.coef_)[-2:]
        reach = 1.3 * (np.sqrt(model.solution_.tss) or 1) / factors.lengths
        if len(names) == 1:
            names = [_("intercept"), _("slope")]
            root = np.array([np.sqrt(factors.rows) * np.append(1, factors.means[0]), [0, root[0, 0]]])
            reach = reach * [np.hypot(factors.means[0], factors.lengths[0] / np.sqrt(factors.rows)), 1]
        across, up = (
            Axis.over(name, [w - room, w + room, mine])
            for name, w, room, mine in zip(names, bottom, reach, trial[-2:], strict=True)
        )
        title = _("Contours of the RSS") if len(trial) == 2 else _("Contours of the RSS, with the best intercept")
        return cls(bottom, root, (across, up), title)

    def plot(self) -> Plot:
        plot = Plot(self.title, *self.axes)
        xs, ys, away = self._grid()
        height = np.linalg.norm(away @ self.root.T, axis=-1)
        levels = np.linspace(0.22, 0.95, 8) ** 2 * height.max()
        plot.contour(xs, ys, height, levels.tolist(), ERROR, width=1.2, opacity=0.55)
        return plot

    def mark_bottom(self, plot: Plot) -> None:
        plot.markers(self.bottom[0], self.bottom[1], MODEL, _("least squares"), symbol="star", size=17)

    def draw_flat(self, plot: Plot, k: int, color: str, name: str) -> None:
        """Where the RSS is flat along axis k."""
        xs, ys, away = self._grid()
        plot.contour(xs, ys, away @ (self.root.T @ self.root)[k], [0], color, name, width=3)

    def _grid(self) -> tuple[Floats, Floats, Floats]:
        xs, ys = (np.linspace(*axis.range, _GRID) for axis in self.axes if axis.range)
        return xs, ys, np.stack(np.meshgrid(xs, ys), axis=-1) - self.bottom
