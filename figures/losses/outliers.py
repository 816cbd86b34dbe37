"""Which points carry a loss."""

from collections.abc import Mapping

import numpy as np

from byhand.engine.arrays import Floats
from byhand.i18n import _

from ..plot import Axis, Dash, Plot
from ..theme import ERROR, GREEN, GREY, ORANGE, PAPER, PURPLE, faded

STYLES: dict[str, tuple[str, Dash]] = {"MSE": (ORANGE, "solid"), "MAE": (GREEN, "solid"), "Huber": (PURPLE, "dash")}
_BAR = 0.86
_THINNEST = 1.0  # per cent; thinner slices are not marked off


def shares_plot(groups: Mapping[str, Mapping[str, Floats]], row: int) -> Plot:
    """Under each heading, a bar for each loss, cut into the points' shares: the ringed point, then the largest."""
    names = [name for sizes in groups.values() for name in sizes]
    per_group = len(names) // len(groups)
    at = np.arange(len(names)) + np.arange(len(names)) // per_group  # a row is left free for each heading
    y_axis = Axis(range=(at[-1] + 0.5, -1.5), ticks=dict(zip(at.tolist(), names, strict=True)))
    plot = Plot(_("Each point's share"), Axis(range=(0, 100), hidden=True), y_axis)
    plot.layout["yaxis"]["showline"] = False
    plot.text(np.zeros(len(groups)), at[::per_group] - 0.9, list(groups), size=14, position="middle right")
    table = np.array([100 * size / (size.sum() or 1) for sizes in groups.values() for size in sizes.values()])
    own, others = table[:, row], -np.sort(-np.delete(table, row, axis=1))
    texts = [f"{share:.0f}%" if share >= 8 else "" for share in own]
    plot.bars(at, own, ERROR, _("ringed point"), text=texts, inside=True, horizontal=True, width=_BAR, marks=names)
    plot.traces[-1] |= {"insidetextfont": {"color": "black", "size": 14}, "constraintext": "none"}
    plot.bars(at, others.sum(axis=1), faded(GREY, 0.7), _("the others"), base=own, horizontal=True, width=_BAR)
    bar, rank = np.nonzero(others >= _THINNEST)
    cuts = (own[:, None] + others.cumsum(axis=1))[bar, rank]
    plot.lines(cuts[:, None], at[bar, None] + [-_BAR / 2, _BAR / 2], PAPER, width=1)
    return plot
