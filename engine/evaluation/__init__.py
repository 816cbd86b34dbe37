"""How good a classifier's predictions and scores are."""

from .counts import Counts, cross_count, harmonic_mean, macro
from .ranking import Cut, Ranking, roc_steps
from .scores import (
    accuracy_score,
    average_precision_score,
    balanced_accuracy_score,
    confusion_matrix,
    f1_score,
    fbeta_score,
    precision_recall_curve,
    precision_score,
    recall_score,
    roc_auc_score,
    roc_curve,
)

__all__ = [
    "Counts",
    "Cut",
    "Ranking",
    "accuracy_score",
    "average_precision_score",
    "balanced_accuracy_score",
    "confusion_matrix",
    "cross_count",
    "f1_score",
    "fbeta_score",
    "harmonic_mean",
    "macro",
    "precision_recall_curve",
    "precision_score",
    "recall_score",
    "roc_auc_score",
    "roc_curve",
    "roc_steps",
]
