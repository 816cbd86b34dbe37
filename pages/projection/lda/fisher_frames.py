"""A picture, a sentence and the lines for each step towards Fisher's direction."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.clustering.clusters import ellipse
from byhand.figures.projection import Rail
from byhand.figures.theme import INK, MUTED, class_color, class_symbol
from byhand.i18n import _, fmt
from byhand.lab import Frame, Problem, Worked
from byhand.lab.problem import spread
from byhand.lazy import lazy

from ...svm.working import placed_point
from .panels import along_line, draw_means, dropped, histograms, holding, in_units, rail_of
from .working import Fisher

_MOST_THREADS = 150


@dataclass(frozen=True, eq=False)
class Shown:
    fisher: Fisher
    at: Floats  # the new case, in the user's units

    @lazy
    def view(self) -> Problem:
        return holding(self.fisher.problem, self.at)

    @lazy
    def case(self) -> Worked:
        return self.fisher.case_place(placed_point(self.fisher.problem, "probe", self.at, _("the new case")))

    @property
    def wrong(self) -> np.ndarray:
        return np.flatnonzero(self.fisher.side(self.fisher.cut.z) != self.fisher.moments.codes)

    @property
    def verdict(self) -> str:
        fisher = self.fisher
        return fisher.moments.name(int(fisher.side(self.case.result)))

    def means(self) -> Frame:
        moments = self.fisher.moments
        plot = DataPlot(self.view, equal=True)
        plot.points()
        draw_means(plot, moments)
        caption = _(
            "Start from each class's mean: {a} has {m} rows, and {b} has {n}.",
            a=moments.name(0),
            m=int(moments.counts[0]),
            b=moments.name(1),
            n=int(moments.counts[1]),
        )
        return Frame([plot], caption, [moments.mean_line(k, j) for k in (0, 1) for j in (0, 1)])

    def within(self) -> Frame:
        fisher, moments = self.fisher, self.fisher.moments
        plot = DataPlot(self.view, equal=True)
        rows = spread(len(moments.codes), _MOST_THREADS)
        centres = in_units(self.view, moments.means)
        for k in (0, 1):
            own = rows[moments.codes[rows] == k]
            plot.segments(self.view.X[own], centres[k], class_color(k), width=1.2, opacity=0.5)
        plot.points()
        draw_means(plot, moments)
        caption = _("Each row is measured from its own class's mean. The within-class scatter adds up those gaps.")
        return Frame([plot, self._gaps()], caption, [moments.scatter_line(0, 0, 1, fisher.ddof), fisher.within])

    def between(self) -> Frame:
        fisher = self.fisher
        joining = fisher.d / float(np.hypot(*fisher.d))
        plot = DataPlot(self.view, equal=True)
        Rail(plot, fisher.moments.means[0], joining).draw(MUTED, _("through the means"), width=1.8, dash="dash")
        plot.points(opacity=0.55)
        draw_means(plot, fisher.moments)
        centres = in_units(self.view, fisher.moments.means)
        plot.arrow(centres[1 - fisher.towards], centres[fisher.towards], width=3)
        caption = _(
            "The between-class scatter comes from the arrow d alone. Along d itself, J is {J}.",
            J=fisher.J(joining[:, None])[0],
        )
        companion = along_line(fisher, joining, _("The classes along d"))
        return Frame([plot, companion], caption, [fisher.gap, fisher.between])

    def direction(self) -> Frame:
        fisher = self.fisher
        plot = dropped(fisher, fisher.direction, _("Fisher's line"), self.view)
        joining = fisher.d / float(np.hypot(*fisher.d))
        rail_of(plot, joining).draw(MUTED, _("along d"), width=1.8, dash="dash")
        caption = _(
            "The inverse of the within-class scatter turns d by {angle}°, and J goes from {before} to {J}.",
            angle=fmt(round(float(np.degrees(np.arccos(min(1.0, joining @ fisher.direction)))), 1)),
            before=fisher.J(joining[:, None])[0],
            J=fisher.best.J,
        )
        companion = along_line(fisher, fisher.direction, _("The classes along w"))
        return Frame([plot, companion], caption, [fisher.inverse, fisher.weights])

    def cut(self) -> Frame:
        fisher = self.fisher
        axis = Axis.over("z", fisher.cut.z)
        companion = histograms(fisher.moments, fisher.cut.z, _("The classes along w"), axis)
        companion.vline(fisher.cut.threshold, INK)
        companion.markers(self.case.result, 1.1, INK, symbol="star", size=14)
        caption = _(
            "The probe is on the side of class {name}. Rows on the wrong side of the threshold: {wrong} of {n}.",
            name=self.verdict,
            wrong=len(self.wrong),
            n=len(fisher.cut.z),
        )
        return Frame([self.boundary(), companion], caption, [fisher.threshold, self.case])

    def boundary(self, *, with_case: bool = True) -> DataPlot:
        fisher = self.fisher
        plot, middle = DataPlot(self.view, equal=True), fisher.moments.means.mean(axis=0)
        Rail(plot, middle, fisher.direction).draw(name=_("Fisher's line"))
        across = np.array([-fisher.direction[1], fisher.direction[0]])
        Rail(plot, middle, across).draw(INK, _("threshold"), width=1.8, dash="dash")
        plot.points()
        if len(self.wrong):
            plot.ring(self.wrong, _("wrong side"))
        draw_means(plot, fisher.moments, labelled=False)
        if with_case:
            plot.probe(self.at)
        return plot

    def _gaps(self) -> Plot:
        """Both classes moved to one centre, with the ellipse of their scatter."""
        moments, shown = self.fisher.moments, self.view.shown
        ring = ellipse(np.zeros(2), moments.gaps.T @ moments.gaps / len(moments.gaps))
        x, y = (Axis.over(moments.column(j), moments.gaps[:, j], ring[:, j]) for j in (0, 1))
        plot = Plot(_("Each row less its class's mean"), x, y, equal=True)
        for k in (0, 1):
            own = shown[moments.codes[shown] == k]
            plot.markers(*moments.gaps[own].T, class_color(k), symbol=class_symbol(k), size=6, under=True)
        plot.mark(self.view.rows[shown], *moments.gaps[shown].T)
        plot.line(ring[:, 0], ring[:, 1], INK, width=2)
        return plot
