"""A product term: the slope along one column depends on the other."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.bases import Interaction
from byhand.figures import Axis, Plot
from byhand.figures.theme import INK, MODEL, ramp
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Frame, Position, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, matrix, operand
from byhand.lab.brevity import short
from byhand.lab.origins import setting

from ..shared import named, probe_notes
from ..sums import Sums
from ..working import Fit, by_qr
from .controls import ONE_COLUMN
from .curves import error_sentence
from .script import pipeline_script


def scene(problem: Problem, settings: Settings) -> Scene:
    X, y, (first, second) = problem.X, problem.y, map(short, problem.features)
    fits = problem.cached("interaction", lambda: [Interaction.fit(X, y, product) for product in (False, True)])
    span = problem.bounds[1]
    at = float(np.clip(np.quantile(X[:, 1], 0.7) if settings.held is None else settings.held, *span))
    levels = np.unique(np.quantile(X[:, 1], [0.05, 0.95]))
    effects = Axis.over(_("slope of {x}", x=problem.features[0]), *(fit.effect(span) for fit in fits), 0, pad=0.2)
    shown, colors = problem.shown, ramp(X[problem.shown, 1], *span)

    def frame(step: int) -> Frame:
        fit = fits[step - 1]
        betas, effect = fit.betas, float(fit.effect(np.array([at]))[0])
        across, up = Axis.over(problem.features[0], problem.bounds[0]), Axis.over(problem.target, problem.bounds[2])
        plot = Plot(_("Coloured by {x}", x=second), across, up)
        plot.markers(X[shown, 0], y[shown], colors, size=float(np.interp(len(y), [30, 2000], [9, 4])), under=True)
        plot.mark(problem.rows[shown], X[shown, 0], y[shown])

        def along(level: float) -> Floats:
            return fit.predict(np.column_stack([problem.bounds[0], [level, level]]))

        for level, color in zip(levels, ramp(levels, *span), strict=True):
            plot.line(problem.bounds[0], along(level), color, f"{second} = {fmt(level, 3)}", width=3.5)
        plot.line(problem.bounds[0], along(at), INK, _("probe"), dash="dash")
        marginal = Plot(_("Marginal effect"), Axis.over(problem.features[1], span), effects)
        marginal.hline(0)
        marginal.line(span, fit.effect(span), MODEL, width=3.5)
        marginal.handle("held", at, effect, value="{x}", label=_("probe"))
        model = r"\hat y = \beta_0 + \beta_1 x_1 + \beta_2 x_2" + r" + \beta_3 x_1 x_2" * (step == 2)
        label = _("Slope of {x} at {z} = {at}", x=first, z=second, at=at)
        marginal.mark(["probe"], at, effect)
        beta = _coefficients(problem, fit)
        slope = beta[1] + beta[3] * setting("held", at, marks=["probe"]) if step == 2 else beta[1]
        worked = [
            Worked(_("Model"), model),
            Worked("", r"\beta^\top", matrix([beta]), betas[None, : 2 + step]),
            Worked(label, r"\beta_1 + \beta_3 x_2", slope, effect, ask=True)
            if step == 2
            else Worked(label, r"\beta_1", slope, effect),
        ]
        which = _("With the product term.") if step == 2 else _("With no product term.")
        errors = error_sentence(fit.error(X, y), fit.error(problem.X_test, problem.y_test))
        return Frame([plot, marginal], f"{which} {errors}", worked)

    notes = probe_notes(settings.held, at)
    if fits[1].model.rank_ != 3:
        notes.append(
            _("These rows cannot tell the two columns and their product apart: the coefficients are not unique.")
        )
    return Scene([1, 2], frame, counter=named(N_("no interaction"), N_("with interaction")), notes=notes)


def _coefficients(problem: Problem, fit: Interaction) -> list[Expr]:
    """They open to least squares on the columns as they stand, with their product as a third."""
    d, cells, X = fit.model.n_features_in_, problem.cells, problem.X
    columns = np.column_stack([X, X[:, 0] * X[:, 1]])[:, :d]
    plain = Sums.of(problem)

    def cell(i: int, j: int) -> Expr:
        return cells.x(i, j) if j < 2 else operand(columns[i, j], lambda: plain.product_line(i, 0, 1))

    def line(k: int) -> Worked:
        raw = Fit.on(Sums.over(problem, columns, cell, [*problem.features, "x₁x₂"][:d]))
        found = raw.coefficient_line(k)
        return found if raw.is_invertible else replace(found, numbers=by_qr(fit.betas[k]), result=fit.betas[k])

    return [operand(beta, partial(line, k)) for k, beta in enumerate(fit.betas[: d + 1])]


def code(problem: Problem, settings: Settings) -> str:
    return pipeline_script(problem, "PolynomialFeatures", "interaction_only=True, include_bias=False")


VIEW = View(
    id="interaction",
    title=N_("Interaction"),
    question=N_("How can the effect of one column depend on the value of another?"),
    needs=replace(ONE_COLUMN, features=2, editable=False),
    default_data=DataChoice("crop"),
    controls=(Position("held", N_("Value of the second column")),),
    tries=(
        Try(
            N_("It depends"),
            N_("With little water, more fertiliser goes with a smaller harvest; with much water, with a larger one."),
            {"held": 1.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Through an **interaction term**: the product $x_1 x_2$, added as one more column. Without it, the lines for "
        "different values of $x_2$ are parallel. With it they fan out, and $x_1$ has no single slope. Its **marginal "
        "effect** is $\\beta_1 + \\beta_3 x_2$, which can even change sign.\n\n"
        "So $\\beta_1$ alone is only the slope where $x_2 = 0$, which may lie outside the data. Centre the columns to "
        "make it the slope at the mean. Keep both **main effects** in the model beside their product."
    ),
)
