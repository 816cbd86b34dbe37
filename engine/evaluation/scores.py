"""The metrics under scikit-learn's names, for labels of any kind."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, Labels, as_classes, as_labels, as_labels_like, check_option, check_range
from ..arrays import as_target as as_numbers
from ..errors import N_, InputError
from .counts import Counts, cross_count, macro
from .ranking import Ranking

_AVERAGES = ("binary", "macro", "micro", "weighted", None)


def confusion_matrix(y_true: ArrayLike, y_pred: ArrayLike) -> Ints:
    """Indexed [actual, predicted], over the sorted labels that either has."""
    return _crossed(y_true, y_pred)[1]


def accuracy_score(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return float(np.mean(np.equal(*_paired(y_true, y_pred))))


def balanced_accuracy_score(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean recall of the classes that `y_true` has."""
    return macro(Counts.by_class(confusion_matrix(y_true, y_pred)).recall, zero_division=np.nan)


def precision_score(y_true: ArrayLike, y_pred: ArrayLike, **options: Any) -> Any:
    return _averaged(lambda counts: counts.precision, y_true, y_pred, **options)


def recall_score(y_true: ArrayLike, y_pred: ArrayLike, **options: Any) -> Any:
    return _averaged(lambda counts: counts.recall, y_true, y_pred, **options)


def fbeta_score(y_true: ArrayLike, y_pred: ArrayLike, *, beta: float, **options: Any) -> Any:
    check_range("beta", beta, 0)
    return _averaged(lambda counts: counts.f_score(beta), y_true, y_pred, **options)


def f1_score(y_true: ArrayLike, y_pred: ArrayLike, **options: Any) -> Any:
    return fbeta_score(y_true, y_pred, beta=1, **options)


def roc_curve(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None) -> tuple[Floats, Floats, Floats]:
    """False and true positive rates, and their thresholds from ∞ down. No point is dropped."""
    ranking = _ranked(y_true, y_score, pos_label)
    return ranking.counts.false_positive_rate, ranking.counts.recall, ranking.thresholds


def precision_recall_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None
) -> tuple[Floats, Floats, Floats]:
    """By rising threshold. The last point, a precision of 1 at no recall, is a convention and has no threshold."""
    ranking = _ranked(y_true, y_score, pos_label)
    return np.append(ranking.counts.precision[:0:-1], 1), ranking.counts.recall[::-1], ranking.thresholds[:0:-1]


def roc_auc_score(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None) -> float:
    return _ranked(y_true, y_score, pos_label).auc


def average_precision_score(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None) -> float:
    return _ranked(y_true, y_score, pos_label).average_precision


def _averaged(
    ratio: Callable[[Counts], Any],
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Any = 1,
    average: str | None = "binary",
    zero_division: float = 0.0,
) -> Any:
    check_option("average", average, _AVERAGES)
    classes, matrix = _crossed(y_true, y_pred)
    counts = Counts.by_class(matrix)
    if average is None:
        return np.where(np.isnan(ratio(counts)), zero_division, ratio(counts))
    if average in ("macro", "weighted"):
        return macro(ratio(counts), counts.positives if average == "weighted" else None, zero_division)
    if average == "binary":
        if len(classes) > 2:
            raise InputError(N_("There are {k} classes. Choose an average: macro, micro or weighted."), k=len(classes))
        counts = counts.at(_is_positive(classes, pos_label))
    value = float(ratio(counts.pooled))
    return zero_division if np.isnan(value) else value


def _paired(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Labels, Labels]:
    predicted = as_labels(y_pred, _length(y_pred))
    return as_labels_like(y_true, len(predicted), predicted), predicted


def _crossed(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Labels, Ints]:
    both = np.concatenate(_paired(y_true, y_pred))
    classes, codes = as_classes(both, len(both))
    actual, predicted = codes.reshape(2, -1)
    return classes, cross_count(actual, predicted, len(classes))


def _ranked(y_true: ArrayLike, y_score: ArrayLike, pos_label: Any) -> Ranking:
    """The positive class is the later of two. A class that is alone is positive if it is 1."""
    classes, codes = as_classes(y_true, _length(y_true))
    if pos_label is None:
        if len(classes) > 2:
            raise InputError(N_("There are {k} classes. Name the positive one with pos_label."), k=len(classes))
        pos_label = classes[1] if len(classes) == 2 else 1
    return Ranking.of(_is_positive(classes, pos_label).take(codes), as_numbers(y_score, len(codes)))


def _is_positive(classes: Labels, pos_label: Any) -> Bools:
    found = np.array([label == pos_label for label in classes.tolist()])
    if len(classes) > 1 and not found.any():
        check_option("pos_label", pos_label, classes.tolist())
    return found


def _length(labels: ArrayLike) -> int:
    if not np.ndim(labels) or not np.size(labels):
        raise InputError(N_("There are no rows to score."))
    return int(np.shape(labels)[0])
