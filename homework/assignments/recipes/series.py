"""One column x of different whole numbers, in order, with a number or a class at each: for trees and boosting."""

from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from byhand.i18n import N_, _

from ..kinds import ANSWER, LAST, Blank, Kind, blanks_for, numbers, predicted, usual, winner, winning_score
from ..working import Working, lines_of
from . import glance
from .recipe import Order, Recipe, is_tied, typed
from .tree_kinds import CLASS, ROOT_SPLIT

_LEAF = r"f = ¦w = -"
_SCORE = r"f = \sum"
_LINK = "g(t) ="


def _written(order: Order, ys: list[int] | list[str]) -> str:
    """The new case is never on a threshold."""
    xs = sorted(order.dice.some_of(range(1, 2 * len(ys) + 1), len(ys)))
    new = order.dice.whole(xs[0], xs[-1] - 1) + order.dice.one_of((0.2, 0.8))
    return typed(["x", "y"], zip(xs, ys, strict=True), new=new)


def _less_gains(ys: list[int], centre: float, added: float = 0) -> list[float]:
    """Of each split, by squared error."""
    *lefts, whole = accumulate(y - centre for y in ys)
    return [-(left**2) / (k + added) - (whole - left) ** 2 / (len(ys) - k + added) for k, left in enumerate(lefts, 1)]


def _amounts(order: Order) -> str | None:
    ys = [order.dice.whole(1, 12) for _row in range(order.size)]
    if sum(ys) % len(ys) or len(set(ys)) < len(ys) - 1 - order.ties:  # a whole mean keeps the residuals whole
        return None
    gains = _less_gains(ys, sum(ys) / len(ys), order.settings.get("reg_lambda", 0))
    return _written(order, ys) if order.suits(gains) else None


def _mixed(order: Order) -> list[int] | None:
    """Classes 0 and 1 that no single split parts."""
    ys = [order.dice.whole(0, 1) for _row in range(order.dice.up_to(order.size))]
    return ys if sum(a != b for a, b in pairwise(ys)) > 1 and 1 < sum(ys) < len(ys) - 1 else None


def _classes(order: Order) -> str | None:
    ys = _mixed(order)
    if ys is None:
        return None
    is_second_order = "reg_lambda" in order.settings
    gains = (
        _less_gains(ys, 0.5, 4 * order.settings.reg_lambda) if is_second_order else _less_gains(ys, sum(ys) / len(ys))
    )
    return _written(order, ys) if order.suits(gains) else None


def _signs(order: Order) -> str | None:
    ys = _mixed(order)
    if ys is None:
        return None
    signs, weights = 2 * np.array(ys) - 1, np.full(len(ys), 1 / len(ys))
    lefts = np.where(np.arange(len(ys)) < np.arange(1, len(ys))[:, None], 1, -1)
    is_wrong = np.vstack([lefts, -lefts]) != signs
    for round_ in range(order.settings.n_estimators):
        errors = is_wrong @ weights
        if (not order.suits(errors)) if round_ == 0 else is_tied(errors) and not order.ties:
            return None
        error = errors.min()
        weights = weights / np.where(is_wrong[errors.argmin()], 2 * error, 2 - 2 * error)
    return _written(order, signs.tolist())


def _for_pruning(order: Order) -> str | None:
    ys = _mixed(order)
    if ys is None or sum(a != b for a, b in pairwise(ys)) < 3:
        return None
    cost = glance.gini if order.settings.criterion == "gini" else glance.less_gain
    root = glance.grown(order, [*enumerate(ys)], glance.in_two, cost, len(ys))
    return _written(order, ["AB"[y] for y in ys]) if root else None


def _leaves(working: Working) -> list[Blank]:
    """They go by a row that they hold, since their own names give the split away."""
    problem, blanks = working.run.problem, []
    lines = [line for step in working.steps_with(_LEAF)[:1] for line in lines_of(step, _LEAF)]
    for row in problem.rows[[problem.X[:, 0].argmin(), problem.X[:, 0].argmax()]].tolist() if lines else ():
        label = _("Tree 1: value of the leaf that holds row {row}", row=problem.row_name(row))
        holding = [line for line in lines if row in list(line.marks)]
        blanks += blanks_for(working, holding[0], label) if len(holding) == 1 else []
    return blanks


def _by_sign(working: Working) -> str | None:
    lines, classes = lines_of(working.answer, _SCORE), working.run.problem.classes
    return classes[int(lines[0].settled > 0)] if lines and len(classes) == 2 and lines[0].settled else None


