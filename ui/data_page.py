"""The Data page: the table as it was read, and the choices that every lab follows."""

from dataclasses import replace

import streamlit as st

from byhand.data import Table
from byhand.figures.tables import scatter_matrix
from byhand.i18n import _, say
from byhand.lab import DataChoice, Frame, Needs
from byhand.lab.choice import UPLOAD, settle
from byhand.lab.preparation import prepare
from byhand.lab.run import USER_ERRORS
from byhand.stage import choices
from byhand.stage.messages.page import Tick
from byhand.stage.page import data, fields, notices, table, target
from byhand.stage.state import State

from . import mounting, shell
from .text import plain

_FIRST_DRAWN = 5
_MOST_DRAWN = 8
_MOST_QUESTIONS = 20


def show(state: State) -> None:
    chosen = choices.chosen_table(state)
    rows, columns = chosen.table.frame.shape
    heading = _("{name}: {rows} rows, {columns} columns", name=chosen.name, rows=rows, columns=columns)
    side, body = shell.frame(state, plain(heading))
    with side:
        choice = data.for_table(state, chosen, holdout=True)
        mounting.form("choice", [*choice[:2], table.paste(state), *choice[2:], *table.file_options(state, chosen)])
    told = [*notices.complaints(state), *table.retry(state)]
    if chosen.refusal:
        told.append(notices.warning("refusal", chosen.refusal))
    if chosen.wish.data == UPLOAD:
        told += [*notices.questions(state, _MOST_QUESTIONS), *target.guess(state)]
    with body:
        mounting.form("table", [*told, *table.notes(state, chosen.table), *table.columns_and_cells(state, chosen)])
        if chosen.choice:
            _matrix(state, chosen.table, chosen.choice)


def _matrix(state: State, whole: Table, choice: DataChoice) -> None:
    numeric = [name for name in choice.columns or () if whole.columns[name].numeric]
    if len(numeric) < 2:
        return
    drawn = numeric[:_FIRST_DRAWN]
    if len(numeric) > _FIRST_DRAWN:
        drawn = [name for name in numeric if name in state.ticks.get("matrix", ())] or drawn
        send = Tick("matrix", tuple(drawn), _MOST_DRAWN)
        mounting.form("drawn", [fields.checks("matrix", _("Columns to draw"), drawn, {n: n for n in numeric}, send)])
    if len(drawn) < 2:
        return
    needs = Needs(task=choices.task_of(choice), features=None, keep_missing=True)
    wish = replace(choice, columns=tuple(drawn), drawn=None, pca=False)
    try:
        problem = state.fits.latest(
            "matrix", (whole, wish), lambda: prepare(whole, settle(wish, needs, whole, None), needs, scale=False)
        )
    except USER_ERRORS as error:
        st.info(plain(say(error)))
        return
    mounting.picture(Frame([scatter_matrix(problem)], ""), height=620, notes=map(say, problem.notes))
