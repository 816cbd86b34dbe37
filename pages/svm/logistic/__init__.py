"""Logistic regression: what it computes, how it is fitted, and how its weights are read."""

from byhand.i18n import N_
from byhand.lab import Lab

from ..common import SYMBOLS
from . import descent, gradient, likelihood, odds, paths, score, softmax, squared

LAB = Lab(
    id="logistic",
    order=2,
    title=N_("Logistic regression"),
    question=N_("How does a weighted sum become a probability, and how are the weights found?"),
    views=(score.VIEW, descent.VIEW, odds.VIEW, paths.VIEW, squared.VIEW, softmax.VIEW, gradient.VIEW, likelihood.VIEW),
    derivation=N_(
        "“Derive the gradient” shows that the log loss has the slope $p - y$ along the score. The squared error "
        "$(p - y)^2$ has $2 (p - y)\\, p (1 - p)$, which goes to 0 as $p$ nears 0 or 1, whether that is right or wrong."
    ),
    symbols={
        "y": N_("the class, as 0 for the first and 1 for the second"),
        "x": N_("a point as the model sees it: standardised, unless that is switched off"),
        r"\theta = (w, b)": SYMBOLS["w, b"],
        "p": N_("the probability of the second class; in a pull, that of the true class"),
        "J": N_("the mean loss, plus the penalty ‖w‖² / (2Cn)"),
        r"L, \ell": N_("the likelihood, and one row's loss"),
        "H": N_("the Hessian: the curvature of J"),
        r"\eta, t": N_("the learning rate, and the share of Newton's step that is taken"),
        r"\beta, \sigma, \Delta": N_(
            "a column's weight in its own units, its standard deviation, and what is added to it"
        ),
    },
    related=("svm/margins", "svm/multiclass", "regression/likelihood", "losses/codes", "bayes-knn/bayes"),
)
