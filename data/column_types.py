"""A column's type, as `Reading.types` writes it: a kind, and then any answers that the kind leaves open.

number-point missing=-999,999    these values stand for missing ones, among labels too; `missing=none` where none does
number-point scale=percent       25% is 25; `scale=share` where it is 0.25
number-point bare=share          0.25 among percentages is 25%; `bare=percent` where it is 0.25%
day-first until=2025             a year of two digits is 2025 at the latest
"""

import re
from dataclasses import dataclass
from typing import Self

from .messages import N_, TableError

KINDS = {
    "number-point": N_("number, as 1,234.5"),
    "number-comma": N_("number, as 1.234,5"),
    "text": N_("labels"),
    "text-cased": N_("labels, where case matters"),
    "verbatim": N_("text, exactly as written"),
    "boolean": N_("yes or no"),
    "day-first": N_("date, day before month"),
    "month-first": N_("date, month before day"),
    "year-first": N_("date, year first"),
    "hours-minutes": N_("time in hours, as h:mm"),
    "minutes-seconds": N_("time in hours, as m:ss"),
}
MARKS = {"number-point": ".", "number-comma": ","}
ORDERS = ("day-first", "month-first", "year-first")
CLOCKS = ("hours-minutes", "minutes-seconds")

_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
_WRITTEN = re.compile(
    rf"(?P<kind>\S+)(?: missing=(?P<missing>none|{_NUMBER}(?:,{_NUMBER})*))?"
    r"(?: scale=(?P<scale>share|percent))?(?: bare=(?P<bare>share|percent))?(?: until=(?P<until>(?:19|20)[0-9]{2}))?"
)


@dataclass(frozen=True)
class ColumnType:
    """What is None is found from the cells, and asked about if they leave a doubt."""

    kind: str
    missing: tuple[float, ...] | None = None
    bare: str | None = None
    until: int | None = None
    scale: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        written = _WRITTEN.fullmatch(str(text))
        if not written or written["kind"] not in KINDS:
            template = N_("A column's type must be one of {options}, not {value}.")
            raise TableError(template, options=list(KINDS), value=text)
        missing = tuple(map(float, re.findall(_NUMBER, written["missing"]))) if written["missing"] else None
        until = int(written["until"]) if written["until"] else None
        return cls(written["kind"], missing, written["bare"], until, written["scale"])

    def __str__(self) -> str:
        missing = None if self.missing is None else ",".join(f"{code:.15g}" for code in self.missing) or "none"
        clauses = {"missing": missing, "scale": self.scale, "bare": self.bare, "until": self.until}
        return " ".join([self.kind, *(f"{name}={value}" for name, value in clauses.items() if value)])
