"""A file's cells as text, before anything is known of what they mean."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..prepare import Floats, Ints
from ..text import TEXT

_PADDING = " \t\r\n\u00a0\u202f\u3000\ufeff\u200b"


@dataclass(frozen=True, eq=False)
class Grid:
    cells: pd.DataFrame  # text, indexed by the file's row numbers from 1
    widths: Ints  # how many cells each row really has
    blank_ends: Ints  # and how many blank ones follow, beyond the usual width
    written: pd.DataFrame  # `cells` with their padding
    spare: Mapping[int, Sequence[str]]  # by row, the cells beyond the last column
    stored: pd.DataFrame | None = None  # a workbook's own numbers, and NaN in its other cells
    shares: pd.DataFrame | None = None  # which of those it shows as percentages
    merged_rows: frozenset[int] = frozenset()  # those with a cell that is merged across columns


@dataclass(frozen=True, eq=False)
class Layout:
    """Where a table stands in its grid."""

    grid: Grid
    first_row: int  # under the header
    names: Mapping[int, str]  # by column, as the header has them
    width: int
    long_rows: Sequence[int] = ()  # those that were left out for having more cells than that


@dataclass(frozen=True, eq=False)
class Body:
    """A table's cells under their column names, indexed by the file's row numbers."""

    cells: pd.DataFrame
    stored: Mapping[str, Floats] = field(default_factory=dict)  # as in a grid
    shares: Mapping[str, np.ndarray] = field(default_factory=dict)
    types: Mapping[str, str] = field(default_factory=dict)  # those that the file declares
    layout: Layout | None = None


def text_frame(rows: Sequence[Sequence[str]], width: int) -> pd.DataFrame:
    columns = zip_longest(*(row[:width] for row in rows), fillvalue="")
    frame = pd.DataFrame({j: pd.array(column, dtype=TEXT) for j, column in enumerate(columns)}, index=range(len(rows)))
    return frame.reindex(columns=range(width), fill_value="").astype(TEXT)


def grid_of(
    cells: pd.DataFrame, usual: int, first_row: int = 1, uncut: Iterable[tuple[int, Sequence[str]]] = ()
) -> Grid:
    """`uncut` has rows by position, among them all that have not the `usual` number of cells."""
    rows, width = np.arange(len(cells)) + first_row, cells.shape[1]
    widths, blank_ends, spare = np.full(len(cells), usual), np.zeros(len(cells), np.intp), {}
    for i, row in uncut:
        if len(row) != usual:
            widths[i] = _width(row, usual)
            blank_ends[i] = len(row) - widths[i]
        if len(row) > width:
            spare[i + first_row] = row[width:]
    stripped = pd.DataFrame({j: _stripped(column) for j, column in cells.items()}, copy=False)
    return Grid(stripped.set_axis(rows), widths, blank_ends, cells.set_axis(rows), spare)


def _width(row: Sequence[str], usual: int) -> int:
    filled = max((j + 1 for j, cell in enumerate(row) if cell.strip()), default=0)
    return len(row) if len(row) <= usual else max(usual, filled)


def _stripped(cells: pd.Series) -> pd.Series:
    # As signed bytes, all that is not ASCII is below the space too.
    may_be_padded = any(
        np.frombuffer(part.buffers()[2] or b"", np.int8).min(initial=127) <= 32 for part in _parts(cells)
    )
    return cells.str.strip(_PADDING) if may_be_padded else cells


def swapped(cells: pd.Series, first: str, second: str) -> pa.ChunkedArray:
    """The cells with two ASCII characters exchanged. No length changes, so one pass over the bytes does it."""
    exchange = bytes.maketrans((first + second).encode(), (second + first).encode())
    parts = []
    for part in _parts(cells):
        nulls, offsets, text = part.buffers()
        buffers = [nulls, offsets, pa.py_buffer(bytes(text or b"").translate(exchange))]
        parts.append(pa.Array.from_buffers(part.type, len(part), buffers, offset=part.offset))
    return pa.chunked_array(parts, pa.array(cells).type)


def holds(cells: pd.Series, sign: bytes) -> bool:
    """False only if no cell has this sign. It looks at Arrow's bytes, which may go on beyond these cells."""
    return any(sign in bytes(part.buffers()[2] or b"") for part in _parts(cells))


def _parts(cells: pd.Series) -> list[pa.Array]:
    whole = pa.array(cells)
    return list(whole.chunks) if isinstance(whole, pa.ChunkedArray) else [whole]


def lengths(cells: pd.Series) -> Ints:
    """Each cell's length in bytes, which Arrow knows without reading the text."""
    return np.asarray(pc.binary_length(pa.array(cells)))


def located(rows: "Sequence[int] | pd.Index[int] | Ints") -> list[str]:
    """The first few row numbers, for a note."""
    return [*map(str, rows[:8]), *["…"] * (len(rows) > 8)]
