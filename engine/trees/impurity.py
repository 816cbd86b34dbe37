"""How mixed a node is. `counts` holds class counts or weights on its last axis, and an empty node scores 0.

These functions choose the splits. Each keeps its digits when one class outweighs the others by any factor. A caller
that has the totals of `counts` already may pass them as `n`; an empty node then scores NaN.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats

_TINY = float(np.finfo(float).tiny)


def shares(counts: ArrayLike, n: Floats | None = None) -> Floats:
    """pₖ = nₖ / n"""
    counts = np.asarray(counts, dtype=np.float64)
    if n is None:
        n = total(counts)
        n = np.where(n > 0, n, 1.0)
    p: Floats = counts / n[..., None]
    return p


def gini(counts: ArrayLike, n: Floats | None = None) -> Floats:
    """1 − Σ pₖ², which is Σ pₖ(1 − pₖ), and for two classes 2p(1 − p)."""
    p = shares(counts, n)
    if p.shape[-1] == 2:
        return 2 * p[..., 0] * p[..., 1]
    return total(p * one_minus(p))


def entropy(counts: ArrayLike, n: Floats | None = None) -> Floats:
    """−Σ pₖ log₂ pₖ, in bits."""
    p = shares(counts, n)
    return total(p * minus_log2(p))


def error(counts: ArrayLike, n: Floats | None = None) -> Floats:
    """1 − max pₖ: the share that the commonest class gets wrong."""
    impurity: Floats = one_minus(shares(counts, n)).min(axis=-1)
    return impurity


IMPURITIES: dict[str, Callable[..., Floats]] = {"gini": gini, "entropy": entropy, "error": error}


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
    bits = p + _TINY
    np.divide(one_minus(p), bits, out=bits)
    np.log1p(bits, out=bits)
    bits /= math.log(2)
    return bits


def x_log2_x(x: Floats) -> Floats:
    """x log₂ x, and 0 at 0."""
    product: Floats = np.log2(np.maximum(x, _TINY))
    product *= x
    return product
