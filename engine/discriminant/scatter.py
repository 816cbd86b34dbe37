"""Class means and scatter matrices, and what takes the place of a covariance's inverse."""

from typing import ClassVar

import numpy as np

from ...rounding import steadied
from ...stopping import checkpoint
from ..algebra import by_column, gram
from ..arrays import Floats, Ints
from ..records import Record


class Means(Record):
    counts: Ints  # (K,)
    means: Floats  # (K, d)

    symbols: ClassVar = {"n_k": "counts", "μ_k": "means"}


class Scatter(Record):
    """S = Σ g gᵀ over the rows g of `gaps`. The gaps are kept, since S is huge where there are many columns."""

    gaps: Floats

    symbols: ClassVar = {"S": "matrix"}

    @property
    def matrix(self) -> Floats:
        return gram(self.gaps)


def class_means(X: Floats, y: Ints) -> tuple[Floats, Floats]:
    """μ_k = X[y == k].mean(axis=0) for each class, and each row's gap from its own class's mean, X − μ[y].

    Sums start from a class's first row, so the gaps are exactly 0 in a column that is constant within the class.
    """
    mu = np.empty((y.max() + 1, X.shape[1]))
    parts, place = [], np.empty(len(y), dtype=np.intp)  # the gaps class by class, and where each row is among them
    done = 0
    for k in range(len(mu)):
        members = (y == k).nonzero()[0]
        rows = steadied(X.take(members, axis=0))
        gaps = by_column(rows, rows[0])
        centre = gaps.sum(axis=0) / len(rows)
        mu[k] = rows[0] + centre
        gaps -= centre
        parts.append(gaps.T)
        place[members] = np.arange(done, done + len(rows))
        done += len(rows)
    return mu, np.concatenate(parts, axis=1).take(place, axis=1).T


def whitener(S: Scatter, divisor: int, shrinkage: float, tol: float) -> Floats:
    """A (d, rank) with AᵀΣA = I, so that AAᵀ = Σ⁻¹, for Σ = S / divisor after `shrunk`.

    A direction is left out if its standard deviation is at most `tol`, once each column's is 1. That makes AAᵀ the
    pseudo-inverse of a singular Σ.
    """
    n, d = S.gaps.shape
    if d > n and not shrinkage:  # the same eigenvectors, with no d × d matrix
        sd = _or_one(np.linalg.norm(S.gaps, axis=0) / divisor**0.5)
        axes, spreads, _ = np.linalg.svd((S.gaps / sd).T / divisor**0.5, full_matrices=False)
    else:
        Sigma = shrunk(S.matrix / divisor, shrinkage)
        sd = _or_one(np.sqrt(Sigma.diagonal()))
        variances, axes = np.linalg.eigh(Sigma / (sd[:, None] * sd))
        spreads = np.sqrt(np.maximum(variances, 0))
    kept = spreads > tol
    A: Floats = axes[:, kept] / spreads[kept] / sd[:, None]
    return A


def shrunk(Sigma: Floats, shrinkage: float) -> Floats:
    """(1 − γ)Σ + γ (tr Σ / d) I: a share γ of the way to a round covariance of the same total variance."""
    if not shrinkage:
        return Sigma
    round_one = np.eye(len(Sigma)) * float(Sigma.diagonal().mean())
    return (1 - shrinkage) * Sigma + shrinkage * round_one


def independent_columns(S: Floats, tol: float) -> Ints:
    """The columns of a scatter matrix that are neither constant nor a combination of earlier ones.

    It is Cholesky's elimination, which skips a column when the earlier ones leave at most `tol` of its spread.
    """
    sd = _or_one(np.sqrt(S.diagonal()))
    correlations = S / (sd[:, None] * sd)
    root = np.zeros_like(S)
    for j in range(len(S)):
        checkpoint()
        left = correlations[j:, j] - root[j:, :j] @ root[j, :j]
        if left[0] > tol**2:
            root[j:, j] = left / np.sqrt(left[0])
    return np.flatnonzero(root.diagonal())


def _or_one(sd: Floats) -> Floats:
    return np.where(sd > 0, sd, 1.0)
