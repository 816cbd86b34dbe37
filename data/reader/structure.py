"""Finding the table in a grid: its header, and the titles, notes and stray rows around and within it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..messages import N_, Note, TableError
from .grid import Grid, lengths, located
from .limits import check_size
from .missing import is_missing_number
from .numbers import looks_numeric

_NEAR = 40  # how many rows from either end are looked at one by one
_NOTE = re.compile(
    r"(?i)#\s|\*\s|(source|notes?|quelle|fuente|fonte|copyright)\b\s*\S|©|(数据|资料)?来源|备?注\s*[:：]|说明"
)
_TOTAL = re.compile(r"(?i)(grand )?(totals?|sum|summe|gesamt|average|mean|合计|总计|总和|平均值?)\s*[:：]?")
_RULE = re.compile(r"[-=:+_ ]+")
_DATE = re.compile(
    r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}|\d{1,2}[ -][A-Za-z]{3,9}[ -]\d{2,4}|[A-Za-z]{3,9} \d{1,2}, \d{4}"
)


@dataclass(frozen=True, eq=False)
class _Rows:
    """The grid without its blank rows and columns. Rows are addressed by position."""

    cells: pd.DataFrame
    widths: np.ndarray
    filled: np.ndarray  # (rows, columns) bool

    @cached_property
    def _ends(self) -> dict[int, list[str]]:
        count = len(self.cells)
        near = sorted({*range(min(count, 3 * _NEAR)), *range(max(0, count - _NEAR), count)})
        return dict(zip(near, self.cells.iloc[near].to_numpy().tolist(), strict=True))

    def __getitem__(self, i: int) -> list[str]:
        return self._ends[i] if i in self._ends else self.cells.iloc[i].tolist()

    @cached_property
    def counts(self) -> np.ndarray:
        return np.asarray(self.filled.sum(axis=1))

    @cached_property
    def usual_width(self) -> int:
        return int(np.bincount(self.widths[self.widths > 1], minlength=2)[1:].argmax() + 1)

    @cached_property
    def value_columns(self) -> list[int]:
        """The columns that mostly hold numbers or dates."""
        most = np.median(self.counts)
        rows = [row for i, row in self._ends.items() if self.counts[i] > most / 2]
        kinds = (Counter(map(_kind, column)) for column in zip(*rows, strict=True))
        return [j for j, kind in enumerate(kinds) if kind["value"] and kind["value"] >= kind["word"] - (len(rows) < 8)]

    def kinds(self, i: int) -> Counter[str]:
        """What row i has in the columns of values."""
        return Counter(_kind(self[i][j]) for j in self.value_columns)

    def follows_blank(self, i: int) -> bool:
        return i > 0 and bool(self.cells.index[i] - self.cells.index[i - 1] > 1)


def find_table(grid: Grid, header: int | None, notes: list[Note]) -> tuple[pd.DataFrame, int]:
    """The data cells under their column names, indexed by the file's rows, and the header's row (0 for none)."""
    filled = np.array([lengths(column) > 0 for _, column in grid.cells.items()]).T
    used, wide = np.asarray(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0))
    if not used.any():
        raise TableError(N_("The file is empty."))
    cells = grid.cells.iloc[:, wide]
    rows = _Rows(cells if used.all() else cells[used], grid.widths[used], filled.T[wide].compress(used, axis=1).T)
    start, named = _top(rows) if header is None else _asked_top(rows, header)
    end = _bottom(rows, start + named)
    keep = np.zeros(len(rows.cells), dtype=bool)
    keep[start + named : end] = True

    def leave_out(template: str, positions: np.ndarray) -> None:
        if len(positions):
            first = " ".join(filter(None, rows[positions[0]]))[:60]
            notes.append(Note(template, n=len(positions), rows=located(rows.cells.index[positions]), text=first))
            keep[positions] = False

    leave_out(N_("Rows above the table left out: {n} (row {rows}), starting “{text}”."), np.arange(start))
    leave_out(N_("Rows below the table left out: {n} (row {rows}), starting “{text}”."), np.arange(end, len(keep)))
    leave_out(
        N_("Headings within the table left out: {n} (row {rows}), starting “{text}”."),
        _headings(rows, start, named, keep),
    )
    width = max(rows.usual_width, rows.widths[start] * named)
    too_long = N_("Rows with more cells than the table has columns left out: {n} (row {rows}), starting “{text}”.")
    leave_out(too_long, np.flatnonzero(keep & (rows.widths > width)))
    if len(short := rows.cells.index[keep & (rows.widths < min(width, wide[-1] + 1))]):
        notes.append(
            Note(
                N_("Rows that end early, with the rest taken as missing: {n} (row {rows})."),
                n=len(short),
                rows=located(short),
            )
        )

    names = rows[start] if named else [""] * rows.cells.shape[1]
    if named and rows.widths[start] == rows.usual_width - 1 and not names[-1] and rows.filled[keep, -1].all():
        names = ["", *names[:-1]]  # R writes no heading over its row names
    present = rows.filled.any(axis=0, where=keep[:, None]) | np.array([bool(name) for name in names])
    check_size(int(keep.sum()), int(present.sum()))
    if not named:
        notes.append(Note(N_("The file has no header, so the columns are numbered.")))
    body = rows.cells.iloc[start + named : end, present]
    body = body if keep[start + named : end].all() else body[keep[start + named : end]]
    labels = _distinct([name for name, there in zip(names, present, strict=True) if there], named, notes)
    return body.set_axis(labels, axis=1), int(rows.cells.index[start]) * named


def _kind(cell: str) -> str:
    return "gap" if is_missing_number(cell) else "value" if looks_numeric(cell) or _DATE.match(cell) else "word"


def _asked_top(rows: _Rows, header: int) -> tuple[int, bool]:
    if header == 0:
        return _top(rows)[0], False
    if header not in rows.cells.index:
        raise TableError(N_("Row {row} is blank or past the end, so it cannot be the header."), row=header)
    return int(rows.cells.index.searchsorted(header)), True


def _top(rows: _Rows) -> tuple[int, bool]:
    """The table's first row, and whether that row is a header."""
    near = range(min(_NEAR, len(rows.cells)))
    usual = np.median(rows.counts[len(near) // 2 :])

    def is_title(i: int) -> bool:
        narrow = rows.counts[i] <= usual / 2 or rows.widths[i] < rows.usual_width - 1
        comment = rows[i][0].startswith("#") and rows.widths[i] != rows.usual_width
        first = next(filter(None, rows[i]))
        return bool(comment or (narrow and _kind(first) == "word" and (rows.filled[i, 0] or usual > 2)))

    def is_names(i: int) -> bool:
        kinds = rows.kinds(i)
        return kinds["word"] > kinds["value"]

    start = next((i for i in near if not is_title(i)), 0)
    # Labelled facts above the table can be too wide for a title. The header is wider still, or starts a new block.
    for i in near[start + 1 : start + 12]:
        opens_block = rows.follows_blank(i) and i + 1 in near and not rows.follows_blank(i + 1)
        is_new = opens_block and rows.counts[i] >= usual and rows[i] != rows[start]
        if is_names(i) and (rows.counts[i] > rows.counts[:i].max() or is_new):
            start = i
    if not rows.value_columns:
        below = rows.cells.iloc[start + 1 : start + 500]
        below = below[(below != rows[start]).any(axis=1)]
        return start, bool((below == rows[start]).any().mean() <= 0.5)
    return start, rows.kinds(start)["word"] > 0 or _numbers_are_names(rows, start)


def _numbers_are_names(rows: _Rows, i: int) -> bool:
    """Years over columns that hold no years, or the 0, 1, 2, … that pandas writes."""
    cells = [rows[i][j] for j in rows.value_columns if rows[i][j]]
    later = [rows[k][j] for k in range(i + 1, min(i + 20, len(rows.cells))) for j in rows.value_columns]

    def is_year(cell: str) -> bool:
        return bool(re.fullmatch(r"(19|20)\d\d", cell))

    years = len(set(cells)) == len(cells) > 1 and all(map(is_year, cells)) and sum(map(is_year, later)) < len(later) / 4
    counted = len(cells) > 1 and cells == [str(k) for k in range(len(cells))] and any("." in cell for cell in later)
    return years or counted


def _bottom(rows: _Rows, first: int) -> int:
    """Where the notes and totals under the table begin."""
    end = count = len(rows.cells)
    usual = np.median(rows.counts[first:]) if first < count else 0
    near = range(count - 1, max(first, count - _NEAR), -1)
    gaps = [i for i in near if rows.follows_blank(i)]
    for i in near:
        kinds, label = rows.kinds(i), next(filter(None, rows[i]))
        narrow, set_apart = rows.counts[i] < usual, any(gap <= i for gap in gaps[:2])
        signed = _NOTE.match(label) and (narrow or kinds["word"])
        lone = rows.widths[i] == 1 < rows.usual_width or (set_apart and rows.counts[i] <= max(1, usual / 2))
        prose = not kinds["value"] and (
            (narrow and lone) or (kinds["word"] and (narrow or (set_apart and " " in label)))
        )
        column = rows.cells.iloc[:, rows[i].index(label)]
        is_total = kinds["value"] and _TOTAL.fullmatch(label) and (column == label).sum() == 1
        if not (signed or prose or is_total):
            break
        end = i
    return end


def _headings(rows: _Rows, start: int, named: bool, keep: np.ndarray) -> np.ndarray:
    """A repeated header and the title over it, a title alone in a column of numbers, and a row of units or dashes."""
    found = np.zeros_like(keep)
    if named:
        same = keep.copy()
        for name, (_, column) in zip(rows[start], rows.cells.items(), strict=True):
            if same.any():
                same &= (column == name).to_numpy()
        found |= same | (np.roll(same, -1) & (rows.counts == 1) & (rows.counts[start] > 1))
        if start + 3 < len(keep):
            kinds, below = rows.kinds(start + 1), filter(None, rows[start + 1])
            is_units = not kinds["value"] and kinds["word"] >= max(2, len(rows.value_columns) / 2)
            found[start + 1] |= is_units or all(map(_RULE.fullmatch, below))
    if 0 in rows.value_columns and rows.cells.shape[1] > 2:
        lone = np.flatnonzero(keep & (rows.counts == 1) & rows.filled[:, 0])
        found[lone] |= np.array([_kind(cell) == "word" for cell in rows.cells.iloc[lone, 0]], dtype=bool)
    return np.flatnonzero(found & keep)


def _distinct(names: list[str], named: bool, notes: list[Note]) -> list[str]:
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
