"""Merge by merge, on the points and the dendrogram together."""

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.clustering.agglomerative import cut, nodes_after
from byhand.engine.clustering.scores import agreement
from byhand.engine.errors import InputError
from byhand.figures import Plot
from byhand.figures.clustering.clusters import ClusterPlot, x_and_y
from byhand.figures.clustering.dendrogram import dendrogram
from byhand.figures.theme import ERROR, GREY, INK, MUTED, faded
from byhand.i18n import N_, _
from byhand.lab import Action, Frame, Panel, Problem, Scene, Settings
from byhand.lab.problem import spread
from byhand.lab.scene import MOST_FRAMES

from ..common import rand_line, target_notes, target_plot
from .merges import MOST_TABULATED, Merges

_MOST_GIVEN = 30


def cut_of(merges: Merges, settings: Settings) -> tuple[int, float]:
    """The number of clusters, and the height of the cut that gives it."""
    n = len(merges.table)
    heights = merges.tree.heights[n:]
    if settings.cut is not None:
        return 1 + int(np.sum(heights >= settings.cut)), settings.cut
    count, ladder = min(settings.n_clusters, n), np.concatenate([[0], heights, [1.1 * heights[-1]]])
    return count, float(ladder[n - count : n - count + 2].mean())


def scene(problem: Problem, settings: Settings) -> Scene:
    merges = Merges.of(problem, settings)
    n, tree = len(merges.table), merges.tree
    if n < 2:
        raise InputError(N_("A distance matrix needs at least 2 rows."))
    count, height = cut_of(merges, settings)
    labels, comparing = cut(tree.children, count), settings.show_target and not merges.given
    pairs = agreement(problem.y, labels) if comparing and problem.classes else None

    def frame(step: int) -> Frame:
        sheet, pick = merges.matrix(step) if n <= (_MOST_GIVEN if merges.given else MOST_TABULATED) else (None, None)
        worked = merges.lines(step) if step else []
        first = _points(problem, merges, labels, step) if not merges.given else merges.source(step) if sheet else None
        panels: list[Panel | None] = [first]
        panels.append(dendrogram(tree, merges.names, labels, step, height))
        if pairs:
            panels.append(target_plot(problem, pairs, 2.4))
            worked.append(rand_line(_("Adjusted Rand index at the cut"), pairs))
        else:
            panels.append(sheet)
        shown = [panel for panel in panels if panel]
        layout = {1: "a/a/a/a/a/w", 2: "ab/ab/ab/ab/ab/ww", 3: "ab/ab/ab/cw/cw"}[len(shown)]
        layout = "ab/ab/ab/cb/cb/cb/ww" if merges.given and sheet else layout
        return Frame(shown, _caption(merges, step), worked, pick, layout)

    notes = [_("Clusters below the cut at height {height}: {k}.", height=height, k=count)]
    if 1 < count < n and np.isclose(merges.height(n - count), merges.height(n - count + 1), 1e-12, 0):
        notes = [_("Merges tie at height {height}, so their order decides these {k} clusters.", height=height, k=count)]
    notes += target_notes(problem, comparing)
    actions = [Action(_("Cut by the number of clusters again"), settings={"cut": ""})] * (settings.cut is not None)
    # Dropping the cut goes to its step. Until then the steps are no sweep, so that a quiz hides the next merge.
    sweeps = "" if settings.cut is None else "cut"
    return Scene(_played(n, n - count), frame, start=n - count, sweeps=sweeps, notes=notes, actions=actions)


def _played(n: int, opening: int) -> list[int]:
    """The last merges matter most, so a long run is thinned in the middle."""
    third = MOST_FRAMES // 3
    middle = np.linspace(0, n - 1, third if n > MOST_FRAMES else n).round().astype(int).tolist()
    return sorted({opening, *range(min(third, n)), *middle, *range(max(n - third, 0), n)})


def _caption(merges: Merges, step: int) -> str:
    if not step:
        return _("Every row starts as a cluster of its own.")
    a, b = map(merges.name, merges.sides(step))
    return _(
        "Merge {t} joins the closest two, {a} and {b}, at height {height}. Clusters left: {k}.",
        t=step,
        a=a,
        b=b,
        height=merges.height(step),
        k=len(merges.table) - step,
    )


def _points(problem: Problem, merges: Merges, labels: Ints, step: int) -> Plot:
    """A row is grey until it has merged, and then has the colour of its cluster at the cut."""
    n = len(labels)
    plot = ClusterPlot(problem, _("The clusters so far"), aspect=1.1 if n > MOST_TABULATED else 1.8)
    nodes = nodes_after(merges.tree.children, step)
    sizes = np.bincount(nodes)[nodes]
    if merges.linkage == "single":  # the chain itself; otherwise a spoke from each row to its cluster's mean
        plot.segments(plot.xy[merges.links[:step, 0]], plot.xy[merges.links[:step, 1]], MUTED, width=1.8)
    else:
        middles = np.column_stack([np.bincount(nodes, column)[nodes] / sizes for column in plot.xy.T])
        spokes = spread(n, 300)
        plot.segments(plot.xy[spokes], middles[spokes], faded(GREY, 0.55), width=1)
    plot.clusters(np.where((sizes > 1) | (step >= n - 1 - labels.max()), labels % 72, -1))
    if n <= 16:
        plot.text(*x_and_y(plot.xy), [f"\u2002{name}" for name in merges.names], MUTED, position="top right", size=14)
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
