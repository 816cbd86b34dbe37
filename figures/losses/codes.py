"""The Huffman tree, its word lengths, and the account H(P) + KL = H(P, Q)."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.information import Account, Code
from byhand.i18n import _, fmt

from ..plot import Axis, Plot
from ..theme import GREY, INK, MODEL, MUTED, PAPER, class_color, faded

_MOST_LABELLED = 7  # outcomes whose pairs of bars have room for their numbers
_LEAST_NAMED = 0.035  # an outcome that is narrower has no room for its name


def tree_plot(code: Code, p: Floats, names: Sequence[str], merged: int) -> Plot:
    """The tree after `merged` merges, growing to the right from the outcomes."""
    order = _leaf_order(code)
    places = {k: (0.0, float(order.index(k))) for k in range(len(p))}
    for merge in code.merges:
        (x0, y0), (x1, y1) = (places[child] for child in merge.children)
        places[merge.node] = (max(x0, x1) + 1, (y0 + y1) / 2)
    depth = max(1.0, *(x for x, _y in places.values()))
    half_width, half_height = min(0.33, 0.075 * (depth + 1)), min(0.4, 0.045 * len(p))
    x_axis = Axis(range=(-1.2 * half_width, depth + 1.2 * half_width), hidden=True)
    plot = Plot(_("Huffman's tree"), x_axis, _rows(order, names))
    plot.layout["yaxis"]["showline"] = False
    done, size = code.merges[:merged], 14 if depth <= 3 else 11 if depth <= 6 else 9
    branches = np.array([(*places[child], *places[m.node]) for m in done for child in m.children]).reshape(-1, 4)
    plot.lines(branches[:, [0, 2, 2]], branches[:, [1, 1, 3]], MUTED, width=2)
    if 0 < merged < len(code.merges):
        plot.lines(branches[-2:, [0, 2, 2]], branches[-2:, [1, 1, 3]], MODEL, width=4)
    plot.text(branches[:, 2] + 0.12, branches[:, 1], ["0", "1"] * merged, MODEL, size=size + 1)
    x, y = np.array([places[node] for node in range(len(p) + merged)]).T
    plot.boxes(x - half_width, x + half_width, y - half_height, y + half_height, PAPER, outline=MUTED)
    plot.mark_boxes(
        [f"node {n}" for n in range(len(x))], x - half_width, x + half_width, y - half_height, y + half_height
    )
    for k in range(len(p)):
        plot.boxes(-half_width, half_width, y[k] - half_height, y[k] + half_height, faded(class_color(k), 0.45))
    plot.text(x, y, [fmt(weight, 3 if depth <= 3 else 2) for weight in (*p, *(m.weight for m in done))], size=size)
    return plot


def lengths_plot(code: Code, names: Sequence[str], merged: int) -> Plot:
    order = _leaf_order(code)
    words = [code.merges[merged - 1].words[k] if merged else "" for k in order]
    ideal, rows = code.ideal_lengths[order], np.arange(len(order))
    longest = max(1.0, code.lengths.max(), ideal[np.isfinite(ideal)].max())
    x_axis = Axis(_("word length in bits"), (0, 1.32 * longest), whole=True)
    plot = Plot(_("Word lengths"), x_axis, _rows(order, names))
    style: dict[str, Any] = {"width": 0.36, "horizontal": True}
    labels = [fmt(length, 3) for length in ideal]
    plot.bars(rows - 0.19, np.nan_to_num(ideal, posinf=0), faded(GREY, 0.6), _("ideal, −log₂p"), text=labels, **style)
    lengths = np.array([len(word) for word in words])
    texts = [str(length or "") for length in lengths]
    plot.bars(
        rows + 0.19, lengths, faded(MODEL, 0.55), _("Huffman"), text=texts, marks=[f"word {k}" for k in order], **style
    )
    plot.text(lengths / 2, rows + 0.19, words, size=15 if len(rows) <= 6 else 11)
    return plot


def beliefs_plot(code: Code, account: Account, names: Sequence[str]) -> Plot:
    """Each outcome's ideal word length under P and under Q. An infinite one outruns all the others."""
    with np.errstate(divide="ignore"):
        lengths = np.abs(np.log2([account.p, account.q]))
    longest = max(1.0, lengths[np.isfinite(lengths)].max(), code.lengths.max())
    drawn, rows = np.minimum(lengths, 1.12 * longest), np.arange(len(names))
    x_axis = Axis(_("word length in bits"), (0, 1.2 * longest), whole=True)
    plot = Plot(_("Word lengths"), x_axis, _rows(rows.tolist(), names))
    bars = ((-0.19, faded(GREY, 0.35), _("for P, −log₂p")), (0.19, GREY, _("for Q, −log₂q")))
    for (shift, color, name), own, shown in zip(bars, lengths, drawn, strict=True):
        is_labelled = np.isinf(own) | (len(rows) <= _MOST_LABELLED)
        texts = [fmt(length, 3) if labelled else "" for length, labelled in zip(own, is_labelled, strict=True)]
        plot.bars(rows + shift, shown, color, name, width=0.36, text=texts if shift > 0 else None, horizontal=True)
        if shift < 0:  # Huffman's marks stand at the ends of these bars
            plot.text(np.full(len(rows), 0.01 * longest), rows + shift, texts, position="middle right")
    coded = np.flatnonzero(account.p)
    plot.markers(code.lengths[coded], coded - 0.19, MODEL, _("Huffman"), symbol="diamond", size=11)
    plot.mark([f"word {k}" for k in coded], code.lengths[coded], coded - 0.19)
    return plot


