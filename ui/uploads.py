"""Taking in the visitor's file. One that cannot be read leaves the previous data in place."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import streamlit as st

from byhand.data import Table, TableError, read_table
from byhand.data.reader.limits import check_bytes
from byhand.i18n import _, say
from byhand.lab import saved
from byhand.lab.run import USER_ERRORS

from . import lessons, visitor, widgets
from .text import plain
from .visitor import Source, Upload, Visitor


def uploader() -> None:
    # A new key after each file empties the widget, so that the same file can be chosen again.
    key = f"upload {st.session_state.setdefault('_uploads', 0)}"

    def take() -> None:
        if file := st.session_state[key]:
            st.session_state["_uploads"] += 1
            open_source(visitor.current(), Source(file.name, file.getvalue()))

    label = _("Upload a table or a saved experiment")
    st.file_uploader(label, key=key, on_change=widgets.callback(take), label_visibility="collapsed")


def open_path(me: Visitor, path: Path) -> None:
    """The file that the server was started with. It is the one table that visitors share, so it is parsed once."""
    try:
        check_bytes(path.stat().st_size)
        source = _source_at(path)
        if saved.is_saved(source.raw):
            lessons.open_lesson(me, source.raw)
        else:
            me.open_upload(Upload(source.name, _table_at(path), source))
    except OSError as error:
        _refuse(me, path.name, error.strerror or "")
    except USER_ERRORS as error:
        _refuse(me, path.name, say(error))


@lru_cache(maxsize=1)
def _source_at(path: Path) -> Source:
    return Source(path.name, path.read_bytes())


@lru_cache(maxsize=1)
def _table_at(path: Path) -> Table:
    return read_table(_source_at(path).raw)


def open_source(me: Visitor, source: Source) -> None:
    try:
        if saved.is_saved(source.raw):
            lessons.open_lesson(me, source.raw)
        else:
            me.open_upload(Upload(source.name, read_table(source.raw, **source.options), source))
    except USER_ERRORS as error:
        me.unread = source if isinstance(error, TableError) else None  # the Data page offers to read it another way
        _refuse(me, source.name, say(error))


def reread(me: Visitor, **changes: Any) -> None:
    """Read the upload again with other options. The chosen target and columns stay."""
    assert me.upload and me.upload.source
    source = replace(me.upload.source, options={**me.upload.source.options, **changes})
    me.change_upload(replace(me.upload, table=read_table(source.raw, **source.options), source=source))


def set_types(me: Visitor, types: Mapping[str, str]) -> None:
    assert me.upload and me.upload.source
    reread(me, types={**me.upload.source.options.get("types", {}), **types})


def questions(me: Visitor, most: int) -> None:
    """What the file could not settle, each with a button for either answer."""
    for i, question in enumerate(me.upload.table.questions[:most] if me.upload else ()):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.warning(plain(say(question.note)))
            for answer, example in question.answers.items():
                choose = widgets.callback(partial(set_types, me, {question.column: answer}))
                st.button(plain(example), key=f"answer {i} {answer}", on_click=choose)


def _refuse(me: Visitor, name: str, reason: str) -> None:
    me.complaints.append(_("{name} was not opened. {reason}", name=name, reason=reason))
