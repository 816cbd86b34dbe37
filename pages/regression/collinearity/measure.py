"""How far each coefficient swings: its VIF, with the correlation matrix and the condition number."""

from dataclasses import replace

import numpy as np

from byhand.engine.linear.collinearity import Collinearity, measure
from byhand.engine.linear.refits import seesaw
from byhand.figures import Axis, Plot, shading
from byhand.figures.theme import INK, MODEL, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, const, frac, operand, sqrt
from byhand.lab.brevity import short, window
from byhand.lab.counters import COLUMN
from byhand.lab.origins import solved

from ..shared import EVERY_COLUMN, least_squares, not_unique, tick_of
from ..working import Fit
from .seesaw import seesaw_plot

HIGH_VIF = 10
_REFITS = 30
_BESIDE = {"vif": N_("Variance inflation factors"), "correlations": N_("Correlation matrix")}
_MOST_NUMBERED = 8
_MOST_NAMED = 12
_ALL_EXPLAINED = 1e10  # a VIF, beyond which R² rounds to 1


def scene(problem: Problem, settings: Settings) -> Scene:
    model = least_squares(problem)
    found = problem.cached("collinearity", lambda: measure(model.factors_))
    fit, how = Fit.of(problem), _("A singular value of the centred columns, each of length 1, from LAPACK's SVD.")
    ratio = frac(solved(found.largest, how), solved(found.smallest, how)) if found.smallest else _unbounded()
    condition = Worked(_("Condition number"), r"\sigma_{\max} / \sigma_{\min}", ratio, found.condition)

    can_swing = bool(found.smallest and model.solution_.freedom and model.solution_.rss)
    swings = seesaw(model, _REFITS) if can_swing else None

    def frame(step: int) -> Frame:
        j = step - 1
        name, vif, explained = problem.features[j], found.vif[j], found.explained[j]
        marks = [f"coefficient {step}"]
        inflation = Worked(
            _("VIF of {x}", x=short(name)), r"\frac{1}{1 - R_j^2}", _vif(fit, found, j), vif, marks=marks
        )
        growth = _("SE of {x} grows by", x=short(name))
        worked = [
            inflation,
            Worked(growth, r"\sqrt{\mathrm{VIF}}", sqrt(inflation.ref), np.sqrt(vif), ask=bool(vif < np.inf)),
            condition,
        ]
        caption = _(
            "The other columns explain {share:.1%} of the variance of {x}, so its SE is multiplied by {times}.",
            share=explained,
            x=name,
            times=np.sqrt(vif),
        )
        if np.isinf(vif):
            caption = _(
                "The data cannot fix a coefficient for {x}: it is constant, or other columns repeat it.", x=name
            )
        if not swings:
            return Frame([_matrix(problem, found, j), _bars(problem, found, j)], caption, worked)
        beside = _matrix if settings.beside == "correlations" else _bars
        return Frame([seesaw_plot(problem, j, swings), beside(problem, found, j)], caption, worked)

    return Scene(
        range(1, len(found.vif) + 1),
        frame,
        start=int(found.vif.argmax()) + 1,
        counter=COLUMN,
        notes=not_unique(problem, model),
    )


def _unbounded() -> Expr:
    return solved(np.inf, _("LAPACK's SVD finds a singular value of 0: a column is constant, or others repeat it."))


def _vif(fit: Fit, found: Collinearity, j: int) -> Expr:
    if np.isinf(found.vif[j]):
        return _unbounded()
    if found.vif[j] >= _ALL_EXPLAINED:
        return fit.sums.total(j, j, centred=True) * fit.inverse(j, j)
    if fit.sums.d == 1:  # no other column explains any of it
        return frac(1, 1 - const(0))

    def explained() -> Worked:
        line = Fit.on(fit.sums.explaining(j)).predictions.r_squared_line()
        label = _("R² of {x}, fitted as y on the other columns", x=fit.sums.names[j])
        return replace(line, label=label, result=found.explained[j])

    return frac(1, 1 - operand(found.explained[j], explained))


