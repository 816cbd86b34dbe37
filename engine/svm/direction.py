"""Newton's direction d = −H⁻¹∇J, found in the way that suits the size of H and the penalty."""

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats
from ..linear.descent import inverse_times, soft_threshold
from .objective import Objective, Place

_MOST_DIRECT = 150  # unknowns; above this, conjugate gradients are quicker than forming the Hessian


def hessian_if_small(objective: Objective, place: Place) -> Floats | None:
    """H, or None where there are so many weights that `newton_direction` does better without it."""
    if place.theta.size > _MOST_DIRECT and not objective.has_l1:
        return None
    return objective.hessian(place)


def newton_direction(objective: Objective, place: Place, hessian: Floats | None) -> Floats:
    """The d with the least ∇Jᵀd + ½dᵀHd, which is −H⁻¹∇J. An L1 penalty adds Σ l1 |θ + d| to what is made least."""
    if hessian is None:
        return _conjugate_gradients(objective, place)
    shape, gradient = place.theta.shape, place.gradient.ravel()
    if not objective.has_l1:
        return inverse_times(hessian, -gradient).reshape(shape)
    unit = np.sqrt(np.maximum(hessian.diagonal(), 1e-100))  # in these units the diagonal is 1
    scaled = hessian / (unit[:, None] * unit)
    theta, l1 = place.theta.ravel() * unit, np.tile(objective.l1, shape[0]) / unit
    lowest: Floats = _lasso_minimum(scaled + 1e-10 * np.eye(len(unit)), gradient / unit, theta, l1) / unit
    return lowest.reshape(shape) - place.theta


def _conjugate_gradients(objective: Objective, place: Place) -> Floats:
    """Solve H d = −∇J to within 3%, from products with H alone."""
    from scipy.sparse.linalg import LinearOperator, cg

    shape, size = place.theta.shape, place.theta.size
    unit = np.sqrt(np.maximum(objective.hessian_diagonal(place), 1e-100))

    def times(v: Floats) -> Floats:
        return (objective.hessian_times(place, v.reshape(shape) / unit) / unit).ravel() + 1e-12 * v

    scaled = LinearOperator((size, size), times, dtype=np.float64)
    step: Floats = cg(scaled, -(place.gradient / unit).ravel(), rtol=0.03, maxiter=100)[0].reshape(shape) / unit
    return step


def _lasso_minimum(H: Floats, gradient: Floats, start: Floats, l1: Floats) -> Floats:
    """Minimise gᵀd + ½dᵀHd + Σ l1 |start + d|: a sweep of the weights finds their signs, and a solve their sizes."""
    theta = start.copy()
    for _ in range(100):
        checkpoint()
        signs, slopes = np.sign(theta), gradient + H @ (theta - start)
        for j in range(len(theta)):
            best = soft_threshold(theta[j] * H[j, j] - slopes[j], l1[j]) / H[j, j]
            slopes += (best - theta[j]) * H[j]
            theta[j] = best
        settled = np.array_equal(signs * l1, np.sign(theta) * l1)
        on = np.flatnonzero((theta != 0) | (l1 == 0))
        step = np.linalg.solve(H[on][:, on], -(slopes + l1 * np.sign(theta))[on])
        crossing = (l1[on] > 0) & (theta[on] * (theta[on] + step) < 0)
        reach = np.divide(-theta[on], step, out=np.full(len(on), np.inf), where=crossing)
        length = reach.min(initial=1.0)
        theta[on] = np.where(reach == length, 0, theta[on] + length * step)
        if settled and not crossing.any():
            break
    return theta
