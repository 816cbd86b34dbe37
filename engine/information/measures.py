"""Entropy, cross-entropy and KL divergence of discrete distributions, in bits unless `base` says otherwise."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from ..arrays import Floats, check_range
from ..errors import N_, InputError


@dataclass(frozen=True, eq=False)
class Account:
    """H(P, Q) = H(P) + KL(P‖Q), outcome by outcome. Every array is (K,). An outcome with p = 0 adds nothing."""

    p: Floats
    q: Floats
    entropy_terms: Floats  # −p log p
    cross_terms: Floats  # −p log q
    kl_terms: Floats  # p log(p/q), which is negative where q > p

    @property
    def entropy(self) -> float:
        return float(self.entropy_terms.sum())

    @property
    def cross_entropy(self) -> float:
        return float(self.cross_terms.sum())

    @property
    def kl(self) -> float:
        return max(0.0, float(self.kl_terms.sum()))  # rounding can leave −1e-17


def as_distribution(weights: ArrayLike, name: str = "P", ndim: int = 1) -> Floats:
    """Counts or probabilities, divided by their total."""
    try:
        values = np.asarray(weights, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError(N_("{name} must hold numbers only, in rows of equal length."), name=name) from None
    if values.ndim != ndim:
        template = N_("{name} must be a {ndim}-dimensional array, but its shape is {shape}.")
        raise InputError(template, name=name, ndim=ndim, shape=str(values.shape))
    if not (np.isfinite(values) & (values >= 0)).all():
        raise InputError(N_("{name} has a negative or missing entry. Use counts or probabilities."), name=name)
    if not values.any():
        raise InputError(N_("{name} needs at least one entry above 0."), name=name)
    shares: Floats = values / values.sum()
    return shares


def account(p: ArrayLike, q: ArrayLike, base: float = 2) -> Account:
    check_range("base", base, 1, above=True)
    P, Q = as_distribution(p, "P"), as_distribution(q, "Q")
    if len(P) != len(Q):
        raise InputError(N_("P has {k} outcomes, so Q needs {k} numbers, not {got}."), k=len(P), got=len(Q))
    entropy_terms, cross_terms = (0 - xlogy(P, other) / np.log(base) for other in (P, Q))
    same = np.isclose(P, Q, rtol=1e-14, atol=0)  # they differ only by the rounding of their totals
    return Account(P, Q, entropy_terms, cross_terms, np.where(same, 0.0, cross_terms - entropy_terms))


def entropy(p: ArrayLike, base: float = 2) -> float:
    """H(P) = −Σ p log p."""
    return account(p, p, base).entropy


def cross_entropy(p: ArrayLike, q: ArrayLike, base: float = 2) -> float:
    """H(P, Q) = −Σ p log q."""
    return account(p, q, base).cross_entropy


def kl_divergence(p: ArrayLike, q: ArrayLike, base: float = 2) -> float:
    """KL(P‖Q) = Σ p log(p/q). It is infinite if Q rules out something that P allows."""
    return account(p, q, base).kl
