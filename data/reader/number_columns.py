"""Columns of numbers: which they are, their decimal mark, and the cells that may not mean what they say."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..column_types import MARKS, ColumnType
from ..messages import N_, Note
from ..prepare import Floats
from ..roles import FEW_LEVELS
from ..table import Reading
from .cells import MOSTLY, Cells, Typed, about_codes
from .grid import holds
from .missing import missing_codes
from .numbers import Numerals
from .percentages import on_one_scale
from .text_columns import unsettled

_EXACT_INTEGERS = 2.0**53
_CODE = r"[A-Z].*[0-9].*|[0-9]+[A-Z]"
_KINDS = {mark: kind for kind, mark in MARKS.items()}


def is_numeric(cells: Cells) -> bool:
    if not cells.may_be_numbers:
        return False
    numerals, present = cells.numerals, cells.present
    values = numerals.values(numerals.mark or ".")
    if len(numerals.signs) > 1 or (np.isnan(values).any() and not _are_strays(present, values)):
        return False
    if not numerals.quick and 0 < len(numerals.fractions) == np.count_nonzero(~np.isnan(values)):
        return False  # 3/14 and 4/5 alone are more often dates or ratings
    if numerals.mark != "":
        return True
    # A postcode would lose its leading zeros, and a long identifier its last digits.
    return not (
        present[present.str.startswith("0")].str.fullmatch("0[0-9]{2,}").any()
        or present[np.abs(values) >= _EXACT_INTEGERS].str.fullmatch("[0-9]+").any()
    )


def _are_strays(present: pd.Series, values: Floats) -> bool:
    """Whether the cells that are no numbers are slips, and not labels in their own right."""
    strays, numbers = present[np.isnan(values)], values[~np.isnan(values)]
    if len(strays) > (1 - MOSTLY) * len(values):
        return False
    if len(strays) > 2 * strays.nunique() and present.nunique() <= FEW_LEVELS:
        return False  # 1, 2, 3 and "4+" are categories
    codes = strays[strays.str.fullmatch(_CODE)].nunique()  # ticket PC 17599 beside ticket 113803
    return bool(codes < max(3, min(20, len(values) / 20)) or (numbers != np.floor(numbers)).any())


def as_found(cells: Cells, reading: Reading, marks_shown: set[str]) -> Typed:
    numerals = cells.numerals
    if reading.decimal or numerals.mark is not None:
        mark = reading.decimal or numerals.mark or "."
        if code := _may_be_a_code(cells, mark):
            return unsettled(cells, code, {_KINDS[mark]: _value(code, mark), "text-cased": Note(N_("A label"))})
        return as_asked(cells, ColumnType(_KINDS[mark]))
    example = cells.present[numerals.bare.str.contains("[.,]")].iloc[0]
    has_comma = numerals.bare.str.contains(",", regex=False).any()
    if not has_comma and marks_shown <= {"."} and (marks_shown or reading.separator != ";"):
        return as_asked(cells, ColumnType("number-point"))
    if len(marks_shown) != 1:
        return unsettled(cells, example, {kind: _value(example, mark) for kind, mark in MARKS.items()})
    (mark,) = marks_shown
    typed = as_asked(cells, ColumnType(_KINDS[mark]))
    template = N_("“{column}”: {example} is read as {value}, going by the decimal mark of the other columns.")
    typed.notes.append(Note(template, column=cells.name, example=example, value=_value(example, mark)))
    return typed


def _value(cell: str, mark: str) -> str:
    return f"{Numerals(pd.Series([cell], dtype='str')).values(mark)[0]:.15g}".replace("nan", "?")


def _may_be_a_code(cells: Cells, mark: str) -> str | None:
    """A cell such as the well 1E5, which no program writes for a number, or a fraction that may be a date or a mark."""
    numerals = cells.numerals
    if numerals.mark == "" and holds(numerals.cells, b"E"):
        powers = cells.present[cells.present.str.contains("E", regex=False)]
        if powers.str.fullmatch("[0-9]+E[0-9]+").any() and not powers.str.contains("E[-+]").any():
            return str(powers[powers.str.fullmatch("[0-9]+E[0-9]+")].iloc[0])
    if not numerals.quick and len(numerals.fractions):
        fractions = cells.present[numerals.fractions.index]
        is_out_of = fractions.str.contains("/[0-9]{2}") & bool(np.nanmedian(numerals.values(mark)) > 1)  # 7/10 beside 8
        if is_out_of.any() or len(fractions) > len(cells.present) / 2:
            return str(fractions.iloc[int(is_out_of.argmax())])
    return None


def as_asked(cells: Cells, asked: ColumnType) -> Typed:
    mark = MARKS[asked.kind]
    typed = Typed(cells.name, str(asked), None)
    values = cells.numerals.values(mark)
    if not (cells.plain and cells.plain.quick and mark == cells.plain.quick[0] and np.isfinite(values).all()):
        _tell_changes(typed, cells, values, mark)
    values = _without_codes(typed, cells, values, asked)
    values = on_one_scale(typed, cells, values, asked)
    if cells.gaps.any():
        values, found = np.full(len(cells.all), np.nan), values
        values[~cells.gaps] = found
    is_whole = _are_whole(values[:50]) and _are_whole(values)  # the first few nearly always settle it
    typed.values = values.astype(np.int64 if is_whole else float)
    return typed


def _are_whole(values: Floats) -> bool:
    return bool(np.abs(values).max(initial=0) < _EXACT_INTEGERS and (values == np.floor(values)).all())


def _tell_changes(typed: Typed, cells: Cells, values: Floats, mark: str) -> None:
    numerals, present = cells.numerals, cells.present
    typed.tell_gaps(cells.all[cells.gaps])
    typed.tell_strays(
        N_("“{column}”: cells that are not numbers, now missing: {n}, such as {examples} (row {rows})."),
        present[np.isnan(values)],
    )
    typed.tell(
        N_("“{column}”: misplaced thousands separators ignored: {n}, such as {examples} (row {rows})."),
        present[numerals.misgrouped(mark)],
    )
    typed.tell(
        N_("“{column}”: fractions worked out: {n}, such as {examples} (row {rows})."), present[numerals.fractions.index]
    )
    typed.tell(
        N_("“{column}”: infinite cells, which labs take as missing: {n}, such as {examples} (row {rows})."),
        present[np.isinf(values)],
    )
    if numerals.signs:
        template = N_("“{column}”: the sign {sign} is dropped, and the numbers are as written.")
        typed.notes.append(Note(template, column=cells.name, sign=numerals.signs))


def _without_codes(typed: Typed, cells: Cells, values: Floats, asked: ColumnType) -> Floats:
    """Codes such as −999 are missing."""
    codes = missing_codes(values) if asked.missing is None else asked.missing
    if not codes:
        return values
    is_code = np.isin(values, codes)
    typed.tell_gaps(cells.present[is_code])
    if asked.missing is None:
        typed.type = str(replace(asked, missing=codes))
        typed.question = about_codes(cells.name, codes, asked)
    return np.where(is_code, np.nan, values)
