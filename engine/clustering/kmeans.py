"""Lloyd's algorithm lowers the inertia J = Σᵢ ‖xᵢ − μ_c(i)‖², over the labels c and the centres μ in turn."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ...lazy import lazy
from ..arrays import Floats, Ints, check_count, check_option, check_range
from ..base import Estimator
from ..randomness import generator
from .checks import as_points, as_shaped, check_clusters
from .nearest import Cloud, first_smallest, squared_distances
from .seeding import Seed, plus_plus

Stop = Literal["", "labels", "centers", "inertia", "max_iter"]


@dataclass(frozen=True, eq=False)
class Start:
    """The centres (K, d) that a run begins with."""

    centers: Floats


@dataclass(frozen=True, eq=False)
class LloydStep:
    """The state after a step. "reseed" moves each emptied centre onto a far row.

    A run ends on an assignment, whose `stop` names the rule that fired.
    """

    kind: Literal["assign", "reseed", "update"]
    iteration: int
    X: Floats = field(repr=False)
    centers: Floats
    labels: Ints
    shift: float = 0.0  # Σₖ ‖μₖ − μₖ before‖² in the latest update
    stop: Stop = ""

    @lazy
    def costs(self) -> Floats:
        """Each row's squared distance to its own centre."""
        gaps = self.X - self.centers.take(self.labels, axis=0)
        costs: Floats = np.einsum("ij,ij->i", gaps, gaps)
        return costs

    @property
    def inertia(self) -> float:
        return float(self.costs.sum())

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.labels, minlength=len(self.centers))


@dataclass(eq=False)
class KMeans(Estimator):
    """A run stops when no label changes, when the centres' squared shift is within `tol` times the mean column
    variance, when an iteration lowers the inertia by less than the share `inertia_tol`, or after `max_iter`."""

    n_clusters: int = 8
    _: KW_ONLY
    init: str | ArrayLike = "k-means++"
    n_init: int | Literal["auto"] = "auto"
    max_iter: int = 300
    tol: float = 1e-4
    random_state: int | np.random.Generator | None = None
    inertia_tol: float = 0.0
    n_local_trials: int | None = None

    def steps(self, X: Any, y: Any = None) -> Iterator[Seed | Start | LloydStep]:
        """Every run in turn. The model keeps the one with the least inertia."""
        X = as_points(X)
        self._check(len(X))
        cloud, rng = Cloud(X), generator(self.random_state)
        still = self.tol * float(cloud.columns[:-1].var(axis=1).mean())
        ends = []
        for _ in range(self._runs()):
            if not isinstance(self.init, str):
                centers = as_shaped("init", self.init, self.n_clusters, X.shape[1])
            elif self.init == "random":
                centers = X[rng.choice(len(X), self.n_clusters, replace=False)]
            else:
                for seed in plus_plus(cloud, self.n_clusters, rng, self.n_local_trials):
                    yield seed
                centers = seed.centers
            yield Start(centers)
            for step in self._lloyd(cloud, centers, still):
                yield step
            ends.append(step)
        best = min(ends, key=lambda end: end.inertia)
        self.cluster_centers_, self.labels_, self.inertia_ = best.centers, best.labels, best.inertia
        # scikit-learn counts the last assignment only where it was needed to see that the run had ended.
        needed = best.stop == "labels" and best.shift > still
        self.n_iter_, self.stop_ = min(best.iteration - 1 + needed, self.max_iter), best.stop
        self.n_distinct_clusters_, self.n_features_in_ = int(np.count_nonzero(best.sizes)), X.shape[1]

    def _lloyd(self, cloud: Cloud, centers: Floats, still: float) -> Iterator[LloydStep]:
        step = LloydStep("assign", 1, cloud.X, centers, cloud.nearest(centers))
        yield step
        while not step.stop:
            before = step
            sums = cloud.sums(step.labels, self.n_clusters)
            if not sums[:, -1].all() and (reseeded := _reseed(step)):
                yield (step := reseeded)
                sums = cloud.sums(step.labels, self.n_clusters)
            sizes = sums[:, -1:]
            centers = np.where(sizes > 0, cloud.origin + sums[:, :-1] / np.maximum(sizes, 1), step.centers)
            shift = float(np.square(centers - before.centers).sum())
            yield LloydStep("update", step.iteration, cloud.X, centers, step.labels, shift)

            labels = cloud.nearest(centers)
            stop: Stop = ""
            after = LloydStep("assign", step.iteration + 1, cloud.X, centers, labels, shift)
            if (labels == step.labels).all():
                stop = "labels"
            elif shift <= still:
                stop = "centers"
            elif self.inertia_tol and before.inertia - after.inertia < self.inertia_tol * before.inertia:
                stop = "inertia"
            elif step.iteration == self.max_iter:
                stop = "max_iter"
            yield (step := replace(after, stop=stop) if stop else after)

    def predict(self, X: Any) -> Ints:
        return Cloud(as_points(X, self.n_features_in_)).nearest(self.cluster_centers_)

    def fit_predict(self, X: Any, y: Any = None) -> Ints:
        return self.fit(X).labels_

    def transform(self, X: Any) -> Floats:
        """Each row's distance to each centre, (n, K)."""
        return np.sqrt(squared_distances(self.cluster_centers_, as_points(X, self.n_features_in_))).T

    def score(self, X: Any, y: Any = None) -> float:
        """Minus the inertia of X."""
        return -float(np.square(self.transform(X).min(axis=1)).sum())

    def response(self, X: Any) -> Any:
        return self.predict(X)

    def on_grid(self, xs: Floats, ys: Floats) -> Any:
        return voronoi(self.cluster_centers_, xs, ys)

    def _runs(self) -> int:
        if not isinstance(self.init, str):
            return 1
        return (10 if self.init == "random" else 1) if self.n_init == "auto" else self.n_init

    def _check(self, rows: int) -> None:
        check_clusters("n_clusters", self.n_clusters, rows)
        check_count("max_iter", self.max_iter, 1)
        check_range("tol", self.tol, 0)
        check_range("inertia_tol", self.inertia_tol, 0, 1)
        if isinstance(self.init, str):
            check_option("init", self.init, ("k-means++", "random"))
        if self.n_init != "auto":
            check_count("n_init", self.n_init, 1)
        if self.n_local_trials is not None:
            check_count("n_local_trials", self.n_local_trials, 1)


def voronoi(centers: Floats, xs: Floats, ys: Floats) -> Ints:
    """The nearest centre at each grid point, [row of ys, column of xs]."""
    across, down = np.square(xs - centers[:, :1]), np.square(ys - centers[:, 1:])
    return first_smallest(down[:, :, None] + across[:, None, :])


def _reseed(step: LloydStep) -> LloydStep | None:
    """Each empty cluster takes the row that is farthest from its own centre. None if every row is on its centre."""
    centers, labels, sizes = step.centers.copy(), step.labels.copy(), step.sizes
    costs = np.where(step.costs > 1e-24 * np.square(step.X - step.X[0]).sum(axis=1), step.costs, 0)
    for k in np.flatnonzero(sizes == 0):
        costs[sizes[labels] < 2] = 0  # a cluster keeps its last row
        row = costs.argmax()
        if costs[row]:
            sizes[labels[row]] -= 1
            centers[k], labels[row], sizes[k] = step.X[row], k, 1
    return replace(step, kind="reseed", centers=centers, labels=labels) if (labels != step.labels).any() else None
