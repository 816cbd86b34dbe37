"""From the table to XᵀX, Xᵀy and the solution."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.base import without_noise
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, MODEL
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Edit, Frame, Problem, Scene, Settings, Sheet, Try, View, Worked
from byhand.lab.arithmetic import inv
from byhand.lab.brevity import short
from byhand.lab.origins import solved
from byhand.lab.worked import Mark

from ..shared import equation, least_squares, named, not_unique
from ..sums import ONES, Y, sum_of
from ..working import Fit, by_qr
from .example import EXAMPLE, NEEDS
from .picture import picture, square_notes
from .script import code
from .working import Working, right_angles

_LISTED_ROWS = 30
_STEPS = named(N_("the table"), "XᵀX", "Xᵀy", N_("the solution"), "QR", N_("the residuals"))


def scene(problem: Problem, settings: Settings) -> Scene:
    model, working = least_squares(problem), problem.cached("working", lambda: Working.of(problem))
    beta = np.append(model.intercept_, model.coef_)
    title = equation(short(problem.target), model.intercept_, model.coef_, map(short, problem.features))
    fit = working.fit(problem)

    def frame(step: int) -> Frame:
        caption, worked = (_table, _gram, _moment, _solved, _by_qr, _residuals)[step - 1](fit)
        plot = picture(problem, title, beta, squares=step == 6) if step > 3 else picture(problem, _("The rows"))
        if step < 4:
            return Frame([plot, _rows(problem, working, step)], caption, worked)
        is_valley = step == 6 and len(beta) == 2
        return Frame([plot, _valley(working) if is_valley else _readout(problem, beta)], caption, worked)

    notes = not_unique(problem, model) + square_notes(problem)
    if far := working.moved(problem):
        notes.append(_("In the sums, {columns} is measured from its first row, to keep its digits.", columns=far))
    return Scene(range(1, 7), frame, counter=_STEPS, notes=notes)


def _rows(problem: Problem, working: Working, step: int) -> Sheet:
    """X and y, with the products that this step adds up."""
    X, y, name = working.equations.design, working.equations.y, short(problem.features[0], 10)
    header = [_("row"), "1", *(short(feature, 14) for feature in problem.features), short(problem.target, 14)]
    columns = [*X.T, y]
    if step in (2, 3):
        header.append(f"{name}²" if step == 2 else f"{name} × {short(problem.target, 10)}")
        columns.append(X[:, 1] * (X[:, 1] if step == 2 else y))
    places = problem.rows[:_LISTED_ROWS].tolist()
    listed = zip(map(problem.row_name, places), *(column[:_LISTED_ROWS] for column in columns), strict=True)
    rows: list[list[object]] = [["Σ", *map(sum_of, columns)]] if step in (2, 3) else []
    marks: list[Mark] = [*["total"] * len(rows), *places]
    rows += [list(row) for row in listed] + [["…"] * len(header)] * (len(y) > _LISTED_ROWS)
    return Sheet(_("X, then y"), header, rows, highlight=[0] if step in (2, 3) else [], marks=marks)


def _readout(problem: Problem, beta: Floats) -> Sheet:
    target, names = short(problem.target), [short(name) for name in problem.features]
    if len(names) == 1:
        readings = [_("{y} per unit of {x}", y=target, x=names[0])]
    else:
        readings = [_("{y} per unit of {x}, at a fixed {z}", y=target, x=x, z=z) for x, z in (names, names[::-1])]
    rows = [["β₀", beta[0], _("{y} at {x} = 0", y=target, x=" = ".join(names))]]
    rows += [[symbol, *row] for symbol, *row in zip(("β₁", "β₂"), beta[1:], readings, strict=False)]
    return Sheet(_("What the coefficients say"), ["", _("value"), _("meaning")], rows)


def _valley(working: Working) -> Plot:
    """A slope that is off by δ adds δ²·Σ(x − x̄)² to the RSS."""
    solution, factors = working.solution, working.factors
    away = np.linspace(-1, 1, 61) * (np.sqrt(3 * solution.rss or solution.tss) or 1)
    slopes, heights = solution.coef[0] + away / factors.lengths[0], solution.rss + factors.rank * away**2
    plot = Plot(_("RSS at other slopes"), Axis.over(_("slope"), slopes, pad=0), Axis.over("RSS", heights, 0, pad=0.02))
    plot.line(slopes, heights, ERROR)
    plot.markers(solution.coef, [solution.rss], MODEL, _("least squares"), size=13)
    return plot


def _table(fit: Fit) -> tuple[str, list[Worked]]:
    n, p = fit.sums.table.shape
    model = r"\hat y = \beta_0 + \beta_1 x_1" + r" + \beta_2 x_2" * (p == 3)
    return _("X has {n} rows and {p} columns. Its column of ones carries the intercept.", n=n, p=p), [
        Worked(_("Model"), model),
        Worked(_("To make least"), r"\mathrm{RSS} = \|y - X\beta\|^2"),
        Worked(_("Normal equations"), r"X^\top X\,\beta = X^\top y"),
    ]


def _gram(fit: Fit) -> tuple[str, list[Worked]]:
    columns = [ONES, *range(fit.sums.d)]
    gram, sums = fit.sums.totals(columns, columns), r"n & \sum x_1 \\ \sum x_1 & \sum x_1^2"
    formula = r"X^\top X" + rf" = \begin{{bmatrix}} {sums} \end{{bmatrix}}" * (fit.sums.d == 1)
    return _("Each entry of XᵀX multiplies two columns of X, row by row, and adds up."), [
        replace(fit.sums.total_line(0, 0), ask=True),
        Worked("", formula, gram, gram.value()),
    ]


def _moment(fit: Fit) -> tuple[str, list[Worked]]:
    moment = fit.sums.totals([ONES, *range(fit.sums.d)], [Y])
    sums = r"\sum y \\ \sum x_1 y" + r" \\ \sum x_2 y" * (fit.sums.d == 2)
    return _("Each entry of Xᵀy multiplies one column of X by y, row by row, and adds up."), [
        replace(fit.sums.total_line(0, Y), ask=True),
        Worked("", rf"X^\top y = \begin{{bmatrix}} {sums} \end{{bmatrix}}", moment, moment.value()),
    ]


def _solved(fit: Fit) -> tuple[str, list[Worked]]:
    sums, columns = fit.sums, [ONES, *range(fit.sums.d)]
    if not fit.is_invertible:
        caption = _("XᵀX has no usable inverse: a column is constant, or all but repeats the other. QR still copes.")
        return caption, [Worked(_("A solution"), r"\beta", by_qr(fit.beta), fit.beta)]
    numbers = inv(sums.totals(columns, columns)) @ sums.totals(columns, [Y])
    worked = [Worked("", r"\beta = (X^\top X)^{-1} X^\top y", numbers, fit.beta)]
    if sums.d == 1:
        worked.append(replace(fit.slope_by_raw_sums(), ask=True))
    return _("Solving XᵀXβ = Xᵀy gives every coefficient at once."), worked


def _by_qr(fit: Fit) -> tuple[str, list[Worked]]:
    factors = fit.model.factors_
    worked = [Worked(_("Centred columns"), r"X_c = QR,\; Q^\top Q = I")]
    if not factors.null.size:
        how = _("From LAPACK's Householder QR of the centred columns, with y beside them.")
        R = solved(without_noise(factors.R, 1) * factors.lengths, how)
        numbers = inv(R) @ solved(without_noise(factors.rotated, factors.spread), how)
        worked.append(Worked(_("Slopes"), r"R^{-1} Q^\top y", numbers, fit.beta[1:]))
    worked.append(fit.coefficient_line(0))
    return _("The app itself solves by QR, which loses half as many digits to rounding as XᵀX does."), worked


def _residuals(fit: Fit) -> tuple[str, list[Worked]]:
    solution = fit.model.solution_
    worked = [replace(fit.predictions.rss_line(), ask=True)]
    if not solution.tss:
        return _("The target is constant, so the fit is flat and R² is undefined."), worked
    worked += [fit.predictions.r_squared_line(), *right_angles(fit)]
    n = len(solution.residuals)
    return _("The {n} squares add up to {rss}. No other coefficients give less.", n=n, rss=solution.rss), worked


VIEW = View(
    id="solve",
    title=N_("Solve it step by step"),
    question=N_("Which line makes the squared errors smallest, and how is it found?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(),
    tries=(
        Try(
            N_("One far point"),
            N_("One added point owns more than half of the RSS, and it cuts the slope by more than a fifth."),
            edits=(Edit("add", at=(9.5,), target=0.0),),
        ),
        Try(
            N_("A plane through penguins"),
            N_("At a fixed bill length, each millimetre of flipper goes with about 48 g more body mass."),
            data=DataChoice("penguins", drawn=("flipper_length_mm", "bill_length_mm")),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "The line of **ordinary least squares** (OLS). A **residual** $r = y - \\hat y$ is how far a point lies above "
        "the line, and OLS makes the **residual sum of squares** as small as it can be: the total area of the squares. "
        "A point twice as far away costs four times as much.\n\n"
        "No search is needed. The sum is a bowl over the coefficients, and at its bottom the **normal equations** "
        "$X^\\top X\\beta = X^\\top y$ hold. Software solves them by QR. $R^2$ is the share of the variance of $y$ "
        "that the line explains."
    ),
    paper=Try("", "", data=DataChoice("paper-line", n=5)),
)
