"""Finding the table in a grid: its header, and the titles, notes and stray rows around and within it."""

from collections import Counter
from functools import reduce

import numpy as np

from ..messages import N_, Note, TableError
from ..table import Question
from . import long_rows
from .footer import find_bottom
from .grid import Body, Grid, Layout, located
from .header import find_top, is_lower_half, joined_names
from .limits import check_size
from .rows import Rows, kind
from .subheadings import count_subheadings, is_subheading, is_surveys

_ABOVE = N_("Rows above the table left out: {n} (row {rows}), starting “{text}”.")
_BELOW = N_("Rows below the table left out: {n} (row {rows}), starting “{text}”.")
_WITHIN = N_("Headings within the table left out: {n} (row {rows}), starting “{text}”.")
_TOO_LONG = N_("Rows with more cells than the table has columns left out: {n} (row {rows}), starting “{text}”.")
_TOO_SHORT = N_("Rows that end early, with the rest taken as missing: {n} (row {rows}).")


def find_table(grid: Grid, header: int | None, last_row: str | None) -> tuple[Body, int, list[Note], list[Question]]:
    """The data, the header's row (0 for none), what was left out or made up, and what is in doubt."""
    notes: list[Note] = []
    questions: list[Question] = []
    rows = Rows.of(grid)
    start, named = find_top(rows) if header is None else _asked_top(rows, header)
    heading = _heading(rows, start, may_extend=header is None) if named else range(start, start)
    end = find_bottom(rows, heading.stop, last_row, questions)
    keep = np.zeros(len(rows), dtype=bool)
    keep[heading.stop : end] = True

    def leave_out(template: str, positions: np.ndarray) -> None:
        if len(positions):
            first = " ".join(filter(None, rows[positions[0]]))[:60]
            notes.append(Note(template, n=len(positions), rows=located(rows.cells.index[positions]), text=first))
            keep[positions] = False

    leave_out(_ABOVE, np.arange(heading.start))
    leave_out(_BELOW, np.arange(end, len(rows)))
    leave_out(_WITHIN, np.flatnonzero(keep & _inner_headings(rows, heading)))
    width, too_long = long_rows.find(grid, rows, keep, start if named else None)
    leave_out(_TOO_LONG, too_long)
    if len(short := rows.cells.index[keep & (rows.widths < width)]):
        notes.append(Note(_TOO_SHORT, n=len(short), rows=located(short)))

    names = _names(rows, heading, keep, notes)
    present = rows.filled.any(axis=0, where=keep[:, None]) | np.array([bool(name) for name in names])
    check_size(int(keep.sum()), int(present.sum()))
    body = rows.cells.iloc[heading.stop : end, present]
    body = body if keep[heading.stop : end].all() else body[keep[heading.stop : end]]
    labels = distinct_names([name for name, there in zip(names, present, strict=True) if there], named, notes)
    stored, shares = (
        {} if part is None else dict(zip(labels, part.loc[body.index, body.columns].to_numpy().T, strict=True))
        for part in (grid.stored, grid.shares)
    )
    columns, texts = (rows.cells.columns, names) if named else (body.columns, labels)
    first_row = rows.cells.index[heading.stop - 1] + 1 if named else rows.cells.index[start]
    by_column = dict(zip(map(int, columns), texts, strict=True))
    layout = Layout(grid, int(first_row), by_column, width, rows.cells.index[too_long].tolist())
    found = Body(body.set_axis(labels, axis=1), stored, shares, layout=layout)
    return found, int(rows.cells.index[start]) * named, notes, questions


def _asked_top(rows: Rows, header: int) -> tuple[int, bool]:
    if header == 0:
        return find_top(rows)[0], False
    if header not in rows.cells.index:
        raise TableError(N_("Row {row} is blank or past the end, so it cannot be the header."), row=header)
    return int(rows.cells.index.searchsorted(header)), True


