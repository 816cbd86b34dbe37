"""Scores of predictions. `scores` is (n, K): probabilities, or an SVM's decision values."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats, Ints, Labels
from byhand.engine.base import r_squared
from byhand.engine.evaluation import Counts, Ranking, cross_count, macro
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


def counts_by_class(y: Labels, said: Predictions) -> Counts:
    assert said.scores is not None
    return Counts.by_class(cross_count(y, said.predicted, said.scores.shape[1]))


def judged_classes(said: Predictions) -> Ints:
    """Those whose precision and recall are given: the second of two, as in scikit-learn, or else all."""
    assert said.scores is not None
    count = said.scores.shape[1]
    return np.arange(1 if count == 2 else 0, count)


def _balanced_accuracy(y: Labels, said: Predictions) -> float:
    return macro(counts_by_class(y, said).recall, zero_division=np.nan)


def _f1(y: Labels, said: Predictions) -> float:
    return macro(counts_by_class(y, said).f_score(), zero_division=np.nan)


def _precision(y: Labels, said: Predictions) -> float:
    """Among several classes, one that has rows and is never predicted counts as 0, or the mean would reward that."""
    counts = counts_by_class(y, said).at(judged_classes(said))
    return macro(counts.precision[counts.positives + counts.called > 0]) if counts.called.any() else np.nan


def _recall(y: Labels, said: Predictions) -> float:
    return macro(counts_by_class(y, said).at(judged_classes(said)).recall, zero_division=np.nan)


def _mean_auc(y: Labels, said: Predictions) -> float:
    """Scores of different fits are not on one scale, so a class's AUC is its mean over the folds that have it."""
    assert said.scores is not None
    fold = np.zeros(len(y), dtype=int) if said.fold is None else said.fold
    parts = [(y[fold == f], said.scores[fold == f]) for f in np.unique(fold)]
    by_class = []
    for k in np.unique(y):
        areas = [Ranking.of(actual == k, scores[:, k]).auc for actual, scores in parts if 0 < np.mean(actual == k) < 1]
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
        "precision": Metric(N_("Precision"), _precision),
        "recall": Metric(N_("Recall"), _recall),
    },
    "regression": {
        "r2": Metric(N_("R²"), _r_squared),
        "rmse": Metric(N_("RMSE"), lambda y, said: float(np.sqrt(np.mean((y - said.predicted) ** 2))), False, True),
        "mae": Metric(N_("MAE"), lambda y, said: float(np.mean(np.abs(y - said.predicted))), False, True),
    },
}
