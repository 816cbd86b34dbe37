"""Agglomerative clustering: start with one cluster for each row, and keep merging the closest two."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Labels, check_option, check_range
from ..base import Estimator
from ..errors import N_, InputError
from .checks import as_points, check_clusters
from .linkage import MOST_TREE_COLUMNS, Link, neighbour_chain, ward
from .spanning import boruvka, prim

LINKAGES = ("single", "complete", "average", "ward")
MOST_ROWS = 20_000  # all but single linkage may hold most of an n × n matrix
_MOST_FOR_PRIM = 300


class Merge(NamedTuple):
    """Nodes 0 … n − 1 are the rows, and merge i makes node n + i."""

    left: int
    right: int
    distance: float
    size: int


@dataclass(eq=False)
class AgglomerativeClustering(Estimator):
    """The whole tree is always built. Clusters are numbered in the order of their first rows."""

    n_clusters: int | None = 2
    _: KW_ONLY
    metric: str = "euclidean"
    linkage: str = "ward"
    distance_threshold: float | None = None

    def steps(self, X: Any, y: Any = None) -> Iterator[Merge]:
        X = as_points(X)
        self._check(X)
        n = len(X)
        lefts, rights, heights, sizes = _merges(self._links(X), n)
        yield from map(Merge._make, zip(lefts, rights, heights, sizes, strict=True))
        self.children_, self.distances_ = np.array([lefts, rights], dtype=np.intp).T, np.array(heights)
        self.n_clusters_ = self.n_clusters or 1 + int(np.sum(self.distances_ >= (self.distance_threshold or 0)))
        self.labels_ = cut(self.children_, self.n_clusters_)
        self.n_leaves_, self.n_features_in_ = n, X.shape[1]

    def fit_predict(self, X: Any, y: Any = None) -> Ints:
        return self.fit(X).labels_

    def _links(self, X: Floats) -> list[Link]:
        from scipy.spatial.distance import cdist

        rows: Labels = X.copy()
        metric: Any = "cityblock" if self.metric == "manhattan" else "euclidean"
        if self.metric == "precomputed":
            rows, X = np.arange(len(X)), np.minimum(X, X.T)

        def distances(row: Any, others: Labels) -> Floats:
            found: Floats = X[row, others] if others.ndim == 1 else cdist(row[None], others, metric)[0]
            return found

        if self.linkage == "ward":
            return [(a, b, height**0.5) for a, b, height in ward(X)]
        if self.linkage != "single":
            return list(neighbour_chain(rows, distances, self.linkage))
        use_tree = len(X) > _MOST_FOR_PRIM and X.shape[1] <= MOST_TREE_COLUMNS
        links = boruvka(X, 1 if metric == "cityblock" else 2) if use_tree else None
        return links or prim(rows, distances)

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


def _merges(links: list[Link], n: int) -> tuple[list[int], list[int], list[float], list[int]]:
    """The fields of every `Merge`: the links from lowest to highest, each between the clusters that its rows are in."""
    above, sizes = list(range(2 * n - 1)), [1] * n
    lefts, rights, heights = [], [], []
    for a, b, height in sorted(links, key=itemgetter(2)):
        while above[a] != a:
            above[a] = a = above[above[a]]  # go up two nodes, and shorten the way for next time
        while above[b] != b:
            above[b] = b = above[above[b]]
        if a != b:
            above[a] = above[b] = len(sizes)
            sizes.append(sizes[a] + sizes[b])
            lefts.append(a if a < b else b)
            rights.append(b if a < b else a)
            heights.append(height)
    return lefts, rights, heights, sizes[n:]


def check_distances(D: Floats) -> None:
    if D.shape[0] != D.shape[1]:
        template = N_("A distance matrix must be square, and this one is {n} × {d}. Type one, or cluster the points.")
        raise InputError(template, n=D.shape[0], d=D.shape[1])
    if (D < 0).any() or (D.diagonal() > 1e-7 * D.max()).any() or not np.allclose(D, D.T, 1e-9, 0):
        raise InputError(N_("A distance matrix must be symmetric, with 0 on the diagonal and no negative number."))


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


def linkage_distance(D: Floats, a: Ints, b: Ints, linkage: str) -> float:
    """The distance between the clusters of rows a and b, by definition, from the rows' own distances D."""
    across = D[np.ix_(a, b)]
    if linkage != "ward":
        return float({"single": across.min(), "complete": across.max(), "average": across.mean()}[linkage])
    between_means = np.square(across).mean() - sum(np.square(D[np.ix_(c, c)]).mean() for c in (a, b)) / 2
    return float(np.sqrt(2 * len(a) * len(b) / (len(a) + len(b)) * max(between_means, 0)))