def _heading(rows: Rows, start: int, may_extend: bool) -> range:
    """The header's rows: more, where one alone leaves names repeated or blank and its neighbour tells them apart."""

    def distinct(names: list[str]) -> int:
        return len(set(names) - {""})

    def completes(top: int) -> bool:
        return distinct(joined_names(rows[top], rows[top + 1])) > distinct(rows[start])

    if not may_extend:
        return range(start, start + 1)
    may_be_groups = not rows.opens_block[start] and (rows.counts[start - 1] > 1 or not rows.filled[start - 1, 0])
    top = start - 1 if may_be_groups and is_lower_half(rows, start) else start
    stop = top + 1
    while stop < len(rows) and is_lower_half(rows, stop):
        stop += 1
    if stop > top + 1:
        return range(top, stop)
    if distinct(rows[start]) < len(rows[start]):
        has_groups = not rows.opens_block[start] and rows.widths[start - 1] >= rows.usual_width - 1
        if has_groups and rows.counts[start - 1] > 1 and not rows.values(start - 1) and completes(start - 1):
            return range(start - 1, start + 1)
        below = start + 1
        has_names = is_subheading(rows, below) and rows.words(below)
        if (has_names or (below < len(rows) and is_surveys(rows, below))) and completes(start):
            return range(start, start + 2)
    return range(start, start + 1)


def _joined(rows: Rows, heading: range) -> list[str]:
    """From the lowest row up, so that a group's name reaches all of its columns."""
    return reduce(lambda lower, i: joined_names(rows[i], lower), heading[-2::-1], rows[heading[-1]])


def _names(rows: Rows, heading: range, keep: np.ndarray, notes: list[Note]) -> list[str]:
    if not heading:
        notes.append(Note(N_("The file has no header, so the columns are numbered.")))
        return [""] * rows.cells.shape[1]
    top, row = heading.start, int(rows.cells.index[heading.start])
    if len(heading) > 1:
        template = N_("The column names are put together from rows {rows}.")
        notes.append(Note(template, rows=located(rows.cells.index[heading])))
        return _joined(rows, heading)
    if len(rows.values(top)) > len(rows.words(top)):
        notes.append(Note(N_("Row {row} holds numbers or dates, but is taken as the header."), row=row))
    one_short = rows.widths[top] == rows.usual_width - 1 and not rows[top][-1]
    if one_short and (rows.widths[keep] > rows.widths[top]).any() and rows.cells.iloc[keep, 0].is_unique:
        return ["", *rows[top][:-1]]  # R writes no heading over its row names
    return rows[top]


def _inner_headings(rows: Rows, heading: range) -> np.ndarray:
    """A repeated header and the title over it, subheadings, and a title alone in a column of numbers."""
    found = np.zeros(len(rows), dtype=bool)
    for i in heading:
        same = np.flatnonzero(rows.counts == rows.counts[i])
        for j, name in enumerate(rows[i]):
            if len(same := same[same != i]):
                column = rows.cells.iloc[:, j]
                same = same[(column == name).to_numpy()[same]]
        found[same] = True
        found[same - 1] |= (rows.counts[same - 1] == 1) & (rows.counts[i] > 1)
    if heading:
        found[heading.stop : heading.stop + count_subheadings(rows, heading.stop)] = True
    if 0 in rows.value_columns and rows.cells.shape[1] > 2:
        lone = np.flatnonzero((rows.counts == 1) & rows.filled[:, 0])
        found[lone] |= np.array([kind(cell) == "word" for cell in rows.cells.iloc[lone, 0]], dtype=bool)
    return found


def distinct_names(names: list[str], named: bool, notes: list[Note]) -> list[str]:
    tidy = [" ".join(name.split()) or (f"Unnamed {j + 1}" if named else f"col{j}") for j, name in enumerate(names)]
    taken, seen, distinct = set(tidy), Counter[str](), []
    for name in tidy:
        seen[name] += 1
        label = name
        if seen[name] > 1:
            while (label := f"{name} ({seen[name]})") in taken:
                seen[name] += 1
            notes.append(
                Note(N_("Another column is also called “{name}”, so it is now “{label}”."), name=name, label=label)
            )
        distinct.append(label)
    return distinct
