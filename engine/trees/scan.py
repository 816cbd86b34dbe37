"""Score every split of every node of a level at once.

An *entry* is a row in a node. A *run* is one node's entries in one column, in rising order. A *cell* is a place in
a run, and a split cuts the run after a cell. All runs lie end to end in one array, node by node.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints
from .columns import Columns
from .criteria import Criterion
from .subsets import Judge, level_order, paired

_DENSE = 8  # where rows share ranks, a histogram beats sorting up to this many bins for each entry


@cache
def _keep_freed_memory() -> None:
    """Until it has freed one large block, Linux's allocator hands each level's arrays back to the system.

    Getting them again takes longer than the arithmetic. This block is never touched, so it costs nothing.
    """
    np.empty(16 << 20, dtype=np.uint8)


class Scan(NamedTuple):
    keys: Ints  # (cells,): run << bits | rank
    starts: Ints  # (runs + 1,): each run's first cell
    totals: NDArray[Any]  # (s, runs)
    sides: Floats  # (s, 2, cells): the sums that go left and right at a cut after the cell
    score: Floats  # the criterion's `split_score`, and −∞ where there is no allowed cut
    missing_left: Bools | None  # whether that score sends the missing cells left


def judge(criterion: Criterion, min_rows: int, min_weight: float) -> Judge:
    """Scores pairs of children. With min_rows above 1, the last statistic must count rows."""
    least = {place: amount for place, amount in ((0, min_weight), (-1, min_rows * (min_rows > 1))) if amount}

    def score(sides: Floats) -> Floats:
        scores = criterion.split_score(sides[:-1] if min_rows > 1 else sides)
        for place, amount in least.items():
            np.putmask(scores, np.minimum(sides[place, 0], sides[place, 1]) < amount, -np.inf)
        return scores

    return score


def scan(columns: Columns, keys: Ints, offered: Ints, stats: NDArray[Any], score: Judge, exact: bool) -> Scan:
    """`keys` (k, entries) is each entry's run and rank in the k columns `offered` (nodes, k) to its node.

    Entries in runs past the last node's are left out.
    `exact` says that ordering a text column's levels by their mean finds the best subset.
    """
    keys, cells, merged = tally(columns, keys, offered.size, stats, merge=columns.has_text or columns.has_missing)
    starts = keys.searchsorted(np.arange(0, (offered.size << columns.bits) + 1, 1 << columns.bits))
    last = starts[1:] - 1
    text = columns.is_text[offered.ravel()] if columns.has_text else False
    if columns.has_text:
        order = level_order(cells, starts, np.flatnonzero(text), score, exact)
        keys, cells = keys[order], cells[:, order]

    sums, totals = running_sums(cells, starts)
    moved = None
    if columns.has_missing:
        # Missing cells end their run, so they went right. Try them on the left too.
        has_gap, sizes = (keys[last] & columns.missing == columns.missing) & np.logical_not(text), np.diff(starts)
        gap = (cells[:, last] * has_gap).repeat(sizes, axis=1)
        moved = paired(sums[:, 0] + gap, sums[:, 1] - gap)
    sides = sums.view(np.float64)  # with the next line, `sums.astype(float)` in the same memory
    sides.ravel()[:] = sums.ravel()
    scores, missing_left = score(sides), None
    if moved is not None:
        other = score(moved)
        other[last[has_gap & (sizes > 1)] - 1] = other[last] = -np.inf
        missing_left = other > scores + 1e-12 * np.abs(other)
        scores, sides = np.where(missing_left, other, scores), np.where(missing_left, moved, sides)
    if not merged and columns.has_ties:
        np.putmask(scores[:-1], keys[:-1] == keys[1:], -np.inf)
    scores[last] = -np.inf
    return Scan(keys, starts, totals, sides, scores, missing_left)


def tally(columns: Columns, keys: Ints, runs: int, stats: NDArray[Any], merge: bool) -> tuple[Ints, NDArray[Any], bool]:
    """The cells of the first `runs` runs: their keys, their statistics, and whether equal keys share one cell."""
    _keep_freed_memory()
    span, spare = runs << columns.bits, len(keys) << columns.bits
    if span <= _DENSE * keys.size and 1 << columns.bits < columns.ranks.shape[1]:
        return *_histogram(keys, span, spare, stats), True
    return *_sorted(keys, span, spare, stats, merge), merge


def running_sums(cells: NDArray[Any], starts: Ints) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each run, `cumsum(run)` and `sum(run)` less that, as (s, 2, cells), and `sum(run)`. Overflow cancels."""
    running = np.empty((len(cells), cells.shape[1] + 1), cells.dtype)
    running[:, 0], through = 0, np.add.accumulate(cells, axis=1, out=running[:, 1:])
    ends = running.take(np.array([starts[:-1], starts[1:]]), axis=1)
    sums = ends.repeat(starts[1:] - starts[:-1], axis=2)
    left, right = sums[:, 0], sums[:, 1]
    np.subtract(through, left, out=left)
    right -= through
    return sums, ends[:, 1] - ends[:, 0]


def _histogram(keys: Ints, span: int, spare: int, stats: NDArray[Any]) -> tuple[Ints, NDArray[Any]]:
    """The distinct keys below `span`, in order, with the sums of their statistics."""
    sums, flat = np.zeros((len(stats), span + spare), stats.dtype), keys.ravel()
    for total, stat in zip(sums, np.concatenate([stats] * len(keys), axis=1), strict=True):
        np.add.at(total, flat, stat)
    filled = sums[0, :span].astype(bool).nonzero()[0]
    return filled, sums.take(filled, axis=1)


def _sorted(keys: Ints, span: int, spare: int, stats: NDArray[Any], merge: bool) -> tuple[Ints, NDArray[Any]]:
    """The keys below `span`, in order, with their statistics. With `merge`, equal keys are summed into one cell."""
    entries = keys.shape[1]
    bits = entries.bit_length()
    needed = (span + spare).bit_length() + bits
    if needed < 63:
        # Equals the argsort below: sorting keys that carry their entry in the low bits is several times faster.
        keys <<= bits
        keys |= np.arange(entries)
        flat = keys.ravel().astype(np.int32 if needed < 32 else np.int64, copy=False)
        flat.sort()
        flat = flat.astype(np.int64, copy=False)
        flat = flat[: flat.searchsorted(span << bits)]
        entry = flat & ((1 << bits) - 1)
        flat >>= bits
    else:
        order = keys.argsort(axis=None)[: np.count_nonzero(keys < span)]
        flat, entry = keys.take(order), order % entries
    cells = stats.take(entry, axis=1)
    if not merge:
        return flat, cells
    first = np.flatnonzero(np.diff(flat, prepend=-1))
    return flat[first], np.add.reduceat(cells, first, axis=1)
