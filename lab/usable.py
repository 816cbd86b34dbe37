"""The part of a table that can be used: its target, the columns within the budget, and the rows that have values."""

from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd

from byhand.data import Note, Table
from byhand.data.prepare import as_levels, as_numbers
from byhand.data.text import TEXT
from byhand.engine.arrays import Bools, Floats
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.stopping import checkpoint

from .budget import MOST_CHARACTERS, MOST_LEVEL_CHARACTERS, Budget
from .choice import ALL_CLASSES, DataChoice
from .needs import Needs

_CANVAS_CLASSES = ("A", "B", "C")


class Usable(NamedTuple):
    frame: pd.DataFrame  # the columns that are within the budget, with all of the table's rows
    y: Floats
    classes: tuple[str, ...]
    rows: Bools  # those that remain once missing cells have been dealt with
    most_rows: int
    gaps: dict[str, Bools]  # for each column that has missing cells, where they are
    left_out: int  # chosen columns that were over the budget


def usable_part(table: Table, choice: DataChoice, needs: Needs, notes: list[Note]) -> Usable:
    """The columns are narrowed first, so that nothing is spent on those that are left out."""
    y, classes, usable = _target(table, choice, needs, notes)
    columns, most_rows = _share(table, choice, needs, len(classes) * (choice.task == "classification"), notes)
    frame = table.spelled[columns]
    gaps = _gaps_in(frame)
    if needs.text == "documents" or (choice.missing == "drop" and not needs.keep_missing):
        incomplete = usable & reduce(np.logical_or, gaps.values(), np.zeros_like(usable))
        note_count(notes, N_("Rows left out for a missing cell: {n}."), incomplete.sum())
        usable &= ~incomplete
    if len(frame) and usable.sum() < 2:
        raise InputError(N_("Fewer than 2 rows have values in {columns}. Choose other columns."), columns=columns)
    if not needs.keep_missing:
        filled = N_("Missing cells filled with the training median or commonest value: {n}.")
        note_count(notes, filled, sum(np.count_nonzero(rows & usable) for rows in gaps.values()))
    return Usable(frame, y, classes, usable, most_rows, gaps, len(_wanted_columns(choice)) - len(columns))


def _wanted_columns(choice: DataChoice) -> tuple[str, ...]:
    return (choice.drawn if choice.drawn and not choice.pca else choice.columns) or ()


def _share(table: Table, choice: DataChoice, needs: Needs, classes: int, notes: list[Note]) -> tuple[list[str], int]:
    """The columns and the number of rows that the budget has room for."""
    wanted, budget = _wanted_columns(choice), needs.budget
    if needs.text == "documents":
        lengths = table.spelled[wanted[0]].astype(TEXT).str.len().fillna(0).clip(upper=MOST_CHARACTERS)
        return [wanted[0]], budget.most_rows(round(lengths.mean()), 2)
    if choice.pca:
        budget = replace(budget, width=Budget.width, cells=Budget.cells, by_class=False)
    if wordy := [name for name in wanted if _level_characters(table, name, budget) > MOST_LEVEL_CHARACTERS]:
        if len(wordy) == len(wanted):
            template = N_(
                "The texts in “{column}” pass the limit of {most} characters for categories. "
                "The spam filter takes them."
            )
            raise InputError(template, column=wordy[0], most=MOST_LEVEL_CHARACTERS)
        notes.append(Note(N_("Left out for holding long texts: {columns}."), columns=wordy))
        wanted = tuple(name for name in wanted if name not in wordy)
    share = budget.share(len(table.frame), {name: width_of(table, name, needs) for name in wanted}, classes)
    notes += share.notes
    return share.columns, share.rows


def _level_characters(table: Table, name: str, budget: Budget) -> float:
    """About as many as a sample's different values have."""
    if (column := table.columns[name]).numeric or not column.distinct:
        return 0
    return float(min(column.distinct, budget.rows) * table.spelled[name].astype(TEXT).str.len().mean())


def width_of(table: Table, name: str, needs: Needs) -> int:
    column = table.columns[name]
    if column.numeric or needs.text not in ("dummies", "one-hot"):
        return 1
    return column.distinct - (needs.text == "dummies")


def class_names(table: Table, target: str) -> tuple[str, ...]:
    return _CANVAS_CLASSES if table.frame.empty else table.levels(target)


def class_pair(names: tuple[str, ...], wanted: tuple[str, ...] | None) -> tuple[str, ...]:
    """The two classes that a two-class lab compares, or one alone to set it against the rest."""
    fits = wanted and len(set(wanted)) == len(wanted) <= 2 and set(wanted) <= set(names) and len(names) > 2
    return wanted if wanted and fits else names[:2]


def takes_all_classes(choice: DataChoice, needs: Needs) -> bool:
    return needs.or_all_classes and choice.pair == ALL_CLASSES


def _target(table: Table, choice: DataChoice, needs: Needs, notes: list[Note]) -> tuple[Floats, tuple[str, ...], Bools]:
    """The target of every row as a number or class index, the class names, and which rows can be used."""
    count = len(table.frame)
    if choice.target is None:
        return np.zeros(count), (), np.ones(count, dtype=bool)
    classes: tuple[str, ...] = ()
    if choice.task == "regression":
        y = as_numbers(table.frame[choice.target])
    else:
        codes, classes = as_levels(table.spelled[choice.target])
        classes = classes or _CANVAS_CLASSES
        if choice.task == "none" and (codes < 0).any():  # a clustering has no reason to lose these rows
            codes, classes = np.where(codes < 0, len(classes), codes), (*classes, "?")
        y = np.where(codes < 0, np.nan, codes)
    usable = ~np.isnan(y)
    note_count(notes, N_("Rows left out for a missing target: {n}."), count - usable.sum())
    if needs.two_classes and len(classes) > 2 and not takes_all_classes(choice, needs):
        pair = class_pair(classes, choice.pair)
        positive = y == classes.index(pair[-1])
        if len(pair) == 2:
            others = usable & ~positive & (y != classes.index(pair[0]))
            note_count(notes, N_("Rows of other classes left out: {n}."), others.sum())
            usable &= ~others
        y, classes = positive.astype(float), pair if len(pair) == 2 else (_("not {name}", name=pair[0]), pair[0])
    return y, classes, usable


def _gaps_in(frame: pd.DataFrame) -> dict[str, Bools]:
    gaps = {}
    for name in frame.columns:
        checkpoint()
        values = frame[name]
        missing = np.isnan(as_numbers(values)) if values.dtype.kind == "f" else values.isna().to_numpy()
        if missing.any():
            gaps[name] = missing
    return gaps


def note_count(notes: list[Note], template: str, n: int | np.integer) -> None:
    if n:
        notes.append(Note(template, n=int(n)))
