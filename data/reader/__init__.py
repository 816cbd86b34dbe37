"""Files as people really save them, to tables: bytes → a grid of text → the table within it → typed columns."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..messages import N_, Note, TableError
from ..table import Question, Reading, Table
from . import declared, delimited, workbook
from .columns import type_columns
from .decoding import decode
from .grid import Body
from .limits import check_bytes
from .structure import find_table


def read_table(
    source: bytes | str | os.PathLike[str], *, fewest_rows: int = 2, locale: str = "", **options: Any
) -> Table:
    """Read delimited text, ARFF, libsvm or an Excel workbook.

    `options` are the fields of `Reading`: they override what is found, and answer the table's questions. A `locale`
    such as "zh-TW" puts its own encoding first among those that fit equally well.

    Raises TableError, which names the cause, for anything that is not a table within the limits.
    """
    notes: list[Note] = []
    questions: list[Question] = []
    body, reading, sheets = _body(_contents(source), Reading(**options), locale, notes, questions)
    if len(body.cells) < fewest_rows:
        template = N_("A table needs at least {least} rows of data, and this file has {n}.")
        raise TableError(template, least=fewest_rows, n=len(body.cells))
    columns = type_columns(body, reading)
    notes += [note for column in columns for note in column.notes]
    questions += [column.question for column in columns if column.question]
    return Table(
        pd.DataFrame({column.name: column.values for column in columns}, copy=False),
        (*notes, *(question.note for question in questions)),
        reading=replace(reading, types={column.name: column.type for column in columns}),
        sheets=sheets,
        questions=tuple(questions),
        spellings={column.name: column.spelling for column in columns if column.spelling},
    )


def _body(
    raw: bytes, asked: Reading, locale: str, notes: list[Note], questions: list[Question]
) -> tuple[Body, Reading, tuple[str, ...]]:
    """The table's cells, how they were found, and a workbook's sheets."""
    sheets: tuple[str, ...] = ()
    if workbook.is_workbook(raw):
        grid, reading, sheets = workbook.read(raw, asked, notes, questions)
    else:
        encoding, text = decode(raw, asked.encoding, locale, notes, questions)
        reading = replace(asked, encoding=encoding)
        if asked.separator is None and asked.header is None and (body := declared.read(text, notes)):
            return body, reading, sheets
        grid, reading = delimited.read(text, reading, notes, questions)
    body, header = find_table(grid, asked.header, notes)
    return body, replace(reading, header=header), sheets


def _contents(source: bytes | str | os.PathLike[str]) -> bytes:
    if not isinstance(source, bytes | bytearray):
        try:
            check_bytes(Path(source).stat().st_size)
            source = Path(source).read_bytes()
        except OSError as error:
            raise TableError(N_("The file could not be opened: {reason}."), reason=error.strerror) from None
    check_bytes(len(source))
    return bytes(source)
