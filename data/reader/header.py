"""Where a table begins, and what its columns are called."""

import re
from collections import Counter

import numpy as np

from .numbers import fraction
from .rows import DATE, Rows, kind
from .subheadings import SURVEY_MARK

_DEEPEST = 1000  # the last row at which a table may begin
_YEAR = re.compile(r"(19|20)\d\d")


def find_top(rows: Rows) -> tuple[int, bool]:
    """The table's first row, and whether that row is a header."""
    near = range(min(_DEEPEST, len(rows)))
    start = next((i for i in near if not _is_title(rows, i)), 0)
    # Labelled facts above the table can be too wide for a title. The header is wider still, or starts a new block.
    widest_above = np.maximum.accumulate(rows.counts[: len(near)])
    widens = np.diff(widest_above, prepend=0) > 0
    for i in (start + 1 + np.flatnonzero((widens | rows.opens_block[: len(near)])[start + 1 :])).tolist():
        is_widest = widens[i]
        is_close = i < start + 12
        opens_table = rows.opens_block[i] and rows.counts[i] >= rows.usual_count
        if is_widest and opens_table and widest_above[i - 1] < rows.usual_count - 1 and not rows.value_columns:
            start = i
        elif (is_widest or (is_close and opens_table)) and rows.is_names(i) and rows[i] != rows[start]:
            start = i if is_close or widest_above[i - 1] < rows.usual_count else start
    if _is_header(rows, start):
        return start, True
    # With no header below them, rows that were passed over may be sparse data, or a header with blanks in it.
    while not rows.opens_block[start] and rows.widths[start - 1] == rows.usual_width:
        if rows.words(start - 1):
            return (start - 1, True) if rows.counts[start - 1] > 1 else (start, False)
        if rows.label(start - 1).startswith("#"):
            break
        start -= 1
    return start, False


def _is_title(rows: Rows, i: int) -> bool:
    if rows[i][0].startswith("#") and rows.widths[i] != rows.usual_width:
        return True
    is_narrow = rows.counts[i] <= rows.usual_count / 2 or rows.widths[i] < rows.usual_width - 1
    lacks_a_corner = not rows.filled[i, 0] and rows.usual_count <= 2  # ",x" over row numbers and one column
    return bool(is_narrow and kind(rows.label(i)) == "word" and not lacks_a_corner)


def _is_header(rows: Rows, i: int) -> bool:
    if not rows.value_columns:
        return not _recurs_below(rows, i)
    words = rows.words(i)
    if rows.widths[i] == rows.usual_width - 1 > 1 and _are_names_from_r(rows, i):
        return True
    # One word among many numbers is a stray cell, unless it heads the row, as in "time, 0.5, 1, 2".
    heads_row = rows.value_columns[0] == 0 and kind(rows[i][0]) == "word"
    return heads_row or len(words) >= max(1, len(rows.values(i))) or _values_are_names(rows, i)


def _are_names_from_r(rows: Rows, i: int) -> bool:
    """They stand one column early, so none may be over the numbers."""
    has_values = any(kind(cell) == "value" for cell in rows[i])
    return (not has_values or _are_dates_over_numbers(rows, i)) and not _recurs_below(rows, i)


def _recurs_below(rows: Rows, i: int) -> bool:
    """In a table of words, a data row's labels come up again in their columns, and a header's do not."""
    below = rows.cells.iloc[i + 1 : i + 500].to_numpy()
    below = below[(below != rows[i]).any(axis=1)]  # a repeated header proves nothing
    columns = [(first, [cell for cell in column if cell]) for first, column in zip(rows[i], below.T, strict=True)]
    recur = [first in cells for first, cells in columns if first and len({first, *cells}) <= len(cells)]
    return any(recur) and sum(recur) >= len(recur) / 2


def _values_are_names(rows: Rows, i: int) -> bool:
    """Dates or years over columns that hold none, or evenly spaced numbers such as the 0, 1, 2, … of pandas."""
    cells = rows.values(i)
    rows_below = [rows.values(k) for k in range(i + 1, min(i + 20, len(rows)))]
    below = [cell for row in rows_below for cell in row]
    if not cells or len(set(cells)) < len(cells):
        return False
    over_fractions = any("." in cell for cell in below) and all(map(str.isdecimal, cells))
    if _are_dates_over_numbers(rows, i):
        return len(cells) > 1 or all("." in cell for cell in below)
    if not _is_evenly_spaced(cells) or (len(cells) > 2 and any(map(_is_evenly_spaced, rows_below[:1]))):
        return False
    return len(cells) > 4 or (over_fractions and (len(cells) > 2 or cells == ["0", "1"]))


def _are_dates_over_numbers(rows: Rows, i: int) -> bool:
    cells = rows.values(i)
    below = [cell for k in range(i + 1, min(i + 20, len(rows))) for cell in rows.values(k)]
    return bool(cells) and any(
        all(map(matches, cells)) and sum(map(bool, map(matches, below))) < len(below) / 4
        for matches in (DATE.match, _YEAR.fullmatch, fraction)  # as 3/14 looks
    )


def _is_evenly_spaced(cells: list[str]) -> bool:
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    return len(set(np.diff([int(cell) for cell in cells]))) == 1


def is_lower_half(rows: Rows, i: int) -> bool:
    """Whether row i divides the groups of the names above it, even if it holds years or other numbers."""
    upper, lower = rows[i - 1], rows[i]
    grouped = [j for j in range(1, len(upper)) if not upper[j] and any(upper[:j])]
    if i + 2 >= len(rows) or rows.opens_block[i] or not grouped or not all(lower[j] for j in grouped):
        return False
    single = [j for j, name in enumerate(upper) if name and j + 1 not in grouped]
    if any(lower[j] not in ("", upper[j]) for j in single):
        return False
    is_merged = rows.cells.index[i - 1] in rows.merged_rows
    return (is_merged and bool(single)) or _are_dates_over_numbers(rows, i) or (is_merged and not upper[0])


def joined_names(upper: list[str], lower: list[str]) -> list[str]:
    """A header of two rows. A group's name is written once, over its first column.

    It joins the names that would say too little alone: those that repeat, and numbers such as years.
    """
    groups = [next(filter(None, upper[j::-1]), "") for j in range(len(upper))]
    above, below = Counter(upper), Counter(lower)

    def joined(own: str, group: str, name: str) -> str:
        if name in ("", own) or (own and SURVEY_MARK.fullmatch(name)):
            return own
        is_too_little = below[name] > 1 or kind(name) == "value" or (own and above[own] > 1)
        return f"{group} {name}".strip() if is_too_little else name

    return list(map(joined, upper, groups, lower))
