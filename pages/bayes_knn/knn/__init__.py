"""k nearest neighbours, for classes and for numbers."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import case, kdtable, kdtree, probe

LAB = Lab(
    id="knn",
    order=3,
    title=N_("KNN"),
    question=N_("Who are a point's nearest neighbours, and how many should get a say?"),
    views=(probe.VIEW, case.VIEW, kdtree.VIEW, kdtable.VIEW),
    derivation=N_(
        "All three distances are cases of the Minkowski distance\n\n"
        "$$d_p(x, q) = \\Big(\\sum_j |x_j - q_j|^p\\Big)^{1/p}$$\n\n"
        "Manhattan has $p = 1$ and Euclidean has $p = 2$. As $p \\to \\infty$ the largest difference dominates, "
        "which gives Chebyshev.\n\n"
        "The prediction is the best constant for the neighbours. The class that minimises "
        "$\\sum_i w_i [y_i \\ne c]$ is the one with the most weight. The number that minimises "
        "$\\sum_i w_i (y_i - c)^2$ is the weighted mean $\\sum_i w_i y_i / \\sum_i w_i$."
    ),
    symbols={
        "k, k_c": N_("the count of neighbours, and of those in class c"),
        "q": N_("the probe's position"),
        r"z_j, \tilde q_j": N_("a row's value and the probe's, standardised"),
        "s_j": N_("the standard deviation of column j"),
        "d": N_("a row's distance from the probe"),
        "r": N_("in a kd-tree, the distance to the nearest point so far, or to the k-th"),
        "g": N_("the distance from the probe to a node's cut"),
        "w_i, y_i": N_("a neighbour's weight and target"),
    },
    related=("bayes-knn/dimensions", "clustering/kmeans", "svm/kernels", "ensembles/bias-variance"),
)
