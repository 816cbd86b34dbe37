"""The clusters at any step, with the ground that their core points cover."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Ints
from byhand.figures import Plot
from byhand.figures.clustering.density import NEVER, STYLES, DensityPlot
from byhand.figures.theme import INK
from byhand.i18n import _
from byhand.lazy import lazy

from ..flat import Flat
from .run import Density

_MOST_NAMED = 30
_MOST_JOINED = 60  # lines from one point


@dataclass(frozen=True, eq=False)
class Pictures:
    flat: Flat
    run: Density

    def blank(self, title: str) -> DensityPlot:
        plot, problem = DensityPlot(self.flat.drawn, title), self.flat.problem
        if len(problem.Z) <= _MOST_NAMED and not problem.row_names:
            plot.number_points()
        return plot

    def after(self, step: int, title: str) -> DensityPlot:
        """Past the last core point, what is left is noise."""
        plot, run = self.blank(title), self.run
        if self.flat.is_whole:
            styles = np.append(run.labels[run.order] % STYLES, -1)
            plot.shade_regions(styles[np.where(self.covered < step, self.covered, -1)])
        plot.kinds(run.labels_after(step), run.cores.is_core, is_final=step > len(run.order))
        return plot

    def around(self, plot: DensityPlot, i: int, joined: Ints | None = None) -> DensityPlot:
        """With row i's neighbourhood, and a line to each row that is `joined`."""
        if self.flat.is_whole:
            plot.ball(i, self.run.model.eps, self.run.p)
        if joined is not None and len(joined):
            plot.segments(plot.xy[i], plot.xy[joined[:_MOST_JOINED]], INK, width=1.3, opacity=0.7)
        if len(self.run.Z) > _MOST_NAMED:
            plot.name_rows(np.array([i]))
        return plot

    def uncounted(self, i: int) -> Plot:
        """For a quiz: nothing says which points are core points."""
        plot = self.blank(_("One point's neighbourhood"))
        plot.clusters(None)
        return self.around(plot, i)

    @lazy
    def covered(self) -> Ints:
        """For each pixel, how many core points leave the queue before one covers it."""
        return self.blank("").first_within(self.run.order, self.run.model.eps, self.run.p)

    @property
    def near_a_core(self) -> Ints:
        """As regions: 0 there, and −1 elsewhere."""
        return np.where(self.covered == NEVER, -1, 0)
