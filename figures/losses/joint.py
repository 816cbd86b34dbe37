"""A joint table as columns: each is as wide as p(x), so areas are probabilities, or terms of an entropy."""

from collections.abc import Sequence

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.information import Dependence
from byhand.i18n import _, fmt

from ..plot import Axis, Plot
from ..theme import ERROR, GREY, INK, PAPER, class_color, faded

_ALL = (-0.22, -0.06)  # where the column of all rows stands


def mosaic_plot(
    title: str,
    found: Dependence,
    given: Floats,
    x: tuple[str, Sequence[str]],
    y: tuple[str, Sequence[str]],
    lit: int = -1,
) -> Plot:
    """Each column is split by its row of `given`. x and y are a column's name and the names of its values."""
    left, right = _edges(found)
    plot = Plot(title, _columns(found, *x), Axis(_("share of rows"), (0, 1.01)))
    heights = np.vstack([found.py, given])
    tops = heights.cumsum(axis=1)
    for m, name in enumerate(y[1]):
        plot.boxes(
            left, right, tops[:, m] - heights[:, m], tops[:, m], faded(class_color(m), 0.55), name, outline=PAPER
        )
        marks = [f"y {m}", *(f"cell {k} {m}" for k in range(len(given)))]
        plot.mark_boxes(marks, left, right, tops[:, m] - heights[:, m], tops[:, m])
    plot.mark_boxes(["H", *(f"x {k}" for k in range(len(given)))], left, right, 0, 1)
    roomy = np.nonzero((heights > 0.06) & ((right - left)[:, None] > 0.075))
    texts = [fmt(share, 2) for share in heights[roomy]]
    plot.text((left + right)[roomy[0]] / 2, (tops - heights / 2)[roomy], texts, size=14)
    if lit >= 0:
        plot.line(np.array([left, right, right, left, left])[:, lit], [0, 0, 1, 1, 0], INK, width=3)
    return plot


def entropy_plot(found: Dependence, x: tuple[str, Sequence[str]], unit: str, entered: int) -> Plot:
    """H(Y), and H(Y|X = x) for the first `entered` values. Once all are in, their mean and the gap down to it."""
    left, right = _edges(found)
    heights, shown = np.append(found.entropy, found.row_entropies), slice(1, entered + 1)
    plot = Plot(_("Entropy of Y"), _columns(found, *x), Axis(unit, (0, 1.15 * heights.max() or 1)))
    is_done = entered > len(found.px)
    plot.boxes(*_ALL, 0, found.conditional_entropy if is_done else found.entropy, faded(GREY, 0.7))
    marks = ["H", *(f"x {k}" for k in range(len(found.px)))][: entered + 1]
    plot.mark_boxes(marks, left[: len(marks)], right[: len(marks)], 0, heights[: len(marks)])
    if entered:
        plot.boxes(left[shown], right[shown], 0, heights[shown], faded(GREY, 0.35), outline=PAPER)
    plot.line([_ALL[1], 1], [found.entropy] * 2, GREY, _("before, H(Y)"), width=1.5, dash="dash")
    labelled = np.flatnonzero((right - left > 0.1)[: entered and entered + 1])  # a quiz asks for H(Y) at step 0
    middles, texts = (left + right)[labelled] / 2, [fmt(height, 3) for height in heights[labelled]]
    if is_done:
        after = found.conditional_entropy
        plot.boxes(*_ALL, after, found.entropy, faded(ERROR, 0.55), _("gain, I(X; Y)"))
        plot.mark_boxes(["I"], *_ALL, after, found.entropy)
        plot.line([_ALL[0], 1], [after, after], INK, _("after, H(Y | X)"), width=2)
        if found.mutual_information > 0.08 * heights.max():
            plot.text(sum(_ALL) / 2, (after + found.entropy) / 2, [fmt(found.mutual_information, 3)], size=14)
    plot.text(middles, np.where(labelled, 0.02 * heights.max(), found.entropy), texts, size=14, position="top center")
    return plot


def _edges(found: Dependence) -> tuple[Floats, Floats]:
    ends = found.px.cumsum()
    return np.append(_ALL[0], ends - found.px), np.append(_ALL[1], ends)


def _columns(found: Dependence, title: str, names: Sequence[str]) -> Axis:
    left, right = _edges(found)
    places = zip((left + right) / 2, right - left, (_("all rows"), *names), strict=True)
    ticks = {float(middle): name for middle, width, name in places if width > 0.025}
    return Axis(title, (_ALL[0] - 0.01, 1.01), ticks=ticks)
