"""The neighbours of every point of a grid. Nearby points share their candidates, so the tree is asked once a tile."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints
from .search import TreeSearch, length, smallest

_TILE = 4  # grid points along each side


class Tiles:
    def __init__(self, xs: Floats, ys: Floats) -> None:
        self.shape = (len(ys), len(xs))
        across, up = (np.pad(v, (0, -len(v) % _TILE), "edge").reshape(-1, _TILE) for v in (xs, ys))
        self.counts = (len(up), len(across))
        self.xs, self.ys = np.tile(across, (len(up), 1)), np.repeat(up, len(across), axis=0)  # (tiles, side)

    def __len__(self) -> int:
        return len(self.xs)

    def candidates(self, search: TreeSearch, k: int) -> Iterator[tuple[Ints, Ints]]:
        """Groups of tiles, each with rows (tiles, count) that hold the k nearest of all of its points."""
        low, high = (np.column_stack([end(self.xs, axis=1), end(self.ys, axis=1)]) for end in (np.min, np.max))
        centres = (low + high) / 2
        reach = length(np.maximum(high - centres, centres - low), search.p)
        for tiles, _, rows in search.candidates(centres, k, reach, k + max(11, k // 2)):
            yield tiles, rows

    def nearest(self, search: TreeSearch, k: int, tiles: Ints, rows: Ints) -> Ints:
        """(tiles, side, side, k)."""
        across = np.abs(self.xs[tiles, :, None] - search.X[rows, 0][:, None, :])[:, None, :, :]
        up = np.abs(self.ys[tiles, :, None] - search.X[rows, 1][:, None, :])[:, :, None, :]
        p = search.p
        distances = np.maximum(across, up) if p == np.inf else (across**p + up**p) ** (1 / p)
        return smallest(distances, rows[:, None, None, :], k)

    def points(self, tiles: Ints) -> Floats:
        """(tiles, side, side, 2)."""
        return np.stack(np.broadcast_arrays(self.xs[tiles, None, :], self.ys[tiles, :, None]), axis=-1)

    def empty(self, outputs: int) -> Floats:
        return np.empty((len(self), _TILE, _TILE, outputs))

    def joined(self, values: Floats) -> Floats:
        """Values by tile as one array, indexed [row of ys, column of xs, output]."""
        whole = values.reshape(*self.counts, _TILE, _TILE, -1).swapaxes(1, 2)
        return whole.reshape(self.counts[0] * _TILE, self.counts[1] * _TILE, -1)[: self.shape[0], : self.shape[1]]
