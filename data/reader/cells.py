"""A column's cells on their way to a type. Any that changes on the way is counted and located in a note."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from ...lazy import lazy
from ..column_types import ColumnType
from ..messages import N_, Note
from ..prepare import Floats
from ..table import Question
from .grid import Body, located
from .missing import MISSING_NUMBERS
from .numbers import Numerals, looks_numeric, plain_floats

MOSTLY = 0.75  # the share of cells that must fit a type for the others to count as strays
_STRAY = N_("“{column}”: {example} in row {row} of the file is unlike the other cells. Such cells are missing for now.")


@dataclass(eq=False)
class Typed:
    name: str
    type: str
    values: Any
    notes: list[Note] = field(default_factory=list)
    question: Question | None = None
    spelling: tuple[str, str] | None = None
    strays: pd.Series | None = None  # the cells that are not of its type

    def tell(self, template: str, cells: pd.Series) -> None:
        if len(cells):
            examples = [f"“{cell[:30]}”" for cell in cells.unique()[:3]]
            rows = located(cells.index)
            self.notes.append(Note(template, column=self.name, n=len(cells), examples=examples, rows=rows))

    def tell_gaps(self, gaps: pd.Series) -> None:
        self.tell(N_("“{column}”: cells taken as missing: {n}, such as {examples} (row {rows})."), gaps[gaps != ""])

    def tell_strays(self, template: str, strays: pd.Series) -> None:
        self.tell(template, strays)
        self.strays = strays if len(strays) else None

    def ask_about_strays(self) -> None:
        if self.strays is not None and not self.question:
            answers = {self.type: Note(N_("Missing")), "text": Note(N_("The column is labels"))}
            self.ask(_STRAY, answers, example=f"“{self.strays.iloc[0][:30]}”", row=int(self.strays.index[0]))

    def ask(self, template: str, answers: Mapping[str, str], **values: Any) -> None:
        """The first answer is the one in use meanwhile."""
        self.question = Question(self.name, Note(template, column=self.name, **values), answers)


def about_codes(column: str, codes: Sequence[float], settled: ColumnType) -> Question:
    """Whether `codes` are missing too, as they are meanwhile."""
    known = settled.missing or ()
    if_missing = replace(settled, missing=tuple(sorted({*known, *codes})))
    if_real = replace(settled, kind="text" if settled.kind == "boolean" else settled.kind, missing=known)
    template = N_("“{column}”: does {codes} stand for a missing value? It is missing until you choose.")
    note = Note(template, column=column, codes=[f"{code:.15g}" for code in codes])
    return Question(column, note, {str(if_missing): Note(N_("Missing")), str(if_real): Note(N_("A real value"))})


@dataclass(frozen=True, eq=False)
class Cells:
    name: str
    all: pd.Series
    stored: Floats | None = None  # a workbook's own numbers, and NaN in its other cells
    shares: np.ndarray | None = None  # which of those it shows as percentages

    @classmethod
    def of(cls, body: Body, name: str) -> Self:
        return cls(name, body.cells[name], body.stored.get(name), body.shares.get(name))

    @lazy
    def gaps(self) -> np.ndarray:
        return self.all.isin(MISSING_NUMBERS).to_numpy() if self.plain is None else np.zeros(len(self.all), bool)

    @lazy
    def plain(self) -> Numerals | None:
        """The common case, a number in every cell, needs no search for missing ones."""
        numerals = Numerals.of(self.all, self.stored)
        return numerals if numerals.quick and not np.isnan(numerals.quick[1]).any() else None

    @lazy
    def present(self) -> pd.Series:
        return self.all[~self.gaps] if self.gaps.any() else self.all

    @lazy
    def sample(self) -> pd.Series:
        return self.present.iloc[:: max(1, len(self.present) // 60)]

    @lazy
    def may_be_numbers(self) -> bool:
        if self.plain:
            return True
        sample = self.sample.tolist()
        if not sample:
            return False
        return plain_floats(self.sample) is not None or sum(map(looks_numeric, sample)) >= len(sample) / 2

    @lazy
    def numerals(self) -> Numerals:
        return self.plain or Numerals.of(self.present, None if self.stored is None else self.stored[~self.gaps])
