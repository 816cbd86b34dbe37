"""The one frame that every lab is shown in."""

import streamlit as st

from byhand.i18n import _
from byhand.lab import Lab, address
from byhand.pages import Topic

from . import classroom, control_panel, data_panel, lessons, reading, shell, uploads, visitor, widgets
from .stage import component
from .text import plain
from .visitor import Visitor


def show(topic: Topic) -> None:
    me = visitor.current()
    me.end_round(st.session_state)
    _read_address(me, topic)
    me.heading_for = None
    lab = _open_lab(me, topic)
    if me.shows and me.shows[-1].run.setup.lab is not lab:
        me.shows.clear()  # with the prepared problems go the fits that they keep, which can be large
        me.memory.clear()
    with st.container(horizontal=True, vertical_alignment="center", key="tabs"):
        _tabs(me, topic, lab)
        st.space("stretch")
        classroom.projector_switch(me)
        shell.language_switch()
    st.subheader(_(lab.question), anchor=False)
    # Each of these keeps its place whatever it holds, so that the stage is never mounted anew.
    messages, picture = st.container(key="messages"), st.container()
    run = me.run(lab)
    if me.projector:
        with messages:
            classroom.pinned_controls(me, run)
    else:
        with st.sidebar:
            with st.container(key="data-panel"):
                data_panel.show(me, run)
            control_panel.show(me, run)
    preset, had_complaints = me.state(lab).preset, bool(me.complaints)
    with messages:
        lessons.bar(me)
        shell.show_complaints()
        uploads.questions(me, most=int(run.is_on_upload))
        if preset and preset.notice:
            st.success(plain(_(preset.notice)))
    me.stage_alone = not (preset or had_complaints or st.session_state.get("fold code"))
    with picture:
        above = st.container()
        if refusal := component.show(me, lab):
            above.info(plain(refusal))
    if not me.projector:
        reading.show(me, me.run(lab))


def _open_lab(me: Visitor, topic: Topic) -> Lab:
    return topic.labs[me.tabs.get(topic.path) or next(iter(topic.labs))]


def _tabs(me: Visitor, topic: Topic, lab: Lab) -> None:
    titles = {other.id: _(other.title) for other in topic.labs.values()}
    widgets.bound(
        st.segmented_control,
        _(topic.title),
        "lab",
        lab.id,
        lambda lab_id: me.tabs.update({topic.path: lab_id}),
        options=list(titles),
        format_func=titles.get,
        required=True,
        label_visibility="collapsed",
    )


def _read_address(me: Visitor, topic: Topic) -> None:
    """The stage keeps the address up to date, and the browser echoes it. Only one from elsewhere is acted on."""
    query = {key: st.query_params.get_all(key) for key in st.query_params}
    settings = {key: values for key, values in query.items() if key not in ("step", "quiz")}
    if me.page == topic.path and (settings == me.arrival or settings in me.addresses):
        return
    if me.heading_for == topic.path:  # a lesson has set the lab up already
        me.arrival = settings
        return
    me.page = topic.path
    # The browser repeats the address that it arrived with for as long as it stays on the page.
    me.arrival = settings
    if "lab" in query:
        if query["lab"][-1] in topic.labs:
            me.tabs[topic.path] = query["lab"][-1]
        else:
            me.complaints.append(_("There is no lab called “{name}” here.", name=query["lab"][-1][:40]))
    lab = _open_lab(me, topic)
    if query.keys() - {"lab", "lang", "projector"}:
        upload = me.upload_for(lab)
        found = address.read(lab, query, upload.table if upload else None)
        me.restore(found.setup, found.step, with_edits=False)
        me.state(lab).quiz = query.get("quiz") == ["1"]
        me.complaints += found.complaints
