"""The neighbours of every point of a grid. Nearby points share their candidates, so the tree is asked once a tile."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..threads import WORKERS, each
from .search import TreeSearch, length, smallest
from .vote import knn_average

_LEAST_TILES = 300  # fewer do not repay a thread


def average_on_grid(
    xs: Floats, ys: Floats, k: int, search: TreeSearch, y: Floats, weights: str, *, one_hot: bool
) -> Floats:
    """Equals `knn_average` at every grid point, indexed [row of ys, column of xs, output]."""
    grid = Tiles(xs, ys, len(y))
    values = grid.empty(y.shape[1])
    classes = y.argmax(axis=1)

    def fill(part: Ints) -> None:
        for tiles, rows in grid.candidates(search, k, part):
            if one_hot:  # where all candidates have one class, the vote needs no distances
                agreed = (classes[rows] == classes[rows[:, :1]]).all(axis=1)
                values[:, :, tiles[agreed]] = y[rows[agreed, 0]]
                tiles, rows = tiles[~agreed], rows[~agreed]
            if len(tiles):
                values[:, :, tiles] = knn_average(
                    grid.points(tiles), k, TileSearch(search.X, search.p, rows), y, weights
                )

    list(each(fill, grid.parts()))
    return grid.joined(values)


@dataclass(eq=False)
class TileSearch:
    """A search for the points of some tiles, each among its own tile's candidates."""

    X: Floats
    p: float
    candidates: Ints  # (tiles, count)

    def nearest(self, queries: Floats, k: int) -> Ints:
        """(k, side, side, tiles), for `Tiles.points`. The p-th root is left out, since it keeps the order."""
        xs, ys = queries[0, :, :, 0], queries[:, 0, :, 1]
        across = np.abs(xs[..., None] - self.X[:, 0][self.candidates])
        up = np.abs(ys[..., None] - self.X[:, 1][self.candidates])[:, None]
        powers = np.maximum(across, up) if self.p == np.inf else across**self.p + up**self.p
        return np.moveaxis(smallest(powers, self.candidates, k), -1, 0)


class Tiles:
    """Values by tile are indexed [row within the tile, column within the tile, tile], so NumPy's loops are long."""

    def __init__(self, xs: Floats, ys: Floats, rows: int) -> None:
        self.side = int(np.clip(np.sqrt(len(xs) * len(ys) / rows), 4, 8))  # about one training row to a tile
        self.shape = (len(ys), len(xs))
        across, up = (np.pad(v, (0, -len(v) % self.side), "edge").reshape(-1, self.side).T for v in (xs, ys))
        self.counts = (up.shape[1], across.shape[1])
        self.xs, self.ys = np.tile(across, self.counts[0]), np.repeat(up, self.counts[1], axis=1)  # (side, tiles)

    def candidates(self, search: TreeSearch, k: int, tiles: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Groups of these tiles, each with rows (tiles, count) that hold the k nearest of all of its points."""
        xs, ys = self.xs.take(tiles, axis=1), self.ys.take(tiles, axis=1)
        low, high = (np.array([end(xs, axis=0), end(ys, axis=0)]).T for end in (np.min, np.max))
        centres = (low + high) / 2
        reach = length(np.maximum(high - centres, centres - low), search.p)
        for which, _, rows in search.candidates(centres, k, reach, k + max(11, k // 2)):
            yield tiles[which], rows

    def parts(self) -> list[Ints]:
        """The tiles, dealt out to the threads."""
        tiles = np.arange(self.xs.shape[1])
        count = int(np.clip(len(tiles) // _LEAST_TILES, 1, WORKERS))
        return [tiles[first::count] for first in range(count)]

    def points(self, tiles: Ints) -> Floats:
        """(side, side, tiles, 2)."""
        points = np.empty((2, self.side, self.side, len(tiles)))
        points[0], points[1] = self.xs.take(tiles, axis=1), self.ys.take(tiles, axis=1)[:, None]
        return np.moveaxis(points, 0, -1)

    def empty(self, outputs: int) -> Floats:
        return np.empty((self.side, *self.xs.shape, outputs))

    def joined(self, values: Floats) -> Floats:
        """Values by tile as one array, indexed [row of ys, column of xs, output]."""
        rows, columns = (count * self.side for count in self.counts)
        padded = values.reshape(self.side, self.side, *self.counts, -1).transpose(2, 0, 3, 1, 4)
        return padded.reshape(rows, columns, -1)[: self.shape[0], : self.shape[1]]
