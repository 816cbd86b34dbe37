"""One exercise of an assignment, as the teacher edits it."""

from contextlib import suppress
from typing import Any

from byhand.homework.assignments import (
    Generated,
    Shown,
    Source,
    Task,
    can_tie,
    conventions_of,
    default_wording,
    sizes_of,
    title_of,
)
from byhand.i18n import _, say
from byhand.lab import Choice, Control, Switch
from byhand.lab.run import USER_ERRORS, Run

from .. import cohort
from ..messages import Typed
from ..messages.assignment import MARKS, AskFor, MoveTask, RemoveTask, SetConvention, SetMarks, SetTask, asks_of
from ..state import State
from ..visit import apology
from . import fields, notices
from .fields import Field, Fields


def typed(state: State, control: Control, value: Any, send: Typed) -> Field:
    text = None if isinstance(control, Choice | Switch) else state.setting.typed.get(send.box)
    return fields.as_typed(state, fields.for_control(control, value, send, text, slider=False), send)


def name_of(task: Task) -> str:
    """It has one even while it lacks its table."""
    if isinstance(source := task.source, Shown):
        with suppress(*USER_ERRORS):
            return title_of(source)
        return _(source.setup.lab.title)
    return title_of(source)


def card(state: State, place: int, number: int) -> Field:
    task, is_last = state.setting.tasks[number], place == len(state.setting.numbers) - 1
    title = _("Exercise {n}: {title}", n=place + 1, title=name_of(task))
    head = [
        fields.note("title", title, "title"),
        fields.button("up", "↑", MoveTask(number, -1), title=_("Move up"), disabled=not place, style="quiet"),
        fields.button("down", "↓", MoveTask(number, 1), title=_("Move down"), disabled=is_last, style="quiet"),
        fields.button("remove", _("Remove"), RemoveTask(number), style="quiet"),
    ]
    try:
        body = _body(state, number, task)
    except Exception as error:
        body = [notices.warning("fault", say(error) if isinstance(error, USER_ERRORS) else apology(error))]
    parts = [fields.group("head", "task-head", head), *body]
    return fields.group(f"task {number}", "task", parts, role="group", label=title)


def _body(state: State, number: int, task: Task) -> Fields:
    send, usual = SetTask(number, "wording"), default_wording(task.source)
    is_cleared = not state.setting.typed.get(send.box, usual).strip()
    text = task.wording or (state.setting.typed[send.box] if is_cleared else usual)
    wording = fields.entry("lines", "wording", _("Wording"), text, send, placeholder=usual, style="wording")
    ties = fields.entry("switch", "ties", _("With a tie to break"), str(int(task.ties)), SetTask(number, "ties"))
    giving = [fields.note("origin", _origin(task.source), "remark"), *_size(state, number, task.source)]
    if can_tie(task.source):
        giving.append(ties)
    return [fields.row("giving", *giving), wording, *_asks(state, number, task), *_conventions(state, number, task)]


def _origin(source: Source) -> str:
    if isinstance(source, Generated):
        return _("Made-up numbers")
    if not isinstance(source, Shown):
        return _("The exercise that you typed")
    run = Run(source.setup)
    return _(run.dataset.title) if run.dataset else _("My table") if run.is_on_upload else _("The lab's settings")


def _size(state: State, number: int, source: Source) -> Fields:
    sizes, usual = sizes_of(source)
    if not sizes:
        return []
    options, send = {str(size): str(size) for size in sizes}, SetTask(number, "size")
    if isinstance(source, Generated):
        menu = fields.select("size", _("Size"), str(source.size or usual), options, send)
    else:
        options = {"": _("the same for everyone")} | options
        menu = fields.select("size", _("Rows each"), str(source.size or ""), options, send)
    return [fields.as_typed(state, menu | {"style": "inline snug"}, send)]


def _asks(state: State, number: int, task: Task) -> Fields:
    """What is asked, and in a fold what else could be."""
    marks = {ask.kind: ask.marks for ask in asks_of(task)}
    titles = {kind: kind for kind in marks} | {kind.id: kind.title for kind in cohort.kinds_for(state, number)}

    def part(kind: str) -> Field:
        send = AskFor(number, kind)
        tick = fields.entry("switch", "ask", titles[kind], str(int(kind in marks)), send)
        refused = state.mistyped.get(send.box) if list(marks) == [kind] else None
        parts = [tick | {"fault": say(refused.reason)} if refused else tick]
        if kind in marks:
            parts.append(typed(state, MARKS, marks[kind], SetMarks(number, kind)) | {"style": "inline"})
        return fields.group(f"part {kind}", "part", parts, role="group", label=titles[kind])

    shown = [fields.group("asked", "", map(part, marks), role="group", label=_("Asked"))]
    if others := [kind for kind in titles if kind not in marks]:
        label = _("Ask more ({n})", n=len(others))
        shown.append(fields.fold(state, f"asks {number}", label, lambda: [fields.group("more", "", map(part, others))]))
    return shown


def _conventions(state: State, number: int, task: Task) -> Fields:
    source = task.source
    if not isinstance(source, Generated):
        return []
    controls, settings = conventions_of(source)
    inputs = [typed(state, one, settings[one.name], SetConvention(number, one.name)) for one in controls]
    row = fields.row("conventions", *inputs)
    return [fields.fold(state, f"conventions {number}", _("Conventions"), lambda: [row])] if inputs else []
