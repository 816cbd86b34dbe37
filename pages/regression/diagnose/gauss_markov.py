"""Least squares against other slopes that are weighted sums of y."""

import numpy as np

from byhand.engine.linear.assumptions import SLOPE
from byhand.engine.linear.estimators import NOISES, RIVALS, Estimator, Experiment
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREEN, INK, MODEL, faded
from byhand.i18n import N_, _
from byhand.lab import Choice, Frame, Problem, Scene, Settings, Try, View
from byhand.lab.script import literal

from ..resamples import RESAMPLES, SEED
from .controls import ROWS
from .estimator_lines import EstimatorLines

_RIVALS = {
    "halves": N_("Means of the two halves"),
    "ends": N_("First and last row"),
    "weighted": N_("Weighted least squares"),
    "ridge": N_("Ridge"),
}
_NOISES = {
    "normal": N_("Normal, equal variance"),
    "skewed": N_("Skewed, equal variance"),
    "funnel": N_("Unequal variance"),
}
_EDGES = np.linspace(0, 2, 51)


def scene(problem: Problem, settings: Settings) -> Scene:
    experiment = Experiment.draw(settings.disturbance, settings.rows, RESAMPLES, settings.random_state)
    best, rivals = experiment.estimator("least squares"), [*map(experiment.estimator, RIVALS)]
    tallest = max(_counts(each).max() for each in (best, *rivals))
    least = EstimatorLines(experiment, best).spread_line(_("SD of the least-squares slope"))

    def frame(step: int) -> Frame:
        rival = rivals[step - 1]
        lines = EstimatorLines(experiment, rival)
        worked = [
            lines.mean_line(_("Mean of the rival's slope")),
            lines.spread_line(_("SD of the rival's slope"), ask=True),
            least,
        ]
        panels = [_histograms(best, rival, tallest), _weights(experiment, best, rival)]
        return Frame(panels, _caption(best, rival), worked)

    notes = [_("Simulated: {k} samples of {n} rows of y = 1 + x + noise.", k=RESAMPLES, n=settings.rows)]
    return Scene.sweeping("rival", RIVALS, settings.rival, frame, notes=notes)


def _caption(best: Estimator, rival: Estimator) -> str:
    if not np.isclose(rival.mean, SLOPE):
        template = N_("This rival's SD is {sd}, against {least}. But it is biased, so the theorem does not cover it.")
    elif rival.spread < best.spread:
        template = N_("With unequal variance the theorem fails: an unbiased rival has an SD of {sd}, against {least}.")
    else:
        template = N_("Both are unbiased, but the rival's SD is {sd}, and that of least squares only {least}.")
    return _(template, sd=rival.spread, least=best.spread)


def _counts(estimator: Estimator) -> np.ndarray:
    """The end bars also hold whatever lies beyond them."""
    return np.histogram(np.clip(estimator.slopes, _EDGES[0], _EDGES[-1]), _EDGES)[0]


def _histograms(best: Estimator, rival: Estimator, tallest: float) -> Plot:
    plot = Plot(_("The fitted slopes"), Axis(_("slope"), (0, 2)), Axis(_("number of fits"), (0, 1.08 * tallest)))
    plot.boxes(_EDGES[:-1], _EDGES[1:], 0, _counts(best), faded(MODEL, 0.55), _("least squares"))
    plot.line(_EDGES, np.append(_counts(rival), 0), GREEN, _("the rival"), width=3, shape="hv")
    plot.vline(SLOPE, INK, _("true slope"))
    return plot


def _weights(experiment: Experiment, best: Estimator, rival: Estimator) -> Plot:
    x = experiment.x
    up = Axis.over(_("weight a"), best.weights, rival.weights, pad=0.1)
    plot = Plot(_("Each slope is a weighted sum of y: Σ a y"), Axis.over("x", x), up)
    plot.hline(0, dash="solid", width=1)
    plot.markers(x, best.weights, MODEL, size=8)
    plot.markers(x, rival.weights, GREEN, symbol="diamond", size=8)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    given = f"{literal(settings.disturbance)}, {settings.rows}, {RESAMPLES}, {settings.random_state}"
    return f"""
        from byhand.engine.linear.estimators import Experiment

        experiment = Experiment.draw({given})
        result = {{kind: experiment.estimator(kind).spread for kind in ("least squares", {literal(settings.rival)})}}
        print(result)
    """


VIEW = View(
    id="gauss_markov",
    title=N_("Gauss-Markov"),
    question=N_("Can another unbiased slope vary less than that of least squares?"),
    needs=None,
    default_data=None,
    controls=(
        Choice("rival", N_("Rival"), "ends", _RIVALS),
        Choice("disturbance", N_("Kind of noise"), "normal", {noise: _NOISES[noise] for noise in NOISES}),
        ROWS,
        SEED,
    ),
    tries=(
        Try(
            N_("When least squares loses"),
            N_("With unequal variance, weighted least squares is unbiased and varies less."),
            {"rival": "weighted", "disturbance": "funnel"},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Not if it is linear in $y$. The **Gauss-Markov theorem** says that when the errors have mean 0, equal "
        "variance and no correlation, least squares is **BLUE**: the best linear unbiased estimator, where best means "
        "least variance. The noise need not be normal.\n\n"
        "Any linear slope is $\\sum a_i y_i$, with variance $\\sigma^2 \\sum a_i^2$. Of all unbiased weights, those of "
        "least squares have the smallest sum of squares. Each condition matters: **ridge** varies less by being "
        "biased, and under unequal variance **weighted least squares** wins."
    ),
)
