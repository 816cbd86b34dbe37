"""The merges of Ward linkage. Clusters of sizes a and b cost 2ab / (a + b) · ‖mean A − mean B‖², the height squared."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints
from .links import MOST_TREE_COLUMNS, Link, nearest_few
from .neighbour_chain import AFTER_MERGE, Parts, neighbour_chain

_NEIGHBOURS = 10
_MOST_FOR_CHAIN = 100  # clusters; more repay a KD-tree
_MOST_CLUSTERS_TO_A_PAIR = 30  # a round that finds fewer pairs does not repay its KD-tree


def ward(X: Floats) -> list[Link]:
    return [(a, b, cost**0.5) for a, b, cost in _costed_links(X)]


def _costed_links(X: Floats) -> Iterator[Link]:
    """With few columns, a KD-tree finds most mutual nearest neighbours at once, and the chain does the rest."""
    means = X - X[0]
    parts = Parts.of_rows(len(X))
    while X.shape[1] <= MOST_TREE_COLUMNS and len(means) > _MOST_FOR_CHAIN:
        names, sizes, heights = parts
        a, b, costs = _mutual_nearest(means, sizes)
        if len(means) > _MOST_CLUSTERS_TO_A_PAIR * len(a):
            break
        heights[a] = np.max([costs, heights[a], heights[b]], axis=0)  # rounding must not put one below its parts
        yield from zip(names[a].tolist(), names[b].tolist(), heights[a].tolist(), strict=True)
        sizes[a] += sizes[b]
        means[a] += (means[b] - means[a]) * (sizes[b] / sizes[a])[:, None]
        kept = np.delete(np.arange(len(means)), b)
        means = means[kept]
        parts = parts.only(kept)
    yield from neighbour_chain(np.column_stack([means, parts.sizes]), _costs_from, AFTER_MERGE["ward"], parts)


def _mutual_nearest(means: Floats, sizes: Floats) -> tuple[Ints, Ints, Floats]:
    """Clusters a < b that are certainly each other's cheapest, judging by the nearest few means, and their costs."""
    own = np.arange(len(means))
    apart, near = nearest_few(means, _NEIGHBOURS)
    costs = np.where(near == own[:, None], np.inf, 2 / (1 / sizes[:, None] + 1 / sizes[near]) * apart**2)
    cheapest = near[own, costs.argmin(axis=1)]
    cost = costs.min(axis=1)
    certain = cost <= 2 / (1 / sizes + 1 / sizes.min()) * apart[:, -1] ** 2  # no farther cluster can cost less
    a = np.flatnonzero((cheapest[cheapest] == own) & (own < cheapest) & certain & certain[cheapest])
    return a, cheapest[a], cost[a]


def _costs_from(one: Floats, others: Floats) -> Floats:
    """Each cluster is given as its mean, and then its size."""
    from scipy.spatial import distance

    a, b = one.item(-1), others[:, -1]
    squares: Floats = distance.cdist(one[None, :-1], others[:, :-1], "sqeuclidean")[0]
    return 2 * a * b / (a + b) * squares
