"""The normal equations Aβ = Xᵀy as lines, with A = XᵀX or ridge's XᵀX + λI, and both ways to solve them by hand."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.elimination import RowOperation, elimination_steps
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, matrix, operand, total
from byhand.lab.origins import setting, solved
from byhand.lazy import lazy

from ..sums import ONES, Column, Sums, Y
from ..working import NEARLY_SINGULAR, evaluated

MOST_BY_HAND = 6  # coefficients
MOST_BY_COFACTORS = 3


@dataclass(frozen=True, eq=False)
class System:
    """r and c count the unknowns. `solution` has one entry for each, from the engine."""

    sums: Sums
    solution: Floats
    has_intercept: bool
    alpha: float
    spares_intercept: bool
    wants_inverse: bool

    @lazy
    def columns(self) -> list[Column]:
        return [*[ONES] * self.has_intercept, *range(self.sums.d)]

    @property
    def size(self) -> int:
        return len(self.solution)

    @lazy
    def penalised(self) -> Floats:
        """The matrix that λ multiplies."""
        return np.diag([int(column is not ONES or not self.spares_intercept) for column in self.columns])

    @lazy
    def is_by_hand(self) -> bool:
        if self.size > MOST_BY_HAND or not (lengths := np.sqrt(self._left.value().diagonal())).all():
            return False
        return bool(np.linalg.cond(self._left.value() / np.outer(lengths, lengths)) < NEARLY_SINGULAR**2)

    @property
    def is_by_inverse(self) -> bool:
        return self.wants_inverse and self.size <= MOST_BY_COFACTORS

    @property
    def name(self) -> str:
        return "A" if self.alpha else r"X^\top X"

    def symbol(self, r: int) -> str:
        return rf"\beta_{{{r + (not self.has_intercept)}}}"

    def gram_line(self) -> Worked:
        gram = self.sums.totals(self.columns, self.columns)
        return Worked("XᵀX", r"X^\top X", gram, gram.value())

    def moment_line(self) -> Worked:
        return Worked("Xᵀy", r"X^\top y", self._right, self._right.value())

    def ridge_line(self) -> Worked:
        formula = r"A = X^\top X + \lambda " + ("I" if self.penalised.diagonal().all() else "D")
        numbers = self.gram_line().ref + setting("alpha", self.alpha) * matrix(self.penalised.tolist())
        return Worked(_("With the penalty"), formula, numbers, numbers.value())

    def unknown(self, r: int) -> Expr:
        if not self.is_by_hand:
            return solved(self.solution[r], lambda: _("From LAPACK's factors of the columns, in place of elimination."))
        return operand(self.solution[r], self.by_inverse_line if self.is_by_inverse else partial(self.back_line, r))

    def solving_lines(self) -> list[Worked]:
        """All of them, in order."""
        if self.is_by_inverse:
            pairs = [(r, c) for r in range(self.size) for c in range(r, self.size)] if self.size > 2 else []
            determinant = [self.determinant_line()] if self.size > 1 else []
            return [
                *(self.cofactor_line(*pair) for pair in pairs),
                *determinant,
                self.inverse_line(),
                self.by_inverse_line(),
            ]
        steps = range(len(self._operations))
        lines = [line(k) for k in steps for line in (self.multiplier_line, self.row_line)]
        triangle = [self.augmented_line(len(steps))] if steps else []
        return [self.augmented_line(0), *lines, *triangle, *map(self.back_line, reversed(range(self.size)))]

    def cofactor_line(self, r: int, c: int) -> Worked:
        """Of a 3 × 3 matrix. Taking the other rows and columns in cyclic order gives the sign."""
        (top, bottom), (left, right) = (((k + 1) % 3, (k + 2) % 3) for k in (r, c))
        a = self._entry
        numbers = a(top, left) * a(bottom, right) - a(top, right) * a(bottom, left)
        return evaluated(_("Cofactor of row {r}, column {c}", r=r + 1, c=c + 1), f"C_{{{r + 1}{c + 1}}}", numbers)

    def determinant_line(self) -> Worked:
        a = self._entry
        if self.size == 2:
            numbers = a(0, 0) * a(1, 1) - a(0, 1) * a(1, 0)
        else:
            numbers = total(a(0, c) * self.cofactor_line(0, c).ref for c in range(3))
        return Worked(_("Determinant"), rf"\det({self.name})", numbers, numbers.value())

    def inverse_line(self) -> Worked:
        a = self._entry
        if self.size == 1:
            numbers = matrix([frac(1, a(0, 0))])
        elif self.size == 2:
            numbers = frac(1, self.determinant_line().ref) * matrix([[a(1, 1), -a(0, 1)], [-a(1, 0), a(0, 0)]])
        else:  # A is symmetric, and so are its cofactors
            cofactors = [[self.cofactor_line(*sorted((r, c))).ref for c in range(3)] for r in range(3)]
            numbers = frac(1, self.determinant_line().ref) * matrix(cofactors)
        return Worked(_("Inverse"), self._inverse_name, numbers, numbers.value())

    def by_inverse_line(self) -> Worked:
        formula = rf"\beta = {self._inverse_name} X^\top y"
        return Worked(_("Coefficients"), formula, self.inverse_line().ref @ self._right, self.solution)

    def augmented_line(self, done: int) -> Worked:
        """After `done` row operations."""
        numbers = matrix([self._row(done, r) for r in range(self.size)])
        if done:
            return Worked(_("After elimination"), r"[\,U \mid c\,]", numbers, numbers.value())
        return Worked(_("Augmented matrix"), rf"[\,{self.name} \mid X^\top y\,]", numbers, numbers.value())

    def multiplier_line(self, k: int) -> Worked:
        step = self._operations[k]
        numbers = frac(self._row(k, step.row)[step.pivot], self._row(k, step.pivot)[step.pivot])
        label = _("To clear column {c} of equation {r}", c=step.pivot + 1, r=step.row + 1)
        return Worked(label, f"m_{{{step.row + 1}{step.pivot + 1}}}", numbers, step.multiplier)

    def row_line(self, k: int) -> Worked:
        step = self._operations[k]
        r, pivot = step.row + 1, step.pivot + 1
        multiplier = operand(step.multiplier, partial(self.multiplier_line, k))
        numbers = matrix([self._row(k, step.row)]) - multiplier * matrix([self._row(k, step.pivot)])
        formula = rf"R_{r} - m_{{{r}{pivot}}} R_{pivot}"
        return Worked(_("New equation {r}", r=r), formula, numbers, step.augmented[step.row][None])

    def back_line(self, r: int) -> Worked:
        row = self._row(len(self._operations), r)
        left = row[-1]
        for c in range(r + 1, self.size):
            left -= row[c] * self.unknown(c)
        return Worked(_("From equation {r}", r=r + 1), self.symbol(r), frac(left, row[r]), self.solution[r])

    @property
    def _inverse_name(self) -> str:
        return "A^{-1}" if self.alpha else r"(X^\top X)^{-1}"

    @lazy
    def _left(self) -> Expr:
        return self.ridge_line().ref if self.alpha else self.sums.totals(self.columns, self.columns)

    @lazy
    def _right(self) -> Expr:
        return self.sums.totals(self.columns, [Y])

    @lazy
    def _operations(self) -> list[RowOperation]:
        return list(elimination_steps(self._left.value(), self._right.value()))

    def _entry(self, r: int, c: int) -> Expr:
        entry: Expr = self._left.args[r * self.size + c]
        return entry

    def _row(self, done: int, r: int) -> list[Expr]:
        """Row r of the augmented matrix, after `done` row operations."""
        k = max((k for k in range(done) if self._operations[k].row == r), default=None)
        if k is None:
            return [*(self._entry(r, c) for c in range(self.size)), self._right.args[r]]
        return [operand(value, partial(self.row_line, k)) for value in self._operations[k].augmented[r]]
