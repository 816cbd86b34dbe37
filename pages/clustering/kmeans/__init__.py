"""k-means: assign, update, and repeat."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import plusplus, restarts, steps, table

LAB = Lab(
    id="kmeans",
    order=1,
    title=N_("k-means"),
    question=N_("How do two simple steps find clusters, and when do they find the wrong ones?"),
    views=(steps.VIEW, restarts.VIEW, plusplus.VIEW, table.VIEW),
    derivation=N_(
        "$J = \\sum_i \\|x_i - \\mu_{c(i)}\\|^2$ has one term for each point. With the centres fixed, each term is "
        "smallest at $c(i) = \\arg\\min_k \\|x_i - \\mu_k\\|^2$.\n\n"
        "With the labels fixed, $\\partial J / \\partial \\mu_k = -2 \\sum_{c(i) = k} (x_i - \\mu_k) = 0$ gives "
        "$\\mu_k = \\frac{1}{n_k} \\sum_{c(i) = k} x_i$.\n\n"
        "So $J$ never rises, and there are only finitely many labellings."
    ),
    symbols={
        "K": N_("the number of clusters"),
        r"\mu_k": N_("the centre of cluster k"),
        "J, J_k": N_("the inertia, and cluster k's part of it"),
        "D(x)": N_("the distance from x to the nearest centre chosen so far"),
        r"z, \tilde\mu_k": N_("a point and a centre after standardising. J is then in those units too"),
    },
    related=("clustering/choose-k", "clustering/mixture", "clustering/shapes", "bayes-knn/knn"),
)
