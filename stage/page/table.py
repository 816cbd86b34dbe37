"""On the Data page: how the file was read, its columns and its cells, and the ways to correct each."""

from typing import Any

import numpy as np
import pandas as pd

from byhand.data import Table
from byhand.data.column_types import KINDS, ColumnType
from byhand.data.corrections import cell_text, decimal_mark
from byhand.data.prepare import as_levels, as_numbers
from byhand.data.table import ENCODINGS, SEPARATORS, Reading
from byhand.i18n import N_, _, fmt, say
from byhand.lab import Count
from byhand.lab.choice import UPLOAD

from .. import picks
from ..choices import Chosen
from ..messages.page import Pick
from ..messages.table import (
    FIRST_COLUMN,
    FIRST_ROW,
    AddRow,
    OpenPasted,
    ReadAs,
    RemoveRow,
    SetCell,
    SetType,
    UndoCorrection,
    to_correct,
)
from ..state import State
from ..uploads import Source
from . import fields
from .fields import Field, Fields

ROWS_SHOWN = 50
COLUMNS_SHOWN = 30
_OPEN_NOTES = 6  # more are folded away
_BINS = 16
_SAMPLE = 20_000
_ROLES = {
    "number": N_("number"),
    "category": N_("category"),
    "date": N_("date"),
    "id": N_("ID or row number"),
    "constant": N_("constant"),
    "empty": N_("empty"),
    "text": N_("free text"),
}


def paste(state: State) -> Field:
    box = fields.pick(state, picks.PASTED) | {"kind": "lines"}
    return fields.fold(
        state, "paste", _("Paste cells"), lambda: [box, fields.button("open", _("Open them"), OpenPasted())]
    )


def file_options(state: State, chosen: Chosen) -> Fields:
    upload = state.upload
    if not (chosen.wish.data == UPLOAD and upload and upload.source):
        return []
    options = _options(upload.source, upload.table.reading, upload.table.sheets, upload.token)
    return [fields.group("reading", "section", [fields.note("title", _("How the file is read"), "title"), *options])]


def retry(state: State) -> Fields:
    if not (source := state.unread):
        return []
    title = fields.note("title", _("Read {name} another way", name=source.name), "title")
    return [title, fields.group("retry", "columns", _options(source, Reading(), (), token=""))]


def _options(source: Source, found: Reading, sheets: tuple[str, ...], token: str) -> Fields:
    """Each opens on "as found", which names what was found."""

    def choose(option: Any, label: str, names: dict[str, str]) -> Field:
        now, asked = getattr(found, option), source.options.get(option)
        auto = _("as found")
        if now is not None and asked is None:
            auto = _("as found: {value}", value=names.get(str(now), now))
        value = "auto" if asked is None else str(asked)
        return fields.select(option, label, value, {"auto": auto} | names, ReadAs(option, token))

    if sheets:
        first = [fields.select("sheet", _("Sheet"), found.sheet or "", {s: s for s in sheets}, ReadAs("sheet", token))]
    else:
        first = [
            choose("encoding", _("Encoding"), {name: name for name in ENCODINGS}),
            choose("separator", _("Separator"), {sign: _(name) for sign, name in SEPARATORS.items()}),
        ]
    header = choose("header", _("Header row"), {"0": _("no header")} | {str(row): str(row) for row in range(1, 101)})
    return [*first, header, choose("decimal", _("Decimal mark"), {".": "1,234.5", ",": "1.234,5"})]


def notes(state: State, table: Table) -> Fields:
    asked = {question.note for question in table.all_questions}
    told = [fields.note(f"note {i}", say(note), "item") for i, note in enumerate(table.notes) if note not in asked]
    title = _("Notes on the reading ({n})", n=len(told))
    if told:
        rows = _("These are about the file before any correction, and count rows from its first line.")
        told.append(fields.note("rows", rows, "remark"))
    if len(told) > _OPEN_NOTES + 1:
        return [fields.fold(state, "reading notes", title, lambda: told)]
    return [fields.group("notes", "list", [fields.note("title", title, "title"), *told])] if told else []


def _window(state: State, name: str, label: str, count: int, most: int) -> tuple[Fields, range]:
    """Which of many rows or columns are shown, with the box that says so."""
    control = Count(name, label, 1, 1, count)
    if count <= most:
        return [], range(count)
    first = state.picked(control) - 1
    shown = range(first, min(count, first + most))
    earlier, later = Pick(name, str(max(1, first + 1 - most))), Pick(name, str(shown.stop + 1))
    box = fields.pick(state, control, slider=False) | {"style": "inline"}
    back = fields.button(f"{name} back", "‹", earlier, title=_("Previous"), disabled=not first, repeats=True)
    on = fields.button(f"{name} on", "›", later, title=_("Next"), disabled=shown.stop == count, repeats=True)
    return [box, back, on], shown


def columns_and_cells(state: State, chosen: Chosen) -> Fields:
    rows, columns = chosen.table.frame.shape
    boxes, places = _window(state, FIRST_COLUMN, N_("Show from column"), columns, COLUMNS_SHOWN)
    names = [str(chosen.table.frame.columns[place]) for place in places]
    row_boxes, shown = _window(state, FIRST_ROW, N_("Show from row"), rows, ROWS_SHOWN)
    tools = fields.row("tools", *_cell_tools(state, chosen), *row_boxes)
    return [
        fields.row("first column", *boxes),
        _columns(state, chosen, names),
        tools,
        _cells(state, chosen, names, shown),
    ]


