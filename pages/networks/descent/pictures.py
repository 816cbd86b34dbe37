"""What the views of the surface share: the handle on the start, and how far each run is above the least loss."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.theme import MUTED
from byhand.i18n import _

from ...descent.working import Working, design_of

_DEPTH = 1e-6  # of the start's height. The chart ends there
_HEIGHT = 1e4
NEAR = 1e-3  # of the start's height: a run that is this low has all but arrived


class Curve(NamedTuple):
    heights: Floats
    color: str
    name: str = ""


def heights_of(working: Working, bottom: Floats | None) -> Floats:
    """J less the least J, at each step. Where there is no least, J falls towards 0."""
    losses = np.array([step.objective for step in working.steps])
    if bottom is None:
        return losses
    scores = design_of(working.problem, working.settings) @ bottom
    least = working.link.engine_loss(scores, working.problem.y.astype(float))[0].mean()
    return np.asarray(np.where(losses - least > 1e-13 * least, losses - least, 0))


def heights_plot(curves: Sequence[Curve], t: int, last: int, *, rises: bool = False) -> Plot:
    start = max(curve.heights[0] for curve in curves) or 1.0
    highest = (
        start * _HEIGHT if rises else np.clip(max(curve.heights.max() for curve in curves), start, start * _HEIGHT)
    )
    floor = start * _DEPTH
    up = Axis.over(_("J − least J"), [floor, highest], log=True, pad=0.04)
    plot = Plot(_("How far above the least loss"), Axis.over(_("step"), [0, last], whole=True), up)
    if any(curve.heights[: t + 1].min() < floor for curve in curves):
        plot.text(last, floor, [_("this low, or lower") + "\n"], MUTED, position="top left")
    for heights, color, name in curves:
        shown = np.clip(heights[: t + 1], floor, 100 * highest)
        plot.line(np.arange(len(shown)), shown, color, name, width=2.2)
        plot.markers([len(shown) - 1], shown[-1:], color, size=9)
    return plot


def start_handle(plot: Plot, working: Working) -> None:
    plot.handle("start", *working.steps[0].theta, label=_("start"))
