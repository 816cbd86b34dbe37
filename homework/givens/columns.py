"""From cells to a table. An exercise gets its cells as typed, or a message: nothing is dropped or filled in."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import pandas as pd

from byhand.data import Note, Table, target_names
from byhand.data.reader.labels import Case, case_of, respellings
from byhand.data.reader.numbers import looks_numeric
from byhand.data.text import TEXT
from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Givens
from byhand.lab.method import symbol_of

from .cells import MISSING, Grid, Row, is_number, number_of, refusal
from .roots import has_root

T = TypeVar("T")

MOST_ROWS = 500
MOST_COLUMNS = 30

NAMES_HEADER = re.compile(
    r"(?i)|#|i|no\.?|nr\.?|[rt]?id|\w+[ _]id|index|row|name|point|sample|example|instance|object|obs\.?|observation"
    r"|case|record|item|day|doc|document|student|person|patient|customer|subject|individual"
    r"|\w*(编号|序号)|样本|样本点|样例|实例|点|数据点|对象|名称|姓名"
)
_TOTAL = re.compile(r"(?i)totals?|sum|[σΣ∑]|mean|average|合计|总计|总和|平均|均值")
_RANGE = re.compile(r"[<>≤≥]=? ?[-\d.]+|[\d.]+(\+|more|以上|以下)|[\d.]+ ?(-|~|\.\.+|…) ?[\d.]+")
# Sorted as text, each of these would make the positive class the negative one.
_SIGNS = (("+", "-"), ("正", "负"), ("正例", "负例"), ("正类", "负类"), ("正样本", "负样本"), ("正实例", "负实例"))


def table_of(grid: Grid, *, has_target: bool, keeps_missing: bool = False) -> Givens:
    """With `keeps_missing`, a feature's cell may be blank or “?”."""
    target = usual_target(grid.header)
    asked = [row for row in grid.rows if has_target and row.cells[target] == "?"]
    rows = [row for row in grid.rows if row not in asked[:1]]
    if len(asked) > 1:
        raise refusal(asked[1].line, N_("Only one row can have “?” as its target."))
    _check_size(rows)
    columns = [list(cells) for cells in zip(*(row.cells for row in rows), strict=True)]
    has_names = _has_names(grid, columns, has_target) if grid.has_names is None else grid.has_names
    header = _header(grid, len(columns), has_names=has_names, has_target=has_target)
    notes: list[Note] = []
    frame = {}
    for j, (name, cells) in enumerate(zip(header, columns, strict=True)):
        lines = [grid.column_lines[j] if grid.column_lines else row.line for row in rows]
        is_names = has_names and not j
        is_target = has_target and j == target % len(columns)
        may_lack = keeps_missing and not (is_names or is_target)
        if "" in cells and not may_lack:
            raise refusal(lines[cells.index("")], N_("“{column}” has an empty cell."), column=name)
        if is_names:
            frame[name] = _names(cells, lines)
        elif may_lack:
            frame[name] = _values_with_gaps(name, cells, lines, notes)
        else:
            frame[name] = _values(name, _signed(cells, notes) if is_target else cells, lines, notes)
    case = [cell or "?" for cell in asked[0].cells] if asked else []
    if case:
        del case[target]
    table = Table(pd.DataFrame(frame), tuple(notes))
    return Givens(table, header[0] if has_names else None, case=tuple(case[has_names:]))


def usual_target(header: Sequence[str]) -> int:
    """Its place: the last, unless y was typed before x."""
    symbols = [symbol_of(name) for name in header]
    return symbols.index("y") if "y" in symbols and re.fullmatch(r"x\d*", symbols[-1]) else -1


def with_classes_last(grid: Grid) -> Grid:
    """Beside scores, the classes are the column with the fewest values and no fractions, wherever it was typed."""
    columns = list(zip(*(row.cells for row in grid.rows), strict=True))
    if len(columns) < 2:
        return grid

    def likeness(j: int) -> tuple[bool, bool, int, int]:
        distinct = set(columns[j])
        are_whole = not any(is_number(cell) and "." in cell.rstrip("0").rstrip(".") for cell in distinct)
        is_score = bool(grid.header) and target_names.says_score(grid.header[j])
        return are_whole, not is_score, -max(len(distinct), 2), j

    found = max(range(len(columns)), key=likeness)

    def moved(items: Sequence[T]) -> list[T]:
        return [*items[:found], *items[found + 1 :], *items[found : found + 1]]

    rows = [replace(row, cells=moved(row.cells)) for row in grid.rows]
    return replace(grid, header=moved(grid.header), rows=rows, column_lines=moved(grid.column_lines))


def are_point_names(cells: Sequence[str]) -> bool:
    """A, B, C or P1, P2, P3."""
    stems = {re.sub(r"_?\d+$", "", cell) for cell in cells}
    are_numbered = len(stems) == 1 and not any(map(is_number, cells))
    are_letters = all(len(cell) == 1 and cell.isascii() and cell.isalpha() for cell in cells)
    are_letters = are_letters and not {"x", "y"} & set(cells[:2])
    return len(set(cells)) == len(cells) and (are_numbered or are_letters)


