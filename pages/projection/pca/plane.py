"""Two columns, and a line through their mean at any angle."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.projection import Rail, degrees_of, heading, towards
from byhand.figures.theme import ERROR, GREEN, INK, MODEL, faded
from byhand.i18n import _
from byhand.lab import Settings, Worked
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.origins import solved

from ..matrices import dot, quadratic_form
from .analysis import Analysis

SECOND = GREEN  # the colour of PC2
_ANGLES = np.linspace(0, 180, 181)


def cloud(analysis: Analysis, title: str = "", aspect: float = 1.2) -> DataPlot:
    """With some room for the points' feet on a line."""
    problem = analysis.problem
    room = 0.05 * np.ptp(problem.bounds, axis=1, keepdims=True) * [-1, 1]
    plot = DataPlot(replace(problem, bounds=problem.bounds + room), title, equal=True, aspect=aspect)
    plot.points()
    return plot


def dropped(analysis: Analysis, direction: Floats, name: str, title: str = "") -> Rail:
    """The points, each with a thread to its foot on the line."""
    rail = Rail(cloud(analysis, title), analysis.mean, direction)
    rail.drop(_("lost"))
    rail.draw(MODEL, name, width=2)
    rail.feet()
    return rail


def with_directions(analysis: Analysis) -> DataPlot:
    plot = cloud(analysis, _("Each arrow is √λ long"))
    for one, color in zip(analysis.eigen.components, (MODEL, SECOND), strict=True):
        rail = Rail(plot, analysis.mean, one.direction)
        rail.draw(color, f"PC{one.k}", width=1, dash="dash")
        start, tip = rail.at(np.array([0, one.variance**0.5]))
        if one.variance:
            plot.arrow(start, tip, color, width=3)
        plot.mark([f"component {one.k - 1}"], *tip)
    return plot


def variance_curve(analysis: Analysis, angle: float | None = None) -> Plot:
    """The total, parted at each angle into what the line keeps and what it loses."""
    total, values = float(analysis.S.trace()), analysis.spectrum.values
    kept = [variance_along(analysis.S, one) for one in _ANGLES]
    across = Axis(_("angle of the line"), (0, 180), ticks={one: f"{one}°" for one in range(0, 181, 45)})
    plot = Plot(_("Kept and lost always add up to the total"), across, Axis(_("variance"), (0, 1.18 * total)))
    plot.band(_ANGLES, 0, kept, faded(MODEL, 0.3), _("kept"))
    plot.band(_ANGLES, kept, total, faded(ERROR, 0.18), _("lost"))
    plot.line(_ANGLES, kept, MODEL)
    for k, v in enumerate(analysis.spectrum.vectors):
        plot.markers(degrees_of(v), values[k], INK, symbol="diamond", size=9)
        plot.label(float(np.clip(degrees_of(v), 5, 175)), values[k], "λ₂" if k else "λ₁", side="above", size=15)
        plot.mark([f"component {k}"], degrees_of(v), values[k])
    if angle is not None:
        here = variance_along(analysis.S, angle)
        plot.line([angle, angle], [0, here], MODEL, width=4)
        plot.line([angle, angle], [here, total], ERROR, width=4)
    return plot


def variance_along(S: Floats, angle: float) -> float:
    u = heading(angle)
    return max(float(u @ S @ u), 0.0)


def angle_of(analysis: Analysis, settings: Settings) -> float:
    """The handle's, while it is placed."""
    if settings.towards is None or len(settings.towards) != 2:
        return float(settings.angle)
    point = analysis.problem.scaler.apply(np.array(settings.towards))
    return round(degrees_of(towards(analysis.mean, point)), 1)


@dataclass(frozen=True, eq=False)
class Trial:
    """The lines for a direction that someone tries."""

    analysis: Analysis
    angle: float

    @property
    def u(self) -> Floats:
        return heading(self.angle)

    @property
    def entries(self) -> list[Expr]:
        hows = _("The cosine of {angle}°.", angle=self.angle), _("The sine of {angle}°.", angle=self.angle)
        return [solved(entry, how) for entry, how in zip(self.u, hows, strict=True)]

    def score(self, i: int) -> Worked:
        analysis, products = self.analysis, self.u * self.analysis.centred[i]
        numbers = dot(self.entries.__getitem__, partial(analysis.cell, i), products)
        label, marks = _("Score of {name}", name=analysis.called(i)), [int(analysis.problem.rows[i])]
        return Worked(label, r"y = u^\top \tilde x", numbers, float(products.sum()), marks=marks)

    def kept(self) -> Worked:
        eigen = self.analysis.eigen
        numbers = quadratic_form(eigen.entry, self.entries)
        formula = rf"V = u^\top {eigen.letter} u"
        return Worked(_("Variance kept"), formula, numbers, variance_along(eigen.S, self.angle))

    def lost(self) -> Worked:
        numbers = self.analysis.eigen.trace.ref - operand(variance_along(self.analysis.S, self.angle), self.kept)
        return Worked(_("Variance lost"), "T - V", numbers, variance_along(self.analysis.S, self.angle + 90))
