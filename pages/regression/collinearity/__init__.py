"""Columns that nearly repeat each other."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import exact, measure, paths, remedies, swing

LAB = Lab(
    id="collinearity",
    order=3,
    title=N_("Collinearity"),
    question=N_("When columns move together, which one gets the credit?"),
    views=(measure.VIEW, swing.VIEW, remedies.VIEW, paths.VIEW, exact.VIEW),
    derivation=N_(
        "Regress column $j$ on the others, with fit $R_j^2$. Only what is left over informs $\\beta_j$:\n\n"
        "$$\\operatorname{Var}(\\beta_j) = \\frac{\\sigma^2}{\\sum_i (x_{ij} - \\bar x_j)^2} "
        "\\cdot \\frac{1}{1 - R_j^2}$$\n\n"
        "Ridge minimises $\\mathrm{RSS} + \\alpha\\|\\beta\\|^2$, and the lasso "
        "$\\mathrm{RSS}/2n + \\alpha\\|\\beta\\|_1$. Hold the other coefficients fixed. Up to a constant, "
        "$\\mathrm{RSS}/2n = v\\beta_j^2/2 - c\\beta_j$. For ridge the slope is zero at "
        "$\\beta_j = c/(v + \\alpha/n)$. For the lasso, the kink of $|\\beta_j|$ holds $\\beta_j$ at 0 until "
        "$|c| > \\alpha$; beyond that, $\\beta_j = \\operatorname{sign}(c)(|c| - \\alpha)/v$."
    ),
    symbols={
        "R_j^2": N_("the share of column j's variance that the other columns explain"),
        r"\sigma_{\max}, \sigma_{\min}": N_("the largest and smallest singular value of the standardised columns"),
        r"\rho": N_("the correlation of x₁ and x₂"),
        r"\alpha": N_("the size of the penalty, on scikit-learn's scale"),
        "c": N_("the covariance of a column with what the other columns leave unexplained"),
        r"\hat y_{-j}": N_("the prediction from all the other columns"),
        "v": N_("the variance of that column"),
    },
    related=("regression/diagnose", "regression/features", "ensembles/bias-variance"),
)
