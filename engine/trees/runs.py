"""Sort the rows of every node by every column at once.

An *entry* is a row in a node. A *run* is one node's entries in one column, in rising order. A *cell* is a place in
a run, and a split cuts the run after a cell. All runs lie end to end, node by node, and a cell's *key* is
run << columns.bits | rank.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ints
from .columns import Columns

_DENSE = 8  # where rows share ranks, a histogram beats sorting up to this many bins for each entry


class Runs(NamedTuple):
    keys: Ints  # (cells,), rising
    cells: NDArray[Any]  # (s, cells): their amounts
    starts: Ints  # (runs + 1,): each run's first cell
    merged: bool  # whether entries of equal keys share one cell


def sorted_runs(columns: Columns, keys: Ints, node: Ints, count: int, amounts: NDArray[Any], merge: bool) -> Runs:
    """Equals: for each of `count` nodes and each of k columns, sort the node's `amounts` (s, entries) by that column.

    `keys` is from `ranks_by_column`. Entries whose `node` is `count` are left out. With `merge`, entries of equal
    rank are summed into one cell; without it they may be.
    """
    _keep_freed_memory()
    ranks = 1 << columns.bits
    width = len(keys) * ranks
    span = count * width
    if span <= _DENSE * keys.size and ranks < columns.ranks.shape[1]:
        keys, cells = _histogram(keys + node * width, span, width, amounts)
        merge = True
    else:
        is_whole_table = count == 1 and keys is columns.keys and not np.count_nonzero(node)
        if is_whole_table:
            keys, entry = columns.sorted_keys, columns.order.ravel()
        else:
            keys, entry = _sorted(keys + node * width, span, width)
        cells = amounts.take(entry, axis=1)
        if merge:
            first = np.flatnonzero(np.diff(keys, prepend=-1))
            keys, cells = keys[first], np.add.reduceat(cells, first, axis=1)
    return Runs(keys, cells, keys.searchsorted(np.arange(0, span + 1, ranks)), merge)


def _histogram(keys: Ints, span: int, spare: int, amounts: NDArray[Any]) -> tuple[Ints, NDArray[Any]]:
    """The distinct keys below `span`, in order, with the sums of their amounts. No entry's amounts are all 0."""
    sums, flat = np.zeros((len(amounts), span + spare), amounts.dtype), keys.ravel()
    for total, amount in zip(sums, np.concatenate([amounts] * len(keys), axis=1), strict=True):
        np.add.at(total, flat, amount)
    filled = np.logical_or.reduce(sums[:, :span].astype(bool)).nonzero()[0]
    return filled, sums.take(filled, axis=1)


def _sorted(keys: Ints, span: int, spare: int) -> tuple[Ints, Ints]:
    """The keys below `span`, in order, and the entry of each."""
    entries = keys.shape[1]
    bits = entries.bit_length()
    needed = (span + spare).bit_length() + bits
    if needed >= 63:
        order = keys.argsort(axis=None, kind="stable")[: np.count_nonzero(keys < span)]
        return keys.take(order), order % entries
    # Equals the argsort above: sorting keys that carry their entry in the low bits is several times faster.
    keys <<= bits
    keys |= np.arange(entries)
    flat = keys.ravel().astype(np.int32 if needed < 32 else np.int64, copy=False)
    flat.sort()
    flat = flat.astype(np.int64, copy=False)
    flat = flat[: flat.searchsorted(span << bits)]
    entry = flat & ((1 << bits) - 1)
    flat >>= bits
    return flat, entry


@cache
def _keep_freed_memory() -> None:
    """Until it has freed one large block, Linux's allocator hands each level's arrays back to the system.

    Getting them again takes longer than the arithmetic. This block is never touched, so it costs nothing.
    """
    np.empty(16 << 20, dtype=np.uint8)
