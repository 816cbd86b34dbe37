"""A 3-D figure that can be turned."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .plot import Axis, Color, Dash, Plot
from .theme import INK, class_color

_SYMBOLS = ("circle", "diamond", "square", "cross", "x")  # all that Plotly has in 3-D


class Space(Plot):
    """Points are (n, 3). Only the methods below and `add` apply. `eye` is where the camera starts."""

    def __init__(self, title: str, x: Axis, y: Axis, z: Axis, *, eye: Sequence[float] = (1.45, -1.45, 0.7)) -> None:
        super().__init__(title, x, y)
        axes = {
            f"{name}axis": {key: v for key, v in axis.wire().items() if key not in ("automargin", "fixedrange")}
            for name, axis in zip("xyz", (x, y, z), strict=True)
        }
        camera = {"eye": dict(zip("xyz", eye, strict=True)), "center": {"x": 0, "y": 0, "z": -0.15}}
        self.layout = {"scene": axes | {"camera": camera, "aspectmode": "cube"}}

    def dots(
        self, points: ArrayLike, color: Color = INK, name: str = "", *, size: float = 4, symbol: str = "circle"
    ) -> None:
        self._scatter(points, name, mode="markers", marker={"color": color, "size": size, "symbol": symbol})

    def class_dots(self, points: ArrayLike, k: int, name: str) -> None:
        self.dots(points, class_color(k), name, symbol=_SYMBOLS[k % len(_SYMBOLS)], size=3.5)

    def path(
        self, points: ArrayLike, color: str = INK, name: str = "", *, width: float = 5, dash: Dash = "solid"
    ) -> None:
        """A row of NaN breaks the path."""
        self._scatter(points, name, mode="lines", line={"color": color, "width": width, "dash": dash})

    def sheet(
        self, x: ArrayLike, y: ArrayLike, z: ArrayLike, color: str, name: str = "", *, opacity: float = 0.35
    ) -> None:
        """A surface in one hex colour, over a grid: x, y and z broadcast to (rows, columns)."""
        grids = dict(zip("xyz", (np.array(v, dtype=float) for v in np.broadcast_arrays(x, y, z)), strict=True))
        style = {"colorscale": [[0, color], [1, color]], "showscale": False, "opacity": opacity}
        self.add({"type": "surface", **grids, **style, "lighting": {"ambient": 1, "diffuse": 0}}, name)

    def _scatter(self, points: ArrayLike, name: str, **style: Any) -> None:
        x, y, z = np.atleast_2d(np.asarray(points, dtype=float)).T
        self.add({"type": "scatter3d", "x": x, "y": y, "z": z, **style}, name)
