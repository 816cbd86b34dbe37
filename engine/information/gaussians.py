"""One Gaussian Q fitted to a mixture P, by descending KL in either direction. Everything is in nats."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from ...lazy import lazy
from ..arrays import Floats, as_matrix, check_count, check_option, check_range
from ..records import Record
from .measures import as_distribution

_LOG_ROOT_2PI = 0.5 * np.log(2 * np.pi)
# E f(z) for a standard normal z, as a weighted sum. On smooth functions this plain rule converges very fast.
_Z = np.linspace(-8, 8, 801)
_Z_WEIGHTS = as_distribution(np.exp(-(_Z**2) / 2))
_FINE_Z = np.linspace(-8, 8, 12_001)  # for functions with a corner
_LONGEST_MOVE = 0.25  # of the mean in standard deviations, and of ln σ
_LEAST_MOVE = 1e-5
_MOST_HALVINGS = 30


@dataclass(frozen=True)
class Mixture:
    """Σ wₖ N(meanₖ, sdₖ²) on the line. The weights are taken in proportion."""

    weights: tuple[float, ...]
    means: tuple[float, ...]
    sds: tuple[float, ...]

    def __post_init__(self) -> None:
        as_matrix([as_distribution(self.weights, "weights").tolist(), self.means, self.sds])
        check_range("sd", min(self.sds), 0, above=True)

    @classmethod
    def single(cls, mean: float, sd: float) -> "Mixture":
        return cls((1.0,), (mean,), (sd,))

    @lazy
    def _columns(self) -> Floats:
        """Weights, means and sds of the peaks that have any weight, each (K, 1)."""
        table = np.array([as_distribution(self.weights), self.means, self.sds])
        columns: Floats = table[:, table[0] > 0, None]
        return columns

    def nodes(self, z: Floats = _Z) -> tuple[Floats, Floats]:
        """Points x and weights w with E f(x) = Σ w f(x)."""
        weights, means, sds = self._columns
        bell = np.exp(-(z**2) / 2)
        return (means + sds * z).ravel(), (weights * bell / bell.sum()).ravel()

    @lazy
    def moments(self) -> tuple[float, float]:
        """The mean and the variance."""
        weights, means, sds = self._columns
        mean = float(np.sum(weights * means))
        return mean, float(np.sum(weights * (sds**2 + (means - mean) ** 2)))

    @lazy
    def entropy(self) -> float:
        return self.cross_entropy(self)

    def cross_entropy(self, other: "Mixture") -> float:
        x, weights = self.nodes()
        return float(-weights @ other.log_density(x))

    def kl(self, other: "Mixture") -> float:
        """KL(self‖other) = ∫ p ln(p/q)."""
        x, weights = self.nodes()
        return max(0.0, float(weights @ self.log_ratio(other, x)))

    def log_ratio(self, other: "Mixture", x: Floats) -> Floats:
        """ln(p/q), and 0 where they differ by rounding alone."""
        ratio = self.log_density(x) - other.log_density(x)
        return np.where(np.abs(ratio) < 1e-13, 0.0, ratio)

    def density(self, x: Floats) -> Floats:
        return np.exp(self.log_density(x))

    def log_density(self, x: Floats) -> Floats:
        return self.log_density_and_slope(x)[0]

    def log_density_and_slope(self, x: Floats) -> tuple[Floats, Floats]:
        weights, means, sds = self._columns
        z = (x - means) / sds
        logs = np.log(weights / sds) - _LOG_ROOT_2PI - z**2 / 2
        top = logs.max(axis=0)
        parts = np.exp(logs - top)
        whole = parts.sum(axis=0)
        return top + np.log(whole), -(parts * z / sds).sum(axis=0) / whole


@dataclass(frozen=True, eq=False)
class Integrand:
    values: Floats  # p ln(p/q) at each x
    floor: Floats  # p − q, which is never above it and has area 0
    above: float  # the area above the axis
    below: float  # and the area below it
    kl: float


def integrand(P: Mixture, Q: Mixture, x: Floats) -> Integrand:
    """What KL(P‖Q) integrates. The areas are over the whole line, wherever x ends."""
    nodes, weights = P.nodes(_FINE_Z)
    ratio = P.log_ratio(Q, nodes)
    above, below = float(weights @ np.maximum(ratio, 0)), float(weights @ np.maximum(-ratio, 0))
    p = P.density(x)
    return Integrand(p * P.log_ratio(Q, x), p - Q.density(x), above, below, max(0.0, above - below))


class Descent(Record):
    """Q = N(mean, sd²) after `step` steps."""

    step: int
    mean: float
    sd: float
    kl: float
    gradient: tuple[float, float]  # ∂KL/∂μ and ∂KL/∂ln σ here
    rate: float  # the η of the step that led here
    converged: bool

    symbols: ClassVar = {"step": "step", "μ": "mean", "σ": "sd", "KL": "kl", "η": "rate"}


def natural_gradient_steps(
    kl_and_gradient: Callable[[float, float], tuple[float, tuple[float, float]]],
    mu: float,
    sigma: float,
    learning_rate: float,
    max_iter: int,
) -> Iterator[Descent]:
    """Descend KL over Q = N(μ, σ²). In (μ, ln σ), Q's Fisher information is diag(1/σ², 2), which divides the slopes."""
    kl, (dKL_dmu, dKL_dlog_sigma) = kl_and_gradient(mu, sigma)
    eta = 0.0
    for step in range(max_iter + 1):
        move = max(abs(sigma * dKL_dmu), abs(dKL_dlog_sigma / 2))  # the size of a step with η = 1
        converged = move < _LEAST_MOVE
        yield Descent(step, mu, sigma, max(0.0, kl), (dKL_dmu, dKL_dlog_sigma), eta, converged)
        if converged:
            return
        for halvings in range(_MOST_HALVINGS):  # cap the step, then halve it until KL falls
            eta = min(learning_rate, _LONGEST_MOVE / move) / 2**halvings
            new_mu = mu - eta * sigma**2 * dKL_dmu
            new_sigma = sigma * float(np.exp(-eta * dKL_dlog_sigma / 2))
            new_kl, new_gradient = kl_and_gradient(new_mu, new_sigma)
            if new_kl <= kl:
                break
        mu, sigma = new_mu, new_sigma
        kl, (dKL_dmu, dKL_dlog_sigma) = new_kl, new_gradient


