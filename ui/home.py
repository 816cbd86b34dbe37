"""The map of all labs, and how their methods relate."""

import streamlit as st

from byhand.i18n import N_, _
from byhand.lab import saved
from byhand.pages import TOPICS, find
from byhand.stage.messages.lesson import SHIPPED, OpenLesson
from byhand.stage.messages.page import Go
from byhand.stage.page import data, fields, notices, target
from byhand.stage.page.fields import Fields
from byhand.stage.state import SOLVE, State

from . import mounting, shell

_THREADS = (
    (N_("Three models built on wᵀx + b"), ("regression/fit", "svm/logistic", "svm/margins")),
    (
        N_("One tree, many trees, trees in a row"),
        ("trees/grow", "ensembles/forest", "ensembles/gbdt", "ensembles/xgboost"),
    ),
    (N_("From hard to soft assignment"), ("clustering/kmeans", "clustering/mixture", "clustering/em")),
    (
        N_("These depend on distance, and so on scale"),
        ("bayes-knn/knn", "svm/kernels", "clustering/kmeans", "clustering/hierarchical"),
    ),
    (N_("Each loss has its likelihood"), ("losses/outliers", "regression/likelihood", "svm/logistic", "losses/codes")),
)
_METHODS = {"svm/margins": N_("Support vector machine"), "trees/grow": N_("Decision tree (CART)")}


def show() -> None:
    """The map does not wait for the visitor to be known."""
    state = shell.current()
    if state and state.gone:
        mounting.form("gone", notices.gone(state))
        return
    side, body = shell.frame(state, _("By Hand: machine learning worked step by step, on your own data"))
    with side:
        with st.container(key="solve"):
            st.page_link(shell.page(SOLVE), label=_("Solve my exercise"), width="stretch")
        st.caption(_("Type it as the sheet prints it, see all the working, and hand it in."))
        if state:
            mounting.form("start", _start(state))
    with body:
        if state and (asked := [*notices.questions(state, most=1), *target.guess(state)]):
            mounting.form("asked", asked)
        _map()


def _start(state: State) -> Fields:
    how = _("Open a lab: each starts on an example. Or upload a CSV or Excel file, and it follows you to every lab.")
    shown = [fields.note("how", how), data.own_data(state), *notices.complaints(state)]
    if state.upload:
        name = fields.note("name", state.upload.name, "title")
        shown += [name, fields.button("read", _("See how your table was read"), Go("data"), style="link")]
    titles = {topic: saved.title_of(path.read_bytes()) for topic, path in SHIPPED.items()}
    lessons = (fields.button(topic, title, OpenLesson(topic)) for topic, title in titles.items())
    return [*shown, fields.group("lessons", "presets", [fields.note("title", _("Short lessons"), "title"), *lessons])]


def _map() -> None:
    rows = st.container(key="map")
    for topic in TOPICS:
        with rows.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            st.markdown(f"**{_(topic.title)}**", width=90)
            for lab_id in topic.labs:
                _link(f"{topic.path}/{lab_id}", f"![](./_byhand/{lab_id}.webp) ")
    st.subheader(_("How the methods relate"), anchor=False)
    for idea, keys in _THREADS:
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            st.markdown(f"**{_(idea)}**", width=300)
            for i, key in enumerate(keys):
                _link(key, "→ " * bool(i), _METHODS.get(key))


def _link(key: str, before: str, title: str | None = None) -> None:
    topic, lab = find(key)
    st.page_link(
        shell.page(topic.path), label=before + _(title or lab.title), help=_(lab.question), query_params={"lab": lab.id}
    )
