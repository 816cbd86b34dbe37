"""How mixed a node is. `counts` holds class counts or weights on its last axis, and an empty node scores 0.

These functions choose the splits. Each keeps its digits when one class outweighs the others by any factor.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats

_TINY = float(np.finfo(float).tiny)
_LEAST = math.ulp(0)  # added to a total, it changes only 0


def shares(counts: ArrayLike) -> Floats:
    """pₖ = nₖ / n"""
    counts = np.asarray(counts, dtype=np.float64)
    p: Floats = counts / (total(counts) + _LEAST)[..., None]
    return p


def gini(counts: ArrayLike) -> Floats:
    """1 − Σ pₖ², which is Σ pₖ(1 − pₖ)."""
    p = shares(counts)
    return total(p * one_minus(p))


def entropy(counts: ArrayLike) -> Floats:
    """−Σ pₖ log₂ pₖ, in bits."""
    p = shares(counts)
    return total(p * minus_log2(p))


def error(counts: ArrayLike) -> Floats:
    """1 − max pₖ: the share that the commonest class gets wrong."""
    impurity: Floats = one_minus(shares(counts)).min(axis=-1)
    return impurity


IMPURITIES: dict[str, Callable[[ArrayLike], Floats]] = {"gini": gini, "entropy": entropy, "error": error}


def total(x: Floats) -> Floats:
    """Equals x.sum(axis=-1), which is many times slower along a short axis."""
    summed: Floats = x[..., 0] + x[..., 1] if x.shape[-1] == 2 else np.einsum("...k->...", x)
    return summed


def one_minus(p: Floats) -> Floats:
    """Equals 1 − pₖ. It adds up the other shares, since a subtraction would lose them beside a pₖ near 1."""
    K = p.shape[-1]
    if K == 2:
        return p[..., ::-1]
    others = np.zeros_like(p)
    for k in range(1, K):
        np.add(others[..., k - 1], p[..., k - 1], out=others[..., k])
    later = np.zeros_like(p[..., 0])
    for k in range(K - 1, 0, -1):
        later += p[..., k]
        others[..., k - 1] += later
    return others


def minus_log2(p: Floats) -> Floats:
    """Equals −log₂ pₖ, as log₂(1 + (1 − pₖ)/pₖ) for the same reason. It is finite at 0."""
    bits: Floats = np.log1p(one_minus(p) / (p + _TINY))
    bits /= math.log(2)
    return bits


def x_log2_x(x: Floats) -> Floats:
    """x log₂ x, and 0 at 0."""
    product: Floats = np.log2(np.maximum(x, _TINY))
    product *= x
    return product
