"""k nearest neighbours. Both models average their neighbours' targets; for classes, the targets are one-hot."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Ints, Labels, as_classes, as_matrix, as_target, check_count, check_option, check_range
from ..base import Classifier, Estimator, Regressor
from ..errors import N_, InputError
from ..records import Record
from .grid import average_on_grid
from .search import BruteSearch, TreeSearch, distances_to
from .vote import Stored, inverse_distance, knn_average, knn_steps

METRICS = {"euclidean": 2.0, "manhattan": 1.0, "chebyshev": np.inf}
_MOST_TREE_COLUMNS = 8


class Neighborhood(Record):
    """One prediction. The arrays run over the k neighbours, nearest first."""

    rows: Ints
    distances: Floats
    weights: Floats
    output: Floats  # each class's share of the vote, or the mean alone

    symbols: ClassVar = {"N_k": "rows", "d": "distances", "w": "weights", "ŷ": "output"}


@dataclass(eq=False)
class _Neighbors(Estimator):
    n_neighbors: int = 5
    weights: str = "uniform"
    algorithm: str = "auto"
    p: float = 2
    metric: str = "minkowski"

    def steps(self, X: Any, y: Any = None) -> Iterator[Stored]:
        check_option("weights", self.weights, ("uniform", "distance"))
        check_option("algorithm", self.algorithm, ("auto", "kd_tree", "brute"))
        check_option("metric", self.metric, ("minkowski", *METRICS))
        check_range("p", self.p, 1)
        X, p = as_matrix(X).copy(), METRICS.get(self.metric, self.p)
        _check_neighbors(self.n_neighbors, len(X))
        _check_size(X, p)
        self._targets = self._read_targets(y, len(X))
        self.n_samples_fit_, self.n_features_in_ = X.shape
        use_tree = self.algorithm == "kd_tree" or (self.algorithm == "auto" and X.shape[1] <= _MOST_TREE_COLUMNS)
        self._search = (TreeSearch if use_tree else BruteSearch)(X, p)
        yield from knn_steps(self._search)

    def kneighbors(self, X: Any, n_neighbors: int | None = None) -> tuple[Floats, Ints]:
        """The distances and the training rows, both (n, k), nearest first."""
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        queries = self._as_queries(X, k)
        rows = self._search.nearest(queries, k)
        return distances_to(self._search, queries, rows).T, rows.T

    def explain(self, row: Any) -> Neighborhood:
        """The prediction for one row, given as a list of its values."""
        (distances,), (rows,) = self.kneighbors([row])
        weights = np.ones(len(rows)) if self.weights == "uniform" else inverse_distance(distances)
        return Neighborhood(rows, distances, weights, self._average([row])[0])

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        if not (isinstance(self._search, TreeSearch) and len(xs) and len(ys)):
            return super().on_grid(xs, ys)
        _check_size(np.append(xs, ys), self._search.p)
        one_hot = isinstance(self, Classifier)
        values = average_on_grid(xs, ys, self.n_neighbors, self._search, self._targets, self.weights, one_hot=one_hot)
        return values if one_hot else values[..., 0]

    def _read_targets(self, y: Any, rows: int) -> Floats:
        """(n, outputs)."""
        raise NotImplementedError

    def _as_queries(self, X: Any, k: int) -> Floats:
        queries = as_matrix(X, self.n_features_in_)
        _check_neighbors(k, self.n_samples_fit_)
        _check_size(queries, self._search.p)
        return queries

    def _average(self, X: Any) -> Floats:
        k = self.n_neighbors
        return knn_average(self._as_queries(X, k), k, self._search, self._targets, self.weights)

    def _averages_by_k(self, X: Any) -> Iterator[Floats]:
        """Equals `knn_average` for k = 1, 2, … n_neighbors, from one search and running sums."""
        queries = self._as_queries(X, self.n_neighbors)
        rows = self._search.nearest(queries, self.n_neighbors)
        uniform = self.weights == "uniform"
        weights = np.ones(rows.shape) if uniform else inverse_distance(distances_to(self._search, queries, rows))
        total = np.zeros((len(queries), self._targets.shape[1]))
        for row, weight, so_far in zip(rows, weights, weights.cumsum(axis=0), strict=True):
            total += weight[:, None] * self._targets.take(row, axis=0)
            yield total / so_far[:, None]


@dataclass(eq=False)
class KNeighborsClassifier(_Neighbors, Classifier):
    """The neighbours vote. A tied vote goes to the first class."""

    def predict_proba(self, X: Any) -> Floats:
        return self._average(X)

    def staged_predict(self, X: Any) -> Iterator[Labels]:
        """The predictions for k = 1, 2, … n_neighbors."""
        return (self.classes_[shares.argmax(axis=1)] for shares in self._averages_by_k(X))

    def _read_targets(self, y: Any, rows: int) -> Floats:
        self.classes_, codes = as_classes(y, rows)
        return np.eye(len(self.classes_))[codes]


@dataclass(eq=False)
class KNeighborsRegressor(_Neighbors, Regressor):
    """The mean of the neighbours' targets."""

    def predict(self, X: Any) -> Floats:
        return self._average(X)[:, 0]

    def staged_predict(self, X: Any) -> Iterator[Floats]:
        """The predictions for k = 1, 2, … n_neighbors."""
        return (means[:, 0] for means in self._averages_by_k(X))

    def _read_targets(self, y: Any, rows: int) -> Floats:
        return as_target(y, rows)[:, None].copy()


def _check_neighbors(k: int, rows: int) -> None:
    check_count("n_neighbors", k, 1)
    if k > rows:
        raise InputError(N_("{k} neighbours were asked for, but the training rows number {n}. Lower k."), k=k, n=rows)


def _check_size(values: Floats, p: float) -> None:
    if values.size and np.abs(values).max() > 1e280 ** (1 if p == np.inf else 1 / p) / 2:
        raise InputError(N_("The values are so large that their distances overflow. Rescale the columns."))
