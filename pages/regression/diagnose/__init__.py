"""Standard errors, intervals, residual plots, and what each assumption buys."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import bands, coefficients, gauss_markov, residuals, simulate

LAB = Lab(
    id="diagnose",
    order=2,
    title=N_("Diagnostics"),
    question=N_("How sure is each coefficient, and when is that confidence misplaced?"),
    views=(coefficients.VIEW, bands.VIEW, residuals.VIEW, simulate.VIEW, gauss_markov.VIEW),
    derivation=N_(
        "If $y = X\\beta + \\varepsilon$, the estimate is a weighted sum of the targets:\n\n"
        "$$\\hat\\beta = Ay = \\beta + A\\varepsilon, \\qquad A = (X^\\top X)^{-1}X^\\top$$\n\n"
        "So it is unbiased when $E[\\varepsilon \\mid X] = 0$. With independent errors, a coefficient whose row of $A$ "
        "is $a$ has variance $\\sum_i a_i^2\\sigma_i^2$. If every $\\sigma_i$ is $\\sigma$, that is "
        "$\\sigma^2[(X^\\top X)^{-1}]_{jj}$, and $s^2$ estimates $\\sigma^2$. The robust HC3 error instead puts "
        "$r_i^2/(1 - h_i)^2$ for each $\\sigma_i^2$.\n\n"
        "The prediction at $x$ has variance $\\sigma^2 h$. A new row adds its own $\\sigma^2$, for $\\sigma^2(1 + h)$."
    ),
    symbols={
        r"\beta": N_("a coefficient"),
        "s": N_("the estimated standard deviation of the noise"),
        "n - p": N_("rows less coefficients: the degrees of freedom"),
        "t^*": N_("the point of Student's t distribution for this confidence level"),
        "h": N_("leverage: how unusual a row's columns are"),
        "a_i": N_("the weight of row i's target in this coefficient"),
        "r": N_("the residuals"),
        "z": N_("a residual divided by its own standard error"),
    },
    related=("regression/fit", "regression/collinearity", "regression/features", "losses/outliers"),
)
