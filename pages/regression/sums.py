"""The means and sums of products that least squares is made of, each as a line that opens to the cells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.base import without_noise
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, matrix, operand
from byhand.lab.brevity import long_sum, short
from byhand.lab.cells import Cells
from byhand.lazy import lazy
from byhand.rounding import is_constant

Y = -1  # the target's column
ONES = None  # the column of ones, which carries the intercept
Column = int | None


@dataclass(frozen=True, eq=False)
class Sums:
    """i counts the rows of `table` and j its columns. With `tabled`, a sum's terms are the results in a table."""

    cells: Cells
    table: Floats  # the features, then the target
    entry: Callable[[int, int], Expr]
    names: Sequence[str]
    letter: str = "x"
    is_numbered: bool = False  # a lone feature is x₁, not x
    tabled: bool = False

    @classmethod
    def of(cls, problem: Problem, *, scaled: bool = False) -> "Sums":
        cells = problem.cells
        if not (scaled and problem.scaled):
            return cls.over(problem, problem.X, cells.x, problem.features)
        # A cell that equals its mean stands as 0, as it does in its own line.
        is_mean = is_constant(np.stack(np.broadcast_arrays(problem.X, problem.scaler.mean)))
        return cls.over(problem, np.where(is_mean, 0.0, problem.Z), cells.z, problem.features)

    @classmethod
    def over(cls, problem: Problem, X: Floats, cell: Callable[[int, int], Expr], names: Sequence[str]) -> "Sums":
        """The problem's target, beside any columns that are made from its rows."""
        cells = problem.cells

        def entry(i: int, j: int) -> Expr:
            return cells.y(i) if j == Y else cell(i, j)

        return cls(cells, np.column_stack([X, problem.y]), entry, [*map(short, names), short(problem.target)])

    @property
    def d(self) -> int:
        return len(self.names) - 1

    @lazy
    def means(self) -> Floats:
        """Taken from the first row, so that an offset costs no digits."""
        means = self.table[0] + (self.table - self.table[0]).mean(axis=0)
        return np.where([sum_of(column) for column in self.table.T], means, 0.0)

    @lazy
    def deviations(self) -> Floats:
        deviations = self.table - self.means
        return without_noise(deviations, np.minimum(np.abs(deviations).max(axis=0), np.abs(self.table)))

    def symbol(self, j: int, bar: bool = False) -> str:
        letter = r"\bar " * bar + ("y" if j == Y else self.letter)
        return letter if j == Y or (self.d == 1 and not self.is_numbered) else f"{letter}_{{{j + 1}}}"

    def explaining(self, j: int) -> "Sums":
        """With feature j as the target of the other features."""
        order = [*(k for k in range(self.d) if k != j), j]
        names = [self.names[k] for k in order]
        return replace(self, table=self.table[:, order], entry=lambda i, k: self.entry(i, order[k]), names=names)

    def mean(self, j: int) -> Expr:
        return operand(self.means[j], partial(self.mean_line, j))

    def mean_line(self, j: int) -> Worked:
        label = _("Mean of {column}", column=self.names[j])
        numbers = frac(self.total(ONES, j), self.cells.n)
        return Worked(label, self.symbol(j, bar=True), numbers, self.means[j], marks=self.cells.rows)

    def deviation(self, i: int, j: int) -> Expr:
        return operand(self.deviations[i, j], partial(self.deviation_line, i, j))

    def deviation_line(self, i: int, j: int) -> Worked:
        label = _("{column} of row {row}, less its mean", column=self.names[j], row=self.cells.name(i))
        formula = f"{self.symbol(j)} - {self.symbol(j, bar=True)}"
        return Worked(label, formula, self.entry(i, j) - self.mean(j), self.deviations[i, j], marks=self._row(i))

    def product_line(self, i: int, j: int, k: int, centred: bool = False) -> Worked:
        if centred:
            label = _("Row {row}: deviations of {x} and {y}, multiplied", row=self.cells.name(i), **self._pair(j, k))
        else:
            label = _("Row {row}: {x} times {y}", row=self.cells.name(i), **self._pair(j, k))
        values = self.deviations if centred else self.table
        formula, numbers = self.product_symbol(j, k, centred), self._product(i, j, k, centred)
        return Worked(label, formula, numbers, values[i, j] * values[i, k], marks=self._row(i))

    def product_symbol(self, j: int, k: int, centred: bool = False) -> str:
        left, right = (
            f"({self.symbol(c)} - {self.symbol(c, bar=True)})" if centred else self.symbol(c) for c in (j, k)
        )
        return f"{left}^2" if j == k else f"{left} {right}"

    def total(self, j: Column, k: Column, centred: bool = False) -> Expr:
        """Σ of column j times column k, or of their deviations. It is an entry of XᵀX or of Xᵀy."""
        j, k = _in_order(j, k)
        if k is None:
            return self.cells.n
        return operand(sum_of(self._terms(j, k, centred)), partial(self.total_line, j, k, centred))

    def total_line(self, j: Column, k: int, centred: bool = False) -> Worked:
        terms, rows = self._terms(j, k, centred), self.cells.rows
        if j is None:
            numbers = long_sum(terms, lambda i: self.entry(i, k), marks=rows)
            return Worked(
                _("Sum of {x}", x=self.names[k]), rf"\sum {self.symbol(k)}", numbers, sum_of(terms), marks=rows
            )

        def term(i: int) -> Expr:
            if self.tabled:
                return operand(terms[i], partial(self.product_line, i, j, k, centred))
            return self._product(i, j, k, centred)

        formula = rf"\sum {self.product_symbol(j, k, centred)}"
        if centred:
            formula = f"{self.centred_symbol(j, k)} = {formula}"
        return Worked(self._label(j, k, centred), formula, long_sum(terms, term, marks=rows), sum_of(terms), marks=rows)

    def centred_symbol(self, j: int, k: int) -> str:
        marks = ["y" if c == Y else "x" if self.d == 1 else str(c + 1) for c in (j, k)]
        return "S_{" + ("," if self.d > 9 else "").join(marks) + "}"

    def totals(self, rows: Sequence[Column], columns: Sequence[Column], centred: bool = False) -> Expr:
        """XᵀX, or with Y for `columns`, Xᵀy."""
        return matrix([[self.total(j, k, centred) for k in columns] for j in rows])

    def _terms(self, j: Column, k: int, centred: bool) -> Floats:
        values = self.deviations if centred else self.table
        return values[:, k] if j is None else values[:, j] * values[:, k]

    def _product(self, i: int, j: int, k: int, centred: bool) -> Expr:
        factor = self.deviation if centred else self.entry
        return factor(i, j) ** 2 if j == k else factor(i, j) * factor(i, k)

    def _label(self, j: int, k: int, centred: bool) -> str:
        if centred and j == k:
            return _("Squared deviations of {x}", x=self.names[j])
        if centred:
            return _("Products of the deviations of {x} and {y}", **self._pair(j, k))
        return _("Sum of {x} squared", x=self.names[j]) if j == k else _("Sum of {x} times {y}", **self._pair(j, k))

    def _pair(self, j: int, k: int) -> dict[str, str]:
        return {"x": self.names[j], "y": self.names[k]}

    def _row(self, i: int) -> list[int]:
        return [int(self.cells.rows[i])]


def _in_order(j: Column, k: Column) -> tuple[Column, Column]:
    """Ones, features, target: so that both halves of XᵀX open to the same lines."""
    first, second = sorted((j, k), key=lambda column: -1 if column is None else np.inf if column == Y else column)
    return first, second


def sum_of(terms: Floats) -> float:
    return float(without_noise(terms.sum(), np.abs(terms).max(initial=0)))
