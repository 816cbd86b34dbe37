"""The lines that follow from a covariance matrix, wherever it came from. k counts components from 0, and j columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.components import Component, Spectrum, component_steps, correlation_of, eigenpairs
from byhand.engine.components.spectrum import tied_runs
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, const, frac, matrix, operand, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.origins import solved
from byhand.lazy import lazy

from ..matrices import indices, length, matrix_line

MOST_STACKED = 4  # columns that a line shows as one vector or matrix
_DWARFED = 1e-2  # λ₂ / λ₁, below which the quadratic formula would lose λ₂'s digits
_NEARLY_ZERO = 0.05  # as a share of the other row's


@dataclass(frozen=True, eq=False)
class Eigen:
    """`entry(i, j)` is the matrix's own number as an operand, and `letter` its name in formulas."""

    names: Sequence[str]
    S: Floats
    spectrum: Spectrum
    entry: Callable[[int, int], Expr]
    letter: str = "S"

    @property
    def d(self) -> int:
        return len(self.S)

    @lazy
    def components(self) -> list[Component]:
        return list(component_steps(self.spectrum))

    @lazy
    def loadings(self) -> Floats:
        """(components, columns). A column with no variance has 0."""
        sd = np.sqrt(self.S.diagonal())
        return np.asarray(np.sqrt(self.spectrum.values)[:, None] * self.spectrum.vectors / np.where(sd, sd, np.inf))

    @property
    def notes(self) -> list[str]:
        """On eigenvalues that are equal, or 0."""
        values = self.spectrum.values
        notes = [
            _("Components {a} to {b} have equal eigenvalues, so any perpendicular directions among them would do.",
              a=run.start + 1, b=run.stop)
            for run in tied_runs(values[values > 0])[:1]
        ]  # fmt: skip
        if (rank := np.count_nonzero(values)) < self.d:
            notes.append(_("The matrix has rank {rank}, so every eigenvalue after that is 0.", rank=rank))
        return notes

    @property
    def title(self) -> str:
        return _("Correlation matrix") if self.letter == "R" else _("Covariance matrix")

    def matrix(self) -> Worked:
        return matrix_line(self.title, self.letter, self.entry, self.d)

    @lazy
    def trace(self) -> Worked:
        numbers = long_sum(self.S.diagonal(), lambda j: self.entry(j, j))
        return Worked(_("Total variance"), rf"T = \sum_j {self._small}_{{jj}}", numbers, float(self.S.trace()))

    @lazy
    def determinant(self) -> Worked:
        s = self._small
        numbers = self.entry(0, 0) * self.entry(1, 1) - self.entry(0, 1) ** 2
        formula = f"D = {s}_{{11}} {s}_{{22}} - {s}_{{12}}^2"
        return Worked(_("Determinant"), formula, numbers, float(self.spectrum.values.prod()))

    @lazy
    def discriminant(self) -> Worked:
        numbers = self.trace.ref**2 - const(4) * self.determinant.ref
        return Worked(_("Discriminant"), r"\Delta = T^2 - 4D", numbers, float(np.ptp(self.spectrum.values) ** 2))

    def equation(self) -> Worked:
        formula = rf"\det({self.letter} - \lambda I) = \lambda^2 - T\lambda + D = 0"
        return Worked(_("Characteristic equation"), formula)

    def eigenvalue(self, k: int) -> Worked:
        label, name, values = _("Eigenvalue {k}", k=k + 1), rf"\lambda_{{{k + 1}}}", self.spectrum.values
        if self.d != 2:
            formula, numbers = name, solved(values[k], _("An eigenvalue of the matrix, from LAPACK."))
        elif k and values[1] < _DWARFED * values[0]:
            formula, numbers = rf"{name} = D / \lambda_1", frac(self.determinant.ref, self.value(0))
        else:
            root = sqrt(self.discriminant.ref)
            formula = rf"{name} = \frac{{T {'-' if k else '+'} \sqrt{{\Delta}}}}{{2}}"
            numbers = frac(self.trace.ref - root if k else self.trace.ref + root, 2)
        return Worked(label, formula, numbers, float(values[k]), marks=[f"component {k}"])

    def value(self, k: int) -> Expr:
        return operand(self.spectrum.values[k], partial(self.eigenvalue, k))

    def direction(self, k: int) -> Worked:
        """For a matrix of a few columns."""
        label, name, v = _("Direction {k}", k=k + 1), f"v_{{{k + 1}}}", self.spectrum.vectors[k]
        if self._has_formula:
            written, entries = self._perpendicular(k)
            formula, numbers = rf"{name} = \text{{@unit}}\,({written})", matrix(entries) / length(entries)
        else:
            formula, numbers = name, matrix([self.weight(k, j) for j in range(self.d)])
        return Worked(label, formula, numbers, v[:, None], names={"unit": _("unit")}, marks=[f"component {k}"])

    def weight(self, k: int, j: int) -> Expr:
        """One entry of a direction."""
        value = self.spectrum.vectors[k, j]
        if self._has_formula:
            return operand(value, partial(self.direction, k), entry=j)
        if self.d == 2:
            return solved(value, _("The two eigenvalues are equal, so any direction will do. The axes are taken."))
        return solved(value, lambda: _("An entry of a unit eigenvector of the matrix, from LAPACK."))

    def share(self, k: int) -> Worked:
        formula, numbers = rf"\eta_{{{k + 1}}} = \lambda_{{{k + 1}}} / T", frac(self.value(k), self.trace.ref)
        label = _("Share of PC{k}", k=k + 1)
        return Worked(label, formula, numbers, self.components[k].share, marks=[f"component {k}"])

    def cumulative(self, count: int) -> Worked:
        if count == 1:
            return self.share(0)
        numbers = frac(long_sum(self.spectrum.values[:count], self.value), self.trace.ref)
        formula = rf"\frac{{1}}{{T}} \sum_{{k \le {count}}} \lambda_k"
        label, marks = _("Share of the first {k}", k=count), [f"component {k}" for k in range(count)]
        return Worked(label, formula, numbers, self.components[count - 1].cumulative, marks=marks)

    def lost(self, count: int) -> Worked:
        dropped = self.spectrum.values[count:]
        numbers = long_sum(dropped, lambda k: self.value(count + k))
        return Worked(_("Variance lost"), rf"\sum_{{k > {count}}} \lambda_k", numbers, float(dropped.sum()))

    def loading(self, k: int, j: int) -> Worked:
        label = _("Loading of {column} on PC{k}", column=self.names[j], k=k + 1)
        formula = rf"\rho_{{{indices(k, j)}}} = \sqrt{{\lambda_{{{k + 1}}}}}\, v_{{{indices(k, j)}}}"
        numbers = sqrt(self.value(k)) * self.weight(k, j)
        if self.S[j, j] and not np.isclose(self.S[j, j], 1, 1e-12, 0):
            formula += rf" / \sqrt{{{self._small}_{{{indices(j, j)}}}}}"
            numbers = frac(numbers, sqrt(self.entry(j, j)))
        return Worked(label, formula, numbers, float(self.loadings[k, j]), marks=[f"column {j}"])

    def communality(self, count: int, j: int) -> Worked:
        loadings = self.loadings[:count, j]
        numbers = long_sum(loadings**2, lambda k: operand(loadings[k], partial(self.loading, k, j)) ** 2)
        formula = rf"h_{{{j + 1}}}^2 = \sum_{{k \le {count}}} \rho_{{k,{j + 1}}}^2"
        label = _("Communality of {column}", column=self.names[j])
        return Worked(label, formula, numbers, float(loadings @ loadings), marks=[f"column {j}"])

    def correlation(self, i: int, j: int) -> Worked:
        """Of two columns that vary."""
        s, value = self._small, self.S[i, j] / np.sqrt(self.S[i, i]) / np.sqrt(self.S[j, j])
        ij, ii, jj = indices(i, j), indices(i, i), indices(j, j)
        formula = rf"r_{{{ij}}} = \frac{{{s}_{{{ij}}}}}{{\sqrt{{{s}_{{{ii}}} {s}_{{{jj}}}}}}}"
        numbers = frac(self.entry(i, j), sqrt(self.entry(i, i) * self.entry(j, j)))
        return Worked(_("Correlation of {a} and {b}", a=self.names[i], b=self.names[j]), formula, numbers, float(value))

    def of_correlations(self, sign: str) -> "Eigen":
        R = correlation_of(self.S)

        def entry(i: int, j: int) -> Expr:
            if not self.S[i, i] * self.S[j, j]:
                return self.entry(i, j)
            return const(1) if i == j else operand(R[i, j], partial(self.correlation, min(i, j), max(i, j)))

        return Eigen(self.names, R, eigenpairs(R, sign), entry, "R")

    @property
    def _small(self) -> str:
        return self.letter.lower()

    @lazy
    def _has_formula(self) -> bool:
        return self.d == 2 and not tied_runs(self.spectrum.values)

    def _perpendicular(self, k: int) -> tuple[str, list[Expr]]:
        """A solution of one row of (S − λI) v = 0: the first, unless that is nearly 0. It points as v does."""
        s, name = self._small, rf"\lambda_{{{k + 1}}}"
        first, second = np.abs(self.spectrum.values[k] - self.S.diagonal())
        j = int(first < _NEARLY_ZERO * second)
        is_forward = (self.spectrum.values[k] - self.S[j, j]) * self.spectrum.vectors[k, 1 - j] > 0
        lam, own, across, diagonal = self.value(k), self.entry(j, j), self.entry(0, 1), f"{s}_{{{indices(j, j)}}}"
        if is_forward:
            written, entries = [f"{s}_{{12}}", f"{name} - {diagonal}"], [across, lam - own]
        else:
            written, entries = [f"-{s}_{{12}}", f"{diagonal} - {name}"], [-across, own - lam]
        way = -1 if j else 1
        return r",\ ".join(written[::way]), entries[::way]
