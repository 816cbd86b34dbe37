"""Merge by merge, on the points and the dendrogram together."""

from functools import partial

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.clustering.agglomerative import nodes_after
from byhand.engine.clustering.scores import agreement
from byhand.figures import Plot
from byhand.figures.clustering.clusters import ClusterPlot, x_and_y
from byhand.figures.theme import ERROR, GREY, INK, MUTED, faded
from byhand.i18n import N_, _
from byhand.lab import SCALE, DataChoice, Frame, Needs, Panel, Problem, Scene, Settings, Try, View
from byhand.lab.layouts import ABREAST, BESIDE
from byhand.lab.problem import spread

from .. import algorithms
from ..common import LINKAGE, SHOW_TARGET, target_notes, target_plot
from ..rand import rand_line
from .cutting import COUNT, HEIGHT, METRIC, TIES, Cut
from .merges import Merges
from .sheets import between_clusters
from .working import Working

_MOST_TABULATED = 10


def merges_of(problem: Problem, settings: Settings) -> Merges:
    rules = (settings.linkage, settings.metric if METRIC.applies(settings) else "euclidean", settings.ties)
    return problem.cached(("points", *rules), lambda: Merges.of(problem.Z, problem.rows, *rules))


def scene(problem: Problem, settings: Settings) -> Scene:
    merges = merges_of(problem, settings)
    working = Working.of(problem, merges)
    cut = Cut.of(working, settings)
    pairs = agreement(problem.y, cut.labels) if settings.show_target and problem.classes else None

    def frame(step: int) -> Frame:
        sheet, pick = between_clusters(working, step) if len(merges.table) <= _MOST_TABULATED else (None, None)
        panels: list[Panel] = [_points(problem, merges, cut.labels, step), cut.dendrogram(step)]
        worked = working.lines(step)
        if pairs:
            panels.append(target_plot(problem, pairs, 2.4))
            worked.append(rand_line(_("Adjusted Rand index at the cut"), pairs, problem.y, cut.labels, problem.cells))
        elif sheet:
            panels.append(sheet)
        layout = BESIDE if pairs or sheet else ABREAST
        return Frame(panels, working.caption(step), worked, pick, layout, partial(before, step))

    def before(step: int) -> list[Panel]:
        return [_clusters(problem, merges, step - 1), cut.before(step)]

    return cut.scene(frame, settings, target_notes(problem, settings.show_target))


def _clusters(problem: Problem, merges: Merges, done: int) -> Plot:
    """With a colour for each cluster that there is by now, and none that looks ahead to the cut."""
    plot, nodes = ClusterPlot(problem, _("The clusters so far")), nodes_after(merges.tree.children, done)
    plot.clusters(np.where(np.bincount(nodes)[nodes] > 1, np.unique(nodes, return_inverse=True)[1] % 72, -1))
    plot.name_points()
    return plot


def _points(problem: Problem, merges: Merges, labels: Ints, step: int) -> Plot:
    """A row is grey until it has merged, and then has the colour of its cluster at the cut."""
    n = len(labels)
    plot = ClusterPlot(problem, _("The clusters so far"))
    nodes = nodes_after(merges.tree.children, step)
    sizes = np.bincount(nodes)[nodes]
    if merges.linkage == "single":  # the chain itself; otherwise a spoke from each row to its cluster's mean
        plot.segments(plot.xy[merges.links[:step, 0]], plot.xy[merges.links[:step, 1]], MUTED, width=1.8)
    else:
        middles = np.column_stack([np.bincount(nodes, column)[nodes] / sizes for column in plot.xy.T])
        spokes = spread(n, 300)
        plot.segments(plot.xy[spokes], middles[spokes], faded(GREY, 0.55), width=1)
    plot.clusters(np.where((sizes > 1) | (step >= n - 1 - labels.max()), labels % 72, -1))
    plot.name_points()
    if not step:
        return plot
    a, b = merges.sides(step)
    if merges.linkage == "ward":
        ends = np.array([plot.xy[a].mean(axis=0), plot.xy[b].mean(axis=0)])
        plot.line(*x_and_y(ends), ERROR, _("between the means"), width=4)
        plot.markers(*x_and_y(ends), INK, symbol="x", size=11)
    elif merges.linkage == "average":
        i, j = np.divmod(spread(len(a) * len(b), 80), len(b))
        style = {"width": max(0.8, 4 / len(i) ** 0.5), "opacity": 0.75}
        plot.segments(plot.xy[a[i]], plot.xy[b[j]], ERROR, _("pairs that are averaged"), **style)
    else:
        plot.line(*x_and_y(plot.xy[list(merges.deciding_pair(a, b))]), ERROR, _("the deciding pair"), width=4)
        plot.ring(merges.deciding_pair(a, b), color=ERROR)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return Cut.of(Working.of(problem, merges_of(problem, settings)), settings).script("X")


VIEW = View(
    id="points",
    title=N_("Linkage and dendrogram"),
    question=N_("How does hierarchical clustering build a dendrogram, and what is a linkage?"),
    needs=Needs(task="none", features=(1, 2), max_rows=1000),
    default_data=DataChoice("blobs", n=30, noise=0.25),
    controls=(LINKAGE, COUNT, SCALE, SHOW_TARGET, METRIC, TIES, HEIGHT),
    tries=(
        Try(
            N_("Chain through noise"),
            N_("Single linkage runs along the trail and joins the two blobs. Ward linkage keeps them apart."),
            {"linkage": "single", "n_clusters": 2, "scale": False},
            data=DataChoice("bridge"),
        ),
        Try(
            N_("Small enough for paper"),
            N_("Each merge takes the smallest entry. The new cluster keeps the larger of its two distances."),
            {"linkage": "complete", "n_clusters": 2, "scale": False},
            data=DataChoice("paper-points", n=6),
            step=2,
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "**Agglomerative clustering** starts with every row alone, and merges the two closest clusters until one "
        "is left. The **dendrogram** draws each merge at the distance where it happened. Cut it at any height to "
        "get clusters: a long stretch with no merge is a natural place.\n\n"
        "The **linkage** says how far apart two clusters are. **Single** takes their nearest pair, so it follows "
        "thin shapes, and also trails of noise. **Complete** takes the farthest pair, and prefers compact "
        "clusters. **Average** takes the mean over all pairs. **Ward** takes the merge that raises the inertia "
        "least. Nothing is random, and a merge is never undone."
    ),
    algorithm=algorithms.LINKAGE,
    paper=Try("", "", {"linkage": "single", "scale": False}, data=DataChoice("paper-points", n=5)),
)
