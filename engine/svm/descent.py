"""Two ways down an `Objective` J: along its gradient, or by Newton's method."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from scipy.special import expit

from ..arrays import Floats
from ..linear.descent import Penalty, descent_steps
from ..optimisers import Plain
from .direction import hessian_if_small, newton_direction
from .objective import Objective, Place, cross_entropy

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


def log_loss(s: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """−ln p(true class), with slope p − y, for y of 0 or 1."""
    losses, slopes, _rounded = cross_entropy(s[None], y[None])
    return losses, slopes[0], expit(s)


def log_loss_curvature(s: Floats) -> Floats:
    """p(1 − p)."""
    return np.asarray(expit(s) * expit(-s), dtype=float)


def gradient_descent(J: Objective, theta: Floats, eta: float, tol: float, cap: int, record: Recorder[R]) -> Iterator[R]:
    """`descent_steps`, until there is a reason to stop. That has a row for each point where J has a column."""

    def loss(s: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
        losses, slopes, p = J.loss(s.T, y.T)
        return losses, slopes.T, p.T

    penalty = Penalty(J.l2[:, None], J.l1[:, None], eta * J.l1[:, None])
    for step in descent_steps(J.design.T, J.targets.T, theta.T, loss, Plain(eta), cap, penalty=penalty, runaway=np.inf):
        by_row = (step.scores.T, step.slopes.T, step.predictions.T)
        here = Place(step.theta.T, step.objective, float(step.losses.mean()), step.gradient.T, *by_row)
        stop: Stop = ""
        if np.abs(step.new_theta).max() > _RUNAWAY:
            stop = "diverged"
        elif np.abs(step.new_theta - step.theta).max() <= eta * tol:  # no slope is above tol
            stop = "converged"
        elif step.number == cap:
            stop = "cap"
        if stop and J.separates(here):  # 2θ would always be better, so there is no minimum to reach
            stop = "separated"
        length = eta if step.number else 0.0  # no step led to the start
        yield record(Move(step.number, here, length), stop)
        if stop:
            return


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
