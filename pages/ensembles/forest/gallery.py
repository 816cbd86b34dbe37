"""Many trees in one picture, each as a small map of what it predicts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot, shading
from byhand.figures.ensembles import SumPlot
from byhand.figures.theme import GREY, MODEL, faded
from byhand.lab import Problem
from byhand.lazy import lazy

from .fit import Forest

# In the screen's pixels.
_LEAST_WIDTH = 44  # of a cell
_LABEL = 15


class Tile(NamedTuple):
    """A square of the grid's cells, counted from the bottom left."""

    tree: int  # from 0
    left: int
    bottom: int
    side: int = 1


@dataclass(frozen=True, eq=False)
class Gallery:
    """A cell is `pixels` wide and high. Of those, the top `strip` are for a label."""

    forest: Forest
    view: Problem
    across: int
    down: int
    pixels: int
    strip: int
    _maps: dict[tuple[int, int], Floats] = field(default_factory=dict)

    @lazy
    def source(self) -> SumPlot:
        """The picture that every tile is a small copy of."""
        return SumPlot(self.view, "")

    def plot(self, title: str, tiles: Sequence[Tile]) -> Plot:
        plot = Plot(title, Axis(range=(0, self.across), hidden=True), Axis(range=(0, self.down), hidden=True))
        plot.layout["meta"] = {"fits": [_LEAST_WIDTH * self.across, _LABEL * self.down * self.pixels / self.strip]}
        if not (self.source.flat and self.forest.classes is None):
            self._paint(plot, tiles)
        else:
            for tile in tiles:
                heights = self._map(tile)[0]
                curve = np.column_stack([_middles(self.source.xs, len(heights)), heights])
                x, y = self.placed(tile, curve).T
                plot.line(x, y, MODEL, width=1.5, shape="hvh")
        left, right, bottom, top = self.edges(tiles)
        plot.boxes(left, right, bottom, top, faded(GREY, 0), outline=faded(GREY, 0.4))
        plot.mark_boxes([f"tree {tile.tree + 1}" for tile in tiles], left, right, bottom, top)
        return plot

    def edges(self, tiles: Sequence[Tile]) -> Floats:
        """(4, tiles): the left, right, bottom and top of each one's map."""
        return np.asarray(np.transpose([self._pixel_edges(tile) for tile in tiles]) / self.pixels)

    def placed(self, tile: Tile, xy: Floats) -> Floats:
        """Where these points (n, 2) of the `source` lie in a tile."""
        left, right, bottom, top = self.edges([tile])[:, 0]
        x = np.interp(xy[:, 0], self.source.xs[[0, -1]], [left, right])
        return np.column_stack([x, np.interp(xy[:, 1], self.source.ys[[0, -1]], [bottom, top])])

    def label(self, plot: Plot, tiles: Sequence[Tile], texts: Sequence[str], colors: list[str]) -> None:
        left, right, _bottom, top = self.edges(tiles)
        plot.text((left + right) / 2, top + 0.45 * self.strip / self.pixels, texts, colors, size=12.5)

    def _pixel_edges(self, tile: Tile) -> tuple[int, int, int, int]:
        left, bottom, side = (self.pixels * cells for cells in tile[1:])
        return left + 1, left + side - 1, bottom + 1, bottom + side - self.strip

    def _map(self, tile: Tile) -> Floats:
        """[y, x]: the tree's number, or its class. With one column there is a single y."""
        if (tile.tree, tile.side) not in self._maps:
            model, classes, own = self.forest.model, self.forest.classes, slice(tile.tree, tile.tree + 1)
            left, right, bottom, top = self._pixel_edges(tile)
            xs, ys = _middles(self.source.xs, right - left), _middles(self.source.ys, top - bottom)
            values = model.sum_.at(xs[:, None], own)[None] if self.source.flat else model.sum_.on_grid(xs, ys, own)
            self._maps[tile.tree, tile.side] = values[..., 0] if classes is None else classes[values.argmax(axis=-1)]
        return self._maps[tile.tree, tile.side]

    def _paint(self, plot: Plot, tiles: Sequence[Tile]) -> None:
        shape = (self.down * self.pixels, self.across * self.pixels)
        sheet = np.full(shape, np.nan if self.forest.classes is None else -1)
        for tile in tiles:
            left, right, bottom, top = self._pixel_edges(tile)
            sheet[bottom:top, left:right] = self._map(tile)
        if self.forest.classes is None:
            image = shading.value_image(sheet, *self.forest.problem.bounds[-1])
        else:
            image = shading.region_image(sheet.astype(np.intp))
        ys, xs = ((np.arange(count) + 0.5) / self.pixels for count in shape)
        plot.paint(image, xs, ys, smooth=False)


def _middles(axis: Floats, count: int) -> Floats:
    return np.asarray(axis[0] + np.ptp(axis) * (np.arange(count) + 0.5) / count)
