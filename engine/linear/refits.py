"""Refit a table with fresh noise, to see which combinations of its coefficients swing and which hold."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, check_count
from ..randomness import RandomState, generator
from .least_squares import LinearRegression


@dataclass(frozen=True, eq=False)
class Seesaw:
    """Column j rises by one standard deviation, and each other column by its correlation with j times its own.

    That changes the prediction by three amounts: j's own part, the others' part, and their sum.
    The variance of the first is j's VIF times that of the last.
    """

    middles: Floats  # (d, 3) in the fit itself
    parts: Floats  # (d, 3, refits)


def seesaw(model: LinearRegression, refits: int, random_state: RandomState = 0) -> Seesaw:
    """For a fit of full rank, whose residuals measure the noise."""
    check_count("refits", refits, 1)
    factors = model.factors_
    # Fitting ŷ + normal noise gives these coefficients: they are normal about the fit's, with covariance s²(XᵀX)⁻¹.
    draws = generator(random_state).standard_normal((factors.rank, refits))
    coefs = model.coef_[:, None] + model.solution_.sigma * factors.root @ draws
    own = np.column_stack([model.coef_, coefs]) * (factors.lengths / np.sqrt(factors.rows))[:, None]
    together = factors.R.T @ factors.R @ own
    parts = np.stack([own, together - own, together], axis=1)
    return Seesaw(parts[..., 0], parts[..., 1:])
