"""Hierarchical clustering: keep merging the closest two clusters."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import matrix, points, table

LAB = Lab(
    id="hierarchical",
    order=5,
    title=N_("Hierarchical"),
    question=N_("What grows if the two closest clusters keep merging, and what is “closest”?"),
    views=(points.VIEW, matrix.VIEW, table.VIEW),
    derivation=N_(
        "Merging $A$ and $B$ moves their points' centre to $\\bar x = (n_A \\bar x_A + n_B \\bar x_B) / (n_A + n_B)$. "
        "The inertia rises by\n\n"
        "$$\\Delta J = n_A \\|\\bar x_A - \\bar x\\|^2 + n_B \\|\\bar x_B - \\bar x\\|^2 = "
        "\\frac{n_A n_B}{n_A + n_B} \\|\\bar x_A - \\bar x_B\\|^2.$$\n\n"
        "Ward's height is $h = \\sqrt{2 \\Delta J}$, so that two single points merge at their own distance."
    ),
    symbols={
        "d_{ij}": N_("the distance from row i of one cluster to row j of the other"),
        "n_A, n_B": N_("the sizes of the two clusters"),
        r"\bar x_A, \bar x_B": N_("their means"),
        "h": N_("the height of a merge"),
    },
    related=("clustering/kmeans", "clustering/shapes", "losses/codes"),
)
