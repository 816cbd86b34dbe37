"""What every page shares: the visitor, their language, the page's style, and how problems are shown."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from byhand.i18n import LANGUAGES, _, language

from . import uploads, visitor, widgets
from .text import plain


def begin() -> None:
    st.set_page_config("By Hand", "✍️", layout="wide", initial_sidebar_state=310)
    if "_visitor" not in st.session_state:
        _welcome(visitor.current())
    language.set(visitor.current().language)
    st.html(_style(_("Upload")))


def run(pages: Sequence[Any]) -> None:
    st.session_state["_pages"] = {page.url_path: page for page in pages}
    page = st.navigation(list(pages), position="top")
    me = visitor.current()
    if page.url_path != me.page:
        me.end_round({})  # the browser sends no values to another page
    if me.heading_for not in (None, page.url_path):
        st.switch_page(st.session_state["_pages"][me.heading_for])
    page.run()
    me.page = page.url_path


def heading(markdown: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.subheader(markdown, anchor=False, width="stretch")
        language_switch()


def page(path: str) -> Any:
    return st.session_state["_pages"][path]


def language_switch() -> None:
    me = visitor.current()
    widgets.bound(
        st.segmented_control,
        _("Language"),
        "lang",
        me.language,
        lambda code: setattr(me, "language", code),
        options=list(LANGUAGES),
        format_func=LANGUAGES.get,
        required=True,
        label_visibility="collapsed",
    )


def show_complaints() -> None:
    me = visitor.current()
    for complaint in me.complaints:
        st.warning(plain(complaint))
    me.complaints.clear()


def _welcome(me: visitor.Visitor) -> None:
    asked = st.query_params.get("lang")
    browser = (st.context.locale or "en").split("-")[0].lower()
    me.language = next(code for code in (asked, browser, "en") if code in LANGUAGES)
    language.set(me.language)
    me.projector = st.query_params.get("projector") == "1"
    if asked and asked not in LANGUAGES:
        me.complaints.append(_("There is no language called “{name}”.", name=asked[:40]))
    if path := os.environ.get("BYHAND_FILE"):
        uploads.open_path(me, Path(path))
        if st.query_params.get("lab"):  # a link says where to go, even if the file is a lesson
            me.heading_for = None


@cache
def _style(upload: str) -> str:
    """Streamlit's upload button has a word of its own, which only a style can translate."""
    return f"<style>:root {{ --upload: '{upload}'; }}{Path(__file__).with_name('page.css').read_text('utf-8')}</style>"
