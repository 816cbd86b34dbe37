"""N(x), the rows within ε of each row, in memory that grows with the rows and not with their square."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from ...stopping import checkpoint
from ..algebra import by_column
from ..arrays import Bools, Floats, Ints
from ..neighbors.search import BruteSearch, TreeSearch, distances_to

_MOST_HELD = 2**23  # neighbours, over all rows. With more, each neighbourhood is searched for when it is needed
_CROWD = 400  # neighbours to a row. Then a tree is sooner asked again than its answers are kept
_SAMPLED = 32  # one row in so many, and at least so many, tell whether there is a crowd
_SIDE = 384  # of a square of distances that fits the processor's cache
_MOST_TREE_COLUMNS = 10
_FEW = 256  # rows, which are sooner measured one by one than looked up in a tree
_COUNTED = 64  # rows of a crowd, between checkpoints
_LAST_BITS = 8 * np.finfo(float).eps
_MOST_SLACK = 1e-6  # of ε


def slack(X: Floats, eps: float) -> float:
    """How far a distance that equals ε in decimals can be from it in floats: 0.4 − 0.1 comes out above 0.3."""
    return float(min(_LAST_BITS * (eps + np.abs(X, order="F").max(axis=0).sum()), _MOST_SLACK * eps))


def distances_from(x: Floats, X: Floats, p: float) -> Floats:
    """From each row of x to each row of X."""
    from scipy.spatial.distance import cdist

    distances: Floats = cdist(x, X, "minkowski", p=p)
    return distances


def kth_nearest(X: Floats, k: int, p: float) -> tuple[Ints, Floats]:
    """Each row's k-th nearest, with itself as the first, and that distance: the least ε that makes it a core point."""
    search = TreeSearch(X, p) if X.shape[1] <= _MOST_TREE_COLUMNS else BruteSearch(X, p)
    rows = search.nearest(X, k)[-1:]
    return rows[0], distances_to(search, X, rows)[0]


def knee(distances: Floats) -> float:
    """Of these k-distances in rising order, the one that lies farthest below the line from the first to the last."""
    rising = np.sort(distances)
    below = np.linspace(rising[0], rising[-1], len(rising)) - rising
    return float(rising[below.argmax()] if below.max() > 0 else np.median(rising))


class Nearness:
    """Stands for the table cdist(X, X) <= radius, of which a call gives one block.

    Euclidean, ‖x‖² − 2 x·y + ‖y‖² is one matrix product. A block where that is too close to call is measured.
    """

    def __init__(self, X: Floats, radius: float, p: float) -> None:
        self._X = X
        self._radius = radius
        self._p = p
        shifted = by_column(X, X[0])
        shifted -= shifted.mean(axis=0)
        squares, ones = np.square(shifted).sum(axis=1), np.ones(len(X))
        self._left = np.column_stack([-2 * shifted, squares, ones])
        self._right = np.vstack([shifted.T, ones, squares])
        self._error = _LAST_BITS * len(self._right) * squares.max()

    def __call__(self, rows: slice, columns: slice) -> Bools:
        if self._p == 2:
            rough, limit = self._left[rows] @ self._right[:, columns], self._radius * self._radius
            may_be: Bools = rough <= limit + self._error
            if not (found := np.count_nonzero(may_be)) or found == np.count_nonzero(rough < limit - self._error):
                return may_be
        return distances_from(self._X[rows], self._X[columns], self._p) <= self._radius


