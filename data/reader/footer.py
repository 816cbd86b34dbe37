"""Where a table ends: the notes and totals under it."""

import re

import numpy as np

from .grid import lengths
from .numbers import Numerals
from .rows import Rows

_LONGEST = 1000  # rows of notes
_NOTE = re.compile(
    r"(?i)[#*]+\s|©|copyright\s|(sources?|notes?|quelle|fuente|fonte|(数据|资料)?来源|备?注|说明)\s*\d*\s*[:：]"
)
_SUM = re.compile(r"(?i)totals?|sum|summe|gesamt")
_MEAN = re.compile(r"(?i)average|mean")
_ONLY_A_SUMMARY = re.compile(r"(?i)grand total|合计|总计|总和|平均[值分]?")
_STATISTIC = re.compile(r"(?i)sd|std\.?( ?dev)?|median|min(imum)?|max(imum)?|count|n|标准差")


def find_bottom(rows: Rows, first: int) -> int:
    """The position after the last data row, where `first` is that of the first."""
    end = len(rows)
    highest = max(first, len(rows) - _LONGEST)
    for opening in np.flatnonzero(rows.opens_block)[::-1]:
        if opening <= highest or opening < rows.main.stop or not _is_appendix(rows, first, range(opening, end)):
            break
        end = int(opening)
    while end - 1 > highest and (_is_note(rows, first, end - 1) or _is_total(rows, first, end - 1)):
        end -= 1
    return end


def _is_appendix(rows: Rows, first: int, block: range) -> bool:
    """After a blank row, less is needed to tell notes, statistics or another, narrower table from the data."""

    def is_aside(i: int) -> bool:
        label = rows.label(i).rstrip(":： ")
        if _is_note(rows, first, i) or any(
            name.fullmatch(label) for name in (_SUM, _MEAN, _ONLY_A_SUMMARY, _STATISTIC)
        ):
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


def _is_total(rows: Rows, first: int, i: int) -> bool:
    """Total is also a company, and Average a rating, so those must add up."""
    label = rows.label(i).rstrip(":： ")
    if not rows.values(i) or not any(name.fullmatch(label) for name in (_SUM, _MEAN, _ONLY_A_SUMMARY)):
        return False
    if (rows.cells.iloc[first:i, rows[i].index(rows.label(i))] == rows.label(i)).any():
        return False
    if _ONLY_A_SUMMARY.fullmatch(label) or rows.label(i) in rows.words(i):
        return True
    is_sum, exceeds = bool(_SUM.fullmatch(label)), []
    for j in rows.value_columns[:5]:
        numerals = Numerals(rows.cells.iloc[first : i + 1, j])
        numbers = numerals.values(numerals.mark or ".")
        above, own = numbers[:-1][np.abs(numbers[:-1]) < 1e300], numbers[-1]
        if len(above) and np.isfinite(own):
            # The row just above may be a total too, as when the mean follows the sum.
            summaries = [part.sum() if is_sum else part.mean() for part in (above, above[:-1]) if len(part) > 1]
            if np.isclose(summaries, own, rtol=0.01, atol=0).any():
                return True
            exceeds.append(own > above.max())
    return is_sum and bool(exceeds) and all(exceeds)  # the total of a longer list than is shown
