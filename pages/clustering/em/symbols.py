"""A sequence of symbols, typed or read down a column."""

import re
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.errors import InputError
from byhand.i18n import N_, _, fmt
from byhand.lab import Needs, Problem, Settings, Text
from byhand.lab.typed import level_meant

LONGEST = 10_000
MOST_KINDS = 12
HEADS = ("1", "H", "h", "heads", "正")
TAILS = ("0", "T", "t", "tails", "反")

# A sample would break a sequence up, so the lab takes every row and reads the first ones.
NEEDS = Needs(task="none", features=1, text="codes", beside=False, editable=False, max_rows=1_000_000)
SEQUENCE = Text(
    "sequence",
    N_("The observed sequence"),
    "",
    on_data=True,
    help=N_("Letters such as HHTH, or words with spaces between them. Leave it empty to use the data."),
)
SYMBOLS = Text(
    "symbols",
    N_("The symbols, in the order of B's columns"),
    "",
    on_data=True,
    replaces_data=True,
    advanced=True,
    help=N_("For a typed sequence, which then stands in for the data."),
)


@dataclass(frozen=True, eq=False)
class Symbols:
    codes: Ints
    names: tuple[str, ...]
    notes: list[str]


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\s,，;、]+", text)


def read(problem: Problem, settings: Settings, bins: int) -> Symbols:
    """Typed words, or letters where there is one word. A column of many numbers is cut into `bins` equal groups."""
    words = words_of(settings.sequence)
    if settings.symbols:
        found = _among(tuple(words_of(settings.symbols)), words)
    elif words:
        levels = problem.levels[0] or ()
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


def _among(names: tuple[str, ...], words: list[str]) -> Symbols:
    if not names or len(set(names)) < len(names):
        raise InputError(N_("Name each symbol once, with commas between them."))
    if not words:
        raise InputError(N_("Type a sequence of these symbols, or clear them to use the data."))
    if len(words) == 1 and words[0] not in names:
        words = list(words[0])
    if strangers := [word for word in words if word not in names]:
        raise InputError(N_("“{word}” is not one of the symbols: {symbols}."), word=strangers[0][:40], symbols=names)
    return Symbols(np.array([names.index(word) for word in words]), names, [])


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
