"""A straight line in ln x: equal ratios of x add equal amounts."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.linear.bases import Curve, logarithm
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.theme import GREEN, MODEL, MUTED, TRAINING
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac, ln
from byhand.lab.brevity import short
from byhand.lab.origins import setting

from ..shared import least_squares, named, not_unique, probe_notes
from .controls import ONE_COLUMN, PROBE
from .curves import error_sentence, probe_at
from .script import pipeline_script
from .working import Terms

_MOST_DOUBLINGS = 4


def scene(problem: Problem, settings: Settings) -> Scene:
    x, x_test, name = problem.X[:, 0], problem.X_test[:, 0], problem.features[0]
    every = np.append(x, x_test)
    if every.min() <= 0:
        template = N_(
            "A logarithm needs values above 0, but “{x}” goes down to {low}. Choose another column or kind of term."
        )
        raise InputError(template, x=name, low=every.min())
    straight, bent = problem.cached("log", lambda: [Curve.fit(b, x, problem.y) for b in (_itself, logarithm)])
    at = max(probe_at(problem, settings), every.min())

    def frame(step: int) -> Frame:
        curve = bent if step == 2 else straight
        w, fitted = curve.weights[0], float(curve.predict(np.array([at]))[0])
        plot = DataPlot(problem, "ŷ = b + w ln x" if step == 2 else "ŷ = b + w x")
        xs = np.geomspace(max(plot.xs[0], every.min() / 2), plot.xs[-1], 150)
        logs = Plot(_("The same, against ln x"), Axis.over(f"ln({name})", np.log(every)), plot.y)
        plot.points()
        plot.held_out()
        logs.markers(np.log(x[problem.shown]), problem.y[problem.shown], TRAINING, size=5, opacity=0.6, under=True)
        if step == 2:
            plot.line(xs, straight.predict(xs), MUTED, _("a straight line"), width=1.5, dash="dash")
        plot.line(xs, curve.predict(xs), MODEL, width=3.5)
        logs.line(np.log(xs), curve.predict(xs), MODEL, width=3.5)
        if step == 2:
            _add_doublings(plot, curve, every, w)
        plot.probe(np.array([at]), fitted)
        label = _("Prediction at {x} = {at}", x=short(name), at=at)
        logs.mark(problem.rows[problem.shown], np.log(x[problem.shown]), problem.y[problem.shown])
        terms, probe = Terms(problem, curve), setting("probe", at, marks=["probe"])
        b, weight = terms.constant, terms.weight(0)
        if step == 1:
            worked = [
                Worked(label, "b + w x", b + weight * probe, fitted),
                Worked(_("Slope there"), "w", weight, w),
            ]
        else:
            worked = [
                Worked(label, r"b + w\,\ln(x)", b + weight * ln(probe), fitted),
                Worked(_("Slope there"), "w / x", frac(weight, probe), w / at),
                Worked(
                    _("Change when x doubles"),
                    r"w\,\ln(2)",
                    weight * ln(2),
                    w * np.log(2),
                    unit=short(problem.target),
                    ask=True,
                ),
            ]
        which = _("With the log term.") if step == 2 else _("A straight line.")
        errors = error_sentence(curve.error(x, problem.y), curve.error(x_test, problem.y_test))
        return Frame([plot, logs], f"{which} {errors}", worked)

    notes = not_unique(problem, least_squares(problem)) + probe_notes(settings.probe, at)
    return Scene([1, 2], frame, counter=named(N_("a straight line"), N_("the logarithm")), notes=notes)


def _add_doublings(plot: Plot, curve: Curve, x: Floats, w: float) -> None:
    """A staircase whose treads double in length, while every rise is the same."""
    corners = x.max() / 2.0 ** np.arange(_MOST_DOUBLINGS, -1, -1)
    corners = corners[corners >= x.min()]
    if len(corners) > 1:
        name = _("x doubles: {change}", change=fmt(w * np.log(2)))
        plot.line(corners, curve.predict(corners), GREEN, name, shape="hv")


def _itself(x: Floats) -> Floats:
    return x[:, None]


def code(problem: Problem, settings: Settings) -> str:
    return pipeline_script(problem, "FunctionTransformer", "np.log")


VIEW = View(
    id="log",
    title=N_("Logarithm"),
    question=N_("When does ln x fit better than x, and what does its coefficient mean?"),
    needs=ONE_COLUMN,
    default_data=DataChoice("cars", drawn=("horsepower",)),
    controls=(PROBE,),
    tries=(
        Try(
            N_("Diminishing effects"),
            N_("Each doubling of horsepower goes with about 13 fewer mpg. The log beats the line on held-out rows."),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "When equal ratios of $x$ go with equal changes in $y$, so that the effect fades as $x$ grows: **diminishing "
        "returns**. A **log transform** makes that curve a straight line, which least squares can fit. It needs every "
        "$x$ above 0.\n\n"
        "In $\\hat y = b + w \\ln x$, doubling $x$ adds $w \\ln 2$ wherever you start, and a rise of 1% adds about "
        "$w/100$. The slope per unit is $w/x$, so it differs from place to place. Compare the two fits on held-out "
        "rows."
    ),
)
