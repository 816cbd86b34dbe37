"""Eigenvalues and eigenvectors from LAPACK, with rules for what the mathematics leaves open: signs and ties."""

from itertools import pairwise
from typing import ClassVar

import numpy as np

from ...rounding import ROUNDING
from ..algebra import triangle
from ..arrays import Floats
from ..records import Record

SIGNS = ("largest", "first")
TIE = 1e-11  # eigenvalues, or entries of a vector, that differ by this share are equal
_NO_ENTRY = 1e-9  # of a unit vector


class Spectrum(Record):
    """Eigenvalues (m,) from the largest down, and a unit eigenvector in each row of `vectors` (m, d)."""

    values: Floats
    vectors: Floats

    symbols: ClassVar = {"λ": "values", "v": "vectors"}


def eigenpairs(S: Floats, sign: str = "largest") -> Spectrum:
    """The solutions of S v = λ v, for a symmetric S with no negative eigenvalue."""
    variances = S.diagonal()
    order = (-variances).argsort(kind="stable")  # with the large entries first, small eigenvalues keep their digits
    ascending, columns = np.linalg.eigh(S.take(order, axis=0).take(order, axis=1))
    values, vectors = ascending[::-1], columns[order.argsort()].T[::-1]
    noise = ROUNDING * len(S) * (vectors**2 @ variances + ROUNDING * values[0])
    return _settled(np.where(values > noise, values, 0.0), vectors, sign)


def singular_pairs(centred: Floats, divisor: int, sign: str = "largest") -> Spectrum:
    """The same pairs with no d × d matrix: if the centred table is U Σ Vᵀ, then λ = σ² / divisor and v is in V."""
    n, d = centred.shape
    _, sigma, vectors = np.linalg.svd(triangle(np.array(centred, order="F")) if n > d else centred, full_matrices=False)
    sigma[sigma <= ROUNDING * d * sigma[0]] = 0
    sigma[n - 1 :] = 0  # n centred rows add up to 0, so they span at most n − 1 directions
    return _settled(sigma**2 / divisor, vectors, sign)


def oriented(vectors: Floats, sign: str = "largest") -> Floats:
    """Each row or its negative: that whose largest entry is positive, or whose first entry other than 0 is."""
    sizes = np.abs(vectors)
    least = (1 - TIE if sign == "largest" else _NO_ENTRY) * sizes.max(axis=1, keepdims=True)
    deciding = vectors[np.arange(len(vectors)), (sizes >= least).argmax(axis=1)]
    return np.where(deciding[:, None] < 0, -vectors, vectors) + 0.0  # adding 0 turns −0 into 0


def tied_runs(values: Floats) -> list[slice]:
    """Each stretch of two or more equal values, among values that fall."""
    falls = (k for k, (last, value) in enumerate(pairwise(values.tolist()), 1) if value < (1 - TIE) * last)
    starts = [0, *falls]
    ends = [*starts[1:], len(values)]
    return [slice(start, end) for start, end in zip(starts, ends, strict=True) if end - start > 1]


def _settled(values: Floats, vectors: Floats, sign: str) -> Spectrum:
    order = (-values).argsort(kind="stable")
    values, vectors = values[order], vectors[order]
    for run in tied_runs(values):
        vectors[run] = _along_axes(vectors[run])
    return Spectrum(values, oriented(vectors, sign))


def _along_axes(basis: Floats) -> Floats:
    """Equal eigenvalues share a space in which any basis will do. This one follows the columns' own axes.

    It equals Gram and Schmidt's process on the axes' shadows in that space, taken in order.
    """
    reached = np.abs(basis).max(axis=0) > _NO_ENTRY
    return np.asarray(np.linalg.qr(basis[:, reached]).Q.T @ basis, dtype=float)
