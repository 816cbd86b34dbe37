"""A regression tree: squared error for each threshold, leaf means, and the staircase."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import columns, staircase

LAB = Lab(
    id="regression",
    order=4,
    title=N_("Regression"),
    question=N_("How does a tree predict a number, and what does it say beyond the data?"),
    views=(staircase.VIEW, columns.VIEW),
    derivation=N_(
        "For a leaf that predicts $c$, setting $\\frac{d}{dc} \\sum_i (y_i - c)^2 = -2 \\sum_i (y_i - c)$ to 0 gives "
        "$c = \\bar{y}$. So only the threshold $s$ is left to search:\n\n"
        "$$\\min_s \\Big[ \\sum_{x_i \\le s} (y_i - c_L)^2 + \\sum_{x_i > s} (y_i - c_R)^2 \\Big].$$\n\n"
        "A split lowers the squared error by $\\frac{n_L n_R}{n} (c_L - c_R)^2$, so it seeks two large groups whose "
        "means are far apart."
    ),
    symbols={
        "c_L, c_R": N_("the mean target on the left and on the right of the threshold"),
        "\\sum_L, \\sum_R": N_("a sum over the rows on the left, and on the right"),
        "E_L, E_R, m(s)": N_("the squared error on each side of the threshold s, and their sum"),
        "\\hat{y}": N_("what the tree predicts at the probe"),
    },
    related=("trees/grow", "ensembles/gbdt", "regression/fit"),
)
