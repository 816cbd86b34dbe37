"""One run as it is handed in: for each iteration, every point's distance to every centre, and every new centre."""

from collections.abc import Callable
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.nearest import TIE
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame
from byhand.lab.outline import Block, Math, Outline, RowByRow, Section, Undrawn

from ..common import clusters_in_words, listed, point_name
from .working import START, TABLE_TITLES, Working, distances

_MOST_TIES = 5  # that one assignment spells out
_METRICS = {
    "squared": N_("Distances are Euclidean. Their squares are compared, which picks the same centre."),
    "euclidean": N_("Distances are Euclidean."),
    "manhattan": N_(
        "Points are assigned by Manhattan distance. A centre is still the mean of its points, not their median."
    ),
}


def outline(working: Working, frame_at: Callable[[int], Frame], start_is: str, case: Floats | None) -> Outline:
    """`frame_at` takes a place among the run's steps, or among its seeds counted back from the start."""
    run, cells = working.run, working.problem.cells
    clusters = range(len(run.start.centers))
    # A run that is cut short answers with its last update: the assignment after that belongs to the next iteration.
    is_cut_short = run.end.stop == "max_iter"
    last = len(run.steps) - 1 - is_cut_short

    names = [*map(cells.name, range(len(cells.rows)))]

    def inertias(at: int) -> list[Block]:
        """With every part, though a cluster that has not changed has the same one as before."""
        return [*(working.part_of_inertia(at, k) for k in clusters), working.inertia(at)]

    def members(at: int) -> list[str]:
        return clusters_in_words(working.problem, names, run.steps[at].labels, len(clusters))

    def start() -> list[Block]:
        draws: list[Block] = []
        for frame in map(frame_at, range(-len(run.seeds), 0)):
            draws += [frame.caption, *frame.worked]
        return [start_is, *draws, *working.centres(START)]

    def assignment(at: int) -> list[Block]:
        step = run.steps[at]
        table = RowByRow(
            _(TABLE_TITLES[run.metric]),
            [*(Math(working.distance(at, 0, k, run.metric).formula) for k in clusters), _("cluster")],
            cells,
            lambda i: [*(working.distance(at, i, k, run.metric) for k in clusters), int(step.labels[i]) + 1],
            chosen=lambda i: [int(step.labels[i])],
        )
        inertia = [] if run.metric == "manhattan" else inertias(at)
        picture = Undrawn(lambda: frame_at(at).panels[0])
        return [table, *_ties(working, at), *members(at), verdict(at), *inertia, picture]

    def verdict(at: int) -> str:
        step = run.steps[at]
        moved = listed(
            partial(point_name, working.problem), np.flatnonzero(step.labels != run.steps[max(at - 1, 0)].labels)
        )
        if step.stop == "labels":
            return _("No point changes cluster, so the centres would not move again: k-means has converged.")
        if step.stop == "max_iter":
            return _("Points that would change cluster: {points}. So k-means has not converged yet.", points=moved)
        if step.stop:
            return _("The stopping tolerance is met, so the run ends here.")
        if not at:
            return _("Each point joins its nearest centre.")
        return _("Points that change cluster: {points}. So the centres move again.", points=moved)

    def update(at: int) -> list[Block]:
        return [_("Each centre moves to the mean of its points."), *working.centres(at)]

    def jump(at: int) -> list[Block]:
        return [frame_at(at).caption, *members(at)]

    def answer() -> list[Block]:
        blocks: list[Block] = [*members(last), *working.centres(last), *inertias(last)]
        if is_cut_short:
            blocks.insert(0, _("After iteration {t}:", t=run.steps[last].iteration))
        if case is not None:
            blocks += [working.case_distance(last, case, k) for k in clusters]
            where, k = ", ".join(map(fmt, case)), working.case_cluster(last, case) + 1
            blocks.append(_("The new point ({x}) is nearest to centre {k}, so it joins cluster {k}.", x=where, k=k))
        return blocks

    kinds = {
        "assign": (N_("Iteration {t}: assign the points"), assignment),
        "reseed": (N_("Iteration {t}: an empty cluster"), jump),
        "update": (N_("Iteration {t}: move the centres"), update),
    }
    sections = [Section(_("Starting centres"), start)]
    for at, step in enumerate(run.steps):
        title, blocks = kinds[step.kind]
        title = _("Check: has it converged?") if at > last else _(title, t=step.iteration)
        sections.append(Section(title, partial(blocks, at)))
    conventions = [
        _(_METRICS[run.metric]),
        _("A point that is equally near to two centres joins the first."),
        _("An iteration assigns every point and then moves every centre."),
        _("The inertia J is the sum of squared Euclidean distances from the points to their centres (SSE)."),
    ]
    return Outline(sections, answer, conventions=conventions)


def _ties(working: Working, at: int) -> list[str]:
    table = distances(working.run.steps[at].centers, working.problem.Z, working.run.metric)
    nearest = table <= table.min(axis=0) * (1 + TIE)
    template = N_("Point {name} is equally near to centres {centres}, and joins centre {k}.")
    if working.problem.is_numbered:
        template = N_("Row {name} is equally near to centres {centres}, and joins centre {k}.")
    return [
        _(
            template,
            name=working.problem.cells.name(i),
            centres=(np.flatnonzero(nearest[:, i]) + 1).tolist(),
            k=int(working.run.steps[at].labels[i]) + 1,
        )
        for i in np.flatnonzero(nearest.sum(axis=0) > 1)[:_MOST_TIES].tolist()
    ]
