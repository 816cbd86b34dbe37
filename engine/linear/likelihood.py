"""A loss is a noise model: the negative log-likelihood of a line is its MSE or MAE, stretched and shifted."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .base import without_noise
from .least_squares import LinearRegression
from .robust import fit_absolute


class Gaussian:
    """p(r) = exp(−r² / 2σ²) / (σ√2π), so NLL = n/2σ² · MSE + n ln(σ√2π)."""

    def log_density(self, r: Floats, scale: float) -> Floats:
        return np.asarray(-((r / scale) ** 2) / 2 - np.log(scale * np.sqrt(2 * np.pi)))

    def loss(self, r: Floats) -> float:
        return float(np.mean(r**2))

    def rescaled(self, loss: float, n: int, scale: float) -> float:
        return float(n / (2 * scale**2) * loss + n * np.log(scale * np.sqrt(2 * np.pi)))

    def likeliest_slope(self, x: Floats, y: Floats) -> float:
        return float(LinearRegression().fit(x[:, None], y).coef_[0])

    def likeliest_centre(self, r: Floats) -> float:
        return float(r.mean())

    def likeliest_scale(self, r: Floats) -> float:
        return float(np.sqrt(self.loss(r)))


class Laplace:
    """p(r) = exp(−|r| / s) / 2s, so NLL = n/s · MAE + n ln 2s."""

    def log_density(self, r: Floats, scale: float) -> Floats:
        return np.asarray(-np.abs(r) / scale - np.log(2 * scale))

    def loss(self, r: Floats) -> float:
        return float(np.mean(np.abs(r)))

    def rescaled(self, loss: float, n: int, scale: float) -> float:
        return float(n / scale * loss + n * np.log(2 * scale))

    def likeliest_slope(self, x: Floats, y: Floats) -> float:
        return float(fit_absolute(x[:, None], y).coef[0])

    def likeliest_centre(self, r: Floats) -> float:
        return float(np.median(r))

    def likeliest_scale(self, r: Floats) -> float:
        return self.loss(r)


Noise = Gaussian | Laplace


@dataclass(frozen=True, eq=False)
class Candidate:
    """A line with a given slope and the likeliest intercept for it. `nll` and `rescaled` are found separately."""

    slope: float
    intercept: float
    residuals: Floats
    log_densities: Floats
    nll: float  # −Σ ln p(rᵢ)
    loss: float
    rescaled: float


def leftovers(noise: Noise, x: Floats, y: Floats, slope: float) -> tuple[Floats, float]:
    """The residuals and the intercept. Measuring from the first row keeps a large offset from costing digits."""
    heights = (y - y[0]) - slope * (x - x[0])
    centre = noise.likeliest_centre(heights)
    size = np.ptp(y)
    return without_noise(heights - centre, size), float(without_noise(y[0] - slope * x[0] + centre, size))


def candidate(noise: Noise, x: Floats, y: Floats, slope: float, scale: float) -> Candidate:
    residuals, intercept = leftovers(noise, x, y, slope)
    logs, loss = noise.log_density(residuals, scale), noise.loss(residuals)
    return Candidate(slope, intercept, residuals, logs, float(-logs.sum()), loss, noise.rescaled(loss, len(y), scale))
