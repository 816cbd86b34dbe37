"""The books' kd-tree, with one point at each node, and its search, one move at a time.

`search.TreeSearch` is for speed, and `cells.Cells` only counts work: both keep their rows in leaves, and neither has
the way back up that is taught.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .search import length

ROOT = 1  # node i has the children 2i and 2i + 1
_TIE = 1e-10  # distances or variances that differ by less than this share are equal


class Node(NamedTuple):
    """Of the `rows` in its region, sorted on column `axis`, it keeps the median `row`."""

    place: int
    row: int
    axis: int
    rows: tuple[int, ...]

    @property
    def depth(self) -> int:
        return self.place.bit_length() - 1


class Descent(NamedTuple):
    """On the way down, the query is on the side of child `near`."""

    node: int
    near: int


class Measure(NamedTuple):
    """On the way back, the node's own point is at distance d. `best` are the nearest nodes so far, nearest first."""

    node: int
    d: float
    best: tuple[int, ...]
    r: float  # to the k-th of those, and infinite while they are fewer


class Check(NamedTuple):
    """The node's cut is `gap` from the query. Child `far` is searched only if the ball of radius r crosses it."""

    node: int
    far: int
    gap: float
    r: float
    crosses: bool


Move = Descent | Measure | Check


def kd_tree_steps(X: Floats, *, by_variance: bool = False, lower: bool = False) -> Iterator[Node]:
    """Sort a region's points on one column, keep the median, and cut the region there. Then cut both halves.

    The columns take turns, or `by_variance` the most spread is cut. Of two middle points the upper is kept, or `lower`.
    """
    regions = deque([(ROOT, 0, np.arange(len(X)))])
    while regions:
        place, depth, rows = regions.popleft()
        axis = most_spread(X[rows]) if by_variance else depth % X.shape[1]
        rows = sorted_on(X[:, axis], rows)
        m = (len(rows) - 1) // 2 if lower else len(rows) // 2
        for child, half in ((2 * place, rows[:m]), (2 * place + 1, rows[m + 1 :])):
            if len(half):
                regions.append((child, depth + 1, half))
        yield Node(place, int(rows[m]), axis, tuple(rows.tolist()))


def kd_search_steps(X: Floats, tree: dict[int, Node], q: Floats, k: int = 1, p: float = 2) -> Iterator[Move]:
    """Go down to the region that holds q. Then go back up, looking across a cut only if a nearer point may be there."""
    best: list[tuple[float, int]] = []
    path: list[tuple[Node, int]] = []
    below = ROOT
    while below in tree or path:
        while below in tree:
            node = tree[below]
            below = 2 * node.place + int(q[node.axis] >= X[node.row, node.axis])
            path.append((node, sibling(below)))
            if len(node.rows) > 1:
                yield Descent(node.place, below)

        node, far = path.pop()
        d = float(length(X[node.row] - q, p))
        best = nearest_of(best, (d, node.place), k)
        r = best[-1][0] if len(best) == k else np.inf
        yield Measure(node.place, d, tuple(place for _, place in best), r)

        if far in tree:
            gap = float(abs(q[node.axis] - X[node.row, node.axis]))
            if is_less(gap, r):  # the ball of radius r about q crosses the cut
                below = far
            yield Check(node.place, far, gap, r, below == far)


def sibling(place: int) -> int:
    return place ^ 1


def sorted_on(column: Floats, rows: Ints) -> Ints:
    """Equal values go in row order."""
    return rows[np.lexsort((rows, column[rows]))]


def most_spread(points: Floats) -> int:
    """The first column with the largest variance."""
    variances = points.var(axis=0)
    return int(np.argmax(variances >= variances.max() * (1 - _TIE)))


def is_less(a: float, b: float) -> bool:
    """By more than rounding."""
    return a < b * (1 - _TIE)


def nearest_of(best: Sequence[tuple[float, int]], new: tuple[float, int], k: int) -> list[tuple[float, int]]:
    """The k nearest of these pairs (distance, node), in order. The new one goes after any that are as near."""
    ahead = sum(not is_less(new[0], d) for d, _ in best)
    return [*best[:ahead], new, *best[ahead:]][:k]
