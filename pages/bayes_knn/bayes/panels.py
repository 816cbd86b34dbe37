"""The pictures of an account."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.bayes import Bell, Frequencies, GaussianNB
from byhand.engine.bayes.rule import posterior
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.theme import GREY, INK, MUTED, class_color, faded
from byhand.i18n import _, fmt
from byhand.lab import Sheet
from byhand.lab.brevity import short, window

from .account import Account, value_name

_MOST_CELLS = 4
_MOST_BARS = 5
_MOST_LEVELS = 6
_LETTERS_ACROSS = 72  # that fit in the panel's width
_LABEL_SPREAD = 1.3  # labels stand further apart than their bars, so that two fractions do not read as one
_CELL_WIDTH, _CELL_HEIGHT = 0.9, 0.56  # of a cell that is 1 by 1 with its labels


def table(account: Account, step: int) -> Sheet:
    """Filled in as far as this step."""
    shown = account.shown
    rows = [
        [account.condition(i) if i else _("Prior"), *(account.factor_text(k, i) if i <= step else "" for k in shown)]
        for i in range(account.last)
    ]
    done = step == account.last
    rows.append([_("Their product"), *(account.product_text(k) if done else "" for k in shown)])
    rows.append([_("Posterior"), *(fmt(account.posteriors[k, -1]) if done else "" for k in shown)])
    tints = {
        (len(rows) - 1, 1 + shown.index(k)): class_color(account.class_of(k)) for k in account.ranking[: int(done)]
    }
    marks = [*(f"step {i}" for i in range(account.last)), "product", "posterior"]
    header = [short(account.problem.target), *map(account.name, shown)]
    return Sheet(_("The factors, class by class"), header, rows, highlight=[step], tints=tints, marks=marks)


def belief(account: Account, step: int) -> Plot:
    """A bar of the classes' shares after each of the latest steps. The last frame starts again from the prior."""
    steps = list(window(step if step < account.last else 0, account.last, _MOST_BARS))
    ticks = [f"× {short(account.problem.features[i - 1], 18)}" if i else _("Prior") for i in steps]
    if step == account.last > _MOST_BARS:
        steps[-1], ticks[-1] = account.last - 1, "× " + _("{n} more", n=account.last - steps[-1])
    x, y = Axis(range=(0, 1), hidden=True), Axis(range=(len(steps) - 0.5, -0.5), ticks=ticks)
    plot = Plot(_("Each class's probability so far"), x, y)
    shares = account.posteriors[account.shown][:, [i for i in steps if i <= step]]
    for k, share, end in zip(account.shown, shares, shares.cumsum(axis=0), strict=True):
        text = [f"{p:.0%}" if p > 0.12 else "" for p in share]
        color = class_color(account.class_of(k))
        marks = ["" if i else f"factor {k} 0" for i in steps[: len(share)]]
        plot.bars(
            range(len(share)), share, color, base=end - share, text=text, inside=True, horizontal=True, marks=marks
        )
        plot.traces[-1]["constraintext"] = "none"
    return plot


