"""A column of a file to predict, typed as the training table has it. A few new rows could not show their own type.

An answer is a type that holds only what the visitor has settled so far. The rest comes from training, or is asked next.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from byhand.data import Note, Table
from byhand.data.column_types import CLOCKS, MARKS, ORDERS, ColumnType
from byhand.data.corrections import cell_text
from byhand.data.prepare import as_numbers
from byhand.data.reader.cells import Cells, about_codes
from byhand.data.reader.columns import as_asked
from byhand.data.reader.grid import Body
from byhand.data.reader.labels import label_key, tidied, truth_values
from byhand.data.reader.missing import MISSING_NUMBERS, label_codes, missing_words, new_codes, written_codes
from byhand.data.reader.percentages import OTHER_SCALE, bare_answers, marked, seem_off_scale
from byhand.data.reader.time_columns import CLOCK_MEANINGS
from byhand.data.table import Question
from byhand.data.text import TEXT
from byhand.engine.arrays import Bools, Floats
from byhand.i18n import N_

_WHICH = N_("“{column}”: what is {example}? Your first table does not settle it.")
_WHOLE_NUMBER = re.compile(r"0*([0-9]+)(?:[.,]0{1,2})?")


@dataclass(frozen=True, eq=False)
class NewColumn:
    values: pd.Series
    unreadable: Bools
    question: Question | None = None


def as_labels(cells: Cells, first: Table, name: str, answer: ColumnType | None) -> NewColumn:
    """Each cell in the training table's spelling, where that has the label."""
    trained = ColumnType.parse(first.reading.types.get(name, "text"))
    levels, spelled = set(first.levels(name)), _speller(first.levels(name), trained.kind)
    labels = {label: label if label in levels else spelled(label) for label in cells.all.unique().tolist()}
    every = {*levels, *labels.values()}
    codes, question = trained.missing or (), None
    if answer and answer.missing is not None:
        codes = answer.missing
    elif new := [code for code in label_codes(every) if code not in codes and levels.isdisjoint(written_codes([code]))]:
        question = about_codes(cells.name, new, trained)
        codes = (*codes, *new)
    missing = (missing_words(every) | written_codes(codes)) - levels
    values = cells.all.map({cell: None if label in missing else label for cell, label in labels.items()})
    return NewColumn(values.astype(TEXT), np.zeros(len(values), bool), question)


def _speller(levels: tuple[str, ...], kind: str) -> Callable[[str], str]:
    """Finds a label's level whatever its spacing and case, and 1 for 1.0, unless that is what tells levels apart."""
    keys = (tidied,) if kind == "text-cased" else (tidied, label_key, _as_whole_number)
    lookups = [(key, found) for key in keys if len(found := {key(level): level for level in levels}) == len(levels)]
    truths = truth_values(levels, is_known=kind == "boolean") or {}
    by_truth = {truth: level for level, truth in truths.items()} if len(set(truths.values())) == len(levels) else {}

    def spelled(label: str) -> str:
        for key, found in lookups:
            if key(label) in found:
                return found[key(label)]
        if by_truth and (truth := truth_values([label], is_known=True)):
            return by_truth.get(truth[label], label)
        return label

    return spelled


def _as_whole_number(label: str) -> str:
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(label)) else label


