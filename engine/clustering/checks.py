"""Checks on what the clustering models are given."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_matrix, check_count
from ..errors import N_, InputError

LARGEST = 1e150


def as_points(X: ArrayLike, columns: int | None = None) -> Floats:
    """X as a matrix whose squared distances do not overflow."""
    points = as_matrix(X, columns)
    if points.size and max(points.max(), -points.min()) > LARGEST:
        raise InputError(N_("X has values beyond 1e150, whose squares overflow. Use a larger unit."))
    return points


def check_clusters(name: str, count: int, rows: int) -> None:
    check_count(name, count, 1)
    if count > rows:
        raise InputError(N_("{k} clusters need at least {k} rows, and there are {n}. Ask for fewer."), k=count, n=rows)


def as_shaped(name: str, values: ArrayLike, *shape: int) -> Floats:
    """A copy of starting values, which must be finite numbers of this shape."""
    try:
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError):
        array = np.array(np.nan)
    if array.shape != shape or not np.isfinite(array).all():
        raise InputError(N_("{name} must be {shape} finite numbers."), name=name, shape=" × ".join(map(str, shape)))
    return array


def as_probabilities(name: str, values: ArrayLike, *shape: int) -> Floats:
    array = as_shaped(name, values, *shape)
    if (array < 0).any() or (np.abs(array.sum(axis=-1) - 1) > 1e-6).any():
        raise InputError(N_("Each row of {name} must add up to 1, with no negative number."), name=name)
    return array


def check_distances(D: Floats) -> None:
    if D.shape[0] != D.shape[1]:
        template = N_("A distance matrix must be square, and this one is {n} × {d}. Type one, or cluster the points.")
        raise InputError(template, n=D.shape[0], d=D.shape[1])
    if (D < 0).any() or (D.diagonal() > 1e-7 * D.max()).any() or not np.allclose(D, D.T, 1e-9, 0):
        raise InputError(N_("A distance matrix must be symmetric, with 0 on the diagonal and no negative number."))
