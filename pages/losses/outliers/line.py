"""The best line under each loss, as one point moves away."""

from dataclasses import replace

import numpy as np

from byhand.engine.errors import InputError
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.losses.outliers import STYLES
from byhand.figures.theme import ERROR, MUTED
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Edit, Needs, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.script import literal

from .controls import DELTA, EPSILON, huber_delta
from .fits import Fit
from .slide import slide_scene
from .working import Stop


def scene(problem: Problem, settings: Settings) -> Scene:
    if not np.ptp(problem.X):
        raise InputError(
            N_("“{column}” never varies, so a line has no slope. Choose another column, or no feature."),
            column=problem.features[0],
        )
    return slide_scene(problem, settings, _tell, _("Share of the pull on the slope"))


def _tell(stop: Stop) -> tuple[Plot, str, list[Worked]]:
    picture = _lines_plot(replace(stop.problem, y=stop.y), stop.fits, stop.row, stop.home)
    return picture, _slopes(stop.fits), _share_lines(stop)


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


def _slopes(fits: dict[str, Fit]) -> str:
    slopes = {name: fit.line.coef[0] for name, fit in fits.items()}
    return _("The slope is {MSE} under MSE, {MAE} under MAE and {Huber} under Huber's loss.", **slopes)


def _share_lines(stop: Stop) -> list[Worked]:
    huber = r"\delta\,({|r|} - \delta/2)" if stop.is_beyond(stop.row) else "r^2/2"
    formulas = {
        "MSE": r"\frac{r^2}{\sum r_i^2}",
        "MAE": r"\frac{{|r|}}{\sum {|r_i|}}",
        "Huber": rf"\frac{{{huber}}}{{\sum \ell(r_i)}}",
    }
    lines = []
    for name, formula in formulas.items():
        fit, whole, marks = stop.fits[name], stop.whole_loss(name), [stop.problem.rows[stop.row], name]
        if fit.losses.any():
            label, numbers = _("Share of {loss}", loss=name), frac(stop.loss(name, stop.row), whole)
            lines.append(Worked(label, formula, numbers, fit.shares[stop.row], ask=name == "MSE", marks=marks))
        else:
            lines.append(Worked(_("Every point is on the {loss} line", loss=name), r"\sum \ell(r_i)", whole, 0))
    return lines


def code(problem: Problem, settings: Settings) -> str:
    delta = literal(huber_delta(problem, settings))
    return f"""
        from scipy.optimize import least_squares
        from sklearn.linear_model import LinearRegression, QuantileRegressor

        fits = {{"MSE": LinearRegression().fit(X, y), "MAE": QuantileRegressor(quantile=0.5, alpha=0).fit(X, y)}}
        result = {{name: (fit.coef_[0], fit.intercept_) for name, fit in fits.items()}}
        residuals = lambda line: line[0] * X[:, 0] + line[1] - y
        result["Huber"] = least_squares(residuals, result["MAE"], loss="huber", f_scale={delta}, ftol=1e-14).x
        print(result)  # slope and intercept
    """


VIEW = View(
    id="line",
    title=N_("A straight line"),
    question=N_("Which loss is robust to an outlier: MSE, MAE or Huber?"),
    needs=Needs(task="regression", features=1, max_rows=2000),
    default_data=DataChoice("stray-point"),
    controls=(EPSILON, DELTA),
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
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "**MAE** and **Huber's loss** resist an outlier in $y$, and **MSE** does not. A loss's slope is how hard a "
        "point pulls on the fit. Under MSE the pull grows with the residual, so one far point can outpull all the "
        "rest. Under MAE every point off the line pulls equally hard, so moving it further changes nothing. Huber's "
        "loss is squared up to $\\delta$ and straight beyond, which caps the pull.\n\n"
        "None of the three is safe from a point far out in $x$, whose **leverage** multiplies its pull on the slope. "
        "Drag a point and see."
    ),
)
