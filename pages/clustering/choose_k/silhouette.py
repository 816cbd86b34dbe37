"""The silhouette of every point, with one point's a and b."""

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.clustering.scores import Silhouette
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import ClusterPlot
from byhand.figures.theme import INK, class_color, faded
from byhand.i18n import N_, _
from byhand.lab import SCALE, DataChoice, Frame, Problem, Scene, Settings, Try, View, probe_control

from ..flat import Flat
from .controls import CLUSTERS, EXAMPLE, MAX_CLUSTERS, NEEDS, SEED
from .script import code
from .sweep import Sweep, common_notes
from .working import Working


def scene(problem: Problem, settings: Settings) -> Scene:
    sweep, drawn = Sweep.of(problem, settings), Flat.of(problem).drawn
    best = int(np.nanargmax(sweep.widths)) + 1
    clusters = sweep.kmeans[best - 1].labels_
    alone = np.bincount(clusters)[clusters] == 1
    row = drawn.nearest_row(settings.probe, int((np.abs(sweep.silhouettes[best].values - 0.25) + 2 * alone).argmin()))
    working = Working(problem, sweep)
    lowest = min(-0.1, *(float(found.values.min()) - 0.05 for found in sweep.silhouettes.values()))

    def frame(k: int) -> Frame:
        found, labels = sweep.silhouettes[k], sweep.kmeans[k - 1].labels_
        own, other = int(labels[row]), int(np.unique(labels)[found.neighbour[row]])
        mates, rivals = np.setdiff1d(np.flatnonzero(labels == own), row), np.flatnonzero(labels == other)
        plot = ClusterPlot(drawn, _("k-means with K = {k}", k=k), aspect=1.1)
        plot.segments(
            plot.xy[row], plot.xy[mates[:150]], faded(class_color(own), 0.5), _("a: its own cluster"), width=1
        )
        plot.segments(
            plot.xy[row], plot.xy[rivals[:150]], faded(class_color(other), 0.5), _("b: the next nearest"), width=1
        )
        plot.clusters(labels)
        plot.probe(drawn.X[row], 0.5)
        worked = working.silhouette(k, row, mates, rivals)
        caption = _(
            "K = {k}: the mean silhouette is {s}. Points nearer on average to another cluster: {m}.",
            k=k,
            s=found.score,
            m=int(np.sum(found.values < 0)),
        )
        return Frame([plot, _bars(found, labels, row, lowest, problem.rows)], caption, worked)

    def works(i: int) -> dict[str, str]:
        return {"probe": _PROBE.format(drawn.X[i].tolist())}

    notes = common_notes(problem, settings, sweep)
    return Scene(range(2, sweep.most + 1), frame, start=best, counter=CLUSTERS, notes=notes, works=works)


def _bars(found: Silhouette, labels: Ints, row: int, lowest: float, rows: Ints) -> Plot:
    order, n = np.lexsort((-found.values, labels)), len(labels)
    plot = Plot(
        _("Every point's silhouette"),
        Axis(_("silhouette s"), (lowest, 1)),
        Axis(range=(n + 0.02 * n, -0.02 * n), hidden=True),
    )
    for k in np.unique(labels).tolist():
        places = np.flatnonzero(labels[order] == k)
        y = np.append(places, places[-1] + 1).repeat(2)
        plot.polygons([0, *found.values[order[places]].repeat(2), 0], y, faded(class_color(k), 0.8))
    plot.mark_boxes(rows[order], 0, found.values[order], np.arange(n), np.arange(n) + 1)
    plot.vline(found.score, INK, _("mean s"))
    plot.markers(found.values[row], np.flatnonzero(order == row) + 0.5, INK, _("probe"), size=11)
    return plot


def _drawn_columns(problem: Problem) -> list[int]:
    """The probe stands in the picture, which has two principal components in place of more columns."""
    return [min(len(problem.features), 2)]


_PROBE = probe_control(sizes=_drawn_columns)

VIEW = View(
    id="silhouette",
    title=N_("Silhouette plot"),
    question=N_("Is each point closer to its own cluster than to the next nearest one?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(MAX_CLUSTERS, SCALE, SEED, _PROBE),
    tries=(
        Try(
            N_("Two kinds of iris, or three?"),
            N_("There are three species, but two of them touch, and the mean silhouette is highest at K = 2."),
            data=DataChoice("iris"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Its **silhouette** says so. Let $a$ be a point's mean distance to the rest of its own cluster, and $b$ "
        "its mean distance to the nearest other cluster. Then $s = (b - a) / \\max(a, b)$. Near 1 the point is "
        "well inside its cluster, near 0 it is on a border, and below 0 it is closer to the neighbours.\n\n"
        "The mean over all points is the **silhouette coefficient**, and the $K$ with the highest is a common "
        "choice. It needs no labels, but it favours round, well separated clusters, and is undefined for $K = 1$."
    ),
    paper=Try("", "", {"max_clusters": 3, "scale": False}, data=DataChoice("paper-points", n=6)),
)
