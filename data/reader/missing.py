"""The ways in which people write a missing cell."""

from collections.abc import Collection

_SPREADSHEET_ERRORS = ("#N/A", "#NA", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#NV")
_MARKS = ("", "?", "??", "？", "-", "--", "---", "–", "—", "－", "\\N")
_WORDS = ("NA", "N/A", "n/a", "N/a", "n.a.", "N.A.", "NaN", "nan", "NAN", "NULL", "null", "<NA>", "NaT", "缺失")
_ALWAYS = frozenset((*_MARKS, *_WORDS, *_SPREADSHEET_ERRORS))
# Among words these may be real categories.
_AMONG_NUMBERS = ("na", "Na", "None", "none", "NONE", "Null", "nil", "missing", "Missing", "unknown", "Unknown")
MISSING_NUMBERS = _ALWAYS.union(_AMONG_NUMBERS, (".", "..", "...", "…", "/", "*", "无", "未知", "暂无"))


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
