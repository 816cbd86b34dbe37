"""How many clusters? Four rules, which need not agree."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import compare, silhouette

LAB = Lab(
    id="choose-k",
    order=2,
    title=N_("Choose K"),
    question=N_("How many clusters are there, if any?"),
    views=(compare.VIEW, silhouette.VIEW),
    explanation=N_(
        "More clusters always fit better, so the inertia alone cannot choose $K$. A star marks each rule's pick.\n\n"
        "The **elbow** is where the inertia stops falling fast: here, the point farthest below the dotted line. "
        "The **silhouette** compares each point's mean distance $a$ within its cluster with $b$, that to the next "
        "nearest cluster. Neither can answer “one”.\n\n"
        "The **gap statistic** compares the inertia with that of evenly scattered points in the same box. It takes 1 "
        "unless a later gap is clearly higher, and otherwise the first $K$ whose next gap is at most one standard "
        "error higher. The **Bayesian information criterion** (BIC) fits a Gaussian mixture and charges for each "
        "parameter.\n\n"
        "The first three judge k-means, so they look for round clusters. When the rules disagree, look at the picture."
    ),
    symbols={
        "W, W^*": N_("the inertia of the data, and that of evenly scattered points"),
        "a, b, s": N_("a point's mean distance to its own and to the next nearest cluster, and its silhouette"),
        "L, p, n": N_("the mixture's likelihood, its number of parameters, and the number of rows"),
    },
    related=("clustering/kmeans", "clustering/mixture", "clustering/hierarchical"),
)
