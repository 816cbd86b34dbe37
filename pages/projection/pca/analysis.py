"""A table's principal components, and the lines that lead to its covariance matrix and back to its rows."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.components import PCA, Centring, Covariance, Spectrum
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.script import joined
from byhand.lab.worked import Mark
from byhand.lazy import lazy

from ..matrices import dot, indices
from .controls import MOST_COMPONENTS
from .eigen import Eigen

_OVERBEARING = 20  # times the variance of any other column


@dataclass(frozen=True, eq=False)
class Analysis:
    """All numbers are as the model sees them, but for a rebuilt cell. i counts rows, j columns and k components."""

    problem: Problem
    ddof: int
    mean: Floats
    S: Floats
    spectrum: Spectrum

    @classmethod
    def of(cls, problem: Problem, settings: Settings) -> "Analysis":
        ddof = int(settings.spread == "n-1")
        return problem.cached(("pca", ddof, settings.sign), lambda: cls._fitted(problem, ddof, settings.sign))

    @classmethod
    def _fitted(cls, problem: Problem, ddof: int, sign: str) -> "Analysis":
        if len(problem.features) < 2:
            raise InputError(N_("Principal components need at least 2 numeric columns, and only 1 is chosen."))
        centring, covariance, spectrum, *_rest = PCA(svd_solver="covariance_eigh", ddof=ddof, sign=sign).steps(
            problem.Z
        )
        assert isinstance(centring, Centring) and isinstance(covariance, Covariance) and isinstance(spectrum, Spectrum)
        if not spectrum.values[0]:
            raise InputError(N_("All the rows are the same, so no direction has any variance."))
        return cls(problem, ddof, centring.mean, covariance.matrix, spectrum)

    @lazy
    def eigen(self) -> Eigen:
        def entry(i: int, j: int) -> Expr:
            return operand(self.S[i, j], partial(self.covariance, min(i, j), max(i, j)))

        return Eigen(self.problem.features, self.S, self.spectrum, entry, "R" if self._is_standard else "S")

    @lazy
    def centred(self) -> Floats:
        return self.problem.Z - self.mean

    @lazy
    def scores(self) -> Floats:
        return self.centred @ self.spectrum.vectors[:MOST_COMPONENTS].T

    @property
    def most(self) -> int:
        """Of the components that can be kept."""
        return min(*self.centred.shape, MOST_COMPONENTS)

    @property
    def notes(self) -> list[str]:
        notes = list(self.eigen.notes)
        second, first = np.sort(self.S.diagonal())[-2:]
        if first > _OVERBEARING * second > 0:
            template = N_(
                "“{column}” alone has {share:.2%} of the variance, so PC1 is nearly that column. If the units differ, "
                "standardise."
            )
            column = self.problem.features[int(self.S.diagonal().argmax())]
            notes.append(_(template, column=column, share=float(first / self.S.trace())))
        return notes

    @property
    def divisor(self) -> Expr:
        return self.problem.cells.n - 1 if self.ddof else self.problem.cells.n

    @property
    def written_divisor(self) -> str:
        return "n - 1" if self.ddof else "n"

    def rebuilt(self, count: int) -> Floats:
        """The centred rows, from their first scores."""
        return self.scores[:, :count] @ self.spectrum.vectors[:count]

    def mean_line(self, j: int) -> Worked:
        return self.problem.cells.mean_line(j, symbol=rf"\bar x_{{{j + 1}}}")

    def centring(self, i: int, j: int) -> Worked:
        cells = self.problem.cells
        if self._is_standard:
            z = cells.z(i, j)
            line = z.opens() if z.opens else None
            assert isinstance(line, Worked)
            return line
        label = _("{column} of {name}, centred", column=self.problem.features[j], name=self.called(i))
        numbers = cells.z(i, j) - cells.scaled(self._mean(j), j, _("the mean"))
        formula = rf"\tilde x_{{{j + 1}}} = x_{{{j + 1}}} - \bar x_{{{j + 1}}}"
        return Worked(label, formula, numbers, float(self.centred[i, j]), marks=[int(cells.rows[i])])

    def cell(self, i: int, j: int) -> Expr:
        """Centred."""
        if self._is_standard:
            return self.problem.cells.z(i, j)
        return operand(self.centred[i, j], partial(self.centring, i, j))

    def covariance(self, a: int, b: int) -> Worked:
        names, products = self.problem.features, self.centred[:, a] * self.centred[:, b]
        if a == b:
            label, term = _("Variance of {column}", column=names[a]), rf"\tilde x_{{{a + 1}}}^2"
            summed = long_sum(products, lambda i: self.cell(i, a) ** 2, marks=self.problem.rows)
        else:
            label = _("Covariance of {a} and {b}", a=names[a], b=names[b])
            term = rf"\tilde x_{{{a + 1}}} \tilde x_{{{b + 1}}}"
            summed = dot(lambda i: self.cell(i, a), lambda i: self.cell(i, b), products, self.problem.rows)
        formula = rf"{self.eigen.letter.lower()}_{{{indices(a, b)}}} = \frac{{\sum {term}}}{{{self.written_divisor}}}"
        return Worked(label, formula, frac(summed, self.divisor), float(self.S[a, b]), marks=[f"entry {a} {b}"])

    def score(self, i: int, k: int) -> Worked:
        cells, products = self.problem.cells, self.spectrum.vectors[k] * self.centred[i]
        numbers = dot(partial(self.eigen.weight, k), partial(self.cell, i), products)
        label = _("Score of {name} on PC{k}", name=self.called(i), k=k + 1)
        formula = rf"y_{{{k + 1}}} = v_{{{k + 1}}}^\top \tilde x"
        return Worked(label, formula, numbers, float(self.scores[i, k]), marks=[int(cells.rows[i])])

    def rebuilding(self, i: int, j: int, count: int) -> Worked:
        """In the user's units."""
        problem, products = self.problem, self.scores[i, :count] * self.spectrum.vectors[:count, j]
        summed = dot(
            lambda k: operand(self.scores[i, k], partial(self.score, i, k)), lambda k: self.eigen.weight(k, j), products
        )
        written = rf"y_1 v_{{{indices(0, j)}}}" if count == 1 else rf"\sum_k y_k v_{{k,{j + 1}}}"
        if problem.scaled:
            summed, written = problem.cells.spread(j) * summed, rf"s_{{{j + 1}}} {written}"
        value = problem.X[:, j].mean() + problem.scaler.sd[j] * products.sum()
        label = _("{column} of {name}, rebuilt", column=problem.features[j], name=self.called(i))
        formula = rf"\hat x_{{{j + 1}}} = \bar x_{{{j + 1}}} + {written}"
        marks: list[Mark] = [int(problem.rows[i]), f"column {j}"]
        return Worked(label, formula, self._mean(j) + summed, float(value), marks=marks)

    def called(self, i: int) -> str:
        name = self.problem.cells.name(i)
        return _("row {row}", row=name) if self.problem.is_numbered else name

    def script(self, sign: str, body: str) -> str:
        """`body` finds `model` fitted, with every component."""
        fit = f"model = PCA(ddof={self.ddof}, sign={sign!r}).fit(X)"
        return joined("from byhand.engine import PCA", fit, body)

    @property
    def _is_standard(self) -> bool:
        """Whether the columns have mean 0 and variance 1. Scaling stays as it was while points are edited."""
        return self.problem.scaled and self.problem.unedited is None

    def _mean(self, j: int) -> Expr:
        if self._is_standard:
            return self.problem.cells.centre(j)
        return operand(self.problem.X[:, j].mean(), partial(self.mean_line, j))
