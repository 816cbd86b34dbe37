"""Below the picture: the explanation, the key to the symbols, the derivation, the code and the teacher's tools."""

from functools import partial

from byhand.guide import links
from byhand.i18n import _, say
from byhand.lab import Lab, View, saved, script
from byhand.lab.run import USER_ERRORS, Run
from byhand.pages import find, key_of

from .. import picks, prose
from ..messages.assignment import AssignLab
from ..messages.lab import StartStudentQuiz
from ..messages.lesson import EditLesson, MovePageUp, RemovePage, SetNotes, SetTitle
from ..messages.page import OpenLab
from ..state import State
from . import fields
from .fields import Fields

CODE = "code"


def below(state: State, run: Run) -> Fields:
    lab = run.setup.lab
    symbols = "\n".join(f"- ${symbol}$: {_(meaning)}" for symbol, meaning in lab.symbols.items())
    texts = {"explanation": _(run.view.explanation), "symbols": symbols}
    shown = [fields.group("prose", "prose", (fields.html(key, prose.from_markdown(t)) for key, t in texts.items()))]
    if state.in_cell:  # where the notebook's own text comes next
        shown = [fields.fold(state, "explanation", _("Explanation"), partial(list, shown))]
    else:
        shown += _questions(run.view)
    if lab.derivation:
        shown.append(fields.fold(state, "derivation", _("Derivation"), lambda: _derivation(lab), costly=True))
    shown.append(fields.fold(state, CODE, _("The same in code"), lambda: _code(run), costly=True))
    if state.in_cell:
        return shown
    shown.append(fields.fold(state, "related", _("Related labs"), lambda: _related(lab), costly=True))
    if lab.paper:
        shown.append(
            fields.fold(state, "paper", _("Quiz data and assignments"), lambda: _paper(state, lab), costly=True)
        )
    return [*shown, fields.fold(state, "lesson", _("My lesson"), lambda: _lesson(state), costly=True)]


def _questions(view: View) -> Fields:
    asked = [fields.anchor(q.id, links.to_question(q), _(q.asks)) for q in links.questions_by_view().get(view, ())]
    title = fields.note("title", _("Questions that this view answers"), "title")
    return [fields.group("questions", "answered", [title, *asked])] if asked else []


def _derivation(lab: Lab) -> Fields:
    return [fields.html("text", prose.from_markdown(_(lab.derivation)))]


def _code(run: Run) -> Fields:
    try:
        source = run.script()
    except USER_ERRORS as error:
        return [fields.note("refusal", say(error), "notice")]
    buttons = [fields.download("script", _("Download the script"))]
    if script.needs_file(run.problem):
        buttons.append(fields.download("script-data", _("Download its data")))
    return [fields.html("script", prose.from_python(source), kind="code"), fields.row("downloads", *buttons)]


def _related(lab: Lab) -> Fields:
    others = {key: find(key)[1] for key in lab.related}
    return [
        fields.button(key, f"{_(other.title)} · {_(other.question)}", OpenLab(key), style="link")
        for key, other in others.items()
    ]


def _paper(state: State, lab: Lab) -> Fields:
    start = fields.button("start", _("Start this student's quiz"), StartStudentQuiz(key_of(lab)))
    assign = fields.button("assign", _("Make an assignment from this lab"), AssignLab(key_of(lab)))
    return [
        fields.note("text", _("Each student number gives a different small table that can be worked on paper.")),
        fields.row("one", fields.pick(state, picks.STUDENT, slider=False), start),
        fields.row("all", assign, fields.note("text", _("A sheet for each student, with its mark scheme."), "remark")),
    ]


def _lesson(state: State) -> Fields:
    shown = [fields.row("edit", fields.button("edit", _("Edit the open lesson"), EditLesson()))] if state.lesson else []
    if not state.draft:
        how = _("Set a lab up, then choose Share and “Add to my lesson”. Each page keeps its data, settings and step.")
        return [*shown, fields.note("how", how)]
    shown.append(fields.entry("text", "title", _("Title of the lesson"), state.draft_title, SetTitle(""), prose=True))
    for place, (number, page) in enumerate(state.draft.items()):
        label = f"{place + 1}. {_(page.setup.lab.title)}"
        notes = fields.entry("text", "notes", label, saved.in_language(page.notes), SetNotes(number, ""), style="wide")
        up = fields.button("up", _("Move up"), MovePageUp(number), disabled=not place)
        remove = fields.button("remove", _("Remove"), RemovePage(number))
        shown.append(fields.row(f"page {number}", notes | {"placeholder": _("Your notes"), "prose": True}, up, remove))
    files = {"lesson": _("Download the lesson"), "lesson-slides": _("Download as slides")}
    about = _("Slides are one file that plays in any browser. They contain the rows and columns that the pages use.")
    buttons = (fields.download(kind, label) for kind, label in files.items())
    return [*shown, fields.row("download", *buttons, fields.note("about", about, "remark"))]
