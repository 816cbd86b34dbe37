"""A mixture of Gaussians: soft clusters with shapes of their own."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import density, kmeans, sample, steps

LAB = Lab(
    id="mixture",
    order=3,
    title=N_("Gaussian mixture"),
    question=N_("What if a point can belong partly to several clusters?"),
    views=(steps.VIEW, kmeans.VIEW, density.VIEW, sample.VIEW),
    derivation=N_(
        "With the responsibilities $\\gamma_{ik}$ fixed, the M-step maximises "
        "$Q = \\sum_i \\sum_k \\gamma_{ik} [\\ln \\pi_k + \\ln \\phi_k(x_i)]$. "
        "Write $N_k = \\sum_i \\gamma_{ik}$.\n\n"
        "$\\partial Q / \\partial \\mu_k = \\Sigma_k^{-1} \\sum_i \\gamma_{ik} (x_i - \\mu_k) = 0$ gives "
        "$\\mu_k = \\sum_i \\gamma_{ik} x_i / N_k$.\n\n"
        "$\\partial Q / \\partial \\Sigma_k^{-1} = 0$ gives "
        "$\\Sigma_k = S_k = \\sum_i \\gamma_{ik} (x_i - \\mu_k)(x_i - \\mu_k)^\\top / N_k$.\n\n"
        "A Lagrange multiplier for $\\sum_k \\pi_k = 1$ gives $\\pi_k = N_k / n$."
    ),
    symbols={
        r"\pi_k, \mu_k, \Sigma_k": N_("the weight, mean and covariance of component k"),
        r"\phi_k(x)": N_("the Gaussian density of component k at x"),
        r"\gamma_{ik}": N_("the responsibility of component k for point i"),
        "m^2": N_("the squared Mahalanobis distance from a point to a mean"),
        "N_k": N_("the sum of component k's responsibilities"),
        "S_k": N_("the covariance of the points, weighted by those responsibilities"),
        r"\epsilon, V": N_("the variance floor, and the diagonal matrix of the columns' own variances"),
        "L_k, u": N_("a square root of the covariance, and a standard normal draw"),
    },
    related=("clustering/kmeans", "clustering/em", "clustering/choose-k", "bayes-knn/bayes"),
)
