"""AdaBoost: the rows that one stump gets wrong count for more with the next."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import derivation, table, vote, weights

LAB = Lab(
    id="adaboost",
    order=2,
    title=N_("AdaBoost"),
    question=N_("How can stumps that are barely better than chance vote their way to a good model?"),
    views=(weights.VIEW, vote.VIEW, table.VIEW, derivation.VIEW),
    symbols={
        "w": N_("a row's weight; they sum to 1"),
        "e": N_("the weight of the rows that a stump gets wrong"),
        r"\alpha": N_("the weight of a classifier in the vote"),
        "Z": N_("the sum of the new weights, before they are divided by it"),
        "G_m": N_("the class that stump m predicts"),
        "f": N_("the score, whose sign is the vote of two classes"),
        r"\eta": N_("the learning rate, which shrinks each tree"),
        "L": N_("the exponential loss, summed over the rows"),
        "K": N_("the number of classes"),
    },
    related=("ensembles/gbdt", "ensembles/forest", "trees/split"),
)
