"""A few rows of small whole numbers, to fit a line or a plane to."""

from dataclasses import replace

import numpy as np

from byhand.i18n import N_

from ..kinds import ANSWER, LAST, OWN_LABEL, numbers, usual
from .recipe import Order, Recipe, typed

_SLOPES = (-3, -2, -1, 1, 2, 3)


def _line(order: Order) -> str | None:
    dice = order.dice
    new, *xs = dice.some_of(range(1, order.size + 5), order.size + 1)
    if sum(xs) % len(xs):  # a whole mean keeps the deviations whole
        return None
    slope, lowest = dice.one_of(_SLOPES), dice.whole(3, 9)
    start = lowest - min(slope * x for x in xs)
    return typed(["x", "y"], [(x, start + slope * x + dice.whole(-2, 2)) for x in sorted(xs)], new=new)


def _inputs(order: Order, low: int, high: int) -> list[tuple[int, int]] | None:
    """Different points that are not on one line."""
    grid = [(a, b) for a in range(low, high + 1) for b in range(low, high + 1)]
    points = order.dice.some_of(grid, order.size)
    return points if np.linalg.matrix_rank([(1, *point) for point in points]) == 3 else None


def _plane(order: Order) -> str | None:
    dice, points = order.dice, _inputs(order, -1, 2)
    if points is None:
        return None
    start, first, second = dice.whole(3, 9), dice.one_of(_SLOPES), dice.one_of(_SLOPES)
    rows = [(a, b, start + first * a + second * b + dice.whole(-2, 2)) for a, b in points]
    return typed(["x1", "x2", "y"], rows, new=[dice.whole(1, 3), 3])


def _descent(order: Order) -> str | None:
    dice, points = order.dice, _inputs(order, 0, 3)
    if points is None:
        return None
    rows = [(a, b, dice.whole(1, 9)) for a, b in points]
    return typed(["x1", "x2", "y"], rows, w=dice.some_of((-1, 0, 1, 2), 2))


def _logistic(order: Order) -> str | None:
    dice, points = order.dice, _inputs(order, -2, 3)
    if points is None:
        return None
    rows = [(a, b, int(i >= order.size // 2)) for i, (a, b) in enumerate(points)]
    return typed(["x1", "x2", "y"], rows, w=dice.some_of((-1, -0.5, 0.5, 1), 2))


_RSS = numbers("rss", N_("Residual sum of squares"), r"\sum (y - \hat y)^2")
_R2 = numbers("r2", N_("R²"), r"1 - \frac{\mathrm{RSS}}")
_NEW = numbers("prediction", N_("Prediction for the new case"), r"\hat y¦\hat{y}", ANSWER)
_UPDATE = "b^{(¦w^{(¦w_{#}^{("

_EQUATIONS = Recipe(
    wording=N_("Fit a linear model to the table by solving the normal equations."),
    draw=_plane,
    sizes=range(4, 9),
    size=5,
    kinds=(
        numbers("determinant", N_("Determinant of the matrix that is inverted"), r"\det("),
        usual(numbers("coefficients", N_("Coefficient"), r"\beta =¦\beta$")),
        _RSS,
        _R2,
        usual(_NEW),
    ),
    fixed=("solve_by",),
    states=("case",),
)
_DESCENT = Recipe(
    wording=N_("Train a linear model on the table by gradient descent, from the starting weights that are given."),
    draw=_descent,
    sizes=range(3, 7),
    size=3,
    kinds=(
        usual(numbers("loss", N_("Loss at the start"), "J = ")),
        usual(numbers("gradient", N_("The gradient in step 1"), r"\frac{\partial", each=OWN_LABEL)),
        numbers("first-weights", N_("The weights after step 1"), _UPDATE, each=OWN_LABEL),
        usual(numbers("last-weights", N_("The weights after the last step"), _UPDATE, LAST, OWN_LABEL)),
    ),
    settings={"eta": 0.1},
    fixed=("scale", "labels"),
)

RECIPES = {
    "least-squares": Recipe(
        wording=N_("Fit a straight line to the table by least squares, and use it to predict the new case."),
        draw=_line,
        sizes=range(4, 11),
        size=5,
        kinds=(
            usual(numbers("slope", N_("Least-squares slope"), r"\beta_1 =¦\beta_{1} =")),
            usual(numbers("intercept", N_("Least-squares intercept"), r"\beta_0 =")),
            _RSS,
            usual(_R2),
            usual(_NEW),
        ),
        states=("case",),
    ),
    "normal-equations": _EQUATIONS,
    "ridge": replace(_EQUATIONS, wording=N_("Fit a ridge regression to the table by solving its equations.")),
    "linear-descent": _DESCENT,
    "logistic-descent": replace(
        _DESCENT,
        wording=N_(
            "Train a logistic regression on the table by gradient descent, from the starting weights that are given."
        ),
        draw=_logistic,
        size=4,
        settings={"eta": 0.5},
    ),
}
