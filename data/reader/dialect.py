"""Which separator and quote a text uses, and its lines split by them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import clevercsv
import numpy as np

from ..table import SEPARATORS
from .limits import MAX_BYTES
from .numbers import looks_numeric

_SNIFFED_CHARACTERS = 3_000
# One cell of lined-up text: anything quoted, or else up to the next space, or the next two.
_SPACED = {" ": re.compile(r""""[^"]*"(?!\S)|\S+"""), "  ": re.compile(r"\S+(?: \S+)*")}

csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str

    @property
    def is_spaced(self) -> bool:
        return self.separator in _SPACED

    def rows(self, lines: Iterable[str], strict: bool = False) -> Iterator[list[str]]:
        if self.is_spaced:
            return ([cell.strip(self.quote) for cell in _SPACED[self.separator].findall(line)] for line in lines)
        delimiter = self.separator or "\0"
        return csv.reader(lines, delimiter=delimiter, quotechar=self.quote, skipinitialspace=True, strict=strict)

    def widths(self, lines: list[str]) -> list[int]:
        return [len(row) for row in self.rows(lines)] or [1]

    def fit(self, lines: list[str]) -> float:
        """The share of lines that split into the same number of cells, two or more."""
        widths = self.widths(lines)
        return widths.count(usual) / len(widths) if (usual := usual_width(widths)) > 1 else 0.0

    def lined_up(self, lines: list[str], width: int) -> list[list[str]]:
        """The rows of spaced text. A blank cell leaves no trace but its place, so a short row goes by position."""
        rows = list(self.rows(lines))
        spans = _SPACED[self.separator].finditer
        full = [
            [cell.span() for cell in spans(line)]
            for line, row in zip(lines[:500], rows, strict=False)
            if len(row) == width
        ]
        if not full:
            return rows
        starts, ends = np.min(full, axis=0)[:, 0], np.max(full, axis=0)[:, 1]
        for i, row in enumerate(rows):
            if 1 < len(row) < width and "  " in lines[i] and (starts[1:] > ends[:-1]).all():
                places = [np.flatnonzero((starts < cell.end()) & (ends > cell.start())) for cell in spans(lines[i])]
                placed = {int(place[0]): cell for place, cell in zip(places, row, strict=True) if len(place) == 1}
                rows[i] = [placed.get(j, "") for j in range(width)] if len(placed) == len(row) else row
        return rows


def usual_width(widths: list[int]) -> int:
    """The commonest width above 1, and in a tie the wider. It is 1 where most lines do not split at all."""
    tally = Counter(width for width in widths if width > 1)
    return max(tally, key=lambda width: (tally[width], width)) if tally.total() * 3 >= len(widths) else 1


def sniff(lines: list[str], separator: str | None) -> Dialect:
    # A lone apostrophe is common, so single quotes count only where they wrap whole cells.
    wrapped = sum(bool(re.search(r"(^|[,;\t| ])'[^']*'([,;\t| ]|$)", line)) for line in lines)
    quote = "'" if wrapped > len(lines) / 2 and not any('"' in line for line in lines) else '"'
    return Dialect(_separator(lines, quote) if separator is None else separator, quote)


def _separator(lines: list[str], quote: str) -> str:
    """Titles and notes mislead a sniffer, so it chooses only among separators that make a table of most lines."""
    if not re.search("[,;\t| ]", "".join(lines[:1])) and all(looks_numeric(line.strip('" ')) for line in lines[1:]):
        return ""  # under a one-word heading, the comma of 1,5 is a decimal mark
    fits = {separator: Dialect(separator, quote).fit(lines) for separator in SEPARATORS if separator}
    spaced = max(_SPACED, key=fits.__getitem__)
    spaced_fit = fits[spaced] * _has_spaced_columns(lines)
    best_fit = max(fit for separator, fit in fits.items() if separator not in _SPACED)
    best = [separator for separator, fit in fits.items() if fit == best_fit and separator not in _SPACED]
    # A separator can be there by chance only if it is a comma, in prose or as a decimal mark.
    if spaced_fit > max(best_fit, 0.5) and (
        best_fit < 0.5 or (best == [","] and "," not in lines[0] and ", " not in lines[-1])
    ):
        return spaced
    if not best_fit or len(best) == 1:
        return best[0] if best_fit else ""
    sample = "\n".join(lines)[:_SNIFFED_CHARACTERS].rpartition("\n")[0]
    others = [separator for separator in best if separator != ","]
    sniffed = clevercsv.Detector().detect(sample, delimiters=others) if len(others) > 1 else None
    return str(sniffed.delimiter) if sniffed and sniffed.delimiter in others else others[0]


def _has_spaced_columns(lines: list[str]) -> bool:
    """Spaces separate columns if they are lined up, or stand between numbers. Otherwise they are within text."""
    return sum("  " in line or any(map(looks_numeric, line.split())) for line in lines) > len(lines) / 2
