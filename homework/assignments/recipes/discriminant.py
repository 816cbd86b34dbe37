"""Two classes of points around whole means, and a new case between them."""

from dataclasses import replace

import numpy as np

from byhand.i18n import N_

from ..contests import greatest_of
from ..kinds import ANSWER, OWN_LABEL, numbers, predicted, usual
from ..working import Working, lines_of
from .recipe import Dice, Order, Recipe, typed

_SCORE = r"\delta_k = "
_REACH = 2  # of a point from its class's mean, in each column
_CLEAR = 0.1  # how far the new case is from the threshold, as a share of the gap between the means
_FURTHEST = 9  # of the new case from a class, as a squared Mahalanobis distance, so that no posterior rounds to 0


def _gaps(dice: Dice, count: int) -> np.ndarray:
    """Different points that add up to 0, and are not on one line."""
    while True:
        gaps = np.array([[dice.whole(-_REACH, _REACH) for _column in range(2)] for _row in range(count - 1)])
        gaps = np.vstack([gaps, -gaps.sum(axis=0)])
        if np.abs(gaps).max() <= _REACH and len({*map(tuple, gaps)}) == count and np.linalg.matrix_rank(gaps) == 2:
            return gaps


def _two_classes(order: Order) -> str | None:
    dice = order.dice
    first = np.array([dice.whole(3, 5), dice.whole(4, 6)])
    d = np.array([dice.whole(1, 4), dice.one_of((-2, -1, 1, 2, 3))])
    case = first + np.array([dice.whole(0, int(d[0])), dice.whole(-1, 2)])
    gaps = [_gaps(dice, count) for count in (order.size // 2, order.size - order.size // 2)]
    w = np.linalg.solve(sum(own.T @ own for own in gaps), d)
    if abs(w @ (case - first) / (w @ d) - 0.5) < _CLEAR:
        return None
    rows = []
    for name, mean, own in zip("AB", (first, first + d), gaps, strict=True):
        if not 0 < (case - mean) @ np.linalg.solve(own.T @ own / len(own), case - mean) < _FURTHEST:
            return None
        rows += [(*point, name) for point in (mean + own).tolist()]
    return typed(["x1", "x2", "y"], rows, new=case.tolist())


def _nearer_mean(working: Working) -> str | None:
    places = lines_of(working.answer, "z = ")
    if not places:
        return None
    centres = lines_of(working.steps_with("m_# = ")[0], "m_# = ")
    return working.run.problem.classes[int(np.argmin([abs(one.result - places[0].result) for one in centres]).item())]


def _highest_score(working: Working) -> str | None:
    lines, classes = lines_of(working.answer, _SCORE), working.run.problem.classes
    if len(lines) != len(classes):
        return None
    return next(name for name, rival in zip(classes, greatest_of(lines).rivals, strict=True) if rival.has_won)


_MEANS = numbers("means", N_("Each class's means"), r"\mu_{#} = ", each=OWN_LABEL)
_DECISION = (
    usual(numbers("scores", N_("Each class's discriminant score"), _SCORE, each=OWN_LABEL)),
    numbers("posteriors", N_("Each class's posterior"), r"P(k \mid x)", each=OWN_LABEL),
    usual(predicted(_highest_score)),
)
_LINEAR = Recipe(
    wording=N_("Fit linear discriminant analysis to the table, and use it to classify the new case."),
    draw=_two_classes,
    sizes=range(6, 11),
    size=7,
    kinds=(_MEANS, usual(numbers("pooled", N_("Pooled covariance"), r"\Sigma_{#} = ", each=OWN_LABEL)), *_DECISION),
)

RECIPES = {
    "fisher": replace(
        _LINEAR,
        wording=N_("Find Fisher's direction for the two classes in the table, and use it to classify the new case."),
        kinds=(
            _MEANS,
            usual(numbers("within", N_("Within-class scatter"), "S_w = ")),
            numbers("between", N_("Between-class scatter"), "S_b = "),
            usual(numbers("direction", N_("Fisher's direction"), "w = ")),
            usual(numbers("threshold", N_("Threshold"), "z_0 = ")),
            numbers("projection", N_("Projection of the new case"), "z = ", ANSWER),
            usual(predicted(_nearer_mean)),
        ),
    ),
    "lda": _LINEAR,
    "qda": replace(
        _LINEAR,
        wording=N_("Fit quadratic discriminant analysis to the table, and use it to classify the new case."),
        kinds=(
            _MEANS,
            usual(numbers("determinants", N_("Each covariance's determinant"), r"|\Sigma_k|", each=OWN_LABEL)),
            numbers("distances", N_("Each squared Mahalanobis distance"), "D_k^2", each=OWN_LABEL),
            *_DECISION,
        ),
    ),
}
