"""Nearest neighbours after columns of pure noise have been added."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.neighbors import Cells, KNeighborsClassifier
from byhand.lab import Problem

MOST_NOISE = 200
MOST_QUERIES = 150
LEAF_SIZE = 16
OPENED_LEAVES = 4  # where the approximate search stops


@dataclass(frozen=True, eq=False)
class Trial:
    """Counts are totals over the queries."""

    queries: int
    k: int
    right: int
    checked: int
    found: int
    contrast: float  # the mean of nearest / farthest
    distances: Floats  # from the first query to every training row
    same_class: Bools


def noise_sd(problem: Problem) -> float:
    """As wide as a typical column of the data."""
    return float(np.sqrt(problem.Z.var(axis=0).mean())) or 1.0


def trial(problem: Problem, added: int, k: int) -> Trial:
    from scipy.spatial.distance import cdist

    n, truth = len(problem.y), problem.y_test[asked(problem)]
    # Drawn a column at a time, so that a later trial keeps the noise of an earlier one.
    noise = np.random.default_rng(0).normal(0, noise_sd(problem), (added, n + len(truth))).T
    X, queries = np.hstack([problem.Z, noise[:n]]), np.hstack([problem.Z_test[asked(problem)], noise[n:]])
    model = KNeighborsClassifier(k, algorithm="brute").fit(X, problem.y)
    cost = Cells.split(X, LEAF_SIZE).cost(queries, *model.kneighbors(queries), OPENED_LEAVES)
    distances = cdist(queries, X)
    nearest, farthest = distances.min(axis=1), distances.max(axis=1)
    return Trial(
        queries=len(truth),
        k=k,
        right=int((model.predict(queries) == truth).sum()),
        checked=int(cost.checked.sum()),
        found=int(cost.found.sum()),
        contrast=float(np.divide(nearest, farthest, out=np.ones(len(truth)), where=farthest > 0).mean()),
        distances=distances[0].copy(),
        same_class=problem.y == truth[0],
    )


def asked(problem: Problem) -> Ints:
    """Held-out rows at even intervals, since a table may be sorted by class."""
    count = len(problem.y_test)
    return np.linspace(0, count - 1, min(count, MOST_QUERIES)).astype(np.intp)
