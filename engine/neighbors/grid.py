"""The neighbours of every point of a grid. Nearby points share their candidates, so the tree is asked once a tile."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints
from ..threads import WORKERS
from .search import TreeSearch, length, smallest

_LEAST_TILES = 300  # fewer do not repay a thread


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

    def nearest(self, search: TreeSearch, k: int, tiles: Ints, rows: Ints) -> Ints:
        """(side, side, tiles, k). The p-th root is left out, since it keeps the order."""
        across = np.abs(self.xs.take(tiles, axis=1)[..., None] - search.X[:, 0][rows])
        up = np.abs(self.ys.take(tiles, axis=1)[..., None] - search.X[:, 1][rows])[:, None]
        p = search.p
        return smallest(np.maximum(across, up) if p == np.inf else across**p + up**p, rows, k)

    def points(self, tiles: Ints) -> Floats:
        """(side, side, tiles, 2)."""
        points = np.empty((2, self.side, self.side, len(tiles)))
        points[0], points[1] = self.xs.take(tiles, axis=1), self.ys.take(tiles, axis=1)[:, None]
        return np.moveaxis(points, 0, -1)

    def empty(self, outputs: int) -> Floats:
        return np.empty((self.side, *self.xs.shape, outputs))

    def joined(self, values: Floats) -> Floats:
        """Values by tile as one array, indexed [row of ys, column of xs, output]."""
        whole = values.reshape(self.side, self.side, *self.counts, -1).transpose(2, 0, 3, 1, 4)
        return whole.reshape(self.counts[0] * self.side, self.counts[1] * self.side, -1)[
            : self.shape[0], : self.shape[1]
        ]
