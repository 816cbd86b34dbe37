"""Walking through a lesson, and putting one together."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from byhand.i18n import _
from byhand.lab import saved
from byhand.pages import find, key_of

from . import widgets
from .text import plain
from .visitor import Visitor

SHIPPED = Path(__file__).parent.parent / "lessons"


def open_lesson(me: Visitor, raw: bytes) -> None:
    me.lesson = saved.loads(raw, lambda key: find(key)[1])
    turn_to(me, 0)


def turn_to(me: Visitor, index: int) -> None:
    assert me.lesson
    experiment, me.lesson_at = me.lesson.experiments[index], index
    me.reopen(experiment)
    me.head_for(key_of(experiment.setup.lab))


def bar(me: Visitor) -> None:
    if not me.lesson:
        return
    index, count = me.lesson_at, len(me.lesson.experiments)
    notes = saved.in_language(me.lesson.experiments[index].notes)
    if count == 1 and not notes:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="lesson", wrap=False):
        heading = plain(f"{saved.in_language(me.lesson.title)} {index + 1}/{count}")
        st.markdown(f"**{heading}** &ensp; {plain(notes)}", width="stretch")
        for label, to in ((_("Previous"), index - 1), (_("Next"), index + 1)):
            turn = widgets.callback(partial(turn_to, me, to))
            st.button(label, key=f"lesson {to - index}", on_click=turn, disabled=not 0 <= to < count)
        st.button(_("Close"), key="lesson close", on_click=partial(setattr, me, "lesson", None), type="tertiary")


def editor(me: Visitor) -> None:
    if me.lesson and st.button(_("Edit the open lesson")):
        me.draft += me.lesson.experiments
        me.draft_title = me.draft_title or saved.in_language(me.lesson.title)
    if not me.draft:
        st.write(
            _("Set a lab up, then choose Share and “Add to my lesson”. Each page keeps its data, settings and step.")
        )
        return
    widgets.bound(
        st.text_input, _("Title of the lesson"), "lesson title", me.draft_title, partial(setattr, me, "draft_title")
    )
    for i, page in enumerate(me.draft):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            label = f"{i + 1}. {_(page.setup.lab.title)}"
            store = partial(_set_notes, me, i)
            widgets.bound(
                st.text_input,
                label,
                f"lesson notes {i}",
                saved.in_language(page.notes),
                store,
                placeholder=_("Your notes"),
            )
            st.button(_("Move up"), key=f"lesson up {i}", disabled=not i, on_click=partial(_move_up, me, i))
            st.button(_("Remove"), key=f"lesson remove {i}", on_click=partial(me.draft.__delitem__, i))

    def content() -> bytes:
        return saved.dumps(saved.Lesson(me.draft_title, me.draft), key_of)

    st.download_button(_("Download the lesson"), content, "lesson.json", on_click="ignore")


def _set_notes(me: Visitor, i: int, notes: str) -> None:
    me.draft[i] = replace(me.draft[i], notes=notes)


def _move_up(me: Visitor, i: int) -> None:
    me.draft.insert(i - 1, me.draft.pop(i))
