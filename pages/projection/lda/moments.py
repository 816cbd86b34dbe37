"""The classes' means and sums of products, as worked lines. k counts the classes that have rows."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.discriminant.scatter import class_means
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, matrix, operand
from byhand.lab.brevity import long_sum, short
from byhand.lazy import lazy

from ..matrices import indices


@dataclass(frozen=True, eq=False)
class Moments:
    problem: Problem

    def __post_init__(self) -> None:
        if len(self.classes) < 2:
            raise InputError(N_("All rows are of one class, and at least two are needed. Add a point of another."))

    @lazy
    def classes(self) -> list[int]:
        """Edits can leave a class with no rows."""
        return list(map(int, np.unique(self.problem.y)))

    @lazy
    def codes(self) -> Ints:
        return np.searchsorted(self.classes, self.problem.y)

    @lazy
    def counts(self) -> Ints:
        return np.bincount(self.codes)

    @lazy
    def _centred(self) -> tuple[Floats, Floats]:
        return class_means(self.problem.Z, self.codes)

    @property
    def means(self) -> Floats:
        return self._centred[0]

    @property
    def gaps(self) -> Floats:
        """Each row less its class's mean."""
        return self._centred[1]

    @property
    def columns(self) -> range:
        return range(len(self.problem.features))

    def name(self, k: int) -> str:
        return short(self.problem.classes[self.classes[k]])

    def column(self, j: int) -> str:
        return short(self.problem.features[j])

    def members(self, k: int) -> Ints:
        return np.flatnonzero(self.codes == k)

    def size(self, k: int) -> Expr:
        return self.problem.cells.count(self.members(k), lambda: _("Rows of class {name}", name=self.name(k)))

    def check_two_rows_each(self) -> None:
        if self.counts.min() == 1:
            template = N_("Class “{name}” has only one row, so it has no covariance of its own.")
            raise InputError(template, name=self.name(int(self.counts.argmin())))

    def mean_line(self, k: int, j: int) -> Worked:
        cells, members = self.problem.cells, self.members(k)
        rows = cells.rows[members]
        numbers = long_sum(self.problem.Z[members, j], lambda i: cells.z(members[i], j), marks=rows)
        label = _("Mean of {column} in class {name}", column=self.column(j), name=self.name(k))
        formula = rf"\mu_{{{indices(k, j)}}} = \frac{{\sum x_{j + 1}}}{{n_{{{k + 1}}}}}"
        return Worked(label, formula, frac(numbers, self.size(k)), self.means[k, j], marks=[f"mean {k}", *rows])

    def mean(self, k: int) -> list[Expr]:
        return [operand(self.means[k, j], partial(self.mean_line, k, j)) for j in self.columns]

    def mean_vector(self, k: int) -> Worked:
        label = _("Mean of class {name}", name=self.name(k))
        return Worked(label, rf"\mu_{{{k + 1}}}", matrix(self.mean(k)), self.means[k], marks=[f"mean {k}"])

    def scatter(self, k: int) -> Floats:
        own = self.gaps[self.members(k)]
        return own.T @ own

    def products(self, k: int, a: int, b: int) -> Expr:
        """Σ (x_a − μ_a)(x_b − μ_b) over the class."""
        cells, members, mean = self.problem.cells, self.members(k), self.mean(k)

        def term(i: int) -> Expr:
            first, second = (cells.z(members[i], j) - mean[j] for j in (a, b))
            return first**2 if a == b else first * second

        return long_sum(self.gaps[members, a] * self.gaps[members, b], term, keep=1, marks=cells.rows[members])

    def products_formula(self, k: int, a: int, b: int) -> str:
        first, second = (rf"(x_{j + 1} - \mu_{{{indices(k, j)}}})" for j in (a, b))
        return rf"\sum {first}^2" if a == b else rf"\sum {first}{second}"

    def scatter_line(self, k: int, a: int, b: int, ddof: int | None = None) -> Worked:
        """With `ddof`, it is divided by n_k − ddof, and is a variance or a covariance."""
        names = {"column": self.column(a), "other": self.column(b), "name": self.name(k)}
        numbers, formula, value = self.products(k, a, b), self.products_formula(k, a, b), self.scatter(k)[a, b]
        if ddof is None:
            label = _("Scatter of {column} in class {name}", **names)
            if a != b:
                label = _("Scatter of {column} with {other} in class {name}", **names)
        else:
            label = _("Variance of {column} in class {name}", **names)
            if a != b:
                label = _("Covariance of {column} with {other} in class {name}", **names)
            numbers = frac(numbers, self.size(k) - 1 if ddof else self.size(k))
            formula = rf"\frac{{{formula}}}{{n_{{{k + 1}}}{' - 1' * ddof}}}"
            value /= self.counts[k] - ddof
        marks = self.problem.rows[self.members(k)]
        return Worked(label, f"s_{{{indices(a, b)}}} = {formula}", numbers, value, marks=marks)

    def scatter_entry(self, k: int, a: int, b: int, ddof: int | None = None) -> Expr:
        value = self.scatter(k)[a, b] / (1 if ddof is None else self.counts[k] - ddof)
        return operand(value, partial(self.scatter_line, k, min(a, b), max(a, b), ddof))

    def scatter_matrix(self, k: int, ddof: int | None = None) -> Expr:
        return matrix([[self.scatter_entry(k, a, b, ddof) for b in self.columns] for a in self.columns])

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """The entries of a symmetric matrix that have to be worked out."""
        return [(a, b) for a in self.columns for b in self.columns if a <= b]


def determinant_line(label: str, symbol: str, of: Worked) -> Worked:
    """Of a symmetric 2 × 2 matrix."""
    numbers = of.at(0, 0) * of.at(1, 1) - of.at(0, 1) ** 2
    return Worked(label, f"|{symbol}|", numbers, numbers.value())


def inverse_line(label: str, symbol: str, of: Worked, determinant: Worked) -> Worked:
    """The diagonal is swapped, the other entries change sign, and all are divided by the determinant."""
    adjugate = matrix([[of.at(1, 1), -of.at(0, 1)], [-of.at(0, 1), of.at(0, 0)]])
    numbers = frac(1, determinant.ref) * adjugate
    return Worked(label, f"{symbol}^{{-1}}", numbers, numbers.value())
