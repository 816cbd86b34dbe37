"""The direct multiclass SVM: all classes in one problem.

    minimise ½‖θ‖² + C Σᵢ maxₖ ([k ≠ yᵢ] + θₖᵀxᵢ − θ_yᵢᵀxᵢ)

As in LIBLINEAR, b is the weight of a constant column, so it is penalised too. The max is the limit of
τ ln Σ exp(·/τ) as τ → 0, so this is softmax regression with a head start of 1 for the wrong classes, cooled in stages.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, as_classes, as_matrix, check_range
from .descent import newton
from .linear import LinearClassifier
from .objective import Objective

_TEMPERATURES = 0.3 * 0.2 ** np.arange(12)
_NEWTON_STEPS = 40


@dataclass(frozen=True, eq=False)
class CoolingStep:
    temperature: float
    theta: Floats  # (K, d + 1)
    primal: float
    dual: float  # no θ has a lower primal value than this


@dataclass(eq=False)
class CrammerSingerSVC(LinearClassifier):
    """Stops when the duality gap is below `tol` times the objective."""

    C: float = 1.0
    tol: float = 1e-4

    def steps(self, X: Any, y: Any = None) -> Iterator[CoolingStep]:
        check_range("C", self.C, 1e-100, 1e100)
        check_range("tol", self.tol, 0, 1, above=True)
        X = as_matrix(X)
        classes, codes = as_classes(y, len(X), at_least=2)
        design = np.vstack([X.T, np.ones(len(X))])
        targets = (codes == np.arange(len(classes))[:, None]).astype(float)
        theta, ones = np.zeros((len(classes), len(design))), np.ones(len(design))
        for tau in _TEMPERATURES.tolist():
            softened = Objective(design, targets, ones * tau / (self.C * len(X)), 0 * ones, offset=(1 - targets) / tau)
            place = deque(newton(softened, theta / tau, self.tol, _NEWTON_STEPS), maxlen=1)[0].place
            theta = place.theta * tau
            scores = theta @ design
            hinge = (scores + 1 - targets).max(axis=0) - (scores * targets).sum(axis=0)
            alpha = -self.C * place.slopes  # C(y − p) meets the dual's constraints
            primal = float(np.sum(theta**2) / 2 + self.C * hinge.sum())
            dual = float(np.sum(alpha * targets) - np.sum((alpha @ design.T) ** 2) / 2)
            yield CoolingStep(tau, theta, primal, dual)
            if primal - dual <= self.tol * primal:
                break
        self.classes_, self.n_features_in_, self.converged_ = classes, X.shape[1], primal - dual <= self.tol * primal
        self.coef_, self.intercept_, self.objective_ = theta[:, :-1], theta[:, -1], primal

    def response(self, X: Any) -> Floats:
        return self.decision_function(X)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return np.moveaxis(self.grid_scores(xs, ys), 0, -1)
