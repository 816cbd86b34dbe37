"""A tree as arrays with one entry for each node. Nothing here recurses, so depth is no limit."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from enum import IntEnum
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np

from ...lazy import lazy
from ...stopping import checkpoint
from ..arrays import Bools, Floats, Ints
from ..records import Record, read_only
from .impurity import shares

LEVEL_BITS = 32  # a route's key is node << LEVEL_BITS | level
NO_ROUTES: Ints = np.empty((0, 2), dtype=np.intp)
TIE = 1e-11  # losses this close, relative to their size, are equal
FINE_TIE = 2.0**-48  # the same where a light row may be all that tells two splits apart
_STILL_WALKING = 0.7  # walks that have ended are carried along until the others are fewer than this share


class Stop(IntEnum):
    """Why a node is a leaf."""

    SPLIT = 0  # it is not one
    PURE = 1
    MAX_DEPTH = 2
    MIN_SAMPLES_SPLIT = 3
    NO_SPLIT = 4  # its rows are alike in every column that is left
    SMALL_CHILD = 5  # every split breaks min_samples_leaf or min_child_weight
    SMALL_GAIN = 6
    MAX_LEAF_NODES = 7
    PRUNED = 8
    EMPTY = 9  # a multiway branch that no training row took


class Tree(Record):
    """Node 0 is the root. A node's children are adjacent and come after it. An ensemble is a Tree with many roots.

    A row takes branch 0 if its number is ≤ `threshold` and branch 1 if not. Text follows `routes`.
    """

    totals: Floats  # (nodes, ·): the weight of each class; (Σw, Σwy) for a number; (H, G) in XGBoost
    value: Floats  # (nodes, outputs): class shares, or the one number that the node predicts
    weight: Floats
    n_rows: Ints
    impurity: Floats
    stop: Ints  # a `Stop`
    feature: Ints  # −1 at a leaf
    threshold: Floats  # NaN at a leaf and for text; infinity parts the missing cells from the rest
    child: Ints  # the first child, and −1 at a leaf
    n_children: Ints
    missing: Ints  # the branch of a missing cell or of a level without a route; −1 ends the walk at this node
    gain: Floats  # impurity less the children's weighted mean impurity, and 0 at a leaf
    routes: Ints  # (·, 2): key and branch, sorted by key
    roots: Ints

    symbols: ClassVar = {"leaves": "n_leaves", "feature": "feature", "threshold": "threshold"}

    @classmethod
    def join(cls, trees: Sequence["Tree"]) -> Self:
        """The trees side by side, with their roots in order."""
        sizes = [len(tree) for tree in trees]
        starts = np.cumsum([0, *sizes[:-1]])
        arrays = {name: np.concatenate([getattr(tree, name) for tree in trees]) for name in _PER_NODE}
        arrays["child"] += np.repeat(starts, sizes) * (arrays["child"] >= 0)
        moved = [t.routes + np.array([at << LEVEL_BITS, 0]) for t, at in zip(trees, starts, strict=True) if t.has_text]
        roots = np.concatenate([tree.roots for tree in trees]) + starts.repeat([len(tree.roots) for tree in trees])
        return cls(**arrays, routes=np.concatenate([NO_ROUTES, *moved]), roots=roots)

    def __len__(self) -> int:
        return len(self.feature)

    @property
    def has_text(self) -> bool:
        return len(self.routes) > 0

    @lazy
    def is_leaf(self) -> Bools:
        is_leaf: Bools = read_only(self.child < 0)
        return is_leaf

    @lazy
    def _is_split(self) -> Bools:
        is_split: Bools = read_only(~self.is_leaf)
        return is_split

    @property
    def n_leaves(self) -> int:
        return int(self.is_leaf.sum())

    @lazy
    def parent(self) -> Ints:
        """−1 at a root."""
        parent = np.full(len(self), -1)
        parent[self.children(np.arange(len(self)))] = np.repeat(np.arange(len(self)), self.n_children)
        parent.setflags(write=False)
        return parent

    @lazy
    def depth(self) -> Ints:
        depth = np.zeros(len(self), dtype=np.intp)
        for level, nodes in enumerate(self.layers()):
            depth[nodes] = level
        depth.setflags(write=False)
        return depth

    def children(self, nodes: Ints | int) -> Ints:
        """The children of one node, or of several in turn."""
        nodes = np.atleast_1d(nodes)
        return ranges(self.child[nodes], self.n_children[nodes])

    def layers(self, tops: Ints | None = None, closed: Bools | None = None) -> Iterator[Ints]:
        """The nodes at each depth from `tops` (the roots) down, but for those below a `closed` node."""
        nodes = self.roots if tops is None else tops
        while len(nodes):
            yield nodes
            nodes = self.children(nodes if closed is None else nodes[~closed[nodes]])

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to `node`."""
        path = [int(node)]
        while self.parent[path[-1]] >= 0:
            path.append(int(self.parent[path[-1]]))
        return path[::-1]

    def branch_levels(self, node: int) -> list[list[int]]:
        """For a split on text, the level codes that each branch takes."""
        keys, branches = self.routes[self.routes[:, 0] >> LEVEL_BITS == node].T
        return [(keys[branches == b] - (int(node) << LEVEL_BITS)).tolist() for b in range(self.n_children[node])]

    def apply(self, X: Floats, start: Ints | int = 0) -> Ints:
        """The node at which each row of a coded table ends: (n,), or (len(start), n) from several roots."""
        cells, gaps = X.ravel(), bool(np.isnan(X).any())
        ends = np.repeat(start, len(X))
        offsets = np.tile(np.arange(len(X)) * X.shape[1], np.size(start))
        walking, at, missing = np.arange(len(ends)), ends, self.missing if gaps or self.has_text else None
        while len(at):
            checkpoint()
            taken = branch(cells.take(offsets + self.feature.take(at)), at, self.threshold, missing, self.routes)
            below = self.child.take(at)
            if missing is None:
                below += taken  # which is 0 at a leaf
            else:
                below = np.where((below < 0) | (taken < 0), -1, below + taken)
            at = np.maximum(at, below)  # a child comes after its parent, so an ended walk stays where it is
            going = self._is_split.take(at) if missing is None else below >= 0
            if np.count_nonzero(going) < _STILL_WALKING * len(at):
                ends[walking], places = at, going.nonzero()[0]
                walking, at, offsets = walking.take(places), at.take(places), offsets.take(places)
        return ends.reshape(*np.shape(start), len(X))

    def decision_path(self, row: Floats) -> list[int]:
        return self.path(self.apply(row[None])[0])

    def rows_at(self, X: Floats, node: int) -> Ints:
        """The rows of a coded table that pass through `node`."""
        rows = np.arange(len(X))
        for above, below in pairwise(self.path(node)):
            x, at = X[rows, self.feature[above]], np.full(len(rows), above)
            rows = rows[self.child[above] + branch(x, at, self.threshold, self.missing, self.routes) == below]
        return rows

    def kept(self, closed: Bools | None = None, tops: Ints | None = None) -> Ints:
        """The nodes that `pruned` keeps: its node i is this tree's node `kept[i]`."""
        return np.sort(np.concatenate(list(self.layers(tops, closed))))

    def pruned(self, closed: Bools | None = None, why: Stop = Stop.PRUNED, tops: Ints | None = None) -> Self:
        """A copy in which the `closed` nodes are leaves. With `tops`, it has only the trees below those nodes."""
        kept = self.kept(closed, tops)
        number = np.full(len(self) + 1, -1)  # the spare last entry keeps a leaf's child at −1
        number[kept] = np.arange(len(kept))
        arrays: dict[str, Any] = {name: getattr(self, name)[kept] for name in _PER_NODE}
        arrays["child"] = number[arrays["child"]]
        cut = (arrays["child"] < 0) & ~self.is_leaf[kept]
        for name, blank in {"feature": -1, "threshold": np.nan, "n_children": 0, "gain": 0, "stop": why}.items():
            arrays[name][cut] = blank
        owner = self.routes[:, 0] >> LEVEL_BITS
        routes = self.routes + np.outer(number[owner] - owner, [1 << LEVEL_BITS, 0])
        roots = np.sort(number[self.roots if tops is None else tops])
        return replace(self, **arrays, routes=routes[number[self.child[owner]] >= 0], roots=roots)

    def importances(self, columns: int) -> Floats:
        """Each column's share of the fall in weight × impurity over all splits."""
        split = ~self.is_leaf
        return shares(np.bincount(self.feature[split], (self.weight * self.gain)[split], columns))


