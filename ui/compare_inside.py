"""On the Compare page: a look inside one model."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np
import streamlit as st

from byhand.compare import curves, views
from byhand.compare.comparison import Comparison
from byhand.compare.entrants import BASELINE, Entrant
from byhand.compare.explain import explain
from byhand.compare.study import Study
from byhand.compare.validation import Result, Tick
from byhand.i18n import N_, _, say
from byhand.lab import Choice, Count, Frame, Number
from byhand.lab.run import USER_ERRORS
from byhand.stage import comparing, counterparts
from byhand.stage.messages.compare import OpenModelsLab, OpenModelsScores, SetParameter
from byhand.stage.messages.page import Pick
from byhand.stage.page import fields
from byhand.stage.state import State

from . import compare_predict, mounting
from .text import plain

T = TypeVar("T")

_HEIGHT = 440


def show(state: State, comparison: Comparison) -> None:
    st.subheader(_("Look inside"), anchor=False)
    entrant = comparing.inspected(state, comparison)
    parts = [fields.pick(state, comparing.model_choice(state, comparison))]
    for control in entrant.controls:
        send = SetParameter(entrant.id, control.name)
        field = fields.for_control(control, comparison.values_of(entrant)[control.name], send)
        parts.append(fields.as_typed(state, field, send) | {"settles": True})
    rows = [fields.row("model", *parts)]
    if entrant.id != BASELINE:
        rows.append(_to_its_lab(state, comparison, entrant))
    mounting.form("model", rows)
    with st.container():
        if entrant in comparison.waiting:
            _watched(partial(comparison.work_out, entrant))
            st.rerun()
        try:
            if entrant.id in comparison.clusterings:
                mounting.picture(views.clusters(comparison.clusterings[entrant.id]), _HEIGHT)
            elif entrant.id in comparison.results:
                _inside(state, comparison.study, comparison.results[entrant.id])
        except USER_ERRORS as error:
            st.info(plain(say(error)))


def _to_its_lab(state: State, comparison: Comparison, entrant: Entrant) -> fields.Field:
    preview = counterparts.preview(state, comparison, entrant)
    button = fields.button("lab", _("Open its lab"), OpenModelsLab(entrant.id), disabled=not preview.can_open)
    sentences = preview.differences or [_("The lab has this model, on the same rows and columns.")]
    if preview.differences and preview.can_open:
        sentences = [_("The lab differs."), *sentences]
    return fields.row("lab", button, fields.note("differences", " ".join(sentences), "remark wide"))


def _inside(state: State, study: Study, result: Result) -> None:
    titles = {
        name: _(title) for name, (title, _look) in _LOOKS.items() if name != "validation" or result.entrant.controls
    }
    look = state.picked(Choice("look", "", "errors", titles))
    mounting.form("looks", [fields.tabs("views", _("Look inside"), look, titles, partial(Pick, "look"))])
    with st.container():
        frame = _LOOKS[look][1](state, study, result)
    if frame:
        mounting.picture(frame, _HEIGHT)


def _errors(state: State, study: Study, result: Result) -> Frame:
    classes, said = study.classes, result.said
    if not classes:
        return views.number_errors(study, result)
    assert said.scores is not None
    detected = Choice("class", N_("The class to detect"), classes[-1], dict.fromkeys(classes, ""))
    if said.are_probabilities:
        threshold = Number("threshold", N_("Threshold"), 0.5, 0, 1, 0.01)
    else:
        low, high = float(np.floor(said.scores.min())), float(np.floor(said.scores.max())) + 1
        start = max(low, 0.0 if len(classes) == 2 else min(high, len(classes) - 1.5))
        threshold = Number("score_threshold", N_("Threshold"), start, low, high, 0.05)
    name = state.picked(detected)
    names = fields.select("class", _(detected.label), name, {c: c for c in classes}, Pick("class", ""))
    send = OpenModelsScores(result.entrant.id, name, state.picked(threshold))
    by_hand = fields.button("scores", _("Work these scores by hand"), send)
    mounting.form("errors", [fields.row("errors", names, fields.pick(state, threshold), by_hand)])
    return views.class_errors(study, result, classes.index(name), state.picked(threshold))


def _row(state: State, study: Study, result: Result) -> Frame | None:
    control = Count("row", N_("Row of the table"), int(study.rows[0]) + 1, 1, len(study.table.frame))
    mounting.form("row", [fields.row("row", fields.pick(state, control, slider=False))])
    wanted = state.picked(control) - 1
    if wanted not in study.rows:
        st.info(_("That row was left out of the comparison. Choose another."))
        return None
    row = int(np.searchsorted(study.rows, wanted))
    return explain(comparing.fitted(state, study, result, int(study.fold[row])), row)


def _worst(state: State, study: Study, result: Result) -> None:
    st.dataframe(views.worst_rows(study, result), hide_index=True, row_height=27)


def _importance(state: State, study: Study, result: Result) -> Frame:
    return views.importance(study, _curve(curves.permutation_importance, state, study, result))


def _learning(state: State, study: Study, result: Result) -> Frame:
    return views.learning(study, _curve(curves.learning_curve, state, study, result))


def _validation(state: State, study: Study, result: Result) -> Frame:
    return views.validation(study, result, _curve(curves.validation_curve, state, study, result))


def _curve(work: Callable[[Study, Result, Tick], T], state: State, study: Study, result: Result) -> T:
    return comparing.looked(state, (work, result.entrant.id), result, lambda: _watched(partial(work, study, result)))


def _watched(work: Callable[[Tick], T]) -> T:
    """Under a progress bar."""
    bar = st.empty()
    bar.progress(0.0)
    value = work(bar.progress)
    bar.empty()
    return value


_LOOKS: dict[str, tuple[str, Callable[[State, Study, Result], Frame | None]]] = {
    "errors": (N_("Its errors"), _errors),
    "row": (N_("Explain a row"), _row),
    "worst": (N_("Worst rows"), _worst),
    "importance": (N_("Importance"), _importance),
    "learning": (N_("Learning curve"), _learning),
    "validation": (N_("Validation curve"), _validation),
    "predict": (N_("Predict a new file"), compare_predict.show),
}
