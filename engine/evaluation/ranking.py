"""Rows in order of their scores: the counts at every threshold, and the areas under the curves that those draw.

cut   a threshold. A row is predicted positive if its score is at least that. Cut 0 is ∞, and cut k is the kth highest
      distinct score, so rows with tied scores change sides together.
pair  one positive row and one negative row. It is in order if the positive has the higher score.
"""

from collections.abc import Iterator
from typing import ClassVar, Self

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..records import Record
from .counts import Counts, share


class Ranking(Record):
    """`thresholds` and `counts` have an entry for each cut."""

    thresholds: Floats
    counts: Counts

    @classmethod
    def of(cls, positive: Bools, score: Floats) -> Self:
        # Equal to lowering the threshold one distinct score at a time, and adding the rows that it passes to TP or FP.
        ascending, of_positives = np.sort(score), np.sort(score.compress(positive))
        distinct, starts = _runs(ascending)
        called = np.concatenate([[0], len(score) - starts[::-1]])
        tp = np.zeros_like(called)
        np.bincount(distinct.searchsorted(of_positives), minlength=len(distinct))[::-1].cumsum(out=tp[1:])
        fp = called - tp
        return cls(np.concatenate([[np.inf], distinct[::-1]]), Counts(tp, fp, tp[-1] - tp, fp[-1] - fp))

    def cut_at(self, threshold: float) -> int:
        """The cut that predicts as this threshold does."""
        return int(np.count_nonzero(self.thresholds[1:] >= threshold))

    @property
    def pairs(self) -> int:
        return int(self.counts.tp[-1]) * int(self.counts.fp[-1])

    @property
    def ordered(self) -> Ints:
        """For each cut from 1, the pairs in order: its negatives, each with every positive of a higher score."""
        pairs: Ints = np.diff(self.counts.fp) * self.counts.tp[:-1]
        return pairs

    @property
    def tied(self) -> Ints:
        """For each cut from 1, the pairs in which both rows have its score."""
        pairs: Ints = np.diff(self.counts.fp) * np.diff(self.counts.tp)
        return pairs

    @property
    def strips(self) -> Floats:
        """For each cut from 1, the trapezoid that it adds under the ROC curve."""
        tpr = self.counts.recall
        return np.asarray(np.diff(self.counts.false_positive_rate) * (tpr[:-1] + tpr[1:]) / 2)

    @property
    def auc(self) -> float:
        """The share of pairs in order, a tie counting half. It equals the sum of the strips. NaN with one class."""
        return float(share(self.ordered.sum() + self.tied.sum() / 2, self.pairs))

    @property
    def gains(self) -> Floats:
        """For each cut from 1, the rise in recall times the precision there."""
        return np.asarray(np.diff(self.counts.recall) * self.counts.precision[1:])

    @property
    def average_precision(self) -> float:
        """NaN with no positive row."""
        return float(self.gains.sum())


class Cut(Record):
    threshold: float
    counts: Counts
    fpr: float
    tpr: float
    precision: float

    symbols: ClassVar = {"t": "threshold", "TP": "counts.tp", "FP": "counts.fp", "FPR": "fpr", "TPR": "tpr"}


def roc_steps(positive: Bools, score: Floats) -> Iterator[Cut]:
    """Lower the threshold through the scores. Each distinct score gives a point of both curves."""
    ranking = Ranking.of(positive, score)
    for k in range(1, len(ranking.thresholds)):
        threshold = ranking.thresholds[k]
        counts = ranking.counts.at(k)  # of the rows with score ≥ threshold, TP are positive and FP negative
        FPR = counts.false_positive_rate  # FP / (FP + TN)
        TPR = counts.recall  # TP / (TP + FN)
        precision = counts.precision  # TP / (TP + FP)
        yield Cut(threshold, counts, FPR, TPR, precision)


def _runs(ascending: Floats) -> tuple[Floats, Ints]:
    """The distinct values, and where each first stands."""
    starts = np.flatnonzero(np.append(True, ascending[1:] != ascending[:-1]))
    return ascending[starts], starts