def account_plot(
    account: Account, symbols: tuple[str, str, str], unit: str, names: Sequence[str], entered: int, totals: bool
) -> Plot:
    """H(P) stacked, then KL's terms as a staircase that climbs from it to H(P, Q), for the first `entered` outcomes.

    `symbols` name the entropy, the cross-entropy and KL.
    """
    own, cross, kl = symbols
    count, start = len(account.p), account.entropy
    finite = np.isfinite(account.cross_terms)
    heights = [start, account.cross_terms[finite].sum(), *(start + account.kl_terms[finite].cumsum())]
    top = (1.15 if finite.all() else 1.5) * max(heights) or 1.0
    words = (_("entropy"), "+ " + _("KL divergence"), "= " + _("cross-entropy"))
    ticks = [f"{word}\n{symbol}" for word, symbol in zip(words, (own, kl, cross), strict=True)]
    columns = Axis(range=(-0.45, 2.45), ticks=ticks)
    plot = Plot(_("Mean word length"), columns, Axis(unit, (0, top)))
    for k, name in enumerate(names):
        plot.markers([], [], class_color(k), name, symbol="square")
    colors = [class_color(k) for k in range(entered)]
    stairs = 1 + (np.arange(count) - (count - 1) / 2) / count
    for symbol, at, terms, base, width in (
        (own, np.zeros(count), account.entropy_terms, 0.0, 0.7),
        (kl, stairs, account.kl_terms, start, 0.9 / count),
        (cross, np.full(count, 2), account.cross_terms, 0.0, 0.7),
    ):
        levels = np.minimum(base + np.append(0, terms[:entered].cumsum()), top)
        roomy = np.isfinite(terms) & (terms > 0.07 * top) & (width > 0.5)
        texts = [fmt(term, 3) if fits else "" for term, fits in zip(terms[:entered], roomy, strict=False)]
        marks = [f"{symbol} {k}" for k in range(entered)]
        plot.bars(
            at[:entered], np.diff(levels), colors, base=levels[:-1], width=width, text=texts, inside=True, marks=marks
        )
        plot.traces[-1] |= {"insidetextfont": {"color": "black", "size": 12}, "constraintext": "none"}
        if at is stairs:  # each stair starts where the last one ended
            plot.lines(at[:entered, None] + [-width / 2, 1.5 * width], levels[1:, None], MUTED, width=1)
    if totals:
        end = min(account.cross_entropy, 0.9 * top)
        plot.line([-0.35, 1.5], [start, start], MUTED, width=1, dash="dot")
        sums = [fmt(account.entropy), fmt(account.kl), fmt(account.cross_entropy)]
        peak = min(max(heights[0], *heights[2:], end), 0.9 * top)
        plot.text([0, 1, 2], [start, peak, end], sums, INK, size=15, position="top center")
    return plot


def surprise_plot(account: Account, names: Sequence[str], unit: str, entered: Sequence[int], total: bool) -> Plot:
    """Each outcome is as wide as p and as tall as −log p, so the whole area is the entropy."""
    p, terms = account.p, account.entropy_terms
    heights, middles = terms / np.where(p > 0, p, 1), p.cumsum() - p / 2
    ticks = {float(middles[k]): f"{names[k]}\n{fmt(p[k], 3)}" for k in range(len(p)) if p[k] > _LEAST_NAMED}
    x_axis = Axis(_("each outcome is as wide as its probability"), (0, 1.03), ticks=ticks)
    plot = Plot(
        _("Entropy as an area"), x_axis, Axis(_("surprise, in {unit}", unit=unit), (0, 1.1 * heights.max() or 1))
    )
    at = list(entered)
    texts = [fmt(terms[k], 3) if p[k] > _LEAST_NAMED else "" for k in at]
    colors, marks = [faded(class_color(k), 0.7) for k in at], [f"H(P) {k}" for k in at]
    plot.bars(middles[at], heights[at], colors, width=p[at], marks=marks)
    plot.text(middles[at], heights[at] / 2, texts, size=15)
    if total:
        plot.hline(account.entropy, INK, f"H(P) = {fmt(account.entropy)}")
    return plot


def _leaf_order(code: Code) -> list[int]:
    """Sorting by code word keeps branches from crossing. Outcomes that have no word come last."""
    return sorted(range(len(code.words)), key=lambda k: code.words[k] or "2")


def _rows(order: list[int], names: Sequence[str]) -> Axis:
    return Axis(range=(len(order) - 0.5, -0.5), ticks=[names[k] for k in order])
