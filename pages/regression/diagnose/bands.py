"""Confidence and prediction bands along one column, with the others at their means."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.base import without_noise
from byhand.engine.linear.inference import bands
from byhand.figures import Axis, Plot
from byhand.figures.theme import INK, MODEL, ORANGE, TRAINING, faded
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Position, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac, sqrt
from byhand.lab.layouts import WIDE
from byhand.lab.origins import setting
from byhand.lab.script import joined, literal

from ..shared import COLUMN, EVERY_COLUMN, least_squares, not_unique, probe_notes
from ..sums import Y
from ..working import Fit
from .controls import EXAMPLE, LEVEL
from .script import significance, summary_script

_ROOM = 0.12


def probe_at(problem: Problem, settings: Settings) -> float:
    """Where the probe stands, kept within the picture."""
    x = problem.X[:, problem.features.index(settings.column)]
    view = Axis.over("", x, pad=_ROOM).range
    assert view
    return float(np.clip(np.quantile(x, 0.9) if settings.probe is None else settings.probe, *view))


def scene(problem: Problem, settings: Settings) -> Scene:
    model, j = least_squares(problem), problem.features.index(settings.column)
    means, solution, name, x = model.factors_.means, model.solution_, settings.column, problem.X[:, j]

    def rows_at(values: Floats) -> Floats:
        return np.where(np.arange(len(problem.features)) == j, values[:, None], means[:-1])

    across = Axis.over(name, x, pad=_ROOM)
    assert across.range
    xs = np.linspace(*across.range, 81)
    at = probe_at(problem, settings)
    curve, here = bands(model, rows_at(xs), settings.level), bands(model, rows_at(np.array([at])), settings.level)
    # Each row as it would be with its other columns at their means: the line, plus the row's own residual.
    adjusted = means[-1] + model.coef_[j] * (x - means[j]) + solution.residuals
    alone = len(problem.features) == 1
    title = _("Bands around the line") if alone else _("Other columns held at their means")
    ends = (curve.fitted - curve.prediction, curve.fitted + curve.prediction)
    plot = Plot(title, across, Axis.over(problem.target, adjusted, *ends))
    size = float(np.interp(len(x), [30, 200, 2000], [10, 7, 4]))
    plot.markers(x[problem.shown], adjusted[problem.shown], TRAINING, size=size, opacity=0.7, under=True)
    plot.mark(problem.rows[problem.shown], x[problem.shown], adjusted[problem.shown])
    notes = not_unique(problem, model) + probe_notes(settings.probe, at)
    if np.isnan(curve.leverage).any():
        caption = _("The data cannot fix a coefficient for {x}: it is constant, or other columns repeat it.", x=name)
        return Scene.still(Frame([plot], caption), notes=notes)

    plot.band(xs, *ends, faded(ORANGE, 0.15), _("prediction interval: one new row"))
    plot.band(
        xs,
        curve.fitted - curve.confidence,
        curve.fitted + curve.confidence,
        faded(MODEL, 0.35),
        _("confidence interval: the mean"),
    )
    plot.line(xs, curve.fitted, MODEL)
    fitted, h, mean_reach, row_reach = (v[0] for v in (here.fitted, here.leverage, here.confidence, here.prediction))
    plot.line([at, at], [fitted - row_reach, fitted + row_reach], INK, width=1.5, dash="dot")
    plot.handle("probe", at, fitted, value="{x}", label=_("probe"))
    plot.mark(["probe"], at, fitted)
    fit, probe = Fit.of(problem), setting("probe", at, marks=["probe"])
    # The other columns stand at their means, so they add nothing to the prediction or to the leverage.
    offset = probe - fit.sums.mean(j)
    numbers, label = fit.sums.mean(Y) + fit.coefficient(j + 1) * offset, _("Prediction at {x} = {at}", x=name, at=at)
    fitted = float(without_noise(numbers.value(), np.ptp(problem.y)))
    prediction = Worked(label, r"\hat y = \bar y + \beta (x - \bar x)", numbers, fitted, marks=["probe"])
    numbers = frac(1, problem.cells.n) + offset**2 * fit.inverse(j, j)
    leverage = Worked(_("Leverage there"), r"h = \frac1n + (x - \bar x)^2 [S^{-1}]_{jj}", numbers, h, marks=["probe"])
    reach = fit.critical(here.critical, settings.level) * fit.noise_line().ref
    worked = [
        prediction,
        leverage,
        Worked(_("Margin for the mean"), r"t^* s \sqrt{h}", reach * sqrt(leverage.ref), mean_reach),
        Worked(_("Margin for one new row"), r"t^* s \sqrt{1 + h}", reach * sqrt(1 + leverage.ref), row_reach, ask=True),
    ]
    caption = _(
        "At {level:.0%} confidence, the mean of {y} here is {fitted} ± {mean}, and one new row is {fitted} ± {row}.",
        level=settings.level,
        y=problem.target,
        fitted=fitted,
        mean=mean_reach,
        row=row_reach,
    )
    notes += [] if alone else [_("Each point is moved to where the other columns' means would put it.")]
    return Scene.still(Frame([plot], caption, worked), layout=WIDE, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    j = problem.features.index(settings.column)
    row = f"np.r_[1, X[:, :{j}].mean(axis=0), {literal(probe_at(problem, settings))}, X[:, {j + 1}:].mean(axis=0)]"
    answer = f"fit.get_prediction({row}).summary_frame({significance(settings.level)})"
    margins = """
        at = result.iloc[0]
        print("margins:", at["mean_ci_upper"] - at["mean"], "and for one new row", at["obs_ci_upper"] - at["mean"])
    """
    return joined(summary_script(problem, answer, settings.level), margins)


VIEW = View(
    id="bands",
    title=N_("Prediction intervals"),
    question=N_("Why is a prediction interval wider than a confidence interval?"),
    needs=EVERY_COLUMN,
    default_data=EXAMPLE,
    controls=(COLUMN, LEVEL, Position("probe", N_("Probe"))),
    tries=(
        Try(
            N_("The mean, or one new row?"),
            N_("With 200 rows, the margin for one new row is more than five times the margin for the mean."),
            data=DataChoice("line", n=200),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Because a new row has noise of its own. A **confidence interval** is for the mean of $y$ at some $x$, so it "
        "allows only for error in the fitted line. A **prediction interval** is for one new $y$, so it adds the "
        "noise's variance: $\\sigma^2(1 + h)$ in place of $\\sigma^2 h$.\n\n"
        "Both are narrowest at the mean of $x$, where the **leverage** $h$ is least. With more rows the confidence "
        "interval shrinks towards nothing, but the prediction interval never gets narrower than the noise."
    ),
)
