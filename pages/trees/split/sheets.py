"""The tables of splits. A click on a row puts that split on show."""

from typing import Any

import numpy as np

from byhand.engine.trees.impurity import IMPURITIES
from byhand.engine.trees.rules import Condition
from byhand.figures.theme import GREEN
from byhand.i18n import _
from byhand.lab import Sheet

from ..common.cart import Cuts, column_marks
from .search import Search

_MOST_LISTED = 150
_FEW = 30  # up to here, the full table has the splits of all columns


def column_sheet(search: Search) -> Sheet:
    names, every = search.names, search.every
    rows = [
        [names.features[c.column], names.test(c.left(c.found.best)), c.remainder[c.found.best], c.best_gain]
        for c in every
    ]
    return Sheet(
        _("Each column's best split"),
        [_("column"), _("goes left"), _("impurity after"), _("gain")],
        rows,
        highlight=[every.index(search.own)],
        tints={(every.index(search.winner), 3): GREEN},
        clicks={r: search.picking(cuts, cuts.found.best) for r, cuts in enumerate(every)},
        marks=column_marks(cuts.column for cuts in every),
    )


def split_sheet(search: Search, i: int, *, full: bool) -> Sheet:
    """The splits around the one on show. The `full` table has both measures, and each child's impurity."""
    own, first = search.own, i // _MOST_LISTED * _MOST_LISTED
    if full and sum(map(len, search.every)) <= _FEW:
        title, parts = _("Every split of every column"), [(cuts, range(len(cuts))) for cuts in search.every]
    else:
        parts = [(own, range(first, min(first + _MOST_LISTED, len(own))))]
        title = _("Splits {first} to {last} of {n}", first=first + 1, last=parts[0][1].stop, n=len(own))
    criteria = ["gini", "entropy"] if full else [search.criterion]
    header = [_("split"), _("left counts"), _("right counts")]
    for criterion in criteria:
        measure, gain = (_("Gini"), _("Gini gain")) if criterion == "gini" else (_("entropy"), _("information gain"))
        header += [_("{measure} left", measure=measure), _("{measure} right", measure=measure)] * full
        header += [_("weighted {measure}", measure=measure), gain]
    listed = [(cuts, n) for cuts, span in parts for n in span]
    totals = np.concatenate([cuts.children.totals[span] for cuts, span in parts])
    numbers: list[Any] = []
    for impurity in (IMPURITIES[criterion] for criterion in criteria):
        children = np.average(impurity(totals), axis=1, weights=totals.sum(axis=2))
        numbers += [*impurity(totals).T] * full + [children, (impurity(search.stump.totals[0]) - children).clip(0)]
    rows = [
        [_split_name(search, cuts, n, full), *map(search.names.counts, counts), *(f"{v:.4f}" for v in values)]
        for (cuts, n), counts, values in zip(listed, totals, np.column_stack(numbers).tolist(), strict=True)
    ]
    best = search.winner if len(parts) > 1 else own
    return Sheet(
        title,
        header,
        rows,
        highlight=[listed.index((own, i))],
        tints={(r, 0): GREEN for r, split in enumerate(listed) if split == (best, best.found.best)},
        clicks={r: search.picking(cuts, n) for r, (cuts, n) in enumerate(listed)},
    )


def _split_name(search: Search, cuts: Cuts, n: int, with_column: bool) -> str:
    """The left side, and for text the right side too."""
    names, left = search.names, cuts.left(n)
    name = names.condition(left, whole=True) if with_column else names.test(left, whole=True)
    if left.levels is None:
        return name
    others = sorted(set(range(len(names.levels[cuts.column] or ()))) - set(left.levels))
    right = Condition(cuts.column, levels=tuple(others), missing=not left.missing)
    return f"{name} / {names.test(right, whole=True)}"
