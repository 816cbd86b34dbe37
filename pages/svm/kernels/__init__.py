"""Kernels: curved boundaries from a straight one in a larger space."""

from byhand.i18n import N_
from byhand.lab import Lab

from ..common import SYMBOLS
from . import boundary, gram, grid, lift, size, trick

LAB = Lab(
    id="kernels",
    order=4,
    title=N_("Kernels"),
    question=N_("How can a method that draws straight lines find a curved boundary?"),
    views=(boundary.VIEW, grid.VIEW, lift.VIEW, trick.VIEW, gram.VIEW, size.VIEW),
    derivation=N_(
        "With $w = \\sum_i \\alpha_i y_i \\varphi(x_i)$, the score is $f(x) = \\sum_i \\alpha_i y_i K(x_i, x) + b$.\n\n"
        "Multiplying out $(u^\\top v + 1)^2$ gives $\\varphi(u)^\\top \\varphi(v)$ with\n\n"
        "$$\\varphi(x) = (1,\\ \\sqrt2 x_1,\\ \\sqrt2 x_2,\\ x_1^2,\\ \\sqrt2 x_1 x_2,\\ x_2^2)$$\n\n"
        "For RBF, expand the square and then the exponential:\n\n"
        "$$e^{-\\gamma \\|u - v\\|^2} = e^{-\\gamma \\|u\\|^2} e^{-\\gamma \\|v\\|^2} \\sum_{k=0}^{\\infty} "
        "\\frac{(2 \\gamma\\, u^\\top v)^k}{k!}$$\n\n"
        "Each term is a polynomial kernel of degree $k$, so $\\varphi$ has features of every degree."
    ),
    symbols=SYMBOLS
    | {
        r"\varphi": N_("the lift from a point to its features"),
        "K_i": N_("the kernel of the probe and support vector i"),
        "t_k": N_("what the RBF's features of degree k add to K(u, v)"),
        r"\alpha_i": N_("the weight of support vector i, between 0 and C"),
        r"\gamma, p": N_("the RBF's narrowness, and the polynomial's degree"),
        "N, d, S": N_("the numbers of training rows, columns and support vectors"),
        "A": N_("accuracy: the share of rows that are right"),
    },
    related=("svm/dual", "regression/features", "bayes-knn/knn", "bayes-knn/dimensions"),
)
