"""Estimating the error on new rows. Whatever looks at the data is part of learning, so it sees training rows alone.

learn   a function from rows X and their targets y to something that can `predict`
loss    a function from targets and predictions to each row's loss
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar

import numpy as np

from ..rounding import is_constant
from .arrays import Floats, Ints, Labels
from .folds import Split
from .records import Record

Learn = Callable[[Floats, Labels], Any]
Loss = Callable[[Labels, Labels], Floats]

_TIE = 1e-9


def zero_one(y: Labels, predicted: Labels) -> Floats:
    return np.asarray(y != predicted, dtype=float)


def squared(y: Labels, predicted: Labels) -> Floats:
    return np.asarray((y - predicted) ** 2, dtype=float)


class Round(Record):
    train: Ints
    test: Ints
    model: Any
    predicted: Labels  # for the tested rows
    error: float
    estimate: float  # the mean error of the rounds so far

    symbols: ClassVar = {"tested": "test", "ŷ": "predicted", "E": "error", "Ē": "estimate"}


def validation_steps(learn: Learn, loss: Loss, X: Floats, y: Labels, splits: Iterable[Split]) -> Iterator[Round]:
    """For each split, learn afresh from its training rows, and measure the error on the rows that it tests."""
    errors = []
    for train, test in splits:
        model = learn(X[train], y[train])  # it never sees the tested rows
        predicted = model.predict(X[test])
        E = float(loss(y[test], predicted).mean())
        errors.append(E)
        E_mean = sum(errors) / len(errors)
        yield Round(train, test, model, predicted, E, E_mean)


def estimate(learn: Learn, loss: Loss, X: Floats, y: Labels, splits: Iterable[Split]) -> float:
    return [step.estimate for step in validation_steps(learn, loss, X, y, splits)][-1]


class Preparation(Record):
    """A missing cell becomes its column's median, and then z = (x − mean) / sd."""

    medians: Floats
    mean: Floats
    sd: Floats

    @classmethod
    def of(cls, X: Floats, standardise: bool) -> "Preparation":
        gaps, columns = np.isnan(X), np.arange(X.shape[1])
        known, rising = len(X) - gaps.sum(axis=0), np.sort(X, axis=0)  # NaN is sorted last
        middle = (rising[(known - 1) // 2, columns] + rising[known // 2, columns]) / 2
        medians = np.where(known, middle, 0.0)
        if not standardise:
            return cls(medians, np.zeros(len(columns)), np.ones(len(columns)))
        filled = np.where(gaps, medians, X)
        return cls(medians, filled.mean(axis=0), np.where(is_constant(filled), 1.0, filled.std(axis=0)))

    def filled(self, X: Floats) -> Floats:
        return np.where(np.isnan(X), self.medians, X)

    def apply(self, X: Floats) -> Floats:
        return (self.filled(X) - self.mean) / self.sd


class Prepared(Record):
    preparation: Preparation
    model: Any

    def predict(self, X: Floats) -> Any:
        return self.model.predict(self.preparation.apply(X))


def preparing(learn: Learn, standardise: bool) -> Learn:
    def learn_prepared(X: Floats, y: Labels) -> Prepared:
        preparation = Preparation.of(X, standardise)
        return Prepared(preparation, learn(preparation.apply(X), y))

    return learn_prepared


def explained_shares(X: Floats, y: Labels, are_classes: bool) -> Floats:
    """For each column, the share of its variance that the target explains. It ranks them as the F statistic does."""
    centred = X - X.mean(axis=0)
    directions = (y == np.unique(y)[:, None]).astype(float) if are_classes else (y - y.mean())[None]
    lengths = np.linalg.norm(directions, axis=1, keepdims=True)
    explained = ((directions / np.where(lengths > 0, lengths, 1) @ centred) ** 2).sum(axis=0)
    whole = (centred**2).sum(axis=0)
    return np.asarray(explained / np.where(whole > 0, whole, np.inf))


def best_columns(X: Floats, y: Labels, count: int, are_classes: bool) -> Ints:
    """The best first."""
    return np.argsort(-explained_shares(X, y, are_classes), kind="stable")[:count]


class Selected(Record):
    columns: Ints
    model: Any

    def predict(self, X: Floats) -> Any:
        return self.model.predict(X[:, self.columns])


def selecting(learn: Learn, count: int, are_classes: bool) -> Learn:
    def learn_selected(X: Floats, y: Labels) -> Selected:
        columns = best_columns(X, y, count, are_classes)
        return Selected(columns, learn(X[:, columns], y))

    return learn_selected


class Tuned(Record):
    errors: Floats  # each candidate's cross-validated error
    best: int
    model: Any  # the best candidate, fitted again on all of the rows that it was given

    def predict(self, X: Floats) -> Any:
        return self.model.predict(X)


def tuning(candidates: Sequence[Learn], loss: Loss, split: Callable[[Labels], list[Split]]) -> Learn:
    """Of candidates that tie, the first wins. To cross-validate the result is nested cross-validation."""

    def learn_tuned(X: Floats, y: Labels) -> Tuned:
        splits = split(y)
        errors = np.array([estimate(learn, loss, X, y, splits) for learn in candidates])
        best = int(np.argmax(errors <= errors.min() * (1 + _TIE)))
        return Tuned(errors, best, candidates[best](X, y))

    return learn_tuned
