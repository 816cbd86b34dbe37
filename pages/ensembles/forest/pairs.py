"""The lines behind ρ: the correlation of each pair of trees' errors, over the rows that both left out."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.ensembles.forest import pair_correlations
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, operand, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted
from byhand.lazy import lazy

from ..parts import Part
from .fit import Forest
from .working import Member

_CANCELLED = 1e-12  # a sum this small beside its terms is 0 but for rounding


@dataclass(frozen=True, eq=False)
class Pairs:
    """Trees count from 0."""

    forest: Forest

    @lazy
    def answers(self) -> Floats:
        return self.forest.model.sum_.terms(self.forest.problem.X)

    @lazy
    def errors(self) -> Floats:
        """(trees, n): the residual, or 1 less the probability of the true class."""
        y, classes = self.forest.problem.y, self.forest.classes
        if classes is None:
            return np.asarray(self.answers[..., 0] - y)
        return np.asarray(1 - self.answers[:, np.arange(len(y)), classes.searchsorted(y)])

    def mean_correlation(self) -> Worked:
        pairs, rho = pair_correlations(self.errors, self.forest.model.counts_)
        terms = long_sum(rho, lambda p: operand(rho[p], partial(self._correlation, pairs[p, 0], pairs[p, 1], rho[p])))
        count = counted(len(rho), _("The pairs of trees whose errors vary over the rows that both left out."))
        return Worked(_("Mean correlation of two trees"), r"\rho", frac(terms, count), rho.mean())

    def _correlation(self, a: int, b: int, result: float) -> Worked:
        counts = self.forest.model.counts_
        rows = Part(self.forest.problem, np.flatnonzero((counts[a] == 0) & (counts[b] == 0)), _("left out by both"))
        numbers = frac(self._products(a, b, rows), sqrt(self._products(a, a, rows) * self._products(b, b, rows)))
        label = _("Correlation of trees {a} and {b}", a=a + 1, b=b + 1)
        return Worked(label, r"\frac{S_{ab}}{\sqrt{S_{aa} S_{bb}}}", numbers, result if numbers.value() else 0)

    def _products(self, a: int, b: int, rows: Part) -> Expr:
        gaps_a, gaps_b = (errors - errors[rows.rows].mean() for errors in self.errors[[a, b]])
        products = gaps_a * gaps_b
        result = products[rows.rows].sum()
        if abs(result) <= _CANCELLED * np.abs(products[rows.rows]).sum():
            result = 0.0

        def line() -> Worked:
            mean_a, mean_b = self._mean(a, rows), self._mean(b, rows)
            numbers = rows.sum(products, lambda i: (self._error(a, i) - mean_a) * (self._error(b, i) - mean_b))
            label = _("Sum of products, trees {a} and {b}", a=a + 1, b=b + 1)
            return Worked(label, r"S_{ab} = \sum (e_a - \bar e_a)(e_b - \bar e_b)", numbers, result)

        return operand(result, line)

    def _mean(self, tree: int, rows: Part) -> Expr:
        numbers = rows.sum(self.errors[tree], partial(self._error, tree)) / rows.count
        return Worked(_("Mean error of tree {m}", m=tree + 1), r"\bar e", numbers, numbers.value()).ref

    def _error(self, tree: int, i: int) -> Expr:
        problem, classes = self.forest.problem, self.forest.classes

        def line() -> Worked:
            k = 0 if classes is None else int(classes.searchsorted(problem.y[i]))
            answer = Member(self.forest, tree + 1).answer(problem.X[i], k).ref
            formula, numbers = (
                ("e = f - y", answer - problem.cells.y(i)) if classes is None else ("e = 1 - p", 1 - answer)
            )
            label = _("Error of tree {m} on row {row}", m=tree + 1, row=problem.cells.name(i))
            return Worked(label, formula, numbers, self.errors[tree, i])

        return operand(self.errors[tree, i], line)
