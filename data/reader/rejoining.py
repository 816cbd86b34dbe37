"""Which of a long row's cells belong together: those that leave each column with a cell most like its others."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Self

import numpy as np
import pandas as pd

from ..text import TEXT
from .numbers import Numerals
from .rows import DATE, kind

_THOUSANDS = re.compile(r"[^\d,]*[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d+)?[^\d,]*")
_NO_DIGIT = re.compile(r"[^-0-9.]")
_MOST_PLACES = 4  # more extra cells than this are prose, in one column
# What a cell costs in a column. A separator is a little likelier in words than in a number.
_IN_A_NUMBER, _UNSEEN, _WRONG_KIND = 0.5, 1.0, 3.0


def _kind(cell: str) -> str:
    return "date" if DATE.match(cell) else kind(cell)


@dataclass(frozen=True)
class Usual:
    """What a column holds in the other rows."""

    cells: frozenset[str]
    kinds: frozenset[str]
    least: float
    most: float

    @classmethod
    def of(cls, cells: list[str]) -> Self:
        kinds = [found for found in map(_kind, cells) if found != "gap"]
        common = {found for found in set(kinds) if kinds.count(found) >= len(kinds) / 4}
        sizes = np.abs(Numerals(pd.Series(cells, dtype=TEXT)).values("."))
        least, most = np.fmin.reduce(sizes, initial=np.nan), np.fmax.reduce(sizes, initial=np.nan)
        return cls(frozenset(cells), frozenset(common), float(least) / 2, float(most) * 2)

    def cost(self, cell: str, is_joined: bool) -> float:
        if cell in self.cells:
            return 0
        if is_joined and "word" in self.kinds:
            return _UNSEEN
        own = _kind(cell)
        if is_joined and self.kinds and own != "date" and not (own == "value" and _THOUSANDS.fullmatch(cell)):
            return math.inf
        if own not in self.kinds:
            return _UNSEEN if own == "gap" else _WRONG_KIND
        if own != "value":
            return _UNSEEN
        try:
            is_alike = self.least <= abs(float(_NO_DIGIT.sub("", cell))) <= self.most
        except ValueError:
            is_alike = False
        return _IN_A_NUMBER * is_joined + _UNSEEN * (not is_alike)


def group_sizes(cells: Sequence[str], columns: Sequence[Usual], separator: str) -> tuple[int, ...] | None:
    """How many cells each column takes, or None if no way fits. In a tie, the later column takes more."""
    extra = len(cells) - len(columns)
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0, ())}  # by the number of extra cells taken so far
    for j, usual in enumerate(columns):
        before, best = best, {}
        for taken, (cost, sizes) in before.items():
            left = extra - taken
            for more in range(left + 1) if extra <= _MOST_PLACES else {0, left}:
                parts = _parts(cells, j + taken, j + taken + more + 1)
                way = cost + usual.cost(separator.join(parts).strip(), len(parts) > 1), (*sizes, more + 1)
                best[taken + more] = min(way, best.get(taken + more, way))
    cost, sizes = best.get(extra, (math.inf, ()))
    return sizes if cost < math.inf else None


def rejoined(cells: Sequence[str], sizes: Sequence[int], separator: str) -> list[str]:
    return [separator.join(_parts(cells, *span)).strip() for span in pairwise([0, *accumulate(sizes)])]


def _parts(cells: Sequence[str], start: int, stop: int) -> Sequence[str]:
    """Less the spare separators at the row's end."""
    if stop == len(cells):
        while stop > start + 1 and not cells[stop - 1].strip():
            stop -= 1
    return cells[start:stop]