def likelihoods(account: Account, step: int) -> Plot:
    """A small chart for each of the latest features, with the asked value marked. At the end, the most decisive."""
    features = list(window(step - 1, account.last - 1, _MOST_CELLS))
    if step == account.last:
        pulls = np.ptp(account.evidence.log_factors[account.ranking[:2], 1:].clip(min=-1e300), axis=0)
        features = sorted(np.argsort(-pulls, kind="stable")[:_MOST_CELLS].tolist())
    across = min(2, len(features))
    down = -(-len(features) // across)
    x, y = Axis(range=(-0.05, across - 0.05), hidden=True), Axis(range=(0.85 - down, 0.85), hidden=True)
    plot = Plot(_("How likely is each value in each class?"), x, y)
    for k in account.shown:
        plot.markers([], [], class_color(account.class_of(k)), account.name(k), symbol="square")
    corners = np.array([(cell % across, -(cell // across)) for cell in range(len(features))], dtype=float)
    for j, (left, foot) in zip(features, corners, strict=True):
        factor = account.model.factors_[j]
        if isinstance(factor, Frequencies):
            _frequencies(plot, account, j, factor, left, foot, lit=j < step)
        elif not factor.constant:
            _bells(plot, account, j, factor, left, foot, lit=j < step)
    plot.segments(corners, corners + np.array([_CELL_WIDTH, 0]), MUTED, width=1)
    titles = [_heading(account.condition(j + 1), _LETTERS_ACROSS // (2 * across)) for j in features]
    colors = [INK if j < step else MUTED for j in features]
    plot.text(corners[:, 0] + _CELL_WIDTH / 2, corners[:, 1] + 0.74, titles, colors, size=15)
    return plot


def plane(account: Account, step: int) -> Plot:
    """The points, shaded by the posterior so far, with each column's bell curves along its axis."""
    model, at = account.model, account.query.values
    assert isinstance(model, GaussianNB)
    bounds = account.problem.bounds.copy()
    bounds[:2, 0] -= 0.22 * np.ptp(bounds[:2], axis=1)  # room for the curves
    plot = DataPlot(replace(account.problem, bounds=bounds), _("Bell curves and the posterior"))
    joint = np.tile(model.class_log_prior_[:, None, None], (1, len(plot.ys), len(plot.xs)))
    for j, (along, other) in enumerate([(plot.xs, plot.ys), (plot.ys, plot.xs)]):
        bell = model.factors_[j]
        assert isinstance(bell, Bell)
        if j >= step or bell.constant:
            continue
        joint += np.expand_dims(bell.log_likelihood(along), 1 + j)
        places, heights = _curves(bell, account.shown, along[0], along[-1], at[j])
        heights = other[0] + 0.2 * (other[-1] - other[0]) * heights
        flip = 1 - 2 * j
        plot.segments(at, (at[j], other[0])[::flip], INK, width=1.2, dash="dot")
        for k, curve in zip(account.shown, heights, strict=True):
            color, mark = class_color(account.class_of(k)), np.interp(at[j], places, curve)
            xy, dot = (places, curve)[::flip], (at[j], mark)[::flip]
            plot.line(xy[0], xy[1], color)
            plot.markers(dot[0], dot[1], color, size=11)
            plot.mark([f"factor {k} {j + 1}"], dot[0], dot[1])
    shares = posterior(joint.reshape(len(joint), -1), model.class_log_prior_).reshape(joint.shape)
    plot.shade_classes(np.moveaxis(shares, 0, -1), model.classes_.tolist())
    plot.points(opacity=0.75)
    plot.probe(at)
    return plot


def _heading(condition: str, room: int) -> str:
    """A long "name = value" takes two lines."""
    if len(condition) <= room:
        return condition
    name, equals, value = condition.partition(" = ")
    return f"{short(name, room + 4)}\n{equals.lstrip()}{short(value, room)}"


def _curves(bell: Bell, shown: list[int], low: float, high: float, at: float) -> tuple[Floats, Floats]:
    """Places and heights (classes, places) with a peak of 1. Each bell adds its own places, so none is stepped over."""
    own = bell.mean[shown, None] + bell.sd[shown, None] * np.linspace(-4, 4, 33)
    places = np.unique(np.concatenate([np.linspace(low, high, 40), own.ravel(), [at]]).clip(low, high))
    logs = bell.log_likelihood(places)[shown]
    return places, np.exp(logs - logs.max())


def _bells(plot: Plot, account: Account, j: int, bell: Bell, left: float, foot: float, lit: bool) -> None:
    at, ends = account.query.values[j], account.problem.bounds[j]
    span = Axis.over("", ends, at, pad=0.12).range
    assert span
    places, heights = _curves(bell, account.shown, *span, at)
    across = (left, left + _CELL_WIDTH)
    xs, x = np.interp(places, span, across), np.interp(at, span, across)
    colors = [class_color(account.class_of(k)) for k in account.shown]
    for color, curve in zip(colors, foot + _CELL_HEIGHT * heights, strict=True):
        plot.line(xs, curve, color, opacity=1 if lit else 0.35)
    plot.text(np.interp(ends, span, across), [foot - 0.07] * 2, [fmt(end) for end in ends], MUTED)
    if lit:
        plot.segments((x, foot), (x, foot + _CELL_HEIGHT + 0.05), INK, width=1.2, dash="dot")
        marks = foot + _CELL_HEIGHT * heights[:, np.searchsorted(places, at)]
        plot.markers([x] * len(marks), marks, colors, size=11)
        plot.mark([f"factor {k} {j + 1}" for k in account.shown], x, marks)


def _frequencies(
    plot: Plot, account: Account, j: int, factor: Frequencies, left: float, foot: float, lit: bool
) -> None:
    asked, shown = account.level(j + 1), account.shown
    weight = np.where(np.arange(len(factor.levels)) == asked, np.inf, factor.counts.sum(axis=0))
    levels = np.sort(np.argsort(-weight, kind="stable")[:_MOST_LEVELS])
    slot = _CELL_WIDTH / len(levels)
    middles, width = left + slot * (np.arange(len(levels)) + 0.5), 0.84 * slot / len(shown)
    heights = factor.probabilities[shown][:, levels]
    heights = _CELL_HEIGHT * heights / (heights.max() or 1)
    chosen = (levels == asked) & lit
    plot.boxes(middles[chosen] - slot / 2, middles[chosen] + slot / 2, foot - 0.14, foot + 0.66, faded(GREY, 0.16))
    assert plot.x.range
    room = _LETTERS_ACROSS * width / plot.x.range[1]
    labelled = all(len(account.factor_text(k, j + 1)) <= room for k in shown)  # if not, the table has the numbers
    colors = [faded(class_color(account.class_of(k)), 1 if on else 0.35) for k in shown for on in chosen]
    text = [account.factor_text(k, j + 1) if on and labelled else "" for k in shown for on in chosen]
    at = middles + width * (np.arange(len(shown))[:, None] - (len(shown) - 1) / 2)
    marks = [f"factor {k} {j + 1}" if level == asked else "" for k in shown for level in levels]
    plot.bars(at, heights, colors, base=foot, width=width, marks=marks)
    apart = middles + _LABEL_SPREAD * (at - middles)
    plot.text(apart, foot + heights, text, size=14, position="top center")
    names = [
        short(value_name(account.problem, j, factor.levels[i]), int(_LETTERS_ACROSS * slot / plot.x.range[1]))
        for i in levels
    ]
    plot.text(middles, [foot - 0.07] * len(levels), names, [INK if on else MUTED for on in chosen])
