"""Every way to split the nodes of a level, as cuts in their sorted runs."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from .columns import Columns
from .criteria import Criterion, Level
from .histograms import Histogram
from .limits import Limits
from .runs import NOTHING_KNOWN, Known, Runs, sorted_runs
from .subsets import Judge, best_level_first, level_order
from .sums import running_sums
from .tree import FINE_TIE, LEVEL_BITS, TIE, ranges


class Best(NamedTuple):
    """One cut for each node."""

    cut: Ints
    children: Floats  # (s, 2, nodes)
    loss: Floats  # ∞ if the node has no allowed cut
    rounding: Floats  # how far off the loss may be


class Cuts(NamedTuple):
    """In order of node, offered column and threshold.

    If the table has missing cells, each cut is there twice: with them on the right, then on the left.
    """

    columns: Columns
    offered: Ints  # (nodes, k)
    level: Level
    keys: Ints  # as in `Runs`
    starts: Ints
    children: Floats  # (s, 2, cuts): the sums of the amounts that go left and right
    barred: Bools | Ints  # cuts between equal values, after a run's last cell, or against the limits
    histogram: Histogram | None  # as in `Runs`

    @property
    def ways(self) -> int:
        """Cuts for each cell."""
        return 2 if self.columns.has_missing else 1

    def first_least(self, loss: Floats) -> Best:
        """Equals: in each node, the first allowed cut whose loss is the least, but for rounding."""
        loss[self.barred] = np.inf
        edges = self.starts[:: self.offered.shape[1]]
        if self.columns.has_missing:
            edges = 2 * edges
        first, level = edges[:-1], self.level
        least = np.minimum.reduceat(loss, first)
        size = np.abs(least)
        if level.blur is not None:
            weights = self.children[0].take(first, axis=1)
            size += level.blur**2 / (weights[0] + weights[1])
        rounding = TIE * size
        slack = rounding if level.amounts.are_whole else FINE_TIE * size
        tied = (loss <= (least + slack).repeat(edges[1:] - first)).nonzero()[0]
        cut = tied if len(tied) == len(first) else tied[tied.searchsorted(first)]
        if level.unit is not None:
            least *= level.unit
            rounding *= level.unit
        return Best(cut, self.children.take(cut, axis=2), least, rounding)

    def between(self, cuts: Ints) -> tuple[Ints, Floats, Floats]:
        """Each cut's column, the greatest value that goes left, and the least that goes right."""
        columns, cells = self.columns, cuts >> 1 if self.columns.has_missing else cuts
        below = self.keys[cells]
        run = below >> columns.bits
        column = self.offered.take(run)
        to_column = (column - run) << columns.bits
        return column, columns.high.take(below + to_column), columns.low.take(self.keys[cells + 1] + to_column)

    def side_of_missing(self, cuts: Ints) -> Ints:
        """For cuts in runs of numbers, the branch of the missing cells, or −1 if the run has none."""
        if not self.columns.has_missing:
            return np.full(len(cuts), -1)
        ends = self.starts[(self.keys[cuts // 2] >> self.columns.bits) + 1]
        return np.where(self.columns.is_missing(self.keys[ends - 1]), 1 - cuts % 2, -1)

    def routes(self, cuts: Ints, nodes: Ints) -> tuple[Ints, Ints]:
        """For these nodes' cuts in runs of text, the `Tree.routes`, and the branch of the missing cells or −1."""
        columns, cells = self.columns, cuts // self.ways
        run = self.keys[cells] >> columns.bits
        sizes = np.diff(self.starts)[run]
        owner, places = np.arange(len(cells)).repeat(sizes), ranges(self.starts[run], sizes)
        rank, side = self.keys[places] % (1 << columns.bits), places > cells[owner]
        gap, missing = rank == columns.missing, np.full(len(cells), -1)
        missing[owner[gap]] = side[gap]
        level = columns.low[self.offered.take(run)[owner[~gap]], rank[~gap]].astype(np.intp)
        routes = np.column_stack([nodes[owner[~gap]] << LEVEL_BITS | level, side[~gap]])
        return routes[routes[:, 0].argsort()], missing


def every_cut(
    columns: Columns,
    offered: Ints,
    keys: Ints,
    node: Ints,
    level: Level,
    criterion: Criterion,
    limits: Limits,
    known: Known = NOTHING_KNOWN,
) -> Cuts:
    """Equals: for each node, each column offered to it and each threshold, add up the amounts on both sides.

    `keys`, `node` and `known` are as in `sorted_runs`. A text column's levels are first put in their best order.
    """
    amounts, unit = level.amounts
    s = len(amounts)
    if limits.min_samples_leaf > 1:
        amounts = np.vstack([amounts, np.ones_like(amounts[0])])
    runs = sorted_runs(columns, keys, node, len(offered), amounts, columns.has_text or columns.has_missing, known)
    if columns.has_text:
        text_runs = np.flatnonzero(columns.is_text[offered])
        cells, weight = runs.cells.astype(float), criterion.weight(runs.cells[:s]).astype(float)
        cells[:s] *= 1 if unit is None else unit[:, 0]
        judge, exact = judge_of(criterion, limits), mean_order_is_exact(s, limits)
        if limits.one_level:
            order = best_level_first(cells, runs.starts, text_runs, judge)
        else:
            order = level_order(cells, weight, runs.starts, text_runs, judge, exact)
        runs = runs._replace(keys=runs.keys[order], cells=runs.cells[:, order])

    barred: Bools | Ints
    if columns.has_missing:
        sides, barred = _with_missing_either_way(columns, runs, offered)
    else:
        sides, barred = running_sums(runs.cells, runs.starts), runs.starts[1:] - 1
        if columns.has_ties and not runs.merged:
            last, barred = barred, np.empty(len(runs.keys), dtype=bool)
            np.equal(runs.keys[:-1], runs.keys[1:], out=barred[:-1])
            barred[last] = True
    children = sides[:s]
    if unit is not None:
        children *= unit
    if limits.min_samples_leaf > 1 or limits.min_child_weight:
        small = too_small(sides, limits)
        small[barred] = True
        barred = small
    if limits.one_level and columns.has_text:
        later = np.zeros((len(runs.keys), 1 + columns.has_missing), dtype=bool)  # than a text run's first cut
        later[ranges(runs.starts[text_runs] + 1, np.diff(runs.starts)[text_runs] - 1)] = True
        later.reshape(-1)[barred] = True
        barred = later.ravel()
    return Cuts(columns, offered, level, runs.keys, runs.starts, children, barred, runs.histogram)


def _with_missing_either_way(columns: Columns, runs: Runs, offered: Ints) -> tuple[Floats, Bools]:
    """The sums of two cuts for each cell, and those that are barred. In text, "missing" is a level like the others."""
    last, sizes = runs.starts[1:] - 1, np.diff(runs.starts)
    has_gap = columns.is_missing(runs.keys[last]) & ~columns.is_text[offered.ravel()]
    gaps, gaps_first = last[has_gap], runs.cells.copy()  # missing cells end their run, so they go right
    gaps_first[:, gaps] = 0
    gaps_first[:, runs.starts[:-1][has_gap]] += runs.cells[:, gaps]
    sides = np.stack([running_sums(cells, runs.starts) for cells in (runs.cells, gaps_first)], axis=-1)
    barred = np.zeros((len(runs.keys), 2), dtype=bool)
    barred[:, 1] = ~has_gap.repeat(sizes)
    barred[last] = True
    barred[last[has_gap & (sizes > 1)] - 1, 1] = True  # nothing would go right
    return sides.reshape(len(sides), 2, -1), barred.ravel()


def too_small(sides: Floats, limits: Limits) -> Bools:
    """Whether a child breaks a limit. Of the sums (s, 2, …) the first is its weight, and the last its rows."""
    small: Bools = np.minimum(sides[0, 0], sides[0, 1]) < limits.min_child_weight
    if limits.min_samples_leaf > 1:
        small |= np.minimum(sides[-1, 0], sides[-1, 1]) < limits.min_samples_leaf
    return small


def mean_order_is_exact(amounts: int, limits: Limits) -> bool:
    """Whether the best subset of a text column's levels is sure to be a prefix of them in order of their mean."""
    return amounts == 2 and limits.min_samples_leaf == 1 and not limits.min_child_weight


def judge_of(criterion: Criterion, limits: Limits) -> Judge:
    """The criterion's loss, and ∞ for children that are `too_small`."""

    def loss(sides: Floats) -> Floats:
        children = sides[:-1] if limits.min_samples_leaf > 1 else sides
        return np.where(too_small(sides, limits), np.inf, criterion.loss(children))

    return loss
