"""Numbers as they are written: decimal marks, thousands separators, signs of currency and full-width digits."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...lazy import lazy
from ..prepare import Floats
from ..text import TEXT
from .grid import holds, swapped

_NARROW = {0xFF01 + k: 0x21 + k for k in range(94)} | {ord(dash): "-" for dash in "−–"}
_NARROW |= {ord(space): " " for space in "\u00a0\u2009\u202f\u3000"} | {ord("’"): "'"}
_SIGN = r"(?:[A-Z]{0,2}\$|[€£¥￥₹₩₽%‰元]|USD|EUR|GBP|CNY|RMB|CHF)"
_LOOSE = re.compile(rf"[-+(]?\s?{_SIGN}?\s?[-+]?[.,]?\d[\d.,' ]*([eE][-+]?\d+)?\s?{_SIGN}?[-)]?|[-+]?(?i:inf|infinity)")
_TAIL = r"(?:[eE][-+]?[0-9]+)?"
_OTHER = {".": ",", ",": "."}
_VULGAR = {ord(sign): " " + unicodedata.normalize("NFKC", sign).replace("⁄", "/") for sign in "¼½¾⅓⅔⅛⅜⅝⅞"}
_FRACTION = re.compile(r"([-+]?)([0-9]{1,9} )? *([1-9][0-9]{0,2}|0)/([1-9][0-9]{0,2})")


def looks_numeric(cell: str) -> bool:
    narrow = cell if cell.isascii() else cell.translate(_NARROW)
    return bool(_LOOSE.fullmatch(narrow)) or fraction(narrow) is not None


def fraction(cell: str) -> float | None:
    """The value of 5/2, 1 1/2 or ½. A blood pressure of 120/80 is no fraction, and nor is the season 23/24."""
    parts = _FRACTION.fullmatch(cell if cell.isascii() else cell.translate(_VULGAR))
    if not parts:
        return None
    whole, above, below = int(parts[2] or 0), int(parts[3]), int(parts[4])
    if below >= 10 and (above > below or below == above + 1 > 16):
        return None
    return (whole + above / below) * (-1 if parts[1] == "-" else 1)


def rescaled(values: Floats, old: str, new: str) -> Floats:
    """From "share" to "percent", or back. Rounded, since 0.07 × 100 is not quite 7."""
    if old == new:
        return values
    factor = 100 if new == "percent" else 0.01
    return np.array([float(f"{factor * value:.15g}") for value in values.tolist()])


def plain_floats(cells: pd.Series) -> Floats | None:
    """The quick way, for cells that are all bare numbers with a decimal point."""
    try:
        pa.array(cells.iloc[:20]).cast(pa.float64())  # a failing cast takes as long as the whole column
        return np.asarray(pa.array(cells).cast(pa.float64()))
    except pa.ArrowInvalid:
        return None


@dataclass(frozen=True, eq=False)
class Numerals:
    """A column's cells, none of them missing, on their way to being numbers."""

    cells: pd.Series
    stored: Floats | None = None  # where these are not NaN, they are the values

    @classmethod
    def of(cls, cells: pd.Series, stored: Floats | None) -> Self:
        """A workbook's own numbers are not read from their text, which is blanked so that it shows no decimal mark."""
        return cls(cells if stored is None else cells.mask(~np.isnan(stored), "0"), stored)

    @lazy
    def quick(self) -> tuple[str, Floats] | None:
        """The decimal mark and the values, where each cell is digits with that mark alone."""
        if (values := plain_floats(self.cells)) is not None:
            return ".", values
        if "," not in "".join(self.cells.iloc[:200].tolist()):
            return None
        values = plain_floats(pd.Series(swapped(self.cells, ",", "."), dtype=TEXT))
        return None if values is None else (",", values)

    @lazy
    def _narrow(self) -> pd.Series:
        is_ascii = pc.all(pc.string_is_ascii(pa.array(self.cells)), min_count=0).as_py()
        return self.cells if is_ascii else self.cells.str.translate(_NARROW)

    @lazy
    def signs(self) -> list[str]:
        """The signs of currency or percent in the column."""
        if self.quick:
            return []
        marked = self._narrow[self._narrow.str.contains(_SIGN)].str.replace(r"[-+()0-9.,' ]", "", regex=True)
        return sorted({sign.replace("￥", "¥") for sign in marked.unique() if re.fullmatch(_SIGN, sign)})

    @lazy
    def bare(self) -> pd.Series:
        """Digits and marks only, with any minus in front."""
        if self.quick:
            return self.cells
        bare = (
            self._narrow.str.replace(rf"^([-+(]?) ?{_SIGN} ?| ?{_SIGN}([-)]?)$", r"\1\2", regex=True)
            if self.signs
            else self._narrow
        )
        return bare.str.replace(r"^\(([0-9].*)\)$|^([0-9].*)-$", r"-\1\2", regex=True)

    @lazy
    def mark(self) -> str | None:
        """The decimal mark that the column itself shows: "." or ",", "" if it has neither, None if either fits."""
        if self.quick:
            mark = self.quick[0]
            grouped = rf"[-+]?(?:[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}|[0-9]{{1,3}})"
            head = self.cells.iloc[:50].tolist()  # the first few cells nearly always settle it
            if any(mark in cell and not re.fullmatch(grouped, cell) for cell in head):
                return mark
            if not (holds(self.cells, mark.encode()) and self.cells.str.contains(mark, regex=False).any()):
                return ""
            return None if self.cells.str.fullmatch(grouped).all() else mark
        point, comma = self._fits(".") | self.misgrouped("."), self._fits(",") | self.misgrouped(",")
        if point.sum() != comma.sum():
            return "." if point.sum() > comma.sum() else ","
        return None if self.bare[point | comma].str.contains("[.,]").any() else ""

    def misgrouped(self, mark: str) -> pd.Series:
        """Cells such as 101,2000.00: the separator is misplaced, but with both marks there the value is plain."""
        loose = rf"[-+]?[0-9]+(?:[{_OTHER[mark]}][0-9]{{3,}})+[{mark}][0-9]+"
        found = self.bare.str.fullmatch(loose) if not self.quick else pd.Series(False, self.cells.index)
        return found & ~self._fits(mark) if found.any() else found

    @lazy
    def fractions(self) -> pd.Series:
        """The values of the cells that are fractions."""
        if self.quick:
            return pd.Series([], self.cells.index[:0], dtype=float)
        return self._narrow[self._narrow.str.contains("[/¼-¾⅓-⅞]")].map(fraction).astype(float).dropna()

    def values(self, mark: str) -> Floats:
        """NaN where a cell is no number with this decimal mark."""
        written = self._written(mark)
        return written if self.stored is None else np.where(np.isnan(self.stored), written, self.stored)

    def _written(self, mark: str) -> Floats:
        if self.quick and (mark == self.quick[0] or self.mark == ""):
            return self.quick[1]
        fits = (self._fits(mark) | self.misgrouped(mark)).to_numpy()
        digits = self.bare[fits].str.replace(f"[{_OTHER[mark]}' ]", "", regex=True).str.replace(",", ".", regex=False)
        values = np.full(len(fits), np.nan)
        values[fits] = plain_floats(digits)
        if len(self.fractions):
            values[self.cells.index.get_indexer(self.fractions.index)] = self.fractions
        return values

    def _fits(self, mark: str) -> pd.Series:
        group = f"[{_OTHER[mark]}' ]"
        whole = (
            rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}})"
        )
        number = rf"(?:{whole}(?:[{mark}][0-9]*)?|[{mark}][0-9]+){_TAIL}"
        return self.bare.str.fullmatch(rf"[-+]?(?:{number}|(?i:inf|infinity))")
