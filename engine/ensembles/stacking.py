"""Stacking (Wolpert, 1992): a meta-model learns from what the base models say of rows that they did not see."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Ints, Labels, as_classes, as_matrix, check_count
from ..base import Classifier
from ..errors import N_, InputError
from ..folds import stratified_folds
from ..names import OTHER_COLUMNS
from ..records import Record


class FoldStep(Record):
    k: int  # counting from 1
    rows: Ints  # the fold; the base models were fitted on all other rows
    outputs: Floats  # (rows, meta columns)

    symbols: ClassVar = {"k": "k", "rows": "rows", "z": "outputs"}


class MetaStep(Record):
    table: Floats  # (n, meta columns): what the meta-model was fitted on

    symbols: ClassVar = {"Z": "table"}


def stacking_steps(
    X: Floats, y: Labels, bases: list[Any], meta: Any, folds: list[Ints] | None, classes: Labels
) -> Iterator[FoldStep | MetaStep]:
    """Fits `bases` and `meta`. Without `folds`, the base models have been fitted already."""
    if folds is None:
        Z = outputs(bases, X, classes)
    else:
        parts = []
        for k, held_out in enumerate(folds, start=1):
            X_rest, y_rest = without(held_out, X), without(held_out, y)
            fitted = [unfitted(h).fit(X_rest, y_rest) for h in bases]
            z = outputs(fitted, X[held_out], classes)
            yield FoldStep(k, held_out, z)
            parts.append(z)
        Z = in_row_order(parts, folds)
        for h in bases:
            h.fit(X, y)  # for new rows, each base model may learn from all of X
    meta.fit(Z, class_numbers(y, classes))
    yield MetaStep(Z)


def outputs(models: list[Any], X: Floats, classes: Labels) -> Floats:
    """What the models say of each row, side by side."""
    return np.hstack([_aligned(model, _said(model, X).reshape(len(X), -1), classes) for model in models])


def without(rows: Ints, table: Labels) -> Labels:
    return np.delete(table, rows, axis=0)


def unfitted(model: Any) -> Any:
    return type(model)(**model.get_params(deep=False))


def in_row_order(parts: list[Floats], folds: list[Ints]) -> Floats:
    """One table, of which parts[k] is the rows folds[k]."""
    table: Floats = np.vstack(parts)[np.concatenate(folds).argsort()]
    return table


def class_numbers(y: Labels, classes: Labels) -> Ints:
    return classes.searchsorted(y)


@dataclass(eq=False)
class StackingClassifier(Classifier):
    """A base model gives its probabilities (for two classes, the second's alone), or else its `decision_function`.

    `cv` is the count of stratified folds. "prefit" takes the base models as already fitted, which leaks if they were
    fitted on the same rows.
    """

    estimators: Sequence[tuple[str, Any]] = ()
    final_estimator: Any = None
    cv: int | str | None = None

    def steps(self, X: Any, y: Any = None) -> Iterator[FoldStep | MetaStep]:
        from ..svm import LogisticRegression

        if not self.estimators or not all(
            isinstance(pair, tuple | list) and len(pair) == 2 for pair in self.estimators
        ):
            raise InputError(N_("estimators must be a list of (name, model) pairs."))
        X = as_matrix(X, allow_missing=True)
        self.classes_, codes = as_classes(y, len(X), at_least=2)
        self.n_features_in_ = X.shape[1]
        bases, folds = [model for _, model in self.estimators], None
        if self.cv == "prefit":
            self._check_names(bases)
        else:
            bases, folds = list(map(unfitted, bases)), _checked_folds(codes, 5 if self.cv is None else self.cv)
        meta = unfitted(LogisticRegression() if self.final_estimator is None else self.final_estimator)
        for step in stacking_steps(X, self.classes_[codes], bases, meta, folds, self.classes_):
            if isinstance(step, MetaStep):
                self.estimators_, self.final_estimator_ = bases, meta
                self.named_estimators_ = {name: base for (name, _), base in zip(self.estimators, bases, strict=True)}
            yield step

    def transform(self, X: Any) -> Floats:
        """The meta-model's columns for new rows."""
        X = as_matrix(X, self.n_features_in_, allow_missing=True)
        return outputs(self.estimators_, X, self.classes_)

    def fit_transform(self, X: Any, y: Any = None) -> Floats:
        return self.fit(X, y).transform(X)

    @property
    def predict_proba(self) -> Callable[..., Floats]:  # type: ignore[override]
        """Only where the meta-model has probabilities."""
        if self.final_estimator is not None and not hasattr(self.final_estimator, "predict_proba"):
            raise AttributeError
        return self.response

    def response(self, X: Any) -> Floats:
        return _said(self.final_estimator_, self.transform(X))

    def predict(self, X: Any) -> Labels:
        return np.asarray(self.classes_[self.final_estimator_.predict(self.transform(X))])

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        if not all(isinstance(model, Classifier) for model in self.estimators_):
            return super().on_grid(xs, ys)
        grids = [
            _aligned(model, model.on_grid(xs, ys).reshape(len(xs) * len(ys), -1), self.classes_)
            for model in self.estimators_
        ]
        said = _said(self.final_estimator_, np.hstack(grids))
        return said.reshape(len(ys), len(xs), *said.shape[1:])

    def _check_names(self, models: list[Any]) -> None:
        """The base models are handed arrays, so they cannot put the columns in their own order."""
        for model in models:
            fitted = list(getattr(model, "feature_names_in_", ()))
            if fitted and self._names and fitted != self._names:
                raise InputError(OTHER_COLUMNS, fitted=str(fitted), given=str(self._names))


def _said(model: Any, X: Floats) -> Floats:
    if isinstance(model, Classifier):
        return model.response(X)
    return np.asarray(model.predict_proba(X) if hasattr(model, "predict_proba") else model.decision_function(X))


def _aligned(model: Any, said: Floats, classes: Labels) -> Floats:
    """A column for each class, or for two classes the second's alone."""
    if len(model.classes_) < len(classes):  # the fold took a class's only row
        if said.shape[1] != len(model.classes_) or said.min() < 0:
            raise InputError(N_("Stacking needs at least two rows of each class. Add rows or leave the class out."))
        said = said @ (model.classes_[:, None] == classes)
    return said[:, -1:] if len(classes) == 2 else said


def _checked_folds(codes: Ints, count: Any) -> list[Ints]:
    """The rows of each fold."""
    check_count("cv", count, 2)
    if count > len(codes):
        raise InputError(N_("{k} folds need at least {k} rows, but there are {n}."), k=count, n=len(codes))
    if np.sum(np.bincount(codes) > 1) < 2:
        raise InputError(N_("Stacking needs at least two rows of each class. Add rows or leave the class out."))
    fold = stratified_folds(codes, count)
    return [np.flatnonzero(fold == k) for k in range(count)]
