"""Logistic regression by Newton's method."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from ..arrays import Floats, as_classes, as_matrix, check_range
from ..base import Classifier


@dataclass(frozen=True)
class NewtonStep:
    theta: Floats  # (d + 1,): w, then b
    gradient: Floats


@dataclass(eq=False)
class LogisticRegression(Classifier):
    """Minimises ½‖w‖² + C Σ ln(1 + exp(−yᵢ(wᵀxᵢ + b))), for two classes."""

    C: float = 1.0
    tol: float = 1e-10
    max_iter: int = 100

    def steps(self, X: Any, y: Any = None) -> Iterator[NewtonStep]:
        check_range("C", self.C, 0, above=True)
        X = as_matrix(X)
        self.classes_, codes = as_classes(y, len(X), at_least=2)
        check_range("classes", len(self.classes_), 2, 2)
        centre = X.mean(axis=0)
        design = np.column_stack([X - centre, np.ones(len(X))])
        penalty = np.append(np.full(X.shape[1], 1 / self.C), 0)
        theta = np.zeros(design.shape[1])
        for _ in range(self.max_iter):
            p = expit(design @ theta)
            gradient = design.T @ (p - codes) + penalty * theta
            move = np.linalg.solve((design.T * (p * (1 - p))) @ design + np.diag(penalty), gradient)
            theta = theta - move
            yield NewtonStep(theta, gradient)
            if gradient @ move < self.tol:
                break
        self.n_features_in_ = X.shape[1]
        self.coef_ = theta[None, :-1]
        self.intercept_ = theta[-1] - self.coef_ @ centre

    def decision_function(self, X: Any) -> Floats:
        scores: Floats = as_matrix(X, self.n_features_in_) @ self.coef_[0] + self.intercept_[0]
        return scores

    def predict_proba(self, X: Any) -> Floats:
        p = expit(self.decision_function(X))
        return np.column_stack([1 - p, p])
