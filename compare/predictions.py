"""Predictions to take away: for the study's own rows, and for a second table."""

import numpy as np
import pandas as pd

from byhand.data import Note
from byhand.data.prepare import as_numbers, is_numeric
from byhand.i18n import N_, _

from .comparison import Comparison
from .metrics import Predictions
from .new_file import NewFile
from .study import Study
from .validation import Fitted

_NEW_CATEGORIES = N_(
    "“{column}”: cells with a category that the model never saw, which counts as none of the known ones: {n}."
)
_AS_REFERENCE = N_(
    "“{column}”: cells with a category that the model never saw, predicted as its reference level “{level}”: {n}."
)


def out_of_fold(comparison: Comparison) -> pd.DataFrame:
    """Each model's prediction for each row, or each clustering's label."""
    study = comparison.study
    if comparison.clusterings:
        found = list(comparison.clusterings.values())
        labels = {_(one.entrant.title): one.labels + 1 for one in found}
        return pd.DataFrame({_("row"): study.rows[found[0].fold.train] + 1} | labels)
    columns = {_("row"): study.rows + 1, _("fold"): study.fold + 1, _("actual"): _named(study, study.y)}
    return pd.DataFrame(
        columns | {_(r.entrant.title): _named(study, r.said.predicted) for r in comparison.results.values()}
    )


def for_file(fitted: Fitted, new: NewFile) -> tuple[pd.DataFrame, list[Note]]:
    """Every row of the file as it was written, with its prediction. A last column says what was amiss, if anything."""
    preparation = fitted.fold.preparation
    frame = pd.DataFrame({name: column.values for name, column in new.columns.items()})
    gaps = pd.DataFrame(
        {name: np.isnan(as_numbers(v)) if is_numeric(v) else v.isna() for name, v in frame.items()}, frame.index
    )
    unreadable = pd.DataFrame({name: column.unreadable for name, column in new.columns.items()}, frame.index)
    usable = ~(unreadable.any(axis=1) | gaps.all(axis=1))
    added, notes = pd.DataFrame(index=new.written.index), []
    if usable.any():
        said = fitted.predict(preparation.transform(frame[usable]))
        added = _described(fitted.study, said).set_axis(frame.index[usable]).reindex(added.index)
    remarks = pd.Series("", added.index)

    def remark(rows: pd.Series, text: str) -> int:
        remarks[rows.index[rows]] += f" {text}"
        return int(rows.sum())

    remark(~added.index.to_series().isin(frame.index), _("Not predicted: it is no row of data, or has too many cells."))
    remark(gaps.all(axis=1) & ~unreadable.any(axis=1), _("Not predicted: every feature is missing."))
    for name, levels in zip(preparation.encoder.columns, preparation.encoder.levels, strict=True):
        remark(unreadable[name], _("Not predicted: “{column}” cannot be read.", column=name))
        if n := remark(gaps[name] & usable, _("“{column}” was filled in.", column=name)):
            notes.append(Note(N_("“{column}”: missing cells filled as in training: {n}."), column=name, n=n))
        is_new = usable & ~gaps[name] & ~frame[name].isin(levels or ())
        if levels and preparation.encoder.text == "dummies":  # 0 in every column is the first level
            text = _("“{column}” has a new category, predicted as “{level}”.", column=name, level=levels[0])
            if n := remark(is_new, text):
                notes.append(Note(_AS_REFERENCE, column=name, level=levels[0], n=n))
        elif levels is not None and (n := remark(is_new, _("“{column}” has a new category.", column=name))):
            notes.append(Note(_NEW_CATEGORIES, column=name, n=n))
    if left := len(added) - int(usable.sum()):
        notes.insert(0, Note(N_("Rows with no prediction: {n}. The last column says why."), n=left))
    if remarks.any():
        added[_("remark")] = remarks.str.strip()
    return pd.concat([new.written, added], axis=1), notes


def _described(study: Study, said: Predictions) -> pd.DataFrame:
    columns = {_("predicted {target}", target=study.target): _named(study, said.predicted)}
    if said.scores is not None and said.are_probabilities:
        columns |= {f"P({name})": said.scores[:, k] for k, name in enumerate(study.classes)}
    return pd.DataFrame(columns)


def _named(study: Study, values: np.ndarray) -> np.ndarray:
    return np.array(study.classes, dtype=object)[values] if study.classes else values
