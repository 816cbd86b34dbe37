"""Information gain and gain ratio of every column, at every node of a level."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from .columns import Columns
from .criteria import ClassImpurity
from .impurity import entropy, x_log2_x
from .scan import running_sums, tally
from .splits import Cuts, midpoints

TIE = 1e-12  # bits


@dataclass(frozen=True, eq=False)
class Gains:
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
        average: Floats = (self.gain * self.usable).sum(axis=-1) / self.usable.sum(axis=-1).clip(1)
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


def gains(columns: Columns, classes: ClassImpurity, rows: Ints, weights: Floats, node: Ints, min_cases: float) -> Gains:
    """Entry i is rows[i] in node[i]. A split needs two branches that each weigh `min_cases` or more."""
    d, bits, count = len(columns.ranks), columns.bits, int(node.max()) + 1
    _, stats, unit, _ = classes.of(rows).in_fixed_point(weights)
    keys = columns.ranks.take(rows, axis=1) + (node * d + np.arange(d)[:, None] << bits)
    keys, cells, _ = tally(columns, keys, count * d, stats, merge=columns.has_ties)
    cells[0] -= cells[1:].sum(axis=0)
    if columns.has_missing:
        present = keys & columns.missing != columns.missing
        keys, cells = keys[present], cells[:, present]
    owner = keys >> bits
    starts = owner.searchsorted(np.arange(count * d + 1))
    sides, known = (sums * unit for sums in running_sums(cells, starts))
    left, right = sides[:, 0], sides[:, 1]

    is_text, threshold = np.tile(columns.is_text, count).take(owner), np.full(count * d, np.nan)
    cuts = _best_cuts(owner, left, right, ~is_text, min_cases)
    below, above = (keys[at] % (d << bits) for at in (cuts, cuts + 1))
    threshold[owner[cuts]] = midpoints(columns, Cuts(below, above))
    owner = np.concatenate([owner[is_text], owner[cuts], owner[cuts]])
    counts = np.hstack([cells[:, is_text] * unit, left[:, cuts], right[:, cuts]]).T

    sizes, size, total = counts.sum(axis=1), known.sum(axis=0), np.bincount(node, weights).repeat(d)
    usable = np.bincount(owner, sizes >= min_cases - TIE, count * d) >= 2
    remainder = np.bincount(owner, sizes * entropy(counts), count * d) / np.where(size > 0, size, 1)
    gain = size / total * (entropy(known.T) - remainder)
    split_info = -np.bincount(owner, x_log2_x(sizes / total[owner]), count * d) - x_log2_x((1 - size / total).clip(0))
    remainder, gain, split_info, threshold = np.reshape(
        [remainder, np.where(gain > TIE, gain, 0), split_info, threshold], (4, count, d)
    )
    known = known.T.reshape(count, d, -1)
    return Gains(usable.reshape(count, d), known, remainder, gain, split_info, threshold, counts, owner)


def _best_cuts(owner: Ints, left: Floats, right: Floats, is_number: Bools, min_cases: float) -> Ints:
    """In each run of numbers that can be cut, the first cell after which a cut leaves the least entropy."""
    sizes = left.sum(axis=0), right.sum(axis=0)
    cells = np.flatnonzero(is_number & (np.minimum(*sizes) >= max(min_cases - 1e-9, 1e-9)))
    # A side's weight × entropy is w log w − Σ wₖ log wₖ.
    mixed = x_log2_x(sizes[0]) + x_log2_x(sizes[1]) - (x_log2_x(left) + x_log2_x(right)).sum(axis=0)
    remainder, owner = mixed[cells] / (sizes[0] + sizes[1])[cells], owner[cells]
    least = np.full(owner.max(initial=0) + 1, np.inf)
    np.minimum.at(least, owner, remainder)
    tied = np.flatnonzero(remainder <= least[owner] + TIE)
    first: Ints = cells[tied[np.diff(owner[tied], prepend=-1) > 0]]
    return first
