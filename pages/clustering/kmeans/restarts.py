"""Six runs side by side, each from its own start."""

from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import x_and_y
from byhand.figures.clustering.thumbnails import Thumbnails
from byhand.figures.theme import GREEN, GREY, INK
from byhand.i18n import N_, _
from byhand.lab import SCALE, DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import minimum, operand
from byhand.lab.layouts import ABREAST
from byhand.lab.problem import spread

from ..common import N_CLUSTERS
from .controls import EXAMPLE, INIT, NEEDS, SEED, STOPPING
from .run import Descent, descend, key, script
from .working import Working

RUNS = 6


def runs(problem: Problem, settings: Settings) -> dict[int, Descent]:
    seeds = [(settings.random_state + offset) % 100 for offset in range(RUNS)]
    return problem.cached(("restarts", *key(settings)), lambda: {s: descend(problem, settings, s) for s in seeds})


def scene(problem: Problem, settings: Settings) -> Scene:
    found = runs(problem, settings)
    passes = [[step for step in run.steps if step.kind == "assign"] for run in found.values()]
    longest = max(map(len, passes))
    inertias = np.array([[steps[min(t, len(steps) - 1)].inertia for t in range(longest)] for steps in passes])
    lowest = inertias[:, -1] <= inertias[:, -1].min() * (1 + 1e-9)
    rows, columns = np.divmod(np.arange(RUNS), 3)
    shown = spread(len(problem.X), 300)

    def flat(points: Floats) -> Floats:
        return np.pad(points, [(0, 0), (0, 2 - points.shape[1])])

    def frame(t: int) -> Frame:
        now, view = [steps[min(t, len(steps)) - 1] for steps in passes], flat(problem.Z)
        grid = Thumbnails(_("Six starts. Click one to step through it"), 2, 3)
        cells = list(zip(rows.tolist(), columns.tolist(), strict=True))
        dots = np.vstack([grid.inside(*cell, view[shown], view) for cell in cells])
        grid.dots(dots, np.concatenate([step.labels[shown] for step in now]), 5.5)
        centers = [grid.inside(*cell, flat(step.centers), view) for cell, step in zip(cells, now, strict=True)]
        grid.markers(*x_and_y(np.vstack(centers)), INK, _("centre"), symbol="x", size=11)
        titles = [_("seed {seed}: J = {J}", seed=seed, J=step.inertia) for seed, step in zip(found, now, strict=True)]
        grid.captions(rows, columns, titles, 15)
        init = "plus-plus" if settings.init == "plus-plus" else "random"
        for cell, seed in zip(cells, found, strict=True):
            x, y = grid.middle(*cell)
            grid.hotspot(x, y, {"mode": "steps", "init": init, "random_state": str(seed)}, radius=100)
        caption = _("Iteration {t} of all six runs.", t=t)
        if t == longest:
            grid.frame(rows[lowest], columns[lowest], GREEN, 3.5)
            caption = _(
                "Runs that end at the lowest inertia, {best}: {m} of 6. The highest ends at {worst}.",
                best=inertias[:, -1].min(),
                m=int(lowest.sum()),
                worst=inertias[:, -1].max(),
            )
        times = np.arange(1, longest + 1)
        curves = Plot(_("Inertia"), Axis.over(_("iteration"), times, whole=True), Axis.over("J", inertias, [0]))
        curves.lines(times[:t], inertias[~lowest, :t], GREY, _("ends higher"), width=2)
        curves.lines(times[:t], inertias[lowest, :t], GREEN, _("ends lowest"))
        curves.markers(np.full(RUNS, t), inertias[:, t - 1], INK, size=6, under=True)
        workings = (Working(problem, run) for run in found.values())
        ends = (
            operand(step.inertia, partial(one.inertia, one.run.steps.index(step)))
            for one, step in zip(workings, now, strict=True)
        )
        best = Worked(_("The run to keep"), r"\min J", minimum(*ends), inertias[:, t - 1].min(), ask=True)
        return Frame([grid, curves], caption, [best])

    notes = [_("Restarts cannot use placed centres, so these start from random points.")] * (
        settings.init in ("placed", "rows")
    )
    return Scene(range(1, longest + 1), frame, layout=ABREAST, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    return script(settings, list(runs(problem, settings).values()))


VIEW = View(
    id="restarts",
    title=N_("Six restarts"),
    question=N_("Does k-means reach the same clusters from every start?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(N_CLUSTERS, INIT, SEED, SCALE, *STOPPING),
    tries=(
        Try(
            N_("Same data, other answers"),
            N_("Every run has converged, yet the worst has more than twice the inertia of the best."),
            {"n_clusters": 5},
            data=DataChoice("five-blobs"),
        ),
    ),
    scene=scene,
    code=code,
)