_FIRST_SPLIT = usual(winner("first-split", N_("Which split does tree 1 take at its root?")))
_LEAVES = usual(Kind("leaves", N_("Tree 1: the values of its outermost leaves"), _leaves))
_LATER = (
    winner("second-split", N_("Which split does tree 2 take at its root?"), 1),
    numbers("loss", N_("Sum of squared residuals after the last round"), r"\sum (y - F", LAST),
    numbers("log-loss", N_("Sum of the log losses after the last round"), r"\sum \ln(", LAST),
    usual(numbers("score", N_("Score F of the new case after the last round"), "F_{#}$", ANSWER)),
    usual(numbers("probability", N_("Probability p of the new case after the last round"), "p = ", ANSWER)),
)
_START = numbers("start", N_("Starting score F₀"), "F_0 =")
_GAIN = usual(winning_score("gain", N_("Gain of the split at the root of tree 1")))

_BOOSTING = Recipe(
    wording=N_("Fit gradient-boosted trees to the table, and use them to predict the new case."),
    draw=_amounts,
    sizes=range(5, 11),
    size=6,
    kinds=(_START, _FIRST_SPLIT, _LEAVES, *_LATER),
    settings={"n_estimators": 2, "learning_rate": 0.5},
    fixed=("loss",),
    states=("n_estimators", "case"),
    decides=True,
)
_XGBOOST = replace(
    _BOOSTING,
    wording=N_("Fit trees to the table as XGBoost does, and use them to predict the new case."),
    kinds=(_START, _FIRST_SPLIT, _GAIN, _LEAVES, *_LATER),
    settings={"n_estimators": 2, "learning_rate": 0.5, "max_depth": 1, "reg_lambda": 1.0, "gamma": 0.0},
)

RECIPES = {
    "regression-tree": Recipe(
        wording=N_("Grow a least-squares regression tree on the table, and use it to predict the new case."),
        draw=_amounts,
        sizes=range(5, 11),
        size=6,
        kinds=(
            usual(ROOT_SPLIT),
            usual(winning_score("score", N_("Squared error that the root's split leaves"))),
            usual(numbers("error", N_("Squared error of the finished tree"), r"\sum_t", ANSWER)),
            usual(numbers("prediction", N_("Prediction for the new case"), r"\hat{y}", ANSWER)),
        ),
        fixed=("one_level",),
        states=("case",),
        decides=True,
    ),
    "cost-complexity": Recipe(
        wording=N_(
            "Grow the full CART tree on the table. Then cut its weakest link, again and again, down to the root."
        ),
        draw=_for_pruning,
        sizes=range(8, 14),
        size=11,
        kinds=(
            usual(ROOT_SPLIT),
            usual(winning_score("first-alpha", N_("Strength g(t) of the first link that is cut"), 0, _LINK)),
            usual(winning_score("last-alpha", N_("Strength g(t) of the last link that is cut"), LAST, _LINK)),
            CLASS,
        ),
        settings={"ccp_alpha": 0.07},
        fixed=("folds", "one_level"),
        states=("ccp_alpha", "case"),
        decides=True,
    ),
    "adaboost": Recipe(
        wording=N_("Train AdaBoost on the table with decision stumps, and use it to classify the new case."),
        draw=_signs,
        sizes=range(8, 14),
        size=10,
        kinds=(
            usual(winner("first-split", N_("Which split does stump 1 take?"))),
            usual(numbers("first-error", N_("Weighted error e of stump 1"), "e = ")),
            usual(numbers("first-alpha", N_("Weight α of stump 1"), r"\alpha = ")),
            numbers("normaliser", N_("Normaliser Z of round 1"), "Z = "),
            winner("second-split", N_("Which split does stump 2 take?"), 1),
            usual(numbers("second-error", N_("Weighted error e of stump 2"), "e = ", 1)),
            numbers("second-alpha", N_("Weight α of stump 2"), r"\alpha = ", 1),
            usual(numbers("score", N_("Score f of the new case after the last round"), _SCORE, ANSWER)),
            predicted(_by_sign),
        ),
        settings={"n_estimators": 2},
        states=("n_estimators", "case"),
        decides=True,
    ),
    "gradient-boosting": _BOOSTING,
    "gradient-boosting-classes": replace(_BOOSTING, draw=_classes, sizes=range(7, 12), size=8),
    "xgboost": _XGBOOST,
    "xgboost-classes": replace(
        _XGBOOST, draw=_classes, sizes=range(7, 12), size=8, settings={**_XGBOOST.settings, "base_score": 0.5}
    ),
}
