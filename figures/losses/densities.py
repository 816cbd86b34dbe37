"""Densities on the line, and the integrands of KL between them."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.information import Integrand, Mixture
from byhand.i18n import _

from ..plot import Axis, Plot
from ..theme import BLUE, ERROR, GREY, INK, MUTED, ORANGE, faded

REACH = 9.0
XS = np.linspace(-REACH, REACH, 271)
X_AXIS = Axis("x", (-REACH, REACH))
COLORS = {"forward": BLUE, "reverse": ORANGE}
_SEEN = 0.003  # of an axis


def target_plot(title: str, P: Mixture, top: float) -> Plot:
    plot = Plot(title, X_AXIS, Axis(_("density"), (-0.04 * top, top)))
    plot.band(XS, 0, P.density(XS), faded(GREY, 0.4), "P")
    return plot


def integrand_plot(direction: str, found: Integrand, span: tuple[float, float], floor: bool = False) -> Plot:
    """The area above the axis, less the area below it, is the KL divergence."""
    forward = direction == "forward"
    title = _("Forward KL is this area") if forward else _("Reverse KL is this area")
    plot = Plot(title, X_AXIS, Axis("p ln(p/q)" if forward else "q ln(q/p)", span))
    plot.band(XS, 0, np.maximum(found.values, 0), faded(COLORS[direction], 0.55), _("adds"))
    plot.band(XS, np.minimum(found.values, 0), 0, faded(ERROR, 0.55), _("takes away"))
    for mark, side in (("adds", found.values), ("takes", -found.values)):
        if (is_seen := side > _SEEN * (span[1] - span[0])).any():
            heights = np.append(0, found.values[is_seen]).clip(*span)
            plot.mark_boxes([f"{direction} {mark}"], XS[is_seen].min(), XS[is_seen].max(), heights.min(), heights.max())
    plot.hline(0, MUTED, width=1, dash="solid")
    if floor:
        plot.line(
            XS, found.floor, INK, _("{floor}, of area 0", floor="p − q" if forward else "q − p"), width=2, dash="dash"
        )
    return plot


def span_of(*curves: Floats) -> tuple[float, float]:
    low, high = min(curve.min() for curve in curves), max(0.01, *(curve.max() for curve in curves))
    return float(low - 0.06 * (high - low)), float(high + 0.06 * (high - low))
