"""A covariance or correlation matrix that is given in place of a table."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_matrix
from ..errors import N_, InputError

_SLACK = 1e-9  # on the scale of a correlation


def as_covariance(S: ArrayLike) -> Floats:
    """S, if some table could have it as its covariance matrix. Rows and columns are counted from 1 in messages."""
    S = as_matrix(S)
    rows, columns = S.shape
    if rows != columns:
        template = N_("A covariance matrix is square, but this one is {rows} × {columns}.")
        raise InputError(template, rows=rows, columns=columns)
    if S.diagonal().min() < 0:
        j = int(S.diagonal().argmin())
        template = N_("The diagonal holds variances, which cannot be negative, but row {j} has {value}.")
        raise InputError(template, j=j + 1, value=float(S[j, j]))
    R = correlation_of(S)
    if (uneven := np.abs(R - R.T) > _SLACK).any():
        i, j = np.argwhere(uneven)[0].tolist()
        template = N_(
            "The matrix is not symmetric: row {i}, column {j} has {one}, but row {j}, column {i} has {other}."
        )
        raise InputError(template, i=i + 1, j=j + 1, one=float(S[i, j]), other=float(S[j, i]))
    sd = np.sqrt(S.diagonal())
    if (beyond := np.abs(S) > (1 + _SLACK) * np.outer(sd, sd)).any():
        i, j = np.argwhere(beyond)[0].tolist()
        template = N_(
            "The matrix is not positive semi-definite: row {i}, column {j} has {value}, but with these two variances "
            "a covariance is at most {most} in size."
        )
        raise InputError(template, i=i + 1, j=j + 1, value=float(S[i, j]), most=float(sd[i] * sd[j]))
    if np.linalg.eigvalsh(R)[0] < -_SLACK:
        template = N_(
            "The matrix is not positive semi-definite: it has the eigenvalue {value}, and a variance cannot be "
            "negative. Check its entries, or give them with more digits."
        )
        raise InputError(template, value=float(np.linalg.eigvalsh(S)[0]))
    return (S + S.T) / 2


def correlation_of(S: Floats) -> Floats:
    """rᵢⱼ = sᵢⱼ / √(sᵢᵢ sⱼⱼ). A column with no variance is divided by 1, and so keeps its zeros."""
    sd = np.sqrt(S.diagonal())
    sd[sd == 0] = 1
    return np.asarray(S / np.outer(sd, sd))
