"""Score every split of every node of a level at once.

An *entry* is a row in a node. A *run* is one node's entries in one column, in rising order. A *cell* is a place in
a run, and a split cuts the run after a cell. All runs lie end to end in one array, node by node.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from .columns import Columns
from .criteria import Criterion
from .subsets import Judge, level_order

_DENSE = 4  # where rows share ranks, a histogram beats sorting up to this many bins for each entry
_TINY = float(np.finfo(float).tiny)


class Scan(NamedTuple):
    keys: Ints  # (cells,): run << bits | rank
    starts: Ints  # (runs + 1,): each run's first cell
    left: Floats  # (s, cells): the sums that go left at a cut after the cell
    score: Floats  # score(left) + score(right), and −∞ where there is no allowed cut
    missing_left: Bools | None  # whether that score sends the missing cells left


def judge(criterion: Criterion, min_rows: int, min_weight: float) -> Judge:
    """Scores pairs of children. With min_rows above 1, the last statistic must count rows."""
    least = max(min_weight, _TINY)

    def score(left: Floats, right: Floats) -> Floats:
        barred = np.minimum(left[0], right[0]) < least
        if min_rows > 1:
            barred |= np.minimum(left[-1], right[-1]) < min_rows
            left, right = left[:-1], right[:-1]
        both = criterion.score(left)
        both += criterion.score(right)
        both[barred] = -np.inf
        return both

    return score


def scan(columns: Columns, ranks: Ints, node: Ints, offered: Ints, stats: Floats, score: Judge, exact: bool) -> Scan:
    """`ranks` (k, entries) is each entry's rank in the k columns `offered` (nodes, k) to its node.

    `exact` says that ordering a text column's levels by their mean finds the best subset.
    """
    bits, k, runs = columns.bits, len(ranks), offered.size
    keys = ranks + (node * (k << bits))
    keys += (np.arange(k) << bits)[:, None]
    keys, cells, merged = _tally(columns, keys, runs << bits, stats)
    starts = keys.searchsorted(np.arange(runs + 1) << bits)
    sizes, last = starts[1:] - starts[:-1], starts[1:] - 1
    text = columns.is_text[offered.ravel()] if columns.has_text else False
    if columns.has_text:
        order = level_order(cells, starts, np.flatnonzero(text), score, exact)
        keys, cells = keys[order], cells[:, order]

    # Equals `left = cumsum(run)` and `right = sum(run) − left` for each run.
    left = cells.cumsum(axis=1)
    through = left.take(last, axis=1)
    right = through.repeat(sizes, axis=1)
    right -= left
    left[:, sizes[0] :] -= through[:, :-1].repeat(sizes[1:], axis=1)
    scores = score(left, right)

    missing_left = None
    if columns.has_missing:
        # Missing cells end their run, so they went right. Try them on the left too.
        has_gap = (keys[last] & columns.missing == columns.missing) & np.logical_not(text)
        gap = (cells[:, last] * has_gap).repeat(sizes, axis=1)
        other = score(left + gap, right - gap)
        other[last[has_gap & (sizes > 1)] - 1] = -np.inf
        missing_left = other > scores + 1e-12 * np.abs(other)
        scores, left = np.where(missing_left, other, scores), left + gap * missing_left
    if not merged and columns.has_ties:
        scores[:-1][keys[:-1] == keys[1:]] = -np.inf
    scores[last] = -np.inf
    return Scan(keys, starts, left, scores, missing_left)


def _tally(columns: Columns, keys: Ints, span: int, stats: Floats) -> tuple[Ints, Floats, bool]:
    """The keys (k, entries) in order with their statistics, and whether equal keys were summed into one cell."""
    k, entries = keys.shape
    if span <= _DENSE * keys.size and 1 << columns.bits < columns.ranks.shape[1]:
        flat = keys.ravel()
        histogram = [np.bincount(flat, np.concatenate([stat] * k), span) for stat in stats]
        filled = (histogram[0] > 0).nonzero()[0]
        return filled, np.array([sums.take(filled) for sums in histogram]), True
    bits = entries.bit_length()
    if span.bit_length() + bits < 63:
        # Equals the argsort below: sorting keys that carry their entry in the low bits is several times faster.
        keys <<= bits
        keys |= np.arange(entries)
        flat = keys.ravel()
        flat.sort()
        entry = flat & ((1 << bits) - 1)
        flat >>= bits
    else:
        order = keys.argsort(axis=None)
        flat, entry = keys.take(order), order % entries
    cells = stats.take(entry, axis=1)
    if not (columns.has_text or columns.has_missing):
        return flat, cells, False
    first = np.flatnonzero(np.diff(flat, prepend=-1))
    return flat[first], np.add.reduceat(cells, first, axis=1), True
