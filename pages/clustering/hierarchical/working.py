"""The distance between two rows, and between two clusters under each linkage."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.clustering.agglomerative import linkage_distance
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, maximum, minimum, num, operand, sqrt
from byhand.lab.brevity import long_sum, short
from byhand.lab.origins import counted, setting
from byhand.lab.worked import Mark

from ..common import set_of
from ..rows import distance_line
from .merges import Merges

MOST_IN_MATRIX = 20  # rows
_MOST_COMPARED = 9  # pairs that a minimum or a maximum lists
_UPDATES = {
    "single": r"D_{A \cup B, C} = \min(D_{AC}, D_{BC})",
    "complete": r"D_{A \cup B, C} = \max(D_{AC}, D_{BC})",
    "ward": r"h = \sqrt{\frac{(n_A + n_C) h_{AC}^2 + (n_B + n_C) h_{BC}^2 - n_C h_{AB}^2}{n_A + n_B + n_C}}",
}
_FORMULAS = {
    "single": r"\min d_{ij}",
    "complete": r"\max d_{ij}",
    "average": r"\frac{1}{n_A n_B} \sum d_{ij}",
    "ward": r"h = \sqrt{\frac{2\, n_A n_B}{n_A + n_B}}\; \|\bar x_A - \bar x_B\|",
}


@dataclass(frozen=True, eq=False)
class Working:
    """A cluster is its rows, in order. Where a matrix was typed, `problem` is empty."""

    problem: Problem
    merges: Merges
    names: list[str]

    @classmethod
    def of(cls, problem: Problem, merges: Merges) -> "Working":
        return cls(problem, merges, [problem.row_name(row) for row in merges.rows.tolist()])

    def name(self, rows: Ints, most: int = 5) -> str:
        return self.names[rows[0]] if len(rows) == 1 else set_of([short(self.names[i]) for i in rows[: most + 1]], most)

    def marks(self, *clusters: Ints) -> list[Mark]:
        rows = self.merges.rows[np.concatenate(clusters)].tolist()
        return rows if self.problem.features else [f"item {row}" for row in rows]

    def caption(self, step: int) -> str:
        if not step:
            return _("Every row starts as a cluster of its own.")
        a, b = map(self.name, self.merges.sides(step))
        return _(
            "Merge {t} joins the closest two, {a} and {b}, at height {height}. Clusters left: {k}.",
            t=step,
            a=a,
            b=b,
            height=self.merges.height(step),
            k=len(self.names) - step,
        )

    def lines(self, step: int) -> list[Worked]:
        if not step:
            return []
        line, height = self.between(*self.merges.sides(step)), self.merges.height(step)
        marks = [*line.marks, f"merge {step}"]
        line = replace(line, label=_("Height of merge {t}", t=step), result=height, ask=True, marks=marks)
        return [line, self.rise(line)] if self.merges.linkage == "ward" else [line]

    def rise(self, height: Worked) -> Worked:
        return Worked(_("The inertia rises by"), r"\Delta J = h^2 / 2", frac(height.ref**2, 2), height.result**2 / 2)

    def between(self, a: Ints, b: Ints) -> Worked:
        linkage = self.merges.linkage
        if len(a) == len(b) == 1:
            return self.distance(int(a[0]), int(b[0]))
        formula = _FORMULAS[linkage]
        if self._is_by_update(a, b):
            formula, numbers = _UPDATES[linkage], self._updated(*self.merges.last_joined(a, b))
            result = linkage_distance(self.merges.distances, a, b, linkage)
        else:
            numbers, result = self._ward(a, b) if linkage == "ward" else self._over_pairs(a, b)
        label = _("{a} to {b}", a=self.name(a), b=self.name(b))
        return Worked(label, formula, numbers, result, marks=self.marks(a, b))

    def distance(self, i: int, j: int) -> Worked:
        i, j = sorted((i, j))
        if not self.merges.given:
            return distance_line(self.problem, i, j, self.merges.metric, (self.names[i], self.names[j]))
        label = _("{a} to {b}", a=self.names[i], b=self.names[j])
        return Worked(label, "d_{ij}", self._cell(i, j), self.merges.table[i, j], marks=self.marks(np.array([i, j])))

    def pair(self, i: int, j: int, value: float) -> Expr:
        return self._cell(i, j) if self.merges.given else operand(value, partial(self.distance, i, j))

    def entry(self, a: Ints, b: Ints, value: float) -> Expr:
        """The distance between two clusters, as an operand."""
        a, b = sorted((a, b), key=min)
        if len(a) == len(b) == 1:
            return self.pair(int(a[0]), int(b[0]), value)
        return operand(value, partial(self.between, a, b))

    def _is_by_update(self, a: Ints, b: Ints) -> bool:
        """Whether to work from the matrix before: there are no means, or an exercise has too many pairs to list."""
        if self.merges.linkage == "ward":
            return self.merges.given
        is_exercise = len(self.names) <= MOST_IN_MATRIX
        return self.merges.linkage != "average" and is_exercise and len(a) * len(b) > _MOST_COMPARED

    def _updated(self, a: Ints, b: Ints, c: Ints) -> Expr:
        linkage = self.merges.linkage
        ac, bc, ab = (
            self.entry(*pair, linkage_distance(self.merges.distances, *pair, linkage))
            for pair in ((a, c), (b, c), (a, b))
        )
        if linkage != "ward":
            return (maximum if linkage == "complete" else minimum)(ac, bc)
        n_a, n_b, n_c = map(self._size, (a, b, c))
        return sqrt(frac((n_a + n_c) * ac**2 + (n_b + n_c) * bc**2 - n_c * ab**2, n_a + n_b + n_c))

    def _cell(self, i: int, j: int) -> Expr:
        if self.problem.features:
            return self.problem.cells.x(i, j)
        return setting("distances", self.merges.table[i, j], marks=self.marks(np.array([i, j])))

    def _size(self, rows: Ints) -> Expr:
        if self.problem.features:
            return self.problem.cells.count(rows, lambda: _("Rows of {cluster}", cluster=self.name(rows)))
        what = _("Items of {cluster}: {n}.", cluster=self.name(rows), n=len(rows))
        return counted(len(rows), what, marks=self.marks(rows))

    def _over_pairs(self, a: Ints, b: Ints) -> tuple[Expr, float]:
        across, linkage = self.merges.across(a, b).ravel(), self.merges.linkage

        def term(m: int) -> Expr:
            return self.pair(int(a[m // len(b)]), int(b[m % len(b)]), across[m])

        if linkage == "average":
            return frac(1, self._size(a) * self._size(b)) * long_sum(across, term), across.mean()
        best = int(across.argmax() if linkage == "complete" else across.argmin())
        if len(across) > _MOST_COMPARED:
            return num(term(best), _("of {n} pairs", n=len(across))), across[best]
        return (maximum if linkage == "complete" else minimum)(*map(term, range(len(across)))), across[best]

    def _ward(self, a: Ints, b: Ints) -> tuple[Expr, float]:
        table = self.merges.table
        origin = table[a[0]]  # so that a large offset costs no digits
        squares = np.square((table[a] - origin).mean(axis=0) - (table[b] - origin).mean(axis=0))
        apart = sqrt(long_sum(squares, lambda c: (self._mean(a, c) - self._mean(b, c)) ** 2))
        label = _("Between the means of {a} and {b}", a=self.name(a), b=self.name(b))
        means = Worked(label, r"\|\bar x_A - \bar x_B\|", apart, np.sqrt(squares.sum()), marks=self.marks(a, b))
        n_a, n_b = self._size(a), self._size(b)
        factor = sqrt(frac(2 * n_a * n_b, n_a + n_b))
        return factor * means.ref, factor.value() * means.result

    def _mean(self, rows: Ints, c: int) -> Expr:
        cells = self.problem.cells
        if len(rows) == 1:
            return cells.z(int(rows[0]), c)
        values: Floats = self.merges.table[rows, c]

        def line() -> Worked:
            numbers = long_sum(values, lambda m: cells.z(rows[m], c), marks=cells.rows[rows]) / self._size(rows)
            label = _("Mean {column} of {cluster}", column=self.problem.features[c], cluster=self.name(rows))
            return Worked(label, r"\bar x", numbers, values.mean(), marks=self.marks(rows))

        return operand(values.mean(), line)
