"""Six runs side by side, each from its own start."""

from functools import partial

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import x_and_y
from byhand.figures.clustering.thumbnails import Thumbnails
from byhand.figures.theme import ERROR, INK, MUTED
from byhand.i18n import N_, _
from byhand.lab import SCALE, DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import minimum, operand
from byhand.lab.counters import ITERATION
from byhand.lab.problem import spread

from ..common import N_CLUSTERS
from .controls import INIT, NEEDS, SEED, STOPPING
from .run import Descent, descend, key, script
from .working import Working

RUNS = 6
_COLUMNS = 3
_MOST_DRAWN = 300
_TIE = 1e-9


def runs(problem: Problem, settings: Settings) -> dict[int, Descent]:
    seeds = [(settings.random_state + offset) % 100 for offset in range(RUNS)]
    return problem.cached(("restarts", *key(settings)), lambda: {s: descend(problem, settings, s) for s in seeds})


def scene(problem: Problem, settings: Settings) -> Scene:
    found = runs(problem, settings)
    workings = [Working(problem, run) for run in found.values()]
    passes = [[at for at, step in enumerate(run.steps) if step.kind == "assign"] for run in found.values()]
    longest = max(map(len, passes))
    # For each run and iteration, its step. A run that has ended stays on its last.
    places = np.array([np.pad(own, (0, longest - len(own)), "edge") for own in passes])
    inertias = np.array([working.levels[own] for working, own in zip(workings, places, strict=True)])
    lowest = inertias[:, -1] <= inertias[:, -1].min() * (1 + _TIE)

    def frame(t: int) -> Frame:
        now = places[:, t - 1].tolist()
        grid = _grid(problem, settings, found, now)
        rows, columns = np.divmod(np.arange(RUNS), _COLUMNS)
        titles = [_("seed {seed}: J = {J}", seed=seed, J=J) for seed, J in zip(found, inertias[:, t - 1], strict=True)]
        grid.captions(rows, columns, titles, 14)
        caption = _("Iteration {t} of all six runs.", t=t)
        if t == longest:
            grid.frame(rows[~lowest], columns[~lowest], ERROR, 3)
            caption = _(
                "Runs that end at the lowest inertia, {best}: {m} of 6. The highest ends at {worst}.",
                best=inertias[:, -1].min(),
                m=int(lowest.sum()),
                worst=inertias[:, -1].max(),
            )
        ends = (operand(one.levels[at], partial(one.inertia, at)) for one, at in zip(workings, now, strict=True))
        best = Worked(_("The run to keep"), r"\min J", minimum(*ends), inertias[:, t - 1].min(), ask=True)
        return Frame([grid, _curves(inertias, lowest, t)], caption, [best])

    notes = [_("Restarts cannot use placed centres, so these start from random points.")] * (
        settings.init in ("placed", "rows")
    )
    return Scene(range(1, longest + 1), frame, counter=ITERATION, notes=notes)


def _grid(problem: Problem, settings: Settings, found: dict[int, Descent], now: list[int]) -> Thumbnails:
    """Each run at its step in `now`. Clusters are coloured from left to right, so that equal answers look equal."""
    grid = Thumbnails(_("Six starts. Click one to step through it"), RUNS // _COLUMNS, _COLUMNS)
    shown, view = spread(len(problem.X), _MOST_DRAWN), _flat(problem.Z)
    init = "plus-plus" if settings.init == "plus-plus" else "random"
    dots, labels, starts, centres = [], [], [], []
    for number, ((seed, run), at) in enumerate(zip(found.items(), now, strict=True)):
        cell = divmod(number, _COLUMNS)
        dots.append(grid.inside(*cell, view[shown], view))
        labels.append(run.end.centers[:, 0].argsort().argsort()[run.steps[at].labels[shown]])
        starts.append(grid.inside(*cell, _flat(run.start.centers), view))
        centres.append(grid.inside(*cell, _flat(run.steps[at].centers), view))
        x, y = grid.middle(*cell)
        grid.hotspot(x, y, {"mode": "steps", "init": init, "random_state": str(seed)}, radius=100)
    grid.dots(np.vstack(dots), np.concatenate(labels), 5.5)
    grid.segments(np.vstack(starts), np.vstack(centres), INK, width=1.2)
    grid.markers(*x_and_y(np.vstack(starts)), INK, _("start"), symbol="x", size=8)
    grid.markers(*x_and_y(np.vstack(centres)), INK, _("centre"), size=12)
    return grid


def _flat(points: Floats) -> Floats:
    return np.pad(points, [(0, 0), (0, 2 - points.shape[1])])


def _curves(inertias: Floats, lowest: Bools, t: int) -> Plot:
    times = np.arange(1, inertias.shape[1] + 1)
    plot = Plot(_("Inertia"), Axis.over(_("iteration"), times, whole=True), Axis.over(_("inertia J"), inertias, [0]))
    plot.lines(times[:t], inertias[lowest, :t], MUTED, _("ends lowest"), width=2)
    if not lowest.all():
        plot.lines(times[:t], inertias[~lowest, :t], ERROR, _("ends higher"), width=2)
    plot.markers(np.full(RUNS, t), inertias[:, t - 1], INK, size=6, under=True)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return script(settings, list(runs(problem, settings).values()))


VIEW = View(
    id="restarts",
    title=N_("Restarts and local optima"),
    question=N_("Does k-means reach the same clusters from every start?"),
    needs=NEEDS,
    default_data=DataChoice("five-blobs"),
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
    explanation=N_(
        "Not always. Each step of k-means only goes downhill, so a run stops in the first **local optimum** that "
        "it meets. Two centres that start in one group may split it between them, while a third is left to cover "
        "two groups. No assignment or update can undo that.\n\n"
        "The usual remedy is to **restart**: run it several times from different starts, and keep the run with "
        "the lowest inertia. That is `n_init` in scikit-learn. Where all the runs agree the answer is probably "
        "the best, though nothing proves it: finding the global optimum is NP-hard."
    ),
)
