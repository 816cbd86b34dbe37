"""The pictures of scored rows."""

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.evaluation import Counts
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, FAINT, GREEN, INK, MODEL, MUTED, class_color, class_symbol, faded
from byhand.i18n import _, fmt
from byhand.lab import Sheet
from byhand.lab.problem import spread

from .controls import THRESHOLD
from .scored import Scored

MOST_CUTS = 300  # that a curve is drawn through
UNIT = (-0.04, 1.04)

_MOST_IN_A_LANE = 500
_MOST_DOTTED = 41  # points of a curve
_BINS = 30
_PILE = 0.6  # of a lane's height. Its top is left to the counts.


def score_axis(scored: Scored, *also: float) -> Axis:
    return Axis.over(scored.column, scored.score, [scored.threshold_of(0), scored.chosen(None), *also], pad=0.04)


def lanes(scored: Scored, title: str, *also: float) -> Plot:
    """The rows along their scores, the negative above the positive, as in the confusion matrix."""
    across = score_axis(scored, *also)
    plot = Plot(title, across, Axis(_("actual class"), (0, 2.1), ticks={1.5: scored.other, 0.5: scored.name}))
    plot.hline(1, FAINT, dash="solid")
    for floor, k in enumerate((scored.k, 1 - scored.k)):
        rows = np.flatnonzero(scored.problem.y == k)
        rows = rows[spread(len(rows), _MOST_IN_A_LANE)]
        x, y = scored.score[rows], floor + 0.42 + _PILE * _piled(scored.score[rows], across)
        size = 12 if len(scored.score) <= 60 else 6
        plot.markers(x, y, class_color(k), symbol=class_symbol(k), size=size, under=True)
        plot.mark(scored.problem.rows[rows], x, y)
    return plot


def _piled(scores: Floats, across: Axis) -> Floats:
    """Heights from −½ to ½, so that rows with near scores stand on one another."""
    low, high = across.range or (0, 1)
    bins = np.digitize(scores, np.linspace(low, high, _BINS))
    order = np.argsort(bins, kind="stable")
    below = np.empty(len(bins))
    below[order] = np.arange(len(bins)) - np.searchsorted(bins[order], bins[order])
    return np.asarray((below - (np.bincount(bins)[bins] - 1) / 2) / max(below.max(), 6))


def cut_lanes(scored: Scored, threshold: float, *, has_words: bool = True) -> Plot:
    """The threshold cuts the two lanes into the four cells of the confusion matrix."""
    plot = lanes(scored, _("Predicted {name} from the line rightwards", name=scored.name), threshold)
    assert plot.x.range
    (left, right), counts = plot.x.range, scored.counts_at(threshold)
    cells = {
        "TN": (left, threshold, 1, counts.tn, _("rightly passed")),
        "FP": (threshold, right, 1, counts.fp, _("false alarms")),
        "FN": (left, threshold, 0, counts.fn, _("missed")),
        "TP": (threshold, right, 0, counts.tp, _("found")),
    }
    for symbol, (low, high, floor, count, words) in cells.items():
        plot.boxes(low, high, floor, floor + 1, faded(GREEN if symbol[0] == "T" else ERROR, 0.1))
        plot.mark_boxes([symbol], low, high, floor, floor + 1)
        text = f"{symbol} = {count}" + f"\n{words}" * has_words
        inset = (right - left) / 80
        x, side = (left + inset, "bottom right") if symbol[1] == "N" else (right - inset, "bottom left")
        plot.text([x], [floor + 0.97], [text], size=16 if has_words else 13, position=side)
    plot.vline(threshold, INK, dash="solid", width=2)
    threshold_handle(plot, threshold, 1)
    return plot


def threshold_handle(plot: Plot, threshold: float, height: float) -> None:
    plot.handle(THRESHOLD.name, threshold, height, value="{x}", label=f"t = {fmt(threshold)}")


def confusion(scored: Scored, counts: Counts) -> Sheet:
    rows = [
        [scored.other, f"TN = {counts.tn}", f"FP = {counts.fp}"],
        [scored.name, f"FN = {counts.fn}", f"TP = {counts.tp}"],
    ]
    tints = {(0, 1): GREEN, (0, 2): ERROR, (1, 1): ERROR, (1, 2): GREEN}
    return Sheet(_("Confusion matrix"), [_("actual ↓, predicted →"), scored.other, scored.name], rows, tints=tints)


