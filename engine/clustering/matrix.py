"""Agglomeration as it is done on paper: search the whole matrix, then rewrite one row. It takes O(n³) time."""

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats
from .links import Link
from .nearest import TIE


class DistanceMatrix:
    """A cluster keeps the place of its first row. Of tied pairs, the first in reading order is the closest."""

    def __init__(self, D: Floats, linkage: str) -> None:
        self.n_rows = len(D)
        self._linkage = linkage
        self._D: Floats = np.minimum(D, D.T).astype(np.float64)
        np.fill_diagonal(self._D, np.inf)  # as for a cluster that has been merged away
        self._sizes = np.ones(len(D))
        self._nodes = list(range(len(D)))

    def closest_pair(self) -> Link:
        checkpoint()
        a, b = divmod(int(np.argmax(self._D.min() * (1 + TIE) >= self._D)), self.n_rows)
        A, B = sorted((self._nodes[a], self._nodes[b]))
        return A, B, float(self._D[a, b])

    def merge(self, A: int, B: int, into: int) -> None:
        a, b = sorted((self._nodes.index(A), self._nodes.index(B)))
        D = self._D
        D[a] = D[:, a] = self._from_union(a, b)
        D[b] = D[:, b] = D[a, a] = np.inf
        self._sizes[a] += self._sizes[b]
        self._nodes[a] = into

    def _from_union(self, a: int, b: int) -> Floats:
        """D(A ∪ B, C) for every C, by Lance and Williams's formulas."""
        D, n = self._D, self._sizes
        if self._linkage == "single":
            row = np.minimum(D[a], D[b])
        elif self._linkage == "complete":
            row = np.maximum(D[a], D[b])
        elif self._linkage == "average":
            row = (n[a] * D[a] + n[b] * D[b]) / (n[a] + n[b])
        else:
            row = np.sqrt(((n[a] + n) * D[a] ** 2 + (n[b] + n) * D[b] ** 2 - n * D[a, b] ** 2) / (n[a] + n[b] + n))
        return np.asarray(row)
