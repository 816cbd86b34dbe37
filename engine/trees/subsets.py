"""Splits of a text column. Its levels are put in an order in which the best subset comes first."""

from collections.abc import Callable

import numpy as np

from ...stopping import checkpoint
from ..arrays import Bools, Floats, Ints
from .tree import FINE_TIE

MOST_LEVELS = 10  # every subset is tried up to this many levels in a node; a missing cell counts as a level
_MOST_AT_ONCE = 1 << 20

Judge = Callable[[Floats], Floats]  # the sums (s, 2, …) of left and right children, to a loss (…)


def paired(left: Floats, right: Floats) -> Floats:
    """Two children's sums (s, …), as a `Judge` takes them."""
    return np.stack([left, right], axis=1)


def every_subset(levels: int) -> Bools:
    """(2^(levels − 1) − 1, levels): each way to part the levels in two, with the first level on the left."""
    masks = 2 * np.arange(2 ** (levels - 1) - 1) + 1
    return np.asarray(masks[:, None] >> np.arange(levels) & 1, dtype=bool)


def level_order(cells: Floats, weight: Floats, starts: Ints, text_runs: Ints, loss: Judge, exact: bool) -> Ints:
    """A reordering of the cells (s, cells) that moves only those of the text runs, each within its run.

    For two classes or a number, the best subset is a prefix of the levels in order of their mean (Breiman et al.):
    that is `exact`. Otherwise all subsets are tried, and beyond MOST_LEVELS the prefixes by each amount's mean.
    """
    order = np.arange(cells.shape[1])
    sizes = np.diff(starts)[text_runs]
    for size in np.unique(sizes[sizes > 2]).tolist():
        alike = starts[text_runs[sizes == size], None] + np.arange(size)
        work = len(alike) * len(cells) * (1 if exact else 2 ** min(size, MOST_LEVELS))
        for places in np.array_split(alike, 1 + work // _MOST_AT_ONCE):
            checkpoint()
            best = _best_order(cells[:, places], weight[places], loss, exact)
            order[places] = np.take_along_axis(places, best, axis=1)
    return order


def best_level_first(cells: Floats, starts: Ints, text_runs: Ints, loss: Judge) -> Ints:
    """As `level_order`, where a level stands alone against the rest."""
    order = np.arange(cells.shape[1])
    for start, stop in zip(starts[text_runs].tolist(), starts[text_runs + 1].tolist(), strict=True):
        if stop - start > 2:
            own = cells[:, start:stop]
            best = start + first_least(loss(paired(own, own @ ~np.eye(stop - start, dtype=bool))))
            order[start], order[best] = best, start
    return order


def _best_order(sums: Floats, weight: Floats, loss: Judge, exact: bool) -> Ints:
    """The order (runs, levels) for runs whose levels have these sums (s, runs, levels)."""
    if not exact and sums.shape[2] <= MOST_LEVELS:
        subsets = every_subset(sums.shape[2])
        best = first_least(loss(paired(sums @ subsets.T, sums @ ~subsets.T)))
        return np.argsort(~subsets[best], axis=1, kind="stable")
    orders = np.argsort(sums[1:] / weight, axis=2, kind="stable")
    if exact:
        return np.asarray(orders[0])
    least = []
    for order in orders:
        levels = np.take_along_axis(sums, order[None], axis=2)
        left, right = levels[..., :-1].cumsum(axis=2), levels[..., :0:-1].cumsum(axis=2)[..., ::-1]
        least.append(loss(paired(left, right)).min(axis=1))
    best = first_least(np.transpose(least))
    return np.asarray(orders[best, np.arange(len(best))])


def first_least(loss: Floats) -> Ints:
    """`argmin` along the last axis, where losses that differ only in their last bits are equal."""
    least = loss.min(axis=-1, keepdims=True)
    first: Ints = (loss <= least + FINE_TIE * np.abs(least)).argmax(axis=-1)
    return first
