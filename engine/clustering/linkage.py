"""The clusters of an agglomeration, which know their closest pair without comparing all pairs after each merge."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

import numpy as np

from ..arrays import Floats, Labels
from .links import MOST_TREE_COLUMNS, Link, Metric
from .neighbour_chain import AFTER_MERGE, Parts, neighbour_chain
from .rounds import in_rounds
from .spanning import boruvka, prim
from .ward import ward

_MOST_FOR_PRIM = 300  # rows; more repay a KD-tree
_MOST_FOR_ROUNDS = 1200  # rows; with more, the matrix is too large for the processor's cache
_SCIPY_NAMES: dict[str, Any] = {"euclidean": "euclidean", "manhattan": "cityblock"}


class Clusters:
    """At first cluster i is row i alone. With the metric "precomputed", X holds the rows' distances.

    Under these linkages no merge brings a cluster nearer to a third. So the merges can be found ahead in any order,
    and the lowest that is still to be made is always that of a closest pair.
    """

    def __init__(self, X: Floats, linkage: str, metric: str) -> None:
        self.n_rows = len(X)
        self._links = sorted(_links(X, linkage, metric), key=itemgetter(2))
        self._next = 0  # the links before this one lie within clusters
        self._within = list(range(2 * len(X) - 1))  # a later cluster that holds each, or itself if it is not merged

    def closest_pair(self) -> Link:
        """Clusters A < B and their distance. Equals the least `linkage_distance` over all pairs of clusters."""
        within = self._within
        while True:
            A, B, distance = self._links[self._next]
            # From each row up to its cluster, two at a time, which shortens the way for the next call.
            while within[A] != A:
                within[A] = A = within[within[A]]
            while within[B] != B:
                within[B] = B = within[within[B]]
            if A != B:
                return (A, B, distance) if A < B else (B, A, distance)
            self._next += 1

    def merge(self, A: int, B: int, into: int) -> None:
        """Replace the closest pair, A and B, by A ∪ B under the new number `into`."""
        self._within[A] = self._within[B] = into
        self._next += 1


def _links(X: Floats, linkage: str, metric: str) -> Iterable[Link]:
    """Every merge, from the search that is quickest for this linkage and table."""
    if linkage == "ward":
        return ward(X)
    is_small = len(X) <= _MOST_FOR_ROUNDS
    if linkage != "single" and is_small and (links := in_rounds(_matrix(X, metric), AFTER_MERGE[linkage])):
        return links
    if linkage != "single":
        return neighbour_chain(*_measured(X, metric), AFTER_MERGE[linkage], Parts.of_rows(len(X)))
    few_columns = X.shape[1] <= MOST_TREE_COLUMNS
    if len(X) > _MOST_FOR_PRIM and few_columns and (links := boruvka(X, 1 if metric == "manhattan" else 2)):
        return links
    return prim(*_measured(X, metric))


def _measured(X: Floats, metric: str) -> tuple[Labels, Metric]:
    """The rows, and how to measure between them. Where the distances are given, a row is only its number."""
    if metric == "precomputed":
        symmetric = _matrix(X, metric)
        return np.arange(len(X)), lambda row, others: symmetric[row, others]
    from scipy.spatial.distance import cdist

    return np.ascontiguousarray(X), lambda row, others: cdist(row[None], others, _SCIPY_NAMES[metric])[0]


def _matrix(X: Floats, metric: str) -> Floats:
    from scipy.spatial.distance import pdist, squareform

    D: Floats = np.minimum(X, X.T) if metric == "precomputed" else squareform(pdist(X, _SCIPY_NAMES[metric]))
    return D
