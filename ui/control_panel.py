"""A lab's controls and presets."""

from collections.abc import Collection
from functools import partial

import streamlit as st

from byhand.i18n import _
from byhand.lab import Control, FromData, Lab, Number, Point, Position
from byhand.lab.run import USER_ERRORS, Run

from . import widgets
from .sliders import Slider
from .visitor import Visitor


def show(me: Visitor, run: Run) -> None:
    controls = applicable(run)
    typed = bool(st.session_state.get("typed"))
    draw(me, run, [control for control in controls if not control.advanced], typed)
    if any(control.advanced or isinstance(control, Number | Point | Position) for control in controls):
        with st.expander(_("More controls")):
            draw(me, run, [control for control in controls if control.advanced], typed)
            st.toggle(_("Type exact values"), key="typed", persist_state="session")
    presets(me, run.setup.lab)


def presets(me: Visitor, lab: Lab) -> None:
    st.caption(_("Try this"))
    for i, preset in enumerate(lab.tries):
        st.button(
            _(preset.label), key=f"try {i}", on_click=widgets.callback(partial(me.apply, lab, preset)), width="stretch"
        )


def applicable(run: Run) -> list[Control]:
    lab = run.setup.lab
    try:
        task = run.choice.task if run.choice else "none"
    except USER_ERRORS:
        task = "none"
    settings = lab.settings({**run.setup.values, "task": task})
    return [c for c in (*lab.controls[: bool(run.view.id)], *run.view.controls) if c.applies(settings)]


def draw(me: Visitor, run: Run, controls: Collection[Control], typed: bool = False) -> None:
    lab = run.setup.lab
    settings = lab.settings(run.setup.values)

    def options(control: FromData) -> list[str]:
        try:
            return list(control.options(run.problem))
        except USER_ERRORS:
            return []

    for control in controls:
        value = settings[control.name]
        if isinstance(control, Number) and not typed:
            me.sliders[control.name] = Slider(lab, control, value)
            widgets.slider(control, value)
        else:
            value = run.word(value) if value and isinstance(control, FromData) else value
            widgets.show(control, value, partial(me.set_value, lab, control.name), options=options, typed=typed)
