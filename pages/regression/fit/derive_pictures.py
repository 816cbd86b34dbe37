"""The loss as a sum of terms, and each of them along the first slope."""

from collections.abc import Mapping

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.theme import BLUE, ERROR, GREY, MUTED, ORANGE
from byhand.i18n import _, fmt

from .derive_numbers import Terms
from .trial import YOURS

LINEAR, SQUARE = BLUE, ORANGE


def waterfall(terms: Terms) -> Plot:
    """Each bar starts where the last one ended, and what is left is the loss."""
    cross, loss = terms.cross.settled, float(terms.trial.rss.value())
    parts = np.array([terms.constant.value(), -cross, -cross, terms.square.settled])
    starts = np.cumsum(parts) - parts
    names = ["yᵀy", "−yᵀXβ", "−βᵀXᵀy", "βᵀXᵀXβ", "L"]
    up = Axis.over("", starts, loss, pad=0.1)
    plot = Plot(_("Four terms add up to the loss"), Axis(range=(-0.6, 4.6), ticks=names), up)
    plot.hline(0, dash="solid", width=1)
    levels = np.append(starts[1:], loss)
    plot.lines(np.arange(4)[:, None] + [0.35, 0.65], levels[:, None], MUTED, width=1)
    heights, colors = [*parts, loss], [GREY, LINEAR, LINEAR, SQUARE, ERROR]
    plot.bars(range(5), heights, colors, base=[*starts, 0], text=[*map(fmt, heights)])
    return plot


def slopes_axis(terms: Terms) -> Floats:
    """Far enough on both sides of the trial slope to see the loss turn."""
    curvature = terms.gram.value()[1, 1] or 1.0
    reach = 1.6 * np.sqrt((terms.trial.rss.value() or terms.constant.value() or 1.0) / curvature)
    slope = terms.trial.beta[1]
    return np.asarray(slope + max(reach, abs(slope)) * np.linspace(-1, 1, 61))


def parts_plot(terms: Terms) -> Plot:
    slopes = slopes_axis(terms)
    cross, square, _loss = terms.along_slope(slopes)
    rises = terms.moment.value()[1, 0], 2 * terms.pushed.settled[1, 0]
    curves = {"βᵀXᵀy": (cross, LINEAR, rises[0]), "βᵀXᵀXβ": (square, SQUARE, rises[1])}
    return _curves(_("Two terms of the loss"), "", slopes, curves)


def loss_plot(terms: Terms) -> Plot:
    slopes = slopes_axis(terms)
    curves = {"L": (terms.along_slope(slopes)[2], ERROR, terms.gradient.settled[1, 0])}
    return _curves(_("The loss along one coefficient"), "L", slopes, curves)


def _curves(title: str, up: str, slopes: Floats, curves: Mapping[str, tuple[Floats, str, float]]) -> Plot:
    """Each is its values, its colour, and its slope in the middle, where the trial stands."""
    middle = len(slopes) // 2
    heights = Axis.over(up, 0, *(values for values, _color, _rise in curves.values()))
    plot = Plot(title, Axis.over(_("β₁, with the other coefficients fixed"), slopes, pad=0), heights)
    ends = slopes[[middle - 12, middle + 12]]
    for name, (values, color, rise) in curves.items():
        plot.line(slopes, values, color, _("{term}: slope {rise}", term=name, rise=fmt(rise)), width=3)
        plot.line(ends, values[middle] + rise * (ends - slopes[middle]), MUTED, width=1.5, dash="dash")
        plot.markers(slopes[middle], values[middle], YOURS, size=13)
    return plot
