"""The perceptron as a classifier, with one machine for each class against the rest where there are three or more."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...rounding import steadied
from ..arrays import Floats, as_classes, as_matrix, check_count, check_option, check_range
from ..errors import N_, InputError
from ..grids import outer_sum, outputs_last
from ..randomness import RandomState, generator
from ..svm.linear import LinearClassifier
from .learning import Correction, DualCorrection, dual_perceptron_steps, perceptron_steps
from .search import InOrder, Passes, Search

_ROUNDING = 1e-13  # of the terms of a margin
_LARGEST = 1e100
_MOST_DUAL_ROWS = 5000


@dataclass(eq=False)
class Perceptron(LinearClassifier):
    """For each row with y(w·x + b) ≤ 0: w ← w + ηyx and b ← b + ηy.

    `order` picks the mistakes as a book does, in place of passes: () takes the first each time, and a list of rows
    tries those in turn. `max_iter` then counts corrections. `start` is w, then b.
    """

    eta0: float = 1.0
    fit_intercept: bool = True
    max_iter: int = 1000
    tol: float | None = 1e-3
    n_iter_no_change: int = 5
    shuffle: bool = True
    random_state: RandomState = 0
    order: Sequence[int] | None = None
    dual: bool = False
    start: Any = None

    def steps(self, X: Any, y: Any = None) -> Iterator[Correction | DualCorrection]:
        X = steadied(as_matrix(X))
        classes, codes = as_classes(y, len(X), at_least=2)
        self._check(X)
        start, rng = self._checked_start(X.shape[1]), generator(self.random_state)
        F, noise = X @ X.T if self.dual else X, margin_noise(X, start, self.eta0, self.fit_intercept)
        lines, searches = [], []
        for k in range(len(classes) == 2, len(classes)):
            signs = np.where(codes == k, 1.0, -1.0)
            search = self._search(F, signs, noise, rng)
            if self.dual:
                for counted in dual_perceptron_steps(signs, self.eta0, self.fit_intercept, search):
                    yield counted
                lines.append([*(counted.alpha * signs) @ X, counted.b])
            else:
                for step in perceptron_steps(X, signs, start[:-1], start[-1], self.eta0, self.fit_intercept, search):
                    yield step
                lines.append([*step.w, step.b])
            searches.append((search.stop, search.n_iter, getattr(search, "cycle_start", None)))
        self.classes_, self.n_features_in_ = classes, X.shape[1]
        self.coef_, self.intercept_ = np.array(lines)[:, :-1], np.array(lines)[:, -1]
        self.n_iter_ = max(n_iter for _stop, n_iter, _start in searches)
        self.stop_, _n_iter, self.cycle_start_ = max(searches, key=lambda ended: ended[0] != "converged")
        self.converged_ = self.stop_ == "converged"

    def response(self, X: Any) -> Floats:
        return self.decision_function(X)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        scores = outer_sum(*self.grid_terms(xs, ys))
        return scores[0] if len(scores) == 1 else outputs_last(scores)

    def _search(self, F: Floats, y: Floats, noise: Floats, rng: np.random.Generator) -> Search:
        if self.order is not None:
            return InOrder(F, y, noise, self.order, self.max_iter)
        return Passes(F, y, noise, rng if self.shuffle else None, self.max_iter, self.tol, self.n_iter_no_change)

    def _check(self, X: Floats) -> None:
        check_range("eta0", self.eta0, 0, 1e12, above=True)
        check_count("max_iter", self.max_iter, 1)
        check_count("n_iter_no_change", self.n_iter_no_change, 1)
        if self.tol is not None:
            check_range("tol", self.tol, 0)
        for name in ("fit_intercept", "shuffle", "dual"):
            check_option(name, getattr(self, name), (True, False))
        for row in () if self.order is None else self.order:
            check_count("order", row, 0)
            check_range("order", row, 0, len(X) - 1)
        if max(X.max(), -X.min()) > _LARGEST:
            raise InputError(N_("The values are too large to multiply together. Standardise the columns."))
        if self.dual and len(X) > _MOST_DUAL_ROWS:
            template = N_("The dual form keeps a number for each pair of rows, so it takes at most {n} rows.")
            raise InputError(template, n=_MOST_DUAL_ROWS)

    def _checked_start(self, d: int) -> Floats:
        if self.start is None:
            return np.zeros(d + 1)
        start = as_matrix(np.atleast_2d(self.start)).ravel().copy()
        if len(start) != d + 1:
            raise InputError(N_("The start needs {n} numbers: w, then b."), n=d + 1)
        if self.dual and start.any():
            raise InputError(N_("The dual form starts from w = 0 and b = 0."))
        start[-1] *= self.fit_intercept
        return start


def margin_noise(X: Floats, start: Floats, eta: float, fit_intercept: bool) -> Floats:
    """For each row, a margin that only rounding tells from 0. Without this, η = 0.1 and η = 1 could differ."""
    sizes = np.abs(X)
    terms = sizes @ (eta * sizes.max(axis=0) + np.abs(start[:-1])) + eta * fit_intercept + abs(start[-1])
    noise: Floats = np.maximum(_ROUNDING * terms, np.finfo(float).tiny)
    return noise
