"""Two ways down an `Objective` J: along its gradient, or by Newton's method."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from ..arrays import Floats
from .direction import hessian_if_small, newton_direction, soft_threshold
from .objective import Objective, Place

Stop = Literal["", "converged", "cap", "separated", "diverged"]

_RUNAWAY = 1e50  # a weight
_MOST_HALVINGS = 60
_FAIR_SHARE = 1e-4  # of the fall that the slope promised
_LONGEST_SHIFT = 1e6  # of a score, in one step
_SMALL_SHIFT = 0.1
_NO_GAIN = 1e-11  # as a share of J


class Move(NamedTuple):
    """A place, and the step that reached it: `length` times the direction, found with `hessian` if one was formed."""

    number: int
    place: Place
    length: float = 0.0
    hessian: Floats | None = None


R = TypeVar("R")
Recorder = Callable[[Move, Stop], R]  # a model may solve in other units than those that its records show


def gradient_descent_steps(
    J: Objective, theta: Floats, eta: float, tol: float, cap: int, record: Recorder[R]
) -> Iterator[R]:
    """θ ← θ − η∇J. `record` writes a move in the units of the caller's columns."""
    for number in range(cap + 1):
        here = J.at(theta)
        new_theta = theta - eta * here.gradient
        if J.has_l1:  # ∇J leaves out the L1 penalty, which instead pulls each weight towards 0
            new_theta = soft_threshold(new_theta, eta * J.l1)
        stop: Stop = ""
        if np.abs(new_theta).max() > _RUNAWAY:
            stop = "diverged"
        elif np.abs(new_theta - theta).max() <= eta * tol:  # no slope is above tol
            stop = "converged"
        elif number == cap:
            stop = "cap"
        if stop and J.separates(here):  # 2θ would always be better, so there is no minimum to reach
            stop = "separated"
        length = eta if number else 0.0  # no step led to the start
        yield record(Move(number, here, length), stop)
        if stop:
            return
        theta = new_theta


def newton_steps(J: Objective, theta: Floats, tol: float, cap: int, record: Recorder[R]) -> Iterator[R]:
    """θ ← θ − t H⁻¹∇J. With t = 1 this is iteratively reweighted least squares."""
    here = J.at(theta)
    move = Move(0, here)
    for number in range(1, cap + 1):
        H = hessian_if_small(J, here)  # None where there are too many weights to store it
        d = newton_direction(J, here, H)  # −H⁻¹∇J
        found = line_search(J, here, d)  # halves t from 1 until J(θ + t d) is clearly lower
        if found is None:  # nothing lower can be told from rounding
            yield record(move, "separated" if J.separates(here) else "converged")
            return
        yield record(move, "")  # the move before, now that it is known not to be the last
        t, there, gain, shift = found  # d promised to take the share `gain` off J, and moves a score by up to `shift`
        here = there  # θ ← θ + t d
        move = Move(number, here, t, H)
        stop: Stop = ""
        if here.value < tol and J.separates(here):
            stop = "separated"
        elif shift < _SMALL_SHIFT and gain < tol**2:
            stop = "converged"
        elif shift >= _SMALL_SHIFT and gain < _NO_GAIN:  # scores run off for no gain: those points are separated
            stop = "separated" if J.unpenalised else "converged"
        if stop:
            yield record(move, stop)
            return
    yield record(move, "separated" if J.separates(here) else "cap")


class Found(NamedTuple):
    t: float
    place: Place  # at θ + t d
    gain: float  # −∇Jᵀd / J
    shift: float  # the most that d changes the score of a point whose loss still matters


def line_search(J: Objective, here: Place, d: Floats) -> Found | None:
    """Armijo's rule: the first t of 1, ½, ¼, … with J(θ + t d) ≤ J(θ) + 10⁻⁴ t ∇Jᵀd, or None if there is none.

    t starts below 1 where d would move a score by more than 10⁶.
    """
    promised = -float((here.gradient * d).sum())
    if J.has_l1:
        promised -= float((J.l1 * (np.abs(here.theta + d) - np.abs(here.theta))).sum())
    if not promised > 0:
        return None
    changes = d @ J.design
    shifts = np.abs(changes[0]) if len(changes) == 1 else np.ptp(changes, axis=0)
    t = min(1.0, _LONGEST_SHIFT / (shifts.max() or 1))
    for _ in range(_MOST_HALVINGS):
        there = J.at(here.theta + t * d)
        if there.value <= here.value * (1 + 1e-15) - _FAIR_SHARE * t * promised:
            matters = np.abs(here.slopes).max(axis=0) > 1e-18 * here.value
            return Found(t, there, promised / max(here.value, 1e-300), float(shifts.max(where=matters, initial=0)))
        t /= 2
    return None
