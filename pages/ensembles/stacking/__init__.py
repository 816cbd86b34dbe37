"""Stacking: a meta-model learns how far to trust each base model, from rows that they did not see."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import folds, leak

LAB = Lab(
    id="stacking",
    order=5,
    title=N_("Stacking"),
    question=N_("How can one model learn which of several others to trust?"),
    views=(folds.VIEW, leak.VIEW),
    symbols={
        "p_j": N_("base model j's probability of the second class"),
        "w_j, b": N_("the meta-model's weights and intercept"),
        "z": N_("the meta-model's log odds"),
    },
    related=("svm/logistic", "ensembles/forest", "bayes-knn/knn", "trees/prune"),
)
