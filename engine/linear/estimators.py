"""Slopes that are weighted sums Σaᵢyᵢ, as in the Gauss-Markov theorem, on many samples of y = 1 + x + noise."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats, check_count, check_option
from ..randomness import RandomState, generator
from .assumptions import INTERCEPT, NOISE, SLOPE

NOISES = ("normal", "skewed", "funnel")
RIVALS = ("halves", "ends", "weighted", "ridge")
SHRINKAGE = 0.75  # ridge with a penalty of a third of Σ(x − x̄)²


@dataclass(frozen=True, eq=False)
class Estimator:
    kind: str
    contrast: Floats  # the weights, up to a factor
    weights: Floats  # a, which adds up to 0
    slopes: Floats  # one for each resample
    mean: float  # these two are exact, not taken from the resamples
    spread: float


@dataclass(frozen=True, eq=False)
class Experiment:
    x: Floats  # (n,) evenly from 0 to 2, so its mean is 1
    sd: Floats  # of each row's noise
    Y: Floats  # (resamples, n)

    @classmethod
    def draw(cls, noise: str, n: int, resamples: int, random_state: RandomState = 0) -> Self:
        check_option("noise", noise, NOISES)
        check_count("n", n, 3)
        check_count("resamples", resamples, 2)
        x, rng = np.linspace(0, 2, n), generator(random_state)
        errors = rng.exponential(size=(resamples, n)) - 1 if noise == "skewed" else rng.standard_normal((resamples, n))
        sd = NOISE * (_funnel(x) if noise == "funnel" else np.ones(n))
        return cls(x, sd, INTERCEPT + SLOPE * x + sd * errors)

    @property
    def trust(self) -> Floats:
        """How weighted least squares counts each row: by 1 / its variance in the funnel, whatever the noise is."""
        return _funnel(self.x) ** -2

    @property
    def trusted_mean(self) -> float:
        return float(np.average(self.x, weights=self.trust))

    def estimator(self, kind: str) -> Estimator:
        check_option("kind", kind, ("least squares", *RIVALS))
        contrast = self._contrast(kind)
        # Σa = 0 and Σax = 1 are what make Σay unbiased, whatever the true line.
        a = contrast / (contrast @ self.x) * (SHRINKAGE if kind == "ridge" else 1)
        return Estimator(kind, contrast, a, self.Y @ a, float(SLOPE * a @ self.x), float(np.linalg.norm(a * self.sd)))

    def _contrast(self, kind: str) -> Floats:
        place = np.arange(len(self.x)) - (len(self.x) - 1) / 2
        if kind == "halves":
            return np.asarray(np.sign(place))
        if kind == "ends":
            return np.asarray(np.trunc(place / place[-1]))
        if kind == "weighted":
            return self.trust * (self.x - self.trusted_mean)
        return self.x - 1


def _funnel(x: Floats) -> Floats:
    """Standard deviations that grow with x, with a mean variance of 1."""
    sd = np.exp(1.5 * x)
    return np.asarray(sd / np.sqrt(np.mean(sd**2)))
