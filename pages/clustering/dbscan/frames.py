"""The frames of one run: the core points, each of them as it leaves the queue, and the end."""

from dataclasses import replace

import numpy as np

from byhand.figures.clustering.density import STYLES
from byhand.figures.theme import RED, class_color, faded
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Sheet
from byhand.lab.brevity import window

from ..common import beside_target, target_notes
from ..flat import Flat
from .pictures import Pictures
from .run import Density, chosen_run, notes_on, script
from .solution import outline
from .working import Working

_MOST_STEPS = 14  # in the table
_MOST_ROWS = 30
_IN_A_CELL = 5
_LEAD_WITHIN = 60  # steps, all of which are played


def scene(problem: Problem, settings: Settings) -> Scene:
    run, flat = chosen_run(problem, settings), Flat.of(problem)
    working, pictures, last = Working(problem, run), Pictures(flat, run), len(run.spreads)

    def frame(step: int) -> Frame:
        if not step:
            return _start(working, pictures)
        if step <= last:
            return _spread(working, pictures, step)
        return beside_target(_end(working, pictures), problem, run.labels + 1, settings.show_target)

    def counter(step: int) -> str:
        if 0 < step <= last:
            return _("core point {step} of {last}", step=step, last=last)
        return _("the end") if step else _("finding the core points")

    return Scene(
        range(last + 2),
        frame,
        lead=_lead(run),
        counter=counter,
        in_effect={"eps": run.model.eps},
        notes=[*notes_on(problem, settings, run), *flat.notes, *target_notes(problem, settings.show_target)],
        outline=lambda: outline(working, pictures),
    )


def code(problem: Problem, settings: Settings) -> str:
    return script(chosen_run(problem, settings))


def _lead(run: Density) -> int:
    """A cluster that is under way, and has just gained points."""
    early = enumerate(run.spreads[:_LEAD_WITHIN], 1)
    gains = [step for step, spread in early if spread.reached and not run.is_seed(step)]
    return max(
        gains[len(gains) // 3 :], key=lambda step: len(run.spreads[step - 1].reached), default=len(run.order) + 1
    )


def _start(working: Working, pictures: Pictures) -> Frame:
    problem, run = working.problem, working.run
    i = int(run.order[0] if run.count else run.cores.sizes.argmax())
    rows = window(i, len(run.Z), _MOST_ROWS)
    body = [[problem.cells.name(j), working.names(run.neighbours(j), _IN_A_CELL + 2), run.cores.sizes[j]] for j in rows]
    tints = {(place, 2): faded(class_color(-1), 0.5) for place, j in enumerate(rows) if run.cores.is_core[j]}
    header = [problem.row_heading, "N(x)", "|N(x)|"]
    sheet = Sheet(_("Neighbourhoods"), header, body, highlight=[rows.index(i)], tints=tints, marks=problem.rows[rows])
    caption = _(
        "Core points, with at least {m} points within ε = {eps}: {n}. No point has a cluster yet.",
        m=run.model.min_samples,
        eps=run.model.eps,
        n=len(run.order),
    )
    plot = pictures.around(pictures.after(0, _("The core points")), i)
    return Frame([plot, sheet], caption, [replace(working.size(i), ask=True)], unsolved=lambda: [pictures.uncounted(i)])


def _spread(working: Working, pictures: Pictures, step: int) -> Frame:
    run, title = working.run, _("The clusters so far")
    spread, queue = run.spreads[step - 1], run.queue_after(step)
    plot = pictures.after(step, title)
    plot.ring(queue, _("in the queue"), RED)
    pictures.around(plot, spread.q, np.array(spread.reached, dtype=int))
    lines = [working.size(spread.q), replace(working.growth(step), ask=True)]
    return Frame(
        [plot, _steps(working, step)],
        _caption(working, step),
        lines,
        unsolved=lambda: [pictures.around(pictures.after(step - 1, title), spread.q)],
    )


def _caption(working: Working, step: int) -> str:
    run = working.run
    spread, waiting = run.spreads[step - 1], len(run.queue_after(step))
    if run.is_seed(step):
        template = N_("Cluster {k} starts from {name}, a core point with no cluster. Neighbours that join: {n}.")
    else:
        template = N_("Cluster {k} spreads from {name}. Neighbours that join: {n}.")
    said = _(template, k=spread.cluster + 1, name=working.name(spread.q), n=len(spread.reached))
    if waiting:
        return _("{said} Core points in the queue: {n}.", said=said, n=waiting)
    return _("{said} The queue is empty, so the cluster is complete.", said=said)


def _steps(working: Working, step: int) -> Sheet:
    run, steps = working.run, range(max(step - _MOST_STEPS, 0) + 1, step + 1)
    spreads = [run.spreads[t - 1] for t in steps]
    body = [
        [
            spread.cluster + 1,
            working.names((spread.q,)),
            working.names(spread.reached, _IN_A_CELL) or "∅",
            working.names(run.queue_after(t), _IN_A_CELL) or "∅",
        ]
        for t, spread in zip(steps, spreads, strict=True)
    ]
    tints = {(place, 0): faded(class_color(one.cluster % STYLES), 0.35) for place, one in enumerate(spreads)}
    header = [_("cluster"), _("core point"), _("new members"), _("the queue then")]
    marks = working.problem.rows[[spread.q for spread in spreads]]
    return Sheet(_("The latest steps"), header, body, highlight=[len(body) - 1], tints=tints, marks=marks)


def _end(working: Working, pictures: Pictures) -> Frame:
    run, clusters = working.run, range(min(working.run.count, _MOST_ROWS))
    groups = [*((str(k + 1), run.labels == k) for k in clusters), (_("noise point"), run.is_noise)]
    body = [[name, int(rows.sum()), working.names(rows, 2 * _IN_A_CELL) or "∅"] for name, rows in groups]
    tints = {(k, 0): faded(class_color(k % STYLES), 0.35) for k in clusters}
    title = _("The clusters") if len(clusters) == run.count else _("The first {n} clusters", n=len(clusters))
    sheet = Sheet(title, [_("cluster"), "|C|", _("members")], body, tints=tints)
    plot = pictures.after(len(run.order) + 1, _("The clusters, and the noise"))
    return Frame([plot, sheet], working.outcome(), [replace(working.noise(), ask=True)])
