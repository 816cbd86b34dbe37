"""What every page shares: the visitor's state, their language and the page's style."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

import streamlit as st

from byhand.i18n import language
from byhand.stage import example
from byhand.stage.page import fields, notices
from byhand.stage.page.fields import Fields
from byhand.stage.state import State
from byhand.stopping import Abandoned

from . import mounting
from .memory import give_back
from .turns import TURNS
from .visitors import VISITS, language_among


def begin() -> bool:
    """Returns whether the visitor is known."""
    st.set_page_config("By Hand", "✍️", layout="wide")
    if told := (st.session_state.get("tab") or {}).get("visit"):
        st.session_state["_key"] = told["key"]
    if state := current():
        _connected(st.session_state["_key"])
    language.set(state.language if state else language_among(st.query_params.get("lang"), st.context.locale))
    st.html(_style())
    return state is not None


def current() -> State | None:
    """None until the browser has said which visit is this tab's, and when that visit is gone.

    Nothing in Streamlit's session may hold on to it, or a table would outlive being forgotten.
    """
    visit = VISITS.find(st.session_state.get("_key", ""))
    state, st.session_state["_heard"] = visit.now() if visit else (None, 0)
    return state


def _disconnected(key: str) -> None:
    """Streamlit calls this on its event loop, which must not wait for a busy visit."""

    def free() -> None:
        VISITS.disconnect(key)
        if visit := VISITS.find(key):
            example.drop(visit)
        give_back()

    Thread(target=free, daemon=True).start()


@st.cache_resource(scope="session", on_release=_disconnected, max_entries=1, show_spinner=False)
def _connected(key: str) -> str:
    """Streamlit releases this when the tab's connection ends."""
    VISITS.connect(key)
    return key


def run(pages: Sequence[Any], is_known: bool) -> None:
    st.session_state["_pages"] = {page.url_path: page for page in pages}
    page = st.navigation(list(pages), position="top")
    told = {"path": page.url_path, "known": is_known}  # the browser hears of it whenever this changes
    mounting.mount("tab", "tab", told, on_visit_change=lambda: None)
    page.run()


def page(path: str) -> Any:
    return st.session_state["_pages"][path]


def when_known(show: Callable[[State], None]) -> None:
    """For a page that Streamlit draws from the visitor's state."""
    state = current()
    if state and state.gone:
        mounting.form("gone", notices.gone(state))
    elif state and (visit := VISITS.find(st.session_state["_key"])):
        try:
            with visit.while_at(state), TURNS.taken():
                show(state)
        except Abandoned:
            st.rerun()


def at_once(key: str, described: Callable[[State], Fields]) -> None:
    """For a page that is much the same for everyone, and so does not wait for the visitor to be known."""
    state = current() or State(language=language.get())
    if state.gone:
        mounting.form("gone", notices.gone(state))
    else:
        mounting.form(key, [fields.group(key, "guide", described(state))])


def frame(state: State, heading: str, side: int = 240) -> tuple[Any, Any]:
    """The heading, which is Markdown, over a narrow side and the page's body."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.subheader(heading, anchor=False, width="stretch")
        mounting.form("languages", [notices.languages(state)], width=100)
    with st.container(horizontal=True, key="frame"):
        return st.container(key="side", width=side), st.container(key="body")


@cache
def _style() -> str:
    return f"<style>{Path(__file__).with_name('page.css').read_text('utf-8')}</style>"
