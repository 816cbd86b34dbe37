"""From a scan to splits: the best of each node for the grower, and all of one node for the reader."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from .columns import Columns
from .criteria import Criterion
from .scan import Scan, judge, scan
from .subsets import MOST_LEVELS, every_subset
from .tree import LEVEL_BITS, NO_ROUTES, ranges

TIE = 1e-11  # scores this close, relative to their size, are equal


class Splits(NamedTuple):
    """One split for each of some nodes, as in `Tree`. The routes number those nodes from 0."""

    feature: Ints
    threshold: Floats
    missing: Ints
    routes: Ints


def best_cells(found: Scan, k: int, scale: Floats) -> tuple[Ints, Floats, Floats]:
    """Each node's first cell that ties for its best score, that score, and the slack within which scores tie."""
    starts = found.starts[::k]
    best = np.maximum.reduceat(found.score, starts[:-1])
    slack = TIE * (np.abs(best) + scale)
    tied = (found.score >= (best - slack).repeat(starts[1:] - starts[:-1])).nonzero()[0]
    return tied.take(tied.searchsorted(starts[:-1])), best, slack


def splits_at(
    columns: Columns, criterion: Criterion, found: Scan, offered: Ints, cells: Ints, weight: Floats
) -> Splits:
    """The splits that cut after `cells`, in nodes of this `weight`."""
    mask = (1 << columns.bits) - 1
    keys = found.keys.take(cells)
    run = keys >> columns.bits
    feature = offered.take(run)
    low, high = columns.high[feature, keys & mask], columns.low[feature, found.keys.take(cells + 1) & mask]
    threshold = low / 2 + high / 2
    threshold = np.where(threshold < high, threshold, low)  # between adjacent floats the midpoint may round up
    left = found.left[0].take(cells)
    missing = criterion.missing_branch(left, weight - left)
    if found.missing_left is not None:
        threshold[np.isinf(high)] = np.inf
        has_gap = found.keys[found.starts[run + 1] - 1] & mask == columns.missing
        missing = np.where(has_gap, ~found.missing_left[cells], missing)
    if not columns.has_text:
        return Splits(feature, threshold, missing, NO_ROUTES)

    text = np.flatnonzero(columns.is_text[feature])
    threshold[text] = np.nan
    first, sizes = found.starts[run[text]], np.diff(found.starts)[run[text]]
    owner, places = text.repeat(sizes), ranges(first, sizes)
    rank, side = found.keys[places] & mask, places > cells[owner]
    gap = rank == columns.missing
    missing[owner[gap]] = side[gap]
    level = columns.low[feature[owner[~gap]], rank[~gap]].astype(np.intp)
    routes = np.column_stack([owner[~gap] << LEVEL_BITS | level, side[~gap]])
    return Splits(feature, threshold, missing, routes[routes[:, 0].argsort()])


@dataclass(frozen=True, eq=False)
class Candidates:
    """Every allowed split of one node on one column. The second axis of a pair is left, right."""

    thresholds: Floats  # (c,), rising; NaN for text
    subsets: tuple[tuple[int, ...], ...]  # for text, the level codes that go left; otherwise empty
    missing_left: Bools  # (c,)
    n_rows: Ints  # (c, 2)
    weight: Floats  # (c, 2)
    sums: Floats  # (c, 2, s): of the criterion's statistics
    gain: Floats  # (c,), in the units of `Tree.gain`

    @property
    def best(self) -> int:
        """The first of the best. There must be a candidate."""
        return int(np.argmax(self.gain >= self.gain.max() - TIE * abs(self.gain.max())))

    def sum_by_side(self, x: Floats, amounts: Floats) -> Floats:
        """(c, 2): the sum of `amounts` over the rows of each child, given the node's cells x in this column."""
        gap = np.isnan(x)
        order = x.argsort()
        if self.subsets:
            by_level = np.bincount(x[~gap].astype(np.intp), amounts[~gap])
            left = np.array([by_level[list(subset)].sum() for subset in self.subsets])
        else:
            left = np.append(0, amounts[order].cumsum())[x[order].searchsorted(self.thresholds, side="right")]
        left = left + self.missing_left * amounts[gap].sum()
        return np.column_stack([left, amounts.sum() - left])


@np.errstate(divide="ignore", invalid="ignore")
def candidates(
    columns: Columns,
    criterion: Criterion,
    rows: Ints,
    weights: Floats,
    column: int,
    min_rows: int = 1,
    min_weight: float = 0.0,
) -> Candidates:
    """The splits of the node that holds `rows`. Text of up to MOST_LEVELS levels gets every subset listed."""
    node, offered = np.zeros(len(rows), dtype=np.intp), np.array([[column]])
    summary = criterion.summarise(rows, weights, node, 1)
    stats = np.vstack([summary.stats, np.ones(len(rows))])
    total, counted = np.append(summary.sums, len(rows))[:, None], slice(None if min_rows > 1 else -1)
    allowed = judge(criterion, min_rows, min_weight)

    def score(left: Floats, right: Floats) -> Floats:
        return allowed(left[counted], right[counted])

    exact = len(summary.stats) == 2 and min_rows == 1 and min_weight == 0
    found = scan(columns, columns.ranks[column, rows][None], node, offered, stats, score, exact)
    left, scores, rank = found.left, found.score, found.keys
    subsets: tuple[tuple[int, ...], ...] = ()
    if columns.is_text[column]:
        members = np.tri(len(rank), dtype=bool)
        if len(rank) <= MOST_LEVELS:
            members = every_subset(len(rank))[:, rank.argsort().argsort()]
            left = np.diff(left, prepend=0) @ members.T
            scores = score(left, total - left)
        cells = np.flatnonzero(scores > -np.inf)
        gap, thresholds = rank == columns.missing, np.full(len(cells), np.nan)
        subsets = tuple(
            tuple(np.sort(columns.low[column, rank[m & ~gap]]).astype(int).tolist()) for m in members[cells]
        )
        unseen = criterion.missing_branch(left[0, cells], total[0] - left[0, cells]) == 0
        missing_left = members[cells, gap.argmax()] if gap.any() else unseen
    else:
        cells = np.flatnonzero(scores > -np.inf)
        _, thresholds, missing, _ = splits_at(columns, criterion, found, offered, cells, total[0])
        missing_left = missing == 0
    sums = np.stack([left[:, cells].T, (total - left[:, cells]).T], axis=1)
    gain = np.asarray(scores[cells] - criterion.score(summary.sums))
    gain = np.maximum(gain, 0) / total[0] if criterion.averaged else gain
    n_rows = sums[..., -1].round().astype(np.intp)
    return Candidates(thresholds, subsets, missing_left, n_rows, sums[..., 0], sums[..., :-1], gain)
