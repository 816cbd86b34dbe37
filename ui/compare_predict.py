"""On the Compare page: one model's predictions for a second file."""

from contextlib import suppress
from functools import partial

import pandas as pd
import streamlit as st

from byhand.compare.study import Study
from byhand.compare.validation import Result
from byhand.data.table import Question
from byhand.i18n import _, say
from byhand.lab.run import USER_ERRORS
from byhand.stage import comparing
from byhand.stage.messages.compare import ReadToPredict
from byhand.stage.page import fields, notices
from byhand.stage.page.fields import Field, Fields
from byhand.stage.state import State

from . import mounting
from .text import plain

_PREVIEWED_ROWS = 200
_MOST_QUESTIONS = 2


def show(state: State, study: Study, result: Result) -> None:
    how = _("A table with the same columns. The model is fitted on all rows of yours.")
    upload = fields.upload(_("Upload a table to predict"), "predict")
    mounting.form("predict", [fields.row("predict", upload, *_file(state), fields.note("how", how))])
    if not state.to_predict:
        return
    if questions := comparing.new_file(state, study).questions:
        mounting.form("questions", [_question(question) for question in questions[:_MOST_QUESTIONS]])
    with st.spinner(""):
        frame, notes = comparing.new_predictions(state, study, result)
    for note in notes:
        st.caption(plain(say(note)))
    st.dataframe(_previewed(frame), hide_index=True, row_height=27, height=260, placeholder="")
    mounting.form("predictions", [fields.row("row", fields.download("new-predictions", _("Download the predictions")))])


def _file(state: State) -> Fields:
    if not state.to_predict:
        return []
    parts = [fields.note("name", state.to_predict.name, "title")]
    with suppress(*USER_ERRORS):  # reading it for the predictions gives the cause
        chosen, sheets = comparing.sheets_to_predict(state)
        if len(sheets) > 1:
            options = {sheet: sheet for sheet in sheets}
            parts.append(
                fields.select("new sheet", _("Sheet"), chosen, options, ReadToPredict("sheet"), style="inline")
            )
    return parts


def _question(question: Question) -> Field:
    return notices.asking(question, say(question.note), partial(ReadToPredict, question.option, question.column))


def _previewed(frame: pd.DataFrame) -> pd.DataFrame:
    """A file may repeat a name or leave it blank, and Streamlit needs them distinct."""
    names = pd.Series(frame.columns)
    padded = [name + " " * (1 + earlier) for name, earlier in zip(names, names.groupby(names).cumcount(), strict=True)]
    return frame.head(_PREVIEWED_ROWS).set_axis(padded, axis=1)
