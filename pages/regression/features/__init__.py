"""Curves from a linear model, by adding columns."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import interaction, log, piecewise, polynomial, spline

LAB = Lab(
    id="features",
    order=4,
    title=N_("Curves"),
    question=N_("How can a linear model fit a curve?"),
    views=(polynomial.VIEW, spline.VIEW, piecewise.VIEW, log.VIEW, interaction.VIEW),
    derivation=N_(
        "Put $\\Phi_{ik} = \\varphi_k(x_i)$, with a column of ones. Then $\\hat y = \\Phi w$, and the normal equations "
        "are $\\Phi^\\top\\Phi\\,w = \\Phi^\\top y$, whatever the $\\varphi_k$ are.\n\n"
        "A marginal effect is a derivative:\n\n"
        "$$\\frac{\\partial}{\\partial x_1}(\\beta_0 + \\beta_1 x_1 + \\beta_2 x_2 + \\beta_3 x_1 x_2) = "
        "\\beta_1 + \\beta_3 x_2, \\qquad \\frac{d}{dx}(b + w\\ln x) = \\frac{w}{x}$$"
    ),
    symbols={
        r"\varphi_k": N_("a basis function"),
        "w_k": N_("the weight of that basis function"),
        "b": N_("the constant term"),
        "t": N_("x, rescaled to run from −1 to 1 over the training rows"),
        r"\kappa_k": N_("a knot; they stand at even quantiles of x"),
        r"\beta_3": N_("how much the slope of x₁ changes per unit of x₂"),
    },
    related=("regression/fit", "ensembles/bias-variance", "svm/kernels", "trees/regression"),
)
