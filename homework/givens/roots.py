"""Roots and π as sheets print them, such as √3, sqrt(2)/2 and 2π. They are matched and multiplied, never run."""

import math
import re
from decimal import Decimal

from byhand.lab.controls import format_number

_PLAIN = r"(?:[0-9]++(?:\.[0-9]++)?|\.[0-9]++)"
_UNDER = rf"{_PLAIN}(?:/{_PLAIN})?"
_MODULE = r"(?:(?:np|numpy|math)\.)?"
_IRRATIONAL = rf"(?:√{_PLAIN}|(?:√|{_MODULE}[sS]qrt)[({{] ?{_UNDER} ?[)}}]|π|{_MODULE}pi)"
_PRODUCT = rf"(?:(?:{_PLAIN}(?: ?[*·] ?)?)?{_IRRATIONAL}|{_PLAIN})"
# A whole cell. 1/2√2 is none, since sheets differ on what it means. Nor is the π of `π = …`, which is a name.
_CELL = re.compile(
    rf"(?<![^\s,;:=|&(\[{{])(?P<sign>[-+]?)(?P<top>{_PRODUCT})"
    rf"(?: ?/ ?(?P<bottom>{_IRRATIONAL}|{_PLAIN}|\({_PRODUCT}\)))?"
    r"(?=\.?(?:[\s,;|&)\]}]|$))(?![ \t]*[=/])"
)
_FACTOR = re.compile(rf"(?:√|qrt)(?:[({{] ?({_UNDER})|({_PLAIN}))|({_PLAIN})|π|pi")
_SIGN_OF_ONE = re.compile("√|qrt|π|pi")
_ROOT = re.compile(r"√[-\d({]|sqrt[({\[]")


def with_decimals(text: str, *, may_name_pi: bool) -> str:
    """With `may_name_pi`, a π that stands alone is left as a name. A lone `pi` always is, since it may be pᵢ."""
    names = ("pi", "π") if may_name_pi else ("pi",)

    def decimal(found: re.Match[str]) -> str:
        is_label = found[0] == "π" and text.startswith((":", " :"), found.end())
        if is_label or found[0] in names or not _SIGN_OF_ONE.search(found[0]):
            return found[0]
        try:
            value = float(_product(found["top"]) / _product(found["bottom"] or "1"))
        except ArithmeticError:
            return found[0]
        return found["sign"] + format_number(value) if math.isfinite(value) else found[0]

    return _CELL.sub(decimal, text) if _SIGN_OF_ONE.search(text) else text


def has_root(cell: str) -> bool:
    """A √ by itself is a tick, and one among words is text."""
    return bool(_ROOT.search(cell)) and not any(map(str.isalpha, re.sub("sqrt|pi|π", "", cell)))


def _product(text: str) -> Decimal:
    """In more digits than a float has, so that 1/√2 and √2/2 round to the same number."""
    value = Decimal(1)
    for bracketed, bare, whole in _FACTOR.findall(text):
        if under := bracketed or bare:
            top, _slash, bottom = under.partition("/")
            value *= (Decimal(top) / Decimal(bottom or 1)).sqrt()
        else:
            value *= Decimal(whole or math.pi)
    return value
