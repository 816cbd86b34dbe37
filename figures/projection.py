"""Points that drop onto a line, which can be turned."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.lab.problem import spread

from .plot import Dash
from .points import DataPlot
from .theme import ERROR, MODEL, class_color, class_symbol

_MOST_DROPPED = 150
_HANDLE_AT = 0.85  # of the way to the picture's edge


@dataclass(frozen=True, eq=False)
class Rail:
    """The line through `origin` along the unit vector `direction`, both (2,) and as the model sees them.

    It is drawn in the user's units. Right angles look true on a `DataPlot(equal=True)`.
    """

    plot: DataPlot
    origin: Floats
    direction: Floats

    def at(self, along: Floats | float) -> Floats:
        """(m, 2): the places on the picture that lie so far from the origin."""
        scaler = self.plot.problem.scaler
        return np.asarray((self.origin + np.outer(along, self.direction)) * scaler.sd + scaler.mean, dtype=float)

    @property
    def scores(self) -> Floats:
        """How far along the line each training row lands."""
        return (self.plot.problem.Z - self.origin) @ self.direction

    def draw(self, color: str = MODEL, name: str = "", *, width: float = 2.5, dash: Dash = "solid") -> None:
        x, y = self.at(np.array([-self.reach(-1), self.reach(1)])).T
        self.plot.line(x, y, color, name, width=width, dash=dash)

    def drop(self, name: str = "", color: str = ERROR) -> None:
        """A thread from each point to its foot on the line. Of many points, some."""
        rows = spread(len(self.plot.xy), _MOST_DROPPED)
        feet = self.at(self.scores[rows])
        self.plot.segments(self.plot.problem.X[rows], feet, color, name, width=1.2, opacity=0.6)

    def feet(self, name: str = "", color: str = MODEL, *, by_class: bool = False) -> None:
        problem = self.plot.problem
        rows = spread(len(problem.X), _MOST_DROPPED)
        feet, size = self.at(self.scores[rows]), 0.7 * self.plot.point_size
        if not by_class:
            self.plot.markers(feet[:, 0], feet[:, 1], color, name, size=size)
            return
        for k in np.unique(problem.y[rows]).tolist():
            x, y = feet[problem.y[rows] == k].T
            self.plot.markers(x, y, class_color(k), symbol=class_symbol(k), size=size)

    def handle(self, control: str, label: str = "", color: str = MODEL) -> None:
        """A ring near the line's end, for a `Point` control. `towards` turns its value into a direction."""
        x, y = self.at(_HANDLE_AT * self.reach(1))[0].tolist()
        self.plot.handle(control, x, y, label=label, color=color)

    def reach(self, way: int) -> float:
        """How far the line runs within the picture, forwards (1) or backwards (−1)."""
        start, ahead = self.at(np.array([0.0, way]))
        pace = ahead - start
        edges = np.where(pace > 0, [self.plot.xs[-1], self.plot.ys[-1]], [self.plot.xs[0], self.plot.ys[0]])
        moving = pace != 0
        return float(((edges - start)[moving] / pace[moving]).min(initial=np.finfo(float).max ** 0.25))


def heading(degrees: float) -> Floats:
    """The unit vector at this angle from the first axis. It is exact along an axis."""
    angle = np.radians(degrees)
    return np.asarray(np.round([np.cos(angle), np.sin(angle)], 15) + 0.0)


def degrees_of(direction: Floats) -> float:
    """The angle of a line, from 0 up to 180."""
    return float(np.degrees(np.arctan2(direction[1], direction[0])).round(10) % 180)


def towards(origin: Floats, point: Floats) -> Floats:
    """The unit vector from `origin` to `point`, or along the first axis where they coincide."""
    length = float(np.hypot(*(point - origin)))
    return (point - origin) / length if length else heading(0)
