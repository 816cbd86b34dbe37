"""One trial: the held-out rows are classified with some columns of noise added."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.neighbors import Cells, KNeighborsClassifier, SearchCost
from byhand.lab import Problem

MOST_QUERIES = 150
LEAF_SIZE = 16
OPENED_LEAVES = 4  # where the approximate search stops


@dataclass(frozen=True, eq=False)
class Trial:
    added: int
    k: int
    is_right: Bools  # for each query
    cost: SearchCost
    contrast: float  # the mean of nearest / farthest
    distances: Floats  # from the first query to every training row
    same_class: Bools

    @property
    def queries(self) -> int:
        return len(self.is_right)

    @property
    def right(self) -> int:
        return int(self.is_right.sum())

    @property
    def checked(self) -> int:
        return int(self.cost.checked.sum())

    @property
    def found(self) -> int:
        return int(self.cost.found.sum())


def noise_sd(problem: Problem) -> float:
    """As wide as a typical column of the data."""
    return float(np.sqrt(problem.Z.var(axis=0).mean())) or 1.0


def noise_of(problem: Problem, added: int) -> Floats:
    """The training rows', then the queries'. Drawn a column at a time, so that a later trial keeps an earlier one's."""
    return np.random.default_rng(0).normal(0, noise_sd(problem), (added, len(problem.y) + len(asked(problem)))).T


def trial(problem: Problem, added: int, k: int) -> Trial:
    from scipy.spatial.distance import cdist

    n, truth = len(problem.y), problem.y_test[asked(problem)]
    noise = noise_of(problem, added)
    X, queries = np.hstack([problem.Z, noise[:n]]), np.hstack([problem.Z_test[asked(problem)], noise[n:]])
    model = KNeighborsClassifier(k, algorithm="brute").fit(X, problem.y)
    cost = Cells.split(X, LEAF_SIZE).cost(queries, *model.kneighbors(queries), OPENED_LEAVES)
    distances = cdist(queries, X)
    nearest, farthest = distances.min(axis=1), distances.max(axis=1)
    return Trial(
        added=added,
        k=k,
        is_right=model.predict(queries) == truth,
        cost=cost,
        contrast=float(np.divide(nearest, farthest, out=np.ones(len(truth)), where=farthest > 0).mean()),
        distances=distances[0].copy(),
        same_class=problem.y == truth[0],
    )


def asked(problem: Problem) -> Ints:
    """Held-out rows at even intervals, since a table may be sorted by class."""
    count = len(problem.y_test)
    return np.linspace(0, count - 1, min(count, MOST_QUERIES)).astype(np.intp)
