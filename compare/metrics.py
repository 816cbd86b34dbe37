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


@dataclass(frozen=True)
class Metric:
    title: str
    of: Callable[[Labels, Predictions], float]  # NaN where it is undefined
    higher_is_better: bool = True
    has_unit: bool = False  # that of the target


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


def _counts(y: Labels, said: Predictions) -> tuple[Ints, Ints, Ints]:
    """For each class: the hits, the rows that have it, and the rows that were given it."""
    table = confusion(y, said.predicted, int(max(y.max(), said.predicted.max())) + 1)
    return table.diagonal(), table.sum(axis=1), table.sum(axis=0)


def _balanced_accuracy(y: Labels, said: Predictions) -> float:
    hits, actual, _given = _counts(y, said)
    return float(np.mean(hits[actual > 0] / actual[actual > 0]))


def _f1(y: Labels, said: Predictions) -> float:
    hits, actual, given = _counts(y, said)
    seen = actual + given > 0
    return float(np.mean(2 * hits[seen] / (actual + given)[seen]))


def _mean_auc(y: Labels, said: Predictions) -> float:
    assert said.scores is not None
    present = np.unique(y)
    return float(np.mean([auc(y == k, said.scores[:, k]) for k in present])) if len(present) > 1 else np.nan


def _log_loss(y: Labels, said: Predictions) -> float:
    if said.scores is None or not said.are_probabilities:
        return np.nan
    return float(-np.log(said.scores[np.arange(len(y)), y].clip(np.finfo(float).eps)).mean())


METRICS = {
    "classification": {
        "accuracy": Metric(N_("Accuracy"), lambda y, said: float(np.mean(y == said.predicted))),
        "balanced": Metric(N_("Balanced accuracy"), _balanced_accuracy),
        "f1": Metric(N_("F1 (macro)"), _f1),
        "auc": Metric(N_("AUC"), _mean_auc),
        "log_loss": Metric(N_("Log loss"), _log_loss, higher_is_better=False),
    },
    "regression": {
        "r2": Metric(N_("R²"), lambda y, said: r_squared(y, said.predicted)),
        "rmse": Metric(N_("RMSE"), lambda y, said: float(np.sqrt(np.mean((y - said.predicted) ** 2))), False, True),
        "mae": Metric(N_("MAE"), lambda y, said: float(np.mean(np.abs(y - said.predicted))), False, True),
    },
}


def clearly_above(first: Floats, second: Floats) -> bool:
    """Whether one model's fold scores beat another's by more than noise, at the 5% level.

    The folds share training rows, so the paired t-test has Nadeau and Bengio's correction: the variance of the mean
    difference is s²(1/k + 1/(k − 1)).
    """
    from scipy.special import stdtrit

    gaps = (first - second)[np.isfinite(first - second)]
    if (k := len(gaps)) < 2:
        return False
    return bool(gaps.mean() > stdtrit(k - 1, 0.975) * gaps.std(ddof=1) * np.sqrt(1 / k + 1 / (k - 1)) + 1e-12)
