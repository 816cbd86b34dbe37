"""A line through one column, from a table of sums: of x, y, x² and xy, or of their deviations."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.errors import InputError
from byhand.figures.theme import INK
from byhand.i18n import N_, _
from byhand.lab import Choice, DataChoice, Frame, Givens, Method, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.outline import Block, Entry, Math, Outline, RowByRow, Section
from byhand.lab.worked import Mark
from byhand.lazy import lazy

from ..predictions import Predictions
from ..rows import CASE, CASE_NAMES, ROW, clicked, new_case, worked_row
from ..shared import named
from ..sums import ONES, Y, sum_of
from ..working import Fit, intercept_line
from .example import NEEDS
from .picture import fit_picture, picture, square_notes
from .script import code
from .solution import answer, case_lines, fitted_equation, quality_lines, quality_sections, residual_conventions
from .working import is_far

_LISTED_ROWS = 30


@dataclass(frozen=True, eq=False)
class Line:
    fit: Fit
    centred: bool  # whether the sums are of deviations

    @lazy
    def predictions(self) -> Predictions:
        return replace(self.fit.predictions, coefficient=self._coefficient)

    def first_lines(self) -> list[Worked]:
        sums = self.fit.sums
        return [sums.mean_line(j) if self.centred else sums.total_line(ONES, j) for j in (0, Y)]

    def product_sums(self) -> list[Worked]:
        return [self.fit.sums.total_line(0, k, self.centred) for k in (0, Y)]

    def slope(self) -> Worked:
        line = self.fit.slope_line(0) if self.centred else self.fit.slope_by_raw_sums()
        return replace(line, label=_("Least-squares slope"))

    def intercept(self) -> Worked:
        return intercept_line(self.fit.sums, self.fit.beta, self._coefficient)

    def _coefficient(self, k: int) -> Expr:
        return operand(self.fit.beta[k], self.slope if k else self.intercept)


def scene(problem: Problem, settings: Settings) -> Scene:
    fit, case = Fit.of(problem), new_case(problem, settings)
    if not fit.model.rank_:
        raise InputError(N_("“{x}” is the same in every row, so no slope can be found."), x=problem.features[0])
    is_forced = settings.sums == "raw" and bool(is_far(fit.sums.table).any())
    line = Line(fit, settings.sums == "deviations" or is_forced)
    predictions, row = line.predictions, worked_row(problem, settings)

    def frame(step: int) -> Frame:
        plot = (
            picture(problem, fitted_equation(predictions), fit.beta, squares=step == 4)
            if step > 2
            else picture(problem, _("The rows"))
        )
        if step == 1:
            caption = _("First the means of x and y.") if line.centred else _("First add up x, and add up y.")
            worked = line.first_lines()
        elif step == 2:
            caption = _("Each row gives a square and a product, and each of those columns is added up.")
            worked = line.product_sums()
        elif step == 3:
            caption = _("The sums give the slope. The line goes through the means, which gives the intercept.")
            plot.markers(fit.sums.means[0], fit.sums.means[Y], INK, _("the means"), symbol="cross", size=16)
            worked = [replace(line.slope(), ask=True), line.intercept()]
        else:
            caption = _("The fit is {equation}.", equation=fitted_equation(predictions))
            worked = [*(case_lines(predictions, case) or [predictions.fitted_line(row)]), *quality_lines(predictions)]
            plot = fit_picture(problem, predictions, case) if case else plot
        return Frame([plot, _sheet(line, step)], caption, worked)

    notes = square_notes(problem)
    if is_forced:
        notes.append(_("The values lie so far from 0 that raw sums would lose their digits, so deviations are used."))
    return Scene(
        range(1, 5),
        frame,
        start=4 if case or settings.row else 3,
        counter=named(N_("x and y"), N_("the products"), N_("the line"), N_("the residuals")),
        notes=notes,
        in_effect={"sums": "deviations"} if is_forced else {},
        works=clicked(problem),
        outline=lambda: _outline(replace(line, fit=replace(fit, sums=replace(fit.sums, tabled=True))), case, frame),
    )


def _sheet(line: Line, step: int) -> Sheet:
    sums, r = line.fit.sums, line.predictions.residuals
    columns = {"x": sums.table[:, 0], "y": sums.table[:, Y]}
    if step == 4:
        columns |= {"ŷ": line.predictions.fitted, "r": r, "r²": r**2}
    elif step > 1 and line.centred:
        x, y = sums.deviations.T
        columns |= {"x − x̄": x, "y − ȳ": y, "(x − x̄)²": x**2, "(x − x̄)(y − ȳ)": x * y}
    elif step > 1:
        columns |= {"x²": columns["x"] ** 2, "xy": columns["x"] * columns["y"]}
    listed = np.column_stack(list(columns.values()))[:_LISTED_ROWS].tolist()
    rows = [["Σ", *map(sum_of, columns.values())], *([sums.cells.name(i), *row] for i, row in enumerate(listed))]
    rows += [["…"] * len(rows[0])] * (len(r) > _LISTED_ROWS)
    marks: list[Mark] = ["total", *sums.cells.rows[:_LISTED_ROWS].tolist()]
    title = _("The table of sums: x = {x}, y = {y}", x=sums.names[0], y=sums.names[Y])
    return Sheet(
        _("The table of sums") if sums.names == ["x", "y"] else title,
        [_("row"), *columns],
        rows,
        highlight=[0],
        marks=marks,
    )


def _outline(line: Line, case: Sequence[Expr], frame_at: Callable[[int], Frame]) -> Outline:
    sums, centred = line.fit.sums, line.centred

    def row(i: int) -> list[Entry]:
        first = [sums.deviation_line(i, j) if centred else sums.entry(i, j) for j in (0, Y)]
        return [*first, *(sums.product_line(i, 0, k, centred) for k in (0, Y))]

    def table() -> list[Block]:
        header = [Math(sums.deviation_line(0, j).formula if centred else sums.symbol(j)) for j in (0, Y)]
        header += [Math(sums.product_symbol(0, k, centred)) for k in (0, Y)]
        totals = [sum_of(column) for column in (sums.deviations if centred else sums.table).T]
        totals += [total.result for total in line.product_sums()]
        tabulated = RowByRow("", header, sums.cells, row, totals=totals)
        first = line.first_lines()
        return [*first, tabulated, *line.product_sums()] if centred else [tabulated, *first, *line.product_sums()]

    def coefficients() -> list[Block]:
        return [line.slope(), _("The line goes through the means, which gives the intercept."), line.intercept()]

    sections = [Section(_("The table of sums"), table), Section(_("Slope and intercept"), coefficients)]
    sections += quality_sections(line.predictions, lambda: frame_at(4).panels[0])
    conventions = [
        _("The line is ŷ = β₀ + β₁x, where x is “{x}” and y is “{y}”.", x=sums.names[0], y=sums.names[Y]),
        *residual_conventions(),
    ]
    return Outline(sections, lambda: answer(line.predictions, case), conventions=conventions)


def _one_column(givens: Givens) -> Mapping[str, str]:
    columns = [name for name in givens.table.columns if name != givens.names] if givens.table else []
    if len(columns) > 2:
        template = N_("A table of sums takes one x and one y, not {n} columns. The normal equations take several.")
        raise InputError(template, n=len(columns))
    return {}


VIEW = View(
    id="table",
    title=N_("Table of sums"),
    question=N_("How do four sums give the slope and the intercept?"),
    needs=replace(NEEDS, features=1),
    default_data=DataChoice("paper-line", n=5),
    controls=(
        Choice(
            "sums", N_("Add up"), "raw", {"raw": N_("x, y, x² and xy"), "deviations": N_("Deviations from the means")}
        ),
        CASE,
        ROW,
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "In **simple linear regression**, the slope is the covariance of $x$ and $y$ divided by the variance of $x$. "
        "Both come from four sums: of $x$, $y$, $x^2$ and $xy$. Deviations from the means give the same slope, as "
        "$S_{xy}/S_{xx}$, and lose fewer digits when the values are large.\n\n"
        "The line always goes through the point of the means, so the intercept is $\\bar y - \\beta_1 \\bar x$. The "
        "slope is in units of $y$ per unit of $x$. The intercept is the prediction at $x = 0$, which may be far from "
        "the data."
    ),
    methods=(
        Method(
            id="least-squares",
            title=N_("Least squares, by sums"),
            hint=N_("Type x and y, as two columns, two rows or points."),
            example="x: 1 2 3 4 5\ny: 2 4 5 4 5",
            asks=("sums", "case"),
            named={"case": CASE_NAMES},
            read=_one_column,
        ),
    ),
)
