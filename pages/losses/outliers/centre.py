"""One number for every row: the mean, the median, and Huber's in between."""

from dataclasses import replace

import numpy as np

from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.losses.outliers import STYLES
from byhand.figures.theme import ERROR
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Needs, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.brevity import long_sum
from byhand.lab.script import literal

from .controls import DELTA, EPSILON, huber_delta
from .fits import Fit, point_losses
from .slide import slide_scene
from .working import MOVES, Stop, median_of

_ASK_MEAN, _ASK_MEDIAN = (4, 8, MOVES), 1  # the steps at which a quiz or a worksheet asks
_EXAMPLE = DataChoice("waiting-times")


def scene(problem: Problem, settings: Settings) -> Scene:
    notes = []
    if len(problem.X) % 2 == 0:
        notes.append(_("Any number between the two middle values has the same MAE as the median."))
    return slide_scene(problem, settings, _tell, _("Share of the pull on the fit"), notes)


def _tell(stop: Stop) -> tuple[Plot, str, list[Worked]]:
    picture = _curves_plot(replace(stop.problem, X=stop.y[:, None]), stop.fits, stop.row, stop.delta)
    return picture, _centres(stop.fits), _centre_lines(stop)


def _curves_plot(problem: Problem, fits: dict[str, Fit], row: int, delta: float) -> Plot:
    y_axis = Axis(_("loss above its minimum, scaled to 1"), (-0.16, 1.04))
    plot = DataPlot(problem, _("The loss of predicting one number for every row"), y=y_axis)
    best = [fit.line.intercept for fit in fits.values()]
    guesses = np.sort([*plot.xs, *best])
    for (name, fit), centre in zip(fits.items(), best, strict=True):
        excess = point_losses(name, problem.X - guesses, delta).mean(axis=0) - fit.losses.mean()
        color, dash = STYLES[name]
        plot.line(guesses, excess / (excess.max() or 1), color, name, dash=dash, width=3)
        plot.line([centre, centre], [-0.16, 0], color, width=2, dash=dash)
    plot.markers(best, np.zeros(3), [STYLES[name][0] for name in fits], symbol="diamond", size=13)
    plot.mark(list(fits), best, 0)
    for centre, word, height, name in ((best[0], _("mean"), 0.3, "MSE"), (best[1], _("median"), 0.42, "MAE")):
        plot.line([centre, centre], [0, height], STYLES[name][0], width=1, dash="dot")
        plot.label(centre, height, f"{word} {fmt(centre)}", STYLES[name][0], side="above", size=15)
    plot.points()
    plot.markers(plot.xy[row, 0], plot.xy[row, 1], ERROR, symbol="circle-open", size=22)
    return plot


def _centres(fits: dict[str, Fit]) -> str:
    centres = {name: fit.line.intercept for name, fit in fits.items()}
    return _("MSE is least at the mean, {MSE}; MAE at the median, {MAE}; Huber's loss at {Huber}.", **centres)


def _centre_lines(stop: Stop) -> list[Worked]:
    y, cells, step, residuals = stop.y, stop.problem.cells, stop.step, stop.fits["MSE"].residuals
    moved = {"row": cells.name(stop.row), "value": y[stop.row]}
    order = np.append(stop.row, np.delete(np.arange(len(y)), stop.row))  # the moved row first
    average = frac(long_sum(y[order], lambda m: stop.value(order[m]), keep=1, marks=cells.rows[order]), cells.n)
    mean, median = (stop.fits[name].line.intercept for name in ("MSE", "MAE"))
    below, above = (
        cells.count(residuals < 0, _("Rows below the mean")),
        cells.count(residuals > 0, _("Rows above the mean")),
    )
    return [
        Worked(
            _("Mean, with row {row} at {value}", **moved),
            r"\frac{1}{n}\sum y_i",
            average,
            mean,
            ask=step in _ASK_MEAN,
            marks=["MSE"],
        ),
        Worked(
            _("Median, with row {row} at {value}", **moved),
            *median_of(y, stop.value, "y"),
            median,
            ask=step == _ASK_MEDIAN,
            marks=["MAE"],
        ),
        Worked(
            _("The slope of MAE at the mean"),
            r"\frac{n_{<} - n_{>}}{n}",
            frac(below - above, cells.n),
            np.sign(-residuals).mean(),
        ),
    ]


def code(problem: Problem, settings: Settings) -> str:
    delta = literal(huber_delta(problem, settings))
    return f"""
        from scipy.optimize import brentq

        values, delta = X[:, 0], {delta}
        pull = lambda c: np.clip(values - c, -delta, delta).sum()  # 0 where Huber's loss is least
        huber = brentq(pull, values.min(), values.max())
        result = {{"MSE": values.mean(), "MAE": np.median(values), "Huber": huber}}
        print(result)
    """


VIEW = View(
    id="centre",
    title=N_("Mean and median"),
    question=N_("Why is squared error least at the mean, and absolute error at the median?"),
    needs=Needs(task="none", features=1, beside=False, max_rows=2000),
    default_data=_EXAMPLE,
    controls=(EPSILON, DELTA),
    tries=(
        Try(
            N_("Mean against median"),
            N_("Play the steps: the mean follows the one long wait, and the median stays where it is."),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Because the best constant is where the pulls balance. Under **MSE** each value pulls in proportion to its "
        "distance, so they balance where the residuals sum to 0: at the **mean**. Under **MAE** each value pulls with "
        "the same force, so they balance where as many lie above as below: at the **median**.\n\n"
        "So one far value drags the mean along and leaves the median where it is. With features, the same argument "
        "makes MSE learn the conditional mean and MAE the conditional median. **Huber's loss** moves from the median "
        "to the mean as $\\delta$ grows."
    ),
    paper=Try("", "", data=_EXAMPLE),
)
