"""Naive Bayes on a table. The three models differ only in which columns they take as categories."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ..arrays import Floats, Labels, as_matrix, check_option, check_shape, is_missing
from ..errors import N_, InputError
from .factors import Bell, Frequencies
from .rule import NaiveBayes, Prior, check_smoothing

Factor = Bell | Frequencies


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
    ) -> Iterator[Prior | Factor]:
        """Yields the prior, then each column's likelihood."""
        check_smoothing("alpha", alpha)
        check_smoothing("var_smoothing", var_smoothing, above=True)
        codes = self._fit_prior(y, len(columns[0]), alpha if smooth_prior else 0.0)
        self.n_features_in_, self.factors_ = len(columns), []
        yield self.prior_
        for j, values in enumerate(columns):
            if j in categorical:
                self.factors_.append(Frequencies.fit(_complete(values, j), codes, len(self.classes_), alpha))
            else:
                self.factors_.append(Bell.fit(_numbers(values, j), codes, self.class_count_, var_smoothing))
            yield self.factors_[-1]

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
            yield factor.log_likelihood(_numbers(values, j) if isinstance(factor, Bell) else values)


@dataclass(eq=False)
class GaussianNB(_ByColumn):
    """A bell curve for each class and column."""

    var_smoothing: float = 1e-9

    def steps(self, X: Any, y: Any = None) -> Iterator[Prior | Factor]:
        return self._fit(_columns(as_matrix(X)), y, (), var_smoothing=self.var_smoothing)

    @property
    def theta_(self) -> Floats:
        return np.column_stack([factor.mean for factor in self.factors_ if isinstance(factor, Bell)])

    @property
    def var_(self) -> Floats:
        return np.column_stack([factor.sd**2 for factor in self.factors_ if isinstance(factor, Bell)])


@dataclass(eq=False)
class CategoricalNB(_ByColumn):
    """Every column is a category, whether it holds text or numbers."""

    alpha: float = 1.0
    smooth_prior: bool = False

    def steps(self, X: Any, y: Any = None) -> Iterator[Prior | Factor]:
        columns = _columns(X)
        return self._fit(columns, y, range(len(columns)), self.alpha, self.smooth_prior)

    @property
    def categories_(self) -> list[Labels]:
        return [factor.levels for factor in self.factors_ if isinstance(factor, Frequencies)]

    @property
    def category_count_(self) -> list[Labels]:
        return [factor.counts for factor in self.factors_ if isinstance(factor, Frequencies)]

    @property
    def feature_log_prob_(self) -> list[Floats]:
        return [factor.log_likelihood(factor.levels) for factor in self.factors_ if isinstance(factor, Frequencies)]


@dataclass(eq=False)
class MixedNB(_ByColumn):
    """Text columns, and those whose indices are in `categorical`, are categories. The others get bell curves."""

    alpha: float = 1.0
    smooth_prior: bool = False
    var_smoothing: float = 1e-9
    categorical: Sequence[int] = ()

    def steps(self, X: Any, y: Any = None) -> Iterator[Prior | Factor]:
        columns = _columns(X)
        for j in self.categorical:
            check_option("categorical", j, range(len(columns)))
        categorical = [j for j, values in enumerate(columns) if values.dtype == object or j in self.categorical]
        return self._fit(columns, y, categorical, self.alpha, self.smooth_prior, self.var_smoothing)


def _columns(X: Any, width: int | None = None) -> list[Labels]:
    """Each column as float64 if it holds numbers alone, and otherwise as objects."""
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