def by_threshold(plot: Plot, scored: Scored, values: Floats, color: str, name: str, width: float = 2) -> None:
    """A quantity that has a value for each cut. It holds from that cut's score down to the next."""
    assert plot.x.range
    cuts = scored.cuts(MOST_CUTS)
    x = np.array([plot.x.range[1], *scored.ranking.thresholds[cuts[1:]], plot.x.range[0]])
    plot.line(x, values[np.append(cuts, cuts[-1])], color, name, shape="hv", width=width)


def roc_plot(title: str) -> Plot:
    plot = Plot(title, Axis(_("false positive rate"), UNIT), Axis(_("true positive rate"), UNIT), equal=True)
    plot.line([0, 1], [0, 1], MUTED, dash="dash", width=1)
    return plot


def draw_roc(plot: Plot, counts: Counts, cuts: Ints) -> None:
    x, y = counts.false_positive_rate[cuts], counts.recall[cuts]
    plot.band(x, 0, y, faded(MODEL, 0.15))
    plot.mark(["area"], x[-1] * 0.7, y[-1] * 0.3)
    plot.line(x, y, MODEL)
    if len(counts.tp) <= _MOST_DOTTED:
        plot.markers(x, y, MODEL, size=6)


def precision_plot(title: str, counts: Counts) -> Plot:
    """With the level of a guess: the share of positive rows."""
    plot = Plot(title, Axis(_("recall"), UNIT), Axis(_("precision"), UNIT), equal=True)
    plot.line([0, 1], [counts.precision[-1]] * 2, MUTED, dash="dash", width=1)
    return plot


def precision_steps(counts: Counts, cuts: Ints) -> tuple[Floats, Floats]:
    """Each rise in recall is made at the precision that it ends on, so the area below is the average precision."""
    return counts.recall[cuts].repeat(2)[1:-1], counts.precision[cuts[1:]].repeat(2)


def draw_precision(plot: Plot, counts: Counts, cuts: Ints, name: str = "") -> None:
    x, y = precision_steps(counts, cuts)
    if len(x):
        plot.band(x, 0, y, faded(MODEL, 0.15))
        plot.line(x, y, MODEL, name)


def pairs_plot(scored: Scored, up_to: int) -> Plot:
    """A cell for each pair. With both kinds of row from the highest score, those in order lie under the ROC curve."""
    counts, cuts = scored.ranking.counts, scored.cuts(MOST_CUTS)
    wide, high = int(counts.fp[-1]), int(counts.tp[-1])
    across = _rows_axis(scored.other, scored.score[~scored.positive])
    plot = Plot(
        _("Every pair of a positive and a negative row"), across, _rows_axis(scored.name, scored.score[scored.positive])
    )
    passed = np.union1d(cuts[cuts <= up_to], [up_to])
    x, y = counts.fp[passed], counts.tp[passed]
    if len(cuts) > scored.last:
        plot.boxes(x[:-1], x[1:], 0, y[:-1], faded(GREEN, 0.45), _("in order"))
        plot.boxes(x[:-1], x[1:], y[1:], high, faded(ERROR, 0.3), _("out of order"))
        plot.mark_boxes(["ordered"] * (len(x) - 1), x[:-1], x[1:], 0, y[:-1])
    else:
        plot.band(x, 0, y, faded(GREEN, 0.45), _("in order"))
        plot.band(x, y, high, faded(ERROR, 0.3), _("out of order"))
    if len(ties := np.flatnonzero(scored.ranking.tied[:up_to])[:MOST_CUTS]):
        edges = counts.fp[ties], counts.fp[ties + 1], counts.tp[ties], counts.tp[ties + 1]
        plot.boxes(*edges, faded(MODEL, 0.3), _("tied"))
        plot.mark_boxes(["tied"] * len(ties), *edges)
    if max(wide, high) <= 60:
        plot.lines(np.arange(wide + 1)[:, None], [0, high], MUTED, width=0.5)
        plot.lines([0, wide], np.arange(high + 1)[:, None], MUTED, width=0.5)
    plot.line(x, y, MODEL, _("ROC curve"), width=3)
    return plot


def _rows_axis(name: str, scores: Floats) -> Axis:
    descending, count = np.sort(scores)[::-1], len(scores)
    ticks = {i + 0.5: fmt(descending[i], 3) for i in range(0, count, 1 + (count - 1) // 12)}
    return Axis(_("{name}, from the highest score", name=name), (-0.01 * count, 1.01 * count), ticks=ticks)
