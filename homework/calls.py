"""From the arguments of `byhand.work` to a run. Where a link would fall back on a default, this refuses."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd

from byhand.data import Table, read_table
from byhand.data.datasets import datasets
from byhand.engine.errors import InputError
from byhand.i18n import say
from byhand.lab import DataChoice, Edit, FromData, Lab, address, saved
from byhand.lab.choice import UPLOAD
from byhand.lab.run import Run, Setup
from byhand.pages import TOPICS, every_lab, find

from .exercise import run_for
from .keys import keys_given, not_among

Data = pd.DataFrame | str | os.PathLike[str] | None

_FILE_NAME = re.compile(r"[^\n]*\.(csv|tsv|txt|data?|arff|libsvm|xls[xmb]?|ods|gz|zip|json|byhand)", re.IGNORECASE)


def lab_called(name: str) -> Lab:
    for topic in TOPICS:  # each is loaded as it is reached
        if lab := topic.labs.get(name.removeprefix(f"{topic.path}/")):
            return lab
    in_topic = [lab_id for topic in TOPICS if topic.path == name for lab_id in topic.labs]
    raise not_among("lab", name, [lab.id for lab in every_lab().values()], meant=in_topic)


def run_called(lab: Lab, data: Data, settings: Mapping[str, Any]) -> tuple[Run, int | None]:
    """With the step, if one is given."""
    edits, settings = _edits(settings.get("edits") or ()), {k: v for k, v in settings.items() if k != "edits"}
    keys = keys_given(lab, settings)
    is_typed = isinstance(data, str) and _is_typed(data)
    run = run_for(lab, str(data), settings) if is_typed else _on_table(lab, data, keys)
    check(run, keys.values | keys.of_data)
    if edits and not run.problem.editable:
        raise ValueError("edits has no effect here, where the picture has no points to edit.")
    return Run(replace(run.setup, edits=edits), run.upload, run.memory), keys.step


def _edits(listed: Any) -> tuple[Edit, ...]:
    try:
        return msgspec.convert(listed, tuple[Edit, ...])
    except msgspec.ValidationError as error:
        raise ValueError(f"edits must be a list as in a saved experiment: {error}") from None


def _is_typed(text: str) -> bool:
    """One word is a dataset's id or a file's name."""
    return not (os.path.isfile(text) or _FILE_NAME.fullmatch(text) or re.fullmatch(r"[A-Za-z][\w-]*", text))


def _on_table(lab: Lab, data: Data, keys: address.Keys) -> Run:
    values = keys.values
    table, names = None, None
    if isinstance(data, pd.DataFrame):
        table, names = table_of(data)
    elif isinstance(data, str) and not (data in datasets() or os.path.isfile(data) or _FILE_NAME.fullmatch(data)):
        raise not_among("dataset", data, datasets())
    elif isinstance(data, str | os.PathLike) and data not in datasets():
        table = _table_in(Path(data).expanduser().read_bytes())
    elif not isinstance(data, str | None):
        raise ValueError(f"The data must be a DataFrame, a path, a dataset's id or text, not {type(data).__name__}.")
    if table:
        values = lab.first_values(table, typed=False) | values
    needs, choice = lab.needs_for(values), lab.view(values).default_data
    if needs is None or choice is None:
        if data is not None:
            raise ValueError(f"With these settings the lab {lab.id!r} takes no table. {_views_with_data(lab)}".strip())
        return Run(Setup(lab, values))
    if table:
        choice = DataChoice(UPLOAD, names=names)
    elif isinstance(data, str) and data != choice.data:
        if data not in (fitting := [name for name, dataset in datasets().items() if needs.tasks_for(dataset)]):
            raise ValueError(f"The lab {lab.id!r} cannot use the dataset {data!r}. It takes: {', '.join(fitting)}.")
        choice = DataChoice(data)
    return Run(Setup(lab, values, keys.applied_to(choice)), table)


def _table_in(raw: bytes) -> Table:
    if not saved.is_saved(raw):
        return read_table(raw)
    tables = (page.table for page in saved.loads(raw, lambda key: find(key)[1]).experiments if page.table)
    if (table := next(tables, None)) is None:
        raise ValueError("This saved file has no table in it.")
    return table


def _views_with_data(lab: Lab) -> str:
    modes = [view.id for view in lab.views if view.needs and view.id]
    return f"These modes do: {', '.join(modes)}." if modes else ""


def table_of(frame: pd.DataFrame) -> tuple[Table, str | None]:
    """Read as an upload is. An index of text names the points."""
    has_names = pd.api.types.is_string_dtype(frame.index) and frame.index.nlevels == 1 and len(frame) > 0
    flat = frame.set_axis([" ".join(map(str, name)) if isinstance(name, tuple) else name for name in frame], axis=1)
    raw = flat.to_csv(index=has_names, index_label=str(frame.index.name or "point")).encode()
    table = read_table(raw, encoding="utf-8", separator=",", header=1, decimal=".")
    return table, str(table.frame.columns[0]) if has_names else None


def check(run: Run, given: Mapping[str, Any]) -> None:
    """Refuses what the lab would pass over."""
    lab = run.setup.lab
    if run.needs:
        _check_names(run, given)
    for name, value in given.items():
        control = next((control for control in run.view.controls if control.name == name), None)
        if isinstance(control, FromData) and value and control.applies(run.settings):
            if run.word(value) not in (options := control.options(run.problem)):
                raise not_among("option", value, options, f" for {name}")
        elif control and control.applies(run.settings):
            try:
                control.check(value, run.problem)
            except InputError as error:
                raise ValueError(f"{name}={control.format(value)!r}: {say(error)}") from None
        elif not control and name != "mode" and name in lab.settings({}) and value != lab.control(name).default:
            modes = [repr(view.id) for view in lab.views if any(one.name == name for one in view.controls)]
            raise ValueError(f"{name} has no effect with mode={run.view.id!r}. Add mode={' or '.join(modes)}.")


def _check_names(run: Run, given: Mapping[str, Any]) -> None:
    named = {key: given[key] if key in address.NAME_LISTS else (given[key],) for key in address.NAMING if key in given}
    for key, names in named.items():
        for name in names:
            if name and key != "pair" and name not in run.table.columns:
                raise not_among("column", name, run.table.columns)
    choice = run.choice
    assert choice
    used = {"target": (choice.target,), "names": (choice.names,), "pair": run.problem.classes}
    used |= {"columns": choice.columns or (), "drawn": choice.drawn or ()}
    for key, names in named.items():
        for name in names:
            if name and name not in used[key] and run.word(name) not in used[key]:
                instead = ", ".join(map(repr, filter(None, used[key]))) or "none"
                raise ValueError(f"This lab cannot use {name!r} in {key}. Left to itself it uses {instead}.")
