"""Four ways to improve a softmax policy from one batch. ρ = π_new / π_old, and the surrogate is mean(ρ·A)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, check_count, check_range
from ..probability import log_softmax
from .bandit import Batch, policy_kl


@dataclass(frozen=True)
class PolicyGradient:
    """REINFORCE: θ ← θ + η·mean(A ∇ln π). Nothing limits how far the policy moves."""

    learning_rate: float = 1.0

    def __post_init__(self) -> None:
        check_range("learning_rate", self.learning_rate, 0, 1e6, above=True)

    def improve(self, log_old: Floats, batch: Batch) -> Floats:
        return log_old + self.learning_rate * batch.pull


@dataclass(frozen=True)
class KLPenalty:
    """Climbs mean(ρ·A) − β·KL(π_old‖π), with the step η cut into `n_epochs` parts."""

    learning_rate: float = 1.0
    beta: float = 1.0
    n_epochs: int = 10

    def __post_init__(self) -> None:
        check_range("learning_rate", self.learning_rate, 0, 1e6, above=True)
        check_range("beta", self.beta, 0, 1e6, above=True)
        check_count("n_epochs", self.n_epochs, 1)

    def improve(self, log_old: Floats, batch: Batch) -> Floats:
        # The penalty's curvature is at most β/2, so a part longer than 2/β could overshoot its minimum.
        rate, log_new, old = min(self.learning_rate / self.n_epochs, 2 / self.beta), log_old, np.exp(log_old)
        for _ in range(self.n_epochs):
            new = np.exp(log_new)
            gradient = _climb(batch.ratio(log_old, log_new) * batch.pull, new) - self.beta * (new - old)
            log_new = log_softmax(log_new + rate * gradient)
        return log_new


@dataclass(frozen=True)
class TRPO:
    """The natural-gradient step with KL(π_old‖π) ≈ δ, shortened until KL ≤ δ and the surrogate has risen."""

    max_kl: float = 0.01

    def __post_init__(self) -> None:
        check_range("max_kl", self.max_kl, 0, 1e6, above=True)

    def improve(self, log_old: Floats, batch: Batch) -> Floats:
        old = np.exp(log_old)
        # A softmax has Fisher matrix F = diag(π) − ππᵀ, so F⁻¹g = g/π.
        direction = np.divide(batch.pull, old, out=np.zeros_like(old), where=batch.pull != 0)
        curvature = (direction * batch.pull).sum(axis=1, keepdims=True)
        full = direction * np.sqrt(2 * self.max_kl / np.where(curvature > 0, curvature, np.inf))
        # The backtracking line search, with all of its trials at once: (trials, S, K).
        trials = log_softmax(log_old + 0.9 ** np.arange(40)[:, None, None] * full)
        rose = (batch.ratio(log_old, trials) * batch.pull).sum(axis=2) > 0
        allowed = rose & (policy_kl(log_old, trials) <= self.max_kl)
        first = trials[allowed.argmax(axis=0), np.arange(len(old))]
        return np.where(allowed.any(axis=0)[:, None], first, log_old)


@dataclass(frozen=True)
class PPO:
    """Climbs mean(min(ρ·A, clip(ρ, 1 − ε, 1 + ε)·A)), with the step η cut into `n_epochs` parts."""

    learning_rate: float = 1.0
    clip_range: float = 0.2
    n_epochs: int = 10

    def __post_init__(self) -> None:
        check_range("learning_rate", self.learning_rate, 0, 1e6, above=True)
        check_range("clip_range", self.clip_range, 0, above=True)
        check_count("n_epochs", self.n_epochs, 1)

    def improve(self, log_old: Floats, batch: Batch) -> Floats:
        log_new = log_old
        for _ in range(self.n_epochs):
            ratio = batch.ratio(log_old, log_new)
            # A pull stops counting once its ratio has left the range in the direction that it asks for.
            live = batch.gains * (ratio < 1 + self.clip_range) + batch.losses * (ratio > 1 - self.clip_range)
            gradient = _climb(ratio * live, np.exp(log_new))
            log_new = log_softmax(log_new + self.learning_rate / self.n_epochs * gradient)
        return log_new

    def objective(self, ratio: Floats, advantage: Floats) -> Floats:
        """Each pull's term."""
        clipped = np.clip(ratio, 1 - self.clip_range, 1 + self.clip_range)
        return np.minimum(ratio * advantage, clipped * advantage)


def _climb(weights: Floats, policy: Floats) -> Floats:
    """Σₐ weightₐ ∇ln π(a), where ∇ln π(a) = onehot(a) − π."""
    gradient: Floats = weights - policy * weights.sum(axis=1, keepdims=True)
    return gradient
