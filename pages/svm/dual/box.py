"""The picture of one pair's move in the box 0 ≤ α ≤ C."""

import numpy as np

from byhand.engine.svm import DualStep
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREY, MODEL, MUTED, faded
from byhand.i18n import _


def box_plot(before: DualStep, step: DualStep, rows: list[str], largest: float) -> Plot:
    """The pair's two α. Keeping Σαy = 0 ties them to a diagonal line."""
    side, pair = min(step.C, 1.5 * largest), step.pair
    names = [_("α of row {row}", row=row) for row in rows] if pair else ["αᵢ", "αⱼ"]
    view = (-0.3 * side, 1.3 * side)
    plot = Plot(_("The box 0 ≤ α ≤ C"), Axis(names[0], view), Axis(names[1], view), equal=True)
    edge = min(step.C, 2 * side)
    plot.boxes(0, edge, 0, edge, faded(GREY, 0.12), outline=MUTED)
    if pair is None:
        plot.text([side / 2], [side / 2], [_("no pair at this step")], MUTED)
        return plot
    both = [pair.i, pair.j]
    start, end, direction = before.alpha[both], step.alpha[both], step.y[both] * [1, -1]
    plot.segments(start - 2 * side * direction, start + 2 * side * direction, MUTED, width=1, dash="dash")
    if abs(pair.slope / pair.curvature) > abs(pair.move) * (1 + 1e-9):
        wish = start + np.clip(pair.slope / pair.curvature, -2 * side, 2 * side) * direction
        plot.segments(end, wish, ERROR, _("clipped off"), dash="dot")
        plot.markers(wish[0], wish[1], ERROR, symbol="x")
    plot.mark(["move"], *end)
    plot.segments(start, end, MODEL, width=4)
    plot.markers(start[0], start[1], MODEL, symbol="circle-open", size=11)
    plot.markers(end[0], end[1], MODEL, size=11)
    return plot
