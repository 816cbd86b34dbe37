"""A multiway tree while it grows, level by level. Each finished level is a `Tree` whose nodes are numbered from 0."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from .columns import Columns
from .gains import Gains, gains
from .impurity import entropy, shares, total
from .runs import firsts
from .tree import LEVEL_BITS, NO_ROUTES, Stop, Tree, branch, ranges

_ONE_ROW = 1 - 1e-9


class Entries(NamedTuple):
    """Rows in the nodes of a level. A row whose branch was unknown is in several, with a part of its weight in each."""

    rows: Ints
    weights: Floats
    node: Ints

    def only(self, nodes: Bools) -> "Entries":
        """Those in these nodes, which are numbered afresh."""
        if np.count_nonzero(nodes) == len(nodes):
            return self
        kept = nodes.take(self.node).nonzero()[0]
        return Entries(self.rows.take(kept), self.weights.take(kept), (nodes.cumsum() - 1).take(self.node.take(kept)))

    def vary(self, columns: Columns, nodes: Bools) -> Bools:
        """Whether each of these nodes has two known values in some column."""
        rows, _, node = self.only(nodes)
        low, high = np.full((2, len(columns.values), np.count_nonzero(nodes)), np.nan)
        for j, cells in enumerate(columns.values.take(rows, axis=1)):
            np.fmin.at(low[j], node, cells)
            np.fmax.at(high[j], node, cells)
        return np.asarray((high > low).any(axis=0))


class Leaves(NamedTuple):
    """The first fields of a `Tree`."""

    totals: Floats
    value: Floats
    weight: Floats
    n_rows: Ints
    impurity: Floats
    stop: Ints


class Branching:
    """The first always[j] values of column j get a branch even where no row has them."""

    def __init__(self, columns: Columns, y: Ints, n_classes: int, always: Ints, min_cases: float) -> None:
        self.columns, self.y, self.n_classes, self.always, self.min_cases = columns, y, n_classes, always, min_cases
        self.entries = Entries(np.arange(len(y)), np.ones(len(y)), np.zeros(len(y), dtype=np.intp))
        self.levels: list[Tree] = []
        self.first = 0  # the number of the newest level's first node
        self.newest = self._leaves(np.zeros((1, n_classes)))

    def impure(self) -> Ints:
        """The nodes of the newest level that hold more than one class."""
        is_mixed: Bools = self.newest.stop == Stop.MAX_DEPTH.value
        self.entries = self.entries.only(is_mixed)
        return is_mixed.nonzero()[0] + self.first

    def gains(self) -> Gains:
        """Of every column, at each node that `impure` gave."""
        rows, weights, node = self.entries
        return gains(self.columns, self.y.take(rows), self.n_classes, rows, weights, node, self.min_cases)

    def split(self, nodes: Ints, found: Gains, column: Ints, worth: Bools) -> None:
        """Of the nodes that `impure` gave, split those that are `worth` it, each on its `column`."""
        level, nodes = self.newest, nodes - self.first
        level.stop[nodes] = np.where(worth, Stop.SPLIT.value, Stop.SMALL_GAIN.value)
        if np.count_nonzero(barred := np.asarray(~found.usable.any(axis=1))):
            varies = self.entries.vary(self.columns, barred)
            level.stop[nodes[barred]] = np.where(varies, Stop.SMALL_CHILD.value, Stop.NO_SPLIT.value)
        if not np.count_nonzero(worth):
            return
        self.entries, nodes, count = self.entries.only(worth), nodes[worth], len(level.stop)
        feature, threshold, missing = np.full(count, -1), np.full(count, np.nan), np.full(count, -1)
        feature[nodes], threshold[nodes] = column[worth], found.threshold[worth, column[worth]]

        at = nodes.take(self.entries.node)
        x = self.columns.values.take(feature.take(at) * len(self.y) + self.entries.rows)
        routes = self._routes(nodes, feature, threshold, at, x) if self.columns.has_text else NO_ROUTES
        n_children = np.bincount(routes[:, 0] >> LEVEL_BITS, minlength=count) + 2 * ~np.isnan(threshold)
        first_child, parent = n_children.cumsum() - n_children, np.arange(count).repeat(n_children)
        self._descend(branch(x, at, threshold, missing, routes), first_child.take(at), n_children.take(at), parent)
        self.newest = below = self._leaves(level.value.take(parent, axis=0))

        gain = np.zeros(count)
        left_over = np.bincount(parent, below.weight * below.impurity)[nodes] / level.weight[nodes]
        gain[nodes] = np.maximum(level.impurity[nodes] - left_over, 0)
        child = np.where(n_children, count + first_child, -1)  # the next level comes right after this one
        self.levels.append(Tree(*level, feature, threshold, child, n_children, missing, gain, routes, np.arange(0)))
        self.first += count

    def tree(self) -> Tree:
        count = len(self.newest.stop)
        none, no_children = np.full(count, -1), np.zeros(count, dtype=np.intp)
        shape = none, np.full(count, np.nan), none, no_children, none, np.zeros(count)
        last = Tree(*self.newest, *shape, NO_ROUTES, np.arange(0))
        return replace(Tree.join([*self.levels, last]), roots=np.arange(1))

    def _leaves(self, inherited: Floats) -> Leaves:
        """Leaves that hold the entries. One that has none predicts `inherited` (nodes, K), as its parent does."""
        (count, K), (rows, weights, node) = inherited.shape, self.entries
        totals = np.bincount(node * K + self.y.take(rows), weights, count * K).reshape(count, K).astype(float)
        n_rows, weight = np.bincount(node, minlength=count), total(totals)
        # Slivers of shared-out rows would otherwise be chased through split after useless split.
        is_pure = weight - totals.max(axis=1) < _ONE_ROW
        stop = np.where(is_pure, np.where(n_rows, Stop.PURE.value, Stop.EMPTY.value), Stop.MAX_DEPTH.value)
        n = np.where(weight > 0, weight, 1.0)
        value = np.where(n_rows[:, None], shares(totals, n), inherited)
        return Leaves(totals, value, weight, n_rows, entropy(totals, n), stop)

    def _routes(self, nodes: Ints, feature: Ints, threshold: Floats, at: Ints, x: Floats) -> Ints:
        """A branch for each value, where `nodes` have no threshold. The entries are `at` them, with cells x."""
        by_value = np.isnan(threshold)
        named, seen = nodes[by_value[nodes]], by_value.take(at) & ~np.isnan(x)
        always = ranges(named << LEVEL_BITS, self.always[feature[named]])
        keys = np.sort(np.concatenate([always, at[seen] << LEVEL_BITS | x[seen].astype(np.intp)]))
        keys = keys.take(firsts(keys))
        owner = keys >> LEVEL_BITS
        return np.column_stack([keys, np.arange(len(keys)) - owner.searchsorted(owner)])

    def _descend(self, taken: Ints, first_child: Ints, n_children: Ints, parent: Ints) -> None:
        """Each entry goes down the branch `taken`. If that is unknown it joins all, in proportion to their weight."""
        rows, weights, _ = self.entries
        self.entries = Entries(rows, weights, first_child + taken)
        if not np.count_nonzero(unknown := taken < 0):
            return
        known = Entries(rows[~unknown], weights[~unknown], self.entries.node[~unknown])
        share = np.bincount(known.node, known.weights, len(parent)).astype(float)
        share /= np.bincount(parent, share)[parent]
        copies = np.flatnonzero(unknown).repeat(n_children[unknown])
        to = ranges(first_child[unknown], n_children[unknown])
        copies, to = copies[share[to] > 0], to[share[to] > 0]
        shared = Entries(rows[copies], weights[copies] * share[to], to)
        self.entries = Entries(*(np.concatenate(parts) for parts in zip(known, shared, strict=True)))
