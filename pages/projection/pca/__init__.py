"""Principal component analysis: the directions that keep the most variance."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import derive, loadings, matrix, scaling, steps, svd, turn, variance

LAB = Lab(
    id="pca",
    order=1,
    title=N_("PCA"),
    question=N_("Which few directions keep the most of a table's variance?"),
    views=(turn.VIEW, steps.VIEW, variance.VIEW, loadings.VIEW, scaling.VIEW, svd.VIEW, matrix.VIEW, derive.VIEW),
    symbols={
        r"\tilde x, \tilde X": N_("a row and the table, centred, and standardised if that is on"),
        "S, R": N_("the covariance matrix and the correlation matrix"),
        r"T, D, \Delta": N_("the matrix's trace, which is the total variance, its determinant, and T² − 4D"),
        "u, V": N_("a unit vector that is tried, and the variance along it"),
        r"\lambda_k, v_k": N_("the k-th eigenvalue and its unit eigenvector, the direction of component k"),
        r"\eta_k": N_("component k's share of the variance"),
        r"y_k, \hat x": N_("a row's score on component k, and the row as it is rebuilt"),
        r"\rho_{kj}, h_j^2": N_("the loading of column j on component k, and the column's communality"),
        r"\sigma_k, u_k": N_("the k-th singular value and its left singular vector"),
    },
    related=("regression/collinearity", "bayes-knn/dimensions", "clustering/kmeans"),
)
