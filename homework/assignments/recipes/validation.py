"""Small tables to cross-validate, and the size of a bootstrap sample."""

from byhand.i18n import N_

from ..kinds import ANSWER, LAST, numbers, usual
from .recipe import Order, Recipe, typed

_FOLDS = 3
_FIXED = (
    "scheme",
    "n_splits",
    "assigned",
    "test_size",
    "samples",
    "shuffle",
    "random_state",
    "model",
    "n_neighbors",
    "standardise",
)
_ERRORS = (
    usual(numbers("first-error", N_("Error of the first round"), "E_{")),
    numbers("second-error", N_("Error of the second round"), "E_{", 1),
    usual(numbers("last-error", N_("Error of the last round"), "E_{", LAST)),
    usual(numbers("estimate", N_("Estimated error"), r"\bar E =", ANSWER)),
    numbers("spread", N_("Standard deviation of the rounds' errors"), "s =", ANSWER),
)


def _classes(order: Order) -> str | None:
    """Every row has one nearest row, whichever are left out with it."""
    x = order.dice.some_of(range(1, 60), order.dice.up_to(order.size))
    y = ["AB"[one + order.dice.whole(-22, 22) > 30] for one in x]
    has_tie = any(len({abs(one - other) for other in x}) < len(x) for one in x)
    if has_tie or min(map(y.count, "AB")) < 3:
        return None
    return typed(["x", "y"], zip(x, y, strict=True), folds=_FOLDS)


def _line(order: Order) -> str | None:
    x = order.dice.some_of(range(1, 11), order.size)
    slope = order.dice.whole(1, 3)
    return typed(["x", "y"], [(one, slope * one + order.dice.whole(0, 8)) for one in x], folds=_FOLDS)


RECIPES = {
    "cross-validation": Recipe(
        wording=N_(
            "Estimate the error rate of the nearest neighbour by 3-fold cross-validation, with the rows in this order."
        ),
        draw=_classes,
        sizes=range(9, 13),
        size=11,
        kinds=(
            usual(numbers("distance", N_("Distance from the first row to its nearest training row"), "d")),
            *_ERRORS,
        ),
        fixed=_FIXED,
    ),
    "cross-validation-line": Recipe(
        wording=N_(
            "Estimate the mean squared error of a least-squares line by 3-fold cross-validation, with the rows in "
            "this order."
        ),
        draw=_line,
        sizes=range(6, 10),
        size=6,
        kinds=(usual(numbers("slope", N_("Slope of the first round"), "w =")), *_ERRORS),
        fixed=_FIXED,
    ),
    "bootstrap": Recipe(
        wording=N_(
            "A bootstrap sample is n draws, with replacement, from n rows. "
            "Find how many rows it can be expected to leave out."
        ),
        draw=lambda order: f"n = {order.dice.whole(3, order.size)}",
        sizes=range(20, 201),
        size=100,
        kinds=(
            usual(numbers("never", N_("Chance that a row is never drawn"), "p_n =")),
            usual(numbers("left-out", N_("Expected number of rows left out"), "n p_n")),
            usual(numbers("different", N_("Expected number of different rows"), "n (1 - p_n)")),
        ),
        fixed=("size",),
    ),
}