def as_values(
    cells: Cells, first: Table, name: str, answer: ColumnType | None, first_body: Callable[[], Body | None]
) -> NewColumn:
    """Numbers, times or dates."""
    kinds = ORDERS if first.frame[name].dtype.kind == "M" else tuple(MARKS)
    trained = ColumnType.parse(first.reading.types.get(name, kinds[0]))
    kinds = CLOCKS if trained.kind in CLOCKS else kinds
    readings = _readings(cells, kinds)
    questions: list[Question] = []
    if not (answer and answer.kind in kinds):
        best = [kind for kind in kinds if readings[kind].count() == readings.count().max()]
        answer = ColumnType(trained.kind if trained.kind in best else best[0])
        if (doubtful := _are_doubtful(readings)).any():
            if _shows_its_kind(first_body(), name, kinds):
                is_settled = trained.kind in best
            else:
                is_settled = not _are_doubtful(readings[best]).any()
            if not is_settled:
                questions.append(_about_kind(cells, readings, int(readings.index[doubtful][0])))
    asked = replace(answer, until=answer.until or trained.until)
    if answer.kind in MARKS:
        asked = _like_training(cells, answer, trained, as_numbers(first.frame[name]), questions)
    typed = as_asked(cells, asked)
    unreadable = readings[asked.kind].isna() & ~cells.all.isin(MISSING_NUMBERS)
    question = next(iter(questions), typed.question)
    return NewColumn(pd.Series(typed.values, cells.all.index), unreadable.to_numpy(), question)


def _like_training(
    cells: Cells, answer: ColumnType, trained: ColumnType, known: Floats, questions: list[Question]
) -> ColumnType:
    """The type with its missing codes and its scale, judged by the training table's values."""
    values, by_scale = cells.numerals.values(MARKS[answer.kind]), marked(cells)
    is_marked = np.any([np.zeros(len(values), bool), *by_scale.values()], axis=0)
    codes = answer.missing
    if codes is None:
        codes = trained.missing or ()
        if new := new_codes(values[~is_marked & ~np.isin(values, codes)], known):
            questions.append(about_codes(cells.name, new, replace(answer, missing=codes)))
            codes = (*codes, *new)
    is_number = (np.abs(values) > 0) & ~np.isin(values, codes)
    scale, is_bare = answer.scale or trained.scale, is_number & ~is_marked
    if scale is None and (is_marked & is_number).any():
        readings = {one: as_asked(cells, ColumnType(answer.kind, codes, one, scale=one)).values for one in OTHER_SCALE}
        shown = {one: read[~cells.gaps][is_marked & is_number] for one, read in readings.items()}
        least, most = np.fmin.reduce(known), np.fmax.reduce(known)
        inside = [one for one, read in shown.items() if ((read >= least) & (read <= most)).any()]
        scale = inside[0] if inside else "percent"
        if len(inside) != 1:
            answers = {str(replace(answer, scale=one)): f"{read[0]:.15g}" for one, read in shown.items()}
            questions.append(_which(cells, f"{shown['percent'][0]:.15g}%", answers))
    if scale and answer.bare is None and seem_off_scale(values[is_bare], known, scale):
        questions.append(_which(cells, cells.present[is_bare].iloc[0], bare_answers(answer, values[is_bare][0], scale)))
    return replace(answer, missing=codes, scale=scale, bare=answer.bare or scale)


def _readings(cells: Cells, kinds: tuple[str, ...]) -> pd.DataFrame:
    """What the cells are under each kind, or NaN."""
    return pd.DataFrame({kind: as_asked(cells, ColumnType(kind, missing=())).values for kind in kinds}, cells.all.index)


def _are_doubtful(readings: pd.DataFrame) -> pd.Series:
    return readings.max(axis=1) > readings.min(axis=1)


def _shows_its_kind(first_body: Body | None, name: str, kinds: tuple[str, ...]) -> bool:
    """Plain whole numbers, ISO dates and a workbook's own values say nothing of how others are written."""
    if first_body is None:
        return False
    readings = _readings(Cells.of(first_body, name), kinds)
    return bool(_are_doubtful(readings).any()) or readings.count().nunique() > 1


def _about_kind(cells: Cells, readings: pd.DataFrame, row: int) -> Question:
    meanings = readings.loc[row].dropna().drop_duplicates()
    answers = {str(kind): cell_text(value, ".") for kind, value in meanings.items()}
    return _which(cells, cells.all[row], {kind: CLOCK_MEANINGS.get(kind, text) for kind, text in answers.items()})


def _which(cells: Cells, example: str, answers: dict[str, str]) -> Question:
    return Question(cells.name, Note(_WHICH, column=cells.name, example=example), answers, withholds=True)
