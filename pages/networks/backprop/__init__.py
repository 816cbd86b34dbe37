"""Backpropagation: one row through a small network and back, why that works, and what training makes of it."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import columns, depth, derive, row, train

LAB = Lab(
    id="backprop",
    order=3,
    title=N_("Backpropagation"),
    question=N_("How does a neural network find out which weights to change, and by how much?"),
    views=(row.VIEW, derive.VIEW, train.VIEW, columns.VIEW, depth.VIEW),
    symbols={
        "x, h, o": N_("an input, a hidden unit's output, and an output of the network; a is any of them"),
        "w, b": N_("the weight on an edge, and a unit's bias"),
        "z": N_("a unit's weighted sum, before its activation"),
        r"f, \sigma": N_("the activation, and the sigmoid 1 / (1 + exp(−z))"),
        "y, E": N_("an output's target, and one row's error"),
        r"\delta": N_("∂E/∂z: how fast the error grows with a unit's weighted sum"),
        r"\eta": N_("the learning rate"),
    },
    related=("networks/perceptron", "networks/descent", "svm/logistic", "svm/kernels"),
)
