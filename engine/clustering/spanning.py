"""Single linkage merges along the minimum spanning tree."""

import numpy as np

from ..arrays import Floats, Labels
from ..threads import WORKERS
from .linkage import Link, Metric

_NEIGHBOURS = 16
_MOST_SEARCHES = 40  # each builds a KD-tree


def prim(rows: Labels, distances: Metric) -> list[Link]:
    """Grow the tree one row at a time. `rows` is overwritten: those still outside are kept at its front."""
    n = len(rows)
    names, gaps, sources = list(range(n)), np.full(n, np.inf), np.zeros(n, dtype=np.intp)
    links, at = [], 0
    for m in range(n - 1, 0, -1):
        row, name = rows[at].copy(), names[at]
        rows[at], names[at], gaps[at], sources[at] = rows[m], names[m], gaps[m], sources[m]
        fresh, outside = distances(row, rows[:m]), gaps[:m]
        closer = (fresh < outside).nonzero()[0]
        outside[closer], sources[closer] = fresh[closer], name
        at = int(outside.argmin())
        links.append((int(sources[at]), names[at], float(gaps[at])))
    return links


def boruvka(X: Floats, p: float) -> list[Link] | None:
    """In each round, every group of rows links to the row nearest to it. Ties may add a link that closes a cycle.

    A KD-tree gives each row's nearest few, which settle most links. None if many tight clumps hide theirs.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    apart, near = map(np.asarray, KDTree(X, balanced_tree=False).query(X, _NEIGHBOURS, p=p, workers=WORKERS))
    own, count, group = np.arange(len(X)), len(X), np.arange(len(X))
    links: list[Link] = []
    while count > 1:
        outside = group.take(near) != group[:, None]
        first = outside.argmax(axis=1)
        found, to, gap = outside[own, first], near[own, first], apart[own, first]
        gap[~found] = apart[~found, -1]  # a row outside is at least this far
        least, least_found = np.full((2, count), np.inf)
        np.minimum.at(least, group, gap)
        np.minimum.at(least_found, group[found], gap[found])
        hidden = np.flatnonzero(least < least_found)
        if 4 * len(hidden) > 3 * count:
            if len(hidden) > _MOST_SEARCHES:
                return None
            for g in np.delete(hidden, np.bincount(group)[hidden].argmax()):  # the largest can wait for the others
                rows, others = np.flatnonzero((group == g) & (gap <= least_found[g])), np.flatnonzero(group != g)
                gap[rows], nearest = KDTree(X[others], balanced_tree=False).query(X[rows], p=p)
                to[rows], found[rows], least[g] = others[nearest], True, gap[rows].min()
        best = np.flatnonzero(found & (gap == least[group]))
        best = best[np.unique(group[best], return_index=True)[1]]
        ends = np.sort([group[best], group[to[best]]], axis=0)
        best = best[np.unique(ends[0] * count + ends[1], return_index=True)[1]]  # two groups may choose each other
        links += zip(best.tolist(), to[best].tolist(), gap[best].tolist(), strict=True)
        count, joined = connected_components(coo_array((np.ones(ends.shape[1]), tuple(ends)), (count, count)), False)
        group = joined.astype(np.intp)[group]
    return links
