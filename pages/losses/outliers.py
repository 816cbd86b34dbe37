"""One far point against three losses."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.linear.robust import fit_absolute
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.losses.outliers import STYLES, shares_plot
from byhand.figures.theme import ERROR, MUTED
from byhand.i18n import N_, _, fmt
from byhand.lab import (
    Choice,
    DataChoice,
    Edit,
    Frame,
    LogScale,
    Needs,
    Position,
    Problem,
    Scene,
    Settings,
    Try,
    Worked,
)
from byhand.lab.arithmetic import frac, num
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from .outliers_fits import Fit, farthest, fit_all, noise_level, point_losses, residuals_of

MOVES = 12
_ASK_MEAN, _ASK_MEDIAN = (4, 8, MOVES), 1  # the steps at which a quiz or a worksheet asks
NEEDS = {
    "line": Needs(task="regression", features=1, max_rows=2000),
    "centre": Needs(task="none", features=1, beside=False, max_rows=2000),
}
EXAMPLES = {"line": DataChoice("stray-point"), "centre": DataChoice("waiting-times")}


def arrays(problem: Problem) -> tuple[Floats, Floats]:
    """X and y. With no feature, the one column is what is predicted."""
    return (problem.X, problem.y) if problem.task == "regression" else (problem.X[:, :0], problem.X[:, 0])


def huber_delta(problem: Problem, settings: Settings) -> float:
    if settings.delta is None:
        X, y = arrays(problem)
        absolute = problem.cached("absolute", lambda: fit_absolute(X, y))
        return float(settings.epsilon * noise_level(residuals_of(absolute, X, y)))
    if settings.delta <= 0:
        raise InputError(N_("Huber's δ must be above 0. Leave it empty to have it set from the noise."))
    return float(settings.delta)


def scene(problem: Problem, settings: Settings) -> Scene:
    X, y = arrays(problem)
    if X.size and not np.ptp(X):
        raise InputError(
            N_("“{column}” never varies, so a line has no slope. Choose another column, or no feature."),
            column=problem.features[0],
        )
    delta, (row, home) = huber_delta(problem, settings), farthest(X, y)
    pull_title = _("Its share of the pull on the slope") if X.size else _("Its share of the pull on the fit")
    heights = np.linspace(home, y[row], MOVES + 1)
    absolute = problem.cached("absolute", lambda: fit_absolute(X, y))

    def frame(step: int) -> Frame:
        moved = np.where(np.arange(len(y)) == row, heights[step], y)
        fits = fit_all(X, moved, delta, absolute if step == MOVES else None)
        # On the way, the ringed point is not where the data has it, so there is nothing to take hold of.
        shown = replace(problem, editable=problem.editable and step == MOVES)
        shares = [
            shares_plot(_("Each point's share of the loss"), {name: fit.losses for name, fit in fits.items()}, row),
            shares_plot(pull_title, {name: fit.pulls for name, fit in fits.items()}, row),
        ]
        if X.size:
            picture = _lines_plot(replace(shown, y=moved), fits, row, home)
            return Frame([picture, *shares], _slopes(fits), _share_lines(fits, row, delta))
        picture = _curves_plot(replace(shown, X=moved[:, None]), fits, row, delta)
        return Frame([picture, *shares], _centres(fits), _centre_lines(problem, moved, fits, row, step))

    notes = [
        _("The steps slide row {row} out from where the other rows predict it.", row=problem.rows[row] + 1),
        _("Huber's δ = {delta}.", delta=delta),
    ]
    if not X.size and len(y) % 2 == 0:
        notes.append(_("Any number between the two middle values has the same MAE as the median."))
    return Scene(range(MOVES + 1), frame, layout="aaabb/aaabb/aaacc/aaacc/aaaww/aaaww/aaaww", notes=notes)


def _lines_plot(problem: Problem, fits: dict[str, Fit], row: int, home: float) -> Plot:
    y_axis = Axis.over(problem.target, problem.bounds[1], home, pad=0.15)
    plot = DataPlot(problem, _("The best line under each loss"), y=y_axis)
    ends = plot.xs[[0, -1]]
    plot.segments(plot.xy[row], [plot.xy[row, 0], home], MUTED, width=1, dash="dot")
    for name, fit in fits.items():
        plot.line(
            ends, fit.line.intercept + fit.line.coef[0] * ends, STYLES[name][0], name, dash=STYLES[name][1], width=3.5
        )
    plot.points()
    plot.markers(plot.xy[row, 0], plot.xy[row, 1], ERROR, symbol="circle-open", size=22)
    return plot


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
    for centre, word, height, name in ((best[0], _("mean"), 0.3, "MSE"), (best[1], _("median"), 0.42, "MAE")):
        plot.line([centre, centre], [0, height], STYLES[name][0], width=1, dash="dot")
        plot.label(centre, height, f"{word} {fmt(centre)}", STYLES[name][0], side="above", size=15)
    plot.points()
    plot.markers(plot.xy[row, 0], plot.xy[row, 1], ERROR, symbol="circle-open", size=22)
    return plot


def _slopes(fits: dict[str, Fit]) -> str:
    slopes = {name: fit.line.coef[0] for name, fit in fits.items()}
    return _("The slope is {MSE} under MSE, {MAE} under MAE and {Huber} under Huber's loss.", **slopes)


def _centres(fits: dict[str, Fit]) -> str:
    centres = {name: fit.line.intercept for name, fit in fits.items()}
    return _("MSE is least at the mean, {MSE}; MAE at the median, {MAE}; Huber's loss at {Huber}.", **centres)


def _share_lines(fits: dict[str, Fit], row: int, delta: float) -> list[Worked]:
    r = {name: num(fit.residuals[row]) for name, fit in fits.items()}
    beyond = abs(fits["Huber"].residuals[row]) > delta
    formulas = {
        "MSE": (r"\frac{r^2}{\sum r_i^2}", r["MSE"] ** 2),
        "MAE": (r"\frac{{|r|}}{\sum {|r_i|}}", abs(r["MAE"])),
        "Huber": (r"\frac{\delta\,({|r|} - \delta/2)}{\sum \ell(r_i)}", delta * (abs(r["Huber"]) - delta / 2))
        if beyond
        else (r"\frac{r^2/2}{\sum \ell(r_i)}", 0.5 * r["Huber"] ** 2),
    }
    lines = []
    for name, (formula, own) in formulas.items():
        label, whole = _("Share of {loss}", loss=name), fits[name].losses.sum()
        if whole:
            lines.append(Worked(label, formula, frac(own, whole), fits[name].shares[row], ask=name == "MSE"))
        else:
            lines.append(Worked(_("Every point is on the {loss} line", loss=name), r"\sum \ell(r_i)", result=0))
    return lines


def _centre_lines(problem: Problem, y: Floats, fits: dict[str, Fit], row: int, step: int) -> list[Worked]:
    ordered, n, moved = np.sort(y), len(y), {"row": problem.rows[row] + 1, "value": y[row]}
    mean, median = fits["MSE"].line.intercept, fits["MAE"].line.intercept
    average = frac(num(np.delete(y, row).sum()) + y[row], n)
    if n % 2:
        middle, pair = rf"y_{{({n // 2 + 1})}}", None
    else:
        middle = rf"\frac{{y_{{({n // 2})}} + y_{{({n // 2 + 1})}}}}{{2}}"
        pair = frac(num(ordered[n // 2 - 1]) + ordered[n // 2], 2)
    below, above = int(np.sum(fits["MSE"].residuals < 0)), int(np.sum(fits["MSE"].residuals > 0))
    balance = r"\frac{n_{<} - n_{>}}{n}"
    return [
        Worked(
            _("Mean, with row {row} at {value}", **moved), r"\frac{1}{n}\sum y_i", average, mean, ask=step in _ASK_MEAN
        ),
        Worked(_("Median, with row {row} at {value}", **moved), middle, pair, median, ask=step == _ASK_MEDIAN),
        Worked(_("The slope of MAE at the mean"), balance, frac(num(below) - above, n), (below - above) / n),
    ]


def code(problem: Problem, settings: Settings) -> str:
    delta = literal(huber_delta(problem, settings))
    if settings.mode == "centre":
        return f"""
            from scipy.optimize import brentq

            values, delta = X[:, 0], {delta}
            pull = lambda c: np.clip(values - c, -delta, delta).sum()  # 0 where Huber's loss is least
            huber = brentq(pull, values.min(), values.max())
            result = {{"MSE": values.mean(), "MAE": np.median(values), "Huber": huber}}
            print(result)
        """
    return f"""
        from scipy.optimize import least_squares
        from sklearn.linear_model import LinearRegression, QuantileRegressor

        fits = {{"MSE": LinearRegression().fit(X, y), "MAE": QuantileRegressor(quantile=0.5, alpha=0).fit(X, y)}}
        result = {{name: (fit.coef_[0], fit.intercept_) for name, fit in fits.items()}}
        residuals = lambda line: line[0] * X[:, 0] + line[1] - y
        result["Huber"] = least_squares(residuals, result["MAE"], loss="huber", f_scale={delta}, ftol=1e-14).x
        print(result)  # slope and intercept
    """


LAB = undivided(
    id="outliers",
    order=1,
    title=N_("Outliers"),
    question=N_("Drag one point far away. Which loss lets it take the line along?"),
    needs=lambda settings: NEEDS[settings.mode],
    default_data=lambda settings: EXAMPLES[settings.mode],
    controls=(
        Choice(
            "mode",
            N_("What to fit"),
            "line",
            {"line": N_("A straight line"), "centre": N_("One number, with no feature")},
        ),
        LogScale(
            "epsilon",
            N_("Huber's δ, in units of the noise"),
            1.35,
            0.1,
            100,
            help=N_("The noise is taken as 1.4826 times the median absolute residual of the MAE fit."),
        ),
        Position("delta", N_("Huber's δ, typed in the target's units"), advanced=True),
    ),
    tries=(
        Try(
            N_("Drag it much further"),
            N_("The MSE line more than doubles its slope. The MAE line has not moved at all."),
            edits=(Edit("move", (13,), (9.1,), 80.0),),
        ),
        Try(
            N_("Far out sideways"),
            N_("A point far out in x has leverage: now even the MAE line goes through it."),
            edits=(Edit("move", (13,), (60.0,), 0.0),),
        ),
        Try(
            N_("A very large δ"),
            N_("Every residual is within δ, so Huber's line is the MSE line."),
            {"epsilon": 100.0},
        ),
        Try(
            N_("Mean against median"),
            N_("Play the steps: the mean follows the one long wait, and the median stays where it is."),
            {"mode": "centre"},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "A loss says what a miss costs, and its slope says how hard each point pulls on the fit.\n\n"
        "Under **mean squared error** (MSE) the pull grows with the residual, so one far point can outpull all the "
        "rest. Under **mean absolute error** (MAE) every point off the line pulls equally hard: only its side counts. "
        "A far point still holds much of the MAE, but moving it further off leaves the fit alone. **Huber's loss** "
        "is squared up to $\\delta$ and straight beyond, so the pull is capped at $\\delta$.\n\n"
        "With no feature, MSE is least at the mean and MAE at the median.\n\n"
        "None of the three is safe from a point far out in $x$, whose **leverage** multiplies its pull on the slope."
    ),
    derivation=N_(
        "Predict one number $c$, and set the derivative of each loss to 0.\n\n"
        "$$\\frac{d}{dc}\\sum (y_i - c)^2 = -2\\sum (y_i - c) = 0 \\quad\\Rightarrow\\quad c = \\bar y$$\n\n"
        "$$\\frac{d}{dc}\\sum |y_i - c| = \\#\\{y_i < c\\} - \\#\\{y_i > c\\}$$\n\n"
        "The second changes sign where as many points lie on each side: at the median. For Huber's loss the "
        "condition is $\\sum \\mathrm{clip}(y_i - c, -\\delta, \\delta) = 0$.\n\n"
        "For a line, least MAE is a linear programme, which is solved exactly. A best line can always be found "
        "that passes through two of the points."
    ),
    symbols={
        "r": N_("the ringed point's residual: its value less the prediction"),
        "\\ell(r)": N_("one point's loss"),
        "\\delta": N_("the residual at which Huber's loss turns from squared to straight"),
        "c": N_("the one number predicted for every row"),
        "n_{<},\\ n_{>}": N_("how many values lie below the prediction, and above it"),
        "y_{(k)}": N_("the k-th smallest value"),
    },
    related=("regression/fit", "regression/likelihood", "svm/fragility"),
    paper=Try("", "", {"mode": "centre"}, data=EXAMPLES["centre"]),
)
