"""Many fresh samples of y = 2x₁ + x₂ + noise, where x₁ and x₂ have correlation ρ, and ways to steady the fit."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats, check_count, check_option, check_range
from ..randomness import RandomState, generator

TRUTH = np.array([2.0, 1.0])
REMEDIES = ("none", "drop", "merge", "pca", "ridge", "rows")
COMBINED = ("drop", "merge", "pca")
MORE_ROWS = 5


@dataclass(frozen=True, eq=False)
class Swing:
    """Errors are mean squared distances from the true 2x₁ + x₂, over resamples and over new rows."""

    coefs: Floats  # (resamples, 2)
    mean: Floats
    variance: Floats
    alike: float  # on new rows with the same ρ
    broken: float  # on new rows with ρ = 0

    @property
    def spread(self) -> Floats:
        return np.sqrt(self.variance)


@dataclass(frozen=True, eq=False)
class Samples:
    """Each resample has three independent normal columns, which `_mixing` turns into x₁, x₂ and y for any ρ.

    A linear fit needs only their products, so a new ρ costs nothing per row.
    """

    first: Floats  # (n, 3) the first resample's rows
    products: Floats  # (resamples, 3, 3)
    more_products: Floats  # the same with MORE_ROWS times the rows

    @classmethod
    def draw(cls, n: int, resamples: int, random_state: RandomState = 0) -> Self:
        check_count("n", n, 5)
        check_count("resamples", resamples, 2)
        rng = generator(random_state)
        rows = rng.standard_normal((resamples, n, 3))
        products = rows.mT @ rows
        return cls(rows[0], products, products + _products_of((MORE_ROWS - 1) * n, resamples, rng))

    def example(self, rho: float) -> Floats:
        """The first resample as columns x₁, x₂, y."""
        return self.first @ _mixing(rho)

    def sums(self, rho: float, remedy: str) -> tuple[Floats, Floats]:
        """Each resample's XᵀX (2, 2) and Xᵀy (2, 1)."""
        mixing = _mixing(rho)
        products = mixing.T @ (self.more_products if remedy == "rows" else self.products) @ mixing
        return products[:, :2, :2], products[:, :2, 2:]

    def fit(self, rho: float, remedy: str = "none", alpha: float = 1.0) -> Swing:
        """With no intercept, as every true mean is 0."""
        check_range("rho", rho, 0, 0.9999)
        check_range("alpha", alpha, 0)
        check_option("remedy", remedy, REMEDIES)
        gram, moment = self.sums(rho, remedy)
        if remedy in COMBINED:  # each fits one combined column Xv, so w = v·vᵀXᵀy / vᵀXᵀXv
            v = direction(gram, remedy)
            coefs = (v * (v.mT @ moment) / (v.mT @ gram @ v))[..., 0]
        else:
            coefs = np.linalg.solve(gram + alpha * (remedy == "ridge") * np.eye(2), moment)[..., 0].astype(float)
        miss = coefs - TRUTH
        broken = float(np.mean((miss**2).sum(axis=1)))
        alike = broken + 2 * rho * float(np.mean(miss[:, 0] * miss[:, 1]))
        return Swing(coefs, coefs.mean(axis=0), coefs.var(axis=0), alike, broken)


def direction(gram: Floats, remedy: str) -> Floats:
    """v (2, 1), by which a remedy combines the two columns. Under "pca" each resample has its own."""
    if remedy == "pca":
        return np.asarray(np.linalg.eigh(gram).eigenvectors[..., -1:], dtype=float)
    return np.array([[1.0], [remedy == "merge"]])


def _mixing(rho: float) -> Floats:
    to_x = np.array([[1, rho], [0, np.sqrt(1 - rho**2)], [0, 0]])
    return np.column_stack([to_x, to_x @ TRUTH + [0, 0, 1]])


def _products_of(n: int, resamples: int, rng: np.random.Generator) -> Floats:
    """Distributed as rowsᵀrows for n normal rows, without drawing them: Bartlett's R factor of such rows."""
    R = np.triu(rng.standard_normal((resamples, 3, 3)), 1)
    R[:, range(3), range(3)] = np.sqrt(rng.chisquare(n - np.arange(3), (resamples, 3)))
    return R.mT @ R
