"""Stacking (Wolpert, 1992): a meta-model learns from what the base models say of rows that they did not see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints, Labels, as_classes, as_matrix, check_count
from ..base import Classifier
from ..errors import N_, InputError
from ..folds import stratified_folds
from ..names import OTHER_COLUMNS


@dataclass(frozen=True, eq=False)
class FoldStep:
    rows: Ints  # the fold; the base models were fitted on all other rows
    outputs: Floats  # (rows, meta columns)


@dataclass(frozen=True, eq=False)
class MetaStep:
    table: Floats  # (n, meta columns): what the meta-model was fitted on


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
        labels, models = self.classes_[codes], [model for _, model in self.estimators]
        self.n_features_in_ = X.shape[1]
        if self.cv == "prefit":
            self._check_names(models)
            self.estimators_ = models
            table = self.transform(X)
        else:
            parts = []
            fold = _checked_folds(codes, 5 if self.cv is None else self.cv)
            for k in range(fold.max() + 1):
                rest = fold != k
                fitted = [_fresh(model).fit(X[rest], labels[rest]) for model in models]
                parts.append(np.hstack([self._columns(model, X[~rest]) for model in fitted]))
                yield FoldStep(np.flatnonzero(~rest), parts[-1])
            table = np.vstack(parts)[fold.argsort(kind="stable").argsort()]
            self.estimators_ = [_fresh(model).fit(X, labels) for model in models]
        self.final_estimator_ = _fresh(self.final_estimator or LogisticRegression()).fit(table, codes)
        yield MetaStep(table)

    def transform(self, X: Any) -> Floats:
        """The meta-model's columns for new rows."""
        X = as_matrix(X, self.n_features_in_, allow_missing=True)
        return np.hstack([self._columns(model, X) for model in self.estimators_])

    def predict_proba(self, X: Any) -> Floats:
        return np.asarray(self.final_estimator_.predict_proba(self.transform(X)))

    def predict(self, X: Any) -> Labels:
        return np.asarray(self.classes_[self.final_estimator_.predict(self.transform(X))])

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        if not all(isinstance(model, Classifier) for model in self.estimators_):
            return super().on_grid(xs, ys)
        grids = [
            self._aligned(model, model.on_grid(xs, ys).reshape(len(xs) * len(ys), -1)) for model in self.estimators_
        ]
        return np.asarray(self.final_estimator_.predict_proba(np.hstack(grids))).reshape(len(ys), len(xs), -1)

    def _check_names(self, models: list[Any]) -> None:
        """The base models are handed arrays, so they cannot put the columns in their own order."""
        for model in models:
            fitted = list(getattr(model, "feature_names_in_", ()))
            if fitted and self._names and fitted != self._names:
                raise InputError(OTHER_COLUMNS, fitted=str(fitted), given=str(self._names))

    def _columns(self, model: Any, X: Floats) -> Floats:
        if isinstance(model, Classifier):
            outputs = model.response(X)
        else:
            outputs = model.predict_proba(X) if hasattr(model, "predict_proba") else model.decision_function(X)
        return self._aligned(model, outputs.reshape(len(X), -1))

    def _aligned(self, model: Any, outputs: Floats) -> Floats:
        K = len(self.classes_)
        if len(model.classes_) < K:  # the fold took a class's only row
            if outputs.shape[1] != len(model.classes_) or outputs.min() < 0:
                raise InputError(N_("Stacking needs at least two rows of each class. Add rows or leave the class out."))
            outputs = outputs @ (model.classes_[:, None] == self.classes_)
        return outputs[:, -1:] if K == 2 else outputs


def _checked_folds(codes: Ints, count: Any) -> Ints:
    check_count("cv", count, 2)
    if count > len(codes):
        raise InputError(N_("{k} folds need at least {k} rows, but there are {n}."), k=count, n=len(codes))
    if np.sum(np.bincount(codes) > 1) < 2:
        raise InputError(N_("Stacking needs at least two rows of each class. Add rows or leave the class out."))
    return stratified_folds(codes, count)


def _fresh(model: Any) -> Any:
    return type(model)(**model.get_params(deep=False))
