"""The pictures of EM's derivation. The log-likelihood is grey, a lower bound purple, and the gap between them red."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import subscript
from byhand.figures.clustering.gaussians import MixturePlot
from byhand.figures.plot import Side
from byhand.figures.theme import ERROR, GREEN, GREY, INK, MODEL, MUTED, class_color
from byhand.i18n import _

from .climb import theta_name
from .elbo import Elbo

_POINTS = 200


def terms(elbo: Elbo) -> Plot:
    """The two components, and the height of each at the worked row."""
    problem, heights = elbo.land.problem, np.exp(elbo.point.joint)
    plot, at = MixturePlot(problem, _("One row, two ways to make it")), problem.X[elbo.row]
    plot.points(colors=[GREY] * len(problem.X))
    plot.components(elbo.climb.steps[0].params)
    plot.vline(at[0], dash="dot")
    plot.markers([at[0]] * 2, heights, [class_color(0), class_color(1)], size=14)
    plot.markers(at[0], heights.sum(), INK, "p(x)", size=12)
    plot.probe(at, 0.9 * plot.top)
    return plot


def jensen(elbo: Elbo, *, has_chord: bool) -> Plot:
    """The logarithm at the worked row's two ratios and at their mean."""
    ratios, mean = elbo.ratios, float(np.exp(elbo.point.log_p))
    logs, low, high = np.log(ratios), 0.5 * ratios.min(), 1.2 * ratios.max()
    y = Axis.over("ln r", np.log([low, high]), pad=0.1)
    assert y.range
    plot = Plot(_("The logarithm is concave"), Axis(_("ratio r"), (-0.04 * high, high)), y)
    along = np.union1d(np.geomspace(low, high, _POINTS), np.linspace(low, high, _POINTS))
    plot.line(along, np.log(along), MUTED, "ln r", width=4)
    if has_chord:
        under = float(elbo.q @ logs)
        plot.line(ratios, logs, MODEL, _("chord"))
        plot.line([mean] * 2, [under, np.log(mean)], ERROR, _("gap"), width=4)
        plot.markers(mean, under, MODEL, _("mean of the logs"), symbol="triangle-up", size=15)
        plot.mark(["chord"], mean, under)
    plot.markers(mean, np.log(mean), INK, _("log of the mean"), size=12)
    plot.mark(["curve"], mean, np.log(mean))
    plot.markers(ratios, logs, [class_color(0), class_color(1)], size=10 + 14 * np.sqrt(elbo.q))
    plot.mark(["ratio 0", "ratio 1"], ratios, logs)
    for k, weight in enumerate(elbo.q):
        name = _("{r}, with weight {q}", r="r" + subscript(k + 1), q=weight)
        is_larger = k == ratios.argmax()
        offset = np.ptp(y.range) * (0.05 if is_larger else -0.05)
        plot.text(ratios[k], logs[k] + offset, [name], size=14, position="middle left" if is_larger else "middle right")
    return plot


def bowl(elbo: Elbo, *, at_posterior: bool) -> Plot:
    """The worked row's gap for every q."""
    trials = np.linspace(0.001, 0.999, _POINTS)
    gaps, gap = elbo.divergences(trials), float(elbo.divergences(elbo.trial))
    x = Axis(_("q(z = 1), the weight put on component 1"), (-0.03, 1.03))
    plot = Plot(_("The gap, for each choice of q"), x, Axis.over(_("gap (KL)"), gaps, [0], pad=0.1))
    plot.line(trials, gaps, ERROR, width=3)
    plot.line([elbo.trial] * 2, [0, gap], ERROR, width=1, dash="dot")
    plot.handle("trial", elbo.trial, gap, value="{x}", label=_("trial q"))
    if at_posterior:
        plot.markers(elbo.point.gamma[0], 0, INK, _("the posterior: no gap"), symbol="star", size=20)
    return plot


def loose(elbo: Elbo) -> Plot:
    """The bound that the trial q gives."""
    land, theta = elbo.land, elbo.theta(0)
    floor = elbo.trial_floor(elbo.climb.steps[0].params)
    plot = _likelihood(elbo, floor)
    _curve(plot, land.thetas, land.floors(elbo.trial_floor), MODEL, _("ELBO with the trial q"))
    plot.line([theta] * 2, [floor, elbo.level(0)], ERROR, _("gap"), width=4)
    plot.markers(theta, floor, MODEL, symbol="triangle-up", size=14)
    return plot


def touching(elbo: Elbo, *held: float) -> Plot:
    """The bound that the E-step gives."""
    plot = _likelihood(elbo, *held)
    _curve(plot, elbo.land.thetas, elbo.land.floors(elbo.climb.bound(0)), MODEL, _("ELBO after the E-step"))
    return plot


def expected(elbo: Elbo, *, has_tangent: bool = False, has_top: bool = False) -> Plot:
    """Q under the bound, from which it differs by a constant."""
    land, theta, entropy = elbo.land, elbo.theta(0), elbo.climb.bound(0).entropy
    height = elbo.floor(0) - entropy
    plot = touching(elbo, height)
    _curve(plot, land.thetas, land.floors(elbo.climb.bound(0)) - entropy, GREEN, "Q")
    if has_top:
        plot.vline(elbo.theta(1), INK, theta_name(1), width=1.5)
        tops = [elbo.floor(1), elbo.floor(1) - entropy]
        plot.markers([elbo.theta(1)] * 2, tops, [MODEL, GREEN], symbol="triangle-up", size=14)
    elif has_tangent:
        reach = 0.06 * np.ptp(land.thetas) * np.array([-1, 1])
        plot.line(theta + reach, height + elbo.slope().result * reach, INK, _("tangent"), width=2)
        plot.markers(theta, height, GREEN, size=11)
    else:
        plot.line([theta] * 2, [height, elbo.floor(0)], INK, _("entropy H"), width=4)
    return plot


def rising(elbo: Elbo, *, reaches_likelihood: bool, has_gain: bool = False) -> Plot:
    """From the touching point to the bound's top, and from there up to the likelihood."""
    plot, before, after = touching(elbo), elbo.theta(0), elbo.theta(1)
    plot.line([before, after], [elbo.level(0)] * 2, GREY, width=1.5, dash="dot")
    plot.line([after] * 2, [elbo.floor(0), elbo.floor(1)], MODEL, _("the bound's gain"), width=6, opacity=0.5)
    plot.markers(after, elbo.floor(1), MODEL, symbol="triangle-up", size=14)
    if reaches_likelihood:
        plot.line([after] * 2, [elbo.floor(1), elbo.level(1)], ERROR, _("gap"), width=4)
        plot.markers(after, elbo.level(1), INK, size=11)
    if has_gain:
        inwards: Side = "left" if after > elbo.land.thetas.mean() else "right"
        gain = round(elbo.level(1) - elbo.level(0), 9)
        above = elbo.level(1) + 0.09 * np.ptp(elbo.land.levels)
        plot.label(after, above, _("ln L gains {gain}", gain=gain), side=inwards)
    return plot


def _likelihood(elbo: Elbo, *held: float) -> Plot:
    plot = elbo.land.plot(elbo.theta(0), [elbo.level(0), *held])
    plot.line(elbo.land.thetas, elbo.land.levels, MUTED, "ln L", width=5)
    plot.markers(elbo.theta(0), elbo.level(0), INK, size=11)
    return plot


def _curve(plot: Plot, thetas: Floats, heights: Floats, color: str, name: str) -> None:
    assert plot.y.range
    deepest = 3 * plot.y.range[0] - 2 * plot.y.range[1]
    plot.line(thetas, np.maximum(heights, deepest), color, name, width=3)
