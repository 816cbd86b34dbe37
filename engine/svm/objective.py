"""What logistic and softmax regression minimise.

    J(θ) = mean loss of the scores θx + ½ Σ l2 θ² + Σ l1 |θ|

θ is (m, p): one row of weights for two classes, and otherwise a row for each class. Data is stored with a column
for each point, since NumPy is slow along a short last axis.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ...lazy import lazy
from ...stopping import checkpoint
from ..arrays import Floats

# From scores and 0/1 targets, both (m, n): each point's loss (n,), its slope by the scores, and the probabilities.
Loss = Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]


def logistic_loss(margins: Floats) -> Floats:
    """ln(1 + e^−m), written so that nothing overflows."""
    loss: Floats = np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)
    return loss


def cross_entropy(scores: Floats, targets: Floats) -> tuple[Floats, Floats, Floats]:
    """−ln p(true class), with slope p − y. That is taken from the other classes' share, which keeps its digits."""
    if len(scores) == 1:
        signs = 2 * targets - 1
        slopes = -signs * expit(-signs * scores)
        return logistic_loss(signs * scores)[0], slopes, targets + slopes
    shifted = scores - scores.max(axis=0)
    p = np.exp(shifted)
    total = p.sum(axis=0)
    p /= total
    slopes = p * (1 - targets)
    slopes -= targets * slopes.sum(axis=0)
    shifted *= targets
    return np.log(total) - shifted.sum(axis=0), slopes, p


def squared_error(scores: Floats, targets: Floats) -> tuple[Floats, Floats, Floats]:
    """(p − y)², for two classes. Its slope has the factor p(1 − p), which vanishes on a confident mistake."""
    p = expit(scores)
    return (p - targets)[0] ** 2, 2 * (p - targets) * p * expit(-scores), p


LOSSES: dict[str, Loss] = {"log_loss": cross_entropy, "squared_error": squared_error}


@dataclass(frozen=True, eq=False)
class Place:
    """One θ, and what the objective is there."""

    theta: Floats  # (m, p)
    value: float
    loss: float  # the value without the penalties
    gradient: Floats  # (m, p), of all but the L1 penalty
    scores: Floats  # (m, n)
    slopes: Floats  # (m, n)
    p: Floats  # (m, n)


@dataclass(frozen=True, eq=False)
class Objective:
    design: Floats  # (p, n)
    targets: Floats  # (m, n)
    l2: Floats  # (p,)
    l1: Floats  # (p,)
    loss: Loss = cross_entropy
    offset: Floats | float = 0.0  # added to the scores

    def at(self, theta: Floats) -> Place:
        checkpoint()
        scores = theta @ self.design + self.offset
        losses, slopes, p = self.loss(scores, self.targets)
        loss = float(losses.sum()) / len(losses)
        value = loss + float((self.l2 * theta**2 / 2 + self.l1 * np.abs(theta)).sum())
        return Place(theta, value, loss, slopes @ self.design.T / len(losses) + self.l2 * theta, scores, slopes, p)

    def hessian(self, place: Place) -> Floats:
        """Of the cross-entropy, as (mp, mp). Block (k, l) is the mean of pₖ(δₖₗ − pₗ) xxᵀ."""
        (m, p), n = place.theta.shape, self.design.shape[1]
        blocks = np.zeros((m, p, m, p))
        if m > 1:
            weighted = (place.p[:, None] * self.design).reshape(m * p, n)
            blocks -= (weighted @ weighted.T).reshape(m, p, m, p) / n
        for k, variance in enumerate(self._variances(place)):
            checkpoint()
            rooted = self.design * np.sqrt(variance)
            blocks[k, :, k] = rooted @ rooted.T / n + np.diag(self.l2)
        return blocks.reshape(m * p, m * p)

    def hessian_diagonal(self, place: Place) -> Floats:
        diagonal: Floats = self._variances(place) @ (self.design**2).T / self.design.shape[1] + self.l2
        return diagonal

    def hessian_times(self, place: Place, direction: Floats) -> Floats:
        """The Hessian times a direction (m, p), without the Hessian."""
        checkpoint()
        shift = direction @ self.design
        change = place.p * (shift - (place.p * shift).sum(axis=0))
        product: Floats = change @ self.design.T / self.design.shape[1] + self.l2 * direction
        return product

    def separates(self, place: Place) -> bool:
        """Whether no penalty holds θ back and every point is on its own side, so that 2θ is always better."""
        own_side = (
            (np.abs(place.slopes) < 0.5 - 1e-9) if self.loss is cross_entropy else abs(place.p - self.targets) < 0.5
        )
        return self.unpenalised and bool(own_side.all())

    @lazy
    def has_l1(self) -> bool:
        return bool(self.l1.any())

    @property
    def unpenalised(self) -> bool:
        return not (self.l2.any() or self.has_l1)

    def _variances(self, place: Place) -> Floats:
        """p(1 − p), from |p − y|. A mistake so sure that 1 − p rounds to 0 keeps a trace of curvature."""
        miss = np.minimum(np.abs(place.slopes), 1)
        variances: Floats = miss * (1 - miss + 1e-12)
        return variances
