"""Many small scatter plots in one panel, which draws far faster than a panel for each."""

import numpy as np

from byhand.engine.arrays import Floats, Ints

from ..plot import Axis, Plot
from ..theme import GREY, class_color, class_symbol, faded
from .density import NOISE_SYMBOL


class Thumbnails(Plot):
    """Cell (row, column) is a unit square with a strip for a label above it. Row 0 is at the top."""

    STRIP = 0.17
    PITCH = 1.05

    def __init__(self, title: str, rows: int, columns: int, *, left: float = 0, top: float = 0) -> None:
        x = Axis(range=(-0.03 - left, columns * self.PITCH), hidden=True)
        super().__init__(title, x, Axis(range=(-rows * (1 + self.STRIP) - 0.03, top), hidden=True), equal=True)
        self.frame(*np.divmod(np.arange(rows * columns), columns), faded(GREY, 0.5))

    def middle(self, row: int | Ints, column: int | Ints) -> Floats:
        x, y = np.broadcast_arrays(column * self.PITCH + 0.5, 0.5 - (row + 1) * (1 + self.STRIP))
        return np.stack([x, y], axis=-1)

    def frame(self, rows: int | Ints, columns: int | Ints, color: str, width: float = 1) -> None:
        x, y = np.atleast_2d(self.middle(rows, columns)).T[:, :, None]
        self.lines(x + np.array([-1, 1, 1, -1, -1]) / 2, y + np.array([-1, -1, 1, 1, -1]) / 2, color, width=width)

    def inside(self, row: int, column: int, points: Floats, view: Floats) -> Floats:
        """Where `points` fall in a cell that holds all of `view`, with the same scale on both axes."""
        low, high = view.min(axis=0), view.max(axis=0)
        within = 0.9 * (points - (low + high) / 2) / ((high - low).max() or 1)
        placed: Floats = self.middle(row, column) + np.clip(within, -0.5, 0.5)
        return placed

    def dots(self, xy: Floats, labels: Ints, size: float) -> None:
        """The label −1 is noise."""
        for k in np.unique(labels).tolist():
            x, y = xy[labels == k].T.round(3)
            color, symbol = (GREY, NOISE_SYMBOL) if k < 0 else (class_color(k), class_symbol(k))
            self.markers(x, y, color, symbol=symbol, size=size, opacity=0.9, under=True)

    def captions(self, rows: Ints, columns: Ints, texts: list[str], size: float = 13) -> None:
        x, y = self.middle(rows, columns).T
        self.text(x, y + 0.5 + self.STRIP * 0.42, texts, size=size)
