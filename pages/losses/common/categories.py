"""Any column of the table as a few named outcomes, which is what a discrete distribution needs."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from byhand.data.roles import FEW_LEVELS
from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.errors import InputError
from byhand.i18n import N_, _, fmt
from byhand.lab import Count, Needs, Problem
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.origins import Origin

ANY_COLUMN = Needs(
    task="none", features=None, text="codes", keep_missing=True, beside=False, editable=False, max_rows=1_000_000
)
BINS = Count("bins", N_("Ranges to cut a numeric column into"), 5, 2, FEW_LEVELS, advanced=True)


@dataclass(frozen=True, eq=False)
class Outcomes:
    codes: Ints  # each row's index into `names`, or −1 where the cell is missing
    names: tuple[str, ...]
    notes: tuple[str, ...]


def column_names(problem: Problem) -> list[str]:
    """Text columns of few values first, then such numeric ones, judged by the first rows."""
    counts = [len(np.unique(column[~np.isnan(column)])) for column in problem.X[:500].T]
    ranks = [
        2 if not 2 <= count <= FEW_LEVELS else 0 if levels else 1
        for count, levels in zip(counts, problem.levels, strict=True)
    ]
    return [problem.features[j] for j in np.argsort(ranks, kind="stable")]


def outcomes(problem: Problem, column: str, bins: int) -> Outcomes:
    """`column` is a feature or the target."""
    if column in problem.features:
        j = problem.features.index(column)
        values, levels = problem.X[:, j], problem.levels[j]
    else:
        values, levels = problem.y.astype(float), problem.classes
    present = ~np.isnan(values)
    if not present.any():
        raise InputError(N_("“{column}” has no values. Choose another column."), column=column)
    distinct, found = np.unique(values[present], return_inverse=True)
    names = [levels[int(code)] for code in distinct] if levels else []
    notes: tuple[str, ...] = ()
    if len(distinct) > FEW_LEVELS and levels:
        found, names = _commonest(found, names)
        notes = (_("The rarer values of {column} are counted as one outcome.", column=column),)
    elif len(distinct) > FEW_LEVELS:
        found, names = _ranges(values[present], bins)
        notes = (_("{column} is cut into ranges of equal width.", column=column),)
    codes = np.full(len(values), -1)
    codes[present] = found
    return Outcomes(codes, tuple(names or _told_apart(distinct)), notes)


def rows_counted(problem: Problem, count: float, which: Callable[[], Bools], what: str, column: str) -> Expr:
    """`cells.count` for a count that is known already, since a million rows are slow to pick out."""

    def origin() -> Origin:
        rows = problem.rows[which()]
        return Origin("count", _("{name}: {n}.", name=what, n=len(rows)), rows=rows, column=column)

    return operand(int(count), origin)


def missing_note(count: int) -> list[str]:
    return [_("Rows left out for a missing cell: {n}.", n=count)] if count else []


def _commonest(codes: Ints, names: list[str]) -> tuple[Ints, list[str]]:
    kept = np.sort(np.argsort(-np.bincount(codes), kind="stable")[: FEW_LEVELS - 1])
    renumbered = np.full(len(names), len(kept))
    renumbered[kept] = np.arange(len(kept))
    return renumbered[codes], [*(names[k] for k in kept), _("(all others)")]


def _ranges(values: Floats, bins: int) -> tuple[Ints, list[str]]:
    """Ranges that no row falls in are left out."""
    edges = np.linspace(values.min(), values.max(), bins + 1)
    used, codes = np.unique(np.digitize(values, edges[1:-1]), return_inverse=True)
    names = [f"{low} – {high}" for low, high in pairwise(_told_apart(edges))]
    return codes, [names[k] for k in used]


def _told_apart(values: Floats) -> list[str]:
    """The numbers, with as many digits as it takes for them to differ."""
    written = ([fmt(value, digits) for value in values] for digits in range(4, 18))
    return next((texts for texts in written if len(set(texts)) == len(texts)), [fmt(value, 17) for value in values])
