"""The ways in which people write a missing cell."""

from collections.abc import Collection
from itertools import takewhile

import numpy as np

from ..prepare import Floats
from ..roles import FEW_LEVELS, MAX_CLASSES
from .numbers import looks_numeric

_SPREADSHEET_ERRORS = ("#N/A", "#NA", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#NV")
_MARKS = ("", "?", "??", "？", "-", "--", "---", "–", "—", "－", "\\N")
_WORDS = ("NA", "N/A", "n/a", "N/a", "n.a.", "N.A.", "NaN", "nan", "NAN", "NULL", "null", "<NA>", "NaT", "缺失")
_ALWAYS = frozenset((*_MARKS, *_WORDS, *_SPREADSHEET_ERRORS))
# Among words these may be real categories.
_AMONG_NUMBERS = ("na", "Na", "None", "none", "NONE", "Null", "nil", "missing", "Missing", "unknown", "Unknown")
MISSING_NUMBERS = _ALWAYS.union(_AMONG_NUMBERS, (".", "..", "...", "…", "/", "*", "无", "未知", "暂无"))

_NINES = {float("9" * digits + tail) for digits in range(2, 8) for tail in ("", ".9", ".99")}
_OTHER_CODES = {
    float(code) for n in range(1, 5) for code in ("9" * n + "8", "9" * n + "7", "8" * n + "8", "7" * n + "7")
}
_CODES = frozenset({-1.0, -9.0} | {sign * code for code in _NINES | _OTHER_CODES for sign in (-1, 1)})
_WRITTEN_CODES = {f"{code:.15g}": code for code in _CODES} | {repr(code): code for code in _CODES}
_FAR = 3  # times the range of the other values, or for −1 and −9 their usual step
_PILE = 3  # cells with one value


def is_missing_number(cell: str) -> bool:
    return cell in MISSING_NUMBERS


def missing_words(levels: Collection[str]) -> set[str]:
    """Which of a text column's values mean "missing". NA among codes is a code, and − beside + is a sign."""
    missing = {level for level in _ALWAYS if level in levels}
    others = [level for level in levels if level not in missing] if missing & {"NA", "-"} else []
    codes = sum(len(level) == 2 and level.isalpha() and level.isupper() for level in others)
    if codes > len(others) / 2 or {"EMEA", "APAC", "LATAM"} & set(others):
        missing.discard("NA")
    if "+" in others:
        missing -= {"-", "--"}
    return missing


def missing_codes(values: Floats) -> tuple[float, ...]:
    """Values such as −999 that stand apart at either end of a column, and so may mean "missing"."""
    if not len(values) or _CODES.isdisjoint((np.fmin.reduce(values), np.fmax.reduce(values))):
        return ()
    distinct, counts = (part.tolist() for part in np.unique(values[np.isfinite(values)], return_counts=True))
    count = dict(zip(distinct, counts, strict=True))
    low = list(takewhile(lambda value: value < 0 and value in _CODES, distinct))
    high = list(takewhile(lambda value: value in _CODES, reversed(distinct[len(low) :])))
    others = distinct[len(low) : len(distinct) - len(high)]
    if len(others) < 2:  # −1 and 1, or 0 and 99, are two classes
        return tuple(value for value in low if others and -value in _NINES)
    least, most = others[0], others[-1]
    span = most - least

    def is_code(value: float) -> bool:
        is_piled_up = count[value] >= _PILE
        if abs(value) in _OTHER_CODES and count[value] == 1 and _NINES.isdisjoint(map(abs, low + high)):
            return False
        if value > 0:
            are_prices = all(f"{other:.15g}".endswith("9") for other in others)
            return bool(value > most + _FAR * max(span, most) and len(values) > 4 and not are_prices)
        if value in (-1, -9):
            is_apart = least >= 0 and least - value > _FAR * span / (len(others) - 1)
            if len(others) > FEW_LEVELS:
                return bool(is_apart or (least > 0 and is_piled_up))
            return bool(is_apart and (least > -value or -value > 2 * span))  # a few values leave gaps by chance
        if value < least - _FAR * span:
            return True
        if least >= -1:
            return any(-code in _NINES for code in low)  # −998 goes with −999
        return bool(-value in _NINES and is_piled_up and value <= -999)

    return tuple(sorted(filter(is_code, low + high)))


def new_codes(values: Floats, known: Floats) -> tuple[float, ...]:
    """The values that may be codes, going by the `known` real ones of their column. A few rows alone could not tell."""
    may_be = np.isin(values, list(_CODES)) & ~np.isin(values, known)
    real = np.concatenate([known, values[~may_be]])
    real = real[np.isfinite(real)]

    def is_code(value: float) -> bool:
        return value < 0 <= real.min(initial=0) or value in missing_codes(np.append(real, [value] * _PILE))

    return tuple(filter(is_code, np.unique(values[may_be]).tolist()))


def label_codes(labels: Collection[str]) -> tuple[float, ...]:
    """Codes such as −999 among words. Beside other numbers, or in a list of names, only the plainest count."""
    found = {code for text, code in _WRITTEN_CODES.items() if text in labels}
    others = [label for label in labels if label not in _WRITTEN_CODES] if found else []
    numbers = list(filter(looks_numeric, others))
    if not others or any(number.startswith("-") for number in numbers):
        return ()
    if numbers or len(others) > MAX_CLASSES:
        found = {code for code in found if code < -9}
    if _NINES.isdisjoint(map(abs, found)):
        found = {code for code in found if code < 0}
    return tuple(sorted(found))


def written_codes(codes: Collection[float]) -> set[str]:
    return {text for code in codes for text in (f"{code:.15g}", repr(code))}
