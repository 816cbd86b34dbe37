"""A table, how it was read, and what each of its columns is good for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from ..lazy import lazy
from ..stopping import with_checkpoints
from .messages import N_, Note
from .prepare import Ints, as_levels
from .roles import Column, describe
from .text import TEXT

Option = Literal["encoding", "separator", "header", "decimal", "sheet", "quotes", "formulas", "long_rows", "last_row"]

SEPARATORS = {
    ",": N_("comma"),
    ";": N_("semicolon"),
    "\t": N_("tab"),
    "|": N_("vertical bar"),
    "，": N_("full-width comma"),
    " ": N_("spaces"),
    "  ": N_("two or more spaces"),
    "": N_("none: one column"),
}
ENCODINGS = (
    "utf-8", "utf-16", "gb18030", "cp950", "cp932", "cp949", "cp874", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254",
    "cp1255", "cp1256", "cp1257", "mac-roman",
)  # fmt: skip


@dataclass(frozen=True)
class Reading:
    """How a file is read. What is None, or not in `types`, is found from the file."""

    encoding: str | None = None
    separator: str | None = None
    header: int | None = None  # the file's row, from 1; 0 for no header
    decimal: str | None = None
    sheet: str | None = None
    types: Mapping[str, str] = field(default_factory=dict)  # by column: see `column_types`
    quotes: str | None = None  # "stray" or "paired", for those that enclose what look like rows
    formulas: str | None = None  # "missing", for those with no stored value
    long_rows: str | None = None  # "drop", "cut" or "join", for those with too many cells
    last_row: str | None = None  # "data" or "summary", for one called Max or Min that may be either


@dataclass(frozen=True)
class Question:
    """What the file cannot settle. Each key of `answers` is a value for `option`, or a type for `column`."""

    column: str  # "" where it is about the whole file
    note: Note
    answers: Mapping[str, str]  # with what each would mean
    option: Option | Literal["types"] = "types"
    withholds: bool = False  # the column is free text meanwhile; otherwise the first answer is in use


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    notes: tuple[Note, ...] = ()
    reading: Reading = field(default_factory=Reading)
    sheets: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()  # about a column's type
    file_questions: tuple[Question, ...] = ()
    spellings: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # a boolean column's words for no and yes
    file_rows: Ints | None = None  # each row's number in its file, as notes and questions give it; 0 for an added one

    @property
    def all_questions(self) -> tuple[Question, ...]:
        return *self.file_questions, *self.questions

    @lazy
    def columns(self) -> dict[str, Column]:
        described = {
            name: describe(self.frame[name], first=i == 0)
            for i, name in enumerate(with_checkpoints(self.frame.columns))
        }
        return described | {q.column: described[q.column].as_text() for q in self.questions if q.withholds}

    def levels(self, column: str) -> tuple[str, ...]:
        """A column's distinct values in order, as the labs show them."""
        if column not in self._levels:
            self._levels[column] = as_levels(self.spelled[column])[1]
        return self._levels[column]

    @lazy
    def _levels(self) -> dict[str, tuple[str, ...]]:
        return {}

    @lazy
    def spelled(self) -> pd.DataFrame:
        """`frame` with booleans in the user's own words, as the labs show them."""
        frame = self.frame.copy(deep=False)
        for name, words in self.spellings.items():
            frame[name] = frame[name].map(dict(zip((False, True), words, strict=True))).astype(TEXT)
        return frame
