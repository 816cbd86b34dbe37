"""The Data page: the table as it was read, and the choices that every lab follows."""

from dataclasses import replace
from functools import partial

import streamlit as st

from byhand.data import Table
from byhand.data.table import Reading
from byhand.figures.tables import scatter_matrix
from byhand.i18n import _, say
from byhand.lab import DataChoice, Frame, Needs
from byhand.lab.choice import UPLOAD, settle
from byhand.lab.preparation import prepare
from byhand.lab.run import USER_ERRORS

from . import data_reading, shell, table_panel, uploads, visitor, widgets
from .stage import component
from .text import plain
from .visitor import Source, Visitor

_MATRIX_COLUMNS = 5


def show() -> None:
    me = visitor.current()
    with st.sidebar:
        chosen = table_panel.show(me)
        _paste(me)
        if chosen.wish.data == UPLOAD and me.upload and me.upload.source:
            st.caption(_("How the file is read"))
            table = me.upload.table
            data_reading.file_options(me.upload.source, table.reading, table.sheets, partial(uploads.reread, me))
    rows, columns = chosen.table.frame.shape
    shell.heading(plain(_("{name}: {rows} rows, {columns} columns", name=chosen.name, rows=rows, columns=columns)))
    is_upload = chosen.wish.data == UPLOAD
    with st.container():
        shell.show_complaints()
        _retry(me)
        uploads.questions(me, most=20 * is_upload)
        data_reading.notes(chosen.table)
        retypable = bool(is_upload and me.upload and me.upload.source)
        data_reading.column_table(me, chosen.table, _uses(chosen.table, chosen.choice), retypable)
        data_reading.preview(me, chosen.table, chosen.name, is_upload)
    if chosen.choice:
        _matrix(chosen.table, chosen.choice)


def _paste(me: Visitor) -> None:
    def take() -> None:
        uploads.open_source(me, Source(_("Pasted cells"), st.session_state["pasted"].encode()))

    with st.popover(_("Paste cells"), width="stretch"), st.form("paste", border=False):
        st.text_area(_("Copy cells in a spreadsheet, with their headings, and paste them here."), key="pasted")
        st.form_submit_button(_("Open them"), on_click=widgets.callback(take))


def _retry(me: Visitor) -> None:
    if not (source := me.unread):
        return
    with (
        st.expander(plain(_("Read {name} another way", name=source.name)), expanded=True),
        st.container(horizontal=True),
    ):

        def change(**changes: object) -> None:
            uploads.open_source(me, replace(source, options={**source.options, **changes}))

        data_reading.file_options(source, Reading(), (), change, prefix="retry")


def _uses(table: Table, choice: DataChoice | None) -> dict[str, str]:
    uses = dict.fromkeys(table.columns, _("left out"))
    if choice:
        uses |= dict.fromkeys(choice.columns or (), _("feature"))
        uses |= {choice.target: _("target")} if choice.target else {}
    return uses


def _matrix(table: Table, choice: DataChoice) -> None:
    numeric = [name for name in choice.columns or () if table.columns[name].numeric]
    if len(numeric) < 2:
        return
    wish = replace(choice, columns=tuple(numeric[:_MATRIX_COLUMNS]), drawn=None, pca=False)
    if len(numeric) > _MATRIX_COLUMNS:
        picked = st.multiselect(_("Columns to draw"), numeric, wish.columns, max_selections=_MATRIX_COLUMNS + 3)
        wish = replace(wish, columns=tuple(picked) if len(picked) > 1 else wish.columns)
    needs = Needs(task=table_panel.task_of(choice), features=None, keep_missing=True)
    try:
        problem = prepare(table, settle(wish, needs, table, None), needs, scale=False)
    except USER_ERRORS as error:
        st.info(plain(say(error)))
        return
    component.picture(Frame([scatter_matrix(problem)], "", layout="a"), height=620, notes=list(map(say, problem.notes)))
