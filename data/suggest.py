"""A sensible first choice of target and columns."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from .prepare import Floats, as_levels, as_numbers, is_numeric
from .roles import FEW_LEVELS, Column
from .table import Table

_TARGET_NAME = re.compile(
    r"(?i)^(y\d?|target|label|class|classes|category|species|outcome|result|response|survived|diagnosis|churn"
    r"|quality|(sale)?price|sales|mpg|medv|类别|标签|分类|结果|目标|价格|好瓜)$"
)
_SAMPLE = 2000


def class_target(table: Table) -> str | None:
    """A column named like a target, else the last text column with few levels, else the last such number."""
    columns = [c for c in table.columns.values() if c.can_be_classes and c.informative]
    likely = [c for c in columns if not c.numeric or (c.distinct <= FEW_LEVELS and c.whole)]
    best = max(
        reversed(likely),
        key=lambda c: (_named(c), not c.calendar, c.distinct <= FEW_LEVELS, not c.numeric),
        default=None,
    )
    return best.name if best else None


def number_target(table: Table) -> str | None:
    """A column named like a target, else the last one that varies like a measurement."""
    columns = [c for c in table.columns.values() if c.role == "number"]
    best = max(
        reversed(columns),
        key=lambda c: (c.distinct > 2, _named(c), not c.calendar, c.distinct > FEW_LEVELS or not c.whole),
        default=None,
    )
    return best.name if best else None


def prefers_classes(table: Table) -> bool:
    """Whether the table reads more like a classification problem than a regression one."""
    classes, number = class_target(table), number_target(table)
    if classes is None or number is None or classes == number:
        return classes is not None and (number is None or table.columns[number].distinct <= 3)
    names = list(table.columns)
    return max(classes, number, key=lambda name: (_named(table.columns[name]), names.index(name))) == classes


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
    if target is None or len(pool) <= count or table.frame.empty:
        return pool[:count]
    sample = table.frame.iloc[:: max(1, len(table.frame) // _SAMPLE)]
    Y = _one_hot(sample[target]) if classes else _standard(as_numbers(sample[target]))[:, None]
    blocks = {
        name: _standard(as_numbers(sample[name]))[:, None] if is_numeric(sample[name]) else _one_hot(sample[name])
        for name in pool
    }
    chosen: list[str] = []

    def unexplained(name: str) -> float:
        X = np.hstack([blocks[other] for other in (*chosen, name)])
        return float(np.sum((Y - X @ np.linalg.lstsq(X, Y)[0]) ** 2))

    for _ in range(count):
        chosen.append(min((name for name in pool if name not in chosen), key=unexplained))
    return sorted(chosen, key=pool.index)


def _is_twin(name: str, target: str | None) -> bool:
    return all(re.fullmatch(r"[yY]\d", column or "") for column in (name, target))


def _named(column: Column) -> bool:
    return bool(_TARGET_NAME.match(column.name))


def _standard(values: Floats) -> Floats:
    present = values[~np.isnan(values)]
    centred: Floats = np.nan_to_num(values - (present.mean() if len(present) else 0))
    return centred / (float(np.abs(centred).max()) or 1.0)


def _one_hot(values: pd.Series) -> Floats:
    codes, levels = as_levels(values)
    indicators = codes[:, None] == np.arange(min(len(levels), 100))
    centred: Floats = indicators - indicators.mean(axis=0)
    return centred
