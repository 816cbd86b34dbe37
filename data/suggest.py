"""A sensible first choice of target and columns."""

import re
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from ..stopping import checkpoint, with_checkpoints
from . import target_names
from .prepare import Floats, as_levels, as_numbers, is_numeric
from .roles import FEW_LEVELS, FEW_ROWS, MAX_CLASSES, Column
from .table import Table
from .target_names import Sign

_SAMPLE = 2000
_ROWS_PER_CLASS = 5  # with fewer, a few whole numbers are just a short column of measurements
_FEW_CODES = 3
_LONGEST_READ = 1000  # characters of a cell

P = ParamSpec("P")
T = TypeVar("T")


def _once_for_a_table(suggest: Callable[Concatenate[Table, P], T]) -> Callable[Concatenate[Table, P], T]:
    """Every page asks again, and a wide table has thousands of columns to weigh."""
    known: WeakKeyDictionary[Table, dict[str, T]] = WeakKeyDictionary()

    @wraps(suggest)
    def remembering(table: Table, /, *args: P.args, **options: P.kwargs) -> T:
        answers, asked = known.setdefault(table, {}), repr((args, options))
        if asked not in answers:
            answers[asked] = suggest(table, *args, **options)
        return answers[asked]

    return remembering


def target(table: Table) -> str | None:
    """The likelier of `class_target` and `number_target`."""
    found = (class_target(table), number_target(table))
    return next((name for name in ranked(table) if name in found), None)


@_once_for_a_table
def ranked(table: Table) -> Sequence[str]:
    """Every column, from the one that stands out most as a target. Among equals, the later comes first."""
    columns = sorted(table.columns.values(), key=lambda c: (c.informative, _standing(table, c)))
    return [column.name for column in reversed(columns)]


def prefers_classes(table: Table) -> bool:
    """Whether the table reads more like a classification problem than a regression one."""
    name = target(table)
    return name is not None and holds_classes(table, name)


@_once_for_a_table
def class_target(table: Table) -> str | None:
    """The column that stands out as a target, else the last text column with few levels, else the last such number."""

    def merit(column: Column) -> tuple[object, ...]:
        return _standing(table, column), column.distinct <= FEW_LEVELS, not column.numeric

    columns = [c for c in table.columns.values() if c.can_be_classes and c.informative]
    likely = [c for c in columns if holds_classes(table, c.name) or _is_stepped(table, c)]
    best = max(reversed(likely), key=merit, default=None)
    return best.name if best else None


@_once_for_a_table
def number_target(table: Table) -> str | None:
    """The column that stands out as a target, else the last one that varies like a measurement."""

    def merit(column: Column) -> tuple[object, ...]:
        return not holds_classes(table, column.name), column.distinct > 2, _standing(table, column)

    best = max(reversed([c for c in table.columns.values() if c.role == "number"]), key=merit, default=None)
    return best.name if best else None


def holds_classes(table: Table, name: str) -> bool:
    """Whether this column, as a target, is better taken as classes than as a number."""
    column = table.columns[name]
    if not (column.numeric and column.can_be_classes):
        return column.can_be_classes
    if not _repeats(table, column):
        return False
    if column.distinct <= 2:
        return True
    if not column.whole or target_names.says_quantity(name):
        return False
    if target_names.says_classes(name):
        return True
    is_well_filled = column.distinct * _ROWS_PER_CLASS <= _filled(table, column)
    return _is_stepped(table, column) and (column.distinct <= _FEW_CODES or is_well_filled)


def plain_label(table: Table) -> str | None:
    """The column that a clustering sets aside. A wrong guess would cost it a coordinate, so in doubt there is none."""
    name = class_target(table)
    if name is None or not holds_classes(table, name) or not _repeats(table, table.columns[name]):
        return None
    column = table.columns[name]
    if target_names.says_classes(name) or (_sign(table, name) >= Sign.USUAL and name == target(table)):
        return name
    measurements = sum(other.role == "number" for other in table.columns.values() if other is not column)
    is_coded = column.distinct <= _FEW_CODES and measurements >= 2 and len(table.frame) > FEW_ROWS
    return name if name == target(table) and (is_coded or not column.numeric) else None


def past_the_limit_on_classes(table: Table) -> Column | None:
    """The last column whose words repeat as labels do, but are too many."""
    texts = (c for c in reversed(table.columns.values()) if c.role == "text" and not c.numeric)
    return next((c for c in texts if MAX_CLASSES < c.distinct <= _filled(table, c) / _ROWS_PER_CLASS), None)


def is_mixed(table: Table) -> bool:
    """Whether it has categories to learn from, besides its likeliest classes."""
    label = class_target(table)
    return any(c.role == "category" and c.name != label and _repeats(table, c) for c in table.columns.values())


