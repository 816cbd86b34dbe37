"""An Excel workbook to a grid, through calamine."""

import io
import re
import zipfile
import zlib
from dataclasses import replace
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from ..messages import N_, Note, TableError
from ..table import Reading
from .grid import Grid, grid_of, text_frame
from .limits import MAX_BYTES, SPARE_ROWS, check_area, check_size

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_CELLS = 25_000_000  # calamine holds a sheet as a dense grid
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")
_UNPLACED_CELL = re.compile(rb"""<(?:\w+:)?c(?:\s(?![^>]*\br=)[^>]*)?(?<!/)>""")
_DAMAGED = N_("The workbook is damaged or protected by a password. Save it again as .xlsx or CSV.")


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLE))


def read(raw: bytes, asked: Reading, notes: list[Note]) -> tuple[Grid, Reading]:
    if raw.startswith(_ZIP):
        _check_unpacked(raw)
    try:
        name, names, first_row, rows = _load(raw, asked.sheet)
    except BaseException as error:
        # A damaged file can make calamine's Rust panic, which is no Exception and has no importable class.
        if isinstance(error, CalamineError) or type(error).__name__ == "PanicException":
            raise TableError(_DAMAGED) from None
        raise
    if len(names) > 1:
        notes.append(Note(N_("Read from sheet “{name}”, one of {n}."), name=name, n=len(names)))
    width = len(rows[0])
    cells = text_frame([[_text(cell) for cell in row] for row in rows], width)
    return grid_of(cells, np.full(len(rows), width), first_row, names), replace(asked, sheet=name)


def _load(raw: bytes, wanted: str | None) -> tuple[str, tuple[str, ...], int, list[Any]]:
    """The wanted sheet, or else the first that is big enough to be a table, or else the first with anything on it."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible))
    if wanted is not None and wanted not in names:
        raise TableError(N_("The workbook has no sheet called “{name}”."), name=wanted)
    chosen = None
    for name in names if wanted is None else [wanted]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        is_table = sheet.height > 2 and sheet.width > 1
        chosen = sheet if is_table or (chosen is None and sheet.height) else chosen
        if is_table:
            break
    if chosen is None or chosen.start is None:
        raise TableError(N_("The sheet is empty."))
    check_size(chosen.height - SPARE_ROWS, chosen.width)
    return chosen.name, names, chosen.start[0] + 1, chosen.to_python(preserve_errors=True)


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        # A fourth decimal keeps 1.234 from being asked about: in a workbook it is known to be one and a bit.
        text = repr(cell).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." else text
    return cell.value if isinstance(cell, CellError) else str(cell)


def _extent(xml: bytes) -> tuple[int, int]:
    """The last row and column that a sheet's cells can reach. One with no address follows the cell before it."""
    rows = columns = 0
    if places := _FILLED_CELL.findall(xml):
        letters = max({letters for letters, _ in places}, key=lambda name: (len(name), name.upper()))
        columns = sum((letter - 64) * 26**power for power, letter in enumerate(letters[:5].upper()[::-1]))
        rows = max(int(row[:12]) for _, row in places)
    if _UNPLACED_CELL.search(xml):
        lines, row = re.split(rb"<(?:\w+:)?row\b", xml)[1:], 0
        for line in lines:
            number = re.match(rb"""[^>]*\br=["'](\d{1,12})""", line)
            row = int(number[1]) if number else row + 1
            rows = max(rows, row)
        columns += max((len(re.findall(rb"<(?:\w+:)?c\b", line)) for line in lines), default=0)
    return rows, columns


def _check_unpacked(raw: bytes) -> None:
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
            raise TableError(_DAMAGED)
        parts = {member.filename.lower(): archive.read(member) for member in archive.infolist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, UnicodeError, OverflowError):
        raise TableError(_DAMAGED) from None
    except ValueError as error:
        raise (error if isinstance(error, TableError) else TableError(_DAMAGED)) from None
    shared = np.array([len(item) for item in re.split(rb"</(?:\w+:)?si>", parts.get("xl/sharedstrings.xml", b""))])
    for xml in parts.values():
        rows, columns = _extent(xml)
        if rows:
            check_size(rows - SPARE_ROWS, columns)
            check_area(rows, columns, _MOST_CELLS)
            # One long text is stored once, but copied into every cell that uses it.
            used = np.array(re.findall(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d{1,9})""", xml), dtype="S9").astype(int)
            if shared[used[used < len(shared)]].sum() > 2 * MAX_BYTES:
                raise too_big
