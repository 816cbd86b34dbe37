"""Where rows share ranks, a level's amounts are added up by key, and nothing is sorted. Terms are those of `runs`."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Ints

# (s, (nodes + 1) × width): the sums of the amounts, at node × width + key. The last takes the entries left out.
Histogram = NDArray[Any]

_BLOCK = 16_384  # cells, which stay in the processor's cache
_LEAST_TO_SUBTRACT = 30_000  # cells


class Parents(NamedTuple):
    """The level above. Nodes 2p and 2p + 1 are the children of the p-th of its nodes that `were_split`."""

    sums: Histogram
    were_split: Bools


def histogram(
    keys: Ints, node: Ints, count: int, width: int, amounts: NDArray[Any], parents: Parents | None = None
) -> Histogram:
    """Equals: for each entry i and column j, sums[:, node[i] × width + keys[j, i]] += amounts[:, i].

    With `parents`, only the smaller of two children is added up. The other is what that leaves of their parent.
    """
    if parents is None or keys.size < _LEAST_TO_SUBTRACT:
        return _added_up(keys, node, count, width, amounts)
    sizes = np.bincount(node, minlength=count)[:count]
    smaller = np.arange(0, count, 2) + (sizes[1::2] < sizes[::2])
    is_smaller = np.zeros(count + 1, dtype=bool)
    is_smaller[smaller] = True
    inside = is_smaller.take(node).nonzero()[0]
    sums = _added_up(keys.take(inside, axis=1), node.take(inside), count, width, amounts.take(inside, axis=1))
    above, below = (level.reshape(len(amounts), -1, width) for level in (parents.sums, sums))
    for parent, child in zip(parents.were_split.nonzero()[0].tolist(), smaller.tolist(), strict=True):
        sibling = child ^ 1
        np.subtract(above[:, parent], below[:, child], out=below[:, sibling])
    return sums


def filled_cells(sums: Histogram, span: int) -> tuple[Ints, NDArray[Any]]:
    """The places below `span` that some entry has, in order, and their sums. No entry's amounts are all 0."""
    places = np.logical_or.reduce(sums.astype(bool))[:span].nonzero()[0]
    return places, sums.take(places, axis=1)


def _added_up(keys: Ints, node: Ints, count: int, width: int, amounts: NDArray[Any]) -> Histogram:
    """A few columns at a time."""
    sums = np.zeros((len(amounts), (count + 1) * width), amounts.dtype)
    start = node * width
    together = min(1 + _BLOCK // len(node), len(keys))
    repeated = np.concatenate([amounts] * together, axis=1)
    for j in range(0, len(keys), together):
        places = (keys[j : j + together] + start).ravel()
        for k in range(len(sums)):
            np.add.at(sums[k], places, repeated[k, : len(places)])
    return sums
