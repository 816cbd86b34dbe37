"""The merges of complete, average and Ward linkage in O(n²) time, by the nearest-neighbour chain."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats, Ints, Labels
from .links import Link, Metric

# The table is rebuilt without the merged clusters once it is this wide, and less than this share of it is in use.
_NARROWEST_TO_REBUILD = 129
_LEAST_IN_USE = 0.75
_FIRST_HELD = 16  # rows of the table


class Parts(NamedTuple):
    """The clusters that a search has made so far."""

    names: Ints  # one of each cluster's rows
    sizes: Floats
    heights: Floats  # of its latest merge

    @classmethod
    def of_rows(cls, n: int) -> "Parts":
        return cls(np.arange(n), np.ones(n), np.zeros(n))

    def only(self, kept: Ints) -> "Parts":
        return Parts(self.names[kept], self.sizes[kept], self.heights[kept])


# Lance and Williams: the distances from A ∪ B to every cluster C, given those from A and from B, then D(A, B) and the
# sizes of A, B and each C. For several merges at once, each has a row, and its three numbers are columns.
Update = Callable[[Floats, Floats, Any, Any, Any, Floats], Floats]


def _complete(from_a: Floats, from_b: Floats, between: Any, n_a: Any, n_b: Any, n: Floats) -> Floats:
    return np.maximum(from_a, from_b)


def _average(from_a: Floats, from_b: Floats, between: Any, n_a: Any, n_b: Any, n: Floats) -> Floats:
    mean: Floats = (n_a * from_a + n_b * from_b) / (n_a + n_b)
    return mean


def _ward(from_a: Floats, from_b: Floats, between: Any, n_a: Any, n_b: Any, n: Floats) -> Floats:
    """These distances are squared."""
    cost: Floats = ((n_a + n) * from_a + (n_b + n) * from_b - n * between) / (n_a + n_b + n)
    return cost


AFTER_MERGE: dict[str, Update] = {"complete": _complete, "average": _average, "ward": _ward}


def neighbour_chain(rows: Labels, distances: Metric, update: Update, parts: Parts) -> Iterator[Link]:
    """Follow nearest neighbours until two are each other's, and merge those. `parts` is used up."""
    table = _Distances(rows, distances)
    chain: list[int] = []
    for remaining in range(len(rows), 1, -1):
        checkpoint()
        width = len(parts.names)
        if width >= _NARROWEST_TO_REBUILD and remaining < _LEAST_IN_USE * width:
            kept = table.drop_the_merged()
            chain = kept.searchsorted(chain).tolist()
            parts = parts.only(kept)
        chain = chain or [table.first_cluster()]
        while True:
            row = table.row(chain[-1])
            nearest = int(row.argmin())
            if len(chain) > 1 and row[chain[-2]] <= row[nearest]:
                break
            chain.append(nearest)
        a, b = sorted((chain.pop(), chain.pop()))
        from_a, from_b = table.row(a), table.row(b)
        names, sizes, heights = parts
        heights[a] = max(from_a.item(b), heights.item(a), heights.item(b))  # rounding must not put it below its parts
        yield names.item(a), names.item(b), heights.item(a)
        table.merge(a, b, update(from_a, from_b, from_a.item(b), sizes.item(a), sizes.item(b), sizes))
        sizes[a] += sizes[b]


class _Distances:
    """The distance matrix, with ∞ on its diagonal and for clusters merged away.

    It holds only the rows of clusters that the chain has reached, which in few dimensions are a small part of all.
    """

    def __init__(self, rows: Labels, distances: Metric) -> None:
        self._rows = rows
        self._distances = distances
        self._gone = np.zeros(len(rows))  # 0, or ∞ for a cluster merged away
        self._held = np.empty((_FIRST_HELD, len(rows)))
        self._owners = np.empty(len(rows), dtype=np.intp)  # the cluster of each held row
        self._place: dict[int, int] = {}  # the held row of each cluster

    def first_cluster(self) -> int:
        return int(self._gone.argmin())

    def row(self, cluster: int) -> Floats:
        if cluster not in self._place:
            self._hold(cluster)
        row: Floats = self._held[self._place[cluster]]
        return row

    def merge(self, a: int, b: int, row: Floats) -> None:
        """A becomes A ∪ B, with these distances. They are ∞ at a and b already."""
        held, owners, place = self._held, self._owners, self._place
        held[place[a]] = row
        self._gone[b] = np.inf
        freed = place.pop(b)
        count = len(place)
        if freed < count:  # the last held row fills the gap
            held[freed] = held[count]
            owners[freed] = owners[count]
            place[owners.item(freed)] = freed
        held[:count, a] = row.take(owners[:count])
        held[:count, b] = np.inf

    def drop_the_merged(self) -> Ints:
        """Number the clusters afresh. Returns their old numbers."""
        kept = np.flatnonzero(self._gone == 0)
        count = len(self._place)
        self._rows = self._rows[kept]
        self._gone = self._gone[kept]
        self._held = self._held[:count].take(kept, axis=1)
        self._owners[:count] = kept.searchsorted(self._owners[:count])
        self._place = {cluster: place for place, cluster in enumerate(self._owners[:count].tolist())}
        return kept

    def _hold(self, cluster: int) -> None:
        """A cluster that is not held has never merged, so it is measured afresh, except against those that are held."""
        count = len(self._place)
        if count == len(self._held):
            self._held = np.concatenate([self._held, np.empty((count // 2 + 1, len(self._gone)))])
        row = np.add(self._distances(self._rows[cluster], self._rows), self._gone, out=self._held[count])
        row[self._owners[:count]] = self._held[:count, cluster]
        row[cluster] = np.inf
        self._place[cluster] = count
        self._owners[count] = cluster
