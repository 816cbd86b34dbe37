"""A text's separator and quote, and its lines split by them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from .limits import MAX_BYTES

# One cell of lined-up text: anything quoted, or else up to the next space, or the next two.
SPACED = {" ": re.compile(r""""[^"]*"(?!\S)|\S+"""), "  ": re.compile(r"\S+(?: \S+)*")}


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str  # "" where quotation marks are ordinary text

    @property
    def is_spaced(self) -> bool:
        return self.separator in SPACED

    def rows(self, lines: Iterable[str], strict: bool = False) -> Iterator[list[str]]:
        if self.is_spaced:
            return ([cell.strip(self.quote) for cell in SPACED[self.separator].findall(line)] for line in lines)
        csv.field_size_limit(MAX_BYTES)  # the module has one limit for all its readers, of 128 KB
        delimiter, quote = self.separator or "\0", self.quote or None
        return csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=strict)

    def widths(self, lines: list[str]) -> list[int]:
        return [len(row) for row in self.rows(lines)] or [1]

    def fit(self, lines: list[str]) -> float:
        """The share of lines that split into the same number of cells, two or more."""
        widths = self.widths(lines)
        return widths.count(usual) / len(widths) if (usual := usual_width(widths)) > 1 else 0.0

    def lined_up(self, lines: list[str], width: int) -> list[list[str]]:
        """The rows of spaced text. A blank cell leaves no trace but its place, so a short row goes by position."""
        rows, spans = list(self.rows(lines)), SPACED[self.separator].finditer
        full = [line for line, row in zip(lines[:500], rows, strict=False) if len(row) == width]
        if not full:
            return rows
        extents = np.array([[cell.span() for cell in spans(line)] for line in full])
        starts, ends = extents[:, :, 0].min(axis=0), extents[:, :, 1].max(axis=0)
        if (starts[1:] <= ends[:-1]).any():  # the columns overlap, so a place tells nothing
            return rows
        for i, row in enumerate(rows):
            if 1 < len(row) < width and "  " in lines[i]:
                places = [np.flatnonzero((starts < cell.end()) & (ends > cell.start())) for cell in spans(lines[i])]
                placed = {int(place[0]): cell for place, cell in zip(places, row, strict=True) if len(place) == 1}
                rows[i] = [placed.get(j, "") for j in range(width)] if len(placed) == len(row) else row
        return rows


def usual_width(widths: list[int]) -> int:
    """The commonest width above 1, and in a tie the wider. It is 1 where most lines do not split at all."""
    tally = Counter(width for width in widths if width > 1)
    return max(tally, key=lambda width: (tally[width], width)) if tally.total() * 3 >= len(widths) else 1
