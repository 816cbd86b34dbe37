"""How good a classifier is: the confusion matrix, its ratios, and the curves that a moving threshold draws."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import cost, derive, labels, matrix, pairs, rare, roc, threshold

LAB = Lab(
    id="metrics",
    order=1,
    title=N_("Precision, recall and ROC"),
    question=N_("How good is a classifier, when accuracy does not tell?"),
    views=(threshold.VIEW, cost.VIEW, roc.VIEW, pairs.VIEW, rare.VIEW, matrix.VIEW, labels.VIEW, derive.VIEW),
    symbols={
        "s, t": N_("a row's score, and the threshold: the row is predicted positive if s ≥ t"),
        "TP, FN": N_("positive rows that are predicted positive, and those that are missed"),
        "FP, TN": N_("negative rows that are predicted positive, and those that are not"),
        "m^+, m^-": N_("how many rows are positive, and how many negative"),
        "P, R": N_("precision and recall"),
        "TPR, FPR": N_("the true positive rate, which is the recall, and the false positive rate"),
        r"F_\beta": N_("the harmonic mean of P and R, in which R counts β times as much"),
        "C, T": N_("pairs of a positive and a negative row that are in order, and that are tied"),
        "AP": N_("average precision: the area under the precision-recall curve"),
    },
    related=("svm/logistic", "svm/multiclass", "losses/codes"),
)
