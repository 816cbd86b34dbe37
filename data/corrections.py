"""Cells and rows that the user changed after a table was read. The reading stays, so each can be taken back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from .column_types import CLOCKS, MARKS, ColumnType
from .messages import N_, TableError
from .reader.dates import LAST_SHORT_YEAR, parse_dates, until
from .reader.labels import label_key
from .reader.numbers import Numerals, rescaled
from .reader.time_columns import hours
from .roles import MAX_CLASSES
from .table import Table
from .text import TEXT


@dataclass(frozen=True)
class NewCell:
    """Rows keep the number that they were read with, from 0, and added rows carry on from there."""

    row: int
    column: str
    text: str
    mark: str = ""  # the decimal mark that the column was shown with, if it held numbers


@dataclass(frozen=True)
class NewRow:
    pass


@dataclass(frozen=True)
class RemovedRow:
    row: int


Correction = NewCell | NewRow | RemovedRow


def kind_of(values: pd.Series) -> str:
    return {"i": "number", "u": "number", "f": "number", "M": "date", "b": "boolean"}.get(values.dtype.kind, "text")


def decimal_mark(table: Table, column: str) -> str:
    """Numbers are shown for editing, and typed, as the file writes them."""
    if kind_of(table.frame[column]) != "number":
        return ""
    return MARKS.get(_type(table, column).kind, ".")


def _type(table: Table, column: str) -> ColumnType:
    """A table that was not read from a file has no types, and its dates are typed with the day first."""
    return ColumnType.parse(table.reading.types.get(column, "day-first"))


def cell_text(value: Any, mark: str) -> str:
    """A cell as it is shown for editing, in a form that `cell_value` reads back."""
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0").replace(".", mark)
    return str(value).removesuffix(" 00:00:00") if isinstance(value, pd.Timestamp) else str(value)


def cell_value(table: Table, cell: NewCell) -> Any:
    """What was typed, as the column now takes it. Raises TableError where it cannot."""
    text, read_as = cell.text.strip(), _type(table, cell.column)
    if not text:
        return None
    match kind_of(table.frame[cell.column]):
        case "number":
            return _number(text, cell.mark or decimal_mark(table, cell.column), read_as)
        case "date":
            return _date(text, read_as)
        case "boolean":
            return _truth(text, table.spellings.get(cell.column, ("False", "True")))
    return text if read_as.kind in ("verbatim", "text-cased") else _usual_spelling(text, table.frame[cell.column])


def _number(text: str, mark: str, read_as: ColumnType) -> float:
    numerals = Numerals(pd.Series([text], dtype=TEXT))
    values = numerals.values(mark)
    if read_as.kind in CLOCKS and np.isnan(values[0]):
        values = hours(numerals.cells, read_as.kind)
    if read_as.scale and numerals.signs == ["%"]:
        values = rescaled(values, "percent", read_as.scale)
    value = float(values[0])
    if np.isnan(value) or np.any(numerals.misgrouped(mark)):
        template = N_("“{text}” is not a number as this column writes them, such as {example}.")
        raise TableError(template, text=text[:40], example=f"1234{mark}5")
    return value


def _date(text: str, read_as: ColumnType) -> Any:
    texts = pd.Series([text], dtype=TEXT)
    value = until(read_as.until or LAST_SHORT_YEAR, texts, parse_dates(texts, read_as.kind)).iloc[0]
    if pd.isna(value):
        raise TableError(N_("“{text}” is not a date. Write it as 2024-12-31."), text=text[:40])
    return value


def _truth(text: str, words: tuple[str, str]) -> bool:
    keys = [label_key(word) for word in words]
    if label_key(text) not in keys:
        raise TableError(N_("This column holds {words}. For other words, have it read as labels."), words=words)
    return bool(keys.index(label_key(text)))


def _usual_spelling(text: str, labels: pd.Series) -> str:
    """As the reader does it. A label that stands only once may be the one being corrected."""
    counts = labels.value_counts().head(MAX_CLASSES)
    return next((str(label) for label, n in counts.items() if n > 1 and label_key(str(label)) == label_key(text)), text)


def rows_after(count: int, corrections: Sequence[Correction]) -> np.ndarray:
    """The numbers of the rows that remain of `count`, with those added."""
    added = sum(isinstance(one, NewRow) for one in corrections)
    return np.delete(np.arange(count + added), [one.row for one in corrections if isinstance(one, RemovedRow)])


def corrected(table: Table, corrections: Sequence[Correction]) -> Table:
    """With its notes, sheets and questions. A cell that no longer fits its column's type is missing."""
    if not corrections:
        return table
    rows = rows_after(len(table.frame), corrections)
    booleans = {name: "boolean" for name, values in table.frame.items() if kind_of(values) == "boolean"}
    frame = table.frame.astype(booleans).reset_index(drop=True).reindex(rows)
    for cell in corrections:
        if not isinstance(cell, NewCell) or cell.column not in frame or cell.row not in frame.index:
            continue
        if frame[cell.column].dtype.kind in "iu":
            frame[cell.column] = frame[cell.column].astype(float)  # so that 3 can become 3.5
        try:
            frame.loc[cell.row, cell.column] = cell_value(table, cell)
        except TableError:
            frame.loc[cell.row, cell.column] = None
    file_rows = table.file_rows
    if file_rows is not None:
        file_rows = np.append(file_rows, 0)[rows.clip(max=len(file_rows))]
    return replace(table, frame=frame.reset_index(drop=True), file_rows=file_rows)
