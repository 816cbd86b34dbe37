"""Least squares: by sums, by the normal equations, and as a projection."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import guess, normal, projection, solve, table

LAB = Lab(
    id="fit",
    order=1,
    title=N_("Least squares"),
    question=N_("Which line makes the squared errors smallest, and how is it found?"),
    views=(solve.VIEW, guess.VIEW, projection.VIEW, table.VIEW, normal.VIEW),
    explanation=N_(
        "A **residual** $r = y - \\hat y$ is how far a point lies above the fit. **Least squares** picks the "
        "coefficients that make the residual sum of squares, the total area of the squares, as small as it can be. "
        "A point twice as far away costs four times as much.\n\n"
        "That sum is a bowl in $\\beta$, so its lowest point is where its gradient is zero. This gives the "
        "**normal equations** $X^\\top X\\beta = X^\\top y$. Written as $X^\\top r = 0$, they say that the residuals "
        "are at right angles to every column: $\\hat y$ is the **projection** of $y$ on the column space.\n\n"
        "A slope is in the target's units per unit of its column, with any other column held fixed. The intercept is "
        "the prediction where every column is 0, which may be far from the data."
    ),
    derivation=N_(
        "Expand the sum of squares:\n\n"
        "$$\\|y - X\\beta\\|^2 = y^\\top y - 2\\beta^\\top X^\\top y + \\beta^\\top X^\\top X\\beta$$\n\n"
        "Its gradient $2X^\\top X\\beta - 2X^\\top y$ is zero at any $\\beta^*$ that solves the normal equations. "
        "Since then $X^\\top r = 0$, every other $\\beta$ does no better:\n\n"
        "$$\\|y - X\\beta\\|^2 = \\|r\\|^2 + \\|X(\\beta - \\beta^*)\\|^2$$\n\n"
        "With $X = QR$, where $Q^\\top Q = I$ and $R$ is triangular and invertible, the normal equations become "
        "$R\\beta = Q^\\top y$, which is solved from the last row up. The lab does this on centred columns, and then "
        "gets the intercept from the means."
    ),
    symbols={
        "X": N_("the columns, after a column of ones"),
        r"\beta": N_("the intercept, then the slopes"),
        r"\beta^*": N_("the least-squares coefficients"),
        r"\hat y": N_("the fitted values"),
        "r": N_("the residuals"),
        r"\mathrm{RSS}": N_("the residual sum of squares"),
        "Q, R": N_("perpendicular unit columns, and the triangle that rebuilds the centred X from them"),
    },
    related=("regression/diagnose", "regression/likelihood", "losses/outliers", "svm/logistic"),
)
