"""Logistic regression: what it computes, how it is fitted, and how its weights are read."""

from byhand.i18n import N_
from byhand.lab import Lab

from ..common import SYMBOLS
from . import descent, gradient, odds, paths, score, softmax, squared

LAB = Lab(
    id="logistic",
    order=2,
    title=N_("Logistic regression"),
    question=N_("How does a weighted sum become a probability, and how are the weights found?"),
    views=(score.VIEW, descent.VIEW, odds.VIEW, paths.VIEW, squared.VIEW, softmax.VIEW, gradient.VIEW),
    explanation=N_(
        "The score $s = w^\\top x + b$ is the **log-odds** of the second class, and the **sigmoid** turns it into a "
        "probability $p$. Adding 1 to a column adds its weight to $s$, so it multiplies the **odds** $p / (1 - p)$ by "
        "a fixed ratio.\n\n"
        "A row's loss is $-\\ln$ of the probability given to its true class: the **cross-entropy**. It is convex, "
        "and its slope $p - y$ is largest on a confident mistake. Squared error is not convex here, and its slope "
        "vanishes on just those rows.\n\n"
        "No formula gives the best weights. **Gradient descent** follows the slope, and **Newton's method** also "
        "uses the curvature. An L2 penalty shrinks all weights, while L1 sets some to exactly 0.\n\n"
        "With more classes, each gets a score, and the **softmax** shares out the probability."
    ),
    derivation=N_(
        "With $y \\in \\{0, 1\\}$ and $p = 1 / (1 + e^{-s})$, a row's likelihood is $p^y (1 - p)^{1 - y}$, so its "
        "loss is $\\ell = -y \\ln p - (1 - y) \\ln(1 - p)$.\n\n"
        "Since $dp/ds = p (1 - p)$, the slope is $d\\ell/ds = p - y$. With a 1 appended to each $x$ for $b$, and "
        "leaving the penalty aside:\n\n"
        "$$\\nabla J = \\frac1n \\sum_i (p_i - y_i)\\, x_i \\qquad "
        "H = \\frac1n \\sum_i p_i (1 - p_i)\\, x_i x_i^\\top$$\n\n"
        "$H$ is positive semi-definite, so $J$ is convex.\n\n"
        "For the squared error $(p - y)^2$, the slope is $2 (p - y)\\, p (1 - p)$. It goes to 0 as $p$ nears 0 or 1, "
        "whether that is right or wrong."
    ),
    symbols={
        "y": N_("the class, as 0 for the first and 1 for the second"),
        "x": N_("a point as the model sees it: standardised, unless that is switched off"),
        r"\theta = (w, b)": SYMBOLS["w, b"],
        "p": N_("the probability of the second class; in a pull, that of the true class"),
        "J": N_("the mean loss, plus the penalty ‖w‖² / (2Cn)"),
        "H": N_("the Hessian: the curvature of J"),
        r"\eta, t": N_("the learning rate, and the share of Newton's step that is taken"),
        r"\beta, \sigma, \Delta": N_(
            "a column's weight in its own units, its standard deviation, and what is added to it"
        ),
    },
    related=("svm/margins", "svm/multiclass", "regression/likelihood", "losses/codes", "bayes-knn/bayes"),
)
