"""How mixed a node is. `counts` holds class counts or weights on its last axis, and an empty node scores 0."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats

_TINY = float(np.finfo(float).tiny)


def shares(counts: ArrayLike) -> Floats:
    counts = np.asarray(counts, dtype=np.float64)
    total = _sum(counts)[..., None]
    p: Floats = counts / np.where(total > 0, total, 1)
    return p


def gini(counts: ArrayLike) -> Floats:
    """1 − Σ pₖ², which is Σ pₖ(1 − pₖ)."""
    p = shares(counts)
    impurity: Floats = _sum(p * (1 - p))
    return impurity


def entropy(counts: ArrayLike) -> Floats:
    """−Σ pₖ log₂ pₖ, in bits."""
    impurity: Floats = 0.0 - _sum(x_log2_x(shares(counts)))
    return impurity


def error(counts: ArrayLike) -> Floats:
    """1 − max pₖ: the share that the commonest class gets wrong."""
    p = shares(counts)
    impurity: Floats = p.sum(axis=-1) - p.max(axis=-1)
    return impurity


def x_log2_x(x: Floats) -> Floats:
    """x log₂ x, and 0 at 0."""
    product: Floats = np.log2(np.maximum(x, _TINY))
    product *= x
    return product


def _sum(x: Floats) -> Floats:
    """Equals x.sum(axis=-1), which is many times slower along a short axis."""
    total: Floats = np.einsum("...k->...", x)
    return total


IMPURITIES: dict[str, Callable[[ArrayLike], Floats]] = {"gini": gini, "entropy": entropy, "error": error}
