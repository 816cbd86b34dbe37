"""The lines of a joint table. k counts the values of X, and m those of Y."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.information import Dependence, dependence, entropy
from byhand.engine.trees import impurity
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.brevity import short
from byhand.lazy import lazy

from ..common.terms import UNITS, Distribution, Unit

_LONGEST_NAME = 30


@dataclass(frozen=True, eq=False)
class Joint:
    """Counts (K, M) of X's values against Y's. `cell(k, m)` is one of them as an operand."""

    counts: Floats
    cell: Callable[[int, int], Expr]
    x: str
    x_values: list[str]
    y: str
    y_values: list[str]
    unit: Unit

    @classmethod
    def of(
        cls,
        counts: Floats,
        cell: Callable[[int, int], Expr],
        x: str,
        x_values: Sequence[str],
        y: str,
        y_values: Sequence[str],
        unit: Unit,
    ) -> "Joint":
        """Without the values that never occur, and with long names cut short."""
        rows, columns = np.flatnonzero(counts.any(axis=1)).tolist(), np.flatnonzero(counts.any(axis=0)).tolist()
        return cls(
            counts[np.ix_(rows, columns)],
            lambda k, m: cell(rows[k], columns[m]),
            short(x, _LONGEST_NAME),
            [short(x_values[k], _LONGEST_NAME) for k in rows],
            short(y, _LONGEST_NAME),
            [short(y_values[m], _LONGEST_NAME) for m in columns],
            unit,
        )

    @lazy
    def found(self) -> Dependence:
        return dependence(self.counts, self.unit.base)

    def row(self, k: int) -> Distribution:
        """Y, where X has one value."""
        marks = [f"cell {k} {m}" for m in range(len(self.y_values))]
        return Distribution(
            f"{self.x} = {self.x_values[k]}", self.y_values, self.counts[k], lambda m: self.cell(k, m), marks
        )

    def column(self, m: int) -> Distribution:
        marks = [f"cell {k} {m}" for k in range(len(self.x_values))]
        return Distribution(
            f"{self.y} = {self.y_values[m]}", self.x_values, self.counts[:, m], lambda k: self.cell(k, m), marks
        )

    @lazy
    def px(self) -> Distribution:
        sums, marks = self.counts.sum(axis=1), [f"x {k}" for k in range(len(self.x_values))]
        return Distribution("P(X)", self.x_values, sums, lambda k: operand(sums[k], self.row(k).total), marks)

    @lazy
    def py(self) -> Distribution:
        sums, marks = self.counts.sum(axis=0), [f"y {m}" for m in range(len(self.y_values))]
        return Distribution("P(Y)", self.y_values, sums, lambda m: operand(sums[m], self.column(m).total), marks)

    @lazy
    def pxy(self) -> Distribution:
        """Cell by cell, in row order."""
        cells = list(np.ndindex(self.counts.shape))
        names, marks = (
            [f"({self.x_values[k]}, {self.y_values[m]})" for k, m in cells],
            [f"cell {k} {m}" for k, m in cells],
        )
        return Distribution("P(X, Y)", names, self.counts.ravel(), lambda c: self.cell(*cells[c]), marks)

    def entropy(self) -> Worked:
        formula = rf"H(Y) = -\sum p(y) {self.unit.latex} p(y)"
        return self._line(_("Entropy of {y}", y=self.y), formula, self.py.entropy(self.unit), self.found.entropy, "H")

    def entropy_of_x(self) -> Worked:
        formula = rf"H(X) = -\sum p(x) {self.unit.latex} p(x)"
        return self._line(
            _("Entropy of {y}", y=self.x), formula, self.px.entropy(self.unit), entropy(self.px.p, self.unit.base)
        )

    def joint_entropy(self) -> Worked:
        formula = rf"H(X, Y) = -\sum p(x, y) {self.unit.latex} p(x, y)"
        return self._line(_("Joint entropy"), formula, self.pxy.entropy(self.unit), entropy(self.pxy.p, self.unit.base))

    def row_entropy(self, k: int) -> Worked:
        label = _("Entropy of {y} where {x} is {value}", y=self.y, x=self.x, value=self.x_values[k])
        formula = rf"-\sum p(y|x) {self.unit.latex} p(y|x)"
        return self._line(label, formula, self.row(k).entropy(self.unit), self.found.row_entropies[k], f"x {k}")

    def term(self, k: int) -> Worked:
        result = self.found.px[k] * self.found.row_entropies[k]
        return self._line(_("Its term of H(Y|X)"), r"p(x)\,H(Y|X = x)", self._weighted(k), result, f"x {k}")

    def conditional(self) -> Worked:
        found, formula = self.found, r"H(Y|X) = \sum p(x)\,H(Y|X = x)"
        numbers = self.px.summed(found.px * found.row_entropies, self._weighted)
        return self._line(_("Conditional entropy"), formula, numbers, found.conditional_entropy, *self.px.marks)

    def information(self) -> Worked:
        formula = "I(X; Y) = H(Y) - H(Y|X)"
        drop = operand(self.found.entropy, self.entropy) - operand(self.found.conditional_entropy, self.conditional)
        return self._line(_("Mutual information"), formula, drop, self.found.mutual_information, "I")

    def tree_gain(self) -> Worked:
        """By the tree's own code, which works in bits."""
        parent = float(impurity.entropy(self.counts.sum(axis=0)))
        children = float(impurity.shares(self.counts.sum(axis=1)) @ impurity.entropy(self.counts))
        gain = 0.0 if np.isclose(parent, children, 1e-14, 0) else parent - children
        in_bits = replace(self, unit=UNITS["bits"])
        numbers = operand(parent, in_bits.entropy) - operand(children, in_bits.conditional)
        if self.unit != UNITS["bits"]:
            gain *= np.log(2) / np.log(self.unit.base)
            numbers *= self.unit.log(2)
        return self._line(
            _("A tree's information gain from splitting on {x}", x=self.x), r"\mathrm{Gain}", numbers, gain, "I"
        )

    def product(self, c: int) -> Worked:
        k, m = divmod(c, len(self.y_values))
        label, numbers = (
            _("{outcome}, if independent", outcome=self.pxy.outcomes[c]),
            self.px.share(k) * self.py.share(m),
        )
        return Worked(label, r"p(x)\,p(y)", numbers, self.found.against_product.q[c], marks=[self.pxy.marks[c]])

    def kl_term(self, c: int) -> Expr:
        product = operand(self.found.against_product.q[c], lambda: self.product(c))
        return self.pxy.share(c) * self.unit.log(self.pxy.ref(c) / product)

    def kl(self, keep: int) -> Worked:
        book, formula = self.found.against_product, rf"\sum p(x, y) {self.unit.latex} \frac{{p(x, y)}}{{p(x)\,p(y)}}"
        numbers = self.pxy.summed(book.kl_terms, self.kl_term, keep)
        return self._line(_("KL(joint ‖ product)"), formula, numbers, book.kl, *self.pxy.marks)

    def _weighted(self, k: int) -> Expr:
        return self.px.share(k) * operand(self.found.row_entropies[k], lambda: self.row_entropy(k))

    def _line(self, label: str, formula: str, numbers: Expr, result: float, *marks: str) -> Worked:
        return Worked(label, formula, numbers, result, unit=self.unit.name, marks=marks)
