"""Validation: estimating the error on rows that a model has not seen, and how that estimate can mislead."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import bootstrap, folds, selection, spread, tuning

LAB = Lab(
    id="validation",
    order=2,
    title=N_("Cross-validation"),
    question=N_("How well will a model do on rows that it has not seen?"),
    views=(folds.VIEW, spread.VIEW, selection.VIEW, tuning.VIEW, bootstrap.VIEW),
    symbols={
        "n": N_("the number of rows"),
        "T": N_("the number of rounds"),
        "E_t": N_("the error on the rows that round t tests"),
        "n_t, m_t": N_("the rows that round t tests, and those of them that it gets wrong"),
        r"\bar E": N_("the estimate: the mean of the rounds' errors"),
        "s": N_("a standard deviation"),
        r"\hat y": N_("a prediction, by a model that did not train on that row"),
        "k": N_("the number of neighbours"),
        "p_n": N_("the chance that a given row is in none of n draws"),
    },
    related=("bayes-knn/knn", "ensembles/bias-variance", "ensembles/forest", "ensembles/stacking"),
)
