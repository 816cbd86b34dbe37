"""The home page, which is also where a search's results are listed."""

import streamlit as st

from byhand.i18n import _
from byhand.lab.brevity import short
from byhand.stage.page import home, search
from byhand.stage.page.fields import Fields
from byhand.stage.state import State

from . import shell

_LONGEST_TITLE = 60  # characters of a query


def show() -> None:
    text = st.query_params.get("q", "").strip()

    def results(state: State) -> Fields:
        title = _("Search: {text}", text=short(text, _LONGEST_TITLE))
        return [*home.masthead(state, title), *search.results(text)]

    if text:
        shell.at_once("results", results)
    else:
        shell.at_once("home", home.home)
