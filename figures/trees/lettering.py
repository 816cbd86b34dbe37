"""How wide a label is before a browser has drawn it, and how to make it fit."""

from collections.abc import Sequence
from functools import lru_cache
from unicodedata import east_asian_width

SIZE = 12.5  # px, of the type that these widths are for
LINE = 1.3 * SIZE

_NARROW = frozenset("fijlrtI .,:;|!'()[]-/")
_BROAD = frozenset("mwMW@%…&")


@lru_cache(4096)
def width_of(text: str) -> float:
    """In pixels."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return SIZE
    if letter in _BROAD:
        return 10.6
    if letter in _NARROW:
        return 3.8
    return 6.5 if letter.isascii() and not letter.isupper() else 7.7


def clipped(text: str, room: float) -> str:
    """On one line. Both ends are kept, since long names often differ only at the end."""
    text = " ".join(text.split())
    if width_of(text) <= room:
        return text
    keeps = range(min(len(text), int(room / 4)), 1, -1)
    tries = (f"{text[: n - n // 3]}…{text[len(text) - n // 3 :]}" for n in keeps)
    return next((short for short in tries if width_of(short) <= room), text[0] + "…")


def wrapped(pieces: Sequence[str], room: float) -> list[str]:
    """Lines that break only between the pieces, which bring their own spaces."""
    lines = [""]
    for piece in pieces:
        if lines[-1] and width_of(lines[-1] + piece.rstrip()) > room:
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines]
