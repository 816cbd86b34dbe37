"""Predictions to take away: for the study's own rows, and for a second table."""

import numpy as np
import pandas as pd

from byhand.data import Note, Table, TableError
from byhand.data.prepare import as_levels, is_numeric
from byhand.data.reader.labels import label_key
from byhand.i18n import N_, _

from .comparison import Comparison
from .metrics import Predictions
from .study import Study
from .validation import Fitted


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


def for_table(fitted: Fitted, table: Table) -> tuple[pd.DataFrame, list[Note]]:
    """The table with the predictions beside it. Columns are matched by name, in any order and letter case."""
    study, encoder = fitted.study, fitted.fold.preparation.encoder
    theirs = {label_key(name): name for name in table.columns}
    matched = {name: name if name in table.columns else theirs.get(label_key(name)) for name in encoder.columns}
    if absent := [name for name, match in matched.items() if match is None]:
        raise TableError(N_("The file lacks columns that the model needs: {names}."), names=absent)
    notes = list(table.notes)
    columns = {}
    for (name, match), levels in zip(matched.items(), encoder.levels, strict=True):
        values = table.spelled[str(match)]
        if levels is not None:
            if name in study.table.spellings and match in table.spellings:
                values = values.map(dict(zip(table.spellings[str(match)], study.table.spellings[name], strict=True)))
            values = _as_known(values, name, levels, notes)
        elif values.notna().any() and (
            not is_numeric(values) or (values.dtype.kind == "M") != (study.frame[name].dtype.kind == "M")
        ):
            template = N_(
                "“{column}” does not hold the same kind of number or date as in the first table: it has “{example}”."
            )
            raise TableError(template, column=match, example=str(values.dropna().iloc[0])[:40])
        if gaps := int(values.isna().sum()):
            notes.append(Note(N_("“{column}”: missing cells filled as in training: {n}."), column=name, n=gaps))
        columns[name] = values
    said = fitted.predict(fitted.fold.preparation.transform(pd.DataFrame(columns)))
    return pd.concat([table.spelled, _described(study, said)], axis=1), notes


def _as_known(values: pd.Series, name: str, levels: tuple[str, ...], notes: list[Note]) -> pd.Series:
    codes, own = as_levels(values)
    known = {label_key(level): level for level in levels}
    spelled = [label if label in levels else known.get(label_key(label), label) for label in own]
    if new := [k for k, label in enumerate(spelled) if label not in levels]:
        template = N_(
            "“{column}”: cells with a category that the model never saw, which counts as none of the known ones: {n}."
        )
        notes.append(Note(template, column=name, n=int(np.isin(codes, new).sum())))
    return pd.Series(np.array([*spelled, None], dtype=object)[codes], values.index, dtype="str")


def _described(study: Study, said: Predictions) -> pd.DataFrame:
    columns = {_("predicted {target}", target=study.target): _named(study, said.predicted)}
    if said.scores is not None and said.are_probabilities:
        columns |= {f"P({name})": said.scores[:, k] for k, name in enumerate(study.classes)}
    return pd.DataFrame(columns)


def _named(study: Study, values: np.ndarray) -> np.ndarray:
    return np.array(study.classes, dtype=object)[values] if study.classes else values
