"""A line that is unlike the table's rows, such as an instruction, must never be learnt from."""

import re
from collections import Counter
from collections.abc import Sequence

from byhand.engine.errors import InputError
from byhand.i18n import N_

from .cells import MISSING, Row, is_number, refusal

_FEWEST_ROWS = 3  # for one of them to stand out
_FEWEST_TO_COMPARE = 4  # for its words alone to tell
_SURE_SEPARATORS = ("|", "\t", "&")  # no sentence has them
_INSTRUCTION = re.compile(r"(?i)use|using|apply|assume|find|compute|calculate|build|draw|show|what|which|note|hint")
_JOINING_WORDS = frozenset(("the", "this", "these", "with", "using", "please"))


def check_colons(rows: Sequence[Row]) -> None:
    """Below the first line, which may be a header, either most rows begin with a name and a colon or none does."""
    alike = Counter(row.is_labelled for row in rows[1:])
    labelled = sum(row.is_labelled for row in rows)
    for row in rows[1:]:
        is_rare = 2 * alike[row.is_labelled] < len(rows) - 1
        is_alone = row.is_labelled and labelled == 1 and len(rows) >= _FEWEST_ROWS
        has_words = not all(map(is_number, row.cells[1:]))
        if (is_rare or is_alone) and (has_words or (row.is_labelled and not row.cells[0][-1].isdigit())):
            raise _stray(row)


def check_words(rows: Sequence[Row]) -> None:
    """For a table with a row for each point. The first line may be its header."""
    if len(rows) < _FEWEST_ROWS:
        return
    body = rows[1:]
    seen = Counter((j, _kind(cell)) for row in rows for j, cell in enumerate(row.cells))
    separator = Counter(row.separator for row in body).most_common(1)[0][0]

    def is_known(row: Row) -> list[bool]:
        return [cell in MISSING or seen[j, _kind(cell)] > 1 for j, cell in enumerate(row.cells)]

    def is_worded(row: Row) -> bool:
        return row.separator == " " and not _JOINING_WORDS.isdisjoint(row.cells)

    worded = sum(map(is_worded, body))
    strangers = [row for row in body if not any(is_known(row))]
    can_tell = len(body) >= _FEWEST_TO_COMPARE and 2 * len(strangers) < len(body)
    for row in body:
        if row.separator in _SURE_SEPARATORS or not row.cells:
            continue
        known = is_known(row)[1:]
        is_apart = row.separator != separator and not (all(known) and (known or is_known(row)[0]))
        is_instruction = _INSTRUCTION.fullmatch(row.cells[0]) and known and not any(known)
        is_sentence = is_worded(row) and 2 * worded < len(body) and not is_known(row)[0]
        if is_apart or is_instruction or is_sentence or (can_tell and row is body[-1] and row in strangers):
            raise _stray(row)
    is_headed = not any(is_known(rows[0]))
    if can_tell and is_headed and body[0] in strangers and body[0].separator not in _SURE_SEPARATORS:
        template = N_(
            "It and line {other} both look like a header. Remove the one that is not. "
            "If line {other} is a row, put | between its cells."
        )
        raise refusal(rows[0].line, template, other=body[0].line)


def _kind(cell: str) -> str:
    """All numbers are alike."""
    return "0" if is_number(cell) else cell.casefold()


def _stray(row: Row) -> InputError:
    template = N_(
        "“{text}” is unlike the table's rows. Write a case to predict as “new = …” and a setting as “name = value”, "
        "or remove the line. If it is a row, write it like the others, with | between its cells."
    )
    return refusal(row.line, template, text=" ".join(row.cells)[:40])
