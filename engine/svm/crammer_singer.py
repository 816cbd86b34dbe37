"""The direct multiclass SVM: all classes in one problem.

    minimise ½‖θ‖² + C Σᵢ maxₖ ([k ≠ yᵢ] + θₖᵀxᵢ − θ_yᵢᵀxᵢ)

As in LIBLINEAR, b is the weight of a constant column, so it is penalised too. The max is the limit of
τ ln Σ exp(·/τ) as τ → 0, so this is softmax regression with a head start of 1 for the wrong classes, cooled in stages.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, as_classes, as_matrix, check_range
from ..grids import outer_sum, outputs_last
from ..records import Record
from .descent import newton_steps
from .linear import LinearClassifier
from .objective import Objective

_TEMPERATURES = (0.3 * 0.2 ** np.arange(12)).tolist()
_NEWTON_STEPS = 40


class CoolingStep(Record):
    temperature: float
    theta: Floats  # (K, d + 1)
    primal: float
    dual: float  # no θ has a lower primal value than this
    converged: bool

    symbols: ClassVar = {"τ": "temperature", "θ": "theta", "P": "primal", "D": "dual"}


def crammer_singer_steps(X: Floats, Y: Floats, C: float, tol: float) -> Iterator[CoolingStep]:
    """Minimise ½‖θ‖² + C Σξᵢ, where ξᵢ is how far point i's own score falls short of leading all others by 1.

    Each point is a column: of X, ending in a 1 for b, and of Y, with a 1 at its class and 0 elsewhere.
    """
    theta = np.zeros((len(Y), len(X)))  # a row for each class
    for tau in _TEMPERATURES:  # τ falls towards 0, which hardens the maximum
        theta, p_minus_y = softened_minimum(X, Y, C, tau, theta, tol)  # with τ ln Σ exp(·/τ) in the place of max
        scores = theta @ X
        own_score = (scores * Y).sum(axis=0)
        xi = (scores + 1 - Y).max(axis=0) - own_score  # each point's slack
        primal = float(np.sum(theta**2) / 2 + C * xi.sum())
        alpha = -C * p_minus_y  # p is the softmax that it ended on, so Σₖαₖ = 0 and α ≤ CY, as the dual asks
        dual = float(np.sum(alpha * Y) - np.sum((alpha @ X.T) ** 2) / 2)  # no primal value can be lower
        converged = primal - dual <= tol * primal
        yield CoolingStep(tau, theta, primal, dual, converged)
        if converged:
            return


def softened_minimum(X: Floats, Y: Floats, C: float, tau: float, start: Floats, tol: float) -> tuple[Floats, Floats]:
    """The θ with the least ½‖θ‖² + C Σᵢ (τ ln Σₖ exp(([k ≠ yᵢ] + θₖᵀxᵢ) / τ) − θ_yᵢᵀxᵢ), by Newton's method.

    Also p − Y there, where p is the softmax of those exponents.
    """
    d, n = X.shape
    in_theta_over_tau = Objective(X, Y, np.full(d, tau / (C * n)), np.zeros(d), offset=(1 - Y) / tau)
    places = newton_steps(in_theta_over_tau, start / tau, tol, _NEWTON_STEPS, lambda move, _stop: move.place)
    last = deque(places, maxlen=1)[0]
    return last.theta * tau, last.slopes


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
        for step in crammer_singer_steps(design, targets, self.C, self.tol):
            yield step
        self.classes_, self.n_features_in_ = classes, X.shape[1]
        self.coef_, self.intercept_ = step.theta[:, :-1].copy(), step.theta[:, -1].copy()
        self.objective_, self.converged_ = step.primal, step.converged

    def response(self, X: Any) -> Floats:
        return self.decision_function(X)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return outputs_last(outer_sum(*self.grid_terms(xs, ys)))
