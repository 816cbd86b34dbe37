"""Information gain and gain ratio of every column, at every node of a level."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..records import Record
from .columns import Columns
from .impurity import entropy, total, x_log2_x
from .runs import firsts, sorted_runs
from .sums import at_each_cut, running_sums, whole
from .tree import midpoints

TIE = 1e-12  # bits


class Gains(Record):
    """Arrays have one entry for each column, or for a level, a row of those for each node.

    A column is scored on the rows in which it is known.
    """

    usable: Bools  # whether it can split the node at all
    known: Floats  # (d, K): the class weights of those rows
    remainder: Floats  # H(D|A): the branches' weighted mean entropy
    gain: Floats  # the known share × (H(D) − H(D|A))
    split_info: Floats  # the entropy of the branch sizes, with the unknown rows as one more branch
    threshold: Floats  # NaN where each value gets a branch
    counts: Floats  # (branches of all columns, K)
    owner: Ints  # the column of each row of `counts`, plus d for each node before

    @property
    def ratio(self) -> Floats:
        return self.gain / np.where(self.usable, self.split_info, 1)

    @property
    def average_gain(self) -> Floats:
        average: Floats = (self.gain * self.usable).sum(axis=-1) / np.maximum(self.usable.sum(axis=-1), 1)
        return average

    def branches(self, column: int) -> Floats:
        """(branches, K): the class weights of each branch that has rows."""
        counts: Floats = self.counts[self.owner == column]
        return counts

    def at(self, node: int) -> "Gains":
        d = self.gain.shape[1]
        own = self.owner // d == node
        arrays = (self.known, self.remainder, self.gain, self.split_info, self.threshold)
        known, remainder, gain, split_info, threshold = (array[node] for array in arrays)
        return Gains(
            self.usable[node], known, remainder, gain, split_info, threshold, self.counts[own], self.owner[own] % d
        )


def gains(columns: Columns, y: Ints, K: int, rows: Ints, weights: Floats, node: Ints, min_cases: float) -> Gains:
    """Equals: for each node and column, count the classes in each branch, and take the entropies of those counts.

    Entry i is rows[i], of class y[i], in node[i]. A split needs two branches that each weigh `min_cases` or more.
    """
    d, bits, count = len(columns.ranks), columns.bits, int(node.max()) + 1
    parts, unit = whole(weights)
    keys, amounts = columns.keys.take(rows, axis=1), (y == np.arange(K)[:, None]) * parts
    keys, cells, *_ = sorted_runs(columns, keys, node, count, amounts, merge=columns.has_ties)
    if columns.has_missing:
        present = ~columns.is_missing(keys)
        keys, cells = keys[present], cells[:, present]
    owner = keys >> bits
    starts = owner.searchsorted(np.arange(count * d + 1))
    sides = running_sums(cells, starts)
    sides *= unit
    has_cells = starts[1:] > starts[:-1]
    known: Floats = np.zeros((count * d, K))
    known[has_cells] = sides[:, 0].take(starts[1:][has_cells] - 1, axis=1).T

    is_text = columns.is_text.take(owner % d) if columns.has_text else np.zeros(len(owner), dtype=bool)
    text, threshold = is_text.nonzero()[0], np.full(count * d, np.nan)
    counts, branch_owner = cells.take(text, axis=1) * unit, owner.take(text)
    if len(text) < len(owner):
        cuts = _best_cuts(owner, sides, ~is_text, min_cases)
        run = owner.take(cuts)
        below, above = (keys.take(at) % (d << bits) for at in (cuts, cuts + 1))
        threshold[run] = midpoints(columns.high.take(below), columns.low.take(above))
        counts = np.concatenate([counts, sides.take(cuts, axis=2).reshape(K, -1)], axis=1)
        branch_owner = np.concatenate([branch_owner, run, run])
    in_node = np.bincount(node, weights).astype(float).repeat(d)
    usable, *scores = _scores(known, counts.T, branch_owner, in_node, min_cases)
    remainder, gain, split_info, thresholds = (part.reshape(count, d) for part in (*scores, threshold))
    known = known.reshape(count, d, K)
    return Gains(usable.reshape(count, d), known, remainder, gain, split_info, thresholds, counts.T, branch_owner)


def _scores(
    known: Floats, counts: Floats, owner: Ints, in_node: Floats, min_cases: float
) -> tuple[Bools, Floats, Floats, Floats]:
    """`usable`, `remainder`, `gain` and `split_info` of each run, whose node weighs `in_node`."""
    runs, sizes, size = len(known), total(counts), total(known)
    usable = np.bincount(owner, sizes >= min_cases - TIE, runs) >= 2
    H = entropy(np.concatenate([known, counts]))
    remainder = np.bincount(owner, sizes * H[runs:], runs) / np.where(size > 0, size, 1.0)
    known_share = size / in_node
    gain = known_share * (H[:runs] - remainder)
    of_branches = np.bincount(owner, x_log2_x(sizes / in_node.take(owner)), runs)
    split_info = -of_branches - x_log2_x(np.maximum(1 - known_share, 0.0))
    return usable, remainder, np.where(gain > TIE, gain, 0.0), split_info


def _best_cuts(owner: Ints, sides: Floats, is_number: Bools, min_cases: float) -> Ints:
    """In each run of numbers that can be cut, the first cell after which a cut leaves the least entropy."""
    cells = is_number.nonzero()[0]
    if len(cells) < len(owner):
        sides = sides.take(cells, axis=2)
    sizes = total(sides.T)
    allowed = (np.minimum(sizes[:, 0], sizes[:, 1]) >= max(min_cases - 1e-9, 1e-9)).nonzero()[0]
    cells, remainder = cells.take(allowed), at_each_cut(_remainder, sides).take(allowed)
    owner = owner.take(cells)
    if not len(cells):
        return cells
    least = np.full(owner[-1] + 1, np.inf)
    np.minimum.at(least, owner, remainder)
    tied = (remainder <= least.take(owner) + TIE).nonzero()[0]
    return cells.take(tied.take(firsts(owner.take(tied))))


@np.errstate(invalid="ignore")  # a cut with an empty side is not allowed
def _remainder(sides: Floats) -> Floats:
    """H(D|A) = Σ |Dᵢ|/|D| · H(Dᵢ), from the class weights (K, 2, cuts) of each cut's two branches."""
    sizes = total(sides.T)
    return total(sizes * entropy(sides.T, sizes)) / total(sizes)
