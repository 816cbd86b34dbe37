"""Rows of totals and statistics right under the data.

Total is also a company, Average a rating and Max a student, so the first such row must agree with the rows above it.
"""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

import numpy as np

from ..messages import N_, Note, TableError
from ..prepare import Floats
from ..table import Question
from .numbers import Numerals
from .rows import Rows

_NAMES = re.compile(
    r"(?i)(?:(?:class|overall|column) |班级|全班)?(?:"
    r"(?P<sum>(?:grand )?totals?|sum|summe|gesamt|合计|总计|总和)"
    r"|(?P<mean>average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|平均[值分数]?|均值)"
    r"|(?P<max>max(?:imum)?|highest|最高[分值]?|最大值?)"
    r"|(?P<min>min(?:imum)?|lowest|最低[分值]?|最小值?)"
    r"|(?P<median>median|中位数)"
    r"|(?P<sd>sd|st(?:d|andard)?\.? ?dev(?:iation)?|std|标准差)"
    r"|(?P<variance>var(?:iance)?|方差)"
    r"|(?P<count>count|n|人数|计数)"
    r")(?: score| mark| value)?\.?"
)
_ONLY_A_SUMMARY = re.compile(r"(?i)grand total|合计|总计|总和|平均[值分]?|最[高低]分|最[大小]值")
_AMONG_STATISTICS = re.compile(r"(?i)mode|range|q[13]|iqr|sem?|25%|50%|75%|众数|极差")
_ALSO_A_NAME = re.compile("(?i)max|min|sd|var|n")
_CHECKED_COLUMNS = 5
_MOST_ROWS = 20
_LARGEST = 1e150  # whose square is finite
# Each statistic's possible values, and how far a row may have rounded it.
_WORKED: dict[str, tuple[Callable[[Floats], list[float]], float]] = {
    "sum": (lambda x: [x.sum()], 0.01),
    "mean": (lambda x: [x.mean()], 0.01),
    "max": (lambda x: [x.max()], 0),
    "min": (lambda x: [x.min()], 0),
    "median": (lambda x: [float(np.median(x))], 0.01),
    "sd": (lambda x: [x.std(), x.std(ddof=1)], 0.03),
    "variance": (lambda x: [x.var(), x.var(ddof=1)], 0.03),
    "count": (lambda x: [len(x)], 0),
}


def statistic(label: str) -> str | None:
    return named.lastgroup if (named := _NAMES.fullmatch(label.rstrip(":： "))) else None


def find_top(rows: Rows, first: int, among: range, last_row: str | None, questions: list[Question]) -> int:
    """Where the summaries begin that end these rows, or else their end. `first` is the first row of data."""

    def is_named(i: int) -> bool:
        return bool(statistic(rows.label(i)) or _AMONG_STATISTICS.fullmatch(rows.label(i)))

    named = sorted(takewhile(is_named, among[::-1][:_MOST_ROWS]))
    for top in named:
        if not _summarises(rows, top, range(first, top)):
            continue
        is_like_data = rows.counts[top] >= rows.usual_count and not rows.words(top)
        may_be_data = is_like_data and _ALSO_A_NAME.fullmatch(rows.label(top))
        if not may_be_data or any(_summarises(rows, i, range(first, top)) for i in range(top + 1, among.stop)):
            return top
        if _is_a_summary_as_answered(rows, top, last_row, questions):
            return top
    return among.stop


def _summarises(rows: Rows, i: int, data: range) -> bool:
    label = rows.label(i)
    name = statistic(label)
    if not name or not rows.values(i) or (rows.cells.iloc[data.start : data.stop, rows[i].index(label)] == label).any():
        return False
    if _ONLY_A_SUMMARY.fullmatch(label.rstrip(":： ")) or label in rows.words(i):
        return True
    work, rounding = _WORKED[name]
    columns = list(_numbers(rows, i, data))
    agree = [len(above) > 1 and np.isclose(work(above), own, rtol=rounding, atol=0).any() for above, own in columns]
    if name == "sum" and columns and all(own > above.max() for above, own in columns):
        return True  # the total of a longer list than is shown
    return any(agree) if name in ("sum", "mean") else bool(agree) and all(agree)


def _numbers(rows: Rows, i: int, data: range) -> Iterator[tuple[Floats, float]]:
    """Where row i has a number: the data's numbers in that column, and its own."""
    for j in [j for j in rows.value_columns if rows[i][j]][:_CHECKED_COLUMNS]:
        numerals = Numerals(rows.cells.iloc[data.start : i + 1, j])
        numbers = numerals.values(numerals.mark or ".")
        above = numbers[: len(data)][np.abs(numbers[: len(data)]) < _LARGEST]
        if len(above) and np.isfinite(numbers[-1]):
            yield above, numbers[-1]


def _is_a_summary_as_answered(rows: Rows, i: int, last_row: str | None, questions: list[Question]) -> bool:
    """One number may agree by chance, but several seldom do."""
    answers = {"data": Note(N_("A row of data")), "summary": Note(N_("A summary"))}
    if last_row is None:
        answers = dict(reversed(answers.items())) if len(rows.values(i)) > 1 else answers
        template = N_("What is “{text}”, in row {row} of the file? The first answer is in use.")
        note = Note(template, text=" ".join(filter(None, rows[i]))[:60], row=int(rows.cells.index[i]))
        questions[:] = [Question("", note, answers, option="last_row")]
    elif last_row not in answers:
        template = N_("{name} must be one of {options}, not {value}.")
        raise TableError(template, name="last_row", options=list(answers), value=last_row)
    return (last_row or next(iter(answers))) == "summary"
