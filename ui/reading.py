"""Below the fold: the explanation, the key to the symbols, the derivation and the code."""

from functools import partial

import streamlit as st

from byhand.i18n import _, say
from byhand.lab import script
from byhand.lab.run import USER_ERRORS, Run
from byhand.pages import find

from . import classroom, lessons
from .text import plain
from .visitor import Visitor
from .widgets import fold


def show(me: Visitor, run: Run) -> None:
    lab = run.setup.lab
    prose, key = st.columns([3, 2], gap="large")
    prose.markdown(_(lab.explanation))
    key.markdown("\n".join(f"- ${symbol}$: {_(meaning)}" for symbol, meaning in lab.symbols.items()))
    if lab.derivation:
        fold(_("Derivation"), "derivation", lambda: st.markdown(_(lab.derivation)))
    fold(_("The same in code"), "code", lambda: _code(run))
    fold(_("Related labs"), "related", lambda: _related(me, run))
    if lab.paper:
        fold(_("Quiz data and worksheets"), "paper", lambda: classroom.paper_work(me, lab))
    fold(_("My lesson"), "lesson", lambda: lessons.editor(me))


def _code(run: Run) -> None:
    try:
        source = run.script()
    except USER_ERRORS as error:
        st.info(plain(say(error)))
        return
    st.code(source)
    with st.container(horizontal=True):
        st.download_button(_("Download the script"), source, f"{run.setup.lab.id}.py", on_click="ignore")
        if script.needs_file(run.problem):
            data = partial(script.data_file, run.problem)
            st.download_button(_("Download its data"), data, script.DATA_FILE, on_click="ignore")


def _related(me: Visitor, run: Run) -> None:
    for key in run.setup.lab.related:
        lab = find(key)[1]
        label = f"**{_(lab.title)}** · {_(lab.question)}"
        st.button(label, key=f"related {key}", type="tertiary", on_click=me.head_for, args=(key,))
