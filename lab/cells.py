"""A problem's numbers as operands: its cells, counts of its rows, and the lines that standardise them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.i18n import _
from byhand.rounding import is_constant

from .arithmetic import Expr, frac, matrix, operand, sqrt
from .brevity import long_sum
from .origins import Origin, Words, solved
from .worked import Worked

if TYPE_CHECKING:
    from .problem import Problem


@dataclass(frozen=True, eq=False)
class Cells:
    """The training rows, or the held-out ones. i counts those, from 0, and j the features."""

    problem: "Problem"
    X: Floats
    Y: Floats
    rows: Ints  # their places in the table

    def name(self, i: int | np.integer) -> str:
        """What to call a row: the user's own name for the point, or its number in the table."""
        return self.problem.row_name(int(self.rows[i]))

    def x(self, i: int, j: int) -> Expr:
        """In the user's units."""
        return operand(self.X[i, j], lambda: self._x(i, j))

    def z(self, i: int, j: int) -> Expr:
        """As the model sees it."""
        return self.scaled(self.x(i, j), j, self.name(i), [int(self.rows[i])]) if self.problem.scaled else self.x(i, j)

    def y(self, i: int) -> Expr:
        """A numeric target, or a class as its index."""
        return self.coded(i, self.Y[i].item())

    def sign(self, i: int) -> Expr:
        """The second class is +1, and the first −1."""
        return self.coded(i, 2 * int(self.Y[i]) - 1)

    def coded(self, i: int, value: float) -> Expr:
        """The target in any other coding, such as 1 for one class and 0 for the rest."""
        return operand(value, lambda: self._y(i, value))

    def x_row(self, i: int) -> Expr:
        return vector([self.x(i, j) for j in range(self.X.shape[1])])

    def count(self, which: Any, what: Words = "") -> Expr:
        """How many rows a mask or a list of i picks. `what` names them, as "Rows of class A"."""
        picked = self.rows[which]

        def origin() -> Origin:
            name = what() if callable(what) else what or _("Rows")
            return Origin("count", _("{name}: {n}.", name=name, n=len(picked)), marks=picked, rows=picked, name=name)

        return operand(len(picked), origin)

    @property
    def n(self) -> Expr:
        return self.count(slice(None))

    def mean_line(self, j: int | None, which: Any = slice(None), label: str = "", symbol: str = "") -> Worked:
        """Of a feature, or with None of the target, over some of the rows or all."""
        picked = np.arange(len(self.rows))[which]
        values = self.Y[picked] if j is None else self.X[picked, j]
        cell: Callable[[int], Expr] = self.y if j is None else lambda i: self.x(i, j)
        numbers = frac(long_sum(values, lambda k: cell(picked[k]), marks=self.rows[picked]), self.count(picked))
        label = label or _("Mean of {column}", column=self.problem.target if j is None else self.problem.features[j])
        symbol = symbol or (r"\bar y" if j is None else r"\bar x")
        return Worked(label, symbol, numbers, values.mean(), marks=self.rows[picked])

    def mean(self, j: int | None, which: Any = slice(None)) -> Expr:
        values = self.Y[which] if j is None else self.X[which, j]
        return operand(values.mean(), lambda: self.mean_line(j, which))

    def centre(self, j: int) -> Expr:
        """The mean that standardising takes off. It stays as it was while points are edited."""
        return operand(self.problem.scaler.mean[j], lambda: self._centre(j))

    def spread(self, j: int) -> Expr:
        """The standard deviation that standardising divides by."""
        return operand(self.problem.scaler.sd[j], lambda: self._spread(j))

    def scaled(self, x: Expr, j: int, of: str, marks: Any = ()) -> Expr:
        """Any value in the units of feature j, such as the probe's, as the model sees it. `of` says whose it is."""
        problem = self.problem
        if not problem.scaled:
            return x
        z = (x.value() - problem.scaler.mean[j]) / problem.scaler.sd[j]
        if is_constant(np.array([x.value(), problem.scaler.mean[j]])):
            z = 0.0

        def line() -> Worked:
            label = _("{column} of {name}, standardised", column=problem.features[j], name=of)
            numbers = frac(x - self.centre(j), self.spread(j))
            return Worked(label, r"z = \frac{x - \bar x}{s}", numbers, z, marks=marks)

        return operand(z, line)

    @property
    def _scalers_rows(self) -> "Cells":
        return (self.problem.unedited or self.problem).cells

    def _present(self, j: int) -> Ints:
        return np.flatnonzero(~np.isnan(self._scalers_rows.X[:, j]))

    def _centre(self, j: int) -> Worked | Origin:
        if not len(present := self._present(j)):
            return Origin(
                "cell",
                _(
                    "“{column}” had no values before you placed points, so it is left as it is.",
                    column=self.problem.features[j],
                ),
            )
        return self._scalers_rows.mean_line(j, present)

    def _spread(self, j: int) -> Worked | Origin:
        cells, present, scaler = self._scalers_rows, self._present(j), self.problem.scaler
        column, squares = self.problem.features[j], (cells.X[present, j] - scaler.mean[j]) ** 2
        if not len(present):
            return self._centre(j)
        if not np.isclose(squares.sum(), scaler.sd[j] ** 2 * (len(present) - scaler.ddof), rtol=1e-6, atol=0):
            return Origin("cell", _("“{column}” does not vary, so it is divided by 1.", column=column))
        mean, n = self.centre(j), cells.count(present)
        numbers = frac(long_sum(squares, lambda k: (cells.x(present[k], j) - mean) ** 2), n - 1 if scaler.ddof else n)
        formula = r"s = \sqrt{\frac{\sum (x - \bar x)^2}{" + ("n - 1" if scaler.ddof else "n") + "}}"
        return Worked(_("Standard deviation of {column}", column=column), formula, sqrt(numbers), scaler.sd[j])

    def _x(self, i: int, j: int) -> Worked | Origin:
        problem, row = self.problem, int(self.rows[i])
        feature, source = problem.features[j], problem.sources[j]
        said = {"row": self.name(i), "column": feature, "value": float(self.X[i, j])}
        if self._is_edited(i):
            text = _("Row {row} is a point that you placed. Its {column} is {value}.", **said)
        elif problem.projection:
            return self._component(i, j)
        elif problem.is_filled(row, source):
            text = _(
                "Row {row} lacks {source}, so it has the training median or commonest value.", source=source, **said
            )
        elif feature != source:
            text = _("Row {row}: “{column}” is 1 where it holds, and 0 where it does not.", **said)
        else:
            text = _("Row {row} of the table, column “{column}”.", **said)
        return Origin("cell", text, marks=[row], rows=[row], column=feature)

    def _y(self, i: int, value: float) -> Origin:
        problem, row = self.problem, int(self.rows[i])
        if problem.classes:
            name = problem.classes[int(self.Y[i])]
            text = _(
                "Row {row} is of class “{name}”, which counts as {value}.", row=self.name(i), name=name, value=value
            )
        else:
            text = _("Row {row} of the table, column “{column}”.", row=self.name(i), column=problem.target)
        return Origin("cell", text, marks=[row], rows=[row], column=problem.target)

    def _is_edited(self, i: int) -> bool:
        if self.problem.unedited is None or self.rows is not self.problem.rows:
            return False
        before = self.problem.unedited
        return not np.array_equal(before.X[before.rows == self.rows[i]], self.X[i : i + 1], equal_nan=True)

    def _component(self, i: int, j: int) -> Worked:
        assert self.problem.projection
        columns, directions = self.problem.projection
        cells = columns.cells if self.rows is self.problem.rows else columns.held_out
        k, name = int(np.flatnonzero(cells.rows == self.rows[i])[0]), self.problem.features[j]
        how = _("An entry of {name}'s direction, from the singular values of the standardised columns.", name=name)
        terms = columns.scaler.apply(cells.X[k]) * directions[:, j]
        numbers = long_sum(terms, lambda c: solved(directions[c, j], how) * cells.z(k, c))
        label = _("{column} of row {row}", column=name, row=self.name(i))
        return Worked(label, r"\sum_j v_j z_j", numbers, self.X[i, j], marks=[int(self.rows[i])])


def vector(entries: list[Expr]) -> Expr:
    """A column, or with one entry just that."""
    return matrix(entries) if len(entries) > 1 else entries[0]
