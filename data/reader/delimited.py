"""Delimited text to a grid, through Arrow or `csv`."""

import io
import re
from dataclasses import replace
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ..messages import N_, Note, TableError
from ..table import Question, Reading
from ..text import TEXT
from . import points, quotes
from .dialect import Dialect, usual_width
from .grid import Grid, grid_of, located, text_frame
from .limits import MAX_BYTES, MAX_ROWS, SPARE_ROWS, check_area, check_size
from .sniffing import sniff, words_in_step

_HEAD = 500_000  # characters
# R quotes its names and its row numbers, and writes no name over those.
_R_TOP = re.compile(r'("[^"\n]*"(?:([,;\t])"[^"\n]*")*)\n("1"([,;\t]).*)')


def read(text: str, asked: Reading, notes: list[Note], questions: list[Question]) -> tuple[Grid, Reading]:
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
    if separator != "":
        text = points.unbracketed(text)
    text = _with_corner(quotes.unwrapped(text, separator))
    dialect, widths = sniff(text, separator)
    if separator is None and not dialect.separator and (question := _may_be_columns(text)):
        questions.append(question)
        dialect, widths = sniff(text, next(iter(question.answers)))
    if lines > MAX_ROWS and (dialect.is_spaced or '"' not in text):
        check_size(rows=lines - len(re.findall(r"\n(?=\n)", text)) - SPARE_ROWS)
    usual = usual_width(widths)
    width = next(count for count in widths if count >= usual)  # a header may be wider than rows that end early
    check_size(columns=usual - 1)
    check_area(lines, width, MAX_BYTES)
    grid = _parsed(text, dialect, usual, width)
    if len(grid.cells) < lines:  # either cells hold line breaks, or a stray quotation mark has swallowed rows
        if (swallowed := quotes.swallowed_rows(text, dialect, usual)) and asked.quotes != "paired":
            grid = _parsed(quotes.line_by_line(text, dialect, swallowed), dialect, usual, width)
            questions += [] if asked.quotes else [quotes.question(swallowed)]
        _note_line_breaks(grid, notes)
    return grid, replace(asked, separator=dialect.separator)


def _with_corner(text: str) -> str:
    """Where R's last column is empty, only its quoting tells its rows from ones that end in a spare separator."""
    if top := _R_TOP.match(text):
        names, cells = Dialect(top[4], '"').widths([top[1], top[3]])
        if cells == names + 1 and re.search(f"{top[4]}[-0-9]", top[3]):
            return top[4] + text
    return text


def _may_be_columns(text: str) -> Question | None:
    """Lines with the same number of words are likely a table, unless they are all different pairs, as names are."""
    rows = words_in_step(text[:_HEAD].split("\n")[:200])
    if not rows or any(re.search('[0-9"]', word) for word in rows[0]):
        return None
    answers = {" ": Note(N_("One for each word")), "": Note(N_("One cell"))}
    if len(rows[0]) == 2 and len({row[1] for row in rows}) == len(rows):
        answers = dict(reversed(answers.items()))
    template = N_("How many cells is “{text}”? The first answer is in use.")
    return Question("", Note(template, text=" ".join(rows[0])[:60]), answers, option="separator")


def _parsed(text: str, dialect: Dialect, usual: int, width: int) -> Grid:
    if _suits_arrow(text, dialect):
        return _parsed_by_arrow(text, dialect, usual, width)
    rows = _spaced_rows(text, dialect, usual) if dialect.is_spaced else list(dialect.rows(io.StringIO(text)))
    return grid_of(text_frame(rows, width), usual, uncut=enumerate(rows))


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
    cells = table.to_pandas(types_mapper=lambda _type: TEXT).set_axis(range(usual), axis=1)
    rows = [_split(line, dialect) for line in odd.values()]
    if odd:
        cells.index = pd.Index(np.delete(np.arange(len(cells) + len(odd)), list(odd)))
        cells = cells.reindex(columns=range(width), fill_value="").astype(TEXT)
        cells = pd.concat([cells, text_frame(rows, width).set_axis(list(odd))]).sort_index()
    return grid_of(cells, usual, uncut=zip(odd, rows, strict=True))


def _split(line: str, dialect: Dialect) -> list[str]:
    """`csv` drops the space after a separator, which "Paris, TX" needs if it is joined again."""
    if line and not (dialect.quote and dialect.quote in line):
        return line.split(dialect.separator)
    return next(dialect.rows(io.StringIO(line)), [])


def _note_line_breaks(grid: Grid, notes: list[Note]) -> None:
    spanning = grid.cells.index[
        np.any([column.str.contains("\n", regex=False) for _, column in grid.cells.items()], axis=0)
    ]
    if len(spanning):
        notes.append(
            Note(N_("Rows with a line break inside a cell: {n} (row {rows})."), n=len(spanning), rows=located(spanning))
        )
