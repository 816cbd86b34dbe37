"""Taking in the visitor's file. One that cannot be read leaves the previous data in place."""

from pathlib import Path

import streamlit as st

from data import TableError, read_table
from i18n import _, say

from . import visitor, widgets
from .visitor import Upload, Visitor


def uploader() -> None:
    # A new key after each file empties the widget, so that the same file can be chosen again.
    key = f"upload {st.session_state.setdefault('_uploads', 0)}"

    def take() -> None:
        if file := st.session_state[key]:
            st.session_state["_uploads"] += 1
            open_bytes(visitor.current(), file.name, file.getvalue())

    st.file_uploader(_("Upload a table"), key=key, on_change=widgets.callback(take), label_visibility="collapsed")


def open_path(me: Visitor, path: Path) -> None:
    open_bytes(me, path.name, path.read_bytes())


def open_bytes(me: Visitor, name: str, raw: bytes) -> None:
    try:
        me.open_upload(Upload(name, read_table(raw)))
    except TableError as error:
        me.complaints.append(_("{name} was not opened. {reason}", name=name, reason=say(error)))
