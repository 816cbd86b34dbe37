"""A mixture's parameters after t M-steps, in the user's units. They open to the E-step before, or to the start."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.mixture import MixtureStep
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, const, frac, matrix, operand, total
from byhand.lab.brevity import long_sum
from byhand.lab.cells import vector
from byhand.lab.origins import counted

from ..common import plain
from .start import Start, column_variance

_EMPTY = 1e-200  # with less weight than this, a component has no rows to learn from
_NOISE = 1e-13


@dataclass(frozen=True, eq=False)
class Model:
    """A run of EM. `floor` is ε, where it is not 0. `fixed` names what is never learnt."""

    problem: Problem
    steps: Sequence[MixtureStep]
    start: Start
    kind: str = "full"
    floor: Expr | None = None
    fixed: Collection[str] = ()
    fixed_means: Collection[int] = ()

    @property
    def components(self) -> range:
        return range(len(self.steps[0].params.weights))

    @property
    def columns(self) -> range:
        return range(len(self.problem.features))

    def weights(self, t: int) -> Floats:
        return self.steps[2 * t].params.weights

    def means(self, t: int) -> Floats:
        """From the user's own numbers where it can be, since undoing the scaling would turn a 0 into noise."""
        if not t:
            return np.array([np.ravel(self.start.mean(k).value()) for k in self.components])
        means, gamma = self.problem.scaler.undo(self.steps[2 * t].params.means), self.gamma(t - 1)
        learnt = [k for k in self.components if self.learns_mean(t, k)]
        means[learnt] = gamma[learnt] @ self.problem.X / gamma[learnt].sum(axis=1, keepdims=True)
        return means

    def learns_mean(self, t: int, k: int) -> bool:
        return k not in self.fixed_means and bool(self.gamma(t - 1)[k].sum() > _EMPTY)

    def covariances(self, t: int) -> Floats:
        sd = self.problem.scaler.sd
        matrices = self.steps[2 * t].params.matrices * np.outer(sd, sd)
        return _denoised(matrices, matrices)

    def gamma(self, t: int) -> Floats:
        """(K, n), at the parameters after t M-steps."""
        return self.steps[2 * t].posterior.responsibilities


