"""The page for an assignment: its exercises on one side, and on the other its files and any student's sheet."""

from dataclasses import replace

from byhand.homework import methods
from byhand.homework.handouts import html_of
from byhand.i18n import N_, _, say
from byhand.lab import Count
from byhand.lab.run import USER_ERRORS

from .. import cohort
from ..messages.assignment import SEED, STUDENTS, AddMethod, NewAssignment, PutTaskBack, SetAssignment, SwapAssignment
from ..messages.page import Fold, Pick
from ..setting import MOST_TASKS
from ..state import State
from ..visit import apology
from . import data, fields, notices
from .fields import Field, Fields
from .task import card, name_of, typed

_STUDENT = Count("preview-student", N_("Student"), 1, 1, 1)
_SCHEME = "mark scheme"  # while this fold is open, the preview is of the mark scheme


def form(state: State) -> Fields:
    setting = state.setting
    assignment = setting.assignment
    title = fields.entry("text", "title", _("Title"), assignment.title, SetAssignment("title"), prose=True)
    about = [
        title | {"style": "wide", "placeholder": _("Assignment")},
        typed(state, STUDENTS, assignment.students, SetAssignment("students")) | {"style": "narrow"},
        typed(state, SEED, assignment.seed, SetAssignment("seed")) | {"style": "narrow"},
    ]
    full = fields.note("full", _("An assignment can have at most {n} exercises.", n=MOST_TASKS), "remark")
    files = [fields.upload(_("Open a saved file"))]
    if setting.is_begun:
        files.append(fields.download("assignment", _("Save the assignment")))
        files.append(fields.button("new", _("Start another"), NewAssignment()))
    return [
        fields.row("files", *files, *data.forget(state)),
        *notices.complaints(state),
        *_undoing(state),
        fields.row("about", *about),
        *(card(state, place, number) for place, number in enumerate(setting.numbers)),
        fields.group("adding", "section", _adding() if len(setting.numbers) < MOST_TASKS else [full]),
    ]


def _undoing(state: State) -> Fields:
    told = []
    if aside := state.setting.aside:
        text = _("“{title}” is set aside.", title=aside.title or _("Assignment"))
        back = fields.button("back", _("Go back to it"), SwapAssignment())
        told.append(fields.group("aside", "notice", [fields.note("text", text), back], role="status"))
    if removed := state.setting.removed:
        text = _("“{title}” was removed.", title=name_of(removed.task))
        back = fields.button("back", _("Put it back"), PutTaskBack())
        told.append(fields.group("removed", "notice", [fields.note("text", text), back], role="status"))
    return told


def _adding() -> Fields:
    listed = [fields.note("title", _("Add an exercise, with other numbers for each student"), "title")]
    for topic, offers in methods.by_topic().items():
        buttons = (fields.button(one.method.id, one.title, AddMethod(one.method.id)) for one in offers)
        parts = [fields.note("title", _(topic.title), "title"), *buttons]
        listed.append(fields.group(topic.path, "methods", parts, role="group", label=_(topic.title)))
    own = _("For your own table or givens, choose “Add to my assignment” in a lab's Share menu, or on Solve.")
    return [*listed, fields.note("own", own, "remark")]


def preview(state: State) -> Fields:
    if not state.setting.numbers:
        how = _("Add an exercise. Each student gets a sheet of their own, and you get its mark scheme.")
        return [fields.note("how", how, "notice")]
    control = replace(_STUDENT, high=state.setting.assignment.students)
    student, is_scheme = state.picked(control), state.is_owner and _SCHEME in state.open_folds
    try:
        handout = (cohort.scheme if is_scheme else cohort.sheet)(state, student)
        shown = [fields.note(remark, remark, "notice") for remark in cohort.Remarks(state).after(student)]
        shown.append(fields.html("handout", html_of(handout), kind="preview"))
    except Exception as error:
        shown = [notices.warning("refusal", say(error) if isinstance(error, USER_ERRORS) else apology(error))]
    return [*_files(state), _turning(state, control, is_scheme), *shown]


def _files(state: State) -> Fields:
    def making(name: str, label: str, title: str = "") -> Field:
        return {"kind": "button", "id": name, "label": label, "makes": name, "title": title}

    def both(name: str, title: str, *more: Field) -> Field:
        ways = {"html": _("Print"), "docx": "Word"}
        buttons = (making(f"{name}.{end}", way, _("{name}: {way}", name=title, way=way)) for end, way in ways.items())
        return fields.row(name, fields.note("title", title, "title"), *buttons, *more)

    sheets = both("sheets", _("Sheets"))
    if not state.is_owner:
        return [fields.group("files", "making", [sheets]), fields.note("owner", _(cohort.NOT_THE_OWNER), "remark")]
    detail = fields.pick(state, cohort.DETAIL) | {"style": "inline snug"}
    others = [both("mark-scheme", _("Mark scheme"), detail), making("moodle.xml", "Moodle XML")]
    return [fields.group("files", "making", [sheets, *others])]


def _turning(state: State, control: Count, is_scheme: bool) -> Field:
    student = state.picked(control)

    def turn(key: str, sign: str, title: str, to: int) -> Field:
        is_there = control.low <= to <= control.high
        return fields.button(key, sign, Pick(control.name, str(to)), title=title, disabled=not is_there, repeats=True)

    number = fields.pick(state, control, slider=False) | {"style": "inline snug"}
    turns = turn("previous", "‹", _("Previous student"), student - 1), turn("next", "›", _("Next student"), student + 1)
    parts = [fields.row("student", number, *turns)]
    if state.is_owner:
        modes, current = (
            {"sheet": _("Their sheet"), "scheme": _("Their mark scheme")},
            "scheme" if is_scheme else "sheet",
        )
        parts.append(fields.tabs("mode", _("Preview"), current, modes, lambda mode: Fold(_SCHEME, mode == "scheme")))
    return fields.group("turning", "making turning", parts)
