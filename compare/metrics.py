"""Scores of predictions. `scores` is (n, K): probabilities, or an SVM's decision values."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints, Labels
from byhand.engine.base import r_squared
from byhand.i18n import N_


@dataclass(frozen=True, eq=False)
class Predictions:
    predicted: Labels
    scores: Floats | None = None
    are_probabilities: bool = False
    fold: Ints | None = None  # of each row, where the rows were predicted by several fits


@dataclass(frozen=True)
class Metric:
    title: str
    of: Callable[[Labels, Predictions], float]  # NaN where it is undefined
    higher_is_better: bool = True
    has_unit: bool = False  # that of the target

    def on_fold(self, y: Labels, said: Predictions, whole: Labels) -> float:
        """A fold's few targets may hardly vary, so its R² is measured against the variance of the `whole` target."""
        if self.of is _r_squared:
            return float(1 - np.mean((y - said.predicted) ** 2) / whole.var())
        return self.of(y, said)


def confusion(y: Ints, predicted: Ints, classes: int) -> Ints:
    """[actual, predicted]."""
    return np.bincount(y * classes + predicted, minlength=classes**2).reshape(classes, classes)


def roc(positive: Bools, score: Floats) -> tuple[Floats, Floats]:
    """False and true positive rates, as the threshold falls past each distinct score."""
    order = np.argsort(-score, kind="stable")
    last = np.append(np.diff(score[order]) != 0, True)
    false, true = (np.append(0, np.cumsum(hits[order])[last]) for hits in (~positive, positive))
    return false / false[-1], true / true[-1]


def auc(positive: Bools, score: Floats) -> float:
    false, true = roc(positive, score)
    return float(np.trapezoid(true, false))


def class_counts(y: Labels, said: Predictions) -> tuple[Ints, Ints, Ints]:
    """For each class: the hits, the rows that have it, and the rows that were given it."""
    table = confusion(y, said.predicted, int(max(y.max(), said.predicted.max())) + 1)
    return table.diagonal(), table.sum(axis=1), table.sum(axis=0)


def _balanced_accuracy(y: Labels, said: Predictions) -> float:
    hits, actual, _given = class_counts(y, said)
    return float(np.mean(hits[actual > 0] / actual[actual > 0]))


def _f1(y: Labels, said: Predictions) -> float:
    hits, actual, given = class_counts(y, said)
    seen = actual + given > 0
    return float(np.mean(2 * hits[seen] / (actual + given)[seen]))


def _mean_auc(y: Labels, said: Predictions) -> float:
    """Scores of different fits are not on one scale, so a class's AUC is its mean over the folds that have it."""
    assert said.scores is not None
    fold = np.zeros(len(y), dtype=int) if said.fold is None else said.fold
    parts = [(y[fold == f], said.scores[fold == f]) for f in np.unique(fold)]
    by_class = []
    for k in np.unique(y):
        areas = [auc(actual == k, scores[:, k]) for actual, scores in parts if 0 < np.mean(actual == k) < 1]
        if areas:
            by_class.append(np.mean(areas))
    return float(np.mean(by_class)) if by_class else np.nan


def surprises(y: Labels, said: Predictions) -> Floats:
    """Each row's log loss."""
    assert said.scores is not None
    return np.asarray(-np.log(said.scores[np.arange(len(y)), y].clip(np.finfo(float).eps)))


def _log_loss(y: Labels, said: Predictions) -> float:
    return float(surprises(y, said).mean()) if said.are_probabilities else np.nan


def _r_squared(y: Labels, said: Predictions) -> float:
    return r_squared(y, said.predicted)


METRICS = {
    "classification": {
        "accuracy": Metric(N_("Accuracy"), lambda y, said: float(np.mean(y == said.predicted))),
        "balanced": Metric(N_("Balanced accuracy"), _balanced_accuracy),
        "f1": Metric(N_("F1 (macro)"), _f1),
        "auc": Metric(N_("AUC"), _mean_auc),
        "log_loss": Metric(N_("Log loss"), _log_loss, higher_is_better=False),
    },
    "regression": {
        "r2": Metric(N_("R²"), _r_squared),
        "rmse": Metric(N_("RMSE"), lambda y, said: float(np.sqrt(np.mean((y - said.predicted) ** 2))), False, True),
        "mae": Metric(N_("MAE"), lambda y, said: float(np.mean(np.abs(y - said.predicted))), False, True),
    },
}
