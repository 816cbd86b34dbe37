"""The Gram matrix of the training rows, read a row at a time so that it is never held whole."""

from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints
from .kernels import Kernel

_CACHED_ROWS = 256


class Gram:
    """Stands for the n × n matrix `kernel(points, points)`: `K(i, j)` is an entry, and `K.row(i)` a row."""

    def __init__(self, kernel: Kernel, points: Floats, cached_rows: int = _CACHED_ROWS) -> None:
        self.kernel = kernel
        self.points = points
        self.diagonal = kernel.diagonal(points)
        self.typical = float(self.diagonal.mean()) or 1.0  # K(x, x), or 1 where every point is at the origin
        self.row = lru_cache(maxsize=cached_rows)(kernel.gram_row(points))

    def __call__(self, i: int, j: int) -> float:
        return self.diagonal.item(i) if i == j else self.row(i).item(j)

    def __matmul__(self, weights: Floats) -> Floats:
        """The matrix times a vector. Only the rows whose weight is not 0 are worked out."""
        used = np.flatnonzero(weights != 0)
        return self.kernel.weighted_sum(self.points, self.points[used], weights[used])

    def among(self, rows: Ints) -> "Gram":
        """The block of these rows and the same columns. It is small, so it keeps every row that is read."""
        return Gram(self.kernel, self.points[rows], len(rows))

    def least_eta(self, i: int) -> float:
        """Below this, Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ is rounding: the two points coincide."""
        return 1e-15 * (self.diagonal.item(i) or self.typical)
