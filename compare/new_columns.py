"""A column of a file to predict, typed as the training table has it. A few new rows could not show their own type."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from byhand.data import Note, Table
from byhand.data.column_types import MARKS, ORDERS, ColumnType
from byhand.data.corrections import cell_text
from byhand.data.reader.cells import Typed
from byhand.data.reader.columns import type_columns
from byhand.data.reader.grid import Body
from byhand.data.reader.labels import label_key, truth_values
from byhand.data.reader.missing import MISSING_NUMBERS, missing_words
from byhand.data.table import Question, Reading
from byhand.engine.arrays import Bools
from byhand.i18n import N_

_WHICH = N_("“{column}”: what is {example}? Your first table does not settle it.")


@dataclass(frozen=True, eq=False)
class NewColumn:
    values: pd.Series
    unreadable: Bools
    question: Question | None = None


def as_labels(cells: pd.Series, first: Table, name: str) -> NewColumn:
    """Each cell in the training table's spelling, where that has the label."""
    levels, own = first.levels(name), cells.unique().tolist()
    keeps_case = first.reading.types.get(name) in ("text-cased", "verbatim")
    by_key = {} if keeps_case else {label_key(level): level for level in levels}
    missing = missing_words({*levels, *own})

    def known(label: str) -> str | None:
        if label in levels:
            return label
        if label in missing:
            return None
        if first.frame[name].dtype.kind == "b" and (truth := truth_values([label], is_known=True)):
            return first.spellings.get(name, ("False", "True"))[truth[label]]
        return by_key.get(label_key(label), label)

    return NewColumn(cells.map({label: known(label) for label in own}).astype("str"), np.zeros(len(cells), bool))


def as_values(
    body: Body, match: str, first: Table, name: str, answer: str | None, first_body: Callable[[], Body | None]
) -> NewColumn:
    """Numbers or dates. `match` is the new file's name for the column, and `answer` a type that the visitor chose."""
    kinds = ORDERS if first.frame[name].dtype.kind == "M" else tuple(MARKS)
    trained = ColumnType.parse(first.reading.types.get(name, kinds[0]))
    readings = _readings(body, match, kinds)
    best = [kind for kind in kinds if readings[kind].count() == readings.count().max()]
    asked = replace(trained, kind=trained.kind if trained.kind in best else best[0])
    question = None
    if answer and ColumnType.parse(answer).kind in kinds:
        asked = ColumnType.parse(answer)
    elif (doubtful := _are_doubtful(readings)).any():
        if _shows_its_kind(first_body(), name, kinds):
            is_settled = trained.kind in best
        else:
            is_settled = not _are_doubtful(readings[best]).any()
        if not is_settled:
            question = _question(body.cells[match], readings, int(readings.index[doubtful][0]), trained)
    typed, cells = _typed(body, match, asked), body.cells[match]
    unreadable = readings[asked.kind].isna() & ~cells.isin(MISSING_NUMBERS)
    return NewColumn(pd.Series(typed.values, cells.index), unreadable.to_numpy(), question or typed.question)


def _typed(body: Body, name: str, asked: ColumnType) -> Typed:
    return type_columns(Body(body.cells[[name]], body.stored), Reading(types={name: str(asked)}))[0]


def _readings(body: Body, name: str, kinds: tuple[str, ...]) -> pd.DataFrame:
    """What the cells are under each kind, or NaN."""
    values = {kind: _typed(body, name, ColumnType(kind, missing=())).values for kind in kinds}
    return pd.DataFrame(values, body.cells.index)


def _are_doubtful(readings: pd.DataFrame) -> pd.Series:
    return readings.max(axis=1) > readings.min(axis=1)


def _shows_its_kind(first_body: Body | None, name: str, kinds: tuple[str, ...]) -> bool:
    """Plain whole numbers, ISO dates and a workbook's own values say nothing of how others are written."""
    if first_body is None:
        return False
    readings = _readings(first_body, name, kinds)
    return bool(_are_doubtful(readings).any()) or readings.count().nunique() > 1


def _question(cells: pd.Series, readings: pd.DataFrame, row: int, trained: ColumnType) -> Question:
    meanings = readings.loc[row].dropna().drop_duplicates()
    answers = {str(replace(trained, kind=str(kind))): cell_text(value, ".") for kind, value in meanings.items()}
    return Question(str(cells.name), Note(_WHICH, column=cells.name, example=cells[row]), answers, withholds=True)
