"""Agglomerative clustering: start with one cluster for each row, and keep merging the closest two."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, Ints, check_option, check_range
from ..base import Estimator
from ..errors import N_, InputError
from .checks import as_points, check_clusters, check_distances
from .linkage import Clusters
from .matrix import DistanceMatrix

LINKAGES = ("single", "complete", "average", "ward")
MOST_ROWS = 20_000  # all but single linkage may hold most of an n × n matrix


class Merge(NamedTuple):
    """Nodes 0 … n − 1 are the rows, and merge i makes node n + i."""

    left: int
    right: int
    distance: float
    size: int

    def __repr__(self) -> str:
        return f"Merge(A={self.left}, B={self.right}, D(A, B)={self.distance:.4g}, |A ∪ B|={self.size})"


def agglomerative_steps(clusters: Clusters | DistanceMatrix) -> Iterator[Merge]:
    """Each of the n rows starts as a cluster of its own. Merge the closest pair, until one cluster is left."""
    n = clusters.n_rows
    size = [1] * n
    for new in range(n, 2 * n - 1):
        A, B, D_AB = clusters.closest_pair()
        clusters.merge(A, B, into=new)
        size.append(size[A] + size[B])
        yield Merge(A, B, D_AB, size[new])


def linkage_distance(D: Floats, A: Ints, B: Ints, linkage: str) -> float:
    """D(A, B) by definition, for the clusters of rows A and B, from the rows' own distances D."""
    across = D[np.ix_(A, B)]
    if linkage == "single":
        return float(across.min())
    if linkage == "complete":
        return float(across.max())
    if linkage == "average":
        return float(across.mean())
    # Ward. The mean of d² across is ‖mean A − mean B‖² plus each cluster's variance, which is half its own mean of d².
    variances = sum(np.square(D[np.ix_(C, C)]).mean() for C in (A, B)) / 2
    between_means = max(np.square(across).mean() - variances, 0)
    return float(np.sqrt(2 * len(A) * len(B) / (len(A) + len(B)) * between_means))


@dataclass(eq=False)
class AgglomerativeClustering(Estimator):
    """The whole tree is always built. Clusters are numbered in the order of their first rows."""

    kind = "clusterer"

    n_clusters: int | None = 2
    _: KW_ONLY
    metric: str = "euclidean"
    linkage: str = "ward"
    distance_threshold: float | None = None

    def steps(self, X: Any, y: Any = None) -> Iterator[Merge]:
        X = as_points(X)
        self._check(X)
        numbers: list[float] = []
        for merge in agglomerative_steps(Clusters(X, self.linkage, self.metric)):
            numbers += merge
            yield merge
        merges = np.array(numbers, dtype=np.float64).reshape(-1, len(Merge._fields))
        self.children_ = merges[:, :2].astype(np.intp)
        self.distances_ = merges[:, 2].copy()
        self.n_clusters_ = self.n_clusters or 1 + int(np.sum(self.distances_ >= (self.distance_threshold or 0)))
        self.labels_ = cut(self.children_, self.n_clusters_)
        self.n_leaves_, self.n_features_in_ = X.shape

    def fit_predict(self, X: Any, y: Any = None) -> Ints:
        return self.fit(X).labels_

    def _check(self, X: Floats) -> None:
        check_option("linkage", self.linkage, LINKAGES)
        check_option("metric", self.metric, ("euclidean", "manhattan", "precomputed"))
        if (self.n_clusters is None) == (self.distance_threshold is None):
            raise InputError(N_("Give either n_clusters or distance_threshold, and set the other to None."))
        if self.n_clusters is None:
            check_range("distance_threshold", self.distance_threshold, 0)
        else:
            check_clusters("n_clusters", self.n_clusters, len(X))
        if self.linkage == "ward" and self.metric != "euclidean":
            raise InputError(N_("Ward linkage needs coordinates and Euclidean distance. Choose another linkage."))
        if len(X) > MOST_ROWS and self.linkage != "single":
            raise InputError(N_("This linkage takes at most {n} rows. Use a sample, or single linkage."), n=MOST_ROWS)
        if self.metric == "precomputed":
            check_distances(X)


def nodes_after(children: Ints, merges: int) -> Ints:
    """The node that each row belongs to once the first `merges` merges are made."""
    n = len(children) + 1
    top = np.arange(n + merges)
    top[children[:merges]] = n + np.arange(merges)[:, None]
    for _ in range(n.bit_length()):  # each pass doubles how far up every node has looked
        top = top[top]
    return top[:n]


def cut(children: Ints, count: int) -> Ints:
    """Labels for `count` clusters."""
    _, first, labels = np.unique(nodes_after(children, len(children) + 1 - count), True, True)
    numbered: Ints = first.argsort().argsort()[labels]
    return numbered
