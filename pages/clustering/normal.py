"""The normal density on one or two columns. x and μ are vectors and Σ is a matrix, or on one column, numbers."""

from byhand.lab.arithmetic import PI, Expr, det, exp, frac, inv, ln, sqrt, transpose

SQUARED = r"m^2 = (x - \mu)^\top \Sigma^{-1} (x - \mu)"


def squared_distance(x: Expr, mean: Expr, covariance: Expr) -> Expr:
    """Mahalanobis's, on two columns."""
    return transpose(x - mean) @ inv(covariance) @ (x - mean)


def bell(x: Expr, mean: Expr, variance: Expr) -> Expr:
    return frac(1, sqrt(2 * PI * variance)) * exp(-frac((x - mean) ** 2, 2 * variance))


def log_bell(x: Expr, mean: Expr, variance: Expr) -> Expr:
    return -frac((x - mean) ** 2, 2 * variance) - frac(ln(2 * PI * variance), 2)


def hill(squared: Expr, determinant: Expr) -> Expr:
    return frac(1, 2 * PI * sqrt(determinant)) * exp(-frac(squared, 2))


def log_hill(squared: Expr, covariance: Expr) -> Expr:
    return -frac(squared + ln(det(covariance)), 2) - ln(2 * PI)