def fit_gaussian(
    P: Mixture, direction: str, mean: float, sd: float, learning_rate: float = 0.4, max_iter: int = 150
) -> Iterator[Descent]:
    """Natural-gradient descent on KL(P‖Q), "forward", or KL(Q‖P), "reverse". The first record is the start.

    μ ← μ − η σ² ∂KL/∂μ and ln σ ← ln σ − ½ η ∂KL/∂ln σ, with η cut back so that Q moves a little and KL falls.
    """
    check_option("direction", direction, ("forward", "reverse"))
    check_range("mean", mean, -1e100, 1e100)
    check_range("sd", sd, 0, 1e100, above=True)
    check_range("learning_rate", learning_rate, 0, 1, above=True)
    check_count("max_iter", max_iter, 0)
    objective = _forward if direction == "forward" else _reverse
    yield from natural_gradient_steps(partial(objective, P), mean, sd, learning_rate, max_iter)


def _forward(P: Mixture, mean: float, sd: float) -> tuple[float, tuple[float, float]]:
    """KL(P‖Q) = ln σ√2π + E_P (x − μ)² / 2σ² − H(P), and its gradient."""
    centre, variance = P.moments
    spread = (variance + (centre - mean) ** 2) / sd**2
    return float(np.log(sd) + _LOG_ROOT_2PI + spread / 2 - P.entropy), ((mean - centre) / sd**2, 1 - spread)


def _reverse(P: Mixture, mean: float, sd: float) -> tuple[float, tuple[float, float]]:
    """KL(Q‖P) = −H(Q) − E ln p(μ + σz), and its gradient."""
    log_p, slope = P.log_density_and_slope(mean + sd * _Z)
    kl = -(np.log(sd) + _LOG_ROOT_2PI + 0.5) - _Z_WEIGHTS @ log_p
    return float(kl), (float(-_Z_WEIGHTS @ slope), float(-1 - sd * _Z_WEIGHTS @ (_Z * slope)))
