"""On the Compare page: a look inside one model."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import streamlit as st

from byhand.compare import curves, predictions, views
from byhand.compare.comparison import Comparison
from byhand.compare.entrants import Entrant
from byhand.compare.explain import explain
from byhand.compare.validation import Fitted, Result, Tick
from byhand.data import Note, read_table
from byhand.data.export import to_csv
from byhand.i18n import N_, _, say
from byhand.lab import Frame
from byhand.lab.run import USER_ERRORS
from byhand.pages import find

from . import widgets
from .stage import component
from .table_panel import Chosen
from .text import plain
from .visitor import Visitor

T = TypeVar("T")

_HEIGHT = 440
_VIEWS = {
    "errors": N_("Its errors"),
    "row": N_("Explain a row"),
    "worst": N_("Worst rows"),
    "importance": N_("Importance"),
    "learning": N_("Learning curve"),
    "validation": N_("Validation curve"),
    "predict": N_("Predict a new file"),
}


def show(me: Visitor, chosen: Chosen, comparison: Comparison, metric: str) -> None:
    st.subheader(_("Look inside"), anchor=False)
    names = {key: _(entrant.title) for key, entrant in comparison.entrants.items()}
    best = next(iter(comparison.goodness(metric) if metric else ()), next(iter(names)))
    key = me.inspected if me.inspected in names else best
    entrant = comparison.entrants[key]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium", wrap=False):
        widgets.select(_("Model"), "model", key, partial(setattr, me, "inspected"), names, width=260)
        for control in entrant.controls:

            def store(value: Any, name: str = control.name) -> None:
                me.inspected, comparison.running = key, not comparison.waiting
                comparison.set_value(entrant, name, value)

            widgets.show(
                control, comparison.values_of(entrant)[control.name], store, options=lambda _control: [], typed=False
            )
        if entrant.lab:
            st.button(
                _("Open its lab"), on_click=partial(_open_lab, me, chosen, entrant, comparison.values_of(entrant))
            )
    if entrant in comparison.waiting:
        _watched(lambda tick: comparison.work_out(entrant, tick))
        st.rerun()
    try:
        if key in comparison.clusterings:
            component.picture(views.clusters(comparison.clusterings[key]), _HEIGHT)
        elif key in comparison.results:
            _inside(comparison, comparison.results[key])
    except USER_ERRORS as error:
        st.info(plain(say(error)))


def _open_lab(me: Visitor, chosen: Chosen, entrant: Entrant, values: dict[str, Any]) -> None:
    lab = find(entrant.lab)[1]
    me.choices[chosen.wish.data] = chosen.choice or chosen.wish
    me.follow(chosen.wish.data)
    own = {control.name: control for control in lab.controls}
    for name in own.keys() & {*values, *entrant.fixed}:
        with suppress(*USER_ERRORS):  # the lab's control may have a narrower range
            me.set_value(lab, name, own[name].parse(str({**entrant.fixed, **values}[name])))
    me.head_for(entrant.lab)


def _inside(comparison: Comparison, result: Result) -> None:
    study = comparison.study
    offered = [view for view in _VIEWS if view != "validation" or result.entrant.controls]
    view = st.session_state.get("view")
    view = view if view in offered else offered[0]
    titles = {name: _(title) for name, title in _VIEWS.items()}
    options = {"options": offered, "format_func": titles.get, "required": True, "label_visibility": "collapsed"}
    widgets.bound(st.segmented_control, _("Look inside"), "view", view, lambda name: None, **options)

    def looked(name: Any, work: Callable[[Tick], T]) -> T:
        if (result, name) not in comparison.looks:
            comparison.looks[result, name] = _watched(work)
        value: T = comparison.looks[result, name]
        return value

    def fitted(k: int | None) -> Fitted:
        """Only the latest is kept: a forest is large."""
        if comparison.looks.get("fit", (None,))[0] != (result, k):
            comparison.looks["fit"] = (
                (result, k),
                _watched(lambda tick: Fitted.on(study, result.entrant, result.values, k)),
            )
        model: Fitted = comparison.looks["fit"][1]
        return model

    frame: Frame | None = None
    with st.container():
        match view:
            case "errors":
                frame = _class_errors(comparison, result) if study.classes else views.number_errors(study, result)
            case "row":
                number = st.number_input(
                    _("Row of the table"), 1, len(study.table.frame), int(study.rows[0]) + 1, width=200
                )
                row = int(np.searchsorted(study.rows, number - 1))
                if row < len(study.rows) and study.rows[row] == number - 1:
                    frame = explain(fitted(int(study.fold[row])), row)
                else:
                    st.info(_("That row was left out of the comparison. Choose another."))
            case "worst":
                st.dataframe(views.worst_rows(study, result), hide_index=True, row_height=27)
            case "importance":
                frame = views.importance(study, looked(view, partial(curves.permutation_importance, study, result)))
            case "learning":
                frame = views.learning(study, looked(view, partial(curves.learning_curve, study, result)))
            case "validation":
                frame = views.validation(study, result, looked(view, partial(curves.validation_curve, study, result)))
            case "predict":
                if file := st.file_uploader(
                    _("A table with the same columns. The model is fitted on all rows of yours.")
                ):
                    _predict(
                        *looked(
                            file.file_id,
                            lambda tick: predictions.for_table(
                                fitted(None), read_table(file.getvalue(), fewest_rows=1)
                            ),
                        )
                    )
    if frame:
        component.picture(frame, _HEIGHT)


def _predict(frame: pd.DataFrame, notes: list[Note]) -> None:
    for note in notes:
        st.caption(plain(say(note)))
    shown = frame.head(200)
    st.dataframe(shown.loc[:, ~shown.columns.duplicated(keep="last")], hide_index=True, row_height=27, height=260)
    st.download_button(_("Download the predictions"), partial(to_csv, frame), "new-predictions.csv", on_click="ignore")


def _class_errors(comparison: Comparison, result: Result) -> Frame:
    classes, said = comparison.study.classes, result.said
    assert said.scores is not None
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        k = classes.index(st.selectbox(_("The class to detect"), classes, len(classes) - 1, width=260))
        if said.are_probabilities:
            threshold = st.slider(_("Threshold"), 0.0, 1.0, 0.5, 0.01)
        else:
            low, high = float(np.floor(said.scores.min())), float(np.floor(said.scores.max())) + 1
            threshold = st.slider(
                _("Threshold"), low, high, max(low, 0.0 if len(classes) == 2 else min(high, len(classes) - 1.5)), 0.05
            )
    return views.class_errors(comparison.study, result, k, threshold)


def _watched(work: Callable[[Tick], T]) -> T:
    """Under a progress bar. Any click on the page stops the work at its next tick."""
    bar = st.empty()
    bar.progress(0.0)
    value = work(bar.progress)
    bar.empty()
    return value
