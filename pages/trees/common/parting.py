"""The lines on one way to part a node's rows, whether the tree takes it or not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.trees.gains import TIE
from byhand.engine.trees.rules import Condition
from byhand.figures.trees import Names
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.worked import Mark
from byhand.lazy import lazy

from .groups import Group
from .sums import KEPT, Measure, squared_error

BLANK = -1  # the branch of a row that C4.5 leaves out of a column's score


@dataclass(frozen=True, eq=False)
class Parting:
    node: Group
    measure: Measure
    column: int
    taken: Ints  # the branch of each of the node's rows. No branch is empty
    test: Callable[[int], str]  # of a branch
    is_binary: bool = False
    children: Sequence[str] = ()  # the marks of the branches, where the tree has them

    @classmethod
    def in_two(cls, node: Group, measure: Measure, names: Names, left: Condition, *, blanks: bool = True) -> "Parting":
        """Without `blanks`, rows that have no value take neither branch."""
        x = node.x(left.feature)
        is_blank = np.isnan(x)
        goes_left = np.isin(x, left.levels) if left.levels is not None else x <= left.high
        taken = np.where(is_blank, int(not left.missing) if blanks else BLANK, ~goes_left)

        def test(branch: int) -> str:
            if not branch:
                return names.condition(replace(left, missing=left.missing and bool(is_blank.any())))
            missing = blanks and not left.missing and bool(is_blank.any())
            if left.levels is None:
                return names.condition(Condition(left.feature, low=left.high, missing=missing))
            others = np.unique(x[~goes_left & ~is_blank]).astype(int).tolist()
            return names.condition(Condition(left.feature, levels=tuple(others), missing=missing))

        return cls(node, measure, left.feature, taken, test, is_binary=True)

    @lazy
    def name(self) -> str:
        return self.test(0) if self.is_binary else self._feature

    @lazy
    def known(self) -> Group:
        if self.taken.min() > BLANK:
            return self.node
        return self.node.only(self.taken > BLANK, lambda: f"{self._feature} = {_('not blank')}")

    @lazy
    def totals(self) -> Floats:
        """(branches, classes)"""
        totals = np.zeros((self.taken.max() + 1, len(self.known.totals)))
        np.add.at(totals, (self.taken[self.taken > BLANK], self.known.y.astype(int)), self.known.weights)
        return totals

    @lazy
    def impurities(self) -> Floats:
        return self.measure.of(self.totals)

    @lazy
    def remainder(self) -> float:
        return float(np.average(self.impurities, weights=self.totals.sum(axis=1)))

    @lazy
    def gain(self) -> float:
        fall = float(self.measure.of(self.known.totals)) - self.remainder
        return float(fall * self.known.weights.sum() / self.node.weights.sum()) if fall > TIE else 0.0

    def branch(self, b: int) -> Group:
        if b not in self._branches:
            mark = self.children[b] if self.children else ""
            self._branches[b] = self.node.only(self.taken == b, lambda: self.test(b), mark)
        return self._branches[b]

    def before_line(self) -> Worked:
        return self.measure.line(self.known, self._D)

    def branch_line(self, b: int) -> Worked:
        return self.measure.line(self.branch(b), ("D_L", "D_R")[b] if self.is_binary else f"D_{{{b + 1}}}")

    def impurity(self, b: int) -> Expr:
        return operand(self.impurities[b], lambda: self.branch_line(b))

    def remainder_line(self) -> Worked:
        sizes = self.totals.sum(axis=1)
        terms = sizes / sizes.sum() * self.impurities
        numbers = long_sum(
            terms, lambda b: frac(self.branch(b).size, self.known.size) * self.impurity(b), KEPT, whole=KEPT + 1
        )
        if self.measure.criterion == "gini":
            label, formula = _("Weighted Gini index of {split}", split=self.name), r"\mathrm{Gini}(D, A)"
        else:
            label, formula = _("Conditional entropy given {split}", split=self.name), rf"H({self._D} \mid A)"
        return Worked(label, formula, numbers, self.remainder, marks=self._marks)

    def gain_line(self) -> Worked:
        """ID3's and C4.5's."""
        numbers = self._before - operand(self.remainder, self.remainder_line)
        formula = rf"H({self._D}) - H({self._D} \mid A)"
        if self.known is not self.node:
            numbers, formula = frac(self.known.size, self.node.size) * numbers, rf"\rho \, ({formula})"
        label = _("Information gain of {split}", split=self.name)
        return Worked(label, f"g(D, A) = {formula}", numbers, self.gain, marks=self._marks)

    def split_information_line(self) -> Worked:
        parts = [*self.totals.sum(axis=1), self.node.weights[self.taken == BLANK].sum()]
        sizes, blank = np.trim_zeros(np.array(parts)), len(parts) - 1

        def share(b: int) -> Expr:
            if b < blank:
                return frac(self.branch(b).size, self.node.size)
            lacking = self.node.only(self.taken == BLANK, lambda: f"{self._feature} = {_('blank')}")
            return frac(lacking.size, self.node.size)

        label, result = _("Split information of {split}", split=self.name), float(self.measure.of(sizes))
        return Worked(label, r"\mathrm{IV}(A)", self.measure.sum(sizes, share), result, marks=self._marks)

    def ratio_line(self) -> Worked:
        spread = self.split_information_line()
        numbers = frac(operand(self.gain, self.gain_line), spread.ref)
        label = _("Gain ratio of {split}", split=self.name)
        return Worked(label, r"g_R(D, A) = g \,/\, \mathrm{IV}", numbers, self.gain / spread.result, marks=self._marks)

    def binary_lines(self, label: str) -> list[Worked]:
        """The node, its two children, and the gain, which is the line that `label` names and a quiz asks for."""
        after = self.remainder_line().numbers
        assert after
        formula = rf"\Delta {self.measure.symbol}"
        return [
            replace(self.before_line(), label=_("Before the split")),
            *self.children_lines(),
            Worked(label, formula, self._before - after, self.gain, ask=True, marks=self._marks),
        ]

    def children_lines(self) -> list[Worked]:
        return [replace(self.branch_line(b), label=side) for b, side in enumerate((_("Left child"), _("Right child")))]

    def squared_error_line(self) -> Worked:
        numbers = squared_error(self.branch(0), "_L") + squared_error(self.branch(1), "_R")
        label, formula = _("Squared error left by {split}", split=self.name), "m(s) = E_L + E_R"
        return Worked(label, formula, numbers, float(numbers.value()), marks=self._marks)

    @lazy
    def _branches(self) -> dict[int, Group]:
        return {}

    @property
    def _feature(self) -> str:
        return self.node.cells.problem.features[self.column]

    @property
    def _D(self) -> str:
        return "D" if self.known is self.node else r"\tilde{D}"

    @property
    def _before(self) -> Expr:
        return operand(float(self.measure.of(self.known.totals)), self.before_line)

    @property
    def _marks(self) -> list[Mark]:
        return [self.node.mark, *self.children, f"column {self.column}"]
