"""Mounting the stage in the page, and acting on what the visitor does there."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from byhand.i18n import language
from byhand.lab import Edit, Frame, Lab, Scene
from byhand.lab.run import Run
from byhand.lab.wire import Packer, dumps

from .. import widgets
from ..visitor import Visitor
from .payload import payload_for, show_for
from .show import words

_LOADER = """export default async (component) =>
  (await import(location.origin + "/_byhand/mount.js")).mount(component);"""


def show(me: Visitor, lab: Lab) -> str:
    """Draw the stage. Returns why the lab could not be shown, if it could not."""
    payload, me.refusal = payload_for(me, lab)
    heard = widgets.callback(partial(_hear, me, lab))
    _component()(key="_stage", data=dumps(payload).decode(), on_events_change=heard)
    return me.refusal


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
            me.draft.append(show_for(me, run).experiment(event["shown"]))
        case "action":
            for action in show_for(me, run).scene.actions:
                if action.label == event["label"]:
                    texts = action.settings
                    me.set_edits(run, (*edits, action.edit) if action.edit else edits)
    for name, text in texts.items():
        me.set_value(lab, name, lab.control(name).parse(text))
