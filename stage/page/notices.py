"""What a page says above everything else."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from byhand.data import Note
from byhand.data.table import Question
from byhand.homework.ordering import MOST_TERMS
from byhand.i18n import LANGUAGES, _, say
from byhand.lab import saved
from byhand.lab.run import Run
from byhand.pages import key_of

from .. import opening
from ..messages import Message
from ..messages.lab import RestoreTyped, StartStudentQuiz, UseMyTable
from ..messages.lesson import CloseLesson, TurnTo
from ..messages.page import CarryOn, Speak
from ..messages.table import ReadAs, SetType
from ..state import State
from . import fields
from .fields import Field, Fields

_MOST_BUTTONS = 4


def languages(state: State) -> Field:
    return fields.tabs("languages", _("Language"), state.language, LANGUAGES, Speak)


def gone(state: State) -> Fields:
    """In place of any page, until it has been read."""
    cause = _("By Hand was restarted, or had to free its memory. These are gone:")
    told = [fields.note("cause", cause, "title"), *(fields.note(thing, thing, "item") for thing in state.gone)]
    buttons = [fields.upload(_("Upload a table"))]
    if state.draft:
        told.append(fields.note("draft", _("This tab kept a copy of the lesson that you drafted.")))
        buttons.append(fields.download("lesson", _("Download the lesson")))
    if state.setting.is_begun:
        told.append(fields.note("assignment", _("This tab kept a copy of your assignment.")))
        buttons.append(fields.download("assignment", _("Save the assignment")))
    buttons.append(fields.button("carry on", _("Carry on without them"), CarryOn()))
    return [fields.group("gone", "gone", [*told, fields.row("buttons", *buttons)], role="alert")]


def warning(key: str, text: str) -> Field:
    return fields.note(key, text, "notice warning", role="alert")


def complaints(state: State) -> Fields:
    return [warning(f"complaint {i}", text) for i, text in enumerate(state.notices)]


def questions(state: State, most: int) -> Fields:
    """What the file could not settle, each with a button for every answer. One answer serves all that are alike."""
    if not ((upload := state.upload) and upload.source):
        return []
    alike: dict[Any, list[Question]] = {}
    for question in upload.table.all_questions:
        alike.setdefault((question.note.template, *question.answers.items()), []).append(question)
    groups = list(alike.values())
    later = len(groups) - most
    return [_question(upload.token, group, later if i == most else 0) for i, group in enumerate(groups[:most], 1)]


def _question(token: str, alike: list[Question], later: int) -> Field:
    first, columns = alike[0], tuple(question.column for question in alike)
    sentences = [say(first.note)]
    if others := [f"“{column}”" for column in columns[1:]]:
        sentences.append(_("The answer also holds for {columns}.", columns=others[:3] + ["…"] * (len(others) > 3)))
    if later > 0:
        sentences.append(_("Questions after this one: {n}.", n=later))
    send = SetType(token, columns) if first.option == "types" else ReadAs(first.option, token)
    return asking(first, " ".join(sentences), lambda answer: replace(send, text=answer))


def asking(question: Question, text: str, sending: Callable[[str], Message]) -> Field:
    """The likeliest answers are buttons. Of a long list, the rest are in a menu."""
    meanings = {
        key: say(meaning) if isinstance(meaning, Note) else meaning for key, meaning in question.answers.items()
    }
    likely = list(meanings)[:_MOST_BUTTONS]
    parts = [
        fields.note("text", text),
        *(fields.button(f"answer {key}", meanings[key], sending(key)) for key in likely),
    ]
    if len(meanings) > len(likely):
        parts.append(fields.select("other answer", _("All readings"), likely[0], meanings, sending(""), style="inline"))
    return fields.group(f"question {question.option} {question.column}", "notice warning", parts, role="alert")


def for_lab(state: State, run: Run, faulty: Fields, data_name: str) -> Fields:
    """`faulty` are the inputs with a fault or a doubt. They may be folded away, so they are named here too."""
    lab, own = run.setup.lab, state.of(run.setup.lab)
    told = [*_lesson(state), *complaints(state)]
    if (own.awaited and not state.upload) or (own.pinned and own.pinned.lacks_table):
        name = _("This was made with an uploaded table, which links do not carry. Upload it again.")
        told.append(warning("awaited", name))
    for field in faulty:
        text = field.get("doubt") or _("“{name}” was not used. {reason}", name=field["label"], reason=field["fault"])
        told.append(warning(f"fault {field['id']}", text))
    if run.is_on_upload and not own.upload:
        told += questions(state, most=1)
    is_off = opening.is_off_my_table(state, lab)
    told += _smaller_quiz(state, run)
    notice = own.preset.notice if own.preset else ""
    states_givens = lab.paper and notice == lab.paper.notice
    # Any other notice tells what happens, which is what a quiz asks.
    sentences = [_(notice)] if notice and (states_givens or not own.quiz) else []
    if is_off:
        sentences.append(_("The data is “{name}”, not your table.", name=data_name))
    elif own.preset and run.wish and state.followed not in (None, run.wish.data):
        sentences.append(_("This preset brings its own data, “{name}”.", name=data_name))
    replaced = [] if is_off else [_(lab.control(name).label) for name in opening.replaced_givens(state, lab)]
    if replaced:
        sentences.append(_("What you typed under “{names}” is set aside.", names=replaced))
    parts = [fields.note("text", " ".join(sentences))]
    if replaced:
        parts.append(fields.button("typed", _("Back to what I typed"), RestoreTyped(key_of(lab))))
    if is_off:
        parts.append(fields.button("back", _("Back to my table"), UseMyTable(key_of(lab), keep_settings=False)))
        parts.append(
            fields.button("mine", _("These settings on my table"), UseMyTable(key_of(lab), keep_settings=True))
        )
    style = "notice" if state.in_cell and own.has_bare_notice else "notice preset"
    return [*told, fields.group("preset", style, parts, role="status")] if sentences else told


def _smaller_quiz(state: State, run: Run) -> Fields:
    lab = run.setup.lab
    if not (state.of(lab).quiz and lab.paper and run.choice and run.table and len(run.table.frame) > MOST_TERMS):
        return []
    parts = [
        fields.note("text", _("This table has too many rows to work on paper.")),
        fields.button("small", _("Quiz me on a small table"), StartStudentQuiz(key_of(lab))),
    ]
    return [fields.group("smaller", "notice preset", parts)]


def _lesson(state: State) -> Fields:
    if not state.lesson:
        return []
    index, count = state.lesson_at, len(state.lesson.experiments)
    notes = saved.in_language(state.lesson.experiments[index].notes)
    if count == 1 and not notes:
        return []
    parts = [
        fields.note("title", f"{saved.in_language(state.lesson.title)} {index + 1}/{count}", "title"),
        fields.note("text", notes),
        fields.button("previous", _("Previous"), TurnTo(index - 1), disabled=index == 0, repeats=True),
        fields.button("next", _("Next"), TurnTo(index + 1), disabled=index == count - 1, repeats=True),
        fields.download("slides", _("Slides")),
        fields.button("close", _("Close"), CloseLesson(), style="quiet"),
    ]
    return [fields.group("lesson", "notice lesson", parts)]
