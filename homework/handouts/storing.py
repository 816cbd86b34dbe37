"""An assignment as a saved file: a lesson whose pages are its labs' exercises, with the rest beside them."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import msgspec

from byhand.engine.errors import InputError
from byhand.i18n import N_, _, say
from byhand.lab import DataChoice
from byhand.lab.saved import DAMAGED, Document, Experiment, Lesson, in_language

from ..assignments import Ask, Assignment, Generated, Shown, Source, Task, Typed
from ..exercise import UNDECIDED
from ..methods import offers


def lesson_of(assignment: Assignment) -> Lesson:
    pages: list[Experiment] = []

    def stored(source: Source) -> Document:
        if isinstance(source, Shown):
            pages.append(Experiment(source.setup, table=source.table, table_name=_("My table")))
            return {"experiment": len(pages) - 1}
        lab = offers()[source.method].lab
        settings = {name: lab.control(name).format(value) for name, value in source.conventions.items()}
        entry: Document = {"method": source.method, "settings": settings}
        if isinstance(source, Typed):
            usual = asdict(UNDECIDED)
            wishes = {key: value for key, value in asdict(source.wish).items() if value != usual[key]}
            entry |= {"text": source.text, "columns": wishes}
        return entry

    tasks = [
        stored(task.source)
        | {"size": task.source.size, "wording": task.wording, "ties": task.ties, "asks": list(map(asdict, task.asks))}
        for task in assignment.tasks
    ]
    return Lesson(assignment.title, pages, {"seed": assignment.seed, "students": assignment.students, "tasks": tasks})


def assignment_in(lesson: Lesson) -> Assignment:
    """Of a file that has passed the schema. Raises InputError for what that cannot see."""
    assert lesson.assignment
    tasks = []
    for place, entry in enumerate(lesson.assignment["tasks"]):
        try:
            source = _source(entry, lesson.experiments)
        except InputError as error:
            raise InputError(DAMAGED, where=f"assignment/tasks/{place}", what=say(error)) from None
        asks = {ask["kind"]: Ask(**ask) for ask in entry.get("asks", ())}
        size = entry.get("size") and int(entry["size"])
        wording, ties = entry.get("wording", ""), entry.get("ties", False)
        tasks.append(Task(replace(source, size=size), wording, tuple(asks.values()), ties))
    numbers = {key: int(lesson.assignment[key]) for key in ("seed", "students") if key in lesson.assignment}
    return Assignment(in_language(lesson.title), tasks=tuple(tasks), **numbers)


def _source(entry: Document, pages: Sequence[Experiment]) -> Source:
    if "experiment" in entry:
        if entry["experiment"] >= len(pages):
            raise InputError(N_("It names an experiment that the file does not have."))
        page = pages[int(entry["experiment"])]
        return Shown(page.setup, page.table)
    offer = offers().get(entry["method"])
    if offer is None or (offer.is_plain and "text" not in entry):
        raise InputError(N_("There is no method called “{name}”."), name=entry["method"][:40])
    controls = {control.name: control for control in offer.lab.controls}
    conventions: dict[str, Any] = {}
    for name, text in entry.get("settings", {}).items():
        if name not in controls:
            raise InputError(N_("Its method has no setting called “{name}”."), name=name[:40])
        try:
            conventions[name] = controls[name].parse(text)
        except InputError as error:
            raise InputError(N_("“{name}” was not used. {reason}"), name=name, reason=say(error)) from None
    if "text" not in entry:
        return Generated(entry["method"], conventions)
    try:
        wish = msgspec.convert(entry.get("columns", {}) | {"data": UNDECIDED.data}, DataChoice)
    except msgspec.ValidationError as error:
        raise InputError(N_("Its choice of columns cannot be read: {what}"), what=str(error)) from None
    return Typed(entry["method"], entry["text"], conventions, wish)
