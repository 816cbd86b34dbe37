"""Each weight read as an odds ratio, in the user's units."""

import numpy as np
from scipy.special import expit

from byhand.engine.arrays import Floats, Ints
from byhand.engine.svm.logistic import probabilities
from byhand.figures import Axis, Plot
from byhand.figures.theme import INK, MODEL, class_color, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import SCALE, Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import Expr, const, exp, frac, maximum, minimum, operand
from byhand.lab.brevity import short
from byhand.lab.counters import COLUMN
from byhand.lab.origins import Origin
from byhand.lab.script import literal

from ..common import line_of, with_stop
from ..working import Linear
from .controls import ALL_COLUMNS, EXAM, PENALTY
from .fit import fitted
from .panels import chance_axis
from .scripts import fit_script
from .working import sigmoid_line

_MOST_SHOWN = 12
_LARGEST_LOG = 200


def increments(problem: Problem) -> Floats:
    """One unit of each column, or a power of ten where one unit is far more or less than the column's spread."""
    spread = problem.X.std(axis=0)
    ordinary = (
        ((spread > 0.2) & (spread < 30)) | (np.ptp(problem.X, axis=0) == 0) | np.isin(problem.X, (0, 1)).all(axis=0)
    )
    return np.where(ordinary, 1, 10 ** np.round(np.log10(np.where(ordinary, 1, spread))))


def scene(problem: Problem, settings: Settings) -> Scene:
    model = fitted(problem, settings.C)
    w, b = line_of(model)
    per_unit, steps = w / problem.scaler.sd, increments(problem)
    logs = np.clip(per_unit * steps, -_LARGEST_LOG, _LARGEST_LOG)
    shown = np.argsort(-np.abs(per_unit) * problem.X.std(axis=0), kind="stable")[:_MOST_SHOWN]
    means, at_means = problem.X.mean(axis=0), float(problem.Z.mean(axis=0) @ w + b)

    def frame(step: int) -> Frame:
        j = shown[step - 1]
        ratio, name = np.exp(logs[j]), problem.features[j]
        p0, p1 = expit(np.clip(at_means, -_LARGEST_LOG, _LARGEST_LOG) + np.array([0, logs[j]]))
        worked = _lines(problem, Linear.of_logistic(model), j, steps[j], at_means)
        caption = _(
            "Adding {step} to {column}, with the other columns fixed, multiplies the odds of {name} by {ratio}.",
            step=steps[j],
            column=name,
            name=problem.classes[1],
            ratio=ratio,
        )
        axis = Axis.over(name, problem.bounds[j], [means[j] + steps[j]])
        assert axis.range
        curve, along = (
            Plot(_("With the other columns at their means"), axis, chance_axis(problem)),
            np.linspace(*axis.range, 120),
        )
        curve.line(along, probabilities(at_means + per_unit[j] * (along - means[j])[None])[:, 1], MODEL)
        curve.line([means[j], means[j] + steps[j]], [p0, p1], INK, shape="hv", width=1.5, dash="dot")
        curve.markers([means[j], means[j] + steps[j]], [p0, p1], INK)
        curve.mark(["before", "after"], [means[j], means[j] + steps[j]], [p0, p1])
        curve.text(
            [means[j], means[j] + steps[j]],
            [p0, p1],
            ["p₀  ", "p₁  "],
            size=15,
            position="top left" if logs[j] >= 0 else "bottom left",
        )
        return Frame(
            [_ratio_plot(problem, shown, logs, steps, j), curve],
            with_stop(caption, model),
            worked,
        )

    notes = [_("The {k} columns with the largest effect are shown.", k=len(shown))] * (len(shown) < len(w))
    if np.isfinite(settings.C):
        notes.append(_("The penalty pulls the ratios towards 1. C = ∞ gives the maximum-likelihood ones."))
    return Scene(range(1, len(shown) + 1), frame, start=1, counter=COLUMN, notes=notes)


