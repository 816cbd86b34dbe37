"""The k nearest rows, exactly. Of rows that are equally far, the earlier one counts as nearer.

Each search first narrows the rows down to candidates, in its own way, and `smallest` then ranks those.
"""

from collections.abc import Iterator
from typing import Any, Protocol

import numpy as np

from ...lazy import lazy
from ...stopping import checkpoint
from ..arrays import Floats, Ints

_BLOCK = 2**20  # distances held at once
_ROW_BITS = 20  # distances that differ only in these last bits, about 2e-10 of their size, are tied
_TIE = 1e-7  # safely more than that
_WIDENING = 3  # a query that is not settled asks again for this many times the rows


class Search(Protocol):
    """Among the training rows X, by the p-norm."""

    X: Floats
    p: float

    def nearest(self, queries: Floats, k: int) -> Ints:
        """Equals cdist(X, queries).argsort(axis=0, kind="stable")[:k]: the k nearest run along the first axis."""


def distances_to(search: Search, queries: Floats, rows: Ints) -> Floats:
    """From each query to its `rows`, in their shape (k, …)."""
    return np.stack([length(search.X[ith_nearest] - queries, search.p) for ith_nearest in rows])


def length(offsets: Floats, p: float) -> Floats:
    """(Σ |vⱼ|ᵖ)^(1/p) along the last axis, and the largest |vⱼ| for p = ∞."""
    lengths: Floats = np.linalg.norm(offsets, ord=p, axis=-1)
    return lengths


def smallest(distances: Floats, rows: Ints, k: int) -> Ints:
    """The `rows` of the k smallest distances along the last axis, nearest first. `distances` is used up.

    Equals a stable argsort, several times sooner: floats ≥ 0 sort as their bits do, so each is rounded, its row is
    written into the bits set free, and a plain sort carries the rows along.
    """
    low = (1 << max(_ROW_BITS, int(rows.max()).bit_length())) - 1
    keys = distances.view(np.int64)
    keys += low // 2
    keys &= ~low
    keys |= rows
    if keys.shape[-1] > max(128, 2 * k):
        keys.partition(k - 1)
        keys = keys[..., :k]
    keys.sort()
    return keys[..., :k] & low


class TreeSearch:
    """Candidates from SciPy's KD-tree, which pays off in a few dimensions."""

    algorithm = "kd_tree"

    def __init__(self, X: Floats, p: float) -> None:
        self.X = X
        self.p = p
        self.tree = _tree(X)

    def nearest(self, queries: Floats, k: int) -> Ints:
        found = np.empty((len(queries), k), dtype=np.intp)
        for which, distances, rows in self.candidates(queries, k, np.zeros(len(queries)), k + 1):
            found[which] = smallest(distances, rows, k)
        return found.T

    def candidates(self, centres: Floats, k: int, reach: Floats, count: int) -> Iterator[tuple[Ints, Floats, Ints]]:
        """For groups of centres: which they are, and the distances and rows of their `count` or more nearest.

        These hold the k nearest of any point within `reach` of the centre. By the triangle inequality, those lie no
        farther from the centre than its own k-th neighbour plus twice the reach.
        """
        waiting = np.arange(len(centres))
        tree = self.tree
        kept = np.arange(len(self.X))  # the rows in that tree
        many = _WIDENING**2 * count
        while len(waiting):
            if count == many and self._copy_number.max() >= k:
                # Repeated rows make endless ties, and no copy after the k-th can be a neighbour.
                kept = np.flatnonzero(self._copy_number < k)
                tree = _tree(self.X[kept])
            count = min(count, len(kept))
            unsettled = []
            for which in np.array_split(waiting, min(len(waiting), 1 + 16 * len(waiting) * count // _BLOCK)):
                checkpoint()
                answer = tree.query(centres[which], count, p=self.p)
                distances, rows = (part.reshape(len(which), count) for part in answer)
                needed = (distances[:, k - 1] + 2 * reach[which]) * (1 + _TIE)
                settled = (distances[:, -1] > needed) | (count == len(kept))
                if settled.any():
                    yield which[settled], distances[settled], kept[rows[settled]]
                unsettled.append(which[~settled])
            waiting = np.concatenate(unsettled)
            count *= _WIDENING

    @lazy
    def _copy_number(self) -> Ints:
        """For each row, how many earlier rows equal it."""
        order, places = np.lexsort(self.X.T), np.arange(len(self.X))
        is_new = np.append(True, np.diff(self.X[order], axis=0).any(axis=1))
        numbers = np.empty_like(order)
        numbers[order] = places - np.maximum.accumulate(places * is_new)
        return numbers


def _tree(X: Floats) -> Any:
    from scipy.spatial import KDTree

    return KDTree(X, leafsize=32, balanced_tree=False)


class BruteSearch:
    """Every query against every row, a block at a time."""

    algorithm = "brute"
    _GROUP = 32

    def __init__(self, X: Floats, p: float) -> None:
        self.X, self.p = X, p

    def nearest(self, queries: Floats, k: int) -> Ints:
        from scipy.spatial.distance import cdist

        found = np.empty((len(queries), k), dtype=np.intp)
        size = min(max(_BLOCK // len(self.X), 4), 64)
        sift = self.p == 2 and len(self.X) >= 4 * self._GROUP * k
        for start in range(0, len(queries), size):
            checkpoint()
            block = queries[start : start + size]
            rows = self._shortlist(block, k) if sift else np.arange(len(self.X))
            distances = cdist(block, self.X[rows] if sift else self.X, "minkowski", p=self.p)
            found[start : start + size] = smallest(distances, rows, k)
        return found.T

    def _shortlist(self, queries: Floats, k: int) -> Ints:
        """Every row that may be a Euclidean neighbour of one of the queries.

        ‖q − x‖² − ‖q‖² = ‖x‖² − 2 q·x is one float32 matrix product. It is rough, so a margin covers its error.
        """
        centre, unit, table = self._rough
        q = (queries - centre) / unit
        if np.abs(q).max() > 1e15:  # too far out for float32
            return np.arange(len(self.X))
        scores = np.column_stack([-2 * q, np.ones(len(q))]).astype(np.float32) @ table
        groups = scores.reshape(len(q), self._GROUP, -1)
        minima = groups.min(axis=1)
        bound = np.partition(minima, k - 1)[:, k - 1]  # k groups each hold a row at least this near
        error = 8 * (q.shape[1] + 4) * np.finfo(np.float32).eps * (2 * (q**2).sum(axis=1) + np.abs(bound)) + 1e-30
        bound = (bound + error).astype(np.float32)[:, None]
        query, group = np.divmod(np.flatnonzero(minima <= bound), minima.shape[1])
        pair, member = np.nonzero(groups[query, :, group] <= bound[query])
        return np.unique(member * minima.shape[1] + group[pair])

    @lazy
    def _rough(self) -> tuple[Floats, float, Any]:
        """The rows as columns (x, ‖x‖²), centred and scaled, and padded to whole groups with rows out of reach."""
        centre = self.X.mean(axis=0)
        unit = float(np.abs(self.X - centre).max()) or 1.0
        x = (self.X - centre) / unit
        table = np.zeros((x.shape[1] + 1, len(x) + -len(x) % self._GROUP), dtype=np.float32)
        table[:-1, : len(x)], table[-1, : len(x)], table[-1, len(x) :] = x.T, (x**2).sum(axis=1), 1e38
        return centre, unit, table
