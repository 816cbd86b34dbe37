"""k nearest neighbours. Both models average their neighbours' targets; for classes, the targets are one-hot."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints, Labels, as_classes, as_matrix, as_target, check_count, check_option, check_range
from ..base import Classifier, Estimator, Regressor
from ..errors import N_, InputError
from ..threads import each
from .grid import Tiles
from .search import BruteSearch, TreeSearch, length

METRICS = {"euclidean": 2.0, "manhattan": 1.0, "chebyshev": np.inf}
_MOST_TREE_COLUMNS = 8


@dataclass(frozen=True, eq=False)
class Stored:
    """The only step of fitting: the rows are kept."""

    rows: int
    algorithm: str


@dataclass(frozen=True, eq=False)
class Neighborhood:
    """One prediction. The arrays run over the k neighbours, nearest first."""

    rows: Ints
    distances: Floats
    weights: Floats
    output: Floats  # each class's share of the vote, or the mean alone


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
        yield Stored(len(X), "kd_tree" if use_tree else "brute")

    def kneighbors(self, X: Any, n_neighbors: int | None = None) -> tuple[Floats, Ints]:
        """The distances and the training rows, both (n, k), nearest first."""
        queries, rows = self._nearest(X, self.n_neighbors if n_neighbors is None else n_neighbors)
        return self._distances(queries, rows), rows

    def explain(self, row: Any) -> Neighborhood:
        """The prediction for one row, given as a list of its values."""
        distances, rows = self.kneighbors([row])
        output = self._average(np.asarray([row], dtype=float), rows)
        return Neighborhood(rows[0], distances[0], self._weigh(distances)[0], output[0])

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        search, k = self._search, self.n_neighbors
        if not (isinstance(search, TreeSearch) and len(xs) and len(ys)):
            return super().on_grid(xs, ys)
        _check_size(np.append(xs, ys), search.p)
        grid, first = Tiles(xs, ys, self.n_samples_fit_), self._targets.argmax(axis=1)
        values = grid.empty(self._targets.shape[1])

        def fill(part: Ints) -> None:
            for tiles, rows in grid.candidates(search, k, part):
                if isinstance(self, Classifier):  # where all candidates have one class, the vote needs no distances
                    agreed = (first[rows] == first[rows[:, :1]]).all(axis=1)
                    values[:, :, tiles[agreed]] = self._targets[rows[agreed, 0]]
                    tiles, rows = tiles[~agreed], rows[~agreed]
                if len(tiles):
                    values[:, :, tiles] = self._average(grid.points(tiles), grid.nearest(search, k, tiles, rows))

        list(each(fill, grid.parts()))
        return grid.joined(values) if isinstance(self, Classifier) else grid.joined(values)[..., 0]

    def _read_targets(self, y: Any, rows: int) -> Floats:
        """(n, outputs)."""
        raise NotImplementedError

    def _nearest(self, X: Any, k: int) -> tuple[Floats, Ints]:
        queries = as_matrix(X, self.n_features_in_)
        _check_neighbors(k, self.n_samples_fit_)
        _check_size(queries, self._search.p)
        return queries, self._search.nearest(queries, k)

    def _distances(self, queries: Floats, rows: Ints) -> Floats:
        X, p = self._search.X, self._search.p
        return np.stack([length(X[column] - queries, p) for column in np.moveaxis(rows, -1, 0)], axis=-1)

    def _weigh(self, distances: Floats) -> Floats:
        """1, or 1 / distance. Rows at distance 0 share all of the weight."""
        if self.weights == "uniform":
            return np.ones_like(distances)
        touching = distances == 0
        return np.where(touching.any(axis=-1, keepdims=True), touching, 1 / np.where(touching, 1, distances))

    def _average(self, queries: Floats, rows: Ints) -> Floats:
        """Σ wᵢ yᵢ / Σ wᵢ over the neighbours `rows` (…, k) of `queries` (…, d)."""
        targets = self._targets.take(np.moveaxis(rows, -1, 0), axis=0)  # (k, …, outputs)
        if self.weights == "uniform":
            mean: Floats = targets.mean(axis=0)
            return mean
        weights = np.moveaxis(self._weigh(self._distances(queries, rows)), -1, 0)[..., None]
        weighted: Floats = (weights * targets).sum(axis=0) / weights.sum(axis=0)
        return weighted

    def _averages_by_k(self, X: Any) -> Iterator[Floats]:
        """`_average` over the 1, 2, … k nearest, from one search and running sums."""
        queries, rows = self._nearest(X, self.n_neighbors)
        weights = np.ones(rows.shape) if self.weights == "uniform" else self._weigh(self._distances(queries, rows))
        total = np.zeros((len(rows), self._targets.shape[1]))
        for row, weight, so_far in zip(rows.T, weights.T, weights.cumsum(axis=1).T, strict=True):
            total += weight[:, None] * self._targets.take(row, axis=0)
            yield total / so_far[:, None]


@dataclass(eq=False)
class KNeighborsClassifier(_Neighbors, Classifier):
    """The neighbours vote. A tied vote goes to the first class."""

    def predict_proba(self, X: Any) -> Floats:
        return self._average(*self._nearest(X, self.n_neighbors))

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
        return self._average(*self._nearest(X, self.n_neighbors))[:, 0]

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
