"""The rows, folds and preparation that every model of a comparison shares."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from byhand.data import Note, Table
from byhand.data.prepare import Encoder, Scaler, TextAs, even_order
from byhand.engine.arrays import Floats, Ints, Labels
from byhand.engine.errors import InputError
from byhand.engine.folds import deal_by_class, split_off
from byhand.i18n import N_
from byhand.lab import DataChoice, Needs
from byhand.lab.usable import usable_part, width_of

Encoding = Literal["scaled", "dummies", "one-hot", "codes"]

MOST_ROWS = 100_000
_NEEDS = Needs(task="either", features=None, text="one-hot", max_rows=MOST_ROWS, costs_by_class=False)
_CACHED_CELLS = 300_000


@dataclass(frozen=True, eq=False)
class Preparation:
    """Filling, encoding and scaling, fitted on some training rows.

    "one-hot" leaves numbers as they are. The other encodings standardise them, but never the 0/1 columns or codes.
    """

    encoder: Encoder
    scaler: Scaler

    @classmethod
    def fit(cls, frame: pd.DataFrame, encoding: Encoding) -> Self:
        text: TextAs = "one-hot" if encoding == "scaled" else encoding
        encoder = Encoder.fit(frame, text, fill=True)
        numeric = {name for name, levels in zip(encoder.columns, encoder.levels, strict=True) if levels is None}
        scaled = np.array([encoding != "one-hot" and source in numeric for _, source in encoder.outputs], dtype=bool)
        spread = Scaler.fit(encoder.transform(frame))
        return cls(encoder, Scaler(np.where(scaled, spread.mean, 0), np.where(scaled, spread.sd, 1)))

    def transform(self, frame: pd.DataFrame) -> Floats:
        return self.scaler.apply(self.encoder.transform(frame))


@dataclass(frozen=True, eq=False)
class Fold:
    train: Ints
    test: Ints
    preparation: Preparation
    X: Floats
    X_test: Floats


@dataclass(frozen=True, eq=False)
class Study:
    task: str  # "classification", "regression" or "none"
    table: Table
    rows: Ints  # places in the table
    frame: pd.DataFrame  # the features of those rows
    y: Labels
    target: str
    classes: tuple[str, ...]
    fold: Ints  # each row's
    seed: int
    notes: tuple[Note, ...]
    width: int  # the columns, once text has been spread over 0/1 columns
    left_out: int  # chosen columns that were over the budget
    _folds: dict[Any, Fold] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, table: Table, choice: DataChoice, folds: int) -> Self:
        task = (choice.task or "none") if choice.target else "none"
        notes: list[Note] = []
        frame, y, classes, usable, most, _gaps, left_out = usable_part(table, choice, _NEEDS, notes)
        rows = np.flatnonzero(usable)
        if len(rows) < 2 * folds:
            raise InputError(
                N_("{k} folds need at least {least} rows, and there are {n}."), k=folds, least=2 * folds, n=len(rows)
            )
        if task == "classification":
            present, y[rows] = np.unique(y[rows], return_inverse=True)
            classes = tuple(classes[int(k)] for k in present)
        if task != "none" and np.ptp(y[rows]) == 0:
            raise InputError(N_("“{target}” has one value only, so there is nothing to predict."), target=choice.target)
        if task == "classification" and np.count_nonzero((counts := np.bincount(y[rows].astype(int))) > 1) < 2:
            template = N_("“{name}” has one row only. Comparing needs two classes with at least two rows each.")
            raise InputError(template, name=classes[counts.argmin()])
        strata = y[rows].astype(int) if classes else np.zeros(len(rows), dtype=int)
        order = even_order(strata, choice.seed)
        width = max(sum(width_of(table, name, _NEEDS) for name in frame.columns), 1)
        most = min(most, _NEEDS.budget.most_rows(len(classes), 2))  # each model keeps a score for every row and class
        if len(order) > most:
            notes.append(Note(N_("A seeded sample of {k} of the {n} rows is used."), k=most, n=len(order)))
            order = order[:most]
        fold = deal_by_class(order, strata, folds)
        rows = rows[np.sort(order)]
        target = y[rows].astype(int) if classes else y[rows]
        name = choice.target or ""
        return cls(
            task, table, rows, frame.iloc[rows], target, name, classes, fold, choice.seed, tuple(notes), width, left_out
        )

    @property
    def folds(self) -> int:
        return int(self.fold.max()) + 1

    def free_folds(self) -> None:
        self._folds.clear()

    def sample(self, rows: Ints, most: int) -> Ints:
        return np.sort(np.random.default_rng(self.seed).permutation(rows)[:most])

    def mean_over_folds(self, scores: Floats) -> Floats:
        """Along the last axis, without NaN. Each fold counts by its rows, as it does in a score of all rows."""
        mean = np.ma.average(np.ma.masked_invalid(scores), axis=-1, weights=np.bincount(self.fold))
        return np.asarray(np.ma.filled(mean, np.nan))

    def split(self, k: int | None, encoding: Encoding, most: int) -> Fold:
        """Fold k held out, or with None, no row. At most `most` rows train, and only they fit the preparation."""
        train, test = split_off(self.fold == k)
        key = (k, encoding, min(most, len(train)))
        if known := self._folds.get(key):
            return known
        train = self.sample(train, most)
        preparation = Preparation.fit(self.frame.iloc[train], encoding)
        X, X_test = (preparation.transform(self.frame.iloc[rows]) for rows in (train, test))
        fold = Fold(train, test, preparation, X, X_test)
        if X.size + X_test.size <= _CACHED_CELLS and most >= len(self.y):
            self._folds[key] = fold
        return fold
