"""The lines behind the gap, BIC and a silhouette. They end at the cells, and at what k-means and EM found."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.clustering.gaussians import log_joint
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import PI, Expr, const, exp, frac, ln, maximum, operand, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted, solved
from byhand.lazy import lazy

from ..common import set_of
from .sweep import RESTARTS, Sweep

_MOST_LISTED = 10


@dataclass(frozen=True, eq=False)
class Working:
    problem: Problem
    sweep: Sweep

    def gap(self, k: int) -> Worked:
        gap, inertia = self.sweep.gap, operand(self.sweep.inertias[k - 1], partial(self._inertia, k))
        numbers = operand(gap.expected[k - 1], partial(self._expected, k)) - ln(inertia)
        return Worked(_("Gap at K = {k}", k=k), r"\mathrm{E}[\ln W^*] - \ln W", numbers, gap.values[k - 1], ask=True)

    def bic(self, k: int) -> Worked:
        mixture = self.sweep.mixtures[k - 1]
        level = operand(len(self.sweep.Z) * mixture.lower_bound_, partial(self._log_likelihood, k))
        numbers = -2 * level + operand(mixture.n_parameters_, partial(self._parameters, k)) * ln(self.problem.cells.n)
        return Worked("BIC", r"-2\, \ln L + p\, \ln\, n", numbers, self.sweep.bics[k - 1])

    def silhouette(self, k: int, row: int, mates: Ints, rivals: Ints) -> list[Worked]:
        found, labels, cells = self.sweep.silhouettes[k], self.sweep.kmeans[k - 1].labels_, self.problem.cells
        name, marks = cells.name(row), [cells.rows[row]]
        b = self._mean_distance(_("Mean distance to the next nearest"), "b", row, rivals, found.b[row])
        if not len(mates):
            return [b, Worked(_("Row {row} is alone in its cluster", row=name), "s", const(0), 0, marks=marks)]
        a = self._mean_distance(_("Mean distance in its own cluster"), "a", row, mates, found.a[row])
        label = _("Silhouette of row {row} at K = {k}", row=name, k=k)
        if len(labels) <= _MOST_LISTED:  # a worksheet has no picture to read the clusters from
            sets = [set_of([*map(cells.name, np.flatnonzero(labels == c))], _MOST_LISTED) for c in np.unique(labels)]
            label = _("Silhouette of row {row}, with clusters {sets}", row=name, sets=sets)
        numbers = frac(b.ref - a.ref, maximum(a.ref, b.ref))
        return [a, b, Worked(label, r"s = \frac{b - a}{\max(a, b)}", numbers, found.values[row], ask=True, marks=marks)]

    @lazy
    def _columns(self) -> list[int]:
        """Those that vary, which are the sweep's."""
        return [int(j) for j in np.flatnonzero(np.ptp(self.problem.Z, axis=0) > 0)]

    def _z(self, i: int, c: int) -> Expr:
        return self.problem.cells.z(i, self._columns[c])

    def _mean_distance(self, label: str, symbol: str, row: int, others: Ints, result: float) -> Worked:
        cells, distances = self.problem.cells, np.linalg.norm(self.sweep.Z[others] - self.sweep.Z[row], axis=1)

        def term(m: int) -> Expr:
            return operand(distances[m], partial(self._distance, row, others[m]))

        numbers = frac(1, cells.count(others)) * long_sum(distances, term, keep=3, marks=cells.rows[others])
        return Worked(label, symbol, numbers, result, marks=cells.rows[others])

    def _distance(self, i: int, j: int) -> Worked:
        cells, squares = self.problem.cells, np.square(self.sweep.Z[i] - self.sweep.Z[j])
        numbers = sqrt(long_sum(squares, lambda c: (self._z(i, c) - self._z(j, c)) ** 2))
        label = _("{a} to {b}", a=cells.name(i), b=cells.name(j))
        return Worked(label, "d_{ij}", numbers, np.sqrt(squares.sum()), marks=cells.rows[[i, j]])

    def _expected(self, k: int) -> Worked:
        logs = self.sweep.gap.references[:, k - 1]

        def term(b: int) -> Expr:
            how = _("The inertia at which k-means stops with K = {k}, on evenly scattered table {b}.", k=k, b=b + 1)
            return ln(solved(np.exp(logs[b]), how))

        tables = counted(
            len(logs), _("Tables of evenly scattered points, drawn with seed {seed}.", seed=self.sweep.seed)
        )
        formula = r"\mathrm{E}[\ln W^*] = \frac{1}{B} \sum_b \ln W^*_b"
        return Worked(_("With no clusters"), formula, frac(1, tables) * long_sum(logs, term), logs.mean())

    def _inertia(self, k: int) -> Worked:
        fit, cells = self.sweep.kmeans[k - 1], self.problem.cells
        centres = fit.cluster_centers_[fit.labels_]
        squares = np.square(self.sweep.Z - centres)
        how = _(
            "A centre from k-means with K = {k}: the best of {runs} runs, after iteration {t}.",
            k=k,
            runs=RESTARTS,
            t=fit.n_iter_,
        )

        def cost(i: int) -> Worked:
            def centre(c: int) -> Expr:
                if k > 1:
                    return solved(centres[i, c], how, marks=cells.rows[fit.labels_ == fit.labels_[i]])
                return cells.scaled(cells.mean(self._columns[c]), self._columns[c], _("Centre {k}", k=1))

            numbers = long_sum(squares[i], lambda c: (self._z(i, c) - centre(c)) ** 2)
            label = _("Row {row} to centre {k}", row=cells.name(i), k=int(fit.labels_[i]) + 1)
            return Worked(label, r"\|x - \mu\|^2", numbers, squares[i].sum(), marks=[cells.rows[i]])

        costs = squares.sum(axis=1)
        numbers = long_sum(costs, lambda i: operand(costs[i], partial(cost, i)), marks=cells.rows)
        return Worked(_("Inertia"), r"W = \sum_i \|x_i - \mu\|^2", numbers, fit.inertia_, marks=cells.rows)

    def _parameters(self, k: int) -> Worked:
        K, d = counted(k, _("Components: {k}.", k=k)), self._width()
        formula, covariances = {
            "full": (r"K \frac{d (d + 1)}{2}", K * frac(d * (d + 1), 2)),
            "tied": (r"\frac{d (d + 1)}{2}", frac(d * (d + 1), 2)),
            "diag": ("K d", K * d),
            "spherical": ("K", K),
        }[self.sweep.covariance_type]
        count = self.sweep.mixtures[k - 1].n_parameters_
        return Worked(_("Free parameters"), "p = K - 1 + K d + " + formula, K - 1 + K * d + covariances, count)

    def _width(self) -> Expr:
        return counted(len(self._columns), _("Columns that vary: {d}.", d=len(self._columns)))

    def _log_likelihood(self, k: int) -> Worked:
        cells, logs = self.problem.cells, self.sweep.mixtures[k - 1].score_samples(self.sweep.Z)
        numbers = long_sum(
            logs, lambda i: operand(logs[i], partial(self._log_density, k, i, logs[i])), marks=cells.rows
        )
        return Worked(_("Log-likelihood"), r"\ln L = \sum_i \ln p(x_i)", numbers, logs.sum(), marks=cells.rows)

    def _log_density(self, k: int, i: int, result: float) -> Worked:
        """The largest term is taken out of the sum, since with many columns they all underflow."""
        cells, logs = self.problem.cells, log_joint(self.sweep.Z[i, :, None], self.sweep.mixtures[k - 1].params_)[:, 0]
        present = np.flatnonzero(np.isfinite(logs))
        terms = [operand(logs[c], partial(self._log_joint, k, i, c, logs[c])) for c in present.tolist()]
        top = terms[int(logs[present].argmax())]
        numbers = top + ln(long_sum(np.exp(logs[present] - logs.max()), lambda m: exp(terms[m] - top)))
        formula = r"\ln p(x) = \ell_{\max} + \ln \sum_k e^{\ell_k - \ell_{\max}}"
        return Worked(_("Log-density at {point}", point=cells.name(i)), formula, numbers, result, marks=[cells.rows[i]])

    def _log_joint(self, k: int, i: int, c: int, result: float) -> Worked:
        mixture = self.sweep.mixtures[k - 1]
        Sigma, gap = mixture.params_.matrices[c], self.sweep.Z[i] - mixture.means_[c]
        said = {"k": c + 1, "t": mixture.n_iter_}
        weight = solved(mixture.weights_[c], _("The weight of component {k}, where EM stops after M-step {t}.", **said))
        how = _("By LU decomposition of component {k}'s covariance, where EM stops after M-step {t}.", **said)
        squared, log_det = solved(gap @ np.linalg.solve(Sigma, gap), how), solved(np.linalg.slogdet(Sigma)[1], how)
        numbers = ln(weight) - frac(squared + log_det + self._width() * ln(2 * PI), 2)
        formula = r"\ell_k = \ln \pi_k - \frac{(x - \mu)^\top \Sigma^{-1} (x - \mu) + \ln \det \Sigma + d \ln 2\pi}{2}"
        return Worked(_("Component {k}", k=c + 1), formula, numbers, result, marks=[self.problem.rows[i]])
