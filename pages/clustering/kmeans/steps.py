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
from byhand.lab.arithmetic import frac, num, total

from ..common import N_CLUSTERS, SHOW_TARGET, beside_target, plain, starts, target_notes, vector
from .controls import EXAMPLE, INIT, NEEDS, SEED, STOPPING
from .run import Descent, descend, key, script
from .seeds import seed_frame

_MOST_TABULATED = 12
_INERTIAS = {
    "assign": N_("Inertia after assignment {t}"),
    "reseed": N_("Inertia after the jump in iteration {t}"),
    "update": N_("Inertia after update {t}"),
}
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
    opening = len(run.seeds) or 1  # the steps that only set the centres down

    def frame(number: int) -> Frame:
        if number <= len(run.seeds):
            return seed_frame(problem, run.seeds[number - 1])
        index = number - opening - 1
        plot = ClusterPlot(problem, _("Clusters, with each centre's cell and trail"))
        if placed is not None:
            start_handles(plot, "centers", placed, plot.positions(placed))
        if index < 0:
            plot.clusters(None)
            mark_centers(plot, plot.place(run.start.centers))
            lines = [
                Worked(_("Centre {k}", k=k + 1), rf"\mu_{k + 1}", None, plain(center))
                for k, center in enumerate(problem.scaler.undo(run.start.centers)[:4])
            ]
            return Frame([plot, _curve(run, index)], _("The starting centres. No point has a cluster yet."), lines)
        shown = _lloyd_frame(problem, run, index, plot, settings.probe)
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
        range(1, opening + len(run.steps) + 1), frame, notes=[*notes, *target_notes(problem, settings.show_target)]
    )


def _lloyd_frame(
    problem: Problem, run: Descent, index: int, plot: ClusterPlot, probe: tuple[float, ...] | None
) -> Frame:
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
        worked, pick = _assignment(problem, step, distances[:, row], row)
        caption = _assign_caption(step, len(changed) if index else len(step.labels))
    elif step.kind == "reseed":
        row, k = int(changed[0]), int(step.labels[changed[0]])
        plot.markers(*x_and_y(plot.xy[changed]), ERROR, _("farthest point"), symbol="circle-open", size=34)
        label = _("Row {row} to its old centre", row=problem.rows[row] + 1)
        worked = [Worked(label, _distance(problem, int(before.labels[row])), None, before.costs[row])]
        caption = _(
            "Cluster {k} was empty, so its centre jumps to row {row}, the point farthest from its own centre.",
            k=k + 1,
            row=problem.rows[row] + 1,
        )
    else:
        worked = [_mean_line(problem, step, int(np.square(step.centers - before.centers).sum(axis=1).argmax()))]
        caption = _(
            "Update {t}: each centre moves to the mean of its points. The inertia goes from {before} to {J}.",
            t=step.iteration,
            before=before.inertia,
            J=step.inertia,
        )
    mark_centers(plot, plot.place(step.centers))
    by_cluster = np.bincount(step.labels, step.costs, len(step.centers))
    label = _(_INERTIAS[step.kind], t=step.iteration)
    worked.append(Worked(label, r"J = \sum_k J_k", total(by_cluster.tolist()), step.inertia, ask=step.kind != "reseed"))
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


def _assignment(problem: Problem, step: LloydStep, distances: Floats, row: int) -> tuple[list[Worked], Pick]:
    own, name = int(step.labels[row]), problem.rows[row] + 1
    nearest = list(dict.fromkeys([own, *np.argsort(distances, kind="stable").tolist()]))[:2]
    lines = [
        Worked(
            _("Row {row} to centre {k}", row=name, k=k + 1),
            _distance(problem, k),
            total((num(x) - mu) ** 2 for x, mu in zip(problem.Z[row], step.centers[k], strict=True)),
            distances[k],
        )
        for k in nearest
    ]
    options = [_("Centre {k}", k=k + 1) for k in range(len(distances))]
    right = np.flatnonzero(distances <= distances[own] * (1 + TIE)).tolist()
    prompt = _("In assignment {t}, which centre is nearest to row {row}?", t=step.iteration, row=name)
    return lines, Pick(prompt, options, right)


def _distance(problem: Problem, k: int) -> str:
    return rf"\|z - \tilde\mu_{k + 1}\|^2" if problem.scaled else rf"\|x - \mu_{k + 1}\|^2"


def _mean_line(problem: Problem, step: LloydStep, k: int) -> Worked:
    """In the user's units, since the mean of scaled rows is the scaled mean."""
    k = k if step.sizes[k] else int(step.labels[0])
    members = problem.X[step.labels == k]
    sums = (
        total(map(vector, members)) if len(members) <= 4 else num(vector(members.sum(axis=0)), _("sum of its points"))
    )
    center = problem.scaler.undo(step.centers)[k]
    formula = rf"\mu_{k + 1} = \frac{{1}}{{n_{k + 1}}} \sum x_i"
    return Worked(_("Centre {k}", k=k + 1), formula, frac(1, len(members)) * sums, plain(center))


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
    rows = [[int(row) + 1, *column] for row, column in zip(problem.rows, distances.T.tolist(), strict=True)]
    tints = {(i, k + 1): faded(class_color(k), 0.35) for i, k in enumerate(step.labels.tolist())}
    return Sheet(_("Squared distance to each centre"), header, rows, highlight=changed, tints=tints)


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
    paper=Try(
        "",
        "",
        {"n_clusters": 2, "init": "placed", "centers": _PAPER_STARTS, "scale": False},
        data=DataChoice("paper-points", n=6),
    ),
)
