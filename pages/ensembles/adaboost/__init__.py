"""AdaBoost: the rows that one stump gets wrong count for more with the next."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import table, vote, weights

LAB = Lab(
    id="adaboost",
    order=2,
    title=N_("AdaBoost"),
    question=N_("How can stumps that are barely better than chance vote their way to a good model?"),
    views=(weights.VIEW, vote.VIEW, table.VIEW),
    explanation=N_(
        "A **stump** is a tree with one split. AdaBoost fits stumps one after another, and keeps a weight on every "
        "row, drawn here as its size. A stump's **weighted error** $e$ decides its say $\\alpha$ in the final vote: "
        "the smaller the error, the greater the say.\n\n"
        "The rows that it got wrong then gain weight and the others lose it. For two classes and $\\eta = 1$, the "
        "wrong rows end up "
        "with exactly half of the total, so repeating that stump would be useless, and the next must find something "
        "new.\n\n"
        "The weights can go into the stump's split score (**reweighting**), or be the probabilities with which its "
        "rows are drawn (**resampling**). Bagging draws too, but always with equal probabilities.\n\n"
        "With $K$ classes a stump need only beat guessing, $e < 1 - 1/K$. scikit-learn reports $2\\alpha$, which gives "
        "the same vote."
    ),
    derivation=N_(
        "With $y = \\pm 1$, AdaBoost builds $f = \\sum_m \\alpha_m G_m$ one term at a time to lower the exponential "
        "loss $\\sum_i \\exp(-y_i f(x_i))$. Write $w_i \\propto \\exp(-y_i f_{m-1}(x_i))$. Adding $\\alpha G$ "
        "multiplies "
        "the loss by\n\n$$Z = e \\exp\\alpha + (1 - e)\\exp(-\\alpha).$$\n\n"
        "So the best $G$ has the least weighted error $e$, and $dZ/d\\alpha = 0$ gives\n\n"
        "$$\\alpha = \\frac12 \\ln\\frac{1 - e}{e}, \\qquad Z = 2\\sqrt{e(1 - e)}.$$\n\n"
        "A misclassified row has a loss of at least 1, so the training error is at most $\\prod_m Z_m$."
    ),
    symbols={
        "w": N_("a row's weight; they sum to 1"),
        "e": N_("the weight of the rows that a stump gets wrong"),
        r"\alpha": N_("a stump's say in the vote"),
        "Z": N_("the sum of the new weights, before they are divided by it"),
        "G_m": N_("the class that stump m predicts"),
        "f": N_("the score, whose sign is the vote of two classes"),
        r"\eta": N_("the learning rate, which shrinks each tree"),
        "K": N_("the number of classes"),
    },
    related=("ensembles/gbdt", "ensembles/forest", "trees/split"),
)
