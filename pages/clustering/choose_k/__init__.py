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
    symbols={
        "W, W^*": N_("the inertia of the data, and that of evenly scattered points"),
        "a, b, s": N_("a point's mean distance to its own and to the next nearest cluster, and its silhouette"),
        "L, p, n": N_("the mixture's likelihood, its number of parameters, and the number of rows"),
    },
    related=("clustering/kmeans", "clustering/mixture", "clustering/hierarchical"),
)
