"""Linear algebra for few columns, where the usual calls spend longer setting out than on the arithmetic."""

import numpy as np
from scipy.linalg import lapack

from .arrays import Floats

_FEW_COLUMNS = 5
_BLOCK = 8  # columns that QR takes together


def gram(X: Floats) -> Floats:
    """XᵀX."""
    products: Floats = np.vecdot(X.T[:, None], X.T) if X.shape[1] <= _FEW_COLUMNS else X.T @ X
    return products


def by_column(X: Floats, origin: Floats) -> Floats:
    """X − origin, stored a column at a time: NumPy is slow along a short last axis."""
    shifted: Floats = np.subtract(X.T, origin[:, None], order="C").T
    return shifted


def triangle(columns: Floats) -> Floats:
    """R of a Householder QR, which overwrites `columns`. On tall tables geqrt is faster than `qr`'s geqrf."""
    packed: Floats = lapack.dgeqrt(min(_BLOCK, *columns.shape), columns, overwrite_a=True)[0]
    return np.triu(packed[: columns.shape[1]])
