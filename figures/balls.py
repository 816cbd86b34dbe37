"""All that lies within some distance of a point: a circle, a diamond or a square."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.neighbors.search import length

from .points import DataPlot
from .theme import INK

_ANGLES = np.linspace(0, 2 * np.pi, 97)  # every 45°, for the corners, is among these
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def draw_ball(plot: DataPlot, centre: Floats, radius: float, p: float, name: str = "") -> None:
    """The centre is in the user's units, and the radius is a p-norm as the model sees it."""
    reach = radius * plot.problem.scaler.sd
    if len(centre) == 1:
        plot.lines(centre + np.array([-reach, reach]), plot.ys[[0, -1]], INK, name, width=2)
    else:
        outline = centre + reach * _DIRECTIONS / length(_DIRECTIONS, p)[:, None]
        plot.line(outline[:, 0], outline[:, 1], INK, name, width=2)
