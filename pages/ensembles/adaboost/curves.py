"""The pictures of AdaBoost's derivation."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.plane import Plane
from byhand.figures.plot import Dash
from byhand.figures.theme import ERROR, GREEN, GREY, INK, MODEL, class_color, class_symbol, faded
from byhand.i18n import _, fmt

from .exponential import LARGEST_TRIAL, TRIAL, Exponential
from .rounds import weight_sizes

_POINTS = 101
_MOST_LABELLED = 10  # rows
_MOST_COUNTED = 4  # distinct margins
_HIGHEST_Z = 1.7
_OTHER_ERRORS: dict[float, Dash] = {0.1: "dot", 0.3: "dashdot", 0.5: "dash"}


def margins_plot(of: Exponential, *, moved: bool = False) -> Plot:
    """The rows on the loss curve. Those with one margin share a mark, whose area counts them."""
    after = of.margins + of.trial * of.agreement
    x = Axis.over(_("margin y f(x)"), of.margins, after, [-1, 1], pad=0.1)
    assert x.range
    grid = np.linspace(*x.range, _POINTS)
    plot = Plot(_("The exponential loss"), x, Axis(_("the row's loss"), (-0.05 * np.exp(-grid[0]), np.exp(-grid[0]))))
    plot.line([grid[0], 0, 0, grid[-1]], [1, 1, 0, 0], GREY, _("0-1 loss"), dash="dash", width=2)
    plot.line(grid, np.exp(-grid), INK, "exp(−y f)")
    if not moved:
        places, counts = _gathered(plot, of.margins, MODEL, _("rows"))
        if len(places) <= _MOST_COUNTED:
            plot.text(places, np.exp(-places), [f"\u2003\u2003n = {count}" for count in counts], position="top right")
        plot.mark(of.problem.rows, of.margins, np.exp(-of.margins))
        return plot
    _gathered(plot, of.margins, faded(GREY, 0.5), _("before"))
    for rows, color, name in ((~of.wrong, GREEN, _("right: + α")), (of.wrong, ERROR, _("wrong: − α"))):
        if rows.any():
            moves = np.unique(np.column_stack([of.margins[rows], after[rows]]).round(9), axis=0)
            plot.lines(moves, np.exp(-moves[:, :1]), faded(color, 0.7), width=1.5, dash="dot")
            plot.lines(moves[:, 1:], np.exp(-moves), faded(color, 0.7), width=1.5, dash="dot")
            _gathered(plot, after[rows], color, name)
    plot.mark(of.problem.rows, after, np.exp(-after))
    return plot


def _gathered(plot: Plot, margins: Floats, color: str, name: str) -> tuple[Floats, list[int]]:
    places, counts = np.unique(margins.round(9), return_counts=True)
    plot.markers(places, np.exp(-places), color, name, size=np.minimum(11 * np.sqrt(counts), 34), opacity=0.85)
    return places, counts.tolist()


def rows_plot(of: Exponential, weights: Floats, title: str, *, ringed: bool) -> Plot:
    """The data under the new stump, each row as large as its weight."""
    problem, tree = of.problem, of.working.fitted.rounds[of.m - 1].tree
    column = max(int(tree.feature[0]), 0)
    plot = Plane(problem, list(dict.fromkeys([column, *range(len(problem.features))])), title, headroom=0.15)
    sizes, shown = weight_sizes(of.working.fitted, weights, plot.point_size), problem.shown
    if ringed and not (tree.is_leaf[0] or problem.levels[column]):
        plot.border(column, float(tree.threshold[0]), plot.xy, MODEL, _("the stump"))
    for k, name in enumerate(problem.classes):
        rows = shown[problem.y[shown] == k]
        plot.dots(rows, class_color(k), name, symbol=class_symbol(k), size=sizes[rows], opacity=0.85)
    if ringed:
        rows = shown[of.wrong[shown]]
        plot.dots(rows, ERROR, _("misclassified"), symbol="circle-open", size=1.3 * sizes[rows] + 3)
    if len(weights) <= _MOST_LABELLED and len(problem.features) == 1:
        above = plot.xy[:, 1] + 0.09 * (plot.top - plot.floor)
        plot.text(plot.xy[:, 0], above, [fmt(weight, 2) for weight in weights])
    return plot


def _factor_axes(of: Exponential, title: str) -> tuple[Plot, Floats]:
    reach = min(max(1.5, 1.15 * of.trial, 1.6 * of.best if of.e else 0), LARGEST_TRIAL)
    y = Axis(_("Z, the factor on the loss"), (0, max(_HIGHEST_Z, 1.1 * of.factor().result)))
    plot = Plot(title, Axis(_("α, the weight of the classifier"), (0, reach)), y)
    plot.hline(1, GREY)
    return plot, np.linspace(0, reach, _POINTS)


def factor_plot(of: Exponential, *, tangent: bool = False, crossing: bool = False, least: bool = False) -> Plot:
    plot, alphas = _factor_axes(of, _("The loss against α"))
    right, wrong = of.part(False, alphas), of.part(True, alphas)
    plot.line(alphas, right, GREEN, _("right rows"))
    plot.line(alphas, wrong, ERROR, _("wrong rows"))
    plot.line(alphas, right + wrong, INK, _("their sum Z"), width=4)
    if crossing or least:
        Z = of.least_factor.result
        plot.line([of.best] * 2, [0, Z], MODEL, dash="dot", width=2)
        plot.markers(of.best, Z if least else Z / 2, MODEL, symbol="diamond", size=15)
        if least:
            plot.text([of.best], [Z], [f"\n\u2002Z = {fmt(Z)}"], MODEL, size=15, position="bottom right")
        return plot
    height = of.factor().result
    if tangent:
        run = np.array([-0.25, 0.25]) * alphas[-1]
        plot.line(of.trial + run, height + of.slope().result * run, MODEL, _("tangent"), dash="dash")
    plot.handle(TRIAL, of.trial, height, value="{x}", label=_("trial α"))
    return plot


def stumps_plot(of: Exponential) -> Plot:
    plot, alphas = _factor_axes(of, _("The smaller e, the lower the curve"))
    for e, dash in _OTHER_ERRORS.items():
        plot.line(
            alphas, (1 - e) * np.exp(-alphas) + e * np.exp(alphas), GREY, _("if e = {e}", e=e), dash=dash, width=2
        )
    plot.line(alphas, of.part(False, alphas) + of.part(True, alphas), INK, _("this stump"), width=4)
    plot.handle(TRIAL, of.trial, of.factor().result, value="{x}", label=_("trial α"))
    return plot


def alpha_plot(of: Exponential) -> Plot:
    errors = np.geomspace(min(0.005, of.e / 2), 0.5, _POINTS)
    alphas = np.log((1 - errors) / errors) / 2
    x, y = Axis(_("weighted error e"), (-0.01, 0.52)), Axis.over(_("α, the weight of the classifier"), alphas)
    plot = Plot(_("A better classifier weighs more"), x, y)
    plot.line(errors, alphas, INK, width=4)
    plot.line([-1, of.e, of.e], [of.best, of.best, -1], MODEL, dash="dot", width=2)
    plot.markers(of.e, of.best, MODEL, _("this stump"), symbol="diamond", size=15)
    return plot


def halves_plot(of: Exponential) -> Plot:
    x = Axis(range=(-0.6, 1.6), ticks=[_("before"), _("after")])
    plot = Plot(_("The mistakes come to weigh half"), x, Axis(_("share of the weight"), (0, 1.05)))
    wrong = np.array([of.e, of.updated[of.wrong].sum()])
    plot.bars([0, 1], wrong, faded(ERROR, 0.6), _("wrong rows"))
    plot.bars([0, 1], 1 - wrong, faded(GREEN, 0.6), _("right rows"), base=wrong)
    heights = np.concatenate([wrong / 2, (1 + wrong) / 2])
    plot.text([0, 1, 0, 1], heights, [fmt(share) for share in (*wrong, *(1 - wrong))], size=16)
    return plot
