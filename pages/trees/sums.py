"""The arithmetic of impurity, written out."""

import numpy as np

from engine.arrays import Floats
from engine.trees.impurity import x_log2_x
from i18n import _
from lab import Worked
from lab.arithmetic import Expr, frac, log2, num, total

SYMBOLS = {"gini": r"\mathrm{Gini}", "entropy": "H"}
_MOST_TERMS = 4


def count(weight: float) -> Expr:
    """A number of rows, which is whole unless C4.5 has shared some out."""
    return num(round(weight) if abs(weight - round(weight)) < 1e-9 else weight)


def share(part: float, whole: float) -> Expr:
    return frac(count(part), count(whole))


def impurity_sum(counts: Floats, criterion: str) -> Expr:
    """Gini or entropy of these counts. Empty classes are left out, and the later ones of many are added up."""
    n, (shown, rest) = counts.sum(), _few(counts[counts > 0])
    if criterion == "gini":
        result = num(1)
        for part in shown:
            result -= share(part, n) ** 2
        return result - num(((rest / n) ** 2).sum(), _("other terms")) if len(rest) else result
    first, *others = (share(part, n) * log2(share(part, n)) for part in shown)
    result = -first
    for term in others:
        result -= term
    return result + num(-x_log2_x(rest / n).sum(), _("other terms")) if len(rest) else result


def weighted_sum(sizes: Floats, impurities: Floats) -> Expr:
    """Σ (size / total) × impurity."""
    n, (shown, rest) = sizes.sum(), _few(np.column_stack([sizes, impurities]))
    terms = [share(size, n) * impurity for size, impurity in shown]
    return total(terms + [num(rest.prod(axis=1).sum() / n, _("other terms"))] * bool(len(rest)))


def short_sum(values: Floats) -> Expr:
    shown, rest = _few(values, 5)
    return total([*shown, *[num(rest.sum(), _("other terms"))] * bool(len(rest))])


def impurity_line(label: str, of: str, counts: Floats, criterion: str, result: float) -> Worked:
    """`of` is the LaTeX name of the rows."""
    return Worked(label, f"{SYMBOLS[criterion]}({of})", impurity_sum(counts, criterion), result)


def binary_split_lines(
    label: str, criterion: str, totals: Floats, impurities: Floats, before: float, gain: float
) -> list[Worked]:
    """The node, its two children (2, K), and the gain, which is the line that `label` names and a quiz asks for."""
    numbers = num(before) - weighted_sum(totals.sum(axis=1), impurities)
    return [
        impurity_line(_("Before the split"), "D", totals.sum(axis=0), criterion, before),
        impurity_line(_("Left child"), "D_L", totals[0], criterion, impurities[0]),
        impurity_line(_("Right child"), "D_R", totals[1], criterion, impurities[1]),
        Worked(label, rf"\Delta {SYMBOLS[criterion]}", numbers, gain, ask=True),
    ]


def _few(values: Floats, most: int = _MOST_TERMS) -> tuple[Floats, Floats]:
    cut = len(values) if len(values) <= most else most - 1
    return values[:cut], values[cut:]
