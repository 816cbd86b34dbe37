"""Columns of durations or times of day, such as 5:15, as numbers of hours."""

import numpy as np
import pandas as pd

from ..column_types import CLOCKS, ColumnType
from ..messages import N_, Note
from ..prepare import Floats
from ..text import TEXT
from .cells import MOSTLY, Cells, Typed

CLOCK_MEANINGS = {"hours-minutes": Note(N_("Hours and minutes")), "minutes-seconds": Note(N_("Minutes and seconds"))}

# Python and pandas write whole days in front. A workbook gives h:mm beyond a day as a date in January 1900.
_DAYS = r"(?:(?P<days>-?[0-9]{1,6}) days?,? \+?|1900-01-(?P<date>[0-9]{2})(?: |$))"
_CLOCK = (
    r"(?P<minus>-)?(?P<first>[0-9]{1,4})[:：](?P<second>[0-5][0-9])"
    r"(?:[:：](?P<third>[0-5][0-9]))?(?P<part>\.[0-9]+)?(?: ?(?P<half>[AaPp])[Mm])?"
)
_TIME = rf"^{_DAYS}?(?:{_CLOCK})?$"


def hours(texts: pd.Series, kind: str) -> Floats:
    """NaN where a cell is no time. `kind` says what one of two fields is, such as 5:15."""
    places, distinct = pd.factorize(texts)
    parts = pd.Series(distinct, dtype=TEXT).str.extract(_TIME).replace("", np.nan)
    numbers = parts[["days", "date", "first", "second", "third", "part"]].astype(float)
    days, date, first, second, third, part = numbers.fillna(0).to_numpy().T
    first = np.where(parts["half"].isna(), first, first % 12 + 12 * parts["half"].isin(["P", "p"]))
    has_two_fields = parts["third"].isna() & parts["half"].isna()
    has_no_hours = has_two_fields & (parts["part"].notna() | (kind == "minutes-seconds"))
    seconds = part + np.where(has_no_hours, 60 * first + second, 3600 * first + 60 * second + third)
    values = 24 * (days + date) + np.where(parts["minus"].isna(), seconds, -seconds) / 3600
    return np.asarray(np.where(numbers.notna().any(axis=1), values, np.nan)[places])


def as_found(cells: Cells) -> Typed | None:
    sample = cells.sample.tolist()
    if not any(":" in cell or "：" in cell for cell in sample) or cells.sample.str.match(_TIME).mean() < MOSTLY / 2:
        return None
    readings = {kind: hours(cells.present, kind) for kind in CLOCKS}
    long, short = readings.values()
    if np.isfinite(long).mean() < MOSTLY:
        return None
    is_doubtful = np.abs(long) > np.abs(short)
    has_seconds = (~is_doubtful & (np.round(3600 * long, 3) % 60 > 0)).any()  # 59:30 beside 1:02:10
    kinds = CLOCKS[::-1] if has_seconds and is_doubtful.any() else CLOCKS
    typed = _typed(cells, ColumnType(kinds[0]), readings[kinds[0]])
    if is_doubtful.any():
        answers = {kind: CLOCK_MEANINGS[kind] for kind in kinds} | {"text": Note(N_("A label"))}
        template = N_("“{column}”: what is {example}? The first answer is in use.")
        typed.ask(template, answers, example=cells.present[is_doubtful].iloc[0])
    return typed


def as_asked(cells: Cells, asked: ColumnType) -> Typed:
    return _typed(cells, asked, hours(cells.present, asked.kind))


def _typed(cells: Cells, asked: ColumnType, found: Floats) -> Typed:
    values = np.full(len(cells.all), np.nan)
    values[~cells.gaps] = found
    typed = Typed(cells.name, str(asked), values)
    typed.tell_gaps(cells.all[cells.gaps])
    typed.tell_strays(
        N_("“{column}”: cells that are not times, now missing: {n}, such as {examples} (row {rows})."),
        cells.present[np.isnan(found)],
    )
    if np.isfinite(found).any():
        i = int(np.nanargmax(found))
        template = N_("“{column}”: times are read as hours, so {example} is {value}.")
        typed.notes.append(Note(template, column=cells.name, example=cells.present.iloc[i], value=f"{found[i]:.4g}"))
    return typed
