"""The one loop that walks down the loss of a linear score: for least squares, logistic regression and every rule."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..arrays import Floats, check_count
from ..errors import N_, InputError
from ..optimisers import AT_REST, Rule, Update
from ..records import Record
from .base import without_noise

# From the scores s and the targets y: each row's loss ℓ, its slope ∂ℓ/∂s, and its prediction.
Loss = Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]
Curvature = Callable[[Floats], Floats]  # from the scores: each row's ∂²ℓ/∂s²

_RUNAWAY = 1e30  # times the objective at the start
_FLAT = 1e-14  # a curvature, as a share of the largest


def half_squared_loss(s: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """½(s − y)², with slope s − y."""
    errors = without_noise(s - y, np.abs(y))
    return errors**2 / 2, errors, s


def squared_loss(s: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """(s − y)², with slope 2(s − y)."""
    halves, errors, _predictions = half_squared_loss(s, y)
    return 2 * halves, 2 * errors, s


@dataclass(frozen=True, eq=False)
class Penalty:
    """½ Σ l2 θ² + Σ l1 |θ|. The second has no slope at 0, so after each step it pulls θ towards 0 by `pull` instead."""

    l2: Floats
    l1: Floats
    pull: Floats

    def of(self, theta: Floats) -> float:
        return float((self.l2 * theta**2 / 2 + self.l1 * np.abs(theta)).sum())


class Downhill(Record):
    """θ after `number` steps, the gradient there over the rows of `batch`, and the step on to `new_theta`."""

    number: int
    theta: Floats
    scores: Floats  # these four have an entry for every row
    predictions: Floats
    slopes: Floats
    losses: Floats
    objective: float
    batch: range
    gradient: Floats
    update: Update
    new_theta: Floats

    symbols: ClassVar = {"t": "number", "θ": "theta", "J": "objective", "∇J": "gradient"}


def descent_steps(
    X: Floats,
    y: Floats,
    theta: Floats,
    loss: Loss,
    rule: Rule,
    n_steps: int,
    *,
    rows: Sequence[int] = (),
    average: bool = True,
    curvature: Curvature | None = None,
    penalty: Penalty | None = None,
    runaway: float = _RUNAWAY,
) -> Iterator[Downhill]:
    """Down J, the mean or the sum of the losses. For an intercept, give X a column of ones.

    A step uses all rows, or the next of `rows`. With the loss's `curvature`, it is Newton's. This yields the start and
    then each step, and ends early only if the next J would run away.
    """
    check_count("n_steps", n_steps, 0)
    J_limit = np.inf
    update = AT_REST
    for t in range(n_steps + 1):
        batch = _batch(t, rows, len(y))
        used = slice(batch.start, batch.stop)
        with np.errstate(over="ignore", invalid="ignore"):
            s = _product(X, theta)  # Xθ
            losses, slopes, predictions = loss(s, y)  # each row's ℓ, ∂ℓ/∂s and ŷ
            J = float(losses.mean() if average else losses.sum()) + (penalty.of(theta) if penalty else 0)
        if _has_run_away(t, J, J_limit):
            return
        divisor = len(batch) if average else 1
        gradient = _product(X[used].T, slopes[used]) / divisor  # Σ ∂ℓ/∂s · x
        if penalty:
            gradient = gradient + penalty.l2 * theta
        direction = gradient
        if curvature:
            H = hessian(X[used], curvature(s[used])) / divisor  # Σ ∂²ℓ/∂s² · xxᵀ
            direction = _newtons_direction(H, gradient)  # H⁻¹∇J
        update = rule(direction, update)  # −η times it, or what momentum or Adam makes of it
        new_theta = _moved(theta, update.change, penalty)  # θ + change
        yield Downhill(t, theta, s, predictions, slopes, losses, J, batch, gradient, update, new_theta)
        theta = new_theta
        if t == 0:
            J_limit = runaway * (J or 1)


def hessian(X: Floats, curvatures: Floats) -> Floats:
    return _product(X.T * curvatures, X)


def inverse_times(H: Floats, gradient: Floats) -> Floats:
    """H⁻¹∇J. Where H is singular, the shortest such step, in units that make its diagonal 1."""
    unit = np.sqrt(np.maximum(H.diagonal(), 1e-100))
    step: Floats = np.linalg.lstsq(H / (unit[:, None] * unit), gradient / unit, rcond=_FLAT)[0]
    step[H.diagonal() == 0] = 0  # the weight of a column of zeros
    step /= unit
    return step


def soft_threshold(values: Floats, by: Floats) -> Floats:
    """Each value moved towards 0 by `by`, but not past it."""
    shrunk: Floats = np.sign(values) * np.maximum(np.abs(values) - by, 0)
    return shrunk


def _newtons_direction(H: Floats, gradient: Floats) -> Floats:
    """An entry that changes the scores by no more than the others' rounding is 0."""
    direction, unit = inverse_times(H, gradient), np.sqrt(H.diagonal())
    return np.where(without_noise(direction * unit, np.abs(direction * unit).max()) == 0, 0.0, direction)


def _batch(t: int, rows: Sequence[int], n: int) -> range:
    if not rows:
        return range(n)
    return range(rows[t % len(rows)], rows[t % len(rows)] + 1)


def _has_run_away(t: int, J: float, J_limit: float) -> bool:
    if J_limit > J:  # not so for NaN
        return False
    if t == 0:
        raise InputError(N_("The loss at the start is too large to work with. Start from smaller weights."))
    return True


def _moved(theta: Floats, change: Floats, penalty: Penalty | None) -> Floats:
    """What is 0 but for rounding becomes 0."""
    moved = without_noise(theta + change, np.abs(theta))
    return soft_threshold(moved, penalty.pull) if penalty else moved


def _product(A: Floats, v: Floats) -> Floats:
    """A @ v, with 0 where its terms cancel."""
    return without_noise(A @ v, np.abs(A) @ np.abs(v))
