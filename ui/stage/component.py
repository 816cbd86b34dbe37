"""Mounting the stage in the page, and acting on what the visitor does there."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from i18n import language, say
from lab import Edit, Frame, Lab, Scene, address
from lab.run import USER_ERRORS, Run
from lab.wire import Packer, dumps

from .. import widgets
from ..visitor import Visitor
from .show import Show, stage_for, words

_PROJECTOR_ZOOM = 1.3
_LOADER = """export default async (component) =>
  (await import(location.origin + "/_byhand/mount.js")).mount(component);"""


def show(me: Visitor, run: Run) -> str:
    """Draw the stage. Returns why the lab could not be shown, if it could not."""
    query = address.write(run) | {"lang": [me.language]} | ({"projector": ["1"]} if me.projector else {})
    if query not in me.addresses:
        me.addresses.append(query)
    payload: dict[str, Any] = {"address": urlencode(query, doseq=True, safe=",;"), "heard": me.last_event}
    try:
        shown = _show_for(me, run)
    except USER_ERRORS as error:
        _mount(me, run.setup.lab, payload)
        return say(error)
    state, cue = me.state(run.setup.lab), _cue(me, shown)
    if state.step_cue not in (None, cue):
        state.step = None
    state.step_cue = cue
    frame = shown.pack(Packer(shown.scene), shown.scene.nearest(state.step))
    payload |= shown.describe() | {"token": shown.token, "cue": cue, "frame": frame, "quiz": state.quiz}
    payload |= {"zoom": _PROJECTOR_ZOOM if me.projector else 1, "language": me.language}
    _mount(me, run.setup.lab, payload)
    return shown.refusal


def picture(frame: Frame, height: int, notes: Sequence[str] = ()) -> None:
    """One frame on a page that is no lab."""
    payload = {"lab": "", "cue": "", "steps": [0], "opening": 0, "frame": Packer(Scene.still(frame)).pack(0)}
    payload |= {
        "notes": notes,
        "actions": [],
        "brushes": [],
        "words": words(),
        "height": height,
        "language": language.get(),
    }
    _component()(key="_stage", data=dumps(payload).decode())


def _component() -> Callable[..., Any]:
    return st.components.v2.component("stage", js=_LOADER, isolate_styles=False)


def _show_for(me: Visitor, run: Run) -> Show:
    """A rerun that changed nothing of the lab, such as opening the explanation, fits nothing again."""
    last: Show | None = me.shows[-1] if me.shows else None
    if not (last and (last.run.setup, last.run.upload, last.language) == (run.setup, run.upload, me.language)):
        if last and last.run.setup.lab is not run.setup.lab:
            me.shows.clear()  # with the prepared problems go the fits that they keep, which can be large
            me.memory.clear()
        upload = me.upload_for(run.setup.lab)
        last = stage_for(run, upload.name if upload else "")
        me.shows.append(last)
    return last


def _cue(me: Visitor, shown: Show) -> str:
    """While this stays the same, the visitor's step still makes sense and the stage keeps it."""
    run, state = shown.run, me.state(shown.run.setup.lab)
    view = hash((state.jumps, state.placed_on, run.settings.get("mode")))  # the zoom holds while this part does
    return f"{view} {run.settings.get(shown.scene.sweeps)}"


def _mount(me: Visitor, lab: Lab, payload: dict[str, Any]) -> None:
    _component()(key="_stage", data=dumps(payload).decode(), on_events_change=partial(_heard, me, lab))


def _heard(me: Visitor, lab: Lab) -> None:
    widgets.callback(partial(_hear, me, lab))()
    st.rerun()  # beyond the stage's fragment, since the sidebar shows what a handle has set


def _hear(me: Visitor, lab: Lab) -> None:
    """The stage repeats events until it is told that they were heard, since a rerun can cut another short."""
    for event in st.session_state["_stage"].events or ():
        if event["id"] > me.last_event:
            me.last_event = event["id"]
            me.state(lab).step = event["step"]
            _act(me, me.run(lab), event)


def _act(me: Visitor, run: Run, event: dict[str, Any]) -> None:
    lab, edits, texts = run.setup.lab, run.setup.edits, event.get("settings", {})
    match event["type"]:
        case "add" | "move" | "remove":
            edit = Edit(event["type"], tuple(event.get("rows", ())), tuple(event.get("at", ())), event.get("target"))
            me.set_edits(run, (*edits, edit))
        case "undo":
            me.set_edits(run, edits[:-1])
        case "reset":
            me.set_edits(run, ())
        case "lesson":
            me.draft.append(_show_for(me, run).experiment(event["shown"]))
        case "action":
            for action in _show_for(me, run).scene.actions:
                if action.label == event["label"]:
                    texts = action.settings
                    me.set_edits(run, (*edits, action.edit) if action.edit else edits)
    for name, text in texts.items():
        me.set_value(lab, name, lab.control(name).parse(text))
