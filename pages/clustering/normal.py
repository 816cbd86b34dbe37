"""The normal density on one or two columns. x and μ are vectors and Σ is a matrix, or on one column, numbers."""

from byhand.lab.arithmetic import PI, Expr, det, exp, frac, ln, sqrt

BELL = r"\frac{1}{\sqrt{2\pi \sigma^2}}\, e^{-(x - \mu)^2 / 2\sigma^2}"
HILL = r"\frac{1}{2\pi \sqrt{\det \Sigma}}\, e^{-m^2 / 2}"
SQUARED = (
    r"m^2 = \frac{\Sigma_{22} (x_1 - \mu_1)^2 - 2 \Sigma_{12} (x_1 - \mu_1)(x_2 - \mu_2) + \Sigma_{11} (x_2 - \mu_2)^2}"
    r"{\det \Sigma}"
)


def squared_distance(x: Expr, mean: Expr, covariance: Expr, determinant: Expr) -> Expr:
    """Mahalanobis's, on two columns, with the inverse written out."""
    u, v = (value - middle for value, middle in zip(x.args, mean.args, strict=True))
    first, across, _same, second = covariance.args
    crossed = second * u**2 - 2 * across * u * v if across.value() else second * u**2
    return frac(crossed + first * v**2, determinant)


def bell(x: Expr, mean: Expr, variance: Expr) -> Expr:
    return frac(1, sqrt(2 * PI * variance)) * exp(-frac((x - mean) ** 2, 2 * variance))


def log_bell(x: Expr, mean: Expr, variance: Expr) -> Expr:
    return -frac((x - mean) ** 2, 2 * variance) - frac(ln(2 * PI * variance), 2)


def hill(squared: Expr, determinant: Expr) -> Expr:
    return frac(1, 2 * PI * sqrt(determinant)) * exp(-frac(squared, 2))


def log_hill(squared: Expr, covariance: Expr) -> Expr:
    return -frac(squared + ln(det(covariance)), 2) - ln(2 * PI)
