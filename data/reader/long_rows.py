"""Rows with more cells than the table has columns. Their cells may have shifted, so the visitor says what they are."""

from dataclasses import replace

import pandas as pd

from ..messages import N_, Note, TableError
from ..table import Question
from .grid import Grid, Layout, located

_WAYS = ("drop", "cut", "join")


def question(layout: Layout) -> Question:
    answers: dict[str, str] = {
        "drop": Note(N_("Leave them out")),
        "cut": Note(N_("Keep their first {n} cells"), n=layout.width),
    }
    if layout.last_words is not None:
        answers["join"] = Note(N_("The extra cells are part of “{column}”"), column=layout.names[layout.last_words])
    template = N_("Rows with too many cells: {n} (row {rows}), starting “{text}”. They are left out until you choose.")
    text = " | ".join(_cells(layout.grid, layout.long_rows[0]))[:60]
    note = Note(template, n=len(layout.long_rows), rows=located(layout.long_rows), text=text)
    return Question("", note, answers, option="long_rows")


def mended(layout: Layout, way: str, separator: str) -> Grid:
    """The grid with its long rows cut or joined to the table's width."""
    if way not in _WAYS:
        raise TableError(
            N_("{name} must be one of {options}, not {value}."), name="long_rows", options=_WAYS, value=way
        )
    grid, j = layout.grid, layout.last_words
    if way == "drop":
        return grid
    rows = []
    for row in layout.long_rows:
        cells = _cells(grid, row)
        if way == "join" and j is not None:
            parts = slice(j, j + len(cells) - layout.width + 1)
            cells[parts] = [separator.join(cells[parts])]
        rows.append([cell.strip() for cell in cells[: layout.width]])
    table, widths = grid.cells.copy(), grid.widths.copy()
    shortened = pd.DataFrame(rows, list(layout.long_rows), dtype="str").reindex(columns=table.columns, fill_value="")
    table.loc[shortened.index] = shortened
    widths[table.index.get_indexer(shortened.index)] = layout.width
    return replace(grid, cells=table, widths=widths)


def _cells(grid: Grid, row: int) -> list[str]:
    width = grid.widths[grid.cells.index.searchsorted(row)]
    return [*grid.written.loc[[row]].to_numpy()[0], *grid.spare.get(row, ())][:width]
