"""From a table and a settled choice to a Problem. Whatever is dropped, filled or sampled gets a note."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd

from byhand.data import Note, Table
from byhand.data.prepare import Encoder, Scaler, as_levels, as_numbers, even_order
from byhand.data.text import TEXT
from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.stopping import checkpoint

from .budget import MOST_CHARACTERS, Budget
from .choice import ALL_CLASSES, DataChoice
from .components import principal_components
from .edits import Edit, apply_edits
from .needs import Needs
from .problem import MOST_DRAWN, Problem

_CANVAS = (0.0, 10.0)
_CANVAS_CLASSES = ("A", "B", "C")


def prepare(table: Table, choice: DataChoice, needs: Needs, scale: bool, ddof: int = 0) -> Problem:
    notes: list[Note] = []
    frame, y, classes, usable, most = usable_part(table, choice, needs, notes)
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
        is_narrowed=len(columns) < len(_wanted(choice)),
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
        problem = replace(problem, filled=_gaps(frame))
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


class Usable(NamedTuple):
    frame: pd.DataFrame  # the columns that are within the budget, with all of the table's rows
    y: Floats
    classes: tuple[str, ...]
    rows: Bools  # those that remain once missing cells have been dealt with
    most_rows: int


def usable_part(table: Table, choice: DataChoice, needs: Needs, notes: list[Note]) -> Usable:
    """The columns are narrowed first, so that nothing is spent on those that are left out."""
    y, classes, usable = _target(table, choice, needs, notes)
    columns, most_rows = _share(table, choice, needs, len(classes) * (choice.task == "classification"), notes)
    frame = table.spelled[columns]
    gaps = _gaps(frame).values()
    if needs.text == "documents" or (choice.missing == "drop" and not needs.keep_missing):
        incomplete = usable & reduce(np.logical_or, gaps, np.zeros_like(usable))
        _count(notes, N_("Rows left out for a missing cell: {n}."), incomplete.sum())
        usable &= ~incomplete
    if len(frame) and usable.sum() < 2:
        raise InputError(N_("Fewer than 2 rows have values in {columns}. Choose other columns."), columns=columns)
    if not needs.keep_missing:
        filled = N_("Missing cells filled with the training median or commonest value: {n}.")
        _count(notes, filled, sum(np.count_nonzero(rows & usable) for rows in gaps))
    return Usable(frame, y, classes, usable, most_rows)


def _wanted(choice: DataChoice) -> tuple[str, ...]:
    return (choice.drawn if choice.drawn and not choice.pca else choice.columns) or ()


def _share(table: Table, choice: DataChoice, needs: Needs, classes: int, notes: list[Note]) -> tuple[list[str], int]:
    """The columns and the number of rows that the budget has room for."""
    wanted, budget = _wanted(choice), needs.budget
    if needs.text == "documents":
        lengths = table.spelled[wanted[0]].astype(TEXT).str.len().fillna(0).clip(upper=MOST_CHARACTERS)
        return [wanted[0]], budget.most_rows(round(lengths.mean()), 2)
    if choice.pca:
        budget = replace(budget, width=Budget.width, cells=Budget.cells, by_class=False)
    share = budget.share(len(table.frame), {name: width_of(table, name, needs) for name in wanted}, classes)
    notes += share.notes
    return share.columns, share.rows


def width_of(table: Table, name: str, needs: Needs) -> int:
    column = table.columns[name]
    if column.numeric or needs.text not in ("dummies", "one-hot"):
        return 1
    return column.distinct - (needs.text == "dummies")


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
    _count(notes, N_("Rows left out for a missing target: {n}."), count - usable.sum())
    if needs.two_classes and len(classes) > 2 and not takes_all_classes(choice, needs):
        pair = class_pair(classes, choice.pair)
        positive = y == classes.index(pair[-1])
        if len(pair) == 2:
            others = usable & ~positive & (y != classes.index(pair[0]))
            _count(notes, N_("Rows of other classes left out: {n}."), others.sum())
            usable &= ~others
        y, classes = positive.astype(float), pair if len(pair) == 2 else (_("not {name}", name=pair[0]), pair[0])
    return y, classes, usable


def _gaps(frame: pd.DataFrame) -> dict[str, Bools]:
    """For each column that has missing cells, where they are."""
    gaps = {}
    for name in frame.columns:
        checkpoint()
        values = frame[name]
        missing = np.isnan(as_numbers(values)) if values.dtype.kind == "f" else values.isna().to_numpy()
        if missing.any():
            gaps[name] = missing
    return gaps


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
    _count(notes, N_("Rows held out: {n}."), len(order[cut:]))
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


def _count(notes: list[Note], template: str, n: int | np.integer) -> None:
    if n:
        notes.append(Note(template, n=int(n)))
