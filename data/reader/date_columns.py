"""Columns of dates: the order of day, month and year, and the century of a year with two digits."""

import datetime
from dataclasses import replace

import pandas as pd

from ..column_types import ColumnType
from ..messages import N_, Note
from .cells import MOSTLY, Cells, Typed
from .dates import LAST_SHORT_YEAR, SHAPE, has_short_year, parse_dates, until
from .text_columns import unsettled

_NEAR = 10  # years either side of today
_SLIPS = 0.05  # the share of cells that may fit another order by chance


def as_found(cells: Cells) -> Typed | None:
    if not cells.sample.str.fullmatch(SHAPE).mean() >= MOSTLY / 2:
        return None
    readings = _readings(cells.present)
    if max(dates.count() for dates in readings.values()) < MOSTLY * len(cells.present):
        return None
    if len(readings) == 1:
        ((order, dates),) = readings.items()
        return _typed(cells, ColumnType(order), dates)
    forms = pd.DataFrame(readings).drop_duplicates().head(1000)
    row = int(forms.index[int(forms.nunique(axis=1).argmax())])
    shown = {order: _in_century(cells.present, dates, None)[row] for order, dates in readings.items()}
    return unsettled(cells, cells.present[row], {order: str(date)[:10] for order, date in shown.items()})


def _readings(texts: pd.Series) -> dict[str, pd.Series]:
    """The dates under each order that fits best, where they differ."""
    day, month = (parse_dates(texts, order) for order in ("day-first", "month-first"))
    differ = texts[(day != month) & (day.notna() | month.notna())]
    is_dotted = differ.str.match(r"[0-9]+\.").all()  # no country writes the month first with dots
    readings = {"day-first": day, "month-first": month}
    if day.count() != month.count() or is_dotted:
        del readings["day-first" if month.count() > day.count() else "month-first"]
    fields = texts.head(1000).str.extract(r"^([0-9]{2})([-/.])[0-9]{1,2}\2([0-9]{1,2})(?![0-9])").dropna()
    if fields.empty:
        return readings
    year = parse_dates(texts, "year-first")
    gain = year.count() - max(day.count(), month.count())
    if gain > max(_SLIPS * len(texts), 1) or max(day.count(), month.count()) < MOSTLY * len(texts):
        return {"year-first": year} if gain > 0 else readings
    is_rival = gain >= 0 and _may_begin_with_years(fields) and not any(map(year.equals, readings.values()))
    return readings | {"year-first": year} if is_rival else readings


def _may_begin_with_years(fields: pd.DataFrame) -> bool:
    """Days vary more than years do. Dashes, as in 2024-01-15, need less of that evidence than slashes or dots."""
    first, last = fields[0].astype(int), fields[2].astype(int)
    is_ahead = 2000 + first.max() > datetime.date.today().year + 1
    if (fields[1] == "-").all():
        return bool(first.nunique() <= 2 * last.nunique())
    return bool(first.nunique() < last.nunique() and not is_ahead)


def as_asked(cells: Cells, asked: ColumnType) -> Typed:
    return _typed(cells, asked, parse_dates(cells.present, asked.kind))


def _typed(cells: Cells, asked: ColumnType, as_parsed: pd.Series) -> Typed:
    texts = cells.present
    dates = _in_century(texts, as_parsed, asked.until)
    typed = Typed(cells.name, str(asked), dates.reindex(cells.all.index).to_numpy())
    typed.tell_gaps(cells.all[cells.gaps])
    typed.tell_strays(
        N_("“{column}”: cells that are not dates, now missing: {n}, such as {examples} (row {rows})."),
        texts[dates.isna()],
    )
    typed.tell(
        N_("“{column}”: times converted to UTC: {n}, such as {examples} (row {rows})."),
        texts[texts.str.contains(r":[0-9.]+ ?[-+][0-9:]{2,5}$")],
    )
    short = texts[has_short_year(texts) & dates.notna()]
    if asked.until is None and not dates.equals(as_parsed):
        _ask_century(typed, asked, short, as_parsed[short.index])
    elif len(short):
        template = N_("“{column}”: years have two digits, and {example} is read as {value}.")
        value = str(dates[short.index[0]])[:10]
        typed.notes.append(Note(template, column=cells.name, example=short.iloc[0], value=value))
    return typed


def _in_century(texts: pd.Series, dates: pd.Series, last_year: int | None) -> pd.Series:
    """With no last year given, years of two digits are past, unless all of them are near today."""
    if last_year is None:
        last_year = datetime.date.today().year
        if dates.dt.year.dropna().between(last_year - _NEAR, last_year + _NEAR).all():
            return dates
    return until(last_year, texts, dates)


def _ask_century(typed: Typed, asked: ColumnType, short: pd.Series, as_parsed: pd.Series) -> None:
    spans: dict[str, str] = {}
    for last_year in (datetime.date.today().year, 1999, LAST_SHORT_YEAR):
        first, last = until(last_year, short, as_parsed).dt.year.agg(["min", "max"])
        spans.setdefault(f"{first}–{last}" if first < last else str(first), str(replace(asked, until=last_year)))
    answers = {kind: span for span, kind in spans.items()}
    typed.type = next(iter(answers))
    template = N_("“{column}”: years have two digits, as in {example}. Which are they? The first answer is in use.")
    typed.ask(template, answers, example=short.iloc[as_parsed.argmax()])
