"""A 3-D figure that can be turned. `stage/static/space.js` projects it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .plot import Axis, Color, Plot, marker_style
from .theme import INK, class_color, class_symbol, faded


class Space(Plot):
    """Points are (n, 3). Only the methods below apply. `eye` is the direction in which the camera starts."""

    def __init__(self, title: str, x: Axis, y: Axis, z: Axis, *, eye: Sequence[float] = (1.45, -1.45, 0.7)) -> None:
        super().__init__(title, x, y)
        axes = {f"{name}axis": axis.wire() for name, axis in zip("xyz", (x, y, z), strict=True)}
        self.layout = {"scene": axes | {"camera": {"eye": dict(zip("xyz", eye, strict=True))}}}

    def dots(
        self, points: ArrayLike, color: Color = INK, name: str = "", *, size: float = 7, symbol: str = "circle"
    ) -> None:
        self._trace(points, name, mode="markers", marker=marker_style(color, symbol, size, opacity=0.9))

    def class_dots(self, points: ArrayLike, k: int, name: str) -> None:
        self.dots(points, class_color(k), name, symbol=class_symbol(k))

    def path(self, points: ArrayLike, color: str = INK, name: str = "", *, width: float = 2) -> None:
        """A row of NaN breaks the path."""
        self._trace(points, name, mode="lines", line={"color": color, "width": width})

    def faces(self, corners: ArrayLike, color: str, name: str = "", *, opacity: float = 0.35) -> None:
        """Flat, convex shapes in one hex colour: (faces, corners, 3)."""
        parted = np.pad(np.asarray(corners, dtype=float), ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
        style = {"fill": "toself", "fillcolor": faded(color, opacity), "line": {"color": color, "width": 0}}
        self._trace(parted.reshape(-1, 3), name, mode="faces", **style)

    def sheet(self, x: ArrayLike, y: ArrayLike, z: ArrayLike, color: str, name: str = "") -> None:
        """A piece of a plane, by its corners: x, y and z broadcast to (2, 2)."""
        self.faces([np.stack(np.broadcast_arrays(x, y, z), axis=-1)[[0, 0, 1, 1], [0, 1, 1, 0]]], color, name)

    def _trace(self, points: ArrayLike, name: str, **style: Any) -> None:
        x, y, z = np.atleast_2d(np.asarray(points, dtype=float)).T
        self.add({"x": x, "y": y, "z": z, **style}, name)
