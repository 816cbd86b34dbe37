"""The perceptron: its two forms, why it stops, when it does not, and which line it finds."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import bound, dual, exercise, primal, svm, xor

LAB = Lab(
    id="perceptron",
    order=2,
    title=N_("Perceptron"),
    question=N_("How can a line be learnt from mistakes alone?"),
    views=(primal.VIEW, dual.VIEW, bound.VIEW, xor.VIEW, svm.VIEW, exercise.VIEW),
    scales_uploads=True,
    derivation=N_(
        "The rule is stochastic gradient descent. Let the loss be the sum of $-y_i (w \\cdot x_i + b)$ over the rows "
        "that are mistakes. One such row's term has the gradient\n\n"
        "$$\\nabla_w = -y_i x_i \\qquad \\nabla_b = -y_i$$\n\n"
        "and a step of $\\eta$ against it adds $\\eta y_i x_i$ to $w$ and $\\eta y_i$ to $b$."
    ),
    symbols={
        "w, b": N_("the weights and the intercept"),
        "y": N_("a row's class, as −1 or +1"),
        "m": N_("a row's margin: its class times its score"),
        r"\eta": N_("the learning rate"),
        "k": N_("the number of corrections so far"),
        r"\alpha_i": N_("η times the mistakes on row i"),
        "G": N_("the Gram matrix, of the rows' inner products"),
        r"\hat x, \hat w": N_("x with a 1 added, and w with b added"),
        r"R, \gamma": N_("the greatest length of a row, and the least margin under the unit vector u"),
    },
    related=("svm/dual", "svm/logistic", "networks/descent"),
)
