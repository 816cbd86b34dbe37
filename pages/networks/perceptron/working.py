"""The lines of one run, in either form. k counts the corrections made, i the rows and j the columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, matrix, num, operand
from byhand.lab.brevity import long_sum, short
from byhand.lab.origins import setting, solved

from ...svm.working import dot
from .walk import Walk

_MOST_UNFOLDED = 3  # terms of a margin, which cannot break within its brackets


@dataclass(frozen=True, eq=False)
class Working:
    problem: Problem
    walk: Walk
    has_rate: bool = True  # False in a view where η is 1 and no control
    written: float = np.inf  # corrections that open to their arithmetic. A solution lists the later ones without it

    @property
    def columns(self) -> range:
        return range(self.walk.Z.shape[1])

    @property
    def names(self) -> list[str]:
        features = [short(name) for name in self.problem.features]
        return features + [" × ".join(features)] * self.walk.plan.has_product

    def name(self, i: int) -> str:
        return self.problem.cells.name(i)

    def x(self, i: int) -> list[Expr]:
        given = [self.problem.cells.z(i, j) for j in range(len(self.problem.features))]
        return [*given, given[0] * given[1]] if self.walk.plan.has_product else given

    def y(self, i: int) -> Expr:
        return self.problem.cells.coded(i, int(self.walk.y[i]))

    def w(self, k: int) -> list[Expr]:
        if not k and not self.walk.plan.dual:
            return [setting("weights", value) if self.walk.plan.start else num(0) for value in self.walk.W[0]]
        if k > self.written and not self.walk.plan.dual:
            return [self._unwritten(value, k) for value in self.walk.W[k]]
        return [operand(value, partial(self.weight_line, k, j)) for j, value in enumerate(self.walk.W[k])]

    def b(self, k: int) -> Expr:
        plan, value = self.walk.plan, self.walk.b[k]
        if not k or not plan.fit_intercept:
            return setting("bias", value) if value else num(0)
        return self._unwritten(value, k) if k > self.written else operand(value, partial(self.intercept_line, k))

    def alpha(self, k: int, i: int) -> Expr:
        if not (value := self.walk.alpha[k, i]):
            return num(0)
        changed = int(np.searchsorted(self.walk.alpha[:, i], value))
        if changed > self.written:
            return self._unwritten(value, changed)
        return operand(value, partial(self.alpha_line, changed))

    def weight_line(self, k: int, j: int) -> Worked:
        value = self.walk.W[k, j]
        if self.walk.plan.dual:
            used = np.flatnonzero(self.walk.alpha[k]).tolist()
            terms = (self.walk.alpha[k] * self.walk.y * self.walk.Z[:, j])[used]
            numbers = long_sum(terms, lambda m: self.alpha(k, used[m]) * self.y(used[m]) * self.x(used[m])[j])
            label = _("Weight of {x} {when}", x=self.names[j], when=when(k))
            formula = rf"w_{{{j + 1}}} = \sum_i \alpha_i y_i x_{{i{j + 1}}}"
            return Worked(label, formula, numbers, value, marks=self.problem.rows[used])
        i, symbol = self.walk.corrected[k - 1], f"w_{{{j + 1}}}"
        formula = rf"{symbol}^{{({k})}} = {symbol}^{{({k - 1})}} + {self._eta} y x_{{{j + 1}}}"
        label = _("Correction {k}: new weight of {x}", k=k, x=self.names[j])
        return Worked(label, formula, self.w(k - 1)[j] + self.push(i) * self.x(i)[j], value, marks=self._marks(k))

    def weights_line(self, k: int) -> Worked:
        i = self.walk.corrected[k - 1]
        numbers = matrix([self.w(k - 1)]) + self.push(i) * matrix([self.x(i)])
        formula = rf"w^{{({k})}} = w^{{({k - 1})}} + {self._eta} y x"
        return Worked(_("New weights"), formula, numbers, self.walk.W[k][None], marks=self._marks(k))

    def intercept_line(self, k: int) -> Worked:
        numbers = self.b(k - 1) + self.push(self.walk.corrected[k - 1])
        formula = rf"b^{{({k})}} = b^{{({k - 1})}} + {self._eta} y"
        return Worked(_("Correction {k}: new intercept", k=k), formula, numbers, self.walk.b[k], marks=self._marks(k))

    def alpha_line(self, k: int) -> Worked:
        i = self.walk.corrected[k - 1]
        symbol = rf"\alpha_{{{self.problem.rows[i] + 1}}}"
        label = _("Correction {k}: new α of row {row}", k=k, row=self.name(i))
        formula = rf"{symbol}^{{({k})}} = {symbol}^{{({k - 1})}} + \eta"
        numbers = self.alpha(k - 1, i) + setting("eta", self.walk.plan.eta)
        return Worked(label, formula, numbers, self.walk.alpha[k, i], marks=self._marks(k))

    def gram_line(self, i: int, other: int) -> Worked:
        first, second = sorted((i, other))
        label = _("Inner product of rows {a} and {b}", a=self.name(first), b=self.name(second))
        numbers, marks = dot(self.x(first), self.x(second)), self.problem.rows[[first, second]]
        return Worked(label, r"G_{ij} = x_i \cdot x_j", numbers, self.walk.Z[first] @ self.walk.Z[second], marks=marks)

    def margin_line(self, k: int, i: int) -> Worked:
        walk, has_b = self.walk, self.walk.plan.fit_intercept
        if walk.plan.dual:
            used, products = np.flatnonzero(walk.alpha[k]).tolist(), walk.Z @ walk.Z[i]

            def term(m: int) -> Expr:
                j = used[m]
                return self.alpha(k, j) * self.y(j) * operand(products[j], partial(self.gram_line, j, i))

            symbols, score = r"\sum_j \alpha_j y_j G_{ji}", long_sum((walk.alpha[k] * walk.y * products)[used], term)
        else:
            w, x = self.w(k), self.x(i)
            symbols, score = r"w \cdot x", long_sum(walk.W[k] * walk.Z[i], lambda j: w[j] * x[j], whole=_MOST_UNFOLDED)
        formula = rf"m = y ({symbols}{' + b' * has_b})"
        numbers = self.y(i) * (score + self.b(k) if has_b else score)
        label = _("Margin of row {row} {when}", row=self.name(i), when=when(k))
        return Worked(label, formula, numbers, walk.margins[k, i], marks=[int(self.problem.rows[i])])

    def mistakes_line(self, k: int) -> Worked:
        margins, cells = self.walk.margins[k], self.problem.cells
        below = cells.count(margins < 0, lambda: _("Rows with a margin below 0 {when}", when=when(k)))
        level = cells.count(margins == 0, lambda: _("Rows with a margin of exactly 0 {when}", when=when(k)))
        wrong = self.problem.rows[self.walk.is_wrong[k]]
        label = _("Mistakes {when}", when=when(k))
        return Worked(label, "M = n_{m < 0} + n_{m = 0}", below + level, len(wrong), marks=wrong)

    def case_line(self, k: int, case: Sequence[Expr]) -> Worked:
        numbers = dot(self.w(k), case) + self.b(k)
        return Worked(_("Score of the new case"), r"f = w \cdot x + b", numbers, numbers.value(), marks=["case"])

    def push(self, i: int) -> Expr:
        """ηy."""
        return setting("eta", self.walk.plan.eta) * self.y(i) if self.has_rate else self.y(i)

    @property
    def _eta(self) -> str:
        return r"\eta" if self.has_rate else ""

    def _marks(self, k: int) -> list[int | str]:
        return [int(self.problem.rows[self.walk.corrected[k - 1]]), f"correction {k}"]

    def _unwritten(self, value: float, k: int) -> Expr:
        return solved(value, lambda: _("Where the perceptron stands after correction {k}.", k=k), step=k)


def when(k: int) -> str:
    return _("after correction {k}", k=k) if k else _("at the start")
