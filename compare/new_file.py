"""A file to predict: finding the model's columns in it, and reading them as the training table was read."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import pandas as pd

from byhand.data import Table, TableError
from byhand.data.column_types import ColumnType
from byhand.data.prepare import is_numeric
from byhand.data.reader import Found, find_cells
from byhand.data.reader.cells import Cells
from byhand.data.reader.grid import Body
from byhand.data.reader.labels import label_key
from byhand.data.reader.written import as_written
from byhand.data.table import Question
from byhand.i18n import N_

from .new_columns import NewColumn, as_labels, as_values
from .study import Study


@dataclass(frozen=True, eq=False)
class NewFile:
    """Rows are indexed as the file numbers them."""

    written: pd.DataFrame  # every row under the header, data or not
    columns: Mapping[str, NewColumn]  # of its data rows, by the training table's names
    questions: tuple[Question, ...]


def read_new(study: Study, raw: bytes, options: Mapping[str, Any], first_body: Callable[[], Body | None]) -> NewFile:
    """`options` are the visitor's answers. `first_body` gives the training file's cells, if there is such a file."""
    found = _with_the_columns(study, raw, options)
    body, first, first_body = found.body, study.table, cache(first_body)
    if body.cells.empty:
        raise TableError(N_("The file has no rows to predict."))
    columns = {}
    for name, match in _matches(study, found).items():
        cells, text = Cells.of(body, match), options.get("types", {}).get(match)
        answer = ColumnType.parse(text) if text else None
        if is_numeric(study.frame[name]):
            columns[name] = as_values(cells, first, name, answer, first_body)
        else:
            columns[name] = as_labels(cells, first, name, answer)
    asked = [column.question for column in columns.values() if column.question]
    return NewFile(as_written(body), columns, (*found.questions, *asked))


def _with_the_columns(study: Study, raw: bytes, options: Mapping[str, Any]) -> Found:
    """The first way of reading that finds them all."""
    unaided = find_cells(raw, **options)
    for way in _ways(study.table, unaided):
        try:
            found = find_cells(raw, **way | dict(options)) if way else unaided
        except TableError:
            continue
        if len(_matches(study, found)) == study.frame.shape[1]:
            return found
    absent = [name for name in study.frame.columns if name not in _matches(study, unaided)]
    raise TableError(N_("The file lacks columns that the model needs: {names}."), names=absent)


def _ways(first: Table, unaided: Found) -> Iterator[dict[str, Any]]:
    """A row or two show little of their encoding, separator or header, so the training file's are tried first."""
    ours, theirs = first.reading, unaided.reading
    alike: dict[str, Any] = {}
    if ours.separator not in (None, theirs.separator) and theirs.separator is not None:
        alike["separator"] = ours.separator
    if _is_a_code_page(ours.encoding) and _is_a_code_page(theirs.encoding):
        alike["encoding"] = ours.encoding
    for header in ({}, {"header": ours.header}, {"header": 1}):
        yield from (alike | header, {key: alike[key] for key in alike.keys() - {"separator"}} | header, header)


def _is_a_code_page(encoding: str | None) -> bool:
    return encoding is not None and not encoding.startswith(("utf", "ascii"))


def _matches(study: Study, found: Found) -> dict[str, str]:
    """The new file's name for each feature that it has: in any order and letter case, or by place with no header."""
    names = list(found.body.cells.columns)
    theirs = {label_key(name): name for name in names} | {name: name for name in names}
    places = [name for name in study.table.frame.columns if name != study.target]
    if study.table.reading.header == found.reading.header == 0 and len(names) == len(places):
        theirs = dict(zip(places, names, strict=True))
    matches = {name: theirs.get(name) or theirs.get(label_key(name)) for name in study.frame.columns}
    return {name: match for name, match in matches.items() if match}
