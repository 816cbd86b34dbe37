"""What an outlier, a change of units and blank cells do to logistic regression, an SVM and a tree."""

from byhand.i18n import N_
from byhand.lab import Lab

from ..common import SYMBOLS
from . import missing, outlier, units

LAB = Lab(
    id="fragility",
    order=6,
    title=N_("Fragility"),
    question=N_("Are SVMs insensitive to outliers? And to units, and to missing cells?"),
    views=(outlier.VIEW, units.VIEW, missing.VIEW),
    symbols=SYMBOLS
    | {
        r"\alpha": N_("a point's pull: its weight in w = Σ α y x, between 0 and C"),
        "k": N_("the factor on the first column"),
        "A": N_("accuracy: the share of rows that are right"),
    },
    related=("svm/margins", "losses/outliers", "trees/grow", "bayes-knn/knn"),
)
