"""Files as people really save them, to tables: bytes → a grid of text → the table within it → typed columns."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..messages import N_, Note, TableError
from ..table import Reading, Table
from . import delimited, workbook
from .columns import type_columns
from .limits import check_bytes
from .structure import find_table


def read_table(source: bytes | str | os.PathLike[str], *, fewest_rows: int = 2, **options: Any) -> Table:
    """Read delimited text or an Excel workbook. `options` are the fields of `Reading`, and override what is found.

    Raises TableError, which names the cause, for anything that is not a table within the limits.
    """
    asked = Reading(**options)
    raw = _contents(source)
    notes: list[Note] = []
    grid, reading = (workbook if workbook.is_workbook(raw) else delimited).read(raw, asked, notes)
    body, header = find_table(grid, asked.header, notes)
    if len(body) < fewest_rows:
        raise TableError(
            N_("A table needs at least {least} rows of data, and this file has {n}."), least=fewest_rows, n=len(body)
        )
    typed = type_columns(body, reading, notes)
    return Table(
        pd.DataFrame({name: column.values for name, column in typed.items()}, copy=False),
        tuple(notes),
        reading=replace(reading, header=header, types={name: column.type for name, column in typed.items()}),
        sheets=grid.sheets,
        questions=tuple(column.question for column in typed.values() if column.question),
        spellings={name: column.spelling for name, column in typed.items() if column.spelling},
    )


def _contents(source: bytes | str | os.PathLike[str]) -> bytes:
    if not isinstance(source, bytes | bytearray):
        try:
            check_bytes(Path(source).stat().st_size)
            source = Path(source).read_bytes()
        except OSError as error:
            raise TableError(N_("The file could not be opened: {reason}."), reason=error.strerror) from None
    check_bytes(len(source))
    return bytes(source)
