"""The frames of one run: assign every point, then move every centre."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.kmeans import LloydStep
from byhand.engine.clustering.nearest import TIE, squared_distances
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import ClusterPlot, mark_centers, start_handles, subscript, x_and_y
from byhand.figures.theme import ERROR, INK, MUTED, class_color, faded
from byhand.i18n import N_, _
from byhand.lab import Frame, Panel, Pick, Problem, Scene, Settings, Sheet, Worked
from byhand.lab.typed import case_of

from ..common import beside_target, target_notes
from ..flat import Flat
from .run import Descent, descend, engine_metric, key, script
from .seeds import SEEDING, seed_frame
from .solution import outline
from .start import chosen_start, start_in_words
from .working import START, TABLE_TITLES, Working, distances

_MOST_STARTS = 4  # that the first frame writes out
_ROOM = 12  # for the entries of their vectors
_MOST_TABULATED = 12
_PLACES = {
    "assign": N_("iteration {t}: assign"),
    "reseed": N_("iteration {t}: refill"),
    "update": N_("iteration {t}: update"),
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
    placed, notes = chosen_start(problem, settings)
    name = ("kmeans", settings.centers, settings.start_rows, settings.metric, *key(settings))
    run = problem.cached(name, lambda: descend(problem, settings, settings.random_state, placed, settings.metric))
    return run, placed, notes


def scene(problem: Problem, settings: Settings) -> Scene:
    run, placed, notes = chosen_run(problem, settings)
    typed = (settings.centers or ())[: settings.n_clusters] if settings.init == "placed" else ()
    working, flat = Working(problem, run, typed), Flat.of(problem)
    case = case_of(problem, settings.case)[0] if settings.case.strip(" ,") else None
    opening = len(run.seeds) or 1  # the steps that only set the centres down

    def frame(number: int, has_probe: bool = True) -> Frame:
        if number <= len(run.seeds):
            return seed_frame(working, flat, run.seeds[number - 1])
        index = number - opening - 1
        title = _("Each centre, its trail and its region") if flat.is_whole else _("The clusters so far")
        plot = ClusterPlot(flat.drawn, title)
        if settings.init == "placed" and placed is not None and flat.is_whole:
            start_handles(plot, "centers", placed, plot.positions(placed))
        plot.name_points()
        if index < 0:
            plot.clusters(None)
            mark_centers(plot, plot.place(flat.project(run.start.centers)))
            count = min(settings.n_clusters, _MOST_STARTS, max(_ROOM // len(problem.features), 2))
            lines = [working.centre(START, k) for k in range(count)]
            return Frame([plot, _curve(working, index)], _("The starting centres. No point has a cluster yet."), lines)
        shown = _lloyd_frame(working, flat, index, plot, settings.probe, has_probe)
        if shown.pick:  # the table of the step before has these distances
            shown = replace(shown, unsolved=lambda: frame(number - 1).panels[:1])
        if case is not None and run.steps[index].stop:
            return _with_case(shown, working, flat, plot, case)
        if settings.show_target and problem.classes and run.steps[index].kind != "reseed":
            shown = replace(shown, worked=[replace(shown.worked[-1], ask=True)])  # the inertia alone has room
        return beside_target(shown, problem, run.steps[index].labels, settings.show_target)

    def counter(number: int) -> str:
        if number > opening:
            step = run.steps[number - opening - 1]
            return _(_PLACES[step.kind], t=step.iteration)
        return _(SEEDING, step=number, last=opening) if run.seeds else _("starting centres")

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
        counter=counter,
        notes=[*notes, *flat.notes, *target_notes(problem, settings.show_target)],
        outline=lambda: outline(
            working, lambda at: frame(at + opening + 1, has_probe=False), start_in_words(working, settings), case
        ),
    )


def _with_case(frame: Frame, working: Working, flat: Flat, plot: ClusterPlot, case: Floats) -> Frame:
    last = len(working.run.steps) - 1
    k = working.case_cluster(last, case)
    x, y = plot.place(flat.project(working.problem.scaler.apply(case[None])))[0]
    plot.markers(x, y, class_color(k), _("new point"), symbol="star", size=20)
    plot.mark(["case"], x, y)
    caption = _("{stopped} The new point joins cluster {k}.", stopped=frame.caption, k=k + 1)
    return replace(
        frame, caption=caption, worked=[frame.worked[0], working.case_distance(last, case, k), frame.worked[-1]]
    )


def _lloyd_frame(
    working: Working, flat: Flat, index: int, plot: ClusterPlot, probe: tuple[float, ...] | None, has_probe: bool
) -> Frame:
    problem, run = working.problem, working.run
    step, before = run.steps[index], run.steps[max(index - 1, 0)]
    changed = np.flatnonzero(step.labels != before.labels)
    table = distances(step.centers, problem.Z, run.metric)
    centres = plot.place(flat.project(step.centers))
    if flat.is_whole:
        plot.cells(step.centers if step.kind == "assign" else before.centers, engine_metric(run.metric))
    plot.clusters(step.labels)
    plot.trails(np.array([flat.project(earlier.centers) for earlier in run.steps[: index + 1]]))
    pick = None
    if step.kind == "assign":
        # The probe would hide the handle of a start that stands on the same row.
        free = squared_distances(run.start.centers, problem.Z).min(axis=0) > 0
        row = problem.nearest_row(probe, int(next(iter(changed[free[changed]]), (step.costs * free).argmax())))
        plot.ring(changed, _("changed cluster") if len(changed) else "")
        if has_probe:
            plot.segments(plot.xy[row], centres, MUTED, width=1.3, dash="dot")
        if has_probe and flat.is_whole:
            plot.probe(problem.X[row], 0.5)
        worked, pick = _assignment(working, index, table[:, row], row)
        caption = _assign_caption(step, len(changed) if index else len(step.labels), working.levels[index])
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
        worked = [replace(working.centre(index, k if step.sizes[k] else int(step.labels[0])), ask=True)]
        caption = _(
            "Update {t}: each centre moves to the mean of its points. The inertia goes from {before} to {J}.",
            t=step.iteration,
            before=working.levels[index - 1],
            J=working.levels[index],
        )
    mark_centers(plot, centres)
    worked.append(working.inertia(index))
    small = len(problem.X) <= _MOST_TABULATED
    companion: Panel = _table(working, step, table, changed.tolist()) if small else _curve(working, index)
    return Frame([plot, companion], caption, worked, pick)


def _assign_caption(step: LloydStep, changed: int, inertia: float) -> str:
    if step.stop:
        return _(_STOPS[step.stop], t=step.iteration, J=inertia, shift=step.shift)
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


def _assignment(working: Working, index: int, to_centres: Floats, row: int) -> tuple[list[Worked], Pick]:
    step = working.run.steps[index]
    own, name = int(step.labels[row]), working.problem.cells.name(row)
    nearest = list(dict.fromkeys([own, *np.argsort(to_centres, kind="stable").tolist()]))[:2]
    lines = [replace(working.distance(index, row, k, working.run.metric), ask=k == own) for k in nearest]
    options = [_("Centre {k}", k=k + 1) for k in range(len(to_centres))]
    right = np.flatnonzero(to_centres <= to_centres[own] * (1 + TIE)).tolist()
    prompt = _("In assignment {t}, which centre is nearest to row {row}?", t=step.iteration, row=name)
    return lines, Pick(prompt, options, right)


def _curve(working: Working, index: int) -> Plot:
    run = working.run
    inertias = working.levels
    times = np.array([step.iteration + {"assign": 0, "reseed": 0.25, "update": 0.5}[step.kind] for step in run.steps])
    plot = Plot(_("Inertia"), Axis.over(_("iteration"), times, whole=True), Axis.over(_("inertia J"), inertias, [0]))
    so_far = np.arange(len(times)) <= index
    plot.line(times[so_far], inertias[so_far], MUTED)
    assigning = np.array([step.kind == "assign" for step in run.steps])
    plot.markers(times[so_far & assigning], inertias[so_far & assigning], INK, _("assignment step"), under=True)
    moving = so_far & ~assigning
    plot.markers(times[moving], inertias[moving], INK, _("update step"), symbol="diamond-open", size=9, under=True)
    return plot


def _table(working: Working, step: LloydStep, table: Floats, changed: list[int]) -> Sheet:
    problem, title = working.problem, _(TABLE_TITLES[working.run.metric])
    header = [problem.row_heading, *(f"μ{subscript(k + 1)}" for k in range(len(table)))]
    rows = [[problem.cells.name(i), *column] for i, column in enumerate(table.T.tolist())]
    tints = {(i, k + 1): faded(class_color(k), 0.35) for i, k in enumerate(step.labels.tolist())}
    return Sheet(title, header, rows, highlight=changed, tints=tints, marks=problem.rows)


def code(problem: Problem, settings: Settings) -> str:
    return script(settings, [chosen_run(problem, settings)[0]])
