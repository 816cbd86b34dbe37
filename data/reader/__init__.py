"""Files as people really save them, to tables: bytes → a grid of text → the table within it → typed columns."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..messages import N_, Note, TableError
from ..table import Question, Reading, Table
from . import declared, delimited, long_rows, points, workbook
from .columns import type_columns
from .decoding import decode
from .grid import Body
from .limits import check_bytes
from .structure import find_table


@dataclass(frozen=True, eq=False)
class Found:
    body: Body
    reading: Reading
    sheets: tuple[str, ...]
    notes: list[Note]
    questions: list[Question]


def read_table(
    source: bytes | str | os.PathLike[str], *, fewest_rows: int = 2, locale: str = "", **options: Any
) -> Table:
    """Read delimited text, ARFF, libsvm or an Excel workbook.

    `options` are the fields of `Reading`: they override what is found, and answer the table's questions. A `locale`
    such as "zh-TW" puts its own encoding first among those that fit equally well.

    Raises TableError, which names the cause, for anything that is not a table within the limits.
    """
    found = find_cells(_contents(source), locale=locale, **options)
    body, reading = found.body, found.reading
    if options.get("header") is None:
        points.check_not_sideways(body, fewest_rows)
    if len(body.cells) < fewest_rows:
        template = N_("A table needs at least {least} rows of data, and this file has {n}.")
        raise TableError(template, least=fewest_rows, n=len(body.cells))
    columns = type_columns(body, reading)
    notes = [*found.notes, *(note for column in columns for note in column.notes)]
    questions = [column.question for column in columns if column.question]
    return Table(
        pd.DataFrame({column.name: column.values for column in columns}, copy=False),
        (*notes, *(question.note for question in (*found.questions, *questions))),
        reading=replace(reading, types={column.name: column.type for column in columns}),
        sheets=found.sheets,
        questions=tuple(questions),
        file_questions=tuple(found.questions),
        spellings={column.name: column.spelling for column in columns if column.spelling},
        file_rows=body.cells.index.to_numpy(),
    )


def find_cells(raw: bytes, *, locale: str = "", **options: Any) -> Found:
    """`read_table`, up to the point where the columns get their types."""
    asked = Reading(**options)
    notes: list[Note] = []
    questions: list[Question] = []
    sheets: tuple[str, ...] = ()
    if workbook.is_workbook(raw):
        grid, reading, sheets = workbook.read(raw, asked, notes, questions)
    else:
        encoding, text = decode(raw, asked.encoding, locale, notes, questions)
        reading = replace(asked, encoding=encoding)
        if asked.separator is None and asked.header is None and (body := declared.read(text, notes)):
            return Found(body, reading, sheets, notes, questions)
        grid, reading = delimited.read(text, reading, notes, questions)
    body, header, found, doubts = find_table(grid, asked.header, asked.last_row)
    if (layout := body.layout) and layout.long_rows:
        if asked.long_rows:
            grid = long_rows.mended(body, layout, asked.long_rows, reading.separator or " ")
            body, header, found, doubts = find_table(grid, asked.header, asked.last_row)
        else:
            questions.append(long_rows.question(body, layout, reading.separator or " "))
    return Found(body, replace(reading, header=header), sheets, [*notes, *found], [*questions, *doubts])


def _contents(source: bytes | str | os.PathLike[str]) -> bytes:
    if not isinstance(source, bytes | bytearray):
        try:
            check_bytes(Path(source).stat().st_size)
            source = Path(source).read_bytes()
        except OSError as error:
            raise TableError(N_("The file could not be opened: {reason}."), reason=error.strerror) from None
    check_bytes(len(source))
    return bytes(source)
