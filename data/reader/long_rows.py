"""Rows with more cells than the table has columns. Their cells may have shifted, so the visitor says what they are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..messages import N_, Note, TableError
from ..prepare import Ints
from ..table import Question
from ..text import TEXT
from .grid import Body, Grid, Layout, located
from .rejoining import Usual, group_sizes, rejoined
from .rows import Rows, kind

_WAYS = ("drop", "cut", "join")
_SAMPLE = 200  # rows


def find(grid: Grid, rows: Rows, keep: np.ndarray, header: int | None) -> tuple[int, Ints]:
    """The table's width, and the positions of the rows to keep that are longer."""
    width = int(max(rows.usual_width, 0 if header is None else rows.widths[header]))
    split = grid.widths + grid.blank_ends  # the cells that the separators make
    if len(split) > len(rows):
        split = split[rows.cells.index - grid.cells.index[0]]
    fits = keep & (rows.widths <= width)
    regular = _regular_split(split[fits], None if header is None else int(split[header]))
    is_wider = fits & (split > regular)
    if is_wider.any() and len(shifted := _shifted(rows, split, is_wider, fits & ~is_wider)):
        width = min(width, regular)
        return width, np.union1d(shifted, np.flatnonzero(keep & (rows.widths > regular)))
    return width, np.flatnonzero(keep & ~fits)


def _regular_split(splits: Ints, header: int | None) -> int:
    commonest = int(np.bincount(splits, minlength=1).argmax())
    return header if header is not None and (header > commonest or header in splits) else commonest


def _shifted(rows: Rows, split: Ints, is_wider: np.ndarray, is_regular: np.ndarray) -> Ints:
    """A wider row that ends blank has a separator to spare, or else one within a cell and a last cell that is empty."""
    wider, regular = np.flatnonzero(is_wider), np.flatnonzero(is_regular)
    ends = rows.cells.shape[1] - 1 - rows.filled[:, ::-1].argmax(axis=1)
    found = wider[rows.cells.columns.to_numpy()[ends[wider]] + 1 < split[wider]]
    sample = rows.cells.iloc[_spread(regular)].to_numpy()
    kinds = [{"gap", *map(kind, column)} for column in sample.T]

    def ends_oddly(positions: Ints) -> np.ndarray:
        is_odd = np.zeros(len(positions), bool)
        for j in np.unique(ends[positions]).tolist():
            here = ends[positions] == j
            is_odd[here] = [kind(cell) not in kinds[j] for cell in rows.cells.iloc[positions[here], j].tolist()]
        return is_odd

    if len(regular) and len(wider) <= max(1, len(regular) / 2):
        return np.asarray(found[(ends[found] > ends[regular].min()) | ends_oddly(found)])
    is_habit = len(regular) < 2 or not ends_oddly(_spread(found)).all()
    return np.asarray(found[:0] if is_habit else found)


def _spread(positions: Ints) -> Ints:
    return positions[:: max(1, len(positions) // _SAMPLE)]


def question(body: Body, layout: Layout, separator: str) -> Question:
    answers: dict[str, str] = {
        "drop": Note(N_("Leave them out")),
        "cut": Note(N_("Keep their first {n} cells"), n=layout.width),
    }
    usual, joined = _usual(body, layout), set[int]()
    for cells in _cells(layout.grid, layout.long_rows[:_SAMPLE]):
        sizes = group_sizes(cells, usual, separator) or ()
        joined.update(j for j, size in enumerate(sizes) if size > 1)
    if names := [f"“{layout.names[j]}”" for j in sorted(joined) if j in layout.names]:
        answers["join"] = Note(
            N_("The extra cells are part of {columns}"), columns=names[:3] + ["…"] * (len(names) > 3)
        )
    template = N_("Rows with too many cells: {n} (row {rows}), starting “{text}”. They are left out until you choose.")
    text = " | ".join(map(str.strip, next(_cells(layout.grid, layout.long_rows[:1]))))[:60]
    note = Note(template, n=len(layout.long_rows), rows=located(layout.long_rows), text=text)
    return Question("", note, answers, option="long_rows")


def mended(body: Body, layout: Layout, way: str, separator: str) -> Grid:
    """The grid with its long rows cut or joined to the table's width. One that cannot be joined stays too long."""
    if way not in _WAYS:
        raise TableError(
            N_("{name} must be one of {options}, not {value}."), name="long_rows", options=_WAYS, value=way
        )
    grid, usual, rows = layout.grid, _usual(body, layout), {}
    if way == "drop":
        return grid
    for row, cells in zip(layout.long_rows, _cells(grid, layout.long_rows), strict=True):
        if way == "cut":
            rows[row] = [cell.strip() for cell in cells[: layout.width]]
        elif sizes := group_sizes(cells, usual, separator):
            rows[row] = rejoined(cells, sizes, separator)
    table, widths, blank_ends = grid.cells.copy(), grid.widths.copy(), grid.blank_ends.copy()
    shortened = pd.DataFrame(list(rows.values()), list(rows), dtype=TEXT).reindex(columns=table.columns, fill_value="")
    table.loc[shortened.index] = shortened
    places = table.index.get_indexer(shortened.index)
    widths[places], blank_ends[places] = layout.width, 0
    return replace(grid, cells=table, widths=widths, blank_ends=blank_ends)


def _usual(body: Body, layout: Layout) -> list[Usual]:
    sample = layout.grid.cells.loc[_spread(body.cells.index.to_numpy())]
    return [Usual.of(sample[j].tolist() if j in sample else []) for j in range(layout.width)]


def _cells(grid: Grid, rows: Sequence[int]) -> Iterator[list[str]]:
    splits = (grid.widths + grid.blank_ends)[grid.cells.index.searchsorted(list(rows))]
    for row, cells, split in zip(rows, grid.written.loc[list(rows)].to_numpy(), splits, strict=True):
        yield [*cells, *grid.spare.get(row, ())][:split]
