"""Least squares by gradient descent, on every column."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import DataChoice, Lab, Method, Try, View

from ..descent import algorithms
from ..descent.controls import HALVED, NAMED, asks, controls
from ..descent.links import Squared
from ..descent.scene import code, scene
from ..descent.start import read
from .shared import EVERY_COLUMN

METHOD = Method(
    id="linear-descent",
    title=N_("Gradient descent for linear regression"),
    hint=N_("Type the table, with the target last. You can add η, the number of steps and the start."),
    example=N_("x1 x2 y\n1 2 5\n2 0 3\n3 1 6\n0 1 2\neta = 0.1\nsteps = 2"),
    settings={"eta": 0.01, "n_steps": 2},
    asks=asks(HALVED),
    named=NAMED,
    read=read,
)

VIEW = View(
    needs=replace(EVERY_COLUMN, max_rows=2000),
    default_data=DataChoice("line", n=14, noise=0.3),
    controls=controls(0.2, HALVED),
    tries=(
        Try(
            N_("Too long a step"), N_("With η = 2.1 every step overshoots, and the loss grows each time."), {"eta": 2.1}
        ),
        Try(
            N_("One row at a time"),
            N_("The loss falls on the whole, but a step that suits one row sometimes raises it."),
            {"batch": "row"},
        ),
        Try(
            N_("Columns as they are"),
            N_("Without standardising, the rate that worked before makes the loss explode."),
            {"scale": False},
        ),
    ),
    scene=lambda problem, settings: scene(problem, settings, Squared(settings.halved)),
    code=lambda problem, settings: code(problem, settings, Squared(settings.halved)),
    algorithm=algorithms.GRADIENT_DESCENT,
    explanation=N_(
        "The loss is a bowl over the weights, and its **gradient** points straight uphill, across the contours. "
        "**Gradient descent** steps the other way, by the **learning rate** $\\eta$ times the gradient. The steps "
        "shorten as the bowl flattens, and the weights approach those of least squares.\n\n"
        "With too large a rate, each step overshoots by more than the last. Columns on very different scales make the "
        "bowl long and narrow, so that no rate suits them all: **standardising** mends that. **Stochastic gradient "
        "descent** (SGD) follows one row at a time, in cheap and noisy steps."
    ),
    methods=(METHOD,),
    paper=Try(
        "",
        N_("The loss is J = Σ(ŷ − y)² / 2n, with ŷ = b + wx. Both b and w start at 0, and η = 0.01."),
        {"scale": False, "eta": 0.01, "n_steps": 3},
        data=DataChoice("paper-line", n=5),
    ),
)

LAB = Lab(
    id="gradient",
    order=6,
    title=N_("Gradient descent"),
    question=N_("How do small steps downhill find the least-squares fit?"),
    views=(VIEW,),
    derivation=N_(
        "With $e_i = b + w^\\top x_i - y_i$ and $J = \\frac{1}{2n} \\sum_i e_i^2$, the chain rule gives\n\n"
        "$$\\frac{\\partial J}{\\partial w_j} = \\frac1n \\sum_i e_i x_{ij} \\qquad "
        "\\frac{\\partial J}{\\partial b} = \\frac1n \\sum_i e_i$$\n\n"
        "With a column of ones in $X$, a step multiplies the distance from the best weights by "
        "$I - \\eta X^\\top X / n$. So it converges when $\\eta$ is below 2 over the largest eigenvalue of "
        "$X^\\top X / n$."
    ),
    symbols={
        "w, b": N_("the weights and the intercept"),
        "e": N_("a row's error: its prediction less its target"),
        "z": N_("a row's columns, standardised"),
        "J": N_("the loss over all rows"),
        r"\eta": N_("the learning rate"),
    },
    related=("regression/fit", "svm/logistic", "regression/collinearity"),
)
