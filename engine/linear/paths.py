"""Ridge and lasso coefficients over a range of α, from one pass over the rows."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, check_range
from .base import LARGEST_ALPHA, Moments, without_noise
from .factors import factorise
from .lasso import Lasso, lasso_steps
from .ridge import shrink

_TOLERANCE = 1e-8


@dataclass(frozen=True, eq=False)
class Path:
    """One row for each α. Each weight is the best one given the others, so it follows from its own ρ and v."""

    alphas: Floats  # (m,)
    coefs: Floats  # (m, d)
    intercepts: Floats
    pulls: Floats  # (m, d) ρⱼ = xⱼᵀ(y − the other columns' fit) / n
    variances: Floats  # (d,) vⱼ = xⱼᵀxⱼ / n
    converged: Bools

    def errors(self, X: Floats, y: Floats) -> Floats:
        """The mean squared error at each α."""
        errors: Floats = np.mean((y[:, None] - self.intercepts - X @ self.coefs.T) ** 2, axis=0)
        return errors


def ridge_path(X: Floats, y: Floats, alphas: Floats) -> Path:
    """wⱼ = ρⱼ / (vⱼ + α/n)."""
    check_range("alpha", alphas.min(), 0, LARGEST_ALPHA)
    factors = factorise(X, y)
    coefs = np.array([shrink(factors, alpha) for alpha in alphas])
    return _path(Moments.of(X, y), alphas, coefs, np.ones(len(alphas), dtype=bool))


def lasso_path(X: Floats, y: Floats, alphas: Floats) -> Path:
    """wⱼ = sign(ρⱼ)·max(|ρⱼ| − α, 0) / vⱼ. Each fit starts from the one at the next larger α."""
    check_range("alpha", alphas.min(), 0, LARGEST_ALPHA)
    moments = Moments.of(X, y)
    w = np.zeros(len(moments.moment))
    coefs, converged = np.empty((len(alphas), len(w))), np.empty(len(alphas), dtype=bool)
    for k in np.argsort(-alphas):
        last = deque(lasso_steps(moments, float(alphas[k]), w, _TOLERANCE, Lasso.max_iter), maxlen=1)[0]
        w = coefs[k] = last.coef
        converged[k] = last.converged
    return _path(moments, alphas, coefs, converged)


def _path(moments: Moments, alphas: Floats, coefs: Floats, converged: Bools) -> Path:
    variances = moments.gram.diagonal()
    pulls = moments.moment - coefs @ moments.gram + coefs * variances
    pulls = without_noise(pulls, np.sqrt(variances * moments.variance))
    return Path(alphas, coefs, moments.means[-1] - coefs @ moments.means[:-1], pulls, variances, converged)
