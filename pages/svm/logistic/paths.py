"""The weights as the penalty loosens: L1 sets some to exactly 0, and L2 only shrinks them."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.svm import LogisticRegression
from byhand.figures import Axis, Plot
from byhand.figures.theme import CLASS_COLORS, GREY, INK, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import SCALE, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.brevity import short
from byhand.lab.layouts import ABREAST
from byhand.lab.script import literal

from ..common import with_stop
from ..working import Linear, abridged
from .controls import ALL_COLUMNS, EXAM, PENALTY

_MOST_NAMED = 6


def fit_path(problem: Problem, ladder: list[float], l1_ratio: float) -> list[LogisticRegression]:
    """Each fit starts from the one before."""
    models: list[LogisticRegression] = []
    for C in ladder:
        start = np.append(models[-1].coef_, models[-1].intercept_) if models else None
        models.append(LogisticRegression(C=C, l1_ratio=l1_ratio, start=start).fit(problem.Z, problem.y))
    return models


def scene(problem: Problem, settings: Settings) -> Scene:
    ladder = [C for C in PENALTY.ladder(settings.C) if np.isfinite(C)]
    lasso, ridge = problem.cached(
        ("paths", *ladder), lambda: [fit_path(problem, ladder, ratio) for ratio in (1.0, 0.0)]
    )
    l1, l2 = (np.array([model.coef_[0] for model in models]) for models in (lasso, ridge))
    named = np.argsort(-np.abs(l1).sum(axis=0), kind="stable")[:_MOST_NAMED]
    axis, lanes = _with_lanes(np.append(l1, l2), [problem.features[j] for j in named])

    def picture(title: str, mark: str, weights: Floats, k: int) -> Plot:
        plot = Plot(title, Axis.over(_("C (the penalty is strongest on the left)"), ladder, log=True, pad=0.03), axis)
        assert plot.x.range and axis.range
        plot.hline(0, width=1, dash="solid")
        if weights.shape[1] > len(named):
            plot.lines(ladder, np.delete(weights, named, axis=1).T, GREY, width=1, opacity=0.6)
        heading = 2 * lanes[0] - lanes[1]
        plot.boxes(*plot.x.range, axis.range[0], heading + 0.7 * (heading - lanes[0]), faded(GREY, 0.12))
        for j, color, lane in zip(named, CLASS_COLORS, lanes, strict=False):
            plot.line(ladder, weights[:, j], color)
            at = np.where(weights[:, j] == 0, ladder, np.nan)
            plot.line(plot.x.range, [lane, lane], color, width=1.5, opacity=0.6)
            plot.line(at, np.full(len(at), lane), color, width=9)
            plot.markers(at, np.full(len(at), lane), color, symbol="square", size=11)
        said = _("Bars: the weight is exactly 0") if (weights[:, named] == 0).any() else _("None of these is exactly 0")
        plot.text(ladder[0], heading, [said], size=14, position="middle right")
        plot.line([ladder[k]] * 2, [heading + 0.7 * (heading - lanes[0]), axis.range[1]], INK, width=1.5, dash="dash")
        plot.line([ladder[k]] * 2, [axis.range[0], (heading + lanes[0]) / 2], INK, width=1.5, dash="dash")
        plot.markers([ladder[k]] * len(named), weights[k, named], CLASS_COLORS[: len(named)], size=11)
        plot.mark([mark] * len(named), [ladder[k]] * len(named), weights[k, named])
        return plot

    def frame(step: int) -> Frame:
        k = step - 1
        a, b = l1[k], l2[k]
        sparse, shrunk = (Linear.of_logistic(models[k]).w for models in (lasso, ridge))
        worked = [
            Worked(
                _("L1 penalty"),
                r"\sum_j |w_j|",
                abridged(np.abs(a), lambda j: abs(sparse[j]), whole=_MOST_NAMED),
                np.abs(a).sum(),
                ask=True,
                marks=["L1"],
            ),
            Worked(
                _("L2 penalty"),
                r"\tfrac12 \sum_j w_j^2",
                frac(1, 2) * abridged(b * b, lambda j: shrunk[j] ** 2, whole=_MOST_NAMED),
                b @ b / 2,
                marks=["L2"],
            ),
        ]
        caption = _(
            "C = {C}. Weights that are exactly 0, out of {d}: {a} with L1, and {b} with L2.",
            C=ladder[k],
            d=len(a),
            a=int((a == 0).sum()),
            b=int((b == 0).sum()),
        )
        panels = [
            picture(_("Weights under L1 (lasso)"), "L1", l1, k),
            picture(_("Weights under L2 (ridge)"), "L2", l2, k),
        ]
        return Frame(panels, with_stop(caption, lasso[k], ridge[k]), worked)

    notes = [_("The paths end at C = {C}.", C=ladder[-1])] * (ladder[-1] < settings.C)
    return Scene.sweeping("C", ladder, min(settings.C, ladder[-1]), frame, layout=ABREAST, notes=notes)


def _with_lanes(weights: Floats, names: list[str]) -> tuple[Axis, Floats]:
    """An axis for the weights, and below them the heights of a lane for each name, and of one spare."""
    low, high = min(weights.min(), 0), max(weights.max(), 0)
    span = high - low or 1.0
    pitch = max(0.1, 0.025 * len(names)) * span
    lanes = low - pitch * (2.2 + np.arange(len(names) + 1))
    unit = float(f"{span / 4:.1g}")
    levels = unit * np.arange(np.ceil(low / unit), np.floor(high / unit) + 1) + 0.0
    ticks = {float(level): fmt(level) for level in levels}
    ticks |= {float(lane): short(name) for lane, name in zip(lanes, names, strict=False)}
    return Axis("", (lanes[-1] + pitch / 3, high + 0.06 * span), ticks=ticks), lanes


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from sklearn.linear_model import LogisticRegression

        C = {literal(min(settings.C, PENALTY.high))}
        l1 = LogisticRegression(C=C, l1_ratio=1, solver="saga", tol=1e-8, max_iter=100_000, random_state=0)
        l2 = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-10)
        result = {{"L1": l1.fit(X, y).coef_[0], "L2": l2.fit(X, y).coef_[0]}}
        print(result)
        print("L1 penalty:", np.abs(result["L1"]).sum(), "L2 penalty:", result["L2"] @ result["L2"] / 2)
    """


VIEW = View(
    id="paths",
    title=N_("L1 and L2 paths"),
    question=N_("How do L1 and L2 regularisation shrink the weights, and which sets some to 0?"),
    needs=replace(ALL_COLUMNS, max_width=60),
    default_data=EXAM,
    controls=(PENALTY, SCALE),
    tries=(
        Try(
            N_("L1 drops a column"),
            N_("Height plays no part in this data. L1 sets its weight to exactly 0, and L2 does not."),
            {"C": 0.2},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Both shrink the weights as $C$ falls, but only **L1** (the lasso penalty) sets some to exactly 0. It "
        "pulls with the same force however small a weight is, so a column that helps less than that is dropped. "
        "This selects features.\n\n"
        "**L2** (the ridge penalty) pulls in proportion to the weight, so its pull fades near 0, and weights "
        "become small but stay in the model. Read each **regularisation path** from right to left. The bars below "
        "it show the values of $C$ at which each weight is exactly 0."
    ),
)
