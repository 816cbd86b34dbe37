"""One run, step by step: assign every point, then move every centre."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.kmeans import LloydStep
from byhand.engine.clustering.nearest import TIE, squared_distances
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import ClusterPlot, mark_centers, start_handles, subscript, x_and_y
from byhand.figures.theme import ERROR, INK, MODEL, MUTED, class_color, faded
from byhand.i18n import N_, _
from byhand.lab import (
    SCALE,
    DataChoice,
    Frame,
    Matrix,
    Panel,
    Pick,
    Problem,
    Scene,
    Settings,
    Sheet,
    Try,
    View,
    Worked,
    probe_control,
)

from ..common import N_CLUSTERS, SHOW_TARGET, beside_target, starts, target_notes
from .controls import EXAMPLE, INIT, NEEDS, SEED, STOPPING
from .run import Descent, descend, key, script
from .seeds import seed_frame
from .solution import METHOD, outline
from .working import START, Working

_MOST_TABULATED = 12
_STOPS = {
    "labels": N_("Stopped at iteration {t}: no assignment changed. The inertia is {J}."),
    "centers": N_(
        "Stopped at iteration {t}: the centres are still, with a squared shift of {shift}. The inertia is {J}."
    ),
    "inertia": N_("Stopped at iteration {t}: the objective is flat, falling less than the tolerance to {J}."),
    "max_iter": N_("Stopped at iteration {t}: the step cap, with points still changing cluster. The inertia is {J}."),
}


def chosen_run(problem: Problem, settings: Settings) -> tuple[Descent, Floats | None, list[str]]:
    placed, notes = None, list[str]()
    if settings.init == "placed":
        placed, notes = starts(problem, settings.centers, settings.n_clusters, settings.random_state)
    name = ("kmeans", settings.centers, *key(settings))
    return problem.cached(name, lambda: descend(problem, settings, settings.random_state, placed)), placed, notes


def scene(problem: Problem, settings: Settings) -> Scene:
    run, placed, notes = chosen_run(problem, settings)
    working = Working(problem, run, 0 if placed is None else min(len(settings.centers or ()), len(placed)))
    opening = len(run.seeds) or 1  # the steps that only set the centres down

    def frame(number: int) -> Frame:
        if number <= len(run.seeds):
            return seed_frame(working, run.seeds[number - 1])
        index = number - opening - 1
        plot = ClusterPlot(problem, _("Clusters, with each centre's cell and trail"))
        if placed is not None:
            start_handles(plot, "centers", placed, plot.positions(placed))
        if index < 0:
            plot.clusters(None)
            mark_centers(plot, plot.place(run.start.centers))
            lines = [working.centre(START, k) for k in range(min(len(run.start.centers), 4))]
            return Frame([plot, _curve(run, index)], _("The starting centres. No point has a cluster yet."), lines)
        shown = _lloyd_frame(working, index, plot, settings.probe)
        return beside_target(shown, problem, run.steps[index].labels, settings.show_target)

    if (distinct := np.count_nonzero(run.end.sizes)) < settings.n_clusters:
        notes.append(
            _(
                "Distinct clusters: {m} of the {k} asked for. The others have no points.",
                m=distinct,
                k=settings.n_clusters,
            )
        )
    return Scene(
        range(1, opening + len(run.steps) + 1),
        frame,
        notes=[*notes, *target_notes(problem, settings.show_target)],
        outline=lambda: outline(working, lambda at: frame(at + opening + 1)),
    )


def _lloyd_frame(working: Working, index: int, plot: ClusterPlot, probe: tuple[float, ...] | None) -> Frame:
    problem, run = working.problem, working.run
    step, before = run.steps[index], run.steps[max(index - 1, 0)]
    changed = np.flatnonzero(step.labels != before.labels)
    distances = squared_distances(step.centers, problem.Z)
    plot.cells(step.centers if step.kind == "assign" else before.centers)
    plot.clusters(step.labels)
    plot.trails(np.array([earlier.centers for earlier in run.steps[: index + 1]]))
    pick = None
    if step.kind == "assign":
        # The probe would hide the handle of a start that stands on the same row.
        free = squared_distances(run.start.centers, problem.Z).min(axis=0) > 0
        row = problem.nearest_row(probe, int(next(iter(changed[free[changed]]), (step.costs * free).argmax())))
        plot.ring(changed, _("changed cluster") if len(changed) else "")
        plot.segments(plot.xy[row], plot.place(step.centers), MUTED, width=1.3, dash="dot")
        plot.probe(problem.X[row], 0.5)
        worked, pick = _assignment(working, index, distances[:, row], row)
        caption = _assign_caption(step, len(changed) if index else len(step.labels))
    elif step.kind == "reseed":
        row, k = int(changed[0]), int(step.labels[changed[0]])
        plot.markers(*x_and_y(plot.xy[changed]), ERROR, _("farthest point"), symbol="circle-open", size=34)
        label = _("Row {row} to its old centre", row=problem.cells.name(row))
        worked = [replace(working.distance(index - 1, row, int(before.labels[row])), label=label)]
        caption = _(
            "Cluster {k} was empty, so its centre jumps to row {row}, the point farthest from its own centre.",
            k=k + 1,
            row=problem.cells.name(row),
        )
    else:
        k = int(np.square(step.centers - before.centers).sum(axis=1).argmax())
        worked = [working.centre(index, k if step.sizes[k] else int(step.labels[0]))]
        caption = _(
            "Update {t}: each centre moves to the mean of its points. The inertia goes from {before} to {J}.",
            t=step.iteration,
            before=before.inertia,
            J=step.inertia,
        )
    mark_centers(plot, plot.place(step.centers))
    worked.append(working.inertia(index))
    small = len(problem.X) <= _MOST_TABULATED
    companion: Panel = _table(problem, step, distances, changed.tolist()) if small else _curve(run, index)
    return Frame([plot, companion], caption, worked, pick)


def _assign_caption(step: LloydStep, changed: int) -> str:
    if step.stop:
        return _(_STOPS[step.stop], t=step.iteration, J=step.inertia, shift=step.shift)
    if not step.sizes.all():
        empty = (np.flatnonzero(step.sizes == 0) + 1).tolist()
        return _(
            "Assignment {t}: every point joins its nearest centre. Left empty: cluster {k}.", t=step.iteration, k=empty
        )
    return _(
        "Assignment {t}: every point joins its nearest centre. Points with a new cluster: {n}.",
        t=step.iteration,
        n=changed,
    )


def _assignment(working: Working, index: int, distances: Floats, row: int) -> tuple[list[Worked], Pick]:
    step = working.run.steps[index]
    own, name = int(step.labels[row]), working.problem.cells.name(row)
    nearest = list(dict.fromkeys([own, *np.argsort(distances, kind="stable").tolist()]))[:2]
    lines = [working.distance(index, row, k) for k in nearest]
    options = [_("Centre {k}", k=k + 1) for k in range(len(distances))]
    right = np.flatnonzero(distances <= distances[own] * (1 + TIE)).tolist()
    prompt = _("In assignment {t}, which centre is nearest to row {row}?", t=step.iteration, row=name)
    return lines, Pick(prompt, options, right)


def _curve(run: Descent, index: int) -> Plot:
    inertias = np.array([step.inertia for step in run.steps])
    times = np.array([step.iteration + {"assign": 0, "reseed": 0.25, "update": 0.5}[step.kind] for step in run.steps])
    plot = Plot(_("Inertia"), Axis.over(_("iteration"), times, whole=True), Axis.over("J", inertias, [0]))
    so_far = np.arange(len(times)) <= index
    plot.line(times[so_far], inertias[so_far], MODEL)
    assigning = np.array([step.kind == "assign" for step in run.steps])
    plot.markers(times[so_far & assigning], inertias[so_far & assigning], MODEL, _("assignment step"), under=True)
    moving = so_far & ~assigning
    plot.markers(times[moving], inertias[moving], INK, _("update step"), symbol="diamond", size=7, under=True)
    return plot


def _table(problem: Problem, step: LloydStep, distances: Floats, changed: list[int]) -> Sheet:
    header = [_("row"), *(f"μ{subscript(k + 1)}" for k in range(len(distances)))]
    rows = [[problem.cells.name(i), *column] for i, column in enumerate(distances.T.tolist())]
    tints = {(i, k + 1): faded(class_color(k), 0.35) for i, k in enumerate(step.labels.tolist())}
    return Sheet(_("Squared distance to each centre"), header, rows, highlight=changed, tints=tints, marks=problem.rows)


def code(problem: Problem, settings: Settings) -> str:
    return script(settings, [chosen_run(problem, settings)[0]])


# No whole-number point is equally far from these two starts.
_PAPER_STARTS = ((2.0, 5.0), (6.0, 2.0))

VIEW = View(
    id="steps",
    title=N_("One run, step by step"),
    question=N_("How does k-means find clusters by assigning points and moving centres?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(
        N_CLUSTERS,
        INIT,
        Matrix(
            "centers",
            N_("Starting centres"),
            None,
            most=9,
            when={"init": "placed"},
            on_data=True,
            help=N_("One on each line, in the data's units. You can also drag them."),
        ),
        SEED,
        SCALE,
        *STOPPING,
        replace(SHOW_TARGET, advanced=True),
        probe_control(),
    ),
    tries=(
        Try(
            N_("Empty a cluster"),
            N_(
                "Centre 3 is nearest to no point. It jumps to the farthest point, and all three clusters end up in use."
            ),
            {"init": "placed", "centers": ((-2.0, 0.0), (1.0, 0.0), (-5.0, 4.0))},
            step=3,
        ),
        Try(
            N_("Grams against millimetres"),
            N_("Unscaled, body mass alone decides, and the cells are stripes. Switch scaling on and they tilt."),
            {"scale": False},
            data=DataChoice("penguins", drawn=("body_mass_g", "bill_length_mm")),
        ),
        Try(
            N_("Li Hang, example 14.2"),
            N_("The book's centres, (2.5, 2) and (2, 0), have inertia 26.5. Move start 2 to (5, 2) for 5.333."),
            {"n_clusters": 2, "init": "placed", "centers": ((0.0, 2.0), (0.0, 0.0)), "scale": False},
            data=DataChoice("five-points"),
        ),
    ),
    scene=scene,
    code=code,
    methods=(METHOD,),
    paper=Try(
        "",
        "",
        {"n_clusters": 2, "init": "placed", "centers": _PAPER_STARTS, "scale": False},
        data=DataChoice("paper-points", n=6),
    ),
)
