"""The pictures of one split."""

from typing import Any

import numpy as np

from byhand.engine.trees.impurity import entropy, gini, shares
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREY, INK, MODEL, MUTED, TEAL, class_color, class_symbol, faded
from byhand.figures.trees.margins import Margin
from byhand.i18n import _, fmt
from byhand.lab.brevity import short

from ..common.cart import CRITERIA
from .search import Search

_MOST_BARS = 24
_MOST_COUNTED = 10
_MARGIN = 0.42  # of the strips' height
# These are times the highest gain.
_HEADROOM = 1.3
_LIFT = 0.07  # of a label over its star


def data_picture(search: Search, i: int) -> Plot:
    return (_level_bars if search.is_text else _strips)(search, i)


def _strips(search: Search, i: int) -> Plot:
    """Each class in a strip along the column, with its count on either side of the threshold."""
    problem, classes, at = search.problem, search.names.classes, search.places[i]
    K, (low, high) = len(classes), search.axis.range or (0, 1)
    plot = Plot(_("Drag the threshold"), search.axis, Axis("", (K - 0.5, -0.5 - 0.22 * K), ticks={}))
    plot.boxes(low, at, K - 0.5, -0.5 - 0.22 * K, faded(GREY, 0.12))
    jitter = 0.66 * (search.x.argsort().argsort() * 0.618 % 1 - 0.5)  # the golden ratio keeps neighbours apart
    size = np.interp(len(problem.y), [30, 200, 2000], [11, 8, 4.5])
    for place, (k, name) in enumerate(classes.items()):
        rows = problem.y == k
        style: dict[str, Any] = {"symbol": class_symbol(k), "size": size, "opacity": 0.85, "under": True}
        plot.markers(search.x[rows], place + jitter[rows], class_color(k), name * (K <= _MOST_COUNTED), **style)
        plot.mark(problem.rows[rows], search.x[rows], place + jitter[rows])
    if K <= _MOST_COUNTED:
        x = np.repeat([low + 0.035 * (high - low), high - 0.035 * (high - low)], K)
        counts = [fmt(count) for count in search.own.children.totals[i].ravel()]
        plot.text(x, np.tile(np.arange(K), 2), counts, [class_color(k) for k in classes] * 2, size=18)
    plot.vline(at, INK, width=2.5, dash="solid")
    plot.handle("threshold", at, -0.5 - 0.04 * K, value="{x}", label=search.names.test(search.own.left(i)))
    return plot


def _level_bars(search: Search, i: int) -> Plot:
    """The class counts of each value, with those that go left on the left."""
    problem, left = search.problem, search.own.left(i)
    labels = [*(problem.levels[left.feature] or ()), _("blank")]
    counts = np.zeros((len(labels), len(problem.classes)))
    np.add.at(counts, (np.nan_to_num(search.x, nan=-1).astype(int), problem.y), 1)
    goes_left = np.append(np.isin(np.arange(len(labels) - 1), left.levels or ()), left.missing)
    commonest = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[:_MOST_BARS])
    shown = sorted((level for level in commonest if counts[level].any()), key=lambda level: not goes_left[level])
    top, edge = 1.2 * counts.sum(axis=1).max(), goes_left[shown].sum() - 0.5
    ticks = [short(labels[level], 14) for level in shown]
    x = Axis(problem.features[left.feature], (-0.5, len(shown) - 0.5), ticks=ticks)
    title = _("Left and right") if counts.any(axis=1).sum() <= _MOST_BARS else _("The commonest values, left and right")
    plot = Plot(title, x, Axis(_("number of rows"), (0, top), whole=True))
    below = counts[shown].cumsum(axis=1) - counts[shown]
    for k, name in search.names.classes.items():
        text = [fmt(count) if count > top / 14 else "" for count in counts[shown, k]]
        name *= len(problem.classes) <= _MOST_COUNTED
        plot.bars(range(len(shown)), counts[shown, k], class_color(k), name, base=below[:, k], text=text, inside=True)
    # A count takes a value's rows of one class together, so the first of them stands for their piece of the bar.
    codes = np.nan_to_num(search.x, nan=len(labels) - 1).astype(int)
    firsts = np.unique(np.column_stack([codes, problem.y]), axis=0, return_index=True)[1]
    firsts = firsts[np.isin(codes[firsts], shown)]
    at, ks = np.array([shown.index(code) for code in codes[firsts]]), problem.y[firsts]
    plot.mark_boxes(problem.rows[firsts], at - 0.35, at + 0.35, below[at, ks], below[at, ks] + counts[shown][at, ks])
    plot.vline(edge, INK, width=2.5, dash="solid")
    totals = [search.names.counts(side) for side in search.own.children.totals[i]]
    plot.text([(edge - 0.5) / 2, (edge + len(shown) - 0.5) / 2], [0.93 * top] * 2, totals, size=16)
    return plot


