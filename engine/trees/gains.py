"""Information gain and gain ratio of every column at one node."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from .impurity import entropy, x_log2_x

TIE = 1e-12  # bits


@dataclass(frozen=True, eq=False)
class Gains:
    """Arrays have one entry for each column. A column is scored on the rows in which it is known."""

    usable: Bools  # whether it can split the node at all
    known: Floats  # (d, K): the class weights of those rows
    remainder: Floats  # H(D|A): the branches' weighted mean entropy
    gain: Floats  # the known share × (H(D) − H(D|A))
    split_info: Floats  # the entropy of the branch sizes, with the unknown rows as one more branch
    threshold: Floats  # NaN where each value gets a branch
    counts: Floats  # (branches of all columns, K)
    owner: Ints  # the column of each row of `counts`

    @property
    def ratio(self) -> Floats:
        return self.gain / np.where(self.usable, self.split_info, 1)

    @property
    def average_gain(self) -> float:
        return float(self.gain[self.usable].mean())

    def branches(self, column: int) -> Floats:
        """(branches, K): the class weights of each branch that has rows."""
        counts: Floats = self.counts[self.owner == column]
        return counts


def gains(X: Floats, y: Ints, weights: Floats, K: int, is_number: Bools, min_cases: float) -> Gains:
    """Score the node that holds these rows. A split needs two branches that each weigh `min_cases` or more."""
    d, total = X.shape[1], weights.sum()
    owner, values, counts = _tally(X, y, weights, K)
    known = np.zeros((d, K))
    np.add.at(known, owner, counts)
    threshold, as_number = np.full(d, np.nan), is_number[owner]
    if as_number.any():
        cut, at, halves = _best_cuts(owner[as_number], values[as_number], counts[as_number], known, min_cases)
        threshold[cut] = at
        owner, counts = np.append(owner[~as_number], cut.repeat(2)), np.vstack([counts[~as_number], halves])

    sizes, size = counts.sum(axis=1), known.sum(axis=1)
    usable = np.bincount(owner, sizes >= min_cases - TIE, d) >= 2
    remainder = np.bincount(owner, sizes * entropy(counts), d) / np.where(size > 0, size, 1)
    gain = size / total * (entropy(known) - remainder)
    split_info = -np.bincount(owner, x_log2_x(sizes / total), d) - x_log2_x((1 - size / total).clip(0))
    return Gains(usable, known, remainder, np.where(gain > TIE, gain, 0), split_info, threshold, counts, owner)


def _tally(X: Floats, y: Ints, weights: Floats, K: int) -> tuple[Ints, Floats, Floats]:
    """For each distinct known value, column by column and rising: its column, itself, and its class weights."""
    order = X.T.argsort(axis=1)
    ordered = np.take_along_axis(X.T, order, axis=1)
    present = ~np.isnan(ordered)
    first = present.copy()
    first[:, 1:] &= ordered[:, 1:] != ordered[:, :-1]
    rows, cell = order[present], first[present].cumsum() - 1
    counts = np.bincount(cell * K + y[rows], weights[rows], first.sum() * K).reshape(-1, K).astype(float)
    return first.nonzero()[0], ordered[first], counts


def _best_cuts(
    owner: Ints, values: Floats, counts: Floats, known: Floats, min_cases: float
) -> tuple[Ints, Floats, Floats]:
    """The columns that can be cut, each one's midpoint of greatest gain, and the class weights of its two halves."""
    running = counts.cumsum(axis=0)
    left = running - (running - counts)[owner.searchsorted(owner)]  # the running sum, begun afresh in each column
    halves = np.stack([left, known[owner] - left], axis=1)
    halves[halves < 1e-9] = 0  # what rounding leaves of fractional weights
    sizes = halves.sum(axis=2)
    cells = np.flatnonzero((sizes[:-1].min(axis=1) >= min_cases - 1e-9) & (owner[:-1] == owner[1:]))
    remainder = (sizes[cells] * entropy(halves[cells])).sum(axis=1) / sizes[cells].sum(axis=1)
    least = np.full(len(known), np.inf)
    np.minimum.at(least, owner[cells], remainder)
    tied = cells[remainder <= least[owner[cells]] + TIE]
    columns, first = np.unique(owner[tied], return_index=True)
    low, high = values[tied[first]], values[tied[first] + 1]
    middle = low / 2 + high / 2
    return columns, np.where(middle < high, middle, low), halves[tied[first]].reshape(-1, known.shape[1])