@_once_for_a_table
def wordiest(table: Table, candidates: Sequence[str]) -> str:
    """The column of messages: its different cells have the most words. A Chinese character counts as one."""
    if len(candidates) == 1:
        return candidates[0]
    sample = _sample(table)

    def wordiness(name: str) -> tuple[bool, int]:
        cells = sample[name].dropna().astype(str).str.slice(stop=_LONGEST_READ).unique()
        return table.columns[name].role != "id", len(re.findall(r"\s+|[\u3040-\u9fff]", "".join(cells)))

    return max(candidates, key=lambda name: (*wordiness(name), table.columns[name].distinct))


@_once_for_a_table
def telling_columns(
    table: Table, candidates: Sequence[str], count: int, target: str | None, classes: bool
) -> list[str]:
    """`count` columns, picked one at a time for how much of the target they explain together by least squares."""
    columns = table.columns
    # Y1 is no way to predict Y2, and coarse or gappy columns draw badly. They are used when there are too few others.
    plain = [name for name in candidates if not columns[name].calendar and not _is_twin(name, target)]
    fine = [name for name in plain if columns[name].distinct > FEW_LEVELS]
    fine = [name for name in fine if columns[name].missing <= len(table.frame) / 5]
    pool = next((names for names in (fine, plain) if len(names) >= count), list(candidates))
    if target is None or not 0 < count < len(pool) or table.frame.empty:
        return pool[:count]
    sample = _sample(table)
    Y = _one_hot(sample[target]) if classes else _standard(as_numbers(sample[target]))[:, None]
    blocks = {
        name: _standard(as_numbers(sample[name]))[:, None] if is_numeric(sample[name]) else _one_hot(sample[name])
        for name in with_checkpoints(pool)
    }
    chosen: list[str] = []

    def explained(name: str) -> float:
        checkpoint()
        X = np.hstack([blocks[other] for other in (*chosen, name)])
        products = X.T @ Y
        return float(np.sum(products * np.linalg.lstsq(X.T @ X, products)[0]))

    for _ in range(count):
        chosen.append(max((name for name in pool if name not in chosen), key=explained))
    return sorted(chosen, key=pool.index)


def _is_twin(name: str, target: str | None) -> bool:
    return all(re.fullmatch(r"[yY]\d", column or "") for column in (name, target))


def _standing(table: Table, column: Column) -> tuple[bool, bool, float]:
    """How far a column stands out as the target, by its name and its place. A mostly empty one is a last resort."""
    checkpoint()
    sign = _sign(table, column.name)
    is_usable = (sign == Sign.SURE or _is_filled(table, column)) and (column.numeric or _repeats(table, column))
    if not _is_final_label(table, column):
        return is_usable, not column.calendar, sign
    # Words, or a yes or no, outrank a hint in another column's name. Several whole numbers may be a count.
    may_count = column.numeric and column.distinct > 2 and not target_names.says_classes(column.name)
    beaten = Sign.NONE if may_count else Sign.HINT
    return is_usable, not column.calendar, max(sign, beaten) + 0.5


def _sign(table: Table, name: str) -> Sign:
    """Beside an x, y may be just a coordinate. Between an x and a z, it is one."""
    if name not in ("y", "Y") or not table.columns.keys() & {"x", "X"}:
        return target_names.sign(name)
    return Sign.NONE if table.columns.keys() & {"z", "Z"} else Sign.HINT


def _is_final_label(table: Table, column: Column) -> bool:
    """Tables tend to end with their target."""
    if target_names.is_trait(column.name) or column.distinct > FEW_LEVELS:
        return False
    final = next((c for c in reversed(table.columns.values()) if c.informative and _is_filled(table, c)), None)
    return column is final and holds_classes(table, column.name)


def _is_stepped(table: Table, column: Column) -> bool:
    """A few whole numbers, each in two rows or more on average."""
    return column.whole and column.distinct <= min(FEW_LEVELS, _filled(table, column) / 2)


def _filled(table: Table, column: Column) -> int:
    return len(table.frame) - column.missing


def _is_filled(table: Table, column: Column) -> bool:
    return column.missing <= _filled(table, column)


def _repeats(table: Table, column: Column) -> bool:
    """Names such as A, B, C, D, one to a row, are no classes."""
    return column.distinct < _filled(table, column)


def _sample(table: Table) -> pd.DataFrame:
    return table.frame.iloc[:: max(1, len(table.frame) // _SAMPLE)]


def _standard(values: Floats) -> Floats:
    present = values[~np.isnan(values)]
    centred: Floats = np.nan_to_num(values - (present.mean() if len(present) else 0))
    return centred / (float(np.abs(centred).max()) or 1.0)


def _one_hot(values: pd.Series) -> Floats:
    codes, levels = as_levels(values)
    indicators = codes[:, None] == np.arange(min(len(levels), 100))
    centred: Floats = indicators - indicators.mean(axis=0)
    return centred
