"""Every split of one node, for the reader to compare."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from .columns import Columns
from .criteria import Criterion
from .scan import judge, scan
from .splits import TIE, cuts_after, midpoints, side_of_missing
from .subsets import MOST_LEVELS, every_subset, paired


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
    criterion, offered = criterion.of(rows), np.array([[column]])
    stats = np.vstack([criterion.statistics(weights), np.ones(len(rows))])
    total, counted = stats.sum(axis=1, keepdims=True), slice(None if min_rows > 1 else -1)
    allowed = judge(criterion, min_rows, max(min_weight, float(np.finfo(float).tiny)))

    def score(sides: Floats) -> Floats:
        return allowed(sides[counted])

    exact = len(stats) == 3 and min_rows == 1 and min_weight == 0
    found = scan(columns, columns.ranks[column, rows][None], offered, stats, score, exact)
    sides, scores, rank = found.sides, found.score, found.keys
    subsets: tuple[tuple[int, ...], ...] = ()
    if columns.is_text[column]:
        members = np.tri(len(rank), dtype=bool)
        if len(rank) <= MOST_LEVELS:
            members = every_subset(len(rank))[:, rank.argsort().argsort()]
            left = np.diff(sides[:, 0], prepend=0) @ members.T
            sides = paired(left, total - left)
            scores = score(sides)
        cells = np.flatnonzero(scores > -np.inf)
        gap, thresholds = rank == columns.missing, np.full(len(cells), np.nan)
        subsets = tuple(
            tuple(np.sort(columns.low[column, rank[m & ~gap]]).astype(int).tolist()) for m in members[cells]
        )
        missing = np.where(gap.any(), ~members[cells, gap.argmax()], -1)
    else:
        cells = np.flatnonzero(scores > -np.inf)
        thresholds = midpoints(columns, cuts_after(columns, found, offered, cells))
        missing = side_of_missing(columns, found, cells)
    sums = sides[..., cells].T
    missing_left = np.where(missing < 0, criterion.missing_branch(*sums[..., 0].T), missing) == 0
    gain = np.asarray(scores[cells] - criterion.baseline(total[:-1])[0])
    gain = np.maximum(gain, 0) / total[0] if criterion.averaged else gain
    n_rows = sums[..., -1].round().astype(np.intp)
    return Candidates(thresholds, subsets, missing_left, n_rows, sums[..., 0], sums[..., :-1], gain)
