"""Array types, and the checks that turn what a caller passes into them."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import N_, InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Labels = NDArray[Any]

_MOST_COUNTED = 1024


def as_matrix(X: ArrayLike, columns: int | None = None, *, allow_missing: bool = False) -> Floats:
    """X as finite float64 of shape (n, d). Pass `columns` when predicting, to hold X to the fitted width."""
    matrix = _as_floats(X, "X")
    check_shape(matrix.shape, columns)
    if not np.isfinite(matrix).all():
        bad = np.isinf(matrix) if allow_missing else ~np.isfinite(matrix)
        if bad.any():
            row, column = np.argwhere(bad)[0].tolist()
            raise InputError(N_("X has a missing or infinite value in row {i}, column {j}."), i=row, j=column)
    return matrix


def check_shape(shape: tuple[int, ...], columns: int | None = None) -> None:
    if len(shape) != 2:
        raise InputError(N_("X must be a table of rows and columns, but its shape is {shape}."), shape=str(shape))
    if columns is None and 0 in shape:
        raise InputError(N_("There is nothing to fit: the data has no rows or no columns."))
    if columns is not None and shape[1] != columns:
        raise InputError(N_("The model was fitted on {d} columns, but X has {got}."), d=columns, got=shape[1])


def as_target(y: ArrayLike, rows: int) -> Floats:
    """A numeric target of shape (n,)."""
    _check_given(y)
    return _checked_target(_as_floats(y, "y"), rows)


def as_labels(y: ArrayLike, rows: int) -> Labels:
    """Class labels of shape (n,): none missing, and no number that is not whole."""
    _check_given(y)
    labels = _checked_target(np.asarray(y), rows)
    if labels.dtype.kind == "f":
        _check_whole(labels)
    elif labels.dtype.kind == "U" and not isinstance(y, np.ndarray):  # NumPy has made text of any NaN among text
        _check_objects(np.asarray(y, dtype=object).ravel())
    elif labels.dtype.kind in "OMmT":
        _check_objects(labels.astype(object))
    return labels


def as_classes(y: ArrayLike, rows: int, *, at_least: int = 1) -> tuple[Labels, Ints]:
    """The sorted class labels (K,), and each row's index into them (n,)."""
    labels = as_labels(y, rows)
    try:
        classes, codes = distinct(labels)
    except TypeError:
        raise InputError(N_("The class labels mix text with numbers or missing values.")) from None
    if len(classes) < at_least:
        raise InputError(N_("This method needs points from at least two classes, but the data has only one."))
    return classes, codes


def distinct(values: Labels) -> tuple[Labels, Ints]:
    """Equals np.unique(values, return_inverse=True). Small whole numbers are counted, which is sooner than sorting."""
    if values.dtype.kind in "biuf" and len(values) and values.min() >= 0 and values.max() < _MOST_COUNTED:
        whole = values.astype(np.intp)
        if values.dtype.kind != "f" or (whole == values).all():
            occurs = np.bincount(whole) > 0
            found = occurs.nonzero()[0].astype(values.dtype)
            return found, whole if len(found) == len(occurs) else (occurs.cumsum() - 1).take(whole)
    return np.unique(values, return_inverse=True)


def as_labels_like(y: ArrayLike, rows: int, classes: Labels) -> Labels:
    """Labels to set against a model's predictions. The text "1" never equals the number 1."""
    labels = as_labels(y, rows)
    if rows and isinstance(labels[0], str) != isinstance(classes[0], str):
        template = N_("The model's classes are like {known}, but y has {given}. One is text and the other is not.")
        raise InputError(template, known=repr(classes[:1].tolist()[0]), given=repr(labels[:1].tolist()[0]))
    return labels


def is_missing(cell: Any) -> bool:
    """None, NaN, or pandas's NA and NaT, which are known by name since the engine does not import pandas."""
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>", "NaT")


def check_range(name: str, value: Any, low: float, high: float = np.inf, *, above: bool = False) -> None:
    """Require low ≤ value ≤ high, or with `above`, low < value ≤ high."""
    if not (isinstance(value, Real) and low <= float(value) <= high) or (above and value == low):
        interval = f"{'(' if above else '['}{low:g}, {high:g}]"
        raise InputError(N_("{name} must lie in {interval}, not {value}."), name=name, interval=interval, value=value)


def check_count(name: str, value: Any, low: int) -> None:
    if not isinstance(value, Integral) or int(value) < low:
        template = N_("{name} must be a whole number of at least {low}, not {value}.")
        raise InputError(template, name=name, low=low, value=value)


def check_option(name: str, value: Any, options: Collection[Any]) -> None:
    if value not in list(options):
        template = N_("{name} must be one of {options}, not {value}.")
        raise InputError(template, name=name, options=", ".join(map(str, options)), value=value)


def check_real(values: Any, name: str) -> None:
    """NumPy would take a sparse matrix for one object, and drop a complex number's imaginary part."""
    if hasattr(values, "toarray"):
        raise InputError(
            N_("This model takes no sparse matrix. Pass X.toarray(), or give an encoder sparse_output=False.")
        )
    if isinstance(values, np.ndarray) and values.dtype.kind == "c":
        raise InputError(N_("{name} holds complex numbers."), name=name)


def _as_floats(values: ArrayLike, name: str) -> Floats:
    check_real(values, name)
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError(N_("{name} must hold numbers only, in rows of equal length."), name=name) from None


def _check_given(y: Any) -> None:
    if y is None:
        raise InputError(N_("This model learns from a target: pass y as well as X."))


def _checked_target(y: Labels, rows: int) -> Labels:
    if y.shape == (rows, 1):
        y = y[:, 0]
    if y.shape != (rows,):
        template = N_("y must have one value for each of the {n} rows, but its shape is {shape}.")
        raise InputError(template, n=rows, shape=str(y.shape))
    if y.dtype.kind == "f" and not np.isfinite(y).all():
        raise InputError(N_("y has a missing or infinite value in row {i}."), i=int(np.argmin(np.isfinite(y))))
    return y


def _check_objects(labels: Labels) -> None:
    if set(map(type, labels)) <= {str, int, bool}:
        return
    numbers = [np.nan if is_missing(one) else one if isinstance(one, Real) else 0 for one in labels]
    _check_whole(_checked_target(np.array(numbers, dtype=float), len(labels)))


def _check_whole(labels: Floats) -> None:
    if (broken := labels != np.floor(labels)).any():
        template = N_("y has measurements such as {value}, not classes. Use a regressor, or give the labels as text.")
        raise InputError(template, value=float(labels[broken.argmax()]))
