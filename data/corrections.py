"""Cells and rows that the user changed after a table was read. The reading stays, so each can be taken back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from .messages import N_, TableError
from .reader.columns import type_columns
from .table import Reading, Table


@dataclass(frozen=True)
class NewCell:
    """Rows keep the number that they were read with, from 0, and added rows carry on from there."""

    row: int
    column: str
    text: str
    kind: str  # of the column when this was typed


@dataclass(frozen=True)
class NewRow:
    pass


@dataclass(frozen=True)
class RemovedRow:
    row: int


Correction = NewCell | NewRow | RemovedRow


def kind_of(values: pd.Series) -> str:
    return {"i": "number", "u": "number", "f": "number", "M": "date", "b": "boolean"}.get(values.dtype.kind, "text")


def cell_text(value: Any) -> str:
    """A cell as it is shown for editing, in a form that `cell_value` reads back."""
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    return str(value).removesuffix(" 00:00:00") if isinstance(value, pd.Timestamp) else str(value)


def cell_value(table: Table, cell: NewCell) -> Any:
    """What was typed, as the column now takes it. Raises TableError where it cannot."""
    kind, text = kind_of(table.frame[cell.column]), cell.text.strip()
    if not text or kind == "text":
        return text or None
    if kind == "boolean":
        words = table.spellings.get(cell.column, ("False", "True"))
        folded = [word.casefold() for word in words]
        if text.casefold() not in folded:
            raise TableError(N_("This column holds {words}. For other words, have it read as labels."), words=words)
        return bool(folded.index(text.casefold()))
    if kind == cell.kind == "number":  # shown with a decimal point, however the file writes it
        value = pd.to_numeric(text.replace("−", "-"), errors="coerce")
    else:
        reading = Reading(types={cell.column: table.reading.types.get(cell.column, "day-first")})
        typed = type_columns(pd.DataFrame({cell.column: [text]}, dtype="str"), reading, [])
        value = pd.Series(typed[cell.column].values).iloc[0]
    if pd.isna(value):
        if kind == "date":
            raise TableError(N_("“{text}” is not a date. Write it as 2024-12-31."), text=text[:40])
        raise TableError(N_("“{text}” is not a number. Write it as 1234.5."), text=text[:40])
    return value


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
    return replace(table, frame=frame.reset_index(drop=True))
