"""An Excel workbook to a grid, through calamine."""

import io
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from ..messages import N_, Note, TableError
from ..prepare import Floats
from ..table import Question, Reading
from ..text import TEXT
from .archive import DAMAGED, Archive, Place, unpacked
from .grid import Grid, grid_of, located
from .limits import SPARE_ROWS, check_size
from .numbers import rescaled

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NUMBERS = (float, int)
_PERCENTAGE = r" *[-+−]?[0-9][0-9.,]* ?[%％] *"
_EMPTY_FORMULAS = N_(
    "Formulas with no stored value: {n} (row {rows}). "
    "To have them worked out, open the workbook in a spreadsheet program and save it."
)


@dataclass(frozen=True)
class _Sheet:
    name: str
    corner: Place  # of its first cell
    cells: np.ndarray  # (rows, columns) of Python values, "" where empty
    merged: list[tuple[Place, Place]]

    def at(self, place: Place) -> Place | None:
        """Where a cell of the sheet is in `cells`."""
        i, j = place[0] - self.corner[0], place[1] - self.corner[1]
        return (i, j) if 0 <= i < self.cells.shape[0] and 0 <= j < self.cells.shape[1] else None


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLE))


def read(
    raw: bytes, asked: Reading, notes: list[Note], questions: list[Question]
) -> tuple[Grid, Reading, tuple[str, ...]]:
    """With the names of all its sheets."""
    archive = unpacked(raw) if raw.startswith(_ZIP) else Archive({})
    try:
        sheet, names = _load(raw, asked.sheet)
    except BaseException as error:
        # A damaged file can make calamine's Rust panic, which is no Exception and has no importable class.
        if isinstance(error, CalamineError) or type(error).__name__ == "PanicException":
            raise TableError(DAMAGED) from None
        raise
    if len(names) > 1:
        notes.append(Note(N_("Read from sheet “{name}”, one of {n}."), name=sheet.name, n=len(names)))
    if note := _blank_formulas(sheet, archive):
        if asked.formulas:
            notes.append(note)
        else:
            questions.append(Question("", note, {"missing": Note(N_("Take them as missing"))}, option="formulas"))
    _fill_merged(sheet)
    return _grid(sheet, archive), replace(asked, sheet=sheet.name), names


def _load(raw: bytes, wanted: str | None) -> tuple[_Sheet, tuple[str, ...]]:
    """The wanted sheet, or else the first that is big enough to be a table, or else the first with anything on it."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible))
    if wanted is not None and wanted not in names:
        raise TableError(N_("The workbook has no sheet called “{name}”."), name=wanted)
    chosen = None
    for name in names if wanted is None else [wanted]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        is_table = sheet.height > 2 and sheet.width > 1
        chosen = sheet if is_table or (chosen is None and sheet.height) else chosen
        if is_table:
            break
    if chosen is None or chosen.start is None:
        raise TableError(N_("The sheet is empty."))
    check_size(chosen.height - SPARE_ROWS, chosen.width)
    cells = np.array(chosen.to_python(preserve_errors=True), dtype=object)
    return _Sheet(chosen.name, chosen.start, cells, chosen.merged_cell_ranges), names


def _blank_formulas(sheet: _Sheet, archive: Archive) -> Note | None:
    """Raises TableError where no table is left without those that have no stored value."""
    places = archive.empty_formulas(sheet.name)
    if not places:
        return None
    for at in filter(None, map(sheet.at, places)):
        sheet.cells[at] = ""
    rows = located(sorted({row + 1 for row, _ in places}))
    if (sheet.cells != "").any(axis=1).sum() <= 2:
        raise TableError(_EMPTY_FORMULAS, n=len(places), rows=rows)
    return Note(_EMPTY_FORMULAS, n=len(places), rows=rows)


def _fill_merged(sheet: _Sheet) -> None:
    """A cell that is merged downwards belongs to each row, unless that has nothing of its own."""
    if not sheet.merged:
        return
    is_used = (sheet.cells != "").any(axis=1)
    for first, last in sheet.merged:
        if at := sheet.at(first):
            below = slice(at[0] + 1, last[0] - sheet.corner[0] + 1)
            sheet.cells[below, at[1]][is_used[below]] = sheet.cells[at]


def _grid(sheet: _Sheet, archive: Archive) -> Grid:
    columns = sheet.cells.T.tolist()
    stored = np.array([[cell if type(cell) in _NUMBERS else np.nan for cell in column] for column in columns], float).T
    cells = pd.DataFrame({j: pd.array(list(map(_text, column)), dtype=TEXT) for j, column in enumerate(columns)})
    shares = _shown_as_percentages(sheet, archive, stored)
    _write_percentages(cells, stored, shares)
    grid = grid_of(cells, len(columns), sheet.corner[0] + 1)
    merged_rows = frozenset(first[0] + 1 for first, last in sheet.merged if last[1] > first[1])
    rows = grid.cells.index
    return replace(grid, stored=pd.DataFrame(stored, rows), shares=pd.DataFrame(shares, rows), merged_rows=merged_rows)


def _shown_as_percentages(sheet: _Sheet, archive: Archive, stored: Floats) -> np.ndarray:
    rows, columns = archive.percentages(sheet.name)
    i, j = rows - sheet.corner[0], columns - sheet.corner[1]
    inside = (i >= 0) & (i < stored.shape[0]) & (j >= 0) & (j < stored.shape[1])
    shown = np.zeros(stored.shape, bool)
    shown[i[inside], j[inside]] = True
    return np.asarray(shown & ~np.isnan(stored))


def _write_percentages(cells: pd.DataFrame, stored: Floats, shares: np.ndarray) -> None:
    """A sheet stores 25% as 0.25. In a column that also has text such as "30%", it is written so too."""
    for j in np.flatnonzero(shares.any(axis=0)).tolist():
        if cells[j].str.fullmatch(_PERCENTAGE).any():
            rows = np.flatnonzero(shares[:, j])
            stored[rows, j] = rescaled(stored[rows, j], "share", "percent")
            cells.iloc[rows, j] = [f"{percent:.15g}%" for percent in stored[rows, j]]
            shares[:, j] = False


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return cell.value if isinstance(cell, CellError) else str(cell)
