"""Linear regression: least squares, its penalised forms, and what can be inferred from a fit."""

from .lasso import Lasso
from .least_squares import LinearRegression
from .ridge import Ridge

__all__ = ["Lasso", "LinearRegression", "Ridge"]
