"""Giving each column its type. Any cell that changes on the way is counted and located in a note."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ...lazy import lazy
from ..messages import N_, Note, TableError
from ..roles import FEW_LEVELS
from ..table import TYPES, Question, Reading
from .dates import SHAPE, parse_dates
from .grid import located
from .labels import respellings, truth_values
from .missing import MISSING_NUMBERS, missing_words
from .numbers import Numerals, looks_numeric, plain_floats

_MOSTLY = 0.75  # the share of cells that must fit a type for the others to count as strays
_MARKS = {"number-point": ".", "number-comma": ","}
_EXACT_INTEGERS = 2.0**53
_CODE = r"[A-Z].*[0-9].*|[0-9]+[A-Z]"


@dataclass(eq=False)
class Typed:
    type: str
    values: Any
    notes: list[Note] = field(default_factory=list)
    question: Question | None = None
    spelling: tuple[str, str] | None = None


def type_columns(body: pd.DataFrame, reading: Reading, notes: list[Note]) -> dict[str, Typed]:
    if unknown := set(reading.types.values()) - set(TYPES):
        raise TableError(
            N_("A column's type must be one of {options}, not {value}."), options=list(TYPES), value=sorted(unknown)
        )
    columns = [_Column(str(name), cells) for name, cells in body.items()]
    shown = {column.numerals.mark for column in columns if column.numerals and column.is_numeric} - {"", None}
    typed = {column.name: column.typed(reading, shown) for column in columns}
    notes += [note for column in typed.values() for note in column.notes]
    return typed


def _are_whole(values: np.ndarray) -> bool:
    return bool(np.abs(values).max() < _EXACT_INTEGERS and (values == np.floor(values)).all())


@dataclass(eq=False)
class _Column:
    name: str
    cells: pd.Series

    def typed(self, reading: Reading, marks_shown: set[str | None]) -> Typed:
        asked = reading.types.get(self.name)
        if asked in ("text", "verbatim", "boolean"):
            return self._text(asked)
        if asked in _MARKS:
            return self._number(_MARKS[asked])
        if asked:
            return self._date(asked, parse_dates(self.present, asked))
        if self.present.empty and not len(self._words()[0].dropna()):
            return Typed("number-point", np.full(len(self.cells), np.nan))
        if self.numerals and self.is_numeric:
            return self._settled_number(self.numerals, reading, marks_shown)
        if self._sample.str.fullmatch(SHAPE).mean() >= _MOSTLY / 2 and (dates := self._settled_date()):
            return dates
        return self._text(None)

    @lazy
    def _gaps(self) -> np.ndarray:
        return self.cells.isin(MISSING_NUMBERS).to_numpy() if self._plain is None else np.zeros(len(self.cells), bool)

    @lazy
    def _plain(self) -> Numerals | None:
        """The common case, a number in every cell, needs no search for missing ones."""
        numerals = Numerals(self.cells)
        return numerals if numerals.quick and not np.isnan(numerals.quick[1]).any() else None

    @lazy
    def present(self) -> pd.Series:
        return self.cells[~self._gaps] if self._gaps.any() else self.cells

    @lazy
    def _sample(self) -> pd.Series:
        return self.present.iloc[:: max(1, len(self.present) // 60)]

    @lazy
    def numerals(self) -> Numerals | None:
        if self._plain:
            return self._plain
        sample = self._sample.tolist()
        hopeful = sample and (
            plain_floats(self._sample) is not None or sum(map(looks_numeric, sample)) >= len(sample) / 2
        )
        return Numerals(self.present) if hopeful else None

    @lazy
    def is_numeric(self) -> bool:
        assert self.numerals
        values = self.numerals.values(self.numerals.mark or ".")
        if len(self.numerals.signs) > 1 or (np.isnan(values).any() and not self._are_strays(values)):
            return False
        # A postcode would lose its leading zeros, and a long identifier its last digits.
        if self.numerals.mark == "":
            return not (
                self.present[self.present.str.startswith("0")].str.fullmatch("0[0-9]{2,}").any()
                or self.present[np.abs(values) >= _EXACT_INTEGERS].str.fullmatch("[0-9]+").any()
            )
        return True

    def _are_strays(self, values: np.ndarray) -> bool:
        """Whether the cells that are no numbers are slips, and not labels in their own right."""
        strays, numbers = self.present[np.isnan(values)], values[~np.isnan(values)]
        if len(strays) > (1 - _MOSTLY) * len(values):
            return False
        if len(strays) > 2 * strays.nunique() and self.present.nunique() <= FEW_LEVELS:
            return False  # 1, 2, 3 and "4+" are categories
        codes = strays[strays.str.fullmatch(_CODE)].nunique()  # ticket PC 17599 beside ticket 113803
        return bool(codes < max(3, min(20, len(values) / 20)) or (numbers != np.floor(numbers)).any())

    def _settled_number(self, numerals: Numerals, reading: Reading, marks_shown: set[str | None]) -> Typed:
        if reading.decimal or numerals.mark is not None:
            return self._number(reading.decimal or numerals.mark or ".")
        example = self.present[numerals.bare.str.contains("[.,]")].iloc[0]
        has_comma = numerals.bare.str.contains(",", regex=False).any()
        if not has_comma and marks_shown <= {"."} and (marks_shown or reading.separator != ";"):
            return self._number(".")
        if len(marks_shown) == 1:
            typed = self._number(str(next(iter(marks_shown))))
            template = N_("“{column}”: {example} is read as {value}, going by the decimal mark of the other columns.")
            value = typed.values[(self.cells == example).to_numpy()][0]
            typed.notes.append(Note(template, column=self.name, example=example, value=f"{value:.15g}"))
            return typed
        alone = Numerals(pd.Series([example], dtype="str"))
        answers = {name: f"{alone.values(mark)[0]:.15g}" for name, mark in _MARKS.items()}
        template = N_(
            "“{column}”: is {example} {first} or {second}? The file cannot tell, so it is text until you choose."
        )
        return self._unsettled(
            template, example, {name: answer.replace("nan", "?") for name, answer in answers.items()}
        )

    def _number(self, mark: str) -> Typed:
        numerals = self.numerals or Numerals(self.present)
        values = found = numerals.values(mark)
        if self._gaps.any():
            values = np.full(len(self.cells), np.nan)
            values[~self._gaps] = found
        whole = _are_whole(values[:50]) and _are_whole(values)  # the first few nearly always settle it
        typed = Typed("number-comma" if mark == "," else "number-point", values.astype(np.int64 if whole else float))
        if self._plain and self._plain.quick and mark == self._plain.quick[0] and np.isfinite(found).all():
            return typed  # nothing to note
        self._note_gaps(typed, self.cells[self._gaps])
        self._note(
            typed,
            N_("“{column}”: cells that are not numbers, now missing: {n}, such as {examples} (row {rows})."),
            self.present[np.isnan(found)],
        )
        self._note(
            typed,
            N_("“{column}”: misplaced thousands separators ignored: {n}, such as {examples} (row {rows})."),
            self.present[numerals.misgrouped(mark)],
        )
        self._note(
            typed,
            N_("“{column}”: infinite cells, which labs take as missing: {n}, such as {examples} (row {rows})."),
            self.present[np.isinf(found)],
        )
        if numerals.signs == ["%"]:
            self._note(
                typed,
                N_("“{column}”: cells with no % among percentages: {n}, such as {examples} (row {rows})."),
                self.present[~self.present.str.contains("[%％]") & (np.abs(found) > 0)],
            )
        if numerals.signs:
            typed.notes.append(
                Note(
                    N_("“{column}”: the sign {sign} is dropped, and the numbers are as written."),
                    column=self.name,
                    sign=numerals.signs,
                )
            )
        return typed

    def _settled_date(self) -> Typed | None:
        day, month = (parse_dates(self.present, order) for order in ("day-first", "month-first"))
        if max(day.count(), month.count()) < _MOSTLY * len(self.present):
            return None
        differ = self.present[(day != month) & (day.notna() | month.notna())]
        if day.count() != month.count() or differ.empty or differ.str.match(r"[0-9]+\.").all():
            # No country writes the month first with dots.
            return self._date("month-first", month) if month.count() > day.count() else self._date("day-first", day)
        row = int(differ.index[int((day.notna() & month.notna())[differ.index].argmax())])
        answers = {"day-first": str(day[row])[:10], "month-first": str(month[row])[:10]}
        template = N_(
            "“{column}”: is {example} {first} or {second}? The file cannot tell, so it is text until you choose."
        )
        return self._unsettled(template, differ[row], answers)

    def _date(self, order: str, dates: pd.Series) -> Typed:
        typed = Typed(order, dates.reindex(self.cells.index).to_numpy())
        self._note_gaps(typed, self.cells[self._gaps])
        self._note(
            typed,
            N_("“{column}”: cells that are not dates, now missing: {n}, such as {examples} (row {rows})."),
            self.present[dates.isna()],
        )
        self._note(
            typed,
            N_("“{column}”: times converted to UTC: {n}, such as {examples} (row {rows})."),
            self.present[self.present.str.contains(r":[0-9.]+ ?[-+][0-9:]{2,5}$")],
        )
        if len(short := self.present[~self.present.str.contains("[0-9]{4}") & dates.notna()]):
            template = N_("“{column}”: years have two digits, and {example} is read as {value}.")
            value = str(dates[short.index[0]])[:10]
            typed.notes.append(Note(template, column=self.name, example=short.iloc[0], value=value))
        return typed

    def _unsettled(self, template: str, example: str, answers: dict[str, str]) -> Typed:
        first, second = answers.values()
        note = Note(template, column=self.name, example=example, first=first, second=second)
        typed = self._text("text")
        typed.notes.append(note)
        typed.question = Question(self.name, note, answers)
        return typed

    def _words(self) -> tuple[pd.Series, dict[str, int]]:
        """The cells with the missing ones blanked, and how often each other value occurs."""
        tally = self.cells.value_counts(sort=False)
        counts = dict(zip(tally.index.tolist(), tally.tolist(), strict=True))
        missing = missing_words(counts)
        if "NA" in counts and truth_values(counts.keys() - missing - {"NA"}):
            missing.add("NA")
        words = self.cells.mask(self.cells.isin(missing)) if missing else self.cells
        return words, {label: count for label, count in counts.items() if label not in missing}

    def _text(self, asked: str | None) -> Typed:
        if asked == "verbatim":
            return Typed(asked, self.cells.mask(self.cells == "").array)
        words, counts = self._words()
        typed = Typed("text", words.array)
        self._note_gaps(typed, self.cells[words.isna()])
        if truth := asked != "text" and truth_values(counts):
            booleans = words.map(truth)
            typed.type, typed.values = "boolean", booleans.astype("boolean" if words.hasnans else bool).array
            no, yes = (
                max((w for w in truth if truth[w] == b), key=counts.__getitem__, default=str(b)) for b in (False, True)
            )
            typed.spelling, changed = (no, yes), {word for word in truth if word not in (no, yes)}
        elif asked == "boolean":
            raise TableError(N_("“{column}” holds more than yes and no, so it cannot be boolean."), column=self.name)
        else:
            usual = respellings(counts)
            typed.values, changed = (words.map(usual).fillna(words).astype("str") if usual else words).array, set(usual)
        if changed:
            self._note(
                typed,
                N_("“{column}”: cells given their label's usual spelling: {n}, such as {examples} (row {rows})."),
                words[words.isin(changed)],
            )
        return typed

    def _note_gaps(self, typed: Typed, gaps: pd.Series) -> None:
        self._note(
            typed, N_("“{column}”: cells taken as missing: {n}, such as {examples} (row {rows})."), gaps[gaps != ""]
        )

    def _note(self, typed: Typed, template: str, cells: pd.Series) -> None:
        if len(cells):
            examples = [f"“{cell[:30]}”" for cell in cells.unique()[:3]]
            typed.notes.append(
                Note(template, column=self.name, n=len(cells), examples=examples, rows=located(cells.index))
            )
