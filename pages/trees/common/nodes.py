"""A fitted tree with its training rows, and the lines on its nodes."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.trees import Coded
from byhand.engine.trees.cart import DecisionTree
from byhand.engine.trees.multiway import MultiwayTree
from byhand.engine.trees.rules import condition_of
from byhand.engine.trees.tree import Tree
from byhand.engine.trees.walk import Visits, walk
from byhand.figures.trees import Names
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, operand, product
from byhand.lab.cells import Cells
from byhand.lab.origins import counted
from byhand.lazy import lazy

from .groups import Group
from .parting import Parting
from .sums import Measure, mean_line


@dataclass(frozen=True, eq=False)
class Nodes:
    model: DecisionTree | MultiwayTree
    names: Names
    cells: Cells  # the rows that it was grown on
    measure: Measure
    prefix: str = ""  # of its marks, as `TreePlot` takes it

    @property
    def tree(self) -> Tree:
        return self.model.tree_

    def mark(self, node: int) -> str:
        return f"{self.prefix}node {node}"

    def where(self, node: int) -> str:
        return self.group(node).name

    def visits(self, X: Floats) -> Visits:
        """Of rows as the problem codes them. None of them has a part in a branch that no training row took."""
        if isinstance(self.model, DecisionTree):
            return walk(self.tree, X)
        visits = self.model.visits(Coded(X, self.cells.problem.levels))
        return _only(visits, visits.part > 0)

    def ends(self, visits: Visits, split: Bools) -> Visits:
        """The visits at which rows stop, in the tree that has only these splits."""
        is_reached = np.isin(visits.node, self.tree.kept(~split))
        return _only(visits, is_reached & (visits.ends | ~split[visits.node]))

    def leaves(self, split: Bools, top: int = 0) -> Ints:
        kept = self.tree.kept(~split, np.array([top]))
        return np.asarray(kept[~split[kept]])

    def leaf_count(self, split: Bools, top: int = 0) -> Expr:
        leaves = self.leaves(split, top)

        def what() -> str:
            return _("Leaves below {rows}: {n}.", rows=self.where(top), n=len(leaves))

        return counted(len(leaves), what, marks=[*map(self.mark, leaves)])

    def group(self, node: int) -> Group:
        if node not in self._groups:
            visits = self._training
            here = np.flatnonzero(visits.node == node)
            here = here[visits.row[here].argsort()]
            self._groups[node] = Group(
                self.cells,
                visits.row[here],
                visits.part[here],
                lambda: self.names.where(self.tree, node) if node else "",
                self.mark(node),
                partial(self._weight, node),
            )
        return self._groups[node]

    def deciding(self, node: int) -> Group:
        """The rows that give a node its answer: its own, or its parent's if it has none."""
        return self.group(node if self.tree.n_rows[node] else int(self.tree.parent[node]))

    def answer(self, node: int) -> int:
        """As one of the problem's classes."""
        return list(self.names.classes)[int(self.tree.value[node].argmax())]

    def parting(self, node: int) -> Parting:
        """CART's own split."""
        left = condition_of(self.tree, self.tree.child[node])
        return self.as_drawn(node, Parting.in_two(self.group(node), self.measure, self.names, left))

    def as_drawn(self, node: int, parting: Parting) -> Parting:
        """The split that the tree makes, so that its branches light the node's children."""
        children = self.tree.children(node)
        return replace(parting, children=[*map(self.mark, children[self.tree.n_rows[children] > 0])])

    def impurity(self, node: int) -> Expr:
        value = self.tree.impurity[node] * self.measure.per_bit
        return operand(value, lambda: self.measure.line(self.group(node), "t"))

    def mean(self, node: int) -> Expr:
        return operand(self.tree.value[node, 0], lambda: mean_line(self.group(node)))

    def share(self, node: int, k: int) -> Expr:
        """Of class k, as a fraction."""
        group = self.deciding(node)
        return frac(group.of_class(k).size, group.size)

    def prediction_line(self, node: int, label: str) -> Worked:
        """A node's mean, or the share of its answer."""
        value, marks = self.tree.value[node].max(), self.deciding(node).marks
        if not self.names.classes:
            return Worked(label, r"\hat{y}", self.mean(node), value, marks=marks)
        said = {"k": self.names.answer(self.tree, node)}
        return Worked(label, r"P(\text{@k})", self.share(node, self.answer(node)), value, names=said, marks=marks)

    def part(self, visits: Visits, i: int, node: int, name: str) -> Expr:
        """How much of row i reaches a node. Wherever C4.5 finds no branch for it, it goes the way of the known rows."""
        own = visits.row == i
        parts = dict(zip(visits.node[own].tolist(), visits.part[own].tolist(), strict=True))
        shared = [t for t in self.tree.path(node)[1:] if parts[t] != parts[int(self.tree.parent[t])]]

        def line() -> Worked:
            label = _("Part of {row} that reaches {rows}", row=name, rows=self.where(shared[-1]))
            return Worked(label, "w", product(map(self._known_share, shared)), parts[node], marks=[self.mark(node)])

        return operand(parts[node], line) if shared else product([])

    def _known_share(self, node: int) -> Expr:
        parent = int(self.tree.parent[node])
        column = int(self.tree.feature[parent])
        test = f"{self.names.features[column]} = {_('not blank')}"
        below, above = (one.only(~np.isnan(one.x(column)), lambda: test) for one in map(self.group, (node, parent)))
        return frac(below.size, above.size)

    def _weight(self, node: int, i: int) -> Expr:
        return self.part(self._training, i, node, _("row {row}", row=self.cells.name(i)))

    @lazy
    def _training(self) -> Visits:
        return self.visits(self.cells.X)

    @lazy
    def _groups(self) -> dict[int, Group]:
        return {}


def _only(visits: Visits, kept: Bools) -> Visits:
    return Visits(visits.row[kept], visits.node[kept], visits.part[kept], visits.ends[kept])
