"""Delimited text to a grid. chardet finds the encoding, and Arrow or `csv` parses."""

import csv
import io
import re
from collections import deque
from dataclasses import replace
from itertools import takewhile
from typing import Any

import chardet
import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ..messages import N_, Note, TableError
from ..table import Reading
from .dialect import Dialect, usual_width
from .grid import Grid, grid_of, located, text_frame
from .limits import MAX_BYTES, MAX_ROWS, SPARE_ROWS, check_area, check_size
from .sniffing import sniff

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gb18030", "cp1252"]
_HEAD = 500_000  # characters


def read(raw: bytes, asked: Reading, notes: list[Note]) -> tuple[Grid, Reading]:
    encoding, text = _decoded(raw, asked.encoding)
    if not asked.encoding and not encoding.startswith("utf") and not text.isascii():
        template = N_("The text is read as {encoding}. If letters look wrong, choose another encoding.")
        notes.append(Note(template, encoding=encoding))
    separator = asked.separator
    if hint := re.match(r'"?sep=(.)"?[^\w\n]*\n', text):
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    if not text or text.isspace():
        raise TableError(N_("The file is empty."))
    if re.match(r'\s*(\[\s*)?\{\s*"|\s*<(\?xml|!doctype|html|table)|%PDF|\{\\rtf', text[:200], re.IGNORECASE):
        raise TableError(N_("This is a JSON, XML, web or PDF file. Save the table as CSV or as an Excel workbook."))
    lines = text.count("\n") + (not text.endswith("\n"))
    check_size(rows=lines // 5 - SPARE_ROWS)  # quoted line breaks and blank lines make lines that are no rows
    if re.search(r' \\"\w.*?\\"', text[:_HEAD]):  # R writes \" for a quotation mark within a cell
        text = text.replace('\\"', '""')
    dialect, widths = sniff(text, separator)
    if lines > MAX_ROWS and (dialect.is_spaced or '"' not in text):
        check_size(rows=lines - len(re.findall(r"\n(?=\n)", text)) - SPARE_ROWS)
    usual = usual_width(widths)
    width = next(count for count in widths if count >= usual)  # a header may be wider than rows that end early
    check_size(columns=usual - 1)
    check_area(lines, width, MAX_BYTES)
    if _suits_arrow(text, dialect):
        grid = _parsed_by_arrow(text, dialect, usual, width)
    else:
        rows = _spaced_rows(text, dialect, usual) if dialect.is_spaced else list(dialect.rows(io.StringIO(text)))
        grid = grid_of(text_frame(rows, width), np.array([_width(row, usual) for row in rows]))
    if len(grid.cells) < lines:
        _check_quotes(text, dialect, grid, notes)
    return grid, replace(asked, encoding=encoding, separator=dialect.separator)


def _decoded(raw: bytes, encoding: str | None) -> tuple[str, str]:
    found = (
        encoding
        or chardet.detect(raw, max_bytes=len(raw) or 1, prefer_superset=False, include_encodings=_ENCODINGS)["encoding"]
    )
    if not found:
        raise TableError(N_("The file is not text or an Excel workbook. Save the table as CSV or .xlsx."))
    try:
        text = io.TextIOWrapper(io.BytesIO(raw), found).read()
        if not text.isascii():
            text.encode()  # a few codecs let half a surrogate pair through
    except (UnicodeError, LookupError):
        raise TableError(
            N_("The text is not {encoding}. Choose its encoding on the Data page."), encoding=found
        ) from None
    if "\0" in text:
        raise TableError(N_("The file is not text or an Excel workbook. Save the table as CSV or .xlsx."))
    return found.lower(), text.removeprefix("\ufeff")


def _width(row: list[str], usual: int) -> int:
    """Separators left over at the end of a row do not make it too long."""
    filled = max((j + 1 for j, cell in enumerate(row) if cell.strip()), default=0)
    return len(row) if len(row) <= usual else max(usual, filled)


def _spaced_rows(text: str, dialect: Dialect, usual: int) -> list[list[str]]:
    rows = dialect.lined_up(text.split("\n"), usual)
    comments = list(takewhile(lambda row: row[:1] == ["#"], rows))
    if comments and len(comments[-1]) == usual + 1:  # NumPy writes the header as a comment
        del comments[-1][0]
    return rows


def _suits_arrow(text: str, dialect: Dialect) -> bool:
    """Arrow needs a separator of one byte, and does not see a quotation mark that follows a space."""
    padded = dialect.quote and dialect.quote in text and f"{dialect.separator} {dialect.quote}" in text
    return len(dialect.separator.encode()) == 1 and not dialect.is_spaced and not padded


def _parsed_by_arrow(text: str, dialect: Dialect, usual: int, width: int) -> Grid:
    """Arrow is ten times as fast as `csv`, but takes rows of one width only. The others are put back afterwards."""
    odd: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        odd[row.number - 1] = row.text
        return "skip"

    names = [str(j) for j in range(usual)]
    data = (text if text.endswith("\n") else text + "\n").encode()
    parsing = {"newlines_in_values": True, "ignore_empty_lines": False, "invalid_row_handler": set_aside}
    table = arrow_csv.read_csv(
        pa.BufferReader(data),
        arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        arrow_csv.ParseOptions(delimiter=dialect.separator, quote_char=dialect.quote or False, **parsing),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string()), check_utf8=False),
    )
    cells = table.to_pandas().set_axis(range(usual), axis=1)
    widths = np.full(len(cells) + len(odd), usual)
    if odd:
        rows = [next(dialect.rows(io.StringIO(line)), []) for line in odd.values()]
        widths[list(odd)] = [_width(row, usual) for row in rows]
        cells.index = pd.Index(np.delete(np.arange(len(widths)), list(odd)))
        cells = cells.reindex(columns=range(width), fill_value="").astype("str")
        cells = pd.concat([cells, text_frame(rows, width).set_axis(list(odd))]).sort_index()
    return grid_of(cells, widths)


def _check_quotes(text: str, dialect: Dialect, grid: Grid, notes: list[Note]) -> None:
    """Fewer rows than lines: either cells hold line breaks, or a stray quote has swallowed rows."""
    spanning = grid.cells.index[
        np.any([column.str.contains("\n", regex=False) for _, column in grid.cells.items()], axis=0)
    ]
    try:
        deque(dialect.rows(io.StringIO(text), strict=True), maxlen=0)
    except csv.Error:
        row = int(spanning[0]) if len(spanning) else len(grid.cells)
        raise TableError(N_("A quotation mark opens near row {row} and is not closed properly."), row=row) from None
    if len(spanning):
        notes.append(
            Note(N_("Rows with a line break inside a cell: {n} (row {rows})."), n=len(spanning), rows=located(spanning))
        )