def _check_size(rows: Sequence[Row]) -> None:
    if len(rows) < 2:
        raise InputError(N_("An exercise needs at least 2 rows or points. Found: {n}."), n=len(rows))
    if len(rows) > MOST_ROWS or len(rows[0].cells) > MOST_COLUMNS:
        template = N_(
            "The box takes at most {rows} rows and {columns} columns. Upload a larger table, and open it in a lab."
        )
        raise InputError(template, rows=MOST_ROWS, columns=MOST_COLUMNS)


def _has_names(grid: Grid, columns: list[list[str]], has_target: bool) -> bool:
    first, *others = columns
    are_words = not any(map(is_number, first))
    if len(set(first)) < len(first) or not others:
        return False
    if len(others) <= has_target:
        return False
    if grid.header and NAMES_HEADER.fullmatch(grid.header[0]):
        return are_words or all(cell.isdecimal() or _TOTAL.fullmatch(cell) for cell in first)
    if set(first) & set(MISSING):
        return False
    tops = [next((cell for cell in column if cell not in MISSING), "") for column in others[: len(others) - has_target]]
    return are_words and (are_point_names(first) or all(map(is_number, tops)))


def _header(grid: Grid, width: int, *, has_names: bool, has_target: bool) -> list[str]:
    ends_in_y = (has_target or grid.has_labels) and width - has_names > 1
    count = width - has_names - ends_in_y
    usual = ["name"] if has_names else []
    usual += ["x"] if count == 1 else [f"x{j + 1}" for j in range(count)]
    usual += ["y"] if ends_in_y else []
    header = [typed or name for typed, name in zip(grid.header or usual, usual, strict=True)]
    for j, name in enumerate(header):
        if name in header[:j]:
            line = grid.column_lines[j] if grid.column_lines else grid.header_line
            raise refusal(line, N_("Two columns are called “{column}”."), column=name)
    return header


def _names(cells: list[str], lines: list[int]) -> pd.Series:
    for i, (cell, line) in enumerate(zip(cells, lines, strict=True)):
        if _TOTAL.fullmatch(cell):
            raise refusal(line, N_("“{name}” looks like a total, and not a point. Remove it, or rename it."), name=cell)
        if cell in cells[:i]:
            raise refusal(line, N_("Two points are called “{name}”."), name=cell)
    return pd.Series(cells, dtype=TEXT)


def _signed(cells: list[str], notes: list[Note]) -> list[str]:
    for positive, negative in _SIGNS:
        if set(cells) == {positive, negative}:
            notes.append(
                Note(N_("“{positive}” is read as 1, and “{negative}” as −1."), positive=positive, negative=negative)
            )
            return ["1" if cell == positive else "-1" for cell in cells]
    return cells


def _values_with_gaps(name: str, cells: list[str], lines: list[int], notes: list[Note]) -> pd.Series:
    known = [i for i, cell in enumerate(cells) if cell not in MISSING]
    if not known:
        raise refusal(lines[0], N_("“{column}” has no values."), column=name)
    if len(known) < len(cells):
        notes.append(Note(N_("Missing values in “{column}”: {n}."), column=name, n=len(cells) - len(known)))
    values = _values(name, [cells[i] for i in known], [lines[i] for i in known], notes)
    return values.set_axis(known).reindex(range(len(cells)))


def _values(name: str, cells: list[str], lines: list[int], notes: list[Note]) -> pd.Series:
    words = [i for i, cell in enumerate(cells) if not is_number(cell)]
    if not words:
        return pd.Series([number_of(cell, line) for cell, line in zip(cells, lines, strict=True)], dtype=float)
    strays = [i for i in words if not _RANGE.fullmatch(cells[i])]
    for i in strays:
        if has_root(cells[i]):
            template = N_("“{text}” cannot be read. Write a root as √3, 2√2, √2/2 or 1/(2√2), or as a decimal.")
            raise refusal(lines[i], template, text=cells[i][:40])
        if 2 * len(words) <= len(cells):
            template = N_("“{text}” is not a number, and the rest of “{column}” is numbers.")
            raise refusal(lines[i], template, text=cells[i][:40], column=name)
        if looks_numeric(cells[i]):
            template = N_(
                "“{text}” is not a plain number. Write it as 1234.5 or 1/2, with one separator between cells."
            )
            raise refusal(lines[i], template, text=cells[i][:40])
    counts = Counter(cells)
    usual = respellings(counts, keep_case=False)
    if case_of(usual, counts) is not Case.IS_A_SLIP:
        usual = {}
    notes += [Note(N_("“{typed}” is read as “{usual}”."), typed=typed, usual=one) for typed, one in usual.items()]
    return pd.Series([usual.get(cell, cell) for cell in cells], dtype=TEXT)
