"""Sort the rows of every node by every column at once.

An *entry* is a row in a node. A *run* is one node's entries in one column, in rising order. A *cell* is a place in
a run, and a split cuts the run after a cell. All runs lie end to end, node by node, and a cell's *key* is
run << columns.bits | rank.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...stopping import checkpoint
from ..arrays import Ints
from .columns import Columns
from .histograms import Histogram, Parents, filled_cells, histogram

_DENSE = 8  # where rows share ranks, a histogram beats sorting up to this many bins for each entry
_MOST_RUNS_TO_DEAL = 2**16  # NumPy sorts numbers of up to 16 bits by counting


class Runs(NamedTuple):
    keys: Ints  # (cells,), rising
    cells: NDArray[Any]  # (s, cells): their amounts
    starts: Ints  # (runs + 1,): each run's first cell
    merged: bool  # whether entries of equal keys share one cell
    histogram: Histogram | None  # if they came from one


class Known(NamedTuple):
    """What earlier work has found, which spares some of a level's. It changes no result."""

    order: Ints | None = None  # (k, entries): the entries of each row of `keys`, by rising rank within any node
    parents: Parents | None = None


NOTHING_KNOWN = Known()


def sorted_runs(
    columns: Columns,
    keys: Ints,
    node: Ints,
    count: int,
    amounts: NDArray[Any],
    merge: bool,
    known: Known = NOTHING_KNOWN,
) -> Runs:
    """Equals: for each of `count` nodes and each of k columns, sort the node's `amounts` (s, entries) by that column.

    `keys` is from `ranks_by_column`. Entries whose `node` is `count` are left out. With `merge`, entries of equal
    rank are summed into one cell; without it they may be.
    """
    _keep_freed_memory()
    ranks = 1 << columns.bits
    width = len(keys) * ranks
    span = count * width
    sums = None
    if span <= _DENSE * keys.size and ranks < columns.ranks.shape[1]:
        sums = histogram(keys, node, count, width, amounts, known.parents)
        keys, cells = filled_cells(sums, span)
        merge = True
    else:
        is_whole_table = count == 1 and keys is columns.keys and not np.count_nonzero(node)
        if is_whole_table:
            keys, entry = columns.sorted_keys, columns.order.ravel()
        elif known.order is not None and (count + 1) * len(keys) <= _MOST_RUNS_TO_DEAL:
            keys, entry = _dealt(keys + node * width, span, known.order, columns.bits)
        else:
            keys, entry = _sorted(keys + node * width, span, width)
        checkpoint()
        cells = amounts.take(entry, axis=1)
        if merge:
            first = firsts(keys)
            keys, cells = keys.take(first), np.add.reduceat(cells, first, axis=1)
    return Runs(keys, cells, keys.searchsorted(np.arange(0, span + 1, ranks)), merge, sums)


def firsts(rising: Ints) -> Ints:
    """The first place of each distinct value."""
    is_new = np.empty(len(rising), dtype=bool)
    is_new[:1] = True
    np.not_equal(rising[1:], rising[:-1], out=is_new[1:])
    return is_new.nonzero()[0]


def order_among(order: Ints, entry_of: Ints) -> Ints:
    """Each row of `order` with its items i replaced by entry_of[i], and without those for which that is −1."""
    entries = entry_of.take(order).ravel()
    return entries.compress(entries >= 0).reshape(len(order), -1)


def _dealt(keys: Ints, span: int, order: Ints, bits: int) -> tuple[Ints, Ints]:
    """As `_sorted`. Cells that are dealt out to their runs by rising rank need no more sorting."""
    by_rank = keys.take(order + np.arange(0, keys.size, keys.shape[1])[:, None]).ravel()
    run = (by_rank >> bits).astype(np.min_scalar_type((span >> bits) + len(keys) - 1))
    dealt = run.argsort(kind="stable")[: np.count_nonzero(run < span >> bits)]
    return by_rank.take(dealt), order.take(dealt)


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
