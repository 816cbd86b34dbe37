"""For a teacher at the front: projector mode, and each student's own data and worksheet."""

from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st

from byhand.i18n import _, speaking
from byhand.lab import Lab, Matrix, Point, Position, worksheets
from byhand.lab.run import Run

from . import control_panel, widgets
from .visitor import Visitor

_MOST_PINNED = 4
_PROJECTOR_STYLE = """<style>
.stSidebar { display: none; }
.stApp .stMain h3 { font-size: 1.75rem; }
/* Large type needs height, so the topics slide away until the pointer or the focus reaches them. */
.stApp [data-testid="stHeader"]:not(:hover, :focus-within) { translate: 0 calc(8px - 100%); opacity: 0; }
.stApp [data-testid="stMainBlockContainer"] { padding-top: 0.6rem; }
</style>"""


def projector_switch(me: Visitor) -> None:
    widgets.bound(st.toggle, _("Projector"), "projector", me.projector, partial(setattr, me, "projector"))


def pinned_controls(me: Visitor, run: Run) -> None:
    """The few controls that stay when the sidebar goes."""
    state = me.state(run.setup.lab)
    controls = {c.name: c for c in control_panel.applicable(run) if not isinstance(c, Point | Position | Matrix)}
    first = [name for name, control in controls.items() if not control.advanced and not hasattr(control, "headers")][:2]
    pinned = [name for name in (first if state.pinned is None else state.pinned) if name in controls]
    st.html(_PROJECTOR_STYLE)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="pinned"):
        control_panel.draw(me, run, [controls[name] for name in pinned])
        with st.popover(_("Pin controls")):
            options = {"options": list(controls), "format_func": {name: _(c.label) for name, c in controls.items()}.get}
            store = partial(setattr, state, "pinned")
            widgets.bound(
                st.multiselect, _("Controls to keep"), "pins", pinned, store, **options, max_selections=_MOST_PINNED
            )
            control_panel.presets(me, run.setup.lab)


def paper_work(me: Visitor, lab: Lab) -> None:
    st.write(_("Each student number gives a different small table that can be worked on paper."))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        student = st.number_input(_("Student number"), 1, 999_999, key="student", width=180)
        st.button(
            _("Start this student's quiz"),
            on_click=widgets.callback(lambda: _start_quiz(me, lab, st.session_state["student"])),
        )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        count = st.number_input(_("Students, from that number"), 1, 200, 30, key="students", width=180)

        def made(make: Callable[[Lab, Iterable[int]], str]) -> str:
            with speaking(me.language):
                return make(lab, range(student, student + count))

        for label, make in ((_("Worksheets"), worksheets.worksheets), (_("Answer key"), worksheets.answer_key)):
            st.download_button(label, partial(made, make), f"{lab.id}-{make.__name__}.html", on_click="ignore")


def _start_quiz(me: Visitor, lab: Lab, student: int) -> None:
    me.apply(lab, worksheets.student_preset(lab, student))
    me.state(lab).quiz = True
