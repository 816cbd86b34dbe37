"""k-means: Lloyd's algorithm finds only a local minimum of the inertia, so it is run from several starts."""

from collections.abc import Generator, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints, check_count, check_option, check_range
from ..base import Estimator
from ..grids import outer_sum
from ..randomness import generator
from ..records import Record
from .checks import as_points, as_shaped, check_clusters
from .lloyd import Limits, lloyd_steps
from .lloyd import LloydStep as LloydStep
from .nearest import Cloud, ManhattanCloud, first_smallest, manhattan_distances, squared_distances
from .seeding import Seed, plus_plus_steps

_RANDOM_STARTS = 10  # for n_init="auto"
_CLOUDS = {"euclidean": Cloud, "manhattan": ManhattanCloud}


class Start(Record):
    """The centres (K, d) that a run begins with."""

    centers: Floats

    symbols: ClassVar = {"μ": "centers"}


def kmeans_steps(
    points: Cloud, K: int, init: str | Floats, n_init: int, trials: int | None, limits: Limits, rng: np.random.Generator
) -> Generator[Seed | Start | LloydStep, None, LloydStep]:
    """Choose centres μ and descend from them, `n_init` times. Returns the end with the least inertia."""
    X = points.X
    ends = []
    for _ in range(n_init):
        if not isinstance(init, str):
            mu = init
        elif init == "random":
            mu = X[rng.choice(len(X), K, replace=False)]
        else:
            mu = yield from plus_plus_steps(points, K, rng, trials)
        yield Start(mu)
        end = yield from lloyd_steps(points, mu, limits)
        ends.append(end)
    return min(ends, key=lambda end: end.inertia)


@dataclass(eq=False)
class KMeans(Estimator):
    """A run stops when no label changes, when the centres' squared shift is within `tol` times the mean column
    variance, when an iteration lowers the inertia by less than the share `inertia_tol`, or after `max_iter`.

    `metric` decides only which centre is nearest. Centres are still means, and the inertia is still squared Euclidean.
    """

    kind = "clusterer"

    n_clusters: int = 8
    _: KW_ONLY
    init: str | ArrayLike = "k-means++"
    n_init: int | Literal["auto"] = "auto"
    max_iter: int = 300
    tol: float = 1e-4
    random_state: int | np.random.Generator | None = None
    inertia_tol: float = 0.0
    n_local_trials: int | None = None
    metric: str = "euclidean"

    def steps(self, X: Any, y: Any = None) -> Iterator[Seed | Start | LloydStep]:
        """Every run in turn. The model keeps the one with the least inertia."""
        X = as_points(X).copy()  # the records hold it, and work out their inertia from it later
        self._check(len(X))
        K, d = self.n_clusters, X.shape[1]
        init = self.init if isinstance(self.init, str) else as_shaped("init", self.init, K, d)
        points = _CLOUDS[self.metric](X)
        limits = Limits(self.max_iter, self.tol * points.mean_variance(), self.inertia_tol)
        rng = generator(self.random_state)
        best = yield from kmeans_steps(points, K, init, self._runs(), self.n_local_trials, limits, rng)
        self.cluster_centers_ = best.centers.copy()
        self.labels_ = best.labels.copy()
        self.inertia_ = best.inertia
        # scikit-learn counts the last assignment only where it was needed to see that the run had ended.
        needed = best.stop == "labels" and best.shift > limits.shift
        self.n_iter_ = min(best.iteration - 1 + needed, self.max_iter)
        self.stop_ = best.stop
        self.n_distinct_clusters_ = int(np.count_nonzero(best.sizes))
        self.n_features_in_ = d

    def predict(self, X: Any) -> Ints:
        return _CLOUDS[self.metric](as_points(X, self.n_features_in_)).nearest(self.cluster_centers_)

    def fit_predict(self, X: Any, y: Any = None) -> Ints:
        return self.fit(X).labels_

    def fit_transform(self, X: Any, y: Any = None) -> Floats:
        return self.fit(X).transform(X)

    def transform(self, X: Any) -> Floats:
        """Each row's distance to each centre, (n, K)."""
        X = as_points(X, self.n_features_in_)
        if self.metric == "manhattan":
            return manhattan_distances(self.cluster_centers_, X).T
        return np.sqrt(squared_distances(self.cluster_centers_, X)).T

    def score(self, X: Any, y: Any = None) -> float:
        """Minus the inertia of X."""
        X = as_points(X, self.n_features_in_)
        return -float(np.square(X - self.cluster_centers_[self.predict(X)]).sum())

    def response(self, X: Any) -> Any:
        return self.predict(X)

    def on_grid(self, xs: Floats, ys: Floats) -> Any:
        return voronoi(self.cluster_centers_, xs, ys, self.metric)

    def _runs(self) -> int:
        if not isinstance(self.init, str):
            return 1
        if self.n_init != "auto":
            return self.n_init
        return _RANDOM_STARTS if self.init == "random" else 1

    def _check(self, rows: int) -> None:
        check_clusters("n_clusters", self.n_clusters, rows)
        check_count("max_iter", self.max_iter, 1)
        check_option("metric", self.metric, tuple(_CLOUDS))
        check_range("tol", self.tol, 0)
        check_range("inertia_tol", self.inertia_tol, 0, 1)
        if isinstance(self.init, str):
            check_option("init", self.init, ("k-means++", "random"))
        if self.n_init != "auto":
            check_count("n_init", self.n_init, 1)
        if self.n_local_trials is not None:
            check_count("n_local_trials", self.n_local_trials, 1)


def voronoi(centers: Floats, xs: Floats, ys: Floats, metric: str = "euclidean") -> Ints:
    """The nearest centre at each grid point, [row of ys, column of xs]."""
    size = np.abs if metric == "manhattan" else np.square
    return first_smallest(outer_sum(size(ys - centers[:, 1:]), size(xs - centers[:, :1])))
