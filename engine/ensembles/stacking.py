"""Stacking (Wolpert, 1992): a meta-model learns from what the base models say of rows that they did not see."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Ints, Labels, as_classes, as_matrix, check_count, check_shape
from ..base import Classifier
from ..errors import N_, InputError
from ..folds import check_folds, splits_of, stratified_folds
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
    X: Any, y: Labels, bases: list[Any], meta: Any, folds: list[Ints] | None, classes: Labels
) -> Iterator[FoldStep | MetaStep]:
    """Fits `bases` and `meta`. Without `folds`, the base models have been fitted already."""
    if folds is None:
        Z = outputs(bases, X, classes)
    else:
        parts = []
        for k, held_out in enumerate(folds, start=1):
            rest = np.delete(np.arange(len(y)), held_out)
            fitted = [unfitted(h).fit(X.take(rest, axis=0), y[rest]) for h in bases]
            z = outputs(fitted, X.take(held_out, axis=0), classes)  # probabilities, or scores where a model has none
            yield FoldStep(k, held_out, z)
            parts.append(z)
        Z = in_row_order(parts, folds)
        for h in bases:
            h.fit(X, y)  # for new rows, each base model may learn from all of X
    meta.fit(Z, class_numbers(y, classes))
    yield MetaStep(Z)


def outputs(models: list[Any], X: Any, classes: Labels) -> Floats:
    """What the models say of each row, side by side."""
    return np.hstack([_aligned(model, _said(model, X).reshape(len(X), -1), classes) for model in models])


def unfitted(model: Any) -> Any:
    return type(model)(**deepcopy(model.get_params(deep=False)))  # a pipeline's steps must not be shared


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
        X = _as_table(X)
        self.classes_, codes = as_classes(y, len(X), at_least=2)
        self.n_features_in_ = X.shape[1]
        bases, folds = [model for _, model in self.estimators], None
        if self.cv != "prefit":
            bases, folds = list(map(unfitted, bases)), _checked_folds(codes, 5 if self.cv is None else self.cv)
        meta = unfitted(LogisticRegression() if self.final_estimator is None else self.final_estimator)
        for step in stacking_steps(X, self.classes_[codes], bases, meta, folds, self.classes_):
            if isinstance(step, MetaStep):
                self.estimators_, self.final_estimator_ = bases, meta
                self.named_estimators_ = {name: base for (name, _), base in zip(self.estimators, bases, strict=True)}
            yield step

    def transform(self, X: Any) -> Floats:
        """The meta-model's columns for new rows."""
        X = _as_table(X, self.n_features_in_)
        return outputs(self.estimators_, X, self.classes_)

    def fit_transform(self, X: Any, y: Any = None) -> Floats:
        return self.fit(X, y).transform(X)

    @property
    def predict_proba(self) -> Callable[..., Floats]:  # type: ignore[override]
        """Only where the meta-model has probabilities."""
        if self.final_estimator is not None and not hasattr(self.final_estimator, "predict_proba"):
            raise AttributeError

        def predict_proba(X: Any) -> Floats:  # scikit-learn goes by the function's name
            return self.response(X)

        return predict_proba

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


def _as_table(X: Any, columns: int | None = None) -> Any:
    """A DataFrame stays one, so that the base models have its names."""
    if not hasattr(X, "columns"):
        return as_matrix(X, columns, allow_missing=True)
    check_shape(X.shape, columns)
    return X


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
    check_folds(count, len(codes))
    if np.sum(np.bincount(codes) > 1) < 2:
        raise InputError(N_("Stacking needs at least two rows of each class. Add rows or leave the class out."))
    return [split.test for split in splits_of(stratified_folds(codes, count))]
