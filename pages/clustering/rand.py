"""The adjusted Rand index, worked from the sizes of the groups."""

from collections.abc import Callable

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.clustering.scores import Agreement
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, const, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.cells import Cells
from byhand.lab.origins import counted


def rand_line(
    label: str, pairs: Agreement, first: Ints, second: Ints, cells: Cells | None, *, ask: bool = False
) -> Worked:
    """`pairs` is how the labellings `first` and `second` agree. `cells` is None unless they label the table."""

    def together(count: int, title: str, labels: Callable[[], Ints]) -> Expr:
        return operand(count, lambda: _pairs_within(title, labels(), count, cells))

    both = together(pairs.both, _("Pairs together in both groupings"), lambda: first * len(first) + second)
    in_first = together(pairs.first, _("Pairs together in the first grouping"), lambda: first)
    in_second = together(pairs.second, _("Pairs together in the second grouping"), lambda: second)
    every = together(pairs.pairs, _("All pairs"), lambda: 0 * first)
    mean = (pairs.first + pairs.second) / 2
    if mean == pairs.by_chance:  # every row is alone in both, or all are together: 0 / 0 is defined as 1
        return Worked(label, r"\mathrm{ARI}", const(1), pairs.adjusted_rand, ask=ask)
    chance = Worked(_("Pairs together in both by chance"), "", frac(in_first * in_second, every), pairs.by_chance).ref
    each = Worked(_("Mean pairs in each grouping"), "", frac(in_first + in_second, 2), mean).ref
    formula = r"\mathrm{ARI}\allowbreak = \frac{\text{@both} \;-\; \text{@chance}}{\text{@each} \;-\; \text{@chance}}"
    names = {"both": _("pairs together in both"), "each": _("mean pairs in each"), "chance": _("by chance")}
    return Worked(label, formula, frac(both - chance, each - chance), pairs.adjusted_rand, names=names, ask=ask)


def _pairs_within(title: str, labels: Ints, count: int, cells: Cells | None) -> Worked:
    groups, sizes = np.unique(labels, return_counts=True)

    def term(g: int) -> Expr:
        if cells:
            n = cells.count(labels == groups[g], _("Rows in this group"))
        else:
            n = counted(sizes[g], _("Points of the generated shape in this group: {n}.", n=int(sizes[g])))
        return frac(n * (n - 1), 2)

    return Worked(title, r"\sum_g \frac{n_g (n_g - 1)}{2}", long_sum(sizes * (sizes - 1) // 2, term), count)