@dataclass(frozen=True, eq=False)
class Estimates:
    """`share(t, i, k)` is γ as an operand. Sums are over the shares that M-step t takes."""

    model: Model
    share: Callable[[int, int, int], Expr]

    def weight(self, t: int, k: int) -> Worked:
        model, result, marks = self.model, self.model.weights(t)[k], [f"centre {k}"]
        if not t or "weights" in model.fixed:
            label = _("Starting weight of component {k}", k=k + 1)
            return Worked(label, rf"\pi_{k + 1}", model.start.weight(k), result, marks=marks)
        label = _("Weight of component {k} after M-step {t}", k=k + 1, t=t)
        formula = rf"\pi_{k + 1} = \frac{{N_{k + 1}}}{{n}}"
        return Worked(label, formula, frac(self._size(t, k), model.problem.cells.n), result, marks=marks)

    def mean(self, t: int, k: int) -> Worked:
        model, result, marks = self.model, plain(self.model.means(t)[k]), [f"centre {k}"]
        while t and not model.learns_mean(t, k):
            t -= 1
        if not t:
            label = _("Starting mean of component {k}", k=k + 1)
            return Worked(label, rf"\mu_{k + 1}", model.start.mean(k), result, marks=marks)
        sums = model.gamma(t - 1)[k] @ model.problem.X
        top = vector([operand(sums[j], partial(self.weighted_sum, t, k, j)) for j in model.columns])
        label = _("Mean of component {k} after M-step {t}", k=k + 1, t=t)
        formula = rf"\mu_{k + 1} = \frac{{\sum_i \gamma_{{i{k + 1}}} x_i}}{{N_{k + 1}}}"
        return Worked(label, formula, _over(top, self._size(t, k)), result, marks=marks)

    def covariance(self, t: int, k: int) -> Worked:
        model = self.model
        t = 0 if "covariances" in model.fixed else t
        if not self.is_standardised:
            return self.as_learnt(t, k)
        variance = operand(model.steps[2 * t].params.covariances[k, 0], partial(self.as_learnt, t, k))
        numbers = variance * _diagonal([model.problem.cells.spread(j) ** 2 for j in model.columns])
        label = _("Covariance of component {k}, in the data's units", k=k + 1)
        return Worked(label, rf"\Sigma_{k + 1}", numbers, model.covariances(t)[k], marks=[f"centre {k}"])

    @property
    def is_standardised(self) -> bool:
        """A circle among standardised columns is no circle in the user's units, so it is worked in the model's."""
        return self.model.kind == "spherical" and self.model.problem.scaled and len(self.model.columns) > 1

    def as_learnt(self, t: int, k: int) -> Worked:
        model, is_number = self.model, len(self.model.columns) == 1
        t = 0 if "covariances" in model.fixed else t
        result = model.steps[2 * t].params.matrices[k] if self.is_standardised else model.covariances(t)[k]
        symbol = rf"\sigma_{k + 1}^2" if is_number else rf"\Sigma_{k + 1}"
        if t:
            formula, numbers = self._learnt(t, k)
            symbol += " = " + formula
            label = _("Variance of component {k} after M-step {t}", k=k + 1, t=t)
            if not is_number:
                label = _("Covariance of component {k} after M-step {t}", k=k + 1, t=t)
        else:
            numbers = self._started(k)
            label = _("Starting variance of component {k}", k=k + 1)
            if not is_number:
                label = _("Starting covariance of component {k}", k=k + 1)
        return Worked(label, symbol, numbers, plain(result), marks=[f"centre {k}"])

    def size(self, t: int, k: int) -> Worked:
        gamma, rows = self.model.gamma(t - 1)[k], self.model.problem.rows
        numbers = long_sum(gamma, lambda i: self.share(t - 1, i, k), marks=rows)
        label = _("Size of component {k} in M-step {t}", k=k + 1, t=t)
        return Worked(label, rf"N_{k + 1} = \sum_i \gamma_{{i{k + 1}}}", numbers, gamma.sum(), marks=[f"centre {k}"])

    def weighted_sum(self, t: int, k: int, j: int) -> Worked:
        problem = self.model.problem
        terms = self.model.gamma(t - 1)[k] * problem.X[:, j]
        numbers = long_sum(terms, lambda i: self.share(t - 1, i, k) * problem.cells.x(i, j), marks=problem.rows)
        label = _("Weighted sum of {column}, component {k}", column=problem.features[j], k=k + 1)
        return Worked(label, rf"\sum_i \gamma_{{i{k + 1}}} x_i", numbers, terms.sum(), marks=[f"centre {k}"])

    def weighted_products(self, t: int, k: int, a: int, b: int) -> Worked:
        """Of columns a and b, about the new mean."""
        problem, mean = self.model.problem, self.model.means(t)[k]
        terms = self.model.gamma(t - 1)[k] * (problem.X[:, a] - mean[a]) * (problem.X[:, b] - mean[b])
        mean_line = cache(partial(self.mean, t, k))

        def gap(i: int, j: int) -> Expr:
            return problem.cells.x(i, j) - operand(mean[j], mean_line)

        def term(i: int) -> Expr:
            share = self.share(t - 1, i, k)
            return share * gap(i, a) ** 2 if a == b else share * gap(i, a) * gap(i, b)

        label = _("Weighted squares of {column}, component {k}", column=problem.features[a], k=k + 1)
        formula = rf"(x_i - \mu_{k + 1})^2"
        if a != b:
            label = _("Weighted products of the two columns, component {k}", k=k + 1)
            formula = rf"(x_{{i1}} - \mu_{{{k + 1}1}})(x_{{i2}} - \mu_{{{k + 1}2}})"
        numbers = long_sum(terms, term, marks=problem.rows)
        return Worked(label, rf"\sum_i \gamma_{{i{k + 1}}} " + formula, numbers, terms.sum(), marks=[f"centre {k}"])

    def _size(self, t: int, k: int) -> Expr:
        return operand(self.model.gamma(t - 1)[k].sum(), partial(self.size, t, k))

    def _scatter(self, t: int, k: int, entry: tuple[int, int] | None = None) -> Expr:
        """Sₖ, with zeros off the diagonal where the model has none, or one entry of it."""
        model = self.model
        gamma, gaps = model.gamma(t - 1)[k], model.problem.X - model.means(t)[k]
        if gamma.sum() <= _EMPTY:
            return const(0) if entry else self._grid(lambda a, b: const(0))
        sums = _denoised((gaps.T * gamma) @ gaps, gamma.sum() * model.covariances(t)[k])

        def products(a: int, b: int) -> Expr:
            if a != b and model.kind == "diag":
                return const(0)
            return operand(sums[a, b], partial(self.weighted_products, t, k, min(a, b), max(a, b)))

        return _over(products(*entry) if entry else self._grid(products), self._size(t, k))

    def _learnt(self, t: int, k: int) -> tuple[str, Expr]:
        model, S = self.model, f"S_{k + 1}"
        floor = r" + \epsilon V" if model.floor else ""
        if model.kind == "spherical" and len(model.columns) > 1:
            variances = [self._scatter(t, k, (j, j)) for j in model.columns]
            if model.floor:
                is_flat = not np.ptp(model.problem.X, axis=0).any()
                spreads = (column_variance(model.problem, j, if_constant=int(is_flat)) for j in model.columns)
                variances = [own + model.floor * spread for own, spread in zip(variances, spreads, strict=True)]
            return rf"\frac{{\mathrm{{tr}}({S}{floor})}}{{d}} I", self._circle(variances)
        formula = rf"\mathrm{{diag}}({S})" if model.kind == "diag" else S
        if len(model.columns) == 1:
            formula = rf"\frac{{\sum_i \gamma_{{i{k + 1}}} (x_i - \mu_{k + 1})^2}}{{N_{k + 1}}}"
        numbers = self._scatter(t, k)
        if model.kind == "tied":
            formula = r"\sum_k \pi_k S_k"
            numbers = self._pooled(t)
        if model.floor:
            numbers += model.floor * _diagonal([column_variance(model.problem, j) for j in model.columns])
        return formula + floor, numbers

    def _pooled(self, t: int) -> Expr:
        def line() -> Worked:
            formula = r"\sum_k \frac{N_k}{n} S_k"
            return Worked(_("Pooled over the components in M-step {t}", t=t), formula, numbers, numbers.value())

        n = self.model.problem.cells.n
        numbers = total(frac(self._size(t, k), n) * self._scatter(t, k) for k in self.model.components)
        pooled = _denoised(np.atleast_2d(numbers.value()), self.model.covariances(t)[0])
        return operand(plain(pooled), line)

    def _started(self, k: int) -> Expr:
        model, given = self.model, self.model.start.covariance
        if model.kind == "spherical" and len(model.columns) > 1:
            return self._circle([given(k, j, j) for j in model.columns])
        if model.kind != "tied" or model.start.is_shared:
            return self._grid(lambda a, b: given(k, a, b) if a == b or model.kind != "diag" else const(0))
        each = [self._grid(partial(given, c)) for c in model.components]
        return _over(total(each), counted(len(each), _("Components: {k}.", k=len(each))))

    def _circle(self, variances: list[Expr]) -> Expr:
        """The mean of the columns' variances, as the model sees them, times I."""
        if self.is_standardised:
            variances = [frac(one, self.model.problem.cells.spread(j) ** 2) for j, one in enumerate(variances)]
        numbers = frac(total(variances), 2)
        mean = operand(numbers.value(), lambda: Worked(_("Mean variance"), r"\sigma^2", numbers, numbers.value()))
        return mean * _diagonal([const(1), const(1)])

    def _grid(self, entry: Callable[[int, int], Expr]) -> Expr:
        columns = self.model.columns
        return matrix([[entry(a, b) for b in columns] for a in columns]) if len(columns) > 1 else entry(0, 0)


def _denoised(entries: Floats, covariances: Floats) -> Floats:
    """With 0 for each entry that is only rounding beside the spreads of its row and its column."""
    spreads = np.sqrt(covariances.diagonal(axis1=-2, axis2=-1))
    return np.where(np.abs(entries) < _NOISE * spreads[..., None] * spreads[..., None, :], 0.0, entries)


def _diagonal(entries: list[Expr]) -> Expr:
    return matrix([[entries[0], 0], [0, entries[1]]]) if len(entries) > 1 else entries[0]


def _over(top: Expr, bottom: Expr) -> Expr:
    return frac(1, bottom) * top if np.ndim(top.value()) else frac(top, bottom)
