"""Two ways down an `Objective`: along its gradient, or by Newton's method."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..arrays import Floats
from .objective import Objective, Place

Stop = Literal["", "converged", "cap", "separated", "diverged"]

_MOST_DIRECT = 150  # unknowns; above this, conjugate gradients are quicker than forming the Hessian
_MOST_HALVINGS = 60
_LONGEST_SHIFT = 1e6


@dataclass(frozen=True, eq=False)
class Move:
    """A place, and the step that reached it: `length` times the direction, found with `hessian` if one was formed."""

    place: Place
    length: float = 0.0
    hessian: Floats | None = None
    stop: Stop = ""


def gradient_descent(objective: Objective, theta: Floats, rate: float, tol: float, cap: int) -> Iterator[Move]:
    """θ ← θ − η∇J, after which an L1 penalty shrinks each weight towards 0."""
    place, length = objective.at(theta), 0.0
    for number in range(cap + 1):
        theta = _shrunk(place.theta - rate * place.gradient, rate * objective.l1)
        stop: Stop = "converged" if np.abs(theta - place.theta).max() <= rate * tol else "cap" if number == cap else ""
        if np.abs(theta).max() > 1e50:
            stop = "diverged"
        yield Move(place, length, stop="separated" if stop and objective.separates(place) else stop)
        if stop:
            return
        place, length = objective.at(theta), rate


def newton(objective: Objective, theta: Floats, tol: float, cap: int) -> Iterator[Move]:
    """θ ← θ − t H⁻¹∇J, where t = 1 is halved until J falls by a fair share of what the slope promised."""
    move = Move(objective.at(theta))
    for _ in range(cap):
        place = move.place
        direction, hessian = _direction(objective, place)
        l1_change = np.sum(objective.l1 * (np.abs(place.theta + direction) - np.abs(place.theta)))
        promised = -float(np.sum(place.gradient * direction) + l1_change)
        shift = direction @ objective.design
        shifts = np.abs(shift[0]) if len(shift) == 1 else np.ptp(shift, axis=0)
        length = min(1.0, _LONGEST_SHIFT / (shifts.max() or 1))
        for _ in range(_MOST_HALVINGS if promised > 0 else 0):
            reached = objective.at(place.theta + length * direction)
            if reached.value <= place.value * (1 + 1e-15) - 1e-4 * length * promised:
                break
            length /= 2
        else:
            # Nothing lower can be told from rounding.
            yield replace(move, stop="separated" if objective.separates(place) else "converged")
            return
        yield move
        unsettled = np.abs(place.slopes).max(axis=0) > 1e-18 * place.value  # the others' scores no longer matter
        largest_shift = float(shifts.max(where=unsettled, initial=0))
        stop = _verdict(objective, reached, promised / max(place.value, 1e-300), largest_shift, tol)
        move = Move(reached, length, hessian, stop)
        if stop:
            yield move
            return
    yield replace(move, stop="separated" if objective.separates(move.place) else "cap")


def _verdict(objective: Objective, place: Place, relative_gain: float, largest_shift: float, tol: float) -> Stop:
    if place.value < tol and objective.separates(place):
        return "separated"
    if largest_shift < 0.1:
        return "converged" if relative_gain < tol**2 else ""
    if relative_gain < 1e-11:  # some scores still run off, for no gain: those points are separated from the rest
        return "separated" if objective.unpenalised else "converged"
    return ""


def _direction(objective: Objective, place: Place) -> tuple[Floats, Floats | None]:
    """The step to the lowest point of J's quadratic model, and the Hessian where it was formed."""
    shape, gradient = place.theta.shape, place.gradient.ravel()
    if gradient.size > _MOST_DIRECT and not objective.l1.any():
        return _conjugate_gradients(objective, place), None
    hessian = objective.hessian(place)
    unit = np.sqrt(np.maximum(hessian.diagonal(), 1e-100))  # in these units the diagonal is 1
    scaled = hessian / np.outer(unit, unit)
    if objective.l1.any():
        theta, l1 = place.theta.ravel() * unit, np.tile(objective.l1, shape[0]) / unit
        lowest = _lasso_minimum(scaled + 1e-10 * np.eye(len(unit)), gradient / unit, theta, l1)
        return (lowest / unit).reshape(shape) - place.theta, hessian
    step = np.linalg.lstsq(scaled, -gradient / unit, rcond=1e-14)[0]
    step[hessian.diagonal() == 0] = 0  # the weight of a column of zeros
    return (step / unit).reshape(shape), hessian


def _conjugate_gradients(objective: Objective, place: Place) -> Floats:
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
        signs, slopes = np.sign(theta), gradient + H @ (theta - start)
        for j in range(len(theta)):
            best = _shrunk(theta[j] * H[j, j] - slopes[j], l1[j]) / H[j, j]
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


def _shrunk(values: Floats, by: Floats) -> Floats:
    shrunk: Floats = np.sign(values) * np.maximum(np.abs(values) - by, 0)
    return shrunk
