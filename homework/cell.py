"""From a run back to the arguments of `byhand.work`, and to the notebook cell that makes it."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

import pandas as pd

from byhand.data import Table
from byhand.lab import DataChoice, address
from byhand.lab.choice import UPLOAD
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.script import literal

from .calls import table_of

_MOST_WRITTEN_CELLS = 600
_LINE = 100  # characters


def settings_of(run: Run) -> dict[str, Any]:
    """Each key that decides the picture, with a Python value. Given to `byhand.work`, they make the same run."""
    mode = {"mode": run.view.id} if len(run.setup.lab.views) > 1 else {}
    return mode | _of_data(run) | _of_controls(run)


def cell_for(run: Run, step: int | None, table: str) -> str:
    """`table` is the Python for the visitor's own table. What `byhand.work` would choose anyway is left out."""
    setup, step = run.settled_at(step)
    run, lab = Run(setup, run.upload, run.memory), setup.lab
    data = [table if run.is_on_upload else literal(run.wish.data)] if run.wish else []
    given = {name: value for name, value in settings_of(run).items() if _is_needed(run, name, value)}
    if not run.scene.sweep and (shown := run.scene.nearest(step)) != run.scene.nearest(run.scene.lead):
        given["step"] = shown
    arguments = [literal(lab.id), *data, *(f"{name}={literal(value)}" for name, value in given.items())]
    if setup.edits and run.problem.editable:
        edits = ({key: value for key, value in asdict(edit).items() if value not in ((), None)} for edit in setup.edits)
        arguments.append(f"edits={literal([*edits])}")
    call = ", ".join(arguments)
    if len(call) > _LINE:
        call = "".join(f"\n    {argument}," for argument in arguments) + "\n"
    name = f"{lab.id.replace('-', '_')}_lab"  # a short one could replace something of the user's
    return f"{name} = byhand.work({call})\n{name}\n"


def written_out(table: Table) -> str | None:
    """The Python for a small table, if that would be read as the same one."""
    frame = table.frame
    if not 0 < frame.size <= _MOST_WRITTEN_CELLS or len(frame.select_dtypes(["datetime", "datetimetz"]).columns):
        return None
    columns = _cells(frame)
    with suppress(*USER_ERRORS):
        if _cells(table_of(pd.DataFrame(columns))[0].frame) == columns:
            lines = "".join(f"    {literal(name)}: {literal(cells)},\n" for name, cells in columns.items())
            return f"pd.DataFrame({{\n{lines}}})"
    return None


def _cells(frame: pd.DataFrame) -> dict[Any, list[Any]]:
    return {name: [None if pd.isna(cell) else cell for cell in cells.tolist()] for name, cells in frame.items()}


def _of_data(run: Run) -> dict[str, Any]:
    query, controls = address.write(run), address.controls_of(run.setup.lab)
    own = {control.name for control in run.setup.lab.controls}
    keys = {key: texts for key, texts in query.items() if key not in {"lab", "data", *own}}
    return {
        key: texts if key in address.NAME_LISTS else controls[key].parse(texts[0]) if key in controls else texts[0]
        for key, texts in keys.items()
    }


def _of_controls(run: Run) -> dict[str, Any]:
    values = {}
    for control in run.view.controls:
        with suppress(*USER_ERRORS):  # a value that does not fit the data is not in use
            if control.applies(run.settings):
                control.check(run.settings[control.name], run.problem)
                values[control.name] = run.settings[control.name]
    return values


def _is_needed(run: Run, name: str, value: Any) -> bool:
    lab = run.setup.lab
    if name == "mode":
        return True
    if name in lab.settings({}):
        return bool(value != lab.control(name).default)
    # One choice about the data moves the defaults of others, so they are all written or none is.
    example = run.view.default_data
    assert run.wish and example
    plain = example if run.wish.data == example.data != UPLOAD else DataChoice(run.wish.data)
    unstated = Run(replace(run.setup, choice=plain, edits=()), run.upload, run.memory)
    with suppress(*USER_ERRORS):
        return (name == "target" and run.is_on_upload) or _of_data(unstated) != _of_data(run)
    return True
