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
    explanation=N_(
        "Yes and no: it depends on the **outlier**. Each line's $w$ is a sum of points, each times its "
        "pull. A far point on the right side has no pull on a linear SVM, and almost none on logistic regression. On "
        "the wrong side its pull is the cap $C$, or nearly so for logistic regression, and its leverage grows with "
        "its distance. How far the lines turn depends on $C$.\n\n"
        "The penalty $\\tfrac12\\|w\\|^2$ depends on units: a column of small numbers needs a large weight, which "
        "costs too much, so it is ignored. **Standardising** prevents that.\n\n"
        "A score $w^\\top x + b$ needs every cell, so **missing values** must be filled in or their rows dropped.\n\n"
        "The tree, of depth 3, is the control. It splits by the order of the values, so a column's units mean "
        "nothing to it."
    ),
    symbols=SYMBOLS
    | {
        r"\alpha": N_("a point's pull: its weight in w = Σ α y x, between 0 and C"),
        "k": N_("the factor on the first column"),
        "A": N_("accuracy: the share of rows that are right"),
    },
    related=("svm/margins", "losses/outliers", "trees/grow", "bayes-knn/knn"),
)
