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
    explanation=N_(
        "Least squares needs a model that is linear in its weights, not in $x$. So make new columns from $x$, called "
        "**basis functions**, and fit as before. The curve is their weighted sum.\n\n"
        "Powers act everywhere at once, so a high degree swings wildly near the edges. A **spline** uses local bumps, "
        "joined smoothly at **knots**. A piecewise line changes its slope at each knot. With a log term, equal ratios "
        "of $x$ add equal amounts.\n\n"
        "A higher degree never raises the training error. Held-out rows show where the curve starts to follow the "
        "noise: **overfitting**.\n\n"
        "An **interaction** is the product of two columns. With it, $x_1$ has no single slope: its **marginal effect** "
        "is $\\beta_1 + \\beta_3 x_2$, and $\\beta_1$ alone is the slope where $x_2 = 0$."
    ),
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
