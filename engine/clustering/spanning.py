"""The merges of single linkage are the links of the minimum spanning tree."""

from typing import NamedTuple

import numpy as np

from ...stopping import checkpoint
from ..arrays import Bools, Floats, Ints, Labels
from .links import Link, Metric, nearest_few

_NEIGHBOURS = 16
_MOST_HIDDEN = 0.75  # of the groups; while no more are hidden, the others make a round worth while
_MOST_SEARCHES = 40  # each builds a KD-tree


def prim(rows: Labels, distances: Metric) -> list[Link]:
    """Grow the tree by the row that is nearest to it. The rows still outside are kept at the front of each array."""
    rows = rows.copy()
    names = list(range(len(rows)))
    gaps = np.full(len(rows), np.inf)  # from each row to the tree
    sources = np.zeros(len(rows), dtype=np.intp)  # the row of the tree at that distance
    links = []
    joining = 0
    for outside in range(len(rows) - 1, 0, -1):
        checkpoint()
        row, name = rows[joining].copy(), names[joining]
        for values in (rows, names, gaps, sources):
            values[joining] = values[outside]
        fresh = distances(row, rows[:outside])
        closer = (fresh < gaps[:outside]).nonzero()[0]
        gaps[closer] = fresh[closer]
        sources[closer] = name
        joining = int(gaps[:outside].argmin())
        links.append((sources.item(joining), names[joining], gaps.item(joining)))
    return links


class _Exits(NamedTuple):
    """For each row, the nearest row of another group."""

    found: Bools
    to: Ints
    gap: Floats  # where it is not found, it is at least this far


def boruvka(X: Floats, p: float) -> list[Link] | None:
    """In each round, every group of rows links to the row nearest to it. Ties may add a link that closes a cycle.

    A KD-tree gives each row's nearest few, which settle most links. None if many tight clumps hide theirs.
    """
    apart, near = nearest_few(X, _NEIGHBOURS, p)
    count = len(X)
    group = np.arange(count)
    links: list[Link] = []
    while count > 1:
        checkpoint()
        found, to, gap = exits = _exits_among(near, apart, group)
        least = _least_by_group(gap, group, count)
        least_found = _least_by_group(gap[found], group[found], count)
        hidden = np.flatnonzero(least < least_found)
        if len(hidden) > _MOST_HIDDEN * count:
            if len(hidden) > _MOST_SEARCHES:
                return None
            for g in np.delete(hidden, np.bincount(group)[hidden].argmax()):  # the largest can wait for the others
                least[g] = _search_exits(X, p, group == g, least_found[g], exits)
        rows = np.flatnonzero(found & (gap == least[group]))
        rows = rows[_first_of_each(group[rows])]
        ends = np.sort([group[rows], group[to[rows]]], axis=0)
        rows = rows[_first_of_each(ends[0] * count + ends[1])]  # two groups may choose each other
        links += zip(rows.tolist(), to[rows].tolist(), gap[rows].tolist(), strict=True)
        count, joined = _joined(ends, count)
        group = joined[group]
    return links


def _exits_among(near: Ints, apart: Floats, group: Ints) -> _Exits:
    """Looking only at each row's `near` rows, which are `apart` from it, nearest first."""
    outside = group.take(near) != group[:, None]
    first = (np.arange(len(near)), outside.argmax(axis=1))
    found = outside[first]
    return _Exits(found, near[first], np.where(found, apart[first], apart[:, -1]))


def _search_exits(X: Floats, p: float, members: Bools, within: float, exits: _Exits) -> float:
    """Fill in the `exits` of those of a group's `members` that may have one `within` this gap. Returns the least."""
    checkpoint()
    from scipy.spatial import KDTree

    rows = np.flatnonzero(members & (exits.gap <= within))
    others = np.flatnonzero(~members)
    exits.gap[rows], nearest = KDTree(X[others], balanced_tree=False).query(X[rows], p=p)
    exits.to[rows] = others[nearest]
    exits.found[rows] = True
    return float(exits.gap[rows].min())


def _least_by_group(values: Floats, group: Ints, count: int) -> Floats:
    least = np.full(count, np.inf)
    np.minimum.at(least, group, values)
    return least


def _first_of_each(values: Ints) -> Ints:
    return np.unique(values, return_index=True)[1]


def _joined(ends: Ints, count: int) -> tuple[int, Ints]:
    """How many groups are left once the pairs in `ends` (2, pairs) are joined, and each old group's new number."""
    least = np.arange(count)  # the least group that each is known to be joined to
    while np.count_nonzero((pairs := least.take(ends))[0] != pairs[1]):
        np.minimum.at(least, np.maximum(*pairs), np.minimum(*pairs))
        while np.count_nonzero((further := least.take(least)) != least):
            least = further
    numbers = (least == np.arange(count)).cumsum() - 1
    return int(numbers[-1]) + 1, numbers.take(least)
