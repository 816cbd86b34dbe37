"""What the classifiers with one weight vector for each class share."""

from typing import Any

import numpy as np

from ..arrays import Floats, Labels, as_matrix
from ..base import Classifier


class LinearClassifier(Classifier):
    coef_: Floats  # (m, d)
    intercept_: Floats  # (m,)
    n_features_in_: int

    def decision_function(self, X: Any) -> Floats:
        """wᵀx + b: (n,) where one score serves two classes, and otherwise (n, K)."""
        scores = self._scores(X)
        return scores[0] if len(scores) == 1 else scores.T

    def predict(self, X: Any) -> Labels:
        scores = self._scores(X)
        winners: Labels = np.take(self.classes_, scores[0] > 0 if len(scores) == 1 else scores.argmax(axis=0))
        return winners

    def grid_terms(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        """What each of ys and each of xs adds to the m scores: (m, ys) and (m, xs)."""
        return self.coef_[:, 1:] * ys + self.intercept_[:, None], self.coef_[:, :1] * xs

    def _scores(self, X: Any) -> Floats:
        return self.coef_ @ as_matrix(X, self.n_features_in_).T + self.intercept_[:, None]
