"""A multiway tree, level by level. While it grows, each level is a `Tree` whose nodes are numbered from 0."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from .columns import Columns
from .criteria import ClassImpurity
from .impurity import entropy, shares
from .tree import LEVEL_BITS, NO_ROUTES, Tree, branch, ranges


class Entries(NamedTuple):
    """Rows in the nodes of a level. A row whose branch was unknown is in several, with a part of its weight in each."""

    rows: Ints
    weights: Floats
    node: Ints

    def only(self, nodes: Bools) -> "Entries":
        """Those in these nodes, which are numbered afresh."""
        kept = nodes.take(self.node).nonzero()[0]
        return Entries(self.rows.take(kept), self.weights.take(kept), (nodes.cumsum() - 1).take(self.node.take(kept)))

    def vary(self, columns: Columns, nodes: Bools) -> Bools:
        """Whether each of these nodes has two known values in some column."""
        rows, _, node = self.only(nodes)
        cells, (low, high) = columns.values[:, rows].T, np.full((2, nodes.sum(), len(columns.values)), np.nan)
        np.fmin.at(low, node, cells)
        np.fmax.at(high, node, cells)
        return np.asarray((high > low).any(axis=1))


def blank_level(entries: Entries, classes: ClassImpurity, inherited: Floats) -> Tree:
    """Leaves that hold these entries. One that has none predicts `inherited` (nodes, K), as its parent does."""
    (count, K), (rows, weights, node) = inherited.shape, entries
    totals = np.bincount(node * K + classes.y.take(rows), weights, count * K).reshape(count, K).astype(float)
    n_rows = np.bincount(node, minlength=count)
    value = np.where(n_rows[:, None], shares(totals), inherited)
    (feature, child, missing), (stop, n_children) = np.full((3, count), -1), np.zeros((2, count), dtype=np.intp)
    shape = feature, np.full(count, np.nan), child, n_children, missing, np.zeros(count)
    return Tree(totals, value, totals.sum(axis=1), n_rows, entropy(totals), stop, *shape, NO_ROUTES, np.arange(count))


def branch_out(
    level: Tree, nodes: Ints, entries: Entries, columns: Columns, classes: ClassImpurity, always: Ints
) -> tuple[Tree, Tree, Entries]:
    """Split `nodes`, which have their column and threshold. Returns the level, the next, and the next one's entries.

    The first always[j] values of column j get a branch even where no row has them.
    """
    rows, weights, at = entries.rows, entries.weights, nodes.take(entries.node)
    x = columns.values[level.feature.take(at), rows]
    by_value = np.isnan(level.threshold)
    named, seen = nodes[by_value[nodes]], by_value.take(at) & ~np.isnan(x)
    keys = np.union1d(
        ranges(named << LEVEL_BITS, always[level.feature[named]]), at[seen] << LEVEL_BITS | x[seen].astype(np.intp)
    )
    owner = keys >> LEVEL_BITS
    routes = np.column_stack([keys, np.arange(len(keys)) - owner.searchsorted(owner)])
    level.n_children[:] = np.bincount(owner, minlength=len(level)) + 2 * ~by_value
    level.child[nodes] = (level.n_children.cumsum() - level.n_children)[nodes]
    parent = np.arange(len(level)).repeat(level.n_children)

    taken = branch(x, at, level.threshold, level.missing, routes)
    entries = Entries(rows, weights, level.child.take(at) + taken)
    if (unknown := taken < 0).any():  # such a row joins every branch, in proportion to their known weight
        known = Entries(rows[~unknown], weights[~unknown], entries.node[~unknown])
        share = np.bincount(known.node, known.weights, len(parent)).astype(float)
        share /= np.bincount(parent, share)[parent]
        copies, to = np.flatnonzero(unknown).repeat(level.n_children[at[unknown]]), level.children(at[unknown])
        copies, to = copies[share[to] > 0], to[share[to] > 0]
        shared = Entries(rows[copies], weights[copies] * share[to], to)
        entries = Entries(*(np.concatenate(parts) for parts in zip(known, shared, strict=True)))
    below = blank_level(entries, classes, level.value[parent])
    left_over = np.bincount(parent, below.weight * below.impurity)[nodes] / level.weight[nodes]
    level.gain[nodes] = np.maximum(level.impurity[nodes] - left_over, 0)
    return replace(level, routes=routes), below, entries


def joined(levels: list[Tree]) -> Tree:
    for level in levels:
        level.child[level.child >= 0] += len(level)  # from the start of the next level to the start of its own
    return replace(Tree.join(levels), roots=np.arange(1))
