"""How a tree, or a pruning of it, does on some rows."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Bools, Ints
from byhand.engine.trees.walk import Visits
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, operand, total
from byhand.lab.brevity import long_sum
from byhand.lab.cells import Cells
from byhand.lazy import lazy

from .groups import Group
from .nodes import Nodes
from .sums import squared_error


def leaves_error_line(nodes: Nodes, split: Bools) -> Worked:
    """Of a regression tree, on its own rows."""
    leaves, tree = nodes.leaves(split), nodes.tree
    errors, marks = (tree.weight * tree.impurity)[leaves], [*map(nodes.mark, leaves)]
    numbers = long_sum(errors, lambda m: squared_error(nodes.group(leaves[m])), marks=marks)
    label = _("Squared error of all leaves")
    return Worked(label, r"\sum_t \sum (y_i - c_t)^2", numbers, float(numbers.value()), marks=marks)


@dataclass(frozen=True, eq=False)
class Tested:
    """`split` is always the mask of the nodes that are split."""

    nodes: Nodes
    cells: Cells

    @lazy
    def visits(self) -> Visits:
        return self.nodes.visits(self.cells.X)

    def reaching(self, node: int) -> Ints:
        return np.sort(self.visits.row[self.visits.node == node])

    def answers(self, split: Bools) -> Ints:
        """Each row's class."""
        ends, value = self.nodes.ends(self.visits, split), self.nodes.tree.value
        votes = np.zeros((len(self.cells.rows), value.shape[1]))
        np.add.at(votes, ends.row, ends.part[:, None] * value[ends.node])
        return np.asarray(self._classes[votes.argmax(axis=1)])

    def judged(self, split: Bools, *, right: bool) -> Group:
        """The rows that the tree gets right, or wrong. One that C4.5 shares out counts in parts."""
        nodes, cells, ends = self.nodes, self.cells, self.nodes.ends(self.visits, split)
        counts = (self._classes[nodes.tree.value[ends.node].argmax(axis=1)] == cells.Y[ends.row]) == right
        weights = np.bincount(ends.row[counts], ends.part[counts], len(cells.rows)).astype(float).round(14)
        rows = np.flatnonzero(weights)

        def part(i: int) -> Expr:
            name = _("row {row}", row=cells.name(i))
            return total(nodes.part(self.visits, i, end, name) for end in ends.node[counts & (ends.row == i)].tolist())

        return Group(
            cells, rows, weights[rows], lambda: _("a right answer") if right else _("a wrong answer"), "", part
        )

    def accuracy_line(self, label: str, split: Bools, errors: float, *, ask: bool = False) -> Worked:
        n, right = len(self.cells.rows), self.judged(split, right=True)
        numbers, formula = frac(right.size, self.cells.n), r"\frac{1}{n} \sum [\hat{y}_i = y_i]"
        return Worked(label, formula, numbers, round(n - errors, 9) / n, ask=ask, marks=right.marks)

    def error_line(self, label: str, split: Bools, error: float, *, ask: bool = False) -> Worked:
        if self.nodes.names.classes:
            loss, formula = self.judged(split, right=False).size, r"\frac{1}{n} \sum [\hat{y}_i \ne y_i]"
            return Worked(label, formula, frac(loss, self.cells.n), error, ask=ask)
        numbers = frac(self._squares(split, label), self.cells.n)
        return Worked(label, r"\frac{1}{n} \sum (y_i - \hat{y}_i)^2", numbers, float(numbers.value()), ask=ask)

    def _squares(self, split: Bools, of: str) -> Expr:
        nodes, cells, ends = self.nodes, self.cells, self.nodes.ends(self.visits, split)
        leaves = ends.node[ends.row.argsort()]
        means = nodes.tree.value[leaves, 0]
        squares = np.where(np.isclose(cells.Y, means, 1e-15, 0), 0, (cells.Y - means) ** 2)

        def line() -> Worked:
            numbers = long_sum(squares, lambda i: (cells.y(i) - nodes.mean(leaves[i])) ** 2, marks=cells.rows)
            label = _("{name}: the sum of squares", name=of)
            return Worked(label, r"\sum (y_i - \hat{y}_i)^2", numbers, squares.sum(), marks=cells.rows)

        return operand(squares.sum(), line)

    @property
    def _classes(self) -> Ints:
        return np.array(list(self.nodes.names.classes))
