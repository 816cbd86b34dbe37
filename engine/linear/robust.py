"""Lines that a far point cannot drag: least absolute error, and Huber's blend of it with squared error."""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...rounding import steadied
from ...stopping import checkpoint
from ..arrays import Floats, as_matrix, as_target, check_range
from ..errors import N_, InputError

_MOST_NEWTON_STEPS = 200


class Line(NamedTuple):
    coef: Floats  # (d,)
    intercept: float


def huber_loss(residuals: Floats, delta: float) -> Floats:
    """½r² for |r| ≤ δ, and δ(|r| − ½δ) beyond."""
    inner = np.minimum(np.abs(residuals), delta)
    loss: Floats = inner * (np.abs(residuals) - inner / 2)
    return loss


def fit_absolute(X: ArrayLike, y: ArrayLike) -> Line:
    """The exact minimiser of Σ|y − Xw − b|, or one of them where several tie. X may have no columns."""
    return _fit(X, y, lambda basis, target, _unit: _least_absolute(basis, target))


def fit_huber(X: ArrayLike, y: ArrayLike, delta: float) -> Line:
    """The minimiser of Σ huber_loss(y − Xw − b, δ), with δ in the units of y. X may have no columns."""
    check_range("delta", delta, 0, above=True)
    return _fit(X, y, lambda basis, target, unit: _least_huber(basis, target, delta / unit))


def _fit(X: ArrayLike, y: ArrayLike, solve: Callable[[Floats, Floats, float], Floats]) -> Line:
    """Solve on orthogonal columns and a standardised target, so that offsets, units and repeats do not matter."""
    shape = np.shape(np.asarray(X, dtype=object)) if isinstance(X, list) else np.shape(X)
    table = steadied(as_matrix(X, 0 if shape[1:] == (0,) and shape[0] else None))
    target = as_target(y, len(table))
    middle = float(np.median(target))
    away = np.abs(target - middle)
    if not away.any():
        return Line(np.zeros(table.shape[1]), middle)
    unit = float(np.median(away[away > 0]))
    centre, width = np.median(table, axis=0), np.ptp(table, axis=0)
    width[width == 0] = 1
    design = np.column_stack([np.ones(len(table)), (table - centre) / width])
    _, singular, directions = np.linalg.svd(design, full_matrices=False)
    kept = singular > singular[0] * max(design.shape) * np.finfo(float).eps
    back = directions[kept].T * np.sqrt(len(table)) / singular[kept]
    weights = unit * back @ solve(design @ back, (target - middle) / unit, unit)
    coef = weights[1:] / width
    return Line(coef, float(middle + weights[0] - centre @ coef))


def _least_absolute(A: Floats, y: Floats) -> Floats:
    """min Σ|y − Aw| = max {yᵀs : Aᵀs = 0, −1 ≤ s ≤ 1}, a linear programme whose multipliers are w."""
    from scipy.optimize import linprog

    zeros = np.zeros(A.shape[1])
    if A.shape[1] == 1:  # only the intercept is left, and y is already measured from its median
        return zeros
    solved = linprog(
        -y, A_eq=A.T, b_eq=zeros, bounds=(-1, 1), options={"presolve": False, "dual_feasibility_tolerance": 1e-10}
    )
    if not solved.success:
        raise InputError(N_("The target's values span too many orders of magnitude for an absolute-error fit."))
    return -np.asarray(solved.eqlin.marginals, dtype=np.float64)


def _least_huber(A: Floats, y: Floats, delta: float) -> Floats:
    """Newton's method. The loss is piecewise quadratic, so a step from the right piece lands on the minimum."""
    w = np.zeros(A.shape[1])
    for _ in range(_MOST_NEWTON_STEPS):
        checkpoint()
        r = y - A @ w
        pull = np.clip(r, -delta, delta)
        downhill = A.T @ pull
        if np.abs(downhill).max() <= 1e-12 * np.abs(pull).sum():
            break
        inside = A[np.abs(r) <= delta]
        # Rows beyond δ add no curvature, so a trace of it keeps the system solvable when few are inside.
        direction = np.linalg.solve(inside.T @ inside + 1e-9 * np.eye(len(w)), downhill)
        step = _best_step(r, A @ direction, delta) * direction
        w = w + step
        if np.abs(step).max() <= 1e-15 * max(1.0, np.abs(w).max()):
            break
    return w


def _best_step(r: Floats, u: Floats, delta: float) -> float:
    """The t that minimises Σ huber_loss(r − t·u). Its slope is linear between the t at which a row crosses ±δ."""

    def slope(t: float) -> float:
        return float(-u @ np.clip(r - t * u, -delta, delta))

    if np.isinf(delta):
        return float(r @ u / (u @ u))
    moves = u != 0
    corners = ((r[moves] + [[-delta], [delta]]) / u[moves]).ravel()
    corners = np.append(0, np.sort(corners[corners > 0]))
    after = min(bisect_left(corners, 0.0, key=slope), len(corners) - 1)
    low, high = corners[max(after - 1, 0)], corners[after]
    return float(np.interp(0, [slope(low), slope(high)], [low, high]))
