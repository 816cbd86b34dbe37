"""The merges of agglomerative clustering, in O(n²) time. Each is (a row of one cluster, a row of the other, height)."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Labels
from ..threads import WORKERS

Link = tuple[int, int, float]
Metric = Callable[[Any, Labels], Floats]  # from one row to several

MOST_TREE_COLUMNS = 5


class Clusters(NamedTuple):
    names: Ints  # one of each cluster's rows
    sizes: Floats
    heights: Floats  # of its latest merge

    @classmethod
    def single(cls, n: int) -> "Clusters":
        return cls(np.arange(n), np.ones(n), np.zeros(n))

    def only(self, kept: Ints) -> "Clusters":
        return Clusters(self.names[kept], self.sizes[kept], self.heights[kept])


def ward(X: Floats) -> Iterator[Link]:
    """Squared heights, 2ab / (a + b) · ‖mean A − mean B‖² for clusters of sizes a and b.

    With few columns, a KD-tree finds most mutual nearest neighbours at once, and the chain does the rest.
    """
    from scipy.spatial import KDTree
    from scipy.spatial.distance import cdist

    means, state = X - X[0], Clusters.single(len(X))
    while X.shape[1] <= MOST_TREE_COLUMNS and len(means) > 100:
        (names, sizes, heights), own = state, np.arange(len(means))
        apart, near = map(
            np.asarray, KDTree(means, balanced_tree=False).query(means, 10, workers=WORKERS if len(means) > 1500 else 1)
        )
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

    def costs_from(one: Floats, others: Floats) -> Floats:
        """Each is a mean, then a size."""
        squares: Floats = cdist(one[None, :-1], others[:, :-1], "sqeuclidean")[0]
        return 2 * one.item(-1) * others[:, -1] / (one.item(-1) + others[:, -1]) * squares

    yield from neighbour_chain(np.column_stack([means, state.sizes]), costs_from, "ward", state)


def neighbour_chain(rows: Labels, distances: Metric, linkage: str, state: Clusters | None = None) -> Iterator[Link]:
    """Follow nearest neighbours until two are each other's, and merge those.

    A merge never brings a cluster nearer to a third, so these are the merges of "closest pair first", in another order.
    """
    names, sizes, heights = state or Clusters.single(len(rows))
    table = _Distances(rows, distances)
    chain: list[int] = []
    for remaining in range(len(rows), 1, -1):
        if 4 * remaining < 3 * len(names) > 384:
            alive = table.drop_the_merged()
            chain, names, sizes, heights = (
                alive.searchsorted(chain).tolist(),
                names[alive],
                sizes[alive],
                heights[alive],
            )
        chain = chain or [int(table.gone.argmin())]
        while True:
            row = table.row(chain[-1])
            nearest = int(row.argmin())
            if len(chain) > 1 and row[chain[-2]] <= row[nearest]:
                break
            chain.append(nearest)
        a, b = sorted((chain.pop(), chain.pop()))
        from_a, from_b, size_a, size_b = table.row(a), table.row(b), sizes.item(a), sizes.item(b)
        between = from_a.item(b)
        heights[a] = height = max(between, heights.item(a), heights.item(b))  # rounding must not put it below its parts
        yield names.item(a), names.item(b), height
        table.merge(a, b, _merged(from_a, from_b, between, size_a, size_b, sizes, linkage))
        sizes[a] = size_a + size_b


def _merged(from_a: Floats, from_b: Floats, between: float, a: float, b: float, sizes: Floats, linkage: str) -> Floats:
    """Lance and Williams: the distances from A ∪ B, given those from A and B of sizes a and b. Ward's are squared."""
    if linkage == "complete":
        return np.maximum(from_a, from_b)
    if linkage == "average":
        return (a * from_a + b * from_b) / (a + b)
    return ((a + sizes) * from_a + (b + sizes) * from_b - sizes * between) / (a + b + sizes)


class _Distances:
    """The distance matrix, with ∞ on its diagonal and for clusters merged away.

    It holds only the rows of clusters that the chain has reached, which in few dimensions are a small part of all.
    """

    def __init__(self, rows: Labels, distances: Metric) -> None:
        self.rows, self.distances = rows, distances
        self.gone = np.zeros(len(rows))  # 0 or ∞
        self.held, self.owners = np.empty((16, len(rows))), np.empty(len(rows), dtype=np.intp)
        self.place: dict[int, int] = {}  # of a cluster's row in `held`

    def row(self, cluster: int) -> Floats:
        if cluster not in self.place:
            count = len(self.place)
            if count == len(self.held):
                self.held = np.concatenate([self.held, np.empty((count // 2 + 1, len(self.gone)))])
            row = np.add(self.distances(self.rows[cluster], self.rows), self.gone, out=self.held[count])
            row[self.owners[:count]], row[cluster] = self.held[:count, cluster], np.inf
            self.place[cluster], self.owners[count] = count, cluster
        return np.asarray(self.held[self.place[cluster]])

    def merge(self, a: int, b: int, row: Floats) -> None:
        """A becomes A ∪ B, with these distances. They are ∞ at a and b already."""
        freed, last = self.place.pop(b), len(self.place)
        self.held[self.place[a]], self.gone[b] = row, np.inf
        if freed < last:
            self.held[freed], self.owners[freed] = self.held[last], self.owners[last]
            self.place[self.owners.item(freed)] = freed
        self.held[:last, a], self.held[:last, b] = row.take(self.owners[:last]), np.inf

    def drop_the_merged(self) -> Ints:
        """Number the clusters afresh. Returns their old numbers."""
        alive, count = np.flatnonzero(self.gone == 0), len(self.place)
        self.rows, self.gone = self.rows[alive], self.gone[alive]
        self.held, self.owners[:count] = self.held[:count].take(alive, axis=1), alive.searchsorted(self.owners[:count])
        self.place = {cluster: place for place, cluster in enumerate(self.owners[:count].tolist())}
        return alive