def _lines(problem: Problem, linear: Linear, j: int, step: float, at_means: float) -> list[Worked]:
    name, marks = problem.features[j], [f"column {j}"]
    weight, lines = linear.w[j], []
    if problem.scaled:
        numbers = frac(weight, problem.cells.spread(j))
        lines.append(Worked(_("Weight for one unit"), r"\beta = w / \sigma", numbers, numbers.value(), marks=marks))
        weight = lines[0].ref
    power = _bounded(weight * _increment(name, step))
    ratio = Worked(_("Odds ratio"), r"e^{\beta \Delta}", exp(power), np.exp(power.value()), marks=marks)
    score = _bounded(operand(at_means, lambda: _score_at_means(problem, linear, at_means)))
    p = sigmoid_line(_("Probability at the columns' means"), score, ["before"])
    q = Worked(
        _("Probability of the other class"),
        r"1 - p_0 = \frac{1}{1 + e^{s}}",
        frac(1, 1 + exp(score)),
        expit(-score.value()),
    )
    odds = Worked(
        _("Odds after adding {step} to {column}", step=step, column=short(name)),
        r"\frac{p_1}{1 - p_1} = e^{\beta \Delta} \frac{p_0}{1 - p_0}",
        ratio.ref * frac(p.ref, q.ref),
        np.exp(score.value() + power.value()),
        ask=True,
        marks=["after"],
    )
    return [*lines, ratio, odds]


def _bounded(log_odds: Expr) -> Expr:
    if abs(log_odds.value()) <= _LARGEST_LOG:
        return log_odds
    return minimum(log_odds, const(_LARGEST_LOG)) if log_odds.value() > 0 else maximum(log_odds, const(-_LARGEST_LOG))


def _increment(column: str, step: float) -> Expr:
    def origin() -> Origin:
        if step == 1:
            return Origin("cell", _("One unit of “{column}”.", column=column))
        return Origin("cell", _("The power of ten nearest to the standard deviation of “{column}”.", column=column))

    return operand(step, origin)


def _score_at_means(problem: Problem, linear: Linear, score: float) -> Worked:
    cells = problem.cells
    if problem.scaled:
        label = _("Score at the columns' means, which are 0 once standardised")
        return Worked(label, "s = b", linear.b, score, marks=["before"])
    numbers = linear.score([cells.mean(j) for j in range(len(linear.w))])
    return Worked(_("Score at the columns' means"), r"s = w^\top \bar x + b", numbers, score, marks=["before"])


def _ratio_plot(problem: Problem, shown: Ints, logs: Floats, steps: Floats, current: int) -> Plot:
    reach = 1.5 * max(0.5, float(np.abs(logs[shown]).max()))
    far = float(f"{np.exp(0.7 * reach):.1g}")
    ticks = {-float(np.log(far)): "÷" + fmt(far), 0.0: "×1", float(np.log(far)): "×" + fmt(far)}
    names = [f"{short(problem.features[j])}  +{fmt(steps[j])}" for j in shown]
    title = _("Odds ratios for {name}", name=problem.classes[1])
    plot = Plot(
        title,
        Axis(_("odds ratio, on a log scale"), (-reach, reach), ticks=ticks),
        Axis("", (len(shown) - 0.4, -0.6), ticks=names),
    )
    colors = [faded(class_color(int(logs[j] > 0)), 1 if j == current else 0.4) for j in shown]
    plot.bars(
        np.arange(len(shown)),
        logs[shown],
        colors,
        horizontal=True,
        width=0.55,
        text=["×" + fmt(np.exp(logs[j]), 3) for j in shown],
        marks=[f"column {j}" for j in shown],
    )
    plot.vline(0, INK, dash="solid")
    return plot


def code(problem: Problem, settings: Settings) -> str:
    per_unit = "model.coef_[0] / sd" if problem.scaled else "model.coef_[0]"
    return fit_script(settings, f"np.exp({per_unit} * {literal(increments(problem))})")


VIEW = View(
    id="odds",
    title=N_("Odds ratios"),
    question=N_("What does each weight say about the odds?"),
    needs=ALL_COLUMNS,
    default_data=EXAM,
    controls=(PENALTY, SCALE),
    scene=scene,
    code=code,
    explanation=N_(
        "Adding 1 to a column multiplies the **odds** $p / (1 - p)$ by $e^\\beta$, where $\\beta$ is its weight "
        "and the other columns stay fixed. That factor is the **odds ratio**. Above 1, the column speaks for the "
        "second class, and below 1 against it.\n\n"
        "The ratio is the same everywhere, because the score is the log-odds and is linear. The change in "
        "probability is not: it is largest near $p = \\tfrac12$. An odds ratio of 2 does not mean twice as likely, "
        "unless $p$ is small."
    ),
)
