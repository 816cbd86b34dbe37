"""Dates in their usual spellings."""

import pandas as pd

_NUMERIC = (
    r"[0-9]{1,2}[-/][0-9]{1,2}[-/](?:[0-9]{4}|[0-9]{2})|[0-9]{1,2}\.[0-9]{1,2}\.[0-9]{4}|(?:[0-9]{2}\.){2}[0-9]{2}"
)
_YEAR_FIRST = r"[0-9]{4}(?:[-/.年][0-9]{1,2}[-/.月][0-9]{1,2}日?|-(?:0[1-9]|1[0-2])$|年[0-9]{1,2}月$)"
_NAMED = r"[0-9]{1,2}[ -][A-Za-z]{3,9}\.?[-, ]+[0-9]{2,4}|[A-Za-z]{3,9}\.? (?:[0-9]{1,2},? )?[0-9]{4}"
SHAPE = rf"(?:{_NUMERIC}|{_YEAR_FIRST}|{_NAMED})(?:[ T,]+[0-9]{{1,2}}:.*)?"
LAST_SHORT_YEAR = 2068  # of those that `parse_dates` makes from two digits

_TIMES = ("", " %H:%M:%S", " %H:%M", " %H:%M:%S %f", " %I:%M:%S %p", " %I:%M %p")
_ORDERS = {"day-first": ("%d %m %Y", "%d %m %y"), "month-first": ("%m %d %Y", "%m %d %y"), "year-first": ("%y %m %d",)}
_WORDED = ("%Y %m %d", "%Y %m", "%d %b %Y", "%d %B %Y", "%d %b %y", "%b %d %Y", "%B %d %Y", "%b %Y", "%B %Y")


def parse_dates(cells: pd.Series, order: str) -> pd.Series:
    """NaT where a cell is no date. `order` settles 01/02/2024. A time with an offset is given in UTC."""
    codes, distinct = pd.factorize(cells)
    texts = pd.Series(distinct)
    texts = texts.where(texts.str.fullmatch(SHAPE), "")
    iso = texts.where(texts.str.match(r"[0-9]{4}-"), "")
    dates = (
        pd.to_datetime(iso, format="ISO8601", errors="coerce", utc=True).dt.tz_localize(None).astype("datetime64[us]")
    )
    left = texts[dates.isna() & (texts != "")].str.replace(r"[-/.,年月日 ]+", " ", regex=True).str.strip()
    times = _TIMES if left.str.contains(":", regex=False).any() else _TIMES[:1]
    for pattern in (day + time for time in times for day in (*_ORDERS[order], *_WORDED)):
        if left.empty:
            break
        found = pd.to_datetime(left, format=pattern, errors="coerce").dropna()
        dates[found.index] = found.dt.as_unit("us")
        left = left.drop(found.index)
    return pd.Series(dates.to_numpy()[codes], cells.index)


def has_short_year(cells: pd.Series) -> pd.Series:
    return ~cells.str.match("[^:]*[0-9]{4}")


def until(last_year: int, cells: pd.Series, dates: pd.Series) -> pd.Series:
    """The dates, a century earlier where a year of two digits would come after the last."""
    is_late = has_short_year(cells) & (dates.dt.year > last_year)
    return dates.mask(is_late, dates[is_late] - pd.DateOffset(years=100)) if is_late.any() else dates
