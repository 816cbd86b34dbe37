"""Fisher's direction for two classes, in the closed form that is worked on paper."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from ..arrays import Floats, Ints
from ..errors import N_, InputError
from ..records import Record
from .scatter import Means, Scatter, class_means, whitener

_TOL = 1e-4


class Direction(Record):
    w: Floats
    J: float


class Cut(Record):
    """Each row's place along w, and the threshold between the classes."""

    z: Floats
    threshold: float

    symbols: ClassVar = {"z": "z", "z₀": "threshold"}


def fisher_steps(
    X: Floats, y: Ints, ddof: int | None = None, towards: int = 1
) -> Iterator[Means | Scatter | Direction | Cut]:
    """Find the w that makes J = wᵀS_b w / wᵀS_w w largest. y is 0 or 1, and w leads to the class `towards`."""
    n_k = np.bincount(y)
    mu, gaps = class_means(X, y)
    yield Means(n_k, mu)

    if ddof is not None:  # some courses add the classes' covariances, which divide by n_k − ddof
        gaps = gaps / np.sqrt(n_k - ddof)[y, None]
    S_w = Scatter(gaps)  # Σ (x − μ_k)(x − μ_k)ᵀ, over every row x and its class k
    yield S_w

    d = mu[towards] - mu[1 - towards]
    S_b = Scatter(d[None])  # d dᵀ
    yield S_b

    w = inverse(S_w) @ d
    J = float(w @ d)
    yield Direction(w, J)

    z = X @ w
    threshold = float((mu @ w).mean())
    yield Cut(z, threshold)


def inverse(S_w: Scatter) -> Floats:
    A = whitener(S_w, 1, 0.0, _TOL)
    if A.shape[1] < len(A):
        raise InputError(
            N_(
                "The scatter within the classes is singular: there, a column is constant or follows from another, or "
                "the rows are too few. Add points, or choose other columns."
            )
        )
    return A @ A.T


def criterion(S_b: Scatter, S_w: Scatter, W: Floats) -> Floats:
    """J = wᵀS_b w / wᵀS_w w for each column w of W. It is ∞ where the classes differ and none of them varies."""
    between, within = (((S.gaps @ W) ** 2).sum(axis=0) for S in (S_b, S_w))
    J: Floats = np.divide(between, within, out=np.where(between > 0, np.inf, 0.0), where=within > 0)
    return J
