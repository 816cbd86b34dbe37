"""What each mode shows for one split."""

import numpy as np

from byhand.i18n import _
from byhand.lab import Frame, Worked
from byhand.lab.arithmetic import total

from ..sums import SYMBOLS, binary_split_lines, weighted_sum
from . import panels
from .search import Search
from .sheets import column_sheet, split_sheet


def threshold(search: Search, i: int) -> Frame:
    below = split_sheet(search, i, full=False) if search.is_text else panels.gain_curve(search, i)
    shown = [panels.data_picture(search, i), below, column_sheet(search)]
    return Frame(shown, _verdict(search, i), _lines(search, i))


def table(search: Search, i: int) -> Frame:
    return Frame([split_sheet(search, i, full=True), column_sheet(search)], _verdict(search, i), _lines(search, i))


def weights(search: Search, i: int) -> Frame:
    own, symbol = search.own, SYMBOLS[search.criterion]
    sides, plain = own.children.impurity[i], int(search.unweighted_gain.argmax())
    caption = _(
        "Weighted by size, the best split parts the rows {weighted}. A plain mean would part them {plain}.",
        weighted=" : ".join(map(str, own.found.n_rows[own.found.best])),
        plain=" : ".join(map(str, own.found.n_rows[plain])),
    )
    worked = [
        Worked(
            _("Children weighted by size"),
            rf"\frac{{|D_L|}}{{|D|}} {symbol}(D_L) + \frac{{|D_R|}}{{|D|}} {symbol}(D_R)",
            weighted_sum(own.found.weight[i], sides),
            own.remainder[i],
            ask=True,
        ),
        Worked(_("Their plain mean"), rf"\frac{{{symbol}(D_L) + {symbol}(D_R)}}{{2}}", total(sides) / 2, sides.mean()),
    ]
    shown = [panels.data_picture(search, i), panels.gain_curve(search, i, unweighted=True)]
    return Frame([*shown, panels.area_picture(search, i)], caption, worked)


def curves(search: Search, i: int) -> Frame:
    caption = _(
        "With “{test}”, impurity falls from {before} to a weighted mean of {after}.",
        test=search.question(i),
        before=search.before,
        after=search.own.remainder[i],
    )
    return Frame([panels.impurity_curves(search, i), panels.data_picture(search, i)], caption, _lines(search, i))


def _lines(search: Search, i: int) -> list[Worked]:
    own, label = search.own, _("Gain of “{test}”", test=search.question(i))
    totals, sides = own.children.totals[i], own.children.impurity[i]
    return binary_split_lines(label, search.criterion, totals, sides, search.before, own.found.gain[i])


def _verdict(search: Search, i: int) -> str:
    winner, gain = search.winner, search.own.found.gain[i]
    values = {"test": search.question(i), "gain": round(gain, 12)}
    if np.isclose(gain, winner.best_gain, 1e-9, 1e-12):
        return _("“{test}” gains {gain}. No split of any column gains more.", **values)
    best = search.names.condition(winner.left(winner.found.best))
    return _(
        "“{test}” gains {gain}. The best split is “{best}”, with {top}.", best=best, top=winner.best_gain, **values
    )


FRAMES = {"threshold": threshold, "table": table, "weights": weights, "curves": curves}
LAYOUTS = {
    "threshold": "/".join(["aaaaacccc"] * 2 + ["aaaaawwww"] + ["bbbbbwwww"] * 2),
    "table": "/".join(["aaaaa"] * 3 + ["bbwww"] * 2),
    "weights": "/".join(["aaaaacccc"] * 3 + ["bbbbbcccc"] + ["bbbbbwwww"] * 2),
    "curves": "/".join(["aaaaabbbb"] * 2 + ["aaaaawwww"] * 3),
}
