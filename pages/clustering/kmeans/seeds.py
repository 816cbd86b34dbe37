"""The frames of a k-means++ start."""

import numpy as np

from byhand.engine.clustering.seeding import Seed
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import ClusterPlot, mark_centers, x_and_y
from byhand.figures.theme import GREY, INK, faded
from byhand.i18n import N_, _
from byhand.lab import Frame, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import folded_sum

from ..flat import Flat
from .working import Working

SEEDING = N_("k-means++: centre {step} of {last}")


def seed_frame(working: Working, flat: Flat, seed: Seed) -> Frame:
    problem = working.problem
    k, row, chances = len(seed.centers), problem.cells.name(seed.row), seed.probabilities
    plot = ClusterPlot(flat.drawn, _("A larger point is likelier to be drawn"))
    even = np.ptp(seed.weights) == 0
    plot.clusters(None, None if even else 2 + 2 * plot.point_size * np.sqrt(chances / chances.max()))
    mark_centers(plot, plot.place(flat.project(seed.centers)))
    plot.markers(*x_and_y(plot.xy[seed.row]), INK, _("just drawn"), symbol="circle-open", size=38)
    label = _("Chance that row {row} is drawn as centre {k}", row=row, k=k)
    if even:
        caption = _("Centre {k} is row {row}, drawn with every row equally likely.", k=k, row=row)
        line = Worked(label, r"\frac{1}{n}", frac(1, problem.cells.n), chances[seed.row])
    else:
        caption = _(
            "Centre {k} is row {row}, drawn in proportion to D², its squared distance to the nearest earlier centre.",
            k=k,
            row=row,
        )

        def weight(i: int) -> Expr:
            return operand(seed.weights[i], lambda: working.nearest_seed(i, k - 1))

        numbers = frac(weight(seed.row), folded_sum(seed.weights, weight, "", marks=problem.rows))
        line = Worked(label, r"\frac{D(x)^2}{\sum_i D(x_i)^2}", numbers, chances[seed.row], ask=True)
    return Frame([plot, _chances(seed)], caption, [line])


def _chances(seed: Seed) -> Plot:
    order, n = np.argsort(-seed.weights, kind="stable"), len(seed.weights)
    chances, place = seed.probabilities[order], int(np.flatnonzero(order == seed.row)[0])
    x, y = Axis(_("rows, farthest first"), (0, n), whole=True), Axis(_("probability"), (0, 1.15 * chances[0]))
    plot = Plot(_("Chance of each row"), x, y)
    plot.band(np.arange(n + 1).repeat(2)[1:-1], 0, chances.repeat(2), faded(GREY, 0.5))
    plot.line([place + 0.5] * 2, [0, chances[place]], INK, _("just drawn"), width=4)
    return plot