_PER_NODE = [entry.name for entry in fields(Tree) if entry.name not in ("routes", "roots")]


def ranges(starts: Ints, counts: Ints) -> Ints:
    """`range(start, start + count)` for each pair, end to end."""
    joined: Ints = (starts - counts.cumsum() + counts).repeat(counts) + np.arange(counts.sum())
    return joined


def branch(x: Floats, nodes: Ints, threshold: Floats, missing: Ints | None, routes: Ints) -> Ints:
    """The branch that the cell x[i] takes at nodes[i]. `missing` is None where all cells are known to be numbers."""
    taken = (x > threshold.take(nodes)).astype(np.intp)
    if missing is None:
        return taken
    lost = np.isnan(x)
    if len(routes):
        text = np.flatnonzero(np.isnan(threshold[nodes]) & ~lost)
        keys = nodes[text] << LEVEL_BITS | x[text].astype(np.intp)
        found = routes[np.minimum(routes[:, 0].searchsorted(keys), len(routes) - 1)]
        taken[text], lost[text] = found[:, 1], found[:, 0] != keys
    taken[lost] = missing[nodes[lost]]
    return taken


def midpoints(low: Floats, high: Floats) -> Floats:
    """The thresholds between these values, which are infinite where only missing cells go right."""
    middle = low / 2 + high / 2
    return np.where((middle < high) | np.isinf(high), middle, low)  # between adjacent floats it may round up
