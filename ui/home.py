"""The map of all labs, and how their methods relate."""

from functools import partial

import streamlit as st

from byhand.i18n import N_, _
from byhand.lab import saved
from byhand.pages import TOPICS, find

from . import lessons, shell, uploads, visitor, widgets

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
    me = visitor.current()
    shell.heading(_("By Hand: machine learning worked step by step, on your own data"))
    shell.show_complaints()
    with st.sidebar:
        st.markdown(
            _("Open a lab: each starts on an example. Or upload a CSV or Excel file, and it follows you to every lab.")
        )
        uploads.uploader()
        if me.upload:
            st.page_link(shell.page("data"), label=_("See how your table was read"))
        st.caption(_("Short lessons"))
        for topic in TOPICS:
            raw = (lessons.SHIPPED / f"{topic.path}.json").read_bytes()
            start = widgets.callback(partial(lessons.open_lesson, me, raw))
            st.button(saved.title_of(raw), key=f"lesson {topic.path}", on_click=start, width="stretch")
    rows = st.container(key="map")
    for topic in TOPICS:
        with rows.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            st.markdown(f"**{_(topic.title)}**", width=90)
            for lab_id in topic.labs:
                _link(f"{topic.path}/{lab_id}", f"![](/_byhand/{lab_id}.webp) ")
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
