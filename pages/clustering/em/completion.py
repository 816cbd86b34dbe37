"""The working of a Gaussian with missing cells, on two columns. t counts M-steps."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.engine.clustering.gaussians import log_normals
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import PI, Expr, det, frac, ln, matrix, operand, total
from byhand.lab.brevity import long_sum

from .. import normal
from ..common import likelihood_label
from .climb import Climb

_COLUMNS = (0, 1)


@dataclass(frozen=True, eq=False)
class Working:
    problem: Problem
    missing: Bools
    climb: Climb

    def expectation(self, t: int, i: int, m: int) -> Worked:
        """Of missing cell (i, m), in the E-step after t M-steps."""
        o, cells = 1 - m, self.problem.cells
        formula, numbers = r"\mu_m", self._mean(t, m)
        if not self.missing[i, o]:
            formula += r" + \frac{\Sigma_{mo}}{\Sigma_{oo}} (x_o - \mu_o)"
            numbers += frac(self._sigma(t, m, o), self._sigma(t, o, o)) * (cells.x(i, o) - self._mean(t, o))
        label = _("Expected {column} in row {row}", column=self.problem.features[m], row=cells.name(i))
        return Worked(label, formula, numbers, self.climb.steps[2 * t].posterior.filled[i, m], marks=[cells.rows[i]])

    def covariance(self, t: int, a: int, b: int) -> Worked:
        problem, params = self.problem, self.climb.steps[2 * t].params
        gaps = self._table(t - 1) - params.mean
        terms, inside = (
            gaps[:, a] * gaps[:, b],
            r"(\hat x - \mu)^2" if a == b else r"(\hat x_1 - \mu_1)(\hat x_2 - \mu_2)",
        )

        def term(i: int) -> Expr:
            first, second = (self._cell(t - 1, i, j) - self._mean(t, j) for j in (a, b))
            return first**2 if a == b else first * second

        def products() -> Worked:
            numbers = long_sum(terms, term, marks=problem.rows)
            return Worked(_("Over the completed rows"), r"\sum " + inside, numbers, terms.sum(), marks=problem.rows)

        formula, top = r"\sum " + inside, operand(terms.sum(), products)
        if t:
            formula += r" + \sum \mathrm{Var}[x_m \mid x_o]" if a == b else r" + \sum \mathrm{Cov}[x_m \mid x_o]"
            top += self._doubt(t - 1, a, b)
        label = _("Variance of {column}", column=problem.features[a]) if a == b else _("Covariance of the two columns")
        formula = rf"\Sigma_{{{a + 1}{b + 1}}} = \frac{{1}}{{n}} \left( {formula} \right)"
        return Worked(label, formula, frac(top, problem.cells.n), params.covariance[a, b])

    def likelihood(self, t: int) -> Worked:
        cells, (mean, Sigma) = self.problem.cells, self.climb.steps[2 * t].params
        rows, X = np.flatnonzero(~self.missing.all(axis=1)), self.problem.X
        logs = log_normals(np.where(self.missing, mean, X).T, mean[None], Sigma[None])[0]
        for o in _COLUMNS:
            alone = self.missing[:, 1 - o]
            logs[alone] = log_normals(X[alone, o][None], mean[None, [o]], Sigma[None, [o], o])[0]

        def line(i: int) -> Worked:
            if not self.missing[i].any():
                return self._log_density(t, t, i, logs[i])
            o = int(self.missing[i].argmin())
            numbers = normal.log_bell(cells.x(i, o), self._mean(t, o), self._sigma(t, o, o))
            return Worked(self._row_label(i), r"\ln \phi(x_o)", numbers, logs[i], marks=[cells.rows[i]])

        numbers = long_sum(logs[rows], lambda m: operand(logs[rows[m]], partial(line, rows[m])), marks=cells.rows[rows])
        return Worked(likelihood_label(t), r"\ln L = \sum_i \ln \phi(x_o)", numbers, logs[rows].sum())

    def expected(self, t: int, shares: int) -> Expr:
        (mean, Sigma), rows = self.climb.steps[2 * t].params, self.problem.rows
        logs = log_normals(self._table(shares).T, mean[None], Sigma[None])[0]

        def completed() -> Worked:
            numbers = long_sum(
                logs, lambda i: operand(logs[i], partial(self._log_density, t, shares, i, logs[i])), marks=rows
            )
            return Worked(_("Over the completed rows"), r"\sum_i \ln \phi(\hat x_i)", numbers, logs.sum(), marks=rows)

        def for_doubt() -> Worked:
            S, D = partial(self._sigma, t), partial(self._doubt, shares)
            top = S(1, 1) * D(0, 0) - 2 * S(0, 1) * D(0, 1) + S(0, 0) * D(1, 1)
            formula = r"\tfrac12 \mathrm{tr}(\Sigma^{-1} \sum \mathrm{Cov}[x_m \mid x_o])"
            return Worked(_("For the doubt in the filled cells"), formula, frac(top, 2 * det(self._matrix(t))), less)

        less = np.sum(np.linalg.inv(Sigma) * self.climb.steps[2 * shares].posterior.doubt) / 2
        return operand(logs.sum(), completed) - operand(less, for_doubt)

    def entropy(self, t: int) -> tuple[str, Expr]:
        """That of a normal in k dimensions is ½ ln det(2π Σ) + k / 2."""
        parts = [
            self._lacking(m) * frac(1 + ln(2 * PI * self._left(t, m)), 2) for m in _COLUMNS if self._lacking(m).value()
        ]
        if self._blank.value() or not parts:
            parts.append(self._blank * (1 + ln(2 * PI) + frac(ln(det(self._matrix(t))), 2)))
        return r"\sum_i \tfrac12 \ln \det (2\pi e\, \mathrm{Cov}[x_m \mid x_o])", total(parts)

    def _table(self, t: int) -> Floats:
        """As the E-step after t M-steps completes it, or for −1 with the means filled in."""
        if t < 0:
            return np.where(self.missing, self.climb.steps[0].params.mean, self.problem.X)
        filled: Floats = self.climb.steps[2 * t].posterior.filled
        return filled

    def _cell(self, t: int, i: int, j: int) -> Expr:
        if not self.missing[i, j]:
            return self.problem.cells.x(i, j)
        return self._mean(0, j) if t < 0 else operand(self._table(t)[i, j], partial(self.expectation, t, i, j))

    def _mean(self, t: int, j: int) -> Expr:
        cells, value = self.problem.cells, self.climb.steps[2 * t].params.mean[j]
        if not t:
            return cells.mean(j, ~self.missing[:, j])

        def line() -> Worked:
            numbers = frac(
                long_sum(self._table(t - 1)[:, j], lambda i: self._cell(t - 1, i, j), marks=cells.rows), cells.n
            )
            label = _("Mean of {column} after M-step {t}", column=self.problem.features[j], t=t)
            return Worked(label, r"\mu = \frac{1}{n} \sum \hat x", numbers, value, marks=cells.rows)

        return operand(value, line)

    def _sigma(self, t: int, a: int, b: int) -> Expr:
        return operand(self.climb.steps[2 * t].params.covariance[a, b], partial(self.covariance, t, a, b))

    def _matrix(self, t: int) -> Expr:
        return matrix([[self._sigma(t, a, b) for b in _COLUMNS] for a in _COLUMNS])

    def _left(self, t: int, m: int) -> Expr:
        numbers = self._sigma(t, m, m) - frac(self._sigma(t, m, 1 - m) ** 2, self._sigma(t, 1 - m, 1 - m))
        label = _("Variance of {column}, given the other column", column=self.problem.features[m])
        return Worked(label, r"\Sigma_{mm} - \Sigma_{mo}^2 / \Sigma_{oo}", numbers, numbers.value()).ref

    def _lacking(self, m: int) -> Expr:
        what = _("Rows that lack only {column}", column=self.problem.features[m])
        return self.problem.cells.count(self.missing[:, m] & ~self.missing[:, 1 - m], what)

    @property
    def _blank(self) -> Expr:
        return self.problem.cells.count(self.missing.all(axis=1), _("Rows that lack both cells"))

    def _doubt(self, t: int, a: int, b: int) -> Expr:
        value = self.climb.steps[2 * t].posterior.doubt[a, b]

        def line() -> Worked:
            parts = [self._lacking(a) * self._left(t, a)] if a == b else []
            if self._blank.value() or not parts:
                parts.append(self._blank * self._sigma(t, a, b))
            formula = r"\sum \mathrm{Cov}[x_m \mid x_o]"
            return Worked(_("The doubt in the filled cells"), formula, total(parts), value)

        return operand(value, line)

    def _log_density(self, t: int, shares: int, i: int, result: float) -> Worked:
        x, mean = matrix([self._cell(shares, i, j) for j in _COLUMNS]), matrix([self._mean(t, j) for j in _COLUMNS])
        numbers = normal.squared_distance(x, mean, self._matrix(t), det(self._matrix(t)))
        marks = [self.problem.rows[i]]
        squared = Worked(_("Squared Mahalanobis distance"), normal.SQUARED, numbers, numbers.value(), marks=marks)
        formula = r"\ln \phi(x) = -\tfrac12 (m^2 + \ln \det \Sigma) - \ln 2\pi"
        return Worked(self._row_label(i), formula, normal.log_hill(squared.ref, self._matrix(t)), result, marks=marks)

    def _row_label(self, i: int) -> str:
        return _("Log-density at {point}", point=_("row {row}", row=self.problem.cells.name(i)))
