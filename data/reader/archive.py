"""What calamine does not tell of an .xlsx file: its size once unpacked, its percentages and its empty formulas."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np

from ..messages import N_, TableError
from ..prepare import Ints
from .limits import MAX_BYTES, MOST_CELLS, SPARE_ROWS, check_area, check_size

DAMAGED = N_("The workbook is damaged or protected by a password. Save it again as .xlsx or CSV.")

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")
_UNPLACED_CELL = re.compile(rb"""<(?:\w+:)?c(?:\s(?![^>]*\br=)[^>]*)?(?<!/)>""")
_FORMULA = re.compile(rb"<(?:\w+:)?f\b[^>]*?(?:/>|>[^<]*</(?:\w+:)?f>)\s*(?:<(?:\w+:)?v>([^<]*))?")
_BUILT_IN_PERCENT = {"9", "10"}
_LONGEST_TAG = 500  # bytes

Place = tuple[int, int]  # a cell's row and column, from 0


@dataclass(frozen=True)
class Archive:
    parts: dict[str, bytes]  # none for an .xls file

    def percentages(self, sheet: str) -> tuple[Ints, Ints]:
        """The rows and columns, from 0, of the cells that are shown as percentages."""
        styles = self._tree("xl/styles.xml")
        formats = _BUILT_IN_PERCENT | {
            one.get("numFmtId", "")
            for one in styles.iterfind("{*}numFmts/{*}numFmt")
            if "%" in re.sub(r'"[^"]*"|\\.', "", one.get("formatCode", ""))
        }
        used = [i for i, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")) if style.get("numFmtId") in formats]
        cells = list(_styled(self._sheet(sheet), used)) if used else []
        columns = {letters: _column_number(letters) - 1 for letters in {letters for letters, _ in cells}}
        rows = np.array([row for _, row in cells], dtype="S12").astype(np.intp) - 1
        return rows, np.array([columns[letters] for letters, _ in cells], dtype=np.intp)

    def empty_formulas(self, sheet: str) -> list[Place]:
        """Formulas that were never worked out. A program that cannot do so stores nothing for them, or 0 for all."""
        formulas = list(self._formulas(sheet))
        awaits_excel = re.search(rb"""fullCalcOnLoad=["'](1|true)""", self.parts.get("xl/workbook.xml", b""))
        if awaits_excel and all(value == b"0" for _, value in formulas):
            return [_place(cell) for cell, _ in formulas]
        return [_place(cell) for cell, value in formulas if not value and not re.search(rb"""\bt=["']str""", cell[0])]

    def _formulas(self, sheet: str) -> Iterator[tuple[re.Match[bytes], bytes | None]]:
        xml = self._sheet(sheet)
        if b"</f>" in xml or b":f>" in xml:
            for cell in _FILLED_CELL.finditer(xml):
                if formula := _FORMULA.match(xml, cell.end()):
                    yield cell, formula[1]

    def _sheet(self, name: str) -> bytes:
        targets = {link.get("Id"): link.get("Target", "") for link in self._tree("xl/_rels/workbook.xml.rels")}
        for sheet in self._tree("xl/workbook.xml").iterfind("{*}sheets/{*}sheet"):
            if sheet.get("name") == name:
                link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
                return self.parts.get("xl/" + targets.get(link, "").lower().removeprefix("/xl/"), b"")
        return b""

    def _tree(self, part: str) -> ElementTree.Element:
        try:
            return ElementTree.fromstring(self.parts.get(part, b"<none/>"))
        except (ElementTree.ParseError, LookupError, ValueError):
            raise TableError(DAMAGED) from None


def _styled(xml: bytes, styles: list[int]) -> Iterator[tuple[bytes, bytes]]:
    """The column and row of each filled cell in these styles. Finding the style first passes over the other cells."""
    for style in re.finditer(rb"""s=(?<=\ss=)["'](?:%b)["']""" % "|".join(map(str, styles)).encode(), xml):
        opening = xml.rfind(b"<", max(0, style.start() - _LONGEST_TAG), style.start())
        if cell := _FILLED_CELL.match(xml, opening):
            yield cell[1], cell[2]


def _place(cell: re.Match[bytes]) -> Place:
    return int(cell[2][:12]) - 1, _column_number(cell[1]) - 1


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * int(26**power) for power, letter in enumerate(letters[:5].upper()[::-1]))


def _extent(xml: bytes) -> tuple[int, int]:
    """The last row and column that a sheet's cells can reach. One with no address follows the cell before it."""
    rows = columns = 0
    if places := _FILLED_CELL.findall(xml):
        letters = max({letters for letters, _ in places}, key=lambda name: (len(name), name.upper()))
        columns = _column_number(letters)
        rows = max(int(row[:12]) for row in {row for _, row in places})
    if _UNPLACED_CELL.search(xml):
        lines, row = re.split(rb"<(?:\w+:)?row\b", xml)[1:], 0
        for line in lines:
            number = re.match(rb"""[^>]*\br=["'](\d{1,12})""", line)
            row = int(number[1]) if number else row + 1
            rows = max(rows, row)
        columns += max((len(re.findall(rb"<(?:\w+:)?c\b", line)) for line in lines), default=0)
    return rows, columns


def unpacked(raw: bytes) -> Archive:
    """Refuse what would unpack past the limits, from the archive's index and a scan that builds no cells."""
    too_big = TableError(N_("The workbook unpacks to more than the limit of 200 MB. Save the sheet as CSV."))
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
        if "xl/workbook.xml" not in archive.namelist():
            raise TableError(N_("This archive is not an Excel workbook. Unpack it, or save the table as .xlsx or CSV."))
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise too_big
        # Reading in pieces stops at the declared size, and fails the checksum if that size was understated.
        if archive.testzip():
            raise TableError(DAMAGED)
        parts = {member.filename.lower(): archive.read(member) for member in archive.infolist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, UnicodeError, OverflowError):
        raise TableError(DAMAGED) from None
    except ValueError as error:
        raise (error if isinstance(error, TableError) else TableError(DAMAGED)) from None
    shared = np.array([len(item) for item in re.split(rb"</(?:\w+:)?si>", parts.get("xl/sharedstrings.xml", b""))])
    for xml in parts.values():
        rows, columns = _extent(xml)
        if rows:
            check_size(rows - SPARE_ROWS, columns)
            check_area(rows, columns, MOST_CELLS)
            # One long text is stored once, but copied into every cell that uses it.
            used = np.array(re.findall(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d{1,9})""", xml), dtype="S9").astype(int)
            if shared[used[used < len(shared)]].sum() > 2 * MAX_BYTES:
                raise too_big
    return Archive(parts)
