"""One column for an optimiser's first steps, and a few points that a perceptron soon separates."""

from dataclasses import replace

from byhand.engine import Perceptron
from byhand.i18n import N_

from ..kinds import ANSWER, LAST, OWN_LABEL, numbers, usual
from .recipe import Order, Recipe, typed

_CORRECTIONS = range(3, 7)
_GRID = [(a, b) for a in range(-3, 5) for b in range(-3, 5) if a or b]
_UPDATE = "b^{(¦w_{#}^{("


def _amounts(order: Order) -> str | None:
    dice = order.dice
    rows = [(x, dice.whole(1, 9)) for x in sorted(dice.some_of(range(-2, 5), order.size))]
    return typed(["x", "y"], rows, w=dice.one_of((-1, 1, 2)))


def _classes(order: Order) -> str | None:
    """The classes overlap, so that the loss has a least point."""
    dice = order.dice
    rows = [(x, dice.whole(0, 1)) for x in sorted(dice.some_of(range(-3, 5), order.size))]
    ys = [y for _x, y in rows]
    if ys in (sorted(ys), sorted(ys, reverse=True)):
        return None
    return typed(["x", "y"], rows, w=dice.one_of((-0.5, -0.2, 0.2, 0.5)))


def _points(order: Order) -> str | None:
    points = order.dice.some_of(_GRID, order.size)
    ys = [order.dice.one_of((-1, 1)) for _point in points]
    if len(set(ys)) < 2:
        return None
    rows = range(order.size) if order.settings.pick == "turn" else ()
    model = Perceptron(order=rows, max_iter=_CORRECTIONS[-1]).fit(points, ys)
    if not model.converged_ or model.n_iter_ not in _CORRECTIONS:
        return None
    new = order.dice.one_of([point for point in _GRID if point not in points])
    if not model.decision_function([new])[0]:
        return None
    return typed(["x1", "x2", "y"], [(*point, y) for point, y in zip(points, ys, strict=True)], new=list(new))


_OPTIMISER = Recipe(
    wording=N_(
        "Train a linear model on the table with the optimiser that is described, from the weights that are given."
    ),
    draw=_amounts,
    sizes=range(3, 7),
    size=3,
    kinds=(
        numbers("loss", N_("Loss at the start"), "J = "),
        usual(numbers("gradient", N_("The gradient in step 1"), r"\frac{\partial", each=OWN_LABEL)),
        usual(numbers("first-weights", N_("The weights after step 1"), _UPDATE, each=OWN_LABEL)),
        usual(numbers("last-weights", N_("The weights after the last step"), _UPDATE, LAST, OWN_LABEL)),
    ),
    fixed=("scale", "labels"),
)
_FINAL_B = usual(numbers("intercept", N_("The intercept at the end"), "b^{(", LAST))
_SCORE = usual(numbers("score", N_("Score of the new case"), "f = ", ANSWER))
_FINAL_W = N_("Weight {n} at the end")
_PERCEPTRON = Recipe(
    wording=N_("Train a perceptron on these points until it makes no mistake, and use it to score the new case."),
    draw=_points,
    sizes=range(3, 7),
    size=4,
    kinds=(
        numbers("first-weights", N_("The weights after correction 1"), _UPDATE, each=OWN_LABEL),
        usual(numbers("second-weights", N_("The weights after correction 2"), _UPDATE, 1, OWN_LABEL)),
        usual(numbers("weights", N_("The weights at the end"), "w_{#}^{(", LAST, _FINAL_W)),
        _FINAL_B,
        _SCORE,
    ),
    fixed=("order", "max_iter", "positive", "fit_intercept", "weights", "bias"),
    states=("case",),
)

RECIPES = {
    "linear-optimiser": _OPTIMISER,
    "logistic-optimiser": replace(
        _OPTIMISER,
        wording=N_(
            "Train a logistic regression on the table with the optimiser that is described, from the weights that are "
            "given."
        ),
        draw=_classes,
        sizes=range(4, 8),
        size=4,
        settings={"eta": 0.5},
    ),
    "perceptron": _PERCEPTRON,
    "perceptron-dual": replace(
        _PERCEPTRON,
        wording=N_(
            "Train a perceptron on these points in its dual form until it makes no mistake, and use it to score the "
            "new case."
        ),
        kinds=(
            numbers("gram", N_("The Gram matrix"), "G_", each=OWN_LABEL),
            usual(numbers("margins", N_("The margins after correction 2"), "m = ", 2, OWN_LABEL)),
            usual(numbers("weights", N_("The weights at the end"), "w_{#} = ", ANSWER, _FINAL_W)),
            _FINAL_B,
            _SCORE,
        ),
        fixed=("order", "max_iter", "positive", "fit_intercept"),
    ),
}
