"""Least squares: by sums, by the normal equations, and as a projection."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import derive, guess, normal, projection, solve, table

LAB = Lab(
    id="fit",
    order=1,
    title=N_("Least squares"),
    question=N_("Which line makes the squared errors smallest, and how is it found?"),
    views=(solve.VIEW, guess.VIEW, projection.VIEW, table.VIEW, normal.VIEW, derive.VIEW),
    derivation=N_(
        "With $X = QR$, where $Q^\\top Q = I$ and $R$ is triangular and invertible, the normal equations become "
        "$R\\beta = Q^\\top y$, which is solved from the last row up. The lab does this on centred columns, and then "
        "gets the intercept from the means."
    ),
    symbols={
        "X": N_("the columns, after a column of ones"),
        r"\beta": N_("the intercept, then the slopes"),
        r"\hat\beta": N_("the least-squares coefficients"),
        "L": N_("the loss: the RSS at any β"),
        r"\hat y": N_("the fitted values"),
        "r": N_("the residuals"),
        r"\mathrm{RSS}": N_("the residual sum of squares"),
        "Q, R": N_("perpendicular unit columns, and the triangle that rebuilds the centred X from them"),
    },
    related=("regression/diagnose", "regression/likelihood", "losses/outliers", "svm/logistic"),
)
