"""Kernels: the inner product φ(u)·φ(v) of two lifted points, computed without lifting them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from math import comb

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats, Ints
from ..errors import N_, InputError

KERNELS = ("linear", "poly", "rbf")
_BLOCK_CELLS = 60_000
_LARGEST_EXPONENT = 150  # of a kernel value, so that products of two stay finite


@dataclass(frozen=True)
class Kernel:
    """linear: u·v.  poly: (γ u·v + coef0)^degree.  rbf: exp(−γ‖u − v‖²)."""

    name: str
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0

    def __call__(self, U: Floats, V: Floats) -> Floats:
        """K(u, v) for the rows of U (m, d) and V (n, d), as (m, n)."""
        checkpoint()
        if self.name == "rbf":
            from scipy.spatial.distance import cdist

            return self._of_distances(cdist(U, V, "sqeuclidean"))
        return self._of_products(U @ V.T)

    def gram_row(self, X: Floats) -> Callable[[int], Floats]:
        """The function i → K(xᵢ, x) for every row x of X."""
        if self.name == "rbf":
            from scipy.spatial.distance import cdist

            return lambda i: self._of_distances(cdist(X[i : i + 1], X, "sqeuclidean")[0])
        columns = np.ascontiguousarray(X.T)
        return lambda i: self._of_products(X[i].dot(columns))

    def diagonal(self, X: Floats) -> Floats:
        """K(x, x) of each row. No other entry of the Gram matrix is larger than the largest of these."""
        if self.name == "rbf":
            return np.ones(len(X))
        with np.errstate(over="ignore"):
            values = self._of_products((X * X).sum(axis=1))
        if not values.max() < 10.0**_LARGEST_EXPONENT:
            raise InputError(N_("The kernel's values overflow. Standardise the columns, or lower the degree or γ."))
        return values

    def weighted_sum(self, X: Floats, vectors: Floats, weights: Floats) -> Floats:
        """Σᵢ weightᵢ K(vectorᵢ, x) for each row of X, a block at a time so that no n × n matrix is made."""
        if self.name == "linear":
            return X @ (weights @ vectors)
        if self.name == "poly" and X.shape[1] == 2 and len(vectors) > 4 * self.degree**2:
            across, up = (_powers(column, self.degree) for column in X.T)
            return np.asarray((up @ self._polynomial(vectors, weights) * across).sum(axis=1))
        rows = max(1, _BLOCK_CELLS // max(1, len(vectors)))
        return np.concatenate([self(X[at : at + rows], vectors) @ weights for at in range(0, len(X) or 1, rows)])

    def weighted_sum_on_grid(self, xs: Floats, ys: Floats, vectors: Floats, weights: Floats) -> Floats:
        """`weighted_sum` at every grid point. Each kernel is a short sum of (a factor in y) × (a factor in x)."""
        if self.name == "linear":
            w = weights @ vectors
            plane: Floats = np.add.outer(w[1] * ys, w[0] * xs)
            return plane
        if self.name == "rbf":
            return (self._bumps(ys, vectors[:, 1]) * weights) @ self._bumps(xs, vectors[:, 0]).T
        return _powers(ys, self.degree) @ self._polynomial(vectors, weights) @ _powers(xs, self.degree).T

    def monomials(self) -> tuple[Ints, Floats]:
        """Powers (a, b) and factors c with K(u, v) = Σ c (u₁v₁)ᵃ (u₂v₂)ᵇ, for a polynomial kernel on two columns."""
        p = self.degree
        terms = [(a, total - a) for total in range(0 if self.coef0 else p, p + 1) for a in range(total, -1, -1)]
        factors = [comb(p, a) * comb(p - a, b) * self.gamma ** (a + b) * self.coef0 ** (p - a - b) for a, b in terms]
        return np.array(terms), np.array(factors, dtype=float)

    def lift(self, X: Floats) -> Floats:
        """φ(x) for the linear kernel, or for a polynomial kernel on two columns: √c x₁ᵃ x₂ᵇ for each monomial."""
        if self.name == "linear":
            return X
        powers, factors = self.monomials()
        lifted: Floats = np.sqrt(factors) * (X[:, None, :] ** powers).prod(axis=2)
        return lifted

    def series(self, u: Floats, v: Floats, terms: int) -> Floats:
        """What each degree k < `terms` of the RBF's endless φ adds: exp(−γ‖u‖² − γ‖v‖²) (2γ u·v)ᵏ / k!."""
        ratios = 2 * self.gamma * (u @ v) / np.arange(1, terms)
        return np.cumprod(np.append(np.exp(-self.gamma * (u @ u + v @ v)), ratios), dtype=np.float64)

    def _polynomial(self, vectors: Floats, weights: Floats) -> Floats:
        """A polynomial kernel's weighted sum on two columns, as the coefficient [b, a] of each x₁ᵃ x₂ᵇ."""
        (powers, factors), coefficients = self.monomials(), np.zeros((self.degree + 1, self.degree + 1))
        across, up = (_powers(vectors[:, j], self.degree)[:, powers[:, j]] for j in (0, 1))
        coefficients[powers[:, 1], powers[:, 0]] = factors * (weights @ (across * up))
        return coefficients

    def _of_distances(self, squares: Floats) -> Floats:
        squares *= -self.gamma
        return np.exp(squares, out=squares)

    def _of_products(self, products: Floats) -> Floats:
        if self.name == "linear":
            return products
        products *= self.gamma
        products += self.coef0
        # Repeated multiplication equals `** degree`, which NumPy is many times slower at.
        return reduce(np.multiply, [products] * self.degree)

    def _bumps(self, along: Floats, centres: Floats) -> Floats:
        # The floor keeps products clear of subnormal numbers, on which processors crawl.
        bumps: Floats = np.exp(np.maximum(-self.gamma * np.subtract.outer(along, centres) ** 2, -300))
        return bumps


def _powers(values: Floats, degree: int) -> Floats:
    return np.vander(values, degree + 1, increasing=True).astype(np.float64)
