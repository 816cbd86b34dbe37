"""DBSCAN: clusters are the dense regions, and what lies between them is noise."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import points, radius, spread, table

LAB = Lab(
    id="dbscan",
    order=6,
    title=N_("DBSCAN"),
    question=N_("How does density alone give clusters of any shape, and leave out the noise?"),
    views=(points.VIEW, spread.VIEW, radius.VIEW, table.VIEW),
    derivation=N_(
        "The neighbourhood $N(x) = \\{x' : d(x, x') \\le \\varepsilon\\}$ holds $x$ itself, and $x$ is a core point if "
        "$|N(x)| \\ge \\mathrm{MinPts}$.\n\n"
        "A point in $N(x)$ of a core point $x$ is **directly density-reachable** from $x$. One at the end of a chain "
        "of such hops is **density-reachable**. Two points that are reachable from one core point are "
        "**density-connected**.\n\n"
        "Distance is symmetric, so a hop between two core points can be taken backwards. Reachability therefore parts "
        "the core points into groups, and any seed of a group reaches the same points. No hop leaves a border point, "
        "so it may be reachable from two groups. That alone depends on the order."
    ),
    symbols={
        r"\varepsilon": N_("the radius of a neighbourhood"),
        r"\mathrm{MinPts}": N_("the fewest points in a core point's neighbourhood, with itself"),
        "N(x), |N(x)|": N_("the points within ε of x, and their count"),
        "n, n_c, n_b": N_("the counts of all points, of core points and of border points"),
        "d_{ij}": N_("the distance between rows i and j"),
        r"|C|, |\Delta|": N_("the count of a cluster's points, and of those that have just joined"),
    },
    related=("clustering/shapes", "clustering/hierarchical", "clustering/kmeans", "bayes-knn/knn"),
)
