"""The one page that every lab is shown in."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from byhand.i18n import _, say
from byhand.lab import Lab, address, summary
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.wire import Packer
from byhand.pages import find, key_of

from .. import attempts, choices, labs
from ..messages.lab import OpenView
from ..messages.page import OpenLab, Project
from ..quiz import Quiz, papers_of
from ..show import Show, pinned_half, show_of
from ..state import Attempt, State
from ..visit import apology
from . import controls, data, fields, notices, reading, target
from .cell import CELL, cell
from .fields import Field, Fields
from .solution import fold_of, solution_field

_PROJECTOR_ZOOM = 1.3


def lab_page(state: State, lab: Lab) -> dict[str, Any]:
    """A lab that refuses its data, or fails, still has its controls, so that the visitor can mend it."""
    run = labs.run_of(state, lab)
    show, scene = None, None
    try:
        show = show_of(state, lab)
        refusal = show.refusal
        scene = None if _shows_solution(state, lab, refusal) else _scene(state, show)
    except USER_ERRORS as error:
        refusal = say(error)
    except Exception as error:
        refusal = apology(error)
    return {
        "lab": key_of(lab),
        "address": _address(state, run, show),
        "projector": state.projector,
        "inCell": state.in_cell,
        "cell": cell(state, run) if CELL in state.open_folds else None,
        "lesson": {"at": state.lesson_at, "pages": len(state.lesson.experiments)} if state.lesson else None,
        "followsSteps": reading.CODE in state.open_folds and not state.projector,
        "regions": _regions(state, run, show, refusal),
        "scene": scene,
    }


def _shows_solution(state: State, lab: Lab, refusal: str) -> bool:
    """A lab that refuses its data shows its points, which may be what has to be mended."""
    return fold_of(lab) in state.open_folds and not refusal


def _regions(state: State, run: Run, show: Show | None, refusal: str) -> dict[str, Fields]:
    lab, chosen = run.setup.lab, choices.chosen_in(state, run.setup.lab)
    remarks, inputs = _remarks(run), controls.control_fields(state, run, show)
    data_fields = data.for_lab(state, chosen, remarks)
    faulty = list(_faulty([*data_fields, *inputs.values()]))
    solution = [solution_field(state, lab)] if _shows_solution(state, lab, refusal) else []
    head = [] if state.in_cell else _view_tabs(run)
    if not solution:  # whose title is the question
        head.append(fields.note("question", _(run.view.question or lab.question), "question", role="heading"))
    head += notices.for_lab(state, run, faulty, chosen.name if chosen else "")
    head += target.guess(state)
    if refusal:
        head.append(fields.note("refusal", refusal, "notice", role="alert"))
    below = [] if solution or state.projector else reading.below(state, run)
    if state.projector or state.in_cell:
        if state.in_cell:
            bar = controls.in_cell(state, run, inputs, data.for_lab(state, chosen, []))
        else:
            bar = controls.projected(state, run, inputs, [data.own_data(state)])
        named = [_("Data: {name}.", name=chosen.name)] if chosen else []
        about = fields.note("data", " ".join([*named, *remarks]), "remark")
        head.append(fields.group("bar", "bar", [*bar, about]))
        return {"top": _top(state, run), "head": head, "below": below, "solution": solution}
    side = [
        controls.presets(state, run),
        fields.group("data", "section", data_fields),
        fields.group(f"controls {lab.id}", "section", controls.panel(state, run, show, inputs)),
    ]
    return {"top": _top(state, run), "head": head, "side": side, "below": below, "solution": solution}


def _top(state: State, run: Run) -> Fields:
    lab = run.setup.lab
    if state.in_cell:
        return [*(_view_tabs(run) or [fields.note("lab", _(lab.title), "title")]), notices.languages(state)]
    topic = find(key_of(lab))[0]
    titles = {key_of(other): _(other.title) for other in topic.labs.values()}
    projector = fields.entry("switch", "projector", _("Projector"), str(int(state.projector)), Project(""))
    return [fields.tabs("labs", _(topic.title), key_of(lab), titles, OpenLab), projector, notices.languages(state)]


def _view_tabs(run: Run) -> Fields:
    lab = run.setup.lab
    if not run.view.id:
        return []
    titles = {view.id: _(view.title) for view in lab.views}
    return [fields.tabs("views", _("View"), run.view.id, titles, lambda view: OpenView(key_of(lab), view))]


def _remarks(run: Run) -> list[str]:
    """What changes the answer."""
    if run.needs is None:
        return [_("What you typed is used, not a table.")] if run.view.needs else [_("This view uses no table.")]
    try:
        return summary.remarks(run)
    except USER_ERRORS:
        return []


def _faulty(shown: Fields) -> Iterator[Field]:
    for field in shown:
        if "fault" in field or "doubt" in field:
            yield field
        yield from _faulty(field.get("fields", []))


def _scene(state: State, show: Show) -> dict[str, Any]:
    run, own = show.run, state.of(show.run.setup.lab)
    step = show.scene.nearest(labs.step_of(state, run))
    points = labs.points_of(state, run)
    halves = [run, Run(own.pinned.setup)] if own.pinned else [run]
    frame = state.fits.latest("frame", (show, step), lambda: show.pack(Packer(show.scene), step))
    return show.describe() | {
        "step": step,
        "frames": [frame],
        "view": labs.cue_of(state, run),
        "zoom": _PROJECTOR_ZOOM if state.projector else 1,
        "edited": bool(run.setup.edits) and run.problem.editable,
        "undoable": bool(points.before) and run.problem.editable,
        "private": any(half.setup.edits or half.is_on_upload for half in halves),
        "pinned": None if own.quiz else pinned_half(state, run.setup.lab),  # which may show an answer
        **(_quiz(state, show, frame) if own.quiz else {}),
    }


def _quiz(state: State, show: Show, frame: dict[str, Any]) -> dict[str, Any]:
    """The marks of this step, and the other papers that have some."""
    run, step = show.run, frame["step"]
    first = labs.first_question(state, run) if show.asks else None
    wire = {"quiz": True, "firstQuestion": first, "tried": papers_of(state, run.setup.lab)}
    if "quiz" not in frame:
        return wire
    quiz = state.fits.latest("quiz", (show, step), lambda: Quiz(run, step, show.scene.frame(step)))
    marked = attempts.marked(state, quiz.key, quiz.paper)
    marked["marks"] |= quiz.choice_marked(state.attempts.get(quiz.key, Attempt()))
    return wire | {"marked": marked}


def _address(state: State, run: Run, show: Show | None) -> str:
    """The link's query. The stage adds the step, which it changes without asking."""
    lab, own = run.setup.lab, state.of(run.setup.lab)
    query = address.write(run)
    for name, value in controls.in_effect(run, show).items():
        with suppress(*USER_ERRORS):  # it may lie past the control's range
            control = lab.control(name)
            query[name] = [control.format(control.parse(control.format(value)))]
    if pinned := own.pinned:
        half = address.write(Run(pinned.setup, pinned.table, state.fits.memory))
        query["pin"] = [address.encoded(half | ({} if pinned.step is None else {"step": [str(pinned.step)]}))]
    query["lang"] = [state.language]
    modes = {"projector": state.projector, "quiz": own.quiz, "code": state.code and run.view.algorithm}
    query |= {name: ["1"] for name, is_on in modes.items() if is_on}
    return address.encoded(query)
