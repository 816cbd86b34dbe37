"""The merges of agglomerative clustering, in O(n²) time. Each is (a row of one cluster, a row of the other, height)."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Labels

Link = tuple[int, int, float]

_MOST_TREE_COLUMNS = 5


class Clusters(NamedTuple):
    names: Ints  # one of each cluster's rows
    sizes: Floats
    heights: Floats  # of its latest merge

    @classmethod
    def single(cls, n: int) -> "Clusters":
        return cls(np.arange(n), np.ones(n), np.zeros(n))

    def only(self, kept: Ints) -> "Clusters":
        return Clusters(self.names[kept], self.sizes[kept], self.heights[kept])


def spanning_tree(rows: Labels, distances: Callable[[Any, Labels], Floats]) -> list[Link]:
    """Single linkage merges along the minimum spanning tree, which Prim's algorithm grows one row at a time.

    `rows` is overwritten: those still outside the tree are kept at its front.
    """
    n = len(rows)
    names, gaps, sources = list(range(n)), np.full(n, np.inf), np.zeros(n, dtype=np.intp)
    links, at = [], 0
    for m in range(n - 1, 0, -1):
        row, name = rows[at].copy(), names[at]
        rows[at], names[at], gaps[at], sources[at] = rows[m], names[m], gaps[m], sources[m]
        fresh, outside = distances(row, rows[:m]), gaps[:m]
        closer = (fresh < outside).nonzero()[0]
        outside[closer], sources[closer] = fresh[closer], name
        at = int(outside.argmin())
        links.append((int(sources[at]), names[at], float(gaps[at])))
    return links


def ward(X: Floats) -> Iterator[Link]:
    """Squared heights, 2ab / (a + b) · ‖mean A − mean B‖² for clusters of sizes a and b.

    With few columns, a KD-tree finds most mutual nearest neighbours at once, and the chain does the rest.
    """
    from scipy.spatial import KDTree
    from scipy.spatial.distance import cdist

    means, state = X - X[0], Clusters.single(len(X))
    while X.shape[1] <= _MOST_TREE_COLUMNS and len(means) > 100:
        (names, sizes, heights), own = state, np.arange(len(means))
        apart, near = map(np.asarray, KDTree(means).query(means, 10))
        costs = np.where(near == own[:, None], np.inf, 2 / (1 / sizes[:, None] + 1 / sizes[near]) * apart**2)
        nearest, cost = near[own, costs.argmin(axis=1)], costs.min(axis=1)
        certain = cost <= 2 / (1 / sizes + 1 / sizes.min()) * apart[:, -1] ** 2  # no farther cluster can cost less
        a = np.flatnonzero((nearest[nearest] == own) & (own < nearest) & certain & certain[nearest])
        b = nearest[a]
        if 30 * len(a) < len(own):
            break
        heights[a] = np.max([cost[a], heights[a], heights[b]], axis=0)
        yield from zip(names[a].tolist(), names[b].tolist(), heights[a].tolist(), strict=True)
        sizes[a] += sizes[b]
        means[a] += (means[b] - means[a]) * (sizes[b] / sizes[a])[:, None]
        means, state = np.delete(means, b, axis=0), state.only(np.delete(own, b))
    D = cdist(means, means, "sqeuclidean")
    if len(means) < len(X):
        for row, size in zip(D, state.sizes, strict=True):
            row *= 2 * size * state.sizes / (size + state.sizes)
    yield from neighbour_chain(D, "ward", state)


def neighbour_chain(D: Floats, linkage: str, state: Clusters | None = None) -> Iterator[Link]:
    """Follow nearest neighbours until two are each other's, and merge those. D (n, n) is overwritten.

    A merge never brings a cluster nearer to a third, so these are the merges of "closest pair first", in another order.
    """
    np.fill_diagonal(D, np.inf)
    names, sizes, heights = state or Clusters.single(len(D))
    gone = np.zeros(len(D))  # ∞ for a cluster that has been merged away
    chain: list[int] = []
    for remaining in range(len(D), 1, -1):
        if 2 * remaining < len(D) > 128:  # drop the dead rows and columns
            alive = np.flatnonzero(gone == 0)
            D, chain = _shrunk(D, alive), alive.searchsorted(chain).tolist()
            names, sizes, heights, gone = names[alive], sizes[alive], heights[alive], gone[alive]
        chain = chain or [int(gone.argmin())]
        while True:
            row = D[chain[-1]] + gone
            nearest = int(row.argmin())
            if len(chain) > 1 and row[chain[-2]] <= row[nearest]:
                break
            chain.append(nearest)
        a, b = sorted((chain.pop(), chain.pop()))
        heights[a] = max(D[a, b], heights[a], heights[b])  # rounding must not put a merge below its parts
        yield int(names[a]), int(names[b]), float(heights[a])
        D[a] = D[:, a] = _merged(D[a], D[b], D[a, b], sizes[a], sizes[b], sizes, linkage)
        sizes[a] += sizes[b]
        gone[b] = np.inf


def _merged(from_a: Floats, from_b: Floats, between: float, a: float, b: float, sizes: Floats, linkage: str) -> Floats:
    """Lance and Williams: the distances from A ∪ B, given those from A and B of sizes a and b. Ward's are squared."""
    if linkage == "complete":
        return np.maximum(from_a, from_b)
    if linkage == "average":
        return (a * from_a + b * from_b) / (a + b)
    return ((a + sizes) * from_a + (b + sizes) * from_b - sizes * between) / (a + b + sizes)


def _shrunk(D: Floats, alive: Ints) -> Floats:
    """Equals D[alive][:, alive], written over the front of D's own memory."""
    smaller = D.reshape(-1)[: len(alive) ** 2].reshape(len(alive), -1)
    for new, old in enumerate(alive.tolist()):
        smaller[new] = D[old].take(alive)
    return smaller
