"""Random forests: many noisy trees, made to differ, and then averaged."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import bootstrap, correlation, importance, vote

LAB = Lab(
    id="forest",
    order=1,
    title=N_("Random forest"),
    question=N_("Why does averaging many noisy trees make a better model?"),
    views=(bootstrap.VIEW, vote.VIEW, importance.VIEW, correlation.VIEW),
    derivation=N_(
        "Let $T$ trees have errors of variance $\\sigma^2$, and let each pair have correlation $\\rho$. Their mean has "
        "variance\n\n$$\\frac{T\\sigma^2 + T(T - 1)\\rho\\sigma^2}{T^2} = \\rho\\sigma^2 + \\frac{1 - "
        "\\rho}{T}\\sigma^2.$$"
        "\n\nMore trees remove only the second term, which is why the error levels off. The first falls only if the "
        "trees are made less alike. The lab measures $\\rho$ over the rows that both trees of a pair left out. A "
        "tree's error there is its residual, or 1 less its probability of the true class.\n\n"
        "One draw misses a given row with probability $1 - 1/n$, so all $n$ draws miss it with probability "
        "$(1 - 1/n)^n$, which tends to $1/e \\approx 0.368$."
    ),
    symbols={
        "T": N_("the number of trees so far"),
        "n": N_("the number of rows drawn, in all or at a node"),
        "n_0": N_("the rows that a tree never drew"),
        "p_t, f_t": N_("the probability or the number that tree t gives"),
        "v": N_("the trees that vote for the class"),
        r"I, \Delta I": N_("a node's impurity, and its fall at a split"),
        "s_t": N_("a column's share of the fall in impurity in tree t"),
        r"\rho": N_("the mean correlation between two trees' errors"),
        "d": N_("the number of columns"),
    },
    related=("trees/grow", "ensembles/bias-variance", "ensembles/adaboost"),
)
