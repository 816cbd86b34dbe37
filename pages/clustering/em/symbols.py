"""A sequence of symbols, typed or read down a column."""

import re
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.errors import InputError
from byhand.i18n import N_, _, fmt
from byhand.lab import Needs, Problem, Text
from byhand.lab.typed import level_meant

LONGEST = 10_000
MOST_KINDS = 12

# A sample would break a sequence up, so the lab takes every row and reads the first ones.
NEEDS = Needs(task="none", features=1, text="codes", beside=False, editable=False, max_rows=1_000_000)
SEQUENCE = Text(
    "sequence",
    N_("Type a sequence"),
    "",
    on_data=True,
    help=N_("Letters such as HHTH, or words with spaces between them. Leave it empty to use the data."),
)


@dataclass(frozen=True, eq=False)
class Symbols:
    codes: Ints
    names: tuple[str, ...]
    notes: list[str]


def read(problem: Problem, typed: str, bins: int) -> Symbols:
    """Typed words, or letters where there is one word. A column of many numbers is cut into `bins` equal groups."""
    levels = problem.levels[0] or ()
    if words := re.findall(r"[^\s,，;、]+", typed):
        meant = [level_meant(word, levels, problem.dataset) for word in words]
        if None not in meant:
            words = [levels[k] for k in meant if k is not None]
        elif len(words) == 1:
            words = list(words[0])
        names = levels if set(words) <= set(levels) else tuple(sorted(set(words)))
        found = Symbols(
            np.array([names.index(word) for word in words]), names, [_("The typed sequence is used, not the data.")]
        )
    else:
        found = _column(problem, bins)
    if len(found.names) > MOST_KINDS:
        template = N_("The sequence has {k} different symbols, and this lab takes {most}. Choose another.")
        raise InputError(template, k=len(found.names), most=MOST_KINDS)
    return found


def _column(problem: Problem, bins: int) -> Symbols:
    values = problem.X[:LONGEST, 0]
    notes = [_("The first {k} of the {n} rows are used.", k=LONGEST, n=len(problem.X))] * (len(problem.X) > LONGEST)
    if problem.levels[0]:
        return Symbols(values.astype(np.intp), problem.levels[0], notes)
    distinct, codes = np.unique(values, return_inverse=True)
    if len(distinct) <= (MOST_KINDS if bins > 2 else 2):
        return Symbols(codes, tuple(fmt(value, 15) for value in distinct), notes)
    cuts = np.unique(np.minimum(np.quantile(values, np.arange(1, bins) / bins), distinct[-2]))
    names = (_("low"), _("middle"), _("high")) if len(cuts) == 2 else (_("low"), _("high"))
    notes.append(_("“{column}” is cut into symbols at {cuts}.", column=problem.features[0], cuts=cuts.tolist()))
    return Symbols(cuts.searchsorted(values), names, notes)