class Neighbourhoods:
    """By the p-norm. `sizes` equals (cdist(X, X) <= eps).sum(axis=1). One of these serves one run."""

    def __init__(self, X: Floats, eps: float, p: float) -> None:
        self._X = X
        self._p = p
        self._radius = eps + slack(X, eps)
        self._is_free = np.ones(len(X), dtype=bool)
        self.sizes, self._held = self._by_tree() if X.shape[1] <= _MOST_TREE_COLUMNS else self._by_blocks()
        self._starts = [0, *self.sizes.cumsum().tolist()]
        self._searched = np.arange(len(X))  # the rows that were free when `_tree` was built
        self._tree: Any = None
        self._wasted = 0

    def newly_reached(self, q: int) -> tuple[int, ...]:
        """The rows of N(q), in order, that no call has had yet, whether as its q or in its answer."""
        checkpoint()
        self._is_free[q] = False
        near = self._search(q) if self._held is None else self._held[self._starts[q] : self._starts[q + 1]]
        new = near[self._is_free[near]]
        if not len(new):
            return ()
        self._is_free[new] = False
        return tuple(sorted(new.tolist()))

    def _by_tree(self) -> tuple[Ints, Ints | None]:
        """The sizes, and unless they are large, all the neighbourhoods end to end."""
        X, tree = self._X, _tree(self._X)
        if len(X) > _CROWD:
            sample = np.random.default_rng(0).choice(len(X), max(len(X) // _SAMPLED, _SAMPLED))
            if tree.query_ball_point(X[sample], self._radius, self._p, return_length=True).mean() > _CROWD:
                return self._counted(tree), None
        return _grouped(tree.query_pairs(self._radius, self._p, output_type="ndarray").T, len(X))

    def _counted(self, tree: Any) -> Ints:
        sizes = []
        for top in range(0, len(self._X), _COUNTED):
            checkpoint()
            sizes.append(
                tree.query_ball_point(self._X[top : top + _COUNTED], self._radius, self._p, return_length=True)
            )
        return np.concatenate(sizes)

    def _by_blocks(self) -> tuple[Ints, Ints | None]:
        """The same for many columns, where a tree would look at every row anyway."""
        n = len(self._X)
        sizes, held, total = np.ones(n, dtype=np.intp), [], 0
        for pairs in self._pairs():
            np.add.at(sizes, pairs.ravel(), 1)
            total += pairs.size
            if total <= _MOST_HELD:
                held.append(pairs)
        return _grouped(np.hstack(held), n) if total <= _MOST_HELD else (sizes, None)

    def _pairs(self) -> Iterator[Ints]:
        """np.nonzero(np.triu(cdist(X, X) <= ε, 1)), a square at a time."""
        X, near = self._X, Nearness(self._X, self._radius, self._p)
        for top, start in combinations_with_replacement(range(0, len(X), _SIDE), 2):
            checkpoint()
            places = np.flatnonzero(near(slice(top, top + _SIDE), slice(start, start + _SIDE)))
            one, other = np.divmod(places, min(_SIDE, len(X) - start))
            pairs = np.array([top + one, start + other])
            yield pairs[:, one < other] if top == start else pairs

    def _search(self, q: int) -> Ints:
        """Enough of N(q) to hold its free rows. In a crowd they are few, so the others are dropped now and then."""
        if self._wasted >= len(self._searched):
            self._searched = np.flatnonzero(self._is_free)
            self._tree = None
            self._wasted = 0
        rows = self._searched
        if not len(rows):
            return rows
        if len(rows) <= _FEW or self._X.shape[1] > _MOST_TREE_COLUMNS:
            near = rows[distances_from(self._X[q, None], self._X[rows], self._p)[0] <= self._radius]
        else:
            self._tree = self._tree or _tree(self._X[rows])
            near = rows[self._tree.query_ball_point(self._X[q], self._radius, self._p)]
        self._wasted += len(near)
        return np.asarray(near)


def _grouped(pairs: Ints, n: int) -> tuple[Ints, Ints]:
    """From each pair of neighbours once, (2, m): the sizes, and the neighbourhoods end to end."""
    from scipy.sparse import coo_array

    rows = np.concatenate([np.arange(n), pairs[0], pairs[1]], dtype=np.int32)
    near = np.concatenate([np.arange(n), pairs[1], pairs[0]], dtype=np.int32)
    table = coo_array((np.ones(len(rows), dtype=bool), (rows, near)), (n, n))
    table.has_canonical_format = True  # no pair is there twice, so it need only be grouped by row
    grouped = table.tocsr()
    return np.diff(grouped.indptr).astype(np.intp), grouped.indices.astype(np.intp)


def _tree(X: Floats) -> Any:
    from scipy.spatial import cKDTree

    return cKDTree(X, balanced_tree=False)
