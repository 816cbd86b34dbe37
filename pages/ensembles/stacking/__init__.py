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
    explanation=N_(
        "**Stacking** fits several **base models**, then a **meta-model** whose columns are their predictions. Here "
        "the meta-model is a logistic regression, so its weights say how far it relies on each. Base models that say "
        "the same thing share a weight.\n\n"
        "Its table must show how the base models behave on new rows. So the rows are cut into folds, and each fold is "
        "predicted by base models fitted on the other folds: these are **out-of-fold predictions**. Afterwards the "
        "base models are fitted again on all the rows, for use on new data.\n\n"
        "Filling the table with in-sample predictions is a **leak**. A deep tree has memorised its training rows, so "
        "its column is a copy of the answer, and the meta-model learns to trust the model that overfits most."
    ),
    symbols={
        "p_j": N_("base model j's probability of the second class"),
        "w_j, b": N_("the meta-model's weights and intercept"),
        "z": N_("the meta-model's log odds"),
    },
    related=("svm/logistic", "ensembles/forest", "bayes-knn/knn", "trees/prune"),
)
