"""Splits of a text column. Its levels are put in an order in which the best subset comes first."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints

MOST_LEVELS = 10  # every subset is tried up to this many levels in a node; a missing cell counts as a level
_MOST_AT_ONCE = 1 << 20

Judge = Callable[[Floats], Floats]  # the sums (s, 2, …) of left and right children, to a score (…)


def paired(left: NDArray[Any], right: NDArray[Any]) -> Floats:
    """Two children's sums (s, …), as a `Judge` takes them."""
    return np.stack([left, right], axis=1, dtype=float)


def every_subset(levels: int) -> Bools:
    """(2^(levels − 1) − 1, levels): each way to part the levels in two, with the first level on the left."""
    masks = 2 * np.arange(2 ** (levels - 1) - 1) + 1
    return np.asarray(masks[:, None] >> np.arange(levels) & 1, dtype=bool)


def level_order(cells: NDArray[Any], starts: Ints, text_runs: Ints, score: Judge, exact: bool) -> Ints:
    """A reordering of the cells (s, cells) that moves only those of the text runs, each within its run.

    For two classes or a number, the best subset is a prefix of the levels in order of their mean (Breiman et al.).
    Otherwise all subsets are tried, and beyond MOST_LEVELS the prefixes in order of each statistic's mean.
    """
    order = np.arange(cells.shape[1])
    sizes = np.diff(starts)[text_runs]
    for size in np.unique(sizes[sizes > 2]).tolist():
        alike = starts[text_runs[sizes == size], None] + np.arange(size)
        work = len(alike) * len(cells) * (1 if exact else 2 ** min(size, MOST_LEVELS))
        for places in np.array_split(alike, 1 + work // _MOST_AT_ONCE):
            order[places] = np.take_along_axis(places, _best_order(cells[:, places], score, exact), axis=1)
    return order


def _best_order(sums: NDArray[Any], score: Judge, exact: bool) -> Ints:
    """The order (runs, levels) for runs whose levels have these sums (s, runs, levels)."""
    total = sums.sum(axis=2, keepdims=True)
    if not exact and sums.shape[2] <= MOST_LEVELS:
        subsets = every_subset(sums.shape[2])
        left = sums @ subsets.T
        return np.argsort(~subsets[score(paired(left, total - left)).argmax(axis=1)], axis=1, kind="stable")
    orders = np.argsort(sums[1:] / sums[0], axis=2, kind="stable")
    if exact:
        return np.asarray(orders[0])
    lefts = (np.take_along_axis(sums, order[None], axis=2).cumsum(axis=2)[..., :-1] for order in orders)
    best = np.argmax([score(paired(left, total - left)).max(axis=1) for left in lefts], axis=0)
    return np.asarray(orders[best, np.arange(len(best))])
