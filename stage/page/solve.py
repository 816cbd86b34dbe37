"""The page for an exercise: the methods, the box with how it was read, and what the method asks."""

from contextlib import suppress
from typing import Any

from byhand.homework import methods
from byhand.homework.exercise import first_values
from byhand.homework.methods import Offer
from byhand.i18n import _, say
from byhand.lab.run import USER_ERRORS, Run

from .. import exercise
from ..messages.assignment import AddTyped
from ..messages.solve import OpenInLab, OpenMethod, ReplyTo, TypeGivens, Unreply
from ..setting import ASSIGNMENTS
from ..state import State
from ..visit import apology
from . import controls, data, fields, givens, notices
from .fields import Field, Fields
from .solution import solution_field


def method_list(state: State) -> Fields:
    """A plain method is listed while it is the one in use."""
    current = exercise.offer_of(state)

    def listed(key: str, title: str, offers: list[Offer]) -> Field:
        buttons = (fields.button(o.method.id, o.title, OpenMethod(o.method.id), on=o is current) for o in offers)
        return fields.group(key, "methods", [fields.note("title", title, "title"), *buttons], role="group", label=title)

    topics = [listed(topic.path, _(topic.title), offers) for topic, offers in methods.by_topic().items()]
    return [listed("plain", _("From a lab"), [current]), *topics] if current.is_plain else topics


def form(state: State) -> Fields:
    offer = exercise.offer_of(state)
    run, fault = _run(state)
    halves = [_box(state, offer, fault), fields.group("read", "read", givens.as_read(state))]
    has_box = offer.method.takes != "nothing" or offer.method.named
    actions = [fields.button("lab", _("Open in the lab"), OpenInLab(), disabled=run is None)]
    actions += [*_assigning(state, run), *data.forget(state)]
    return [
        *notices.complaints(state),
        *([fields.group("givens", "givens", halves)] if has_box else [fields.note("hint", _(offer.method.hint))]),
        fields.group(
            f"asks {offer.method.id}",
            "asks",
            [*_asks(state, offer, run), fields.group("actions", "row actions", actions)],
        ),
        *_overruled(state, offer),
        *_by_hand(state, offer),
    ]


def _assigning(state: State, run: Run | None) -> Fields:
    add = fields.button("assign", _("Add to my assignment"), AddTyped(), disabled=run is None)
    if not (count := len(state.setting.numbers)):
        return [add]
    return [add, fields.anchor("assignment", f"/{ASSIGNMENTS}", _("My assignment ({n})", n=count))]


def answer(state: State) -> Fields:
    """Nothing while the box has a fault, which is told beside it."""
    return [solution_field(state)] if _run(state)[0] else []


def _run(state: State) -> tuple[Run | None, str]:
    """The run, or why there is none."""
    try:
        run = exercise.run_of(state)
        run.problem  # noqa: B018 - it refuses what does not fit
    except USER_ERRORS as error:
        return None, say(error)
    except Exception as error:
        return None, apology(error)
    return run, ""


def _box(state: State, offer: Offer, fault: str) -> Field:
    text, method = exercise.text_of(state), offer.method
    box = fields.entry("lines", "givens", _(method.hint), text, TypeGivens(), placeholder=_(method.example), live=True)
    if not text.strip():
        return fields.group(
            "box", "list", [box, fields.button("example", _("Use this example"), OpenMethod(method.id), style="link")]
        )
    parts = [box | {"fault": fault} if fault else box]
    sheet = exercise.sheet_of(state)
    if sheet.lender:
        lender = methods.offers()[sheet.lender].title
        parts.append(fields.note("lender", _("This is what you typed for “{method}”.", method=lender), "remark"))
    if sheet.text is None:
        parts.append(fields.note("example", _("This is an example. Type or paste yours over it."), "remark"))
    return fields.group("box", "list", parts)


def _asks(state: State, offer: Offer, run: Run | None) -> Fields:
    replies, lab = exercise.replies_of(state), offer.lab
    values: dict[str, Any] = first_values(offer) | exercise.answers_of(state)
    with suppress(*USER_ERRORS):
        values = exercise.exercise_of(state).values
    settings = lab.settings(values | {"task": run.problem.task if run else offer.method.task or "none"})
    shown = []
    for control in (offer.controls[name] for name in offer.method.asks):
        send = ReplyTo(offer.method.id, control.name)
        if control.applies(settings):
            field = controls.input_for(
                state, control, settings[control.name], replies.get(control.name), send, run, slider=False
            )
            shown += [field | {"prose": True}] if field else []
    return shown


def _by_hand(state: State, offer: Offer) -> Fields:
    """The answers that hold where the box is silent, and those that went with an earlier table."""
    sheet, stated, told = exercise.sheet_of(state), exercise.stated_in(state), []
    first = offer.lab.settings(first_values(offer))
    answers = exercise.answers_of(state)
    if names := tuple(name for name, value in answers.items() if name not in stated and value != first[name]):
        text = _("Set by hand: {names}.", names=[_(offer.controls[name].label) for name in names])
        reset = fields.button("reset", _("Reset these"), Unreply(names))
        told.append(fields.group("by hand", "notice", [fields.note("text", text), reset]))
    if cleared := [f"{_(offer.controls[name].label)} ({text})" for name, text in sheet.cleared.items() if text]:
        told.append(fields.note("cleared", _("Cleared with the earlier table: {names}.", names=cleared), "remark"))
    return told


def _overruled(state: State, offer: Offer) -> Fields:
    """Where an answer and the box differ."""
    stated, told = exercise.stated_in(state), []
    for name, value in exercise.answers_of(state).items():
        control = offer.controls[name]
        if name in stated and control.parse(stated[name]) != value:
            text = _("“{name}” is as you set it here, and not as the box says.", name=_(control.label))
            back = fields.button("back", _("Use the box's"), Unreply((name,)))
            told.append(fields.group(f"overruled {name}", "notice", [fields.note("text", text), back]))
    return told