def _columns(state: State, chosen: Chosen, names: list[str]) -> Field:
    table, choice = chosen.table, chosen.choice
    can_retype = chosen.wish.data == UPLOAD and state.upload and state.upload.source
    uses = dict.fromkeys(choice.columns or (), _("feature")) | {choice.target: _("target")} if choice else {}
    rows = {}
    for name in names:
        column = table.columns[name]
        texts = (name, _(_ROLES[column.role]), uses.get(name, _("left out")), fmt(column.missing), fmt(column.distinct))
        rows[name] = [fields.note(str(i), text) for i, text in enumerate(texts)]
        rows[name].append({"kind": "bars", "id": "bars", "value": _histogram(state, table, name)})
        if can_retype:
            kind, send = table.reading.types[name], SetType(to_correct(state).token, (name,))
            rows[name].append(fields.select("type", _("Read {name} as", name=name), kind, _types(kind), send))
    header = [_("Column"), _("Looks like"), _("Used as"), _("Missing"), _("Distinct"), _("Histogram")]
    return fields.table("columns", _("Columns"), [*header, _("Read as")] if can_retype else header, rows)


def _types(current: str) -> dict[str, str]:
    """With the current one, which may hold an answer. Choosing its plain kind asks the question again."""
    read_as = ColumnType.parse(current)
    label = _(KINDS[read_as.kind])
    if read_as.missing:
        label = _("{type}; {codes} is missing", type=label, codes=[f"{code:.15g}" for code in read_as.missing])
    elif read_as.scale:
        label = _("{type}; 25% is {value}", type=label, value="25" if read_as.scale == "percent" else "0.25")
    elif read_as.until:
        label = _("{type}; years until {year}", type=label, year=str(read_as.until))
    elif current not in KINDS:
        label = _("{type}; as answered", type=label)
    return {kind: _(words) for kind, words in KINDS.items()} | {current: label}


def _histogram(state: State, table: Table, name: str) -> list[int]:
    known: dict[str, list[int]] = state.fits.latest("histograms", table, dict)
    if name not in known:
        known[name] = _counts(
            table.frame[name].iloc[:: max(1, len(table.frame) // _SAMPLE)], table.columns[name].numeric
        )
    return known[name]


def _counts(values: pd.Series, numeric: bool) -> list[int]:
    if not numeric:
        codes = as_levels(values)[0]
        return sorted(np.bincount(codes[codes >= 0]).tolist(), reverse=True)[:_BINS]
    numbers = as_numbers(values)
    numbers = numbers[~np.isnan(numbers)]
    unit = (numbers - numbers.min()) / (np.ptp(numbers) or 1) if len(numbers) else numbers
    return list(np.histogram(unit, _BINS, (0, 1))[0].tolist())


def _can_correct(state: State, chosen: Chosen) -> bool:
    """A corrected copy of a built-in table would take the place of the visitor's own."""
    return chosen.wish.data == UPLOAD or not state.upload


def _cell_tools(state: State, chosen: Chosen) -> Fields:
    if not _can_correct(state, chosen):
        return []
    made = len(state.upload.corrections) if state.upload else 0
    last_rows = max(1, len(chosen.table.frame) + 2 - ROWS_SHOWN)
    return [
        fields.note("how", _("Type in a cell to correct it. Changes so far: {n}.", n=made), "wide"),
        fields.button("undo", _("Undo"), UndoCorrection(), disabled=not made, repeats=True),
        fields.button("add", _("Add a row"), AddRow(to_correct(state).rows_of, last_rows)),
    ]


def _cells(state: State, chosen: Chosen, names: list[str], shown: range) -> Field:
    can_correct, rows_of = _can_correct(state, chosen), to_correct(state).rows_of
    numbers = state.upload.rows if state.upload and can_correct else range(len(chosen.table.frame))
    cells = chosen.table.spelled.iloc[shown.start : shown.stop][names].astype(object).to_numpy()
    marks = [decimal_mark(chosen.table, name) for name in names]
    file_rows, rows = chosen.table.file_rows, {}
    for place, values in zip(shown, cells, strict=True):
        number = int(numbers[place])
        rows[number] = [fields.note("row", str(place + 1))]
        if file_rows is not None:
            rows[number].append(fields.note("file row", str(file_rows[place] or "")))
        for name, text in zip(names, map(cell_text, values, marks), strict=True):
            send, label = SetCell(rows_of, number, name), _("{column}, row {row}", column=name, row=place + 1)
            box = fields.as_typed(state, fields.entry("text", "cell", label, text, send, id=f"cell {name}"), send)
            rows[number].append(box if can_correct else fields.note(f"text {name}", text))
        if can_correct:
            title = _("Remove row {row}", row=place + 1)
            rows[number].append(fields.button("remove", "×", RemoveRow(rows_of, number), title=title, style="quiet"))
    numbering = [_("row")] if file_rows is None else [_("row"), _("row of the file")]
    return fields.table("cells", _("Cells"), [*numbering, *names], rows)