def draw_gains(plot: Plot, search: Search, i: int, *, unweighted: bool = False) -> None:
    """Above the strips of a numeric column, so that each gain stands in line with its threshold."""
    own, at, best = search.own, search.places, search.own.found.best
    top = max(own.best_gain, search.unweighted_gain.max() if unweighted else search.winner.best_gain) or 1
    margin = Margin.added_to(plot, 0, _HEADROOM * top, _MARGIN)
    if unweighted:
        plain = search.unweighted_gain.clip(0)
        plot.line(*margin.xy(at, plain), ERROR, _("gain by a plain mean"), width=2)
        plot.markers(*margin.xy(at[plain.argmax()], plain.max()), ERROR, symbol="star", size=15)
    else:
        name = _("best of all columns: {gain}", gain=search.winner.best_gain)
        plot.line(*margin.xy(search.axis.range or (), [top] * 2), MUTED, name, width=1.5, dash="dash")
    plot.line(*margin.xy(at, own.found.gain), MODEL, _("gain weighted by size") if unweighted else _("gain"), width=2.5)
    plot.markers(*margin.xy(at[best], own.best_gain), MODEL, symbol="star", size=15)
    plot.line(*margin.xy([at[i]] * 2, [0, own.found.gain[i]]), INK, width=1.5)
    plot.markers(*margin.xy(at[i], own.found.gain[i]), INK, size=7)
    if not unweighted:
        place = margin.xy([at[best]], [own.best_gain + _LIFT * top])
        plot.text(*place, [fmt(own.best_gain)], MODEL, position="top center")


def subset_gains(search: Search, i: int) -> Plot:
    """Of a text column's splits, both ways."""
    own, at = search.own, search.places
    y = Axis.over(_("gain"), [0], own.found.gain, search.unweighted_gain, pad=0.1)
    plot = Plot(_("Gain of each split"), search.axis, y)
    for gains, color, name in (
        (search.unweighted_gain, ERROR, _("plain mean")),
        (own.found.gain, MODEL, _("weighted by size")),
    ):
        plot.line(at, gains, color, name, width=2)
        plot.markers(at[gains.argmax()], gains.max(), color, symbol="star", size=14)
    plot.vline(at[i], INK, dash="solid")
    return plot


def area_picture(search: Search, i: int) -> Plot:
    """Each child is as wide as its share of the rows, so the shaded area is the weighted impurity."""
    own = search.own
    (edge, _rest), heights = shares(own.found.weight[i]), own.children.impurity[i]
    top = 1.25 * (own.children.impurity.max() or 1)
    plot = Plot(
        _("The two children"), Axis(_("share of the rows"), (0, 1)), Axis(_(CRITERIA[search.criterion]), (0, top))
    )
    plot.boxes([0, edge], [edge, 1], 0, heights, faded(GREY, 0.25), outline=GREY)
    plot.hline(search.before, MUTED, _("Before the split"))
    plot.hline(own.remainder[i], MODEL, _("weighted by size"), dash="solid", width=2.5)
    plot.hline(heights.mean(), ERROR, _("plain mean"), dash="solid", width=2.5)
    sizes = [f"n = {n}" for n in own.found.n_rows[i]]
    plot.text(np.clip([edge / 2, (1 + edge) / 2], 0.07, 0.93), [0.14 * top] * 2, sizes)
    return plot


def impurity_curves(search: Search, i: int) -> Plot:
    """Both measures against the share of the last class, and the chord between the children."""
    own, p = search.own, np.linspace(0, 1, 201)
    x = Axis(_("share of {name}", name=list(search.names.classes.values())[-1]), (-0.04, 1.04))
    plot, both = Plot(_("Impurity of two classes"), x, Axis(_("impurity"), (-0.06, 1.1))), np.column_stack([1 - p, p])
    plot.line(p, entropy(both), MODEL, _("Entropy"), width=3)
    plot.line(p, entropy(both) / 2, MODEL, _("half of the entropy"), width=1.5, dash="dot")
    plot.line(p, gini(both), TEAL, _("Gini index"), width=3)
    sides, parent = shares(own.children.totals[i])[:, -1], search.stump.value[0, -1]
    heights = own.children.impurity[i]
    plot.line(sides, heights, MUTED, width=2, dash="dash")
    plot.line([parent] * 2, [own.remainder[i], search.before], ERROR, _("gain"), width=5)
    plot.markers(sides, heights, INK, _("the two children"), size=7 + 16 * shares(own.found.weight[i]))
    plot.markers(parent, search.before, INK, _("Before the split"), symbol="star", size=15)
    return plot
