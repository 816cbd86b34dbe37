"""DBSCAN: a cluster is all that can be reached by hops of at most ε, each of which starts from a core point."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ..arrays import Bools, Ints, check_count, check_option, check_range
from ..base import Estimator
from ..errors import N_, InputError
from ..neighbors.models import METRICS
from ..records import Record
from .bit_table import BitTable, fits_bit_table
from .checks import as_points
from .neighbourhoods import Neighbourhoods

NOISE = -1


class Cores(Record):
    """Each row's |N(x)|, which counts the row itself, and whether that makes it a core point."""

    sizes: Ints
    is_core: Bools

    symbols: ClassVar = {"|N(x)|": "sizes", "core": "is_core"}


class Spread(NamedTuple):
    """Core point q has left the queue, and those of its neighbours that had no cluster have joined its own."""

    cluster: int
    q: int
    reached: tuple[int, ...]

    def __repr__(self) -> str:
        return f"Spread(k={self.cluster}, q={self.q}, Δ={self.reached})"


class Clustered(Record):
    """The end. A row that no cluster has reached is noise, and has the label −1."""

    labels: Ints

    symbols: ClassVar = {"c": "labels"}


Step = Cores | Spread | Clustered


def dbscan_steps(N: Neighbourhoods | BitTable, min_pts: int, seeds: Ints) -> Generator[Step, None, tuple[Bools, Ints]]:
    """Find the core points. Then each that has no cluster yet starts one, which spreads as far as it can."""
    is_core = N.sizes >= min_pts
    yield Cores(N.sizes, is_core)

    c = np.full(len(is_core), NOISE)
    k = -1
    for seed in seeds[is_core[seeds]].tolist():
        if c[seed] != NOISE:
            continue
        k += 1
        c[seed] = k
        queue = deque([seed])
        while queue:
            q = queue.popleft()
            reached = N.newly_reached(q)  # the points within ε of q that have no cluster yet
            for x in reached:
                c[x] = k
                if is_core[x]:  # a border point joins, but the cluster spreads no further from it
                    queue.append(x)
            yield Spread(k, q, reached)
    yield Clustered(c)
    return is_core, c


@dataclass(eq=False)
class DBSCAN(Estimator):
    """`seeds` are the rows to try first as a cluster's start. The others follow in row order, as in scikit-learn."""

    kind = "clusterer"

    eps: float = 0.5
    _: KW_ONLY
    min_samples: int = 5
    metric: str = "euclidean"
    p: float | None = None
    seeds: Sequence[int] | None = None

    def steps(self, X: Any, y: Any = None) -> Iterator[Step]:
        X = as_points(X)
        check_range("eps", self.eps, 0, above=True)
        check_count("min_samples", self.min_samples, 1)
        order = self._order(len(X))
        p = self._power()
        N = BitTable(X, self.eps, p) if fits_bit_table(X, p) else Neighbourhoods(X, self.eps, p)
        is_core, c = yield from dbscan_steps(N, self.min_samples, order)
        self.labels_ = c.copy()
        self.core_sample_indices_ = np.flatnonzero(is_core)
        self.components_ = X.compress(is_core, axis=0)
        self.n_features_in_ = X.shape[1]

    def fit_predict(self, X: Any, y: Any = None) -> Ints:
        return self.fit(X).labels_

    def _power(self) -> float:
        check_option("metric", self.metric, (*METRICS, "minkowski"))
        if self.metric != "minkowski" or self.p is None:
            return METRICS.get(self.metric, 2)
        check_range("p", self.p, 1)
        return self.p

    def _order(self, n: int) -> Ints:
        if self.seeds is None:
            return np.arange(n)
        first = np.asarray(self.seeds)
        if first.ndim != 1 or (len(first) and (first.dtype.kind not in "iu" or first.min() < 0 or first.max() >= n)):
            raise InputError(N_("seeds must be a list of rows, each from 0 to {last}."), last=n - 1)
        return np.append(first.astype(np.intp), np.arange(n))
