"""What a column is: a measurement, a category, or something that no model should learn from."""

import re
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

Role = Literal["number", "category", "date", "id", "constant", "empty", "text"]

MAX_CLASSES = 100
FEW_ROWS = 30  # up to here, a table is an exercise to be worked whole
FEW_LEVELS = 12  # up to here, whole numbers may as well be classes

_ID_NAME = re.compile(
    r"(?i:(^|[\s_.-])(id|uuid|key|index|idx|rowid|rownames?)$|^id[\s_.-]|^unnamed|^(no|nr|row|#)\.?$"
    r"|(customer|account|row|serial|order|invoice|case|code)[\s_.-]?(number|no)\.?$)"
    r"|[a-z](Id|ID)$|编号|序号|学号|工号"
)
_CALENDAR_NAME = re.compile("(?i)year|month|day|年|月|日|年份|月份")


@dataclass(frozen=True)
class Column:
    name: str
    role: Role
    numeric: bool  # can be drawn on an axis
    whole: bool
    distinct: int
    missing: int
    calendar: bool  # years, months or days: rarely what anyone wants to predict or draw

    @property
    def informative(self) -> bool:
        """Whether the column is a feature unless the user says otherwise."""
        return self.role in ("number", "category", "date")

    def as_text(self) -> "Column":
        return replace(self, role="text")

    @property
    def can_be_classes(self) -> bool:
        if self.numeric:
            return self.role != "date" and 0 < self.distinct <= (MAX_CLASSES if self.whole else FEW_LEVELS)
        return 0 < self.distinct <= MAX_CLASSES


def describe(values: pd.Series, first: bool) -> Column:
    present = values.dropna()
    distinct, is_date, is_number = present.nunique(), values.dtype.kind == "M", values.dtype.kind in "iuf"
    whole = is_number and bool((np.floor(present) == present).all())
    role: Role
    if distinct <= 1:
        role = "constant" if distinct else "empty"
    elif is_date:
        role = "date"
    elif (whole or not is_number) and _is_id(present, distinct, whole and first):
        role = "id"
    elif is_number:
        role = "number"
    else:
        role = "text" if _is_free_text(present, distinct) else "category"
    years = whole and distinct > 1 and present.between(1900, 2100).mean() >= 0.9
    calendar = bool(years or _CALENDAR_NAME.fullmatch(str(values.name)))
    return Column(str(values.name), role, is_number or is_date, whole, distinct, len(values) - len(present), calendar)


def _is_id(present: pd.Series, distinct: int, may_count_rows: bool) -> bool:
    if _ID_NAME.search(str(present.name)):
        return distinct >= 0.9 * len(present)
    # In a short exercise table, x = 1, 2, 3, … is a measurement.
    counts_rows = may_count_rows and len(present) > FEW_ROWS and present.iloc[0] in (0, 1)
    return counts_rows and bool((np.diff(present.to_numpy(dtype=float)) == 1).all())


def _is_free_text(present: pd.Series, distinct: int) -> bool:
    if distinct == len(present):
        return distinct > 4
    return distinct > MAX_CLASSES or (distinct > 20 and distinct > len(present) / 2)
