"""The four counts of a confusion matrix, and every ratio that is made of them."""

from typing import Any, ClassVar, Self

import numpy as np

from ..arrays import Ints
from ..records import Record


class Counts(Record):
    """True and false positives and negatives. Each is a number, or an array with one for each class or threshold.

    A ratio with nothing to divide by is NaN.
    """

    tp: Any
    fp: Any
    fn: Any
    tn: Any

    symbols: ClassVar = {"TP": "tp", "FP": "fp", "FN": "fn", "TN": "tn"}

    @classmethod
    def by_class(cls, matrix: Ints) -> Self:
        """Each class against the rest, from a matrix that is indexed [actual, predicted]."""
        tp = matrix.diagonal()
        fp = matrix.sum(axis=0) - tp
        fn = matrix.sum(axis=1) - tp
        return cls(tp, fp, fn, matrix.sum() - tp - fp - fn)

    def at(self, place: Any) -> "Counts":
        """Those of one class or threshold, or of some."""
        return Counts(self.tp[place], self.fp[place], self.fn[place], self.tn[place])

    def with_negatives(self, times: float) -> "Counts":
        """If every negative row stood for so many."""
        return Counts(self.tp, times * self.fp, self.fn, times * self.tn)

    @property
    def pooled(self) -> "Counts":
        """Added up over the classes. Its ratios are the micro averages."""
        return Counts(self.tp.sum(), self.fp.sum(), self.fn.sum(), self.tn.sum())

    @property
    def positives(self) -> Any:
        return self.tp + self.fn

    @property
    def negatives(self) -> Any:
        return self.fp + self.tn

    @property
    def called(self) -> Any:
        """The rows that are predicted positive."""
        return self.tp + self.fp

    @property
    def accuracy(self) -> Any:
        return share(self.tp + self.tn, self.positives + self.negatives)

    @property
    def precision(self) -> Any:
        return share(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Any:
        """Also the true positive rate, and the sensitivity."""
        return share(self.tp, self.tp + self.fn)

    @property
    def false_positive_rate(self) -> Any:
        return share(self.fp, self.fp + self.tn)

    @property
    def specificity(self) -> Any:
        return share(self.tn, self.fp + self.tn)

    def f_score(self, beta: float = 1) -> Any:
        """`harmonic_mean` of precision and recall, in a form that is 0 where only one of those is undefined."""
        return share((1 + beta**2) * self.tp, (1 + beta**2) * self.tp + beta**2 * self.fn + self.fp)

    def cost(self, false_positive: float, false_negative: float) -> Any:
        return false_positive * self.fp + false_negative * self.fn


def cross_count(actual: Ints, predicted: Ints, classes: int) -> Ints:
    """The confusion matrix of class numbers, indexed [actual, predicted]."""
    return np.bincount(actual * classes + predicted, minlength=classes**2).reshape(classes, classes)


def harmonic_mean(precision: Any, recall: Any, beta: float = 1) -> Any:
    """Recall counts β times as much as precision."""
    return share((1 + beta**2) * precision * recall, beta**2 * precision + recall)


def macro(ratios: Any, weights: Any = None, zero_division: float = 0.0) -> float:
    """The mean over the classes. An undefined ratio counts as `zero_division`, and is left out if that is NaN."""
    ratios = np.where(np.isnan(ratios), zero_division, ratios)
    known = ~np.isnan(ratios)
    weights = np.ones(len(ratios)) if weights is None else weights
    return float(share(ratios[known] @ weights[known], weights[known].sum()))


def share(part: Any, whole: Any) -> Any:
    """NaN for 0/0."""
    with np.errstate(invalid="ignore"):
        return np.true_divide(part, whole)
