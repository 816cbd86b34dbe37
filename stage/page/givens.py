"""Beside the box: how its text was read, what is not used, and the choice of columns."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import regex

from byhand.homework.exercise import Exercise
from byhand.homework.methods import Offer
from byhand.i18n import _, fmt, language, say
from byhand.lab import Givens, address
from byhand.lab.choice import feature_options, target_options
from byhand.lab.controls import format_number
from byhand.lab.run import USER_ERRORS

from .. import exercise
from ..choices import Chosen
from ..messages.solve import UseColumn
from ..state import State
from . import fields, notices
from .fields import Field, Fields

_MOST_ROWS = 50
_DIGITS = 6  # of a number that would be longer than `_LONGEST`, as 1/3 is
_LONGEST = 14


def as_read(state: State) -> Fields:
    offer = exercise.offer_of(state)
    try:
        made = exercise.exercise_of(state)
    except Exception:  # the box says why
        example = fields.note("example", _(offer.method.example), "sample")
        is_blank = not exercise.text_of(state).strip()
        return [] if is_blank else [fields.note("title", _("For example"), "title"), example]
    shown = [fields.note("title", _("Read as"), "title"), *_omissions(made)]
    parts = [*_table(made), *_numbers(made.givens, offer), *_named(made.givens, offer)]
    shown += [fields.group("parts", "parts", parts), *_remarks(made)]
    with suppress(*USER_ERRORS):
        if chosen := exercise.chosen_of(state):
            shown.append(fields.group("columns", "row choices", _choices(made, chosen)))
    return shown


def _omissions(made: Exercise) -> Fields:
    notes = list(made.givens.unused)
    with suppress(*USER_ERRORS):
        notes = made.omissions
    notes = [*notes, *made.doubts]
    return [notices.warning(f"omission {i}", say(note)) for i, note in enumerate(notes)]


def _remarks(made: Exercise) -> Fields:
    notes = list(made.givens.table.notes) if made.givens.table else []
    with suppress(*USER_ERRORS):
        notes += [note for note in made.run.problem.notes if "columns" not in note.values]
    return [fields.note("remarks", " ".join(map(say, notes)), "remark")] if notes else []


def _grid(key: str, label: str, header: Iterable[str], rows: Iterable[Sequence[str | float]]) -> Field:
    cells = {i: [fields.note(str(j), _written(cell)) for j, cell in enumerate(row)] for i, row in enumerate(rows)}
    return fields.table(key, label, header, cells)


def _written(cell: str | float) -> str:
    if isinstance(cell, str):
        return cell
    if math.isnan(cell):
        return "?"
    text = format_number(cell)
    return text.replace("-", "−") if len(text) <= _LONGEST else fmt(cell, _DIGITS)


def _table(made: Exercise) -> Fields:
    table = made.givens.table
    if table is None:
        return []
    roles = {} if made.names == "name" else {made.names: _("names")}
    with suppress(*USER_ERRORS):
        roles |= dict.fromkeys(made.left_out, _("not used"))
        roles[made.choice.target if made.choice else None] = _("target")
    titles = {name: _("{column} ({role})", column=name, role=role) for name, role in roles.items()}
    if made.names == "name":  # the heading that typed points get
        titles["name"] = _("name")
    header = [titles.get(name, name) for name in table.columns]
    rows = table.frame.head(_MOST_ROWS).to_numpy(dtype=object).tolist()
    size = _("{rows} rows, {columns} columns", rows=len(table.frame), columns=len(header))
    more = [["…"] * len(header)] if len(table.frame) > _MOST_ROWS else []
    return [
        fields.group(
            "table", "list", [_grid("table", _("Read as"), header, rows + more), fields.note("size", size, "remark")]
        )
    ]


def _numbers(givens: Givens, offer: Offer) -> Fields:
    if not givens.numbers:
        return []
    labels = givens.labels or [str(j + 1) for j in range(len(givens.numbers[0]))]
    side = labels if offer.method.takes == "distances" else givens.list_names or [""] * len(givens.numbers)
    rows: list[list[str | float]] = [[name, *row] for name, row in zip(side, givens.numbers, strict=True)]
    return [_grid("numbers", _("Read as"), ["", *labels], rows)]


def _usual_name(names: Sequence[str]) -> str:
    """The first, unless it is an English word on a Chinese page."""
    is_word = names[0].isascii() and len(names[0]) > 2
    chinese = (name for name in names if regex.match(r"\p{Han}", name))
    return next(chinese, names[0]) if is_word and language.get() == "zh" else names[0]


def _named(givens: Givens, offer: Offer) -> Fields:
    shown = [fields.note("case", _("New case: {values}", values=givens.case))] if givens.case else []
    for key, rows in givens.named.items():
        control = offer.controls.get(key)
        label = _(control.label) if control else _usual_name(offer.method.named[key] or (key,))
        if len(rows) == 1:
            shown.append(fields.note(key, _("{name}: {values}", name=label, values=rows[0][:_MOST_ROWS])))
        else:
            matrix = _grid("matrix", label, [], rows[:_MOST_ROWS])
            shown.append(fields.group(key, "list", [fields.note("name", label), matrix]))
    return [fields.group("named", "named", shown)] if shown else []


def _choices(made: Exercise, chosen: Chosen) -> Fields:
    table, choice = chosen.table, chosen.choice
    shown = []
    first = next(iter(table.columns))
    others = len(table.columns) - 1 - (chosen.needs.task != "none")
    if others > 0 and table.frame[first].is_unique:
        options = {"": _("(none)"), first: first}
        shown.append(_select(UseColumn("names"), _("Names"), made.names or "", options))
    if chosen.needs.task != "none":
        options = {name: name for name in chosen.targets if name != made.names}
        shown.append(_select(UseColumn("target"), _("Target"), made.target, options))
    if choice is None:
        return shown
    tasks = {task: _(label) for task, label in address.TASK.options.items()}
    if chosen.needs.task == "either" and all(choice.target in target_options(table, task) for task in tasks):
        shown.append(_select(UseColumn("task"), _(address.TASK.label), choice.task or "", tasks))
    options = {name: name for name in feature_options(table, chosen.needs, choice.target) if name != choice.names}
    if len(options) > len(choice.drawn or options):
        labels = (_("First column"), _("Second column")) if len(chosen.drawn_slots) > 1 else (_("Column"),)
        slots = enumerate(zip(labels, chosen.drawn_slots, strict=False))
        shown += [_select(UseColumn("drawn", slot), label, name, options) for slot, (label, name) in slots]
    return shown + _pair(chosen)


def _pair(chosen: Chosen) -> Fields:
    if len(chosen.classes) <= 2 or not chosen.pair[1]:
        return []
    negative, positive = chosen.pair
    others = {name: name for name in chosen.classes if name != positive} | {"": _("the rest")}
    return [
        _select(UseColumn("pair", 1), _("Class"), positive, {name: name for name in chosen.classes}),
        _select(UseColumn("pair", 0), _("against"), negative, others),
    ]


def _select(send: UseColumn, label: str, value: str, options: Mapping[str, str]) -> Field:
    return fields.select(send.name, label, value, options, send, id=f"{send.name} {send.slot}", style="inline")
