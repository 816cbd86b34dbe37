"""The pictures of XGBoost's derivation in which a leaf's weight runs across."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.theme import BLUE, ERROR, GREEN, GREY, INK, MODEL, ORANGE, PINK, faded
from byhand.i18n import _, fmt
from byhand.lab.controls import format_number
from byhand.lab.problem import spread

from .objective import TRIAL, Objective

_COLORS = (GREEN, PINK)
_POINTS = 81
_MOST_ROWS = 60


class Parabolas(Plot):
    """`curves` has one for each leaf, over `weights_of(objective)`."""

    def __init__(self, objective: Objective, title: str, y: Axis, curves: Floats) -> None:
        self.objective, self.w = objective, weights_of(objective)
        super().__init__(title, Axis(_("leaf weight w"), (self.w[0], self.w[-1])), y)
        self.hline(0, GREY, dash="solid", width=1)
        for curve, color, name in zip(curves, _COLORS, (_("left leaf"), _("right leaf")), strict=False):
            self.line(self.w, curve, color, name, width=3.5)

    def trials(self, heights: Floats) -> "Parabolas":
        left, right = map(format_number, self.objective.trial)
        for j, value in enumerate((f"{{x}},{right}", f"{left},{{x}}")):
            self.handle(TRIAL, float(self.objective.trial[j]), float(heights[j]), value=value, color=_COLORS[j])
        self.markers([], [], INK, _("trial weight: drag it"), symbol="circle-open", size=12, under=True)
        return self


def weights_of(objective: Objective) -> Floats:
    reach = max(1.7 * np.abs(objective.best).max(), 1.15 * np.abs(objective.trial).max()) or 1
    return np.linspace(-reach, reach, _POINTS)


def penalty_plot(objective: Objective) -> Plot:
    def penalty(w: Floats) -> Floats:
        return objective.working.gamma + objective.reg_lambda * w**2 / 2

    curve = penalty(weights_of(objective))
    y = Axis.over(_("penalty"), 0, curve, pad=0.1)
    plot = Parabolas(objective, _("What one leaf pays"), y, np.empty(0))
    plot.line(plot.w, curve, MODEL, "γ + ½λw²", width=3.5)
    return plot.trials(penalty(objective.trial))


def rows_plot(objective: Objective) -> Plot:
    """Each row's parabola, less its constant."""
    rows, w = spread(len(objective.g), _MOST_ROWS), weights_of(objective)
    curves = np.outer(objective.g[rows], w) + np.outer(objective.h[rows], w**2) / 2
    y = Axis.over(_("change in the row's loss"), curves)
    plot = Parabolas(objective, _("A parabola for each row"), y, np.empty(0))
    for is_kind, color, name in ((objective.g[rows] >= 0, BLUE, "g ≥ 0"), (objective.g[rows] < 0, ORANGE, "g < 0")):
        if is_kind.any():
            plot.lines(w, curves[is_kind], faded(color, 0.8), name, width=2)
    for trial, color in zip(objective.trial, _COLORS, strict=True):
        plot.vline(trial, color, dash="dot")
    return plot.trials(np.zeros(2))


def costs_plot(objective: Objective) -> Parabolas:
    w = weights_of(objective)
    at_trial = np.array([objective.cost(j, objective.trial[j]) for j in (0, 1)])
    depth = -min(float(objective.cost(j, objective.best[j])) for j in (0, 1)) or 1
    y = Axis(_("the leaf's part of the objective"), (-1.3 * depth, max(1.1 * depth, 1.2 * at_trial.max())))
    curves = np.array([objective.cost(j, w) for j in (0, 1)])
    return Parabolas(objective, _("A parabola for each leaf"), y, curves)


def trial_plot(objective: Objective, *, tangents: bool = False) -> Parabolas:
    plot = costs_plot(objective)
    heights = np.array([objective.cost(j, objective.trial[j]) for j in (0, 1)])
    if tangents:
        run = np.array([-0.3, 0.3]) * plot.w[-1]
        slopes = [objective.slope(j).result for j in (0, 1)]
        x, y = objective.trial[:, None] + run, heights[:, None] + np.outer(slopes, run)
        plot.lines(x, y, INK, _("tangent"), dash="dash", width=2)
    return plot.trials(heights)


def lowest_plot(objective: Objective, *, depths: bool = False, unsplit: bool = False) -> Plot:
    plot = costs_plot(objective)
    lows = [(w, float(objective.cost(j, w)), _COLORS[j]) for j, w in enumerate(objective.best)]
    if unsplit:
        G, H = objective.G.sum(), objective.H.sum() + objective.reg_lambda
        plot.line(plot.w, G * plot.w + H * plot.w**2 / 2, MODEL, _("one leaf for all rows"), width=3.5)
        lows.append((-G / H, -(G**2) / H / 2, MODEL))
    for w, low, color in lows:
        plot.line([w, w], [0, low], color, dash="solid" if depths else "dot", width=2)
        plot.markers(w, low, color, symbol="diamond", size=14)
    w, low, colors = zip(*lows, strict=True)
    texts = [fmt(value) for value in low] if depths else [f"w* = {fmt(value)}" for value in w]
    plot.text(w[:2], low[:2], [f"\n{text}" for text in texts[:2]], colors[:2], size=15, position="bottom center")
    return plot


def gain_plot(objective: Objective) -> Plot:
    """From the score of one leaf down to that of two, as a waterfall."""
    one, two, gamma = objective.score_unsplit().settled, objective.score().settled, objective.working.gamma
    saved = one - two + gamma
    names = [_("one leaf"), _("better fit"), _("one more γ"), _("two leaves")]
    y = Axis.over(_("structure score (lower is better)"), 0, one, two, one - saved, pad=0.14)
    plot = Plot(_("What the split saves, and what it costs"), Axis(range=(-0.6, 3.6), ticks=names), y)
    plot.hline(0, GREY, dash="solid", width=1)
    heights = [one, -saved, gamma, two]
    plot.lines(np.arange(3)[:, None] + [-0.35, 1.35], np.array([[one], [one - saved], [two]]), INK, width=1, dash="dot")
    colors, base = [MODEL, GREY, ERROR, MODEL], [0, one, one - saved, 0]
    plot.bars(range(4), heights, colors, base=base, text=[fmt(height) for height in heights])
    return plot
