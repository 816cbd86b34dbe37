"""The scene and the script of a view that descends."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.linear.descent import descent_steps
from byhand.engine.optimisers import Plain
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Worked
from byhand.lab.layouts import ABREAST
from byhand.lab.script import literal

from ..regression.rows import clicked, new_case, worked_row
from .bowl import EARLY, Bowl
from .links import Link, Logistic
from .pictures import loss_plot, model_plot
from .solution import outline, verdict
from .working import Working, design_of

_MOST_SIDE_BY_SIDE = 4  # entries of θ in one line
_LONG_RUN = 10  # steps. A shorter run is an exercise, whose last step is the answer


def start_of(problem: Problem, settings: Settings) -> Floats:
    """θ, with the intercept first if there is one."""
    d = len(problem.features)
    given = np.array(settings.weights or np.zeros(d), dtype=float)
    if len(given) == d:
        return np.append([settings.bias or 0.0] * settings.fit_intercept, given)
    if len(given) == d + 1 and settings.fit_intercept:
        return given
    template = N_("The start needs one weight for each column: {d} in all, not {n}. Retype or clear it.")
    raise InputError(template, d=d, n=len(given))


def descend(problem: Problem, settings: Settings, link: Link) -> Working:
    X = design_of(problem, settings)
    start, rule, is_mean = start_of(problem, settings), Plain(settings.eta), settings.average == "mean"
    given, rows = (link.engine_loss, rule, settings.n_steps), range(len(X) if settings.batch == "row" else 0)
    steps = problem.cached(
        ("descent", *start, *given, rows, is_mean),
        lambda: list(descent_steps(X, problem.y.astype(float), start, *given, rows=rows, average=is_mean)),
    )
    return Working(problem, settings, link, steps)


def scene(problem: Problem, settings: Settings, link: Link) -> Scene:
    working, case = descend(problem, settings, link), new_case(problem, settings)
    steps, is_batch = working.steps, settings.batch == "all"
    bowl = Bowl(working) if len(working.entries) == 2 and not isinstance(link, Logistic) else None

    def frame(t: int) -> Frame:
        row = worked_row(problem, settings) if is_batch else steps[max(t - 1, 0)].batch[0]
        lines, caption = _lines(working, t, row), _caption(working, t)
        if case:  # it takes the place of the row's prediction
            lines = [*lines[1:], working.case_lines(t, case)[-1]]
            caption += " " + verdict(working, lines[-1]) if isinstance(link, Logistic) else ""
        panels = [model_plot(working, t, row, case), loss_plot(working, t)]
        return Frame([bowl.plot(t), *panels] if bowl else panels, caption, lines)

    notes = []
    if len(steps) <= settings.n_steps:
        notes.append(_("It stops after step {t}, since the loss runs away.", t=len(steps) - 1))
    if len(steps) <= settings.n_steps or (is_batch and steps[-1].objective > steps[0].objective):
        notes.append(_("The steps overshoot. A lower learning rate helps, and so do standardised columns."))
    carries_intercept = len(settings.weights or ()) > len(problem.features)
    return Scene(
        range(len(steps)),
        frame,
        lead=EARLY if len(steps) > _LONG_RUN and is_batch and not case else None,
        layout=ABREAST,
        notes=notes,
        in_effect={"bias": float(steps[0].theta[0])} if carries_intercept else {},
        works=clicked(problem) if is_batch else None,
        outline=lambda: outline(working, case, frame),
    )


def _lines(working: Working, t: int, row: int) -> list[Worked]:
    is_short, first = len(working.entries) <= _MOST_SIDE_BY_SIDE, int(working.settings.fit_intercept)
    if not t:
        start = [working.start_line()] if is_short else []
        return [working.prediction_line(0, row), *start, working.objective_line(0)]
    return [
        working.prediction_line(t - 1, row),
        replace(working.gradient_line(t - 1, first), ask=True),
        working.all_updates_line(t) if is_short else working.update_line(t, first),
        working.objective_line(t),
    ]


def _caption(working: Working, t: int) -> str:
    now = working.steps[t].objective
    if not t:
        return _("At the start, the loss is {J}.", J=now)
    before = working.steps[t - 1]
    if working.settings.batch == "all":
        return _(
            "Step {t} goes against the gradient, and takes the loss from {before} to {J}.",
            t=t,
            before=before.objective,
            J=now,
        )
    return _(
        "Step {t} follows row {row} alone, and takes the loss over all rows from {before} to {J}.",
        t=t,
        row=working.problem.cells.name(before.batch[0]),
        before=before.objective,
        J=now,
    )


def code(problem: Problem, settings: Settings, link: Link) -> str:
    losses, slopes = link.source()
    taken = len(descend(problem, settings, link).steps) - 1
    return f"""
        A = {"np.c_[np.ones(len(X)), X]" if settings.fit_intercept else "X"}
        theta = np.array({literal(start_of(problem, settings))})
        for t in range({taken}):
            rows = {"[t % len(A)]" if settings.batch == "row" else "slice(None)"}
            s = A @ theta
            slopes = {slopes}
            theta = theta - {literal(settings.eta)} * (slopes[rows, None] * A[rows]).{settings.average}(axis=0)
        s = A @ theta
        result = {{"theta": theta, "loss": np.{settings.average}({losses})}}
        print(result)
    """
