"""What every model shares. A model is a dataclass of its parameters, with a `steps` generator that fits it."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from inspect import isclass
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import ArrayLike

from ..rounding import is_constant
from . import scikit
from .arrays import Floats, Labels, as_labels_like, as_target, check_option
from .errors import N_, InputError
from .names import Names, heed_names


@dataclass(eq=False)
class Estimator:
    kind: ClassVar[scikit.Kind] = None
    cells: ClassVar[scikit.Cells] = "numbers"
    _names = cast(Names, None)  # of the columns that it was fitted on; with an annotation it would be a parameter

    def __init_subclass__(cls) -> None:
        heed_names(cls)

    @property
    def feature_names_in_(self) -> Labels:
        """Only a model that was fitted on named columns has this."""
        if self._names is None:
            raise AttributeError
        return np.fromiter(self._names, dtype=object)

    def steps(self, X: Any, y: Any = None) -> Iterator[Any]:
        """Yield a frozen record of each step. The model is fitted once the last one has been taken."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any = None) -> Self:
        deque(self.steps(X, y), maxlen=0)
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """With `deep`, also those of the models that this one holds, as `name__parameter`."""
        params = {field.name: getattr(self, field.name) for field in fields(self)}
        for name, part in self._parts().items() if deep else ():
            params |= {name: part} | {f"{name}__{key}": value for key, value in part.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        own = self.get_params(deep=False)
        # A model that is replaced here must be in place before its own parameters are set.
        for name in sorted(params, key=lambda name: (name not in own, "__" in name)):
            check_option("parameter", name, self.get_params())
            part, _, key = name.partition("__")
            if key:
                self._parts()[part].set_params(**{key: params[name]})
            elif name in own:
                setattr(self, name, params[name])
            else:
                named = vars(self)["estimators"]
                vars(self)["estimators"] = [(old, params[name] if old == name else model) for old, model in named]
        return self

    def _parts(self) -> dict[str, Any]:
        """The models among the parameters, and those of an `estimators` list under their own names."""
        params = self.get_params(deep=False)
        named = params.get("estimators")
        if isinstance(named, list | tuple):
            params = {pair[0]: pair[1] for pair in named if isinstance(pair, tuple | list) and len(pair) == 2} | params
        return {name: part for name, part in params.items() if hasattr(part, "get_params") and not isclass(part)}

    def __sklearn_tags__(self) -> Any:
        return scikit.tags(self.kind, self.cells, transforms=hasattr(type(self), "transform"))

    def response(self, X: Any) -> Floats:
        """What `surface` draws, at the rows of X."""
        raise NotImplementedError

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """`response` at every grid point. A model overrides this where the grid's structure gives a faster way."""
        values = self.response(np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))]))
        return values.reshape(len(ys), len(xs), *values.shape[1:])

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.endswith("_") and not name.startswith("_") and not any(key.endswith("_") for key in vars(self)):
                raise scikit.not_fitted_error()(
                    N_("This {model} is not fitted yet: call fit first."), model=type(self).__name__
                )
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")


class Classifier(Estimator):
    """One with probabilities defines `predict_proba`. One without has no such attribute, which is how scikit-learn
    tells them apart, and defines `predict` and `response` instead."""

    kind = "classifier"
    classes_: Labels
    predict_proba: Callable[..., Floats]

    def predict(self, X: Any) -> Labels:
        winners: Labels = self.classes_[self.predict_proba(X).argmax(axis=1)]
        return winners

    def response(self, X: Any) -> Floats:
        return self.predict_proba(X)

    def score(self, X: Any, y: ArrayLike, sample_weight: Any = None) -> float:
        """Accuracy."""
        predicted = self.predict(X)
        return float(np.average(predicted == as_labels_like(y, len(predicted), self.classes_), weights=sample_weight))


class Regressor(Estimator):
    kind = "regressor"

    def predict(self, X: Any) -> Floats:
        raise NotImplementedError

    def response(self, X: Any) -> Floats:
        return self.predict(X)

    def score(self, X: Any, y: ArrayLike, sample_weight: Any = None) -> float:
        predicted = self.predict(X)
        return r_squared(as_target(y, len(predicted)), predicted, sample_weight)


def r_squared(y: Floats, predicted: Floats, weights: Any = None) -> float:
    """1 − Σ(y − ŷ)² / Σ(y − ȳ)². A constant target scores 1 if it is met and 0 if not, as in scikit-learn."""
    residual = np.average((y - predicted) ** 2, weights=weights)
    total = np.average((y - np.average(y, weights=weights)) ** 2, weights=weights)
    if total == 0 or is_constant(y):
        return float(is_constant(np.append(y, predicted)))
    return float(1 - residual / total)


def surface(model: Estimator, xs: ArrayLike, ys: ArrayLike) -> Floats:
    """A two-column model on a grid, indexed [row of ys, column of xs], with a last axis for several outputs.

    The values are `decision_function` for SVC, `predict_proba` for other classifiers and mixtures, and `predict`
    otherwise.
    """
    xs, ys = np.asarray(xs, dtype=np.float64), np.asarray(ys, dtype=np.float64)
    if xs.ndim != 1 or ys.ndim != 1 or not (np.isfinite(xs).all() and np.isfinite(ys).all()):
        raise InputError(N_("xs and ys must each be a list of finite numbers."))
    width = getattr(model, "n_features_in_", 2)
    if width != 2:
        raise InputError(N_("A surface needs a model fitted on 2 columns, not {d}."), d=width)
    return model.on_grid(xs, ys)
