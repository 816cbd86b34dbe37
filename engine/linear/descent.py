"""Gradient descent on a linear score, as an exercise sets it: so many steps, on all the rows or on one at a time."""

from collections.abc import Callable, Iterator
from typing import ClassVar

import numpy as np
from scipy.special import expit

from ..arrays import Floats, check_count, check_range
from ..records import Record
from ..svm.objective import cross_entropy
from .base import without_noise

# From the scores s and the targets y: each row's loss ℓ, its slope ∂ℓ/∂s, and its prediction.
Loss = Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]

_RUNAWAY = 1e30  # times the objective at the start


def half_squared_loss(s: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """½(s − y)², with slope s − y."""
    errors = without_noise(s - y, np.abs(y))
    return errors**2 / 2, errors, s


def squared_loss(s: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """(s − y)², with slope 2(s − y)."""
    halves, errors, _predictions = half_squared_loss(s, y)
    return 2 * halves, 2 * errors, s


def log_loss(s: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """−ln p(true class), with slope p − y, for y of 0 or 1."""
    losses, slopes, _rounded = cross_entropy(s[None], y[None])
    return losses, slopes[0], expit(s)


class Downhill(Record):
    """θ after `number` steps, and the gradient there, over the rows of the next step's `batch`."""

    number: int
    theta: Floats
    scores: Floats  # these four have an entry for every row
    predictions: Floats
    slopes: Floats
    losses: Floats
    objective: float
    batch: range
    gradient: Floats

    symbols: ClassVar = {"t": "number", "θ": "theta", "J": "objective", "∇J": "gradient"}


def descent_steps(
    X: Floats,
    y: Floats,
    theta: Floats,
    loss: Loss,
    eta: float,
    n_steps: int,
    *,
    row_by_row: bool = False,
    average: bool = True,
) -> Iterator[Downhill]:
    """θ ← θ − η∇J, where J is the mean or the sum of the losses. For an intercept, give X a column of ones.

    It yields the start and then each step, and ends early only if the next J would run away.
    """
    check_range("eta", eta, 0, above=True)
    check_count("n_steps", n_steps, 0)
    n = len(y)
    J_start = np.inf
    for t in range(n_steps + 1):
        batch = range(t % n, t % n + 1) if row_by_row else range(n)
        with np.errstate(over="ignore", invalid="ignore"):
            s = _product(X, theta)  # Xθ
            losses, slopes, predictions = loss(s, y)  # each row's ℓ, ∂ℓ/∂s and ŷ
            J = float(losses.mean() if average else losses.sum())
        if _has_run_away(J, J_start):
            return
        gradient = _product(X[batch].T, slopes[batch])  # Σ ∂ℓ/∂s · x
        if average:
            gradient /= len(batch)
        yield Downhill(t, theta, s, predictions, slopes, losses, J, batch, gradient)
        moved = theta - eta * gradient
        theta = without_noise(moved, np.abs(theta))  # what is 0 but for rounding becomes 0
        if t == 0:
            J_start = J


def _has_run_away(J: float, J_start: float) -> bool:
    return not _RUNAWAY * (J_start or 1) > J  # NaN too


def _product(A: Floats, v: Floats) -> Floats:
    """A @ v, with 0 where its terms cancel."""
    return without_noise(A @ v, np.abs(A) @ np.abs(v))
