"""One run of DBSCAN for the lab's settings, and its script. Step t is when the t-th core point leaves the queue."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.clustering.dbscan import DBSCAN, NOISE, Clustered, Cores, Spread
from byhand.engine.clustering.neighbourhoods import distances_from, knee, kth_nearest, slack
from byhand.engine.errors import InputError
from byhand.figures.clustering.density import NEVER
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings
from byhand.lab.script import joined, literal
from byhand.lazy import lazy

from ..common import listed, point_name
from ..rows import rows_named

POWERS = {"euclidean": 2, "manhattan": 1}


@dataclass(frozen=True, eq=False)
class Density:
    Z: Floats
    model: DBSCAN
    cores: Cores
    spreads: list[Spread]
    labels: Ints

    @classmethod
    def of(cls, Z: Floats, model: DBSCAN) -> "Density":
        cores, *spreads, end = model.steps(Z)
        assert isinstance(cores, Cores) and isinstance(end, Clustered)
        return cls(Z, model, cores, [one for one in spreads if isinstance(one, Spread)], end.labels)

    @property
    def p(self) -> int:
        return POWERS[self.model.metric]

    @property
    def count(self) -> int:
        return int(self.labels.max()) + 1

    @property
    def is_noise(self) -> Bools:
        return np.equal(self.labels, NOISE)

    @property
    def is_border(self) -> Bools:
        return ~self.cores.is_core & ~self.is_noise

    @lazy
    def order(self) -> Ints:
        """The core points, as they leave the queue."""
        return np.array([spread.q for spread in self.spreads], dtype=int)

    @lazy
    def joined(self) -> Ints:
        """The step at which each row joins its cluster."""
        steps = np.full(len(self.Z), NEVER)
        for step, spread in enumerate(self.spreads, 1):
            steps[[*spread.reached]] = step
            steps[spread.q] = min(steps[spread.q], step)
        return steps

    def is_seed(self, step: int) -> bool:
        return bool(self.joined[self.order[step - 1]] == step)

    def labels_after(self, step: int) -> Ints:
        return np.where(self.joined <= step, self.labels, NOISE)

    def queue_after(self, step: int) -> Ints:
        later = self.order[step:]
        return later[self.joined[later] <= step]

    def distances(self, i: int) -> Floats:
        return distances_from(self.Z[i, None], self.Z, self.p).ravel()

    def neighbours(self, i: int) -> Ints:
        return np.flatnonzero(self.distances(i) <= self._radius)

    def nearest_first(self, i: int) -> Ints:
        """Row i itself comes before any copy of it."""
        return np.lexsort((np.arange(len(self.Z)) != i, self.distances(i)))

    def clusters_near(self, i: int) -> list[int]:
        """Those with a core point within ε."""
        near = self.neighbours(i)
        return sorted({*self.labels[near[self.cores.is_core[near]]].tolist()})

    @lazy
    def _radius(self) -> float:
        return self.model.eps + slack(self.Z, self.model.eps)


def k_distances(problem: Problem, min_samples: int, metric: str = "euclidean") -> Floats:
    k = min(min_samples, len(problem.Z))
    return problem.cached(("k-distances", k, metric), lambda: kth_nearest(problem.Z, k, POWERS[metric])[1])


def two_digits(value: float) -> float:
    """Rounded up, so that a point with this k-distance is still a core point."""
    nearest = float(f"{value:.1e}")
    return nearest if nearest >= value * (1 - 1e-12) else float(f"{nearest + 10 ** np.floor(np.log10(value) - 1):.1e}")


def at_the_knee(problem: Problem, min_samples: int, metric: str = "euclidean") -> float:
    """With MinPts 1, or where most rows are copies, the k-distances are 0. Then it goes by the rest."""
    distances = k_distances(problem, max(min_samples, 2), metric)
    return two_digits(knee(distances) or min(distances[distances > 0], default=1.0))


def chosen_eps(problem: Problem, eps: float | None, min_samples: int, metric: str = "euclidean") -> float:
    if eps is None:
        return at_the_knee(problem, min_samples, metric)
    if eps <= 0:
        raise InputError(N_("ε is a radius, so it must be above 0."))
    return eps


def chosen_run(problem: Problem, settings: Settings) -> Density:
    eps = chosen_eps(problem, settings.eps, settings.min_samples, settings.metric)
    seeds = tuple(rows_named(problem, settings.seeds))
    model = DBSCAN(eps, min_samples=settings.min_samples, metric=settings.metric, seeds=seeds)
    return problem.cached(("dbscan", eps, model.min_samples, model.metric, seeds), lambda: Density.of(problem.Z, model))


def notes_on(problem: Problem, settings: Settings, run: Density) -> list[str]:
    notes = []
    if settings.eps is None:
        notes.append(_("No ε is given, so {eps} is taken, at the knee of the k-distance plot.", eps=run.model.eps))
    if passed := [i for i in run.model.seeds or () if not run.cores.is_core[i]]:
        names = listed(lambda i: point_name(problem, i), np.array(passed))
        notes.append(_("Only a core point can start a cluster, so these seeds are passed over: {names}.", names=names))
    return notes


def script(run: Density, worked: int | None = None) -> str:
    """With the k-distance of the row that is `worked`."""
    model = run.model
    given = f"eps={literal(model.eps)}, min_samples={model.min_samples}, metric={literal(model.metric)}"
    source = "sklearn.cluster import DBSCAN"
    if model.seeds:
        source = "byhand.engine import DBSCAN  # scikit-learn's takes its seeds in row order"
        given += f", seeds={literal(model.seeds)}"
    elif _has_rim_pairs(run):
        source = (
            "byhand.engine import DBSCAN  # some distances equal ε, and rounding may put them beyond scikit-learn's"
        )
    fitting = f"""
        from {source}

        model = DBSCAN({given}).fit(X)
        result = {{"labels": model.labels_, "core rows": model.core_sample_indices_}}  # from 0, and noise is -1
        print(result)
        print("eps:", model.eps, "clusters:", model.labels_.max() + 1, "core points:", len(model.components_))
    """
    if worked is None:
        return fitting
    measuring = f"""
        distances = np.sort(np.linalg.norm(X - X[{worked}], ord={run.p}, axis=1))
        print("k-distance of X[{worked}]:", distances[{min(model.min_samples, len(run.Z)) - 1}])
    """
    return joined(fitting, measuring)


def _has_rim_pairs(run: Density) -> bool:
    apart = distances_from(run.Z, run.Z, run.p)
    return bool((np.abs(apart - run.model.eps) <= slack(run.Z, run.model.eps)).any())
