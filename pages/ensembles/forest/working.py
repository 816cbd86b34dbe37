"""The lines inside a forest's trees. Each opens down to the cells, and to how often a tree drew each row."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.trees.tree import Tree
from byhand.figures.trees import Names
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import folded_sum, long_sum
from byhand.lab.origins import drawn

from ..parts import Part
from .fit import Forest


@dataclass(frozen=True, eq=False)
class Member:
    """Tree m. c is how often it drew a row, and k a place among the forest's classes, or 0 for a number."""

    forest: Forest
    m: int

    @property
    def tree(self) -> Tree:
        return self.forest.trees[self.m - 1].tree

    def answer(self, x: Floats, k: int) -> Worked:
        line = self.value(int(self.tree.apply(x[None])[0]), k)
        return replace(line, marks=[*line.marks, f"tree {self.m}"])

    def value(self, node: int, k: int) -> Worked:
        """The mean of y over a node's draws, or the share of them that are of class k."""
        problem, part, result = self.forest.problem, self._part(node), self.tree.value[node, k]
        if self.forest.classes is None:
            numbers = part.sum(self._counts * problem.y, lambda i: self._c(i) * problem.cells.y(i)) / self.n(node)
            return Worked(
                self._label(_("mean"), node), r"\bar y = \frac{\sum c\,y}{n}", numbers, result, marks=part.marks
            )
        own, name = part.only(problem.y == self.forest.classes[k]), problem.classes[self.forest.classes[k]]
        numbers = own.sum(self._counts, self._c) / self.n(node)
        label = self._label(_("share of {name}", name=name), node)
        return Worked(label, r"p_k = \frac{\sum_{y = k} c}{n}", numbers, result, marks=part.marks)

    def n(self, node: int) -> Expr:
        draws = round(self.tree.weight[node])

        def line() -> Worked:
            part = self._part(node)
            numbers = part.sum(self._counts, self._c)
            return Worked(self._label(_("draws"), node), r"n = \sum c", numbers, draws, marks=part.marks)

        return operand(draws, line)

    def impurity(self, node: int) -> Worked:
        problem, part, values = self.forest.problem, self._part(node), self.tree.value[node]
        if self.forest.classes is None:
            mean, formula = self._valued(node, 0), r"I = \frac{\sum c\,(y - \bar y)^2}{n}"
            squares = self._counts * (problem.y - values[0]) ** 2
            numbers = part.sum(squares, lambda i: self._c(i) * (problem.cells.y(i) - mean) ** 2) / self.n(node)
        else:
            formula, numbers = r"I = 1 - \sum_k p_k^2", 1 - long_sum(values**2, lambda k: self._valued(node, k) ** 2)
        return Worked(self._label(_("impurity"), node), formula, numbers, self.tree.impurity[node], marks=part.marks)

    def fall(self, node: int, label: str = "") -> Worked:
        tree = self.tree

        def impurity(at: int) -> Expr:
            return operand(tree.impurity[at], partial(self.impurity, at))

        left, right = (frac(self.n(child), self.n(node)) * impurity(child) for child in tree.children(node).tolist())
        formula = r"\Delta I = I - \frac{n_L}{n} I_L - \frac{n_R}{n} I_R"
        label = label or self._label(_("fall in impurity"), node)
        return Worked(label, formula, impurity(node) - left - right, tree.gain[node])

    def share(self, column: int) -> Worked:
        """A column's share of the tree's whole fall in impurity."""
        tree, name = self.tree, self.forest.problem.features[column]
        falls, splits, own = (
            tree.weight * tree.gain,
            np.flatnonzero(~tree.is_leaf),
            np.flatnonzero(tree.feature == column),
        )

        def term(node: int) -> Expr:
            return self.n(node) * operand(tree.gain[node], partial(self.fall, node))

        top = long_sum(falls[own], lambda place: term(own[place]), whole=0)
        bottom = folded_sum(falls[splits], lambda place: term(splits[place]), _("all splits"))
        return Worked(
            _("Share of {name} in tree {m}", name=name, m=self.m),
            r"s_t = \frac{\sum_{\text{@own}} n\,\Delta I}{\sum n\,\Delta I}",
            frac(top, bottom),
            falls[own].sum() / falls.sum(),
            names={"own": _("its splits")},
            marks=[f"column {column}"],
        )

    @property
    def _counts(self) -> Floats:
        return np.asarray(self.forest.trees[self.m - 1].counts)

    def _c(self, i: int) -> Expr:
        cells = self.forest.problem.cells
        what = _(
            "How often tree {m} drew row {row} for its bootstrap sample, with seed 0.", m=self.m, row=cells.name(i)
        )
        return drawn(self._counts[i], what, marks=[cells.rows[i]])

    def _valued(self, node: int, k: int) -> Expr:
        return operand(self.tree.value[node, k], partial(self.value, node, k))

    def _part(self, node: int) -> Part:
        return Part.at(self.forest.problem, self.tree, node, np.flatnonzero(self._counts))

    def _label(self, what: str, node: int) -> str:
        where = Names.of(self.forest.problem).where(self.tree, node, most=2)
        return _("Tree {m}, {where}: {what}", m=self.m, where=where, what=what)
