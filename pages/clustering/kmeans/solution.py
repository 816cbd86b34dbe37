"""One run as it is handed in: for each iteration, every point's distance to every centre, and every new centre."""

from collections.abc import Callable
from functools import partial

import numpy as np

from byhand.i18n import N_, _
from byhand.lab import Frame, Method
from byhand.lab.outline import Block, Math, Outline, RowByRow, Section

from .working import START, Working

METHOD = Method(
    id="kmeans",
    title=N_("k-means"),
    hint=N_("Type the points. You can add K and the starting centres."),
    example="A(1,1), B(2,1), C(4,3), D(5,4)\nk = 2\ncentres = (1,1), (2,1)",
    settings={"n_clusters": 2, "init": "placed"},
    asks=("n_clusters", "init", "centers", "random_state", "stop", "max_iter"),
    named={"n_clusters": ("k",), "centers": ("centres", "centers", "centroids", "start", "初始中心", "中心")},
)


def outline(working: Working, frame_at: Callable[[int], Frame]) -> Outline:
    """`frame_at` takes a place among the run's steps, or among its seeds counted back from the start."""
    run, cells = working.run, working.problem.cells
    clusters = range(len(run.start.centers))

    def members(at: int) -> list[Block]:
        names = [[cells.name(i) for i in np.flatnonzero(run.steps[at].labels == k).tolist()] for k in clusters]
        listed = [_("{names}", names=one[:30] + ["…"] * (len(one) > 30)) for one in names]
        return [_("Cluster {k}: {{{points}}}", k=k + 1, points=listed[k]) for k in clusters]

    def start() -> list[Block]:
        draws: list[Block] = []
        for frame in map(frame_at, range(-len(run.seeds), 0)):
            draws += [frame.caption, *frame.worked]
        return [*draws, *(working.centre(START, k) for k in clusters)]

    def assignment(at: int) -> list[Block]:
        labels, frame = run.steps[at].labels, frame_at(at)
        table = RowByRow(
            _("Squared distance to each centre"),
            [*(Math(working.distance(at, 0, k).formula) for k in clusters), _("cluster")],
            cells,
            lambda i: [*(working.distance(at, i, k) for k in clusters), int(labels[i]) + 1],
            chosen=lambda i: [int(labels[i])],
        )
        return [table, *members(at), working.inertia(at), frame.caption, frame.panels[0]]

    def update(at: int) -> list[Block]:
        return [_("Each centre moves to the mean of its points."), *(working.centre(at, k) for k in clusters)]

    def jump(at: int) -> list[Block]:
        return [frame_at(at).caption]

    def answer() -> list[Block]:
        last = len(run.steps) - 1
        return [*members(last), *(working.centre(last, k) for k in clusters), working.inertia(last)]

    kinds = {
        "assign": (N_("Iteration {t}: assign the points"), assignment),
        "reseed": (N_("Iteration {t}: an empty cluster"), jump),
        "update": (N_("Iteration {t}: move the centres"), update),
    }
    steps = (
        Section(_(kinds[step.kind][0], t=step.iteration), partial(kinds[step.kind][1], at))
        for at, step in enumerate(run.steps)
    )
    conventions = [
        _("Distances are Euclidean. Their squares are compared, which picks the same centre."),
        _("A point that is equally near to two centres joins the first."),
    ]
    return Outline([Section(_("Starting centres"), start), *steps], answer, conventions=conventions)
