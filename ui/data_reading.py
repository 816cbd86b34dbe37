"""On the Data page: how the file was read, and the ways to correct it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from byhand.data import Table
from byhand.data.prepare import as_levels, as_numbers
from byhand.data.table import SEPARATORS, TYPES, Reading
from byhand.i18n import N_, _, say

from . import uploads, widgets
from .text import plain
from .visitor import Source, Upload, Visitor

MOST_EDITED_ROWS = 500
_ENCODINGS = (
    "utf-8",
    "utf-16",
    "gb18030",
    "cp1252",
    "big5",
    "cp932",
    "cp949",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "mac-roman",
)
_ROLES = {
    "number": N_("number"),
    "category": N_("category"),
    "date": N_("date"),
    "id": N_("ID or row number"),
    "constant": N_("constant"),
    "empty": N_("empty"),
    "text": N_("free text"),
}


def role(table: Table, name: str) -> str:
    return _(_ROLES[table.columns[name].role])


def notes(table: Table) -> None:
    asked = {question.note for question in table.questions}
    if told := [note for note in table.notes if note not in asked]:
        with st.expander(_("Notes on the reading ({n})", n=len(told)), expanded=len(told) <= 6):
            st.markdown("\n".join(f"- {plain(say(note))}" for note in told))


def file_options(
    source: Source, found: Reading, sheets: tuple[str, ...], change: Callable[..., None], prefix: str = "read"
) -> None:
    """Each selector opens on "as found", which names what was found."""

    def choose(label: str, key: str, names: dict[Any, str]) -> None:
        now = getattr(found, key)
        auto = (
            _("as found: {value}", value=names.get(now, now))
            if now is not None and source.options.get(key) is None
            else _("as found")
        )
        # None would show as no selection at all, so "as found" has an id of its own.
        chosen = source.options.get(key)

        def store(value: Any) -> None:
            change(**{key: None if value == "auto" else value})

        widgets.select(label, f"{prefix} {key}", "auto" if chosen is None else chosen, store, {"auto": auto} | names)

    if sheets:
        widgets.select(
            _("Sheet"),
            "read sheet",
            found.sheet,
            lambda name: change(sheet=name, header=None, types={}),
            {s: s for s in sheets},
        )
    else:
        choose(_("Encoding"), "encoding", {name: name for name in _ENCODINGS})
        choose(_("Separator"), "separator", {sign: _(name) for sign, name in SEPARATORS.items()})
    choose(_("Header row"), "header", {0: _("no header")} | {row: str(row) for row in range(1, 101)})
    choose(_("Decimal mark"), "decimal", {".": "1,234.5", ",": "1.234,5"})


def column_table(me: Visitor, table: Table, uses: dict[str, str], retypable: bool) -> None:
    """A row for each column. Its type is the one cell that can be changed."""
    labels = {name: _(label) for name, label in TYPES.items()}
    rows = [
        [
            name,
            labels.get(table.reading.types.get(name, "")),
            role(table, name),
            uses[name],
            column.missing,
            column.distinct,
            histogram,
        ]
        for (name, column), histogram in zip(table.columns.items(), _histograms(me, table), strict=True)
    ]
    config = {
        "name": st.column_config.TextColumn(_("Column")),
        "type": st.column_config.SelectboxColumn(
            _("Read as (click to change)"), options=list(labels.values()), required=True
        ),
        "role": st.column_config.TextColumn(_("Looks like")),
        "use": st.column_config.TextColumn(_("Used as")),
        "missing": st.column_config.NumberColumn(_("Missing")),
        "distinct": st.column_config.NumberColumn(_("Distinct")),
        "histogram": st.column_config.BarChartColumn(_("Histogram"), y_min=0, color="blue"),
    }
    key = f"column types {id(table)} {st.session_state.setdefault('_retyped', 0)}"

    def retype() -> None:
        st.session_state["_retyped"] += 1
        ids, changes = {label: name for name, label in labels.items()}, st.session_state[key]["edited_rows"]
        uploads.set_types(me, {list(table.columns)[int(i)]: ids[change["type"]] for i, change in changes.items()})

    shown = [name for name in config if retypable or name != "type"]
    st.data_editor(
        pd.DataFrame(rows, columns=list(config)),
        key=key,
        on_change=widgets.callback(retype),
        column_config=config,
        column_order=shown,
        disabled=[name for name in config if name != "type"],
        hide_index=True,
        row_height=28,
    )


def _histograms(me: Visitor, table: Table) -> list[list[int]]:
    if (table, "histograms") not in me.memory:
        sample = table.frame.iloc[:: max(1, len(table.frame) // 20_000)]
        me.memory[table, "histograms"] = [
            _histogram(sample[name], column.numeric) for name, column in table.columns.items()
        ]
    histograms: list[list[int]] = me.memory[table, "histograms"]
    return histograms


def _histogram(values: pd.Series, numeric: bool) -> list[int]:
    if not numeric:
        codes = as_levels(values)[0]
        return sorted(np.bincount(codes[codes >= 0]).tolist(), reverse=True)[:16]
    numbers = as_numbers(values)
    numbers = numbers[~np.isnan(numbers)]
    unit = (numbers - numbers.min()) / (np.ptp(numbers) or 1) if len(numbers) else numbers
    return list(np.histogram(unit, 16, (0, 1))[0].tolist())


def preview(me: Visitor, table: Table, name: str, is_upload: bool) -> None:
    if len(table.frame) > MOST_EDITED_ROWS:
        st.caption(_("The first {n} rows. Tables of up to that many can be edited here.", n=MOST_EDITED_ROWS))
        st.dataframe(table.spelled.head(MOST_EDITED_ROWS).rename(index=lambda i: i + 1), row_height=28, height=280)
        return
    # Whole numbers are edited as floats, so that 3 can become 3.5.
    editable = table.spelled.astype({c: float for c in table.frame if table.frame[c].dtype.kind in "iu"})
    with st.form("edit table", border=False):
        edited = st.data_editor(
            editable, key=f"cells {id(table)}", num_rows="dynamic", hide_index=True, row_height=28, height=280
        )
        if st.form_submit_button(_("Use my changes")) and not edited.equals(editable):
            widgets.callback(lambda: _take_edits(me, Upload.of_frame(name, edited), is_upload))()
            st.rerun()


def _take_edits(me: Visitor, upload: Upload, is_upload: bool) -> None:
    if is_upload and me.upload:
        # What was still to be settled stays so.
        questions = me.upload.table.questions
        me.change_upload(replace(upload, table=replace(upload.table, questions=questions)))
    else:
        me.open_upload(upload)
