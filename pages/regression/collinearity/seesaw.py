"""One coefficient over many refits, the other columns swinging against it, and the prediction that holds."""

import numpy as np

from byhand.engine.linear.refits import Seesaw
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREEN, GREY, MODEL, MUTED, faded
from byhand.i18n import _, fmt
from byhand.lab import Problem
from byhand.lab.brevity import short

from ..shared import deviations_of

_LANE = 2.7  # from one lane's middle to the next, where the widest swing is 1
_TICK = 0.7


def seesaw_plot(problem: Problem, j: int, seesaw: Seesaw) -> Plot:
    """Three lanes on one scale, each about the value that the table itself gives."""
    x, parts = short(problem.features[j], 18), seesaw.parts[j]
    swings = parts - seesaw.middles[j][:, None]
    reach = float(np.abs(seesaw.parts - seesaw.middles[..., None]).max())  # of any column, so that they compare
    aside = float(f"{_TICK * reach:.1g}")
    levels = -_LANE * np.arange(3)
    ticks = {
        level + tick / reach: _rounded(middle + tick, reach)
        for level, middle in zip(levels.tolist(), seesaw.middles[j].tolist(), strict=True)
        for tick in (-aside, 0, aside)
    }
    refits = np.arange(1, parts.shape[1] + 1)
    rise = fmt(deviations_of(problem)[j], 3)
    plot = Plot(
        _("Change in {y} when {x} is {rise} higher", y=short(problem.target, 14), x=x, rise=rise),
        Axis(_("refit, each with fresh noise"), (0.3, len(refits) + 0.7)),
        Axis(range=(levels[-1] - 1.1, 1.6), ticks=ticks),
    )
    assert plot.x.range
    titles = (
        _("From the coefficient of {x}", x=x),
        _("From the columns that move with it"),
        _("Their sum: the prediction"),
    )
    for level, swing, color, title in zip(levels, swings / reach, (MODEL, GREY, GREEN), titles, strict=True):
        plot.boxes(*plot.x.range, level - 1.05, level + 1.05, faded(color, 0.07))
        plot.hline(level, MUTED, dash="solid", width=1)
        plot.bars(refits, swing, color, base=level)
        plot.text([0.5], [level + 1.3], [title], color, size=15, position="middle right")
    plot.mark_boxes([f"coefficient {j + 1}"], *plot.x.range, -1.05, 1.05)
    return plot


def _rounded(value: float, reach: float) -> str:
    """To the third digit of the swing."""
    return fmt(round(value, 2 - int(np.floor(np.log10(reach)))), 12)
