"""From a table and a settled choice to a Problem. Whatever is dropped, filled or sampled gets a note."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from byhand.data import Note, Table
from byhand.data.prepare import Encoder, Scaler, even_order
from byhand.data.text import TEXT
from byhand.engine.arrays import Floats, Ints
from byhand.engine.errors import InputError
from byhand.i18n import N_

from .budget import MOST_CHARACTERS
from .choice import DataChoice
from .components import principal_components
from .edits import Edit, apply_edits
from .needs import Needs
from .problem import MOST_DRAWN, Problem
from .usable import note_count, usable_part

_CANVAS = (0.0, 10.0)


def prepare(table: Table, choice: DataChoice, needs: Needs, scale: bool, ddof: int = 0) -> Problem:
    notes: list[Note] = []
    frame, y, classes, usable, most, gaps, left_out = usable_part(table, choice, needs, notes)
    columns = list(frame.columns)
    strata = y if choice.task == "classification" else None
    train, test = _split(np.flatnonzero(usable), strata, most, choice, needs, notes)
    whole = len(train) == len(frame)
    problem = Problem(
        task=choice.task or "none",
        y=y[train].astype(int) if classes else y[train],
        y_test=y[test].astype(int) if classes else y[test],
        rows=train,
        rows_test=test,
        row_names=tuple(table.spelled[choice.names].astype(TEXT).fillna("")) if choice.names else (),
        names_column=choice.names or "",
        target=choice.target or "",
        classes=classes,
        dataset=choice.data if whole else "",
        is_narrowed=left_out > 0,
    )
    if needs.text == "documents":
        texts = frame.iloc[np.append(train, test), 0].astype(TEXT)
        if too_long := int((texts.str.len() > MOST_CHARACTERS).sum()):
            notes.append(Note(N_("Texts cut to their first {k} characters: {n}."), k=MOST_CHARACTERS, n=too_long))
        documents = tuple(texts.str.slice(stop=MOST_CHARACTERS))
        return replace(
            problem,
            documents=documents[: len(train)],
            documents_test=documents[len(train) :],
            features=(columns[0],),
            notes=tuple(notes),
        )
    fill = choice.pca or not needs.keep_missing
    problem = _encoded(problem, frame.iloc[train], frame.iloc[test], needs, fill=fill)
    if fill:
        problem = replace(problem, filled=gaps)
    if choice.pca:
        problem = _projected(problem, len(choice.drawn or ()), notes)
    elif choice.drawn and len(choice.columns or ()) > len(columns) and not needs.takes_score:
        notes.insert(0, Note(N_("Fitted on {columns} only."), columns=columns))
    editable = needs.editable and choice.drawn is not None and problem.features != () and not any(problem.levels)
    if choice.drawn and len(train) > MOST_DRAWN:
        notes.append(Note(N_("{k} of the points are drawn."), k=MOST_DRAWN))
    return replace(
        problem,
        scaler=Scaler.fit(problem.X, ddof) if scale else Scaler.identity(problem.X.shape[1]),
        scaled=scale,
        bounds=_bounds(np.vstack([problem.X, problem.X_test]), np.append(problem.y, problem.y_test)),
        editable=editable and problem.features == problem.sources,
        notes=tuple(notes),
    )


def edited(problem: Problem, edits: Sequence[Edit], table_rows: int) -> Problem:
    """The problem after the visitor's edits. Scaling and held-out rows stay as they were."""
    if not (edits and problem.editable):
        return problem
    X, y, rows = apply_edits(edits, problem.X, problem.y.astype(float), problem.rows, table_rows)
    if problem.classes and not np.isin(y, np.arange(len(problem.classes))).all():
        raise InputError(N_("An edited point has a class that this data lacks. Reset the points."))
    now = _bounds(X, y) if len(X) else problem.bounds
    bounds = np.column_stack([np.minimum(problem.bounds, now)[:, 0], np.maximum(problem.bounds, now)[:, 1]])
    return replace(problem, X=X, y=y.astype(problem.y.dtype), rows=rows, bounds=bounds, dataset="", unedited=problem)


def reworded(problem: Problem, word: Callable[[str], str]) -> Problem:
    """Other names for the same codes, so that ties fall the same way in every language."""
    return replace(
        problem,
        features=tuple(map(word, problem.features)),
        sources=tuple(map(word, problem.sources)),
        levels=tuple(levels and tuple(map(word, levels)) for levels in problem.levels),
        classes=tuple(map(word, problem.classes)),
        target=word(problem.target),
        baselines={word(source): word(level) for source, level in problem.baselines.items()},
        filled={word(source): rows for source, rows in problem.filled.items()},
        notes=tuple(
            Note(note.template, **{**note.values, "columns": [*map(word, note.values["columns"])]})
            if "columns" in note.values
            else note
            for note in problem.notes
        ),
    )


def _split(
    rows: Ints, y: Floats | None, most: int, choice: DataChoice, needs: Needs, notes: list[Note]
) -> tuple[Ints, Ints]:
    """Training and held-out rows, each in the table's order, and stratified where y holds classes."""
    strata = np.zeros(len(rows), dtype=int) if y is None else y[rows].astype(int)
    order = rows[even_order(strata, choice.seed)]
    if len(order) > most:
        notes.append(Note(N_("A seeded sample of {k} of the {n} rows is used."), k=most, n=len(order)))
        order = order[:most]
    held = round(len(order) * (choice.holdout or 0)) if needs.holdout else 0
    cut = max(len(order) - held, len(np.unique(strata)), 2)
    note_count(notes, N_("Rows held out: {n}."), len(order[cut:]))
    return np.sort(order[:cut]), np.sort(order[cut:])


def _encoded(problem: Problem, train: pd.DataFrame, test: pd.DataFrame, needs: Needs, fill: bool) -> Problem:
    encoder = Encoder.fit(train, needs.text if needs.text in ("dummies", "one-hot") else "codes", fill)
    if not encoder.outputs:
        raise InputError(N_("None of the chosen columns varies. Choose other columns."))
    features, sources = zip(*encoder.outputs, strict=True)
    levels = encoder.levels if encoder.text == "codes" else (None,) * len(features)
    X, X_test = encoder.transform(train), encoder.transform(test)
    named = zip(encoder.columns, encoder.levels, strict=True)
    baselines = {column: names[0] for column, names in named if names and encoder.text == "dummies"}
    return replace(problem, X=X, X_test=X_test, features=features, sources=sources, levels=levels, baselines=baselines)


def _projected(problem: Problem, count: int, notes: list[Note]) -> Problem:
    scaler, directions, shares = principal_components(problem.X, count)
    template = N_("Fitted on principal components of {d} standardised columns, which hold {share:.0%} of the variance.")
    notes.insert(0, Note(template, d=len(problem.features), share=float(shares.sum())))
    names = tuple(f"PC{k + 1}" for k in range(directions.shape[1]))
    X, X_test = scaler.apply(problem.X) @ directions, scaler.apply(problem.X_test) @ directions
    projected = replace(problem, X=X, X_test=X_test, features=names, sources=names, levels=(None,) * len(names))
    return replace(projected, projection=(replace(problem, scaler=scaler, scaled=True), directions))


def _bounds(X: Floats, y: Floats) -> Floats:
    values = np.ma.masked_invalid(np.column_stack([X, y]))
    if not len(values):
        return np.tile(_CANVAS, (values.shape[1], 1))
    return np.column_stack([np.ma.filled(values.min(axis=0), 0), np.ma.filled(values.max(axis=0), 1)])
