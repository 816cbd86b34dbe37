"""Rows on their way down a tree, and what each split does for their loss."""

from typing import NamedTuple, Self

import numpy as np

from ..arrays import Bools, Floats, Ints, Labels
from ..records import Record
from .tree import Tree, branch


class Visits(NamedTuple):
    """This `part` of `row` reaches `node`, and `ends` there or goes on."""

    row: Ints
    node: Ints
    part: Floats
    ends: Bools


def walk(tree: Tree, X: Floats, fractional: bool = False) -> Visits:
    """Every node that each row of a coded table passes.

    With `fractional`, a row that has no branch to take goes down all of them, in the shares of the training weight.
    """
    row, node, part = np.arange(len(X)), np.zeros(len(X), dtype=np.intp), np.ones(len(X))
    layers = []
    while True:
        inner = ~tree.is_leaf[node]
        taken = np.full(len(node), -1)
        x = X[row[inner], tree.feature[node[inner]]]
        taken[inner] = branch(x, node[inner], tree.threshold, tree.missing, tree.routes)
        whole, shared = np.flatnonzero(taken >= 0), np.flatnonzero(inner & (taken < 0) & fractional)
        layers.append((row, node, part, (taken < 0) & ~(inner & fractional)))
        if not len(whole) + len(shared):
            return Visits(*map(np.concatenate, zip(*layers, strict=True)))
        below, copies = tree.children(node[shared]), shared.repeat(tree.n_children[node[shared]])
        part = np.append(part[whole], part[copies] * tree.weight[below] / tree.weight[node[copies]])
        row, node = np.append(row[whole], row[copies]), np.append(tree.child[node[whole]] + taken[whole], below)


class Losses(Record):
    """The summed loss of some rows. A pruned tree loses `at_root` less the `saving` of each split it keeps."""

    rows: int
    at_root: float
    saving: Floats  # (nodes,): the loss with this node as a leaf, less the loss with its children as leaves

    @classmethod
    def of(cls, tree: Tree, visits: Visits, y: Labels, classes: Labels | None = None) -> Self:
        """Wrong answers if the tree predicts `classes`, and otherwise squared errors."""
        answer = tree.value[:, 0] if classes is None else classes[tree.value.argmax(axis=1)]

        def loss(rows: Ints, nodes: Ints | int) -> Floats:
            return np.asarray((y[rows] - answer[nodes]) ** 2 if classes is None else y[rows] != answer[nodes], float)

        moved = visits.node > 0
        row, node, part = visits.row[moved], visits.node[moved], visits.part[moved]
        above = tree.parent[node]
        saving = np.bincount(above, part * (loss(row, above) - loss(row, node)), len(tree)).astype(float)
        return cls(len(y), float(loss(np.arange(len(y)), 0).sum()), saving)

    def total(self, split: Bools) -> float:
        """The loss of the pruning that keeps these splits. Rounding in the difference is not a loss."""
        loss = self.at_root - float(self.saving[split].sum())
        return loss if loss > 1e-13 * self.at_root else 0.0
