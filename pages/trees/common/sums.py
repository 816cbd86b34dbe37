"""The arithmetic of impurity, written out."""

from functools import reduce
from operator import sub

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.trees.impurity import x_log2_x
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, log2, num
from byhand.lab.brevity import long_sum

SYMBOLS = {"gini": r"\mathrm{Gini}", "entropy": "H"}
_KEPT = 3  # terms of a long sum


def count(weight: float) -> Expr:
    """A number of rows, which is whole unless C4.5 has shared some out."""
    return num(round(weight) if abs(weight - round(weight)) < 1e-9 else weight)


def share(part: float, whole: float) -> Expr:
    return frac(count(part), count(whole))


def impurity_sum(counts: Floats, criterion: str) -> Expr:
    """Gini or entropy of these counts. Empty classes are left out, and the later ones of many are added up."""
    n, present = counts.sum(), counts[counts > 0]
    shown, rest = np.split(present, [len(present) if len(present) <= _KEPT + 1 else _KEPT])
    more = _("{n} more", n=len(rest))
    if criterion == "gini":
        result = reduce(sub, (share(part, n) ** 2 for part in shown), num(1))
        return result - num(((rest / n) ** 2).sum(), more) if len(rest) else result
    first, *others = (share(part, n) * log2(share(part, n)) for part in shown)
    result = reduce(sub, others, -first)
    return result + num(-x_log2_x(rest / n).sum(), more) if len(rest) else result


def weighted_sum(sizes: Floats, impurities: Floats) -> Expr:
    """Σ (size / total) × impurity."""
    n = sizes.sum()
    return long_sum(sizes / n * impurities, lambda i: share(sizes[i], n) * impurities[i], _KEPT)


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
