"""Giving each column its type: the one that was asked for, or else the one that its cells show."""

from collections.abc import Mapping

import numpy as np

from ...stopping import with_checkpoints
from ..column_types import CLOCKS, MARKS, ORDERS, ColumnType
from ..table import Reading
from . import date_columns, number_columns, text_columns, time_columns
from .cells import Cells, Typed
from .grid import Body


def type_columns(body: Body, reading: Reading) -> list[Typed]:
    asked = {name: ColumnType.parse(text) for name, text in {**body.types, **reading.types}.items()}
    columns = [Cells.of(body, name) for name in body.cells.columns]
    numeric = {
        cells.name: cells.numerals.mark for cells in with_checkpoints(columns) if number_columns.is_numeric(cells)
    }
    return [
        as_asked(cells, asked[cells.name]) if cells.name in asked else _as_found(cells, reading, numeric)
        for cells in with_checkpoints(columns)
    ]


def as_asked(cells: Cells, asked: ColumnType) -> Typed:
    if asked.kind in MARKS:
        return number_columns.as_asked(cells, asked)
    if asked.kind in ORDERS:
        return date_columns.as_asked(cells, asked)
    if asked.kind in CLOCKS:
        return time_columns.as_asked(cells, asked)
    return text_columns.as_asked(cells, asked)


def _as_found(cells: Cells, reading: Reading, numeric: Mapping[str, str | None]) -> Typed:
    """`numeric` has the decimal mark that each column of numbers shows."""
    if cells.present.empty and not text_columns.has_words(cells):
        return Typed(cells.name, "number-point", np.full(len(cells.all), np.nan))
    if cells.name in numeric:
        typed = number_columns.as_found(cells, reading, set(filter(None, numeric.values())))
    else:
        typed = time_columns.as_found(cells) or date_columns.as_found(cells) or text_columns.as_found(cells)
    typed.ask_about_strays()
    return typed
