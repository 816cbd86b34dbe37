"""The support vector classifier."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ..arrays import Floats, Labels, as_classes, as_matrix, check_option, check_range
from ..base import Classifier
from .smo import PairStep, smo


@dataclass(eq=False)
class SVC(Classifier):
    """f(x) = wᵀx + b with w = Σαᵢyᵢxᵢ, for two classes."""

    C: float = 1.0
    kernel: str = "linear"
    tol: float = 1e-3
    max_iter: int = 20_000

    def steps(self, X: Any, y: Any = None) -> Iterator[PairStep]:
        check_range("C", self.C, 0, above=True)
        check_option("kernel", self.kernel, ["linear"])
        X = as_matrix(X)
        self.classes_, codes = as_classes(y, len(X), at_least=2)
        check_range("classes", len(self.classes_), 2, 2)
        signs = 2.0 * codes - 1
        centre = X.mean(axis=0)
        centred = X - centre
        row = lru_cache(maxsize=512)(lambda i: centred @ centred[i])
        for step in smo(row, (centred**2).sum(axis=1), signs, self.C, self.tol, self.max_iter):
            yield step
        self.n_features_in_ = X.shape[1]
        self.alpha_ = step.alpha
        self.converged_ = step.violation < self.tol
        self.support_ = np.flatnonzero(step.alpha > 0)
        self.coef_ = ((step.alpha * signs) @ centred)[None]
        self.intercept_ = step.b - self.coef_ @ centre

    def decision_function(self, X: Any) -> Floats:
        scores: Floats = as_matrix(X, self.n_features_in_) @ self.coef_[0] + self.intercept_[0]
        return scores

    def predict(self, X: Any) -> Labels:
        return np.take(self.classes_, self.decision_function(X) > 0)

    def response(self, X: Any) -> Floats:
        return self.decision_function(X)
