"""Gradient descent and Newton's method, on the data and on the loss surface."""

import math
from dataclasses import replace

import numpy as np

from byhand.engine.svm import LogisticRegression, LogisticStep
from byhand.figures.theme import ERROR, GREEN, INK
from byhand.i18n import N_, _
from byhand.lab import SCALE, Choice, DataChoice, Frame, Problem, Scene, Settings, Try, View
from byhand.lab.counters import ITERATION

from .. import algorithms
from ..common import scale_notes, with_stop
from .controls import EXAM, LEARNING_RATE, ONE_COLUMN, PENALTY, START
from .fit import fitted, path_of, start_at
from .panels import curve_plot, landscape, landscape_plot, trail
from .scripts import engine_call
from .working import Descent

_TELLING = 4  # an early step, whose move is long enough to see


def model_for(problem: Problem, settings: Settings) -> LogisticRegression:
    start = start_at(problem, settings.start, (-1.5, 2.5) if problem.scaled else (0, 0)).tolist()
    return LogisticRegression(C=settings.C, solver=settings.solver, learning_rate=settings.learning_rate, start=start)


def scene(problem: Problem, settings: Settings) -> Scene:
    model, best = model_for(problem, settings), fitted(problem, settings.C)
    steps = list(model.steps(problem.Z, problem.y))
    path, optimum = path_of(steps), np.append(best.coef_, best.intercept_)
    surface = problem.cached(
        ("surface", settings.C, *path[0]), lambda: landscape(problem, best, np.array([path[0], optimum]))
    )
    working = Descent(problem, model, steps)

    def frame(number: int) -> Frame:
        step = steps[number]
        plot = landscape_plot(_("The objective J"), *surface)
        if best.converged_:
            plot.markers(optimum[0], optimum[1], GREEN, _("lowest point"), symbol="star", size=17)
        trail(plot, path[: number + 1], ERROR, ahead=path[number:])
        plot.handle("start", path[0, 0], path[0, 1], label=_("start"), color=INK)
        worked = [replace(working.slope_line(number - 1, 0), ask=True), working.update_line(number)] if number else []
        panels = [plot, curve_plot(problem, _("The curve at this step"), step.theta)]
        return Frame(panels, _caption(model, steps, number), [*worked, working.objective_line(number)])

    return Scene(
        range(len(steps)), frame, lead=min(_TELLING, len(steps) - 1), counter=ITERATION, notes=scale_notes(problem)
    )


def _caption(model: LogisticRegression, steps: list[LogisticStep], number: int) -> str:
    step = steps[number]
    if number:
        caption = _(
            "Step {k} changes J by {change}, to {new}.",
            k=number,
            change=step.objective - steps[number - 1].objective,
            new=step.objective,
        )
    else:
        caption = _("At the start, J = {value}.", value=step.objective)
    if step.stop == "converged":
        return caption + " " + _("The slope is now flat, to within the tolerance.")
    if step.stop == "cap":
        return caption + " " + _("That is the cap on steps, and the slope is not flat yet.")
    return with_stop(caption, model) if step.stop else caption


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from byhand.engine import LogisticRegression

        model = {engine_call(model_for(problem, settings))}
        steps = list(model.steps(X, y))
        result = [step.theta[0] for step in steps]
        print("w and b:", result[-1], "objective:", steps[-1].objective)
    """


VIEW = View(
    id="descent",
    title=N_("Descent or Newton?"),
    question=N_("How do gradient descent and Newton's method find the weights?"),
    needs=ONE_COLUMN,
    default_data=EXAM,
    controls=(
        Choice(
            "solver",
            N_("Method"),
            "gradient",
            {"gradient": N_("Gradient descent"), "newton": N_("Newton's method")},
        ),
        LEARNING_RATE,
        PENALTY,
        SCALE,
        START,
    ),
    tries=(
        Try(
            N_("Newton's shortcut"),
            N_("Newton's method reaches the bottom in under 8 steps. Gradient descent needs over 25."),
            {"solver": "newton"},
        ),
        Try(
            N_("No finite optimum"),
            N_("These classes can be separated, so with no penalty every step makes w larger."),
            {"solver": "newton", "C": math.inf, "start": (0.0, 0.0)},
            data=DataChoice("iris"),
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.DESCENT,
    explanation=N_(
        "Both walk downhill on the loss, since no formula gives the best weights. **Gradient descent** steps "
        "against the slope, by the learning rate $\\eta$. Each step is cheap, but many are needed. **Newton's "
        "method** also uses the curvature, the Hessian, so it needs only a few steps, each of which solves a "
        "linear system.\n\n"
        "The loss is convex, so there is no local minimum to get stuck in. If the classes are separable and there "
        "is no penalty, there is no lowest point either, and $w$ grows without end."
    ),
    paper=Try(
        "",
        N_(
            "A is y = 0, B is y = 1, and p = 1 / (1 + exp(−wx − b)). Each step takes η times the slope along w from "
            "w, and η times the mean of p − y from b."
        ),
        {"scale": False, "C": math.inf, "learning_rate": 0.1, "start": (0.0, 0.0)},
        data=DataChoice("paper-points", n=5, drawn=("x1",)),
    ),
)
