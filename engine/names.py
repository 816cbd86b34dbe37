"""A table with named columns, such as a DataFrame, is read by name. The engine knows it by its attributes alone."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from .errors import N_, InputError

Names = list[Any] | None  # None for an array or a list of rows

OTHER_COLUMNS = N_("The model was fitted on the columns {fitted}, but X has {given}.")
_FITTING = ("fit", "steps", "fit_predict", "fit_transform")
_FITTING_A_COPY = ("cost_complexity_pruning_path",)


def names_of(X: Any) -> Names:
    """A table's columns, or the labels of a row that was taken from one."""
    labels = getattr(X, "columns", None)
    if labels is None and getattr(X, "ndim", None) == 1:
        labels = getattr(X, "index", None)
    return None if labels is None else list(labels)


def in_order(X: Any, fitted: Names) -> Any:
    """X with its columns in the order of the `fitted` ones. Where either side has no names, places count."""
    given = None if fitted is None else names_of(X)
    if fitted is None or given is None or given == fitted:
        return X
    if len(given) == len(fitted) == len(set(fitted)) and set(given) == set(fitted):
        return X[fitted]
    if any(names == list(range(len(names))) for names in (given, fitted)):  # a DataFrame's stand-in for no names
        return X
    raise InputError(OTHER_COLUMNS, fitted=str(fitted), given=str(given))


def heed_names(model_class: type) -> None:
    """Wrap each public method whose first argument is `X` or `row`: fitting notes the names, and the rest obey them."""
    for name, method in list(vars(model_class).items()):
        if not inspect.isfunction(method) or name.startswith("_") or name in _FITTING_A_COPY:
            continue
        first = list(inspect.signature(method).parameters)[1:2]
        if first == ["X"]:
            setattr(model_class, name, _noting(method) if name in _FITTING else _taking_table(method))
        elif first == ["row"]:
            setattr(model_class, name, _taking_row(method))


def _noting(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def fitting(model: Any, X: Any, *others: Any, **named: Any) -> Any:
        model._names = names_of(X)
        return method(model, X, *others, **named)

    return fitting


def _taking_table(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def using(model: Any, X: Any, *others: Any, **named: Any) -> Any:
        return method(model, in_order(X, model._names) if hasattr(X, "columns") else X, *others, **named)

    return using


def _taking_row(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def using(model: Any, row: Any) -> Any:
        return method(model, in_order(row, model._names))

    return using
