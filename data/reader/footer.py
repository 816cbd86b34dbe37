"""Where a table ends: the notes and totals under it."""

import re

import numpy as np

from ..table import Question
from . import summaries
from .grid import lengths
from .rows import Rows

_LONGEST = 1000  # rows of notes
_NOTE = re.compile(
    r"(?i)[#*]+\s|©|copyright\s|(sources?|notes?|quelle|fuente|fonte|(数据|资料)?来源|备?注|说明)\s*\d*\s*[:：]"
)


def find_bottom(rows: Rows, first: int, last_row: str | None, questions: list[Question]) -> int:
    """The position after the last data row, where `first` is that of the first."""
    end = len(rows)
    highest = max(first, len(rows) - _LONGEST)
    for opening in np.flatnonzero(rows.opens_block)[::-1]:
        if opening <= highest or opening < rows.main.stop or not _is_appendix(rows, first, range(opening, end)):
            break
        end = int(opening)
    while True:
        while end - 1 > highest and _is_note(rows, first, end - 1):
            end -= 1
        top = summaries.find_top(rows, first, range(highest + 1, end), last_row, questions)
        if top == end:
            return end
        end = top


def _is_appendix(rows: Rows, first: int, block: range) -> bool:
    """After a blank row, less is needed to tell notes, statistics or another, narrower table from the data."""

    def is_aside(i: int) -> bool:
        label = rows.label(i).rstrip(":： ")
        if _is_note(rows, first, i) or summaries.statistic(label):
            return True
        if rows.values(i):
            return False
        is_prose = bool(rows.words(i)) and (rows.counts[i] < rows.usual_count or " " in label)
        return is_prose or rows.counts[i] <= rows.usual_count / 2

    is_narrow = rows.counts[block].max() < rows.usual_count
    is_other_table = is_narrow and rows.counts[block[0]] > 1 and rows.is_names(block[0])
    return bool(is_other_table) or all(map(is_aside, block))


def _is_note(rows: Rows, first: int, i: int) -> bool:
    label, is_narrow = rows.label(i), rows.counts[i] < rows.usual_count
    if _NOTE.match(label):
        return bool(is_narrow or rows.words(i))
    if not is_narrow or rows.values(i):
        return False
    if rows.widths[i] == 1 or label.endswith((":", "：")):
        return True
    if rows.words(i):
        return bool(rows.widths[i] < rows.usual_width or label in rows.words(i))
    # A sentence alone in its row, far longer than the labels above it.
    above = lengths(rows.cells.iloc[first:i, rows[i].index(label)])
    return bool(rows.counts[i] == 1 and len(label.encode()) > max(20, 2 * np.quantile(above, 0.75)))
