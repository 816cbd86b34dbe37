"""Rows between a table's names and its data: units, rules, types, and what Orange and survey tools write there."""

import re

from .rows import Rows, kind

_MOST = 3
_RULE = re.compile(r"[-=:+_ ]+")
_TYPE = re.compile(r"(?i)continuous|discrete|string|time|numeric|nominal|categorical|integer|int\d*|float\d*|str|real")
_ORANGE_TYPE = re.compile(r"continuous|discrete|string|text|time|[cdst]|\S+( \S+)+|")  # or its values, listed
_ORANGE_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=\S+) ?)*")
SURVEY_MARK = re.compile(r'\{"ImportId":.*|Open-Ended Response|Response')


def count_subheadings(rows: Rows, first: int) -> int:
    """How many rows, from the one under the names, are not yet data."""
    count = 0
    for i in range(first, min(first + _MOST, len(rows) - 2)):
        if is_surveys(rows, i) or (i == first + 1 and _is_oranges(rows, first)):
            count = i + 1 - first  # a tool's own row vouches for those above it
        elif i == first + count and (is_subheading(rows, i) or _is_types(rows, i) or _is_questions(rows, i)):
            count += 1
    return count


def is_subheading(rows: Rows, i: int) -> bool:
    """Whether the row under a header holds units, dashes or the second half of the names."""
    if i + 2 >= len(rows):
        return False
    if all(map(_RULE.fullmatch, filter(None, rows[i]))):
        return True
    words = rows.words(i)
    if rows.values(i) or not words:
        return False
    if sum(kind(cell) != "gap" for cell in rows[i]) == len(words):  # nothing else is in the row
        return rows.cells.shape[1] > 1 or words[0][0] in "([（"
    return len(set(words)) > 1 and len(words) >= len(rows.value_columns) / 2  # not "Ann, absent, absent"


def _is_oranges(rows: Rows, i: int) -> bool:
    """A row of types, and under it one of flags such as `class`."""
    if not all(map(_ORANGE_TYPE.fullmatch, rows[i])) or not all(map(_ORANGE_FLAGS.fullmatch, rows[i + 1])):
        return False
    return bool({"class", "meta", "ignore"} & set(rows[i + 1])) or (_is_types(rows, i) and "" in rows[i + 1])


def _is_types(rows: Rows, i: int) -> bool:
    is_types = all(_TYPE.fullmatch(cell) or cell in ("c", "d", "s", "t") for cell in filter(None, rows[i]))
    if not is_types or rows.counts[i] < 2:
        return False
    below = rows.cells.iloc[i + 1 : i + 500]
    if all(len(cell) == 1 for cell in below.iloc[-1]) and len(rows.label(i)) == 1:  # a table of letters
        return False
    return not any((below.iloc[:, j] == cell).any() for j, cell in enumerate(rows[i]) if cell and cell != "c")


def is_surveys(rows: Rows, i: int) -> bool:
    """Whether Qualtrics or SurveyMonkey wrote the row. "Response" can also be a trial's outcome."""
    marked = [j for j, cell in enumerate(rows[i]) if SURVEY_MARK.fullmatch(cell)]
    if not marked or (rows.values(i) and len(marked) == 1 and rows[i][marked[0]] == "Response"):
        return False
    return not any(rows.cells.iloc[i + 1 : i + 500, marked[0]].str.fullmatch("(?i)(no|non-?)? ?response"))


def _is_questions(rows: Rows, i: int) -> bool:
    """A survey's questions: words over every column of numbers, and a question, a sentence or no label."""
    if len(rows.words(i)) < len(rows.value_columns) or rows.counts[i] < 2:
        return False
    below = [rows[k] for k in range(i + 1, min(i + 20, len(rows)))]
    asking = [
        j
        for j, cell in enumerate(rows[i])
        if kind(cell) == "word"
        and (cell.endswith(("?", "？")) or (j in rows.value_columns and len(cell.split()) > 3))
        and not any(kind(row[j]) == "word" and row[j].endswith(("?", "？")) for row in below)
    ]
    if rows.value_columns and _is_unlike_labels(rows[i], below):
        return True
    return len(asking) >= (1 if rows.value_columns else max(2, rows.counts[i] / 2))


def _is_unlike_labels(row: list[str], below: list[list[str]]) -> bool:
    """Whether no cell comes up again in its column, although some column has only a few labels."""
    columns = [[cell for cell in column if cell] for column in zip(*below, strict=True)]
    if any(cell in column for cell, column in zip(row, columns, strict=True)):
        return False
    labelled = (column for cell, column in zip(row, columns, strict=True) if cell and column)
    return any(kind(column[0]) == "word" and 2 * len(set(column)) <= len(column) for column in labelled)
