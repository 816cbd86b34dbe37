"""From a discriminant score δ_k(x) for each class to a prediction. Scores are (K, n): NumPy is slow on a short axis."""

from typing import Any

import numpy as np

from ...rounding import steadied
from ..arrays import Floats, Ints, Labels, as_classes, as_matrix, check_option, check_range
from ..base import Classifier
from ..errors import N_, InputError
from ..probability import log_softmax, softmax


class Discriminant(Classifier):
    priors: Any
    tol: float
    ddof: int

    def _scores(self, X: Floats) -> Floats:
        raise NotImplementedError

    def decision_function(self, X: Any) -> Floats:
        """δ_k(x) for each row and class, or with two classes the log-odds δ₁(x) − δ₀(x)."""
        scores = self._scores(as_matrix(X, self.n_features_in_))
        return scores[1] - scores[0] if len(scores) == 2 else scores.T

    def predict_proba(self, X: Any) -> Floats:
        """P(k | x) = exp δ_k(x) / Σ_l exp δ_l(x)."""
        return softmax(self._scores(as_matrix(X, self.n_features_in_)), axis=0).T

    def predict_log_proba(self, X: Any) -> Floats:
        return log_softmax(self._scores(as_matrix(X, self.n_features_in_)).T)

    def _checked(self, X: Any, y: Any) -> tuple[Floats, Labels, Ints, Floats]:
        """The rows, the classes, each row's index into them, and the priors."""
        check_range("tol", self.tol, 0, 1, above=True)
        check_option("ddof", self.ddof, (0, 1))
        X = steadied(as_matrix(X))
        classes, codes = as_classes(y, len(X), at_least=2)
        return X, classes, codes, as_priors(self.priors, np.bincount(codes))

    def _keep(self, classes: Labels, priors: Floats, means: Floats) -> None:
        self.classes_ = classes
        self.priors_ = priors
        self.means_ = means.copy()
        self.n_features_in_: int = means.shape[1]


def as_priors(priors: Any, counts: Ints) -> Floats:
    """π_k: the given numbers over their sum, or else each class's share of the rows."""
    try:
        weights = np.asarray(counts if priors is None else priors, dtype=float)
    except (TypeError, ValueError):
        weights = np.empty(0)
    if weights.shape != counts.shape or not (weights.min() >= 0 and 0 < weights.sum() < np.inf):
        template = N_("The priors must be {k} numbers, one for each class, with none below 0 and not all 0.")
        raise InputError(template, k=len(counts))
    shares: Floats = weights / weights.sum()
    return shares
