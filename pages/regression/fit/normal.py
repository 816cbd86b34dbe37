"""The normal equations on every column, with or without a ridge penalty."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from byhand.engine.linear import LinearRegression, Ridge
from byhand.engine.linear.base import without_noise
from byhand.figures.theme import MODEL
from byhand.i18n import N_, _
from byhand.lab import (
    Choice,
    DataChoice,
    Frame,
    LogScale,
    Method,
    Problem,
    Scene,
    Settings,
    Sheet,
    Switch,
    View,
    Worked,
)
from byhand.lab.arithmetic import Expr, const, matrix
from byhand.lab.layouts import ABREAST
from byhand.lab.outline import Block, Outline, Section
from byhand.lab.script import literal

from ..predictions import Predictions, residuals_of
from ..rows import CASE, CASE_NAMES, ROW, clicked, new_case, worked_row
from ..shared import (
    EVERY_COLUMN,
    INTERCEPT,
    baseline_notes,
    least_squares,
    named,
    not_unique,
    own_intercept,
)
from ..sums import ONES, Sums, Y
from .picture import fit_picture
from .solution import answer, case_lines, fitted_equation, quality_lines, quality_sections, residual_conventions
from .system import MOST_BY_COFACTORS, MOST_BY_HAND, System

_MOST_LISTED = 12  # rows or columns of a matrix
_MOST_ON_STAGE = 4  # coefficients whose matrices fit beside the picture


def system_of(problem: Problem, settings: Settings) -> tuple[System, Predictions]:
    sums, has_intercept = replace(Sums.of(problem), is_numbered=True), settings.fit_intercept
    spares = has_intercept and not (settings.alpha and settings.penalise_intercept)
    # A penalised intercept is the weight of a column of ones.
    X = np.column_stack([np.ones(len(problem.y)), problem.X]) if has_intercept and not spares else problem.X
    model = Ridge(settings.alpha, spares) if settings.alpha else LinearRegression(spares)
    model = problem.cached(("normal", settings.alpha, has_intercept, spares), lambda: model.fit(X, problem.y))
    beta = np.append(model.intercept_, model.coef_)[-sums.d - 1 :]
    beta = np.where(without_noise(beta * np.append(1, np.abs(problem.X).max(axis=0)), np.ptp(problem.y)), beta, 0.0)
    solution = beta if has_intercept else beta[1:]
    system = System(sums, solution, has_intercept, settings.alpha, spares, settings.solve_by == "inverse")
    residuals = model.solution_.residuals if isinstance(model, LinearRegression) else residuals_of(sums, beta)
    return system, Predictions(sums, beta, lambda k: system.unknown(k - (not has_intercept)), residuals, has_intercept)


def scene(problem: Problem, settings: Settings) -> Scene:
    system, predictions = system_of(problem, settings)
    case, row = new_case(problem, settings), worked_row(problem, settings)

    def frame(step: int) -> Frame:
        if step < 4:
            caption, worked = (_gram, _moment, _solved)[step - 1](system)
        else:
            caption = _("The fit is {equation}.", equation=fitted_equation(predictions))
            worked = [*(case_lines(predictions, case) or [predictions.fitted_line(row)]), *quality_lines(predictions)]
        plot = fit_picture(problem, predictions, case)
        return Frame([plot, _sheet(system, step)], caption, worked)

    notes = baseline_notes(problem)
    if not system.is_by_hand:
        notes.append(_why_not_by_hand(system))
        notes += not_unique(problem, least_squares(problem)) if system.has_intercept and not system.alpha else []
    elif system.wants_inverse and not system.is_by_inverse:
        notes.append(
            _("With more than {p} coefficients, elimination takes the place of the inverse.", p=MOST_BY_COFACTORS)
        )
    return Scene(
        range(1, 5),
        frame,
        start=4 if case or settings.row else 3,
        counter=named("XᵀX", "Xᵀy", N_("the solution"), N_("the residuals")),
        layout=ABREAST,
        notes=notes,
        in_effect={"solve_by": "elimination"} if system.wants_inverse and not system.is_by_inverse else {},
        works=clicked(problem),
        outline=lambda: _outline(system, predictions, case, frame),
    )


def _why_not_by_hand(system: System) -> str:
    if system.size > MOST_BY_HAND:
        return _("With more than {p} coefficients, a library solves the equations.", p=MOST_BY_HAND)
    return _(
        "XᵀX has no usable inverse, so a library gives one best fit. "
        "A column is constant, repeats others or lies very far from 0, or there are too few rows."
    )


def _sheet(system: System, step: int) -> Sheet:
    sums = system.sums
    names = [_("intercept") if column is ONES else sums.names[column] for column in system.columns]
    if step == 3 and system.is_by_hand:
        equations = np.column_stack([system.augmented_line(0).result, system.solution]).tolist()
        title = _("The normal equations, one to a row, and their solution")
        header = [
            _("term"),
            *("× β" + "₀₁₂₃₄₅₆"[r + (not system.has_intercept)] for r in range(system.size)),
            "= Xᵀy",
            "β",
        ]
        tints = {(r, len(header) - 1): MODEL for r in range(system.size)}
        return Sheet(title, header, [[name, *row] for name, row in zip(names, equations, strict=True)], tints=tints)
    if step > 2:
        return Sheet(_("Coefficients"), [_("term"), "β"], [*zip(names, system.solution.tolist(), strict=True)])
    shown = np.column_stack([np.ones(len(sums.table))] * system.has_intercept + [sums.table])[: _MOST_LISTED * 2]
    header = [_("row"), *["1"] * system.has_intercept, *sums.names]
    rows = [[sums.cells.name(i), *row] for i, row in enumerate(shown.tolist())]
    rows += [["…"] * len(header)] * (len(sums.table) > len(shown))
    return Sheet(_("X, then y"), header, rows, marks=sums.cells.rows[: len(shown)])


def _gram(system: System) -> tuple[str, list[Worked]]:
    worked = [replace(system.sums.total_line(0, min(1, system.sums.d - 1)), ask=True)]
    if system.size <= _MOST_ON_STAGE:
        worked.append(system.ridge_line() if system.alpha else system.gram_line())
    return _("Each entry of XᵀX multiplies two columns of X, row by row, and adds up."), worked


def _moment(system: System) -> tuple[str, list[Worked]]:
    worked = [replace(system.sums.total_line(0, Y), ask=True)]
    worked += [system.moment_line()] if system.size <= _MOST_ON_STAGE else []
    return _("Each entry of Xᵀy multiplies one column of X by y, row by row, and adds up."), worked


def _solved(system: System) -> tuple[str, list[Worked]]:
    if not system.is_by_hand:
        shown = range(min(system.size, _MOST_ON_STAGE))
        return _why_not_by_hand(system), [
            Worked("", system.symbol(r), system.unknown(r), system.solution[r]) for r in shown
        ]
    if system.is_by_inverse:
        worked = [system.determinant_line()] if system.size > 1 else []
        worked.append(system.by_inverse_line())
        return _("The inverse of the matrix, times Xᵀy, gives every coefficient at once."), worked
    worked = [system.back_line(r) for r in reversed(range(system.size))][:_MOST_ON_STAGE]
    return _("Elimination leaves a triangle, which is solved from the last equation up."), worked


def _outline(
    system: System, predictions: Predictions, case: Sequence[Expr], frame_at: Callable[[int], Frame]
) -> Outline:
    sums, columns = system.sums, system.columns
    is_listed = system.size <= MOST_BY_HAND

    def design() -> list[Block]:
        rows = range(len(sums.table))
        X = matrix([[const(1) if j is ONES else sums.entry(i, j) for j in columns] for i in rows])
        y = matrix([sums.entry(i, Y) for i in rows])
        return [Worked(_("The columns"), "X", X, X.value()), Worked(_("The target"), "y", y, y.value())]

    def gram() -> list[Block]:
        pairs = [(j, k) for r, j in enumerate(columns) for k in columns[r:] if k is not None]
        lines = [sums.total_line(*pair) for pair in pairs]
        return [_gram(system)[0], *lines, system.gram_line(), *([system.ridge_line()] if system.alpha else [])]

    def moment() -> list[Block]:
        return [_moment(system)[0], *(sums.total_line(j, Y) for j in columns), system.moment_line()]

    def solving() -> list[Block]:
        if not system.is_by_hand:
            return [frame_at(3).panels[1]]
        return [_solved(system)[0], *system.solving_lines()]

    sections = [Section(_("X and y"), design)] if is_listed and len(sums.table) <= _MOST_LISTED else []
    sections += [Section("XᵀX", gram), Section("Xᵀy", moment)] if is_listed else []
    sections.append(Section(_("Solving the equations"), solving))
    tabled = replace(predictions, sums=replace(sums, tabled=True))
    sections += quality_sections(tabled, lambda: frame_at(4).panels[0])
    return Outline(sections, lambda: answer(tabled, case), conventions=_conventions(system))


def _conventions(system: System) -> list[str]:
    names = system.sums.names[:Y]
    if system.has_intercept:
        sentences = [_("X has a column of ones, for the intercept β₀, and then {columns}.", columns=names)]
    else:
        sentences = [_("X has the columns {columns}. No intercept is added.", columns=names)]
    if not system.alpha:
        sentences.append(_("The coefficients solve the normal equations XᵀXβ = Xᵀy."))
    elif system.spares_intercept:
        sentences.append(
            _(
                "Ridge makes RSS + λΣβⱼ² least, with λ = {alpha}. The intercept is not penalised, so "
                "(XᵀX + λD)β = Xᵀy, where D is I with a 0 in the intercept's place.",
                alpha=system.alpha,
            )
        )
    else:
        template = N_(
            "Ridge makes RSS + λΣβⱼ² least, with λ = {alpha} and every coefficient penalised, so (XᵀX + λI)β = Xᵀy."
        )
        sentences.append(_(template, alpha=system.alpha))
    return [*sentences, *residual_conventions()]


def code(problem: Problem, settings: Settings) -> str:
    system, _predictions = system_of(problem, settings)
    return f"""
        A = {"np.c_[np.ones(len(X)), X]" if system.has_intercept else "X"}
        penalty = {literal(settings.alpha)} * np.diag({literal(system.penalised.diagonal())})
        # This solves (AᵀA + penalty) β = Aᵀy, and copes where that has no single solution.
        beta = np.linalg.lstsq(np.r_[A, np.sqrt(penalty)], np.r_[y, np.zeros(len(penalty))], rcond=None)[0]
        result = {{"coefficients": beta, "rss": np.sum((y - A @ beta) ** 2)}}
        print(result)
    """


_EXAMPLE = "x1 x2 y\n1 1 4\n2 1 5\n1 2 7\n3 2 8\n3 4 13"

VIEW = View(
    id="normal",
    title=N_("Normal equations"),
    question=N_("How do the normal equations fit several columns at once?"),
    needs=EVERY_COLUMN,
    default_data=DataChoice("crop", n=12),
    controls=(
        Choice("solve_by", N_("Solve by"), "inverse", {"inverse": N_("The inverse"), "elimination": N_("Elimination")}),
        INTERCEPT,
        LogScale(
            "alpha", N_("λ, the ridge penalty"), 0.0, 1e-4, 1e4, also=(0.0,), help=N_("0 is plain least squares.")
        ),
        CASE,
        Switch(
            "penalise_intercept", N_("Penalise the intercept too"), False, when={"fit_intercept": True}, advanced=True
        ),
        ROW,
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "They give one linear equation for each coefficient, and solving them together fits every column at once: "
        "$X^\\top X\\beta = X^\\top y$. Each entry of $X^\\top X$ and $X^\\top y$ is a sum of products over the rows. "
        "On paper, use the inverse for two or three coefficients, and elimination for more.\n\n"
        "In **multiple regression**, each coefficient is its column's slope with the other columns held fixed. **Ridge "
        "regression** adds $\\lambda$ to the diagonal, usually sparing the intercept. That shrinks the coefficients, "
        "and gives one solution even when $X^\\top X$ has no inverse."
    ),
    methods=(
        Method(
            id="normal-equations",
            title=N_("Least squares, by the normal equations"),
            hint=N_("Type the table, with the target last. The column of ones is added for you."),
            example=_EXAMPLE,
            asks=("solve_by", "fit_intercept", "case"),
            named={"case": CASE_NAMES},
            read=own_intercept,
        ),
        Method(
            id="ridge",
            title=N_("Ridge regression, by its equations"),
            hint=N_("Type the table, with the target last, and λ."),
            example=f"{_EXAMPLE}\nλ = 1",
            settings={"alpha": 1.0},
            asks=("alpha", "solve_by", "fit_intercept", "penalise_intercept", "case"),
            named={"alpha": ("lambda", "λ", "alpha", "α", "正则化系数"), "case": CASE_NAMES},
            read=own_intercept,
        ),
    ),
)
