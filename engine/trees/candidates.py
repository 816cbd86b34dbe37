"""Every split of one node, for the reader to compare."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..records import Record
from .columns import Columns
from .criteria import Criterion, Level
from .cuts import every_cut, judge_of, mean_order_is_exact
from .limits import Limits
from .subsets import MOST_LEVELS, every_subset, level_order, paired
from .sums import Amounts, are_even
from .tree import FINE_TIE, TIE, midpoints


class Candidates(Record):
    """Every allowed split of one node on one column. The second axis of a pair is left, right."""

    thresholds: Floats  # (c,), rising; NaN for text
    subsets: tuple[tuple[int, ...], ...]  # for text, the level codes that go left; otherwise empty
    missing_left: Bools  # (c,)
    n_rows: Ints  # (c, 2)
    weight: Floats  # (c, 2)
    sums: Floats  # (c, 2, s): of the criterion's amounts
    gain: Floats  # (c,), in the units of `Tree.gain`
    is_best: Bools

    @property
    def best(self) -> int:
        """The first of the best. There must be a candidate."""
        return int(self.is_best.argmax())

    def sum_by_side(self, x: Floats, amounts: Floats) -> Floats:
        """(c, 2): the sum of `amounts` over the rows of each child, given the node's cells x in this column."""
        return _sum_by_side(self.thresholds, self.subsets, self.missing_left, x, amounts)


class _Splits(NamedTuple):
    thresholds: Floats
    subsets: tuple[tuple[int, ...], ...]
    missing: Ints  # the branch of the missing cells, or −1 if there are none
    children: Floats  # (s, 2, c)


@np.errstate(divide="ignore", invalid="ignore")
def candidates(
    columns: Columns, criterion: Criterion, limits: Limits, rows: Ints, amounts: Floats, column: int
) -> Candidates:
    """The splits of the node whose `rows` bring these `amounts` (s, rows)."""
    find = _of_text if columns.is_text[column] else _of_numbers
    thresholds, subsets, missing, children = find(columns, criterion, limits, rows, amounts, column)
    loss, weight, row_weights = criterion.loss(children), criterion.weight(children), criterion.weight(amounts)
    gain = criterion.loss_unsplit(children) - loss
    if criterion.averaged:
        gain = np.maximum(gain, 0) / row_weights.sum()
    least = loss.min(initial=np.inf)
    is_best = loss <= least + (TIE if are_even(row_weights) else FINE_TIE) * abs(least)
    missing_left = np.where(missing < 0, criterion.missing_branch(*weight), missing) == 0
    n_rows = _sum_by_side(thresholds, subsets, missing_left, columns.values[column, rows], np.ones(len(rows)))
    return Candidates(thresholds, subsets, missing_left, n_rows.astype(np.intp), weight.T, children.T, gain, is_best)


def _of_numbers(
    columns: Columns, criterion: Criterion, limits: Limits, rows: Ints, amounts: Floats, column: int
) -> _Splits:
    """At each threshold, missing cells go to the better side."""
    keys, node = columns.ranks[column, rows][None], np.zeros_like(rows)
    cuts = every_cut(columns, np.array([[column]]), keys, node, Level(Amounts(amounts)), criterion, limits)
    loss = criterion.loss(cuts.children)
    loss[cuts.barred] = np.inf
    ways = loss.reshape(-1, cuts.ways)
    chosen = np.arange(0, len(loss), cuts.ways) + (ways[:, -1] + TIE * np.abs(ways[:, -1]) < ways[:, 0])
    chosen = chosen[loss[chosen] < np.inf]
    _, last_left, first_right = cuts.between(chosen)
    return _Splits(midpoints(last_left, first_right), (), cuts.side_of_missing(chosen), cuts.children[..., chosen])


def _of_text(
    columns: Columns, criterion: Criterion, limits: Limits, rows: Ints, amounts: Floats, column: int
) -> _Splits:
    """Every subset of up to MOST_LEVELS levels. Of more, those that the grower tries."""
    ranks, level = np.unique(columns.ranks[column, rows], return_inverse=True)
    s, count, judge = len(amounts), len(ranks), judge_of(criterion, limits)
    sums = np.array([np.bincount(level, amount) for amount in amounts], dtype=float)
    if limits.min_samples_leaf > 1:
        sums = np.vstack([sums, np.bincount(level)])
    if limits.one_level and count > 2:
        goes_left = np.eye(count, dtype=bool)
    elif count <= MOST_LEVELS:
        goes_left = every_subset(count)
    else:
        one_run, exact = np.array([0, count]), mean_order_is_exact(s, limits)
        order = level_order(sums, criterion.weight(sums[:s]), one_run, np.array([0]), judge, exact)
        goes_left = np.tri(count - 1, count, dtype=bool)[:, order.argsort()]
    sides = paired(sums @ goes_left.T, sums @ ~goes_left.T)
    allowed = judge(sides) < np.inf
    goes_left, gap = goes_left[allowed], ranks == columns.missing
    subsets = tuple(tuple(columns.low[column, ranks[left & ~gap]].astype(int).tolist()) for left in goes_left)
    missing = np.where(gap.any(), ~goes_left[:, -1], 1 if limits.one_level else -1)
    return _Splits(np.full(len(subsets), np.nan), subsets, missing, sides[:s, :, allowed])


def _sum_by_side(
    thresholds: Floats, subsets: tuple[tuple[int, ...], ...], missing_left: Bools, x: Floats, amounts: Floats
) -> Floats:
    gap = np.isnan(x)
    known, lost = amounts[~gap], amounts[gap].sum()
    if subsets:
        by_level = np.bincount(x[~gap].astype(np.intp), known)
        goes_left = np.zeros((len(subsets), len(by_level)), dtype=bool)
        goes_left[np.arange(len(subsets)).repeat([*map(len, subsets)]), np.fromiter(chain(*subsets), np.intp)] = True
        left, right = goes_left @ by_level, ~goes_left @ by_level
    else:
        order = x[~gap].argsort()
        places = x[~gap][order].searchsorted(thresholds, side="right")
        left = np.append(0, known[order].cumsum())[places]
        right = np.append(0, known[order[::-1]].cumsum())[len(known) - places]
    return np.column_stack([left + missing_left * lost, right + ~missing_left * lost])