def _matrix(problem: Problem, found: Collinearity, j: int) -> Plot:
    d, r = len(found.vif), found.correlation
    at = np.arange(d, dtype=float)
    ticks = {float(k): short(problem.features[k], 16) for k in range(0, d, 1 + (d - 1) // _MOST_NAMED)}
    across, down = (
        Axis(range=(-0.5, d - 0.5), ticks=ticks),
        Axis(range=(0.5 - d, 0.5), ticks={-k: v for k, v in ticks.items()}),
    )
    plot = Plot(_("Correlations: orange is positive, blue is negative"), across, down)
    plot.layout["xaxis"]["tickangle"] = -35
    plot.paint(shading.value_image(r[::-1], -1, 1), at, -at[::-1], smooth=False)
    if d <= _MOST_NUMBERED:
        texts = ["" if np.isnan(v) else f"{round(v, 2) + 0:.2f}".replace("-", "−") for v in r.ravel().tolist()]
        plot.text(np.tile(at, d), -np.repeat(at, d), texts, size=13)
    left, right = -0.48, d - 0.52
    plot.line([left, right, right, left, left], np.array([1, 1, -1, -1, 1]) * 0.48 - j, INK, width=2)
    return plot


def _bars(problem: Problem, found: Collinearity, j: int) -> Plot:
    page = np.array(window(j, len(found.vif), 12))
    top = 3 * max(HIGH_VIF, found.vif[np.isfinite(found.vif)].max(initial=1))
    names = Axis(range=(page[-1] + 0.6, page[0] - 0.6), ticks={k: tick_of(problem, k) for k in page.tolist()})
    plot = Plot(_("Variance inflation factors"), Axis("", (0.8, top**1.2), log=True), names)
    vif = found.vif[page]
    colors = [MODEL if k == j else faded(MODEL, 0.35) for k in page]
    texts, marks = [fmt(v, 3) for v in vif], [f"coefficient {k + 1}" for k in page]
    plot.bars(page, np.minimum(vif, top) - 0.8, colors, base=0.8, text=texts, horizontal=True, marks=marks)
    plot.vline(HIGH_VIF, name=_("a common warning line"), opacity=0.6)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return """
        import statsmodels.api as sm
        from statsmodels.stats.outliers_influence import variance_inflation_factor

        Z = (X - X.mean(axis=0)) / X.std(axis=0)
        vif = [variance_inflation_factor(sm.add_constant(Z), j + 1) for j in range(Z.shape[1])]
        result = {"correlation": np.corrcoef(Z.T), "vif": vif, "condition": np.linalg.cond(Z)}
        print(result)
    """


VIEW = View(
    id="measure",
    title=N_("Variance inflation (VIF)"),
    question=N_("Why do the coefficients swing while the fit holds?"),
    needs=EVERY_COLUMN,
    default_data=DataChoice("cars"),
    controls=(Choice("beside", N_("Second plot"), "vif", _BESIDE),),
    tries=(
        Try(
            N_("Six series, one trend"),
            N_("In Longley's table, five of the six columns have a VIF above 10, and that of GNP is above 1,700."),
            data=DataChoice("longley"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Because the swings cancel. Under **multicollinearity** a column nearly repeats others, so the data fixes "
        "their joint effect, but not who gets the credit. When one coefficient comes out too high, the others come out "
        "too low, and predictions for similar rows hardly move.\n\n"
        "The **variance inflation factor** is $1/(1 - R_j^2)$, where $R_j^2$ comes from regressing column $j$ on the "
        "rest. Above 5 or 10 is a common warning. The top bars swing $\\sqrt{\\mathrm{VIF}}$ times as widely as the "
        "bottom ones. Pairwise correlations can miss a tie among three or more columns; the VIF does not."
    ),
)
