"""Every coefficient's confidence interval, in the target's units, with each text column's baseline among its levels."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.inference import Inference
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, INK, MODEL, faded
from byhand.i18n import _, fmt
from byhand.lab import Problem
from byhand.lab.brevity import window

from ..shared import baseline_of, deviations_of, tick_of

_MOST_DRAWN = 10  # columns


def intervals_plot(problem: Problem, table: Inference, level: float, focus: int) -> Plot:
    """A number's interval is for a rise of one standard deviation, and a level's is its distance from the baseline."""
    is_level = [bool(baseline_of(problem, j)) for j in range(len(problem.features))]
    rises = np.where(is_level, 1.0, deviations_of(problem))
    low, middle, high = (
        np.where(np.isnan(table.t), np.nan, ends)[1:] * rises for ends in (table.low, table.estimate, table.high)
    )
    page = np.array(window(focus, len(rises), _MOST_DRAWN))
    names, places = _rows(problem, page.tolist(), rises)
    plot = Plot(
        _("{level:.0%} confidence intervals", level=level),
        Axis.over(_("change in {y}", y=problem.target), low, high, 0, pad=0.1),
        Axis(range=(len(names) - 0.5, -0.5), ticks=names),
    )
    assert plot.x.range
    at = np.array(places)
    row = at[focus - page[0]]
    plot.boxes(*plot.x.range, row - 0.45, row + 0.45, faded(GREY, 0.14))
    plot.vline(0, INK)
    is_clear = ((low > 0) | (high < 0))[page]
    for rows, color, name in ((is_clear, MODEL, _("excludes 0")), (~is_clear, GREY, _("could be 0"))):
        own, heights = page[rows], at[rows]
        if len(own):
            starts, ends = np.column_stack([low[own], heights]), np.column_stack([high[own], heights])
            plot.segments(starts, ends, color, name, width=5)
            plot.markers(middle[own], heights, color, size=13)
    if np.isfinite(middle[focus]):
        plot.text(middle[focus], row - 0.08, [fmt(middle[focus], 3)], size=14, position="top center")
    if baselines := sorted(set(range(len(names))) - set(places)):
        plot.markers(np.zeros(len(baselines)), baselines, INK, _("baseline"), symbol="diamond", size=13)
    plot.mark([f"coefficient {j + 1}" for j in page], middle[page], at)
    for j, height in zip(page.tolist(), places, strict=True):
        if np.isfinite(middle[j]):
            plot.hotspot(middle[j], height, {"column": problem.features[j]})
    return plot


def _rows(problem: Problem, page: list[int], rises: Floats) -> tuple[list[str], list[int]]:
    """The name of each row of the picture, and the row of each column. A baseline comes before its levels."""
    names, places = [], []
    for j in page:
        name, baseline = tick_of(problem, j), baseline_of(problem, j)
        if baseline and (j == page[0] or problem.sources[j] != problem.sources[j - 1]):
            names.append(tick_of(problem, j, baseline))
        places.append(len(names))
        names.append(name if baseline else _("{x}, up {rise}", x=name, rise=fmt(rises[j], 3)))
    return names, places
