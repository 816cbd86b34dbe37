"""The lines from the classes' covariances to the posterior of one point."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, exp, frac, ln, matrix, num, operand, total
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted
from byhand.lazy import lazy

from ...svm.working import placed_point
from ..matrices import indices, quadratic_form
from .moments import Moments, determinant_line, inverse_line
from .normals import Normals

_LARGEST_LINEAR = 1e5  # beyond it, the linear form's terms cancel away the digits that the posterior needs
_LARGEST_POWER = 30


@dataclass(frozen=True, eq=False)
class Spread:
    """One covariance. With one column it is a number, which is its own determinant."""

    entries: list[Worked]
    whole: Worked
    determinant: Worked
    inverse: Worked

    def entry(self, a: int, b: int) -> Expr:
        """Of the inverse."""
        return self.inverse.at(a, b) if np.ndim(self.inverse.result) else self.inverse.ref

    @property
    def lines(self) -> list[Worked]:
        return list(dict.fromkeys([*self.entries, self.whole, self.determinant, self.inverse]))


@dataclass(frozen=True, eq=False)
class Scores:
    normals: Normals
    at: Floats  # in the user's units
    _spreads: dict[int, Spread] = field(default_factory=dict)

    @property
    def moments(self) -> Moments:
        return self.normals.moments

    @lazy
    def x(self) -> list[Expr]:
        return placed_point(self.moments.problem, "probe", self.at, _("the new case"))

    @lazy
    def posteriors(self) -> Floats:
        return np.asarray(self.normals.posteriors(self.moments.problem.scaler.apply(self.at[None]))[0])

    @lazy
    def ranking(self) -> list[int]:
        """The likeliest class first. Those that tie but for rounding stay in order."""
        return list(map(int, np.argsort(-self.posteriors.round(12), kind="stable")))

    @property
    def _classes(self) -> Expr:
        return counted(self.normals.count, _("The number of classes."))

    def prior(self, k: int) -> Worked:
        moments, label = self.moments, _("Prior of class {name}", name=self.moments.name(k))
        if self.normals.has_equal_priors:
            return Worked(label, r"\pi_k = \frac{1}{K}", frac(1, self._classes), self.normals.priors[k])
        return Worked(
            label, r"\pi_k = \frac{n_k}{n}", frac(moments.size(k), moments.problem.cells.n), self.normals.priors[k]
        )

    def pooled(self, a: int, b: int) -> Worked:
        moments, normals = self.moments, self.normals
        values = np.array([moments.scatter(k)[a, b] for k in range(normals.count)])
        n = moments.problem.cells.n
        numbers = frac(
            long_sum(values, lambda k: moments.scatter_entry(k, a, b)), n - self._classes if normals.ddof else n
        )
        label = _("Pooled variance of {column}", column=moments.column(a))
        if a != b:
            label = _("Pooled covariance of {column} with {other}", column=moments.column(a), other=moments.column(b))
        entry = indices(a, b)
        formula = rf"\Sigma_{{{entry}}} = \frac{{\sum_k s_{{{entry}}}}}{{n{' - K' * normals.ddof}}}"
        return Worked(label, formula, numbers, normals.covariances[0, a, b])

    def spread(self, k: int) -> Spread:
        k = 0 if self.normals.kind == "lda" else k
        if k not in self._spreads:
            self._spreads[k] = self._spread(k)
        return self._spreads[k]

    def _spread(self, k: int) -> Spread:
        moments, kind, name = self.moments, self.normals.kind, self.moments.name(k)
        if kind == "lda":
            symbol, entry = r"\Sigma", self.pooled
            labels = _("Pooled covariance"), _("Determinant of the covariance"), _("Inverse of the covariance")
        else:
            symbol, entry = r"\Sigma_k", partial(moments.scatter_line, k, ddof=self.normals.ddof)
            labels = (
                _("Covariance of class {name}", name=name),
                _("Determinant for class {name}", name=name),
                _("Inverse for class {name}", name=name),
            )
        entries = {(a, b): entry(a, b) for a, b in moments.pairs if a == b or kind != "bayes"}
        if len(moments.columns) == 1:
            only = entries[0, 0]
            return Spread([], only, only, Worked(labels[2], f"{symbol}^{{-1}}", frac(1, only.ref), 1 / only.result))
        across = entries[0, 1].ref if (0, 1) in entries else num(0)
        numbers = matrix([[entries[0, 0].ref, across], [across, entries[1, 1].ref]])
        whole = Worked(labels[0], symbol, numbers, numbers.value())
        determinant = determinant_line(labels[1], symbol, whole)
        return Spread([*entries.values()], whole, determinant, inverse_line(labels[2], symbol, whole, determinant))

    @lazy
    def is_linear(self) -> bool:
        """Whether the scores are written without the terms that all classes share."""
        points = np.vstack([self.moments.means, [one.value() for one in self.x]])
        sizes = np.abs(points).max(axis=0)
        return (
            self.normals.kind == "lda"
            and sizes @ np.abs(np.atleast_2d(self.spread(0).inverse.result)) @ sizes < _LARGEST_LINEAR
        )

    def slopes(self, k: int) -> Worked:
        inverse, mean = self.spread(k).inverse.ref, self.moments.mean(k)
        numbers = inverse @ matrix(mean) if len(mean) > 1 else inverse * mean[0]
        label = _("Weights of class {name}", name=self.moments.name(k))
        return Worked(label, r"a_k = \Sigma^{-1} \mu_k", numbers, numbers.value())

    def _weighted(self, k: int, point: list[Expr]) -> Expr:
        slopes = self.slopes(k)
        return slopes.ref * point[0] if len(point) == 1 else total(slopes.at(j) * x for j, x in enumerate(point))

    def height(self, k: int) -> Worked:
        numbers = ln(self.prior(k).ref) - frac(1, 2) * self._weighted(k, self.moments.mean(k))
        label = _("Constant of class {name}", name=self.moments.name(k))
        return Worked(label, r"b_k = \ln \pi_k - \tfrac12 a_k^\top \mu_k", numbers, numbers.value())

    def distance(self, k: int) -> Worked:
        gaps = [x - mean for x, mean in zip(self.x, self.moments.mean(k), strict=True)]
        entry = self.spread(k).entry
        if self.normals.kind == "bayes" or len(gaps) == 1:
            numbers = total(entry(j, j) * gap**2 for j, gap in enumerate(gaps))
        else:
            numbers = quadratic_form(entry, gaps)
        label = _("Squared Mahalanobis distance to class {name}", name=self.moments.name(k))
        formula = r"D_k^2 = (x - \mu_k)^\top \Sigma_k^{-1} (x - \mu_k)"
        return Worked(label, formula, numbers, numbers.value(), marks=["probe", f"mean {k}"])

    def score(self, k: int) -> Worked:
        if self.is_linear:
            formula, numbers = r"\delta_k = a_k^\top x + b_k", self._weighted(k, self.x) + self.height(k).ref
        else:
            formula = r"\delta_k = \ln \pi_k - \tfrac12 \ln |\Sigma_k| - \tfrac12 D_k^2"
            size = frac(1, 2) * ln(self.spread(k).determinant.ref)
            numbers = ln(self.prior(k).ref) - size - frac(1, 2) * self.distance(k).ref
        label = _("Score of class {name}", name=self.moments.name(k))
        return Worked(label, formula, numbers, numbers.value(), marks=["probe", f"mean {k}"])

    @lazy
    def scores(self) -> list[Worked]:
        return [self.score(k) for k in range(self.normals.count)]

    def posterior(self, k: int) -> Worked:
        values = np.array([line.result for line in self.scores])
        top = int(values.argmax())
        is_shifted = abs(values[top]) > _LARGEST_POWER

        def power(j: int) -> Expr:
            score = operand(values[j], lambda: self.scores[j])
            return exp(score - self.scores[top].ref if is_shifted else score)

        numbers = frac(power(k), long_sum(np.exp(values - values[top] * is_shifted), power))
        label = _("Posterior of class {name}", name=self.moments.name(k))
        formula = r"P(k \mid x) = \frac{e^{\delta_k}}{\sum_l e^{\delta_l}}"
        return Worked(label, formula, numbers, self.posteriors[k], marks=["probe"])
