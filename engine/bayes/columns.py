"""Naive Bayes on a table. The three models differ only in which columns they take as categories."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats, Ints, Labels, as_classes, as_matrix, check_option, check_real, check_shape, is_missing
from ..errors import N_, InputError
from .factors import Bell, Frequencies, class_counts, class_moments, levels_of
from .rule import NaiveBayes, Prior, check_smoothing

Factor = Bell | Frequencies


def naive_bayes_steps(
    columns: Sequence[Labels],
    y: Ints,
    categorical: Sequence[int],
    alpha: float,
    smooth_prior: bool,
    var_smoothing: float,
    ddof: int = 0,
) -> Generator[Prior | Factor, None, tuple[Prior, list[Factor]]]:
    """Estimate P(c), and then P(xⱼ | c) for each column j on its own. y holds each row's class, from 0 to K − 1."""
    N_c = np.bincount(y)
    K = len(N_c)
    prior = Prior(N_c, alpha if smooth_prior else 0.0)  # P(c) = (N_c + α) / (N + Kα)
    yield prior

    factors: list[Factor] = []
    for j, x_j in enumerate(columns):
        if j in categorical:
            levels = levels_of(x_j)
            N_cv = class_counts(x_j, y, K, levels)
            factors.append(Frequencies(levels, N_cv, alpha))  # P(v | c) = (N_cv + α) / (N_c + Sα), for S levels
        else:
            # The share `var_smoothing` of the column's variance is added to each σ², so that none is 0.
            mu, sigma = class_moments(x_j, y, N_c, var_smoothing, ddof)
            factors.append(Bell(mu, sigma))  # p(x | c) = N(x | μ_c, σ_c²)
        yield factors[j]
    return prior, factors


class _ByColumn(NaiveBayes):
    factors_: list[Factor]

    def _fit(
        self,
        columns: Sequence[Labels],
        y: Any,
        categorical: Sequence[int],
        alpha: float = 0.0,
        smooth_prior: bool = False,
        var_smoothing: float = 1e-9,
        ddof: int = 0,
    ) -> Iterator[Prior | Factor]:
        check_smoothing("alpha", alpha)
        check_smoothing("var_smoothing", var_smoothing, above=True)
        classes, codes = as_classes(y, len(columns[0]))
        check_option("ddof", ddof, (0, 1))
        if set(range(len(columns))) - set(categorical) and np.bincount(codes).min() <= ddof:
            raise InputError(N_("A class has only one row, so its variance cannot divide by n − 1. Divide by n."))
        columns = [_complete(x, j) if j in categorical else _numbers(x, j) for j, x in enumerate(columns)]
        steps = naive_bayes_steps(columns, codes, categorical, alpha, smooth_prior, var_smoothing, ddof)
        prior, self.factors_ = yield from steps
        self._keep_prior(prior)
        self.classes_ = classes
        self.n_features_in_ = len(columns)

    def log_factors(self, X: Any) -> Floats:
        return np.array(list(self._each_factor(X))).T

    def _log_likelihood(self, X: Any) -> Floats:
        logs = self._each_factor(X)
        total = next(logs)
        for term in logs:
            total += term
        return total

    def _each_factor(self, X: Any) -> Iterator[Floats]:
        for j, (factor, values) in enumerate(zip(self.factors_, _columns(X, self.n_features_in_), strict=True)):
            checkpoint()
            yield factor.log_likelihood(_numbers(values, j) if isinstance(factor, Bell) else values)


@dataclass(eq=False)
class GaussianNB(_ByColumn):
    """A bell curve for each class and column."""

    var_smoothing: float = 1e-9
    ddof: int = 0

    def steps(self, X: Any, y: Any = None) -> Iterator[Prior | Factor]:
        return self._fit(_columns(as_matrix(X)), y, (), var_smoothing=self.var_smoothing, ddof=self.ddof)

    @property
    def theta_(self) -> Floats:
        return np.column_stack([factor.mean for factor in self.factors_ if isinstance(factor, Bell)])

    @property
    def var_(self) -> Floats:
        return np.column_stack([factor.sd**2 for factor in self.factors_ if isinstance(factor, Bell)])


@dataclass(eq=False)
class CategoricalNB(_ByColumn):
    """Every column is a category, whether it holds text or numbers."""

    cells = "numbers or text"

    alpha: float = 1.0
    smooth_prior: bool = False

    def steps(self, X: Any, y: Any = None) -> Iterator[Prior | Factor]:
        columns = _columns(X)
        return self._fit(columns, y, range(len(columns)), self.alpha, self.smooth_prior)

    @property
    def categories_(self) -> list[Labels]:
        return [factor.levels.copy() for factor in self.factors_ if isinstance(factor, Frequencies)]

    @property
    def category_count_(self) -> list[Labels]:
        return [factor.counts.copy() for factor in self.factors_ if isinstance(factor, Frequencies)]

    @property
    def feature_log_prob_(self) -> list[Floats]:
        return [factor.log_likelihood(factor.levels) for factor in self.factors_ if isinstance(factor, Frequencies)]


@dataclass(eq=False)
class MixedNB(_ByColumn):
    """Text columns, and those whose indices are in `categorical`, are categories. The others get bell curves."""

    cells = "numbers or text"

    alpha: float = 1.0
    smooth_prior: bool = False
    var_smoothing: float = 1e-9
    categorical: Sequence[int] = ()
    ddof: int = 0

    def steps(self, X: Any, y: Any = None) -> Iterator[Prior | Factor]:
        columns = _columns(X)
        for j in self.categorical:
            check_option("categorical", j, range(len(columns)))
        categorical = [j for j, values in enumerate(columns) if values.dtype == object or j in self.categorical]
        return self._fit(columns, y, categorical, self.alpha, self.smooth_prior, self.var_smoothing, self.ddof)


def _columns(X: Any, width: int | None = None) -> list[Labels]:
    """Each column as float64 if it holds numbers alone, and otherwise as objects."""
    check_real(X, "X")
    table = np.asarray(X, dtype=object if isinstance(X, list | tuple) else None)
    check_shape(table.shape, width)
    if table.dtype.kind in "biuf":
        return list(np.ascontiguousarray(table.T, dtype=np.float64))
    return [values.astype(np.float64) if _all_numbers(values) else values for values in table.astype(object).T]


def _all_numbers(values: Labels) -> bool:
    return all(issubclass(kind, Real) for kind in set(map(type, values)))


def _numbers(values: Labels, j: int) -> Floats:
    if values.dtype == object:
        raise InputError(N_("Column {j} of X must hold numbers only, as it did in training."), j=j)
    return _complete(values, j)


def _complete(values: Labels, j: int) -> Labels:
    missing = np.array([is_missing(value) for value in values]) if values.dtype == object else ~np.isfinite(values)
    if missing.any():
        raise InputError(N_("X has a missing or infinite value in row {i}, column {j}."), i=int(missing.argmax()), j=j)
    return values
