"""The Compare page: which model suits the table."""

from functools import partial
from typing import Any

import streamlit as st

from byhand.compare import traps
from byhand.compare.comparison import Comparison
from byhand.compare.differences import differences
from byhand.compare.validation import Clustering, Result
from byhand.i18n import _, say
from byhand.lab.choice import UPLOAD
from byhand.lab.run import USER_ERRORS
from byhand.stage import choices, comparing
from byhand.stage.messages.compare import RunComparison
from byhand.stage.page import data, fields, notices, target
from byhand.stage.page.fields import Fields
from byhand.stage.state import State

from . import compare_inside, mounting, shell
from .text import plain

_MOST_QUESTIONS = 2


def show(state: State) -> None:
    side, body = shell.frame(state, _("Which model suits this table, and why?"))
    with side:
        choice = data.for_table(state, choices.chosen_table(state), holdout=False)
        mounting.form("choice", [*choice, fields.pick(state, comparing.FOLDS)])
    with body:
        try:
            comparison = comparing.compared_now(state).comparison
        except USER_ERRORS as error:
            mounting.form("toolbar", [*_notices(state), notices.warning("refusal", say(error))])
            return
        _results(state, comparison)


def _notices(state: State) -> Fields:
    told = notices.complaints(state)
    if choices.chosen_table(state).wish.data == UPLOAD:
        told += [*notices.questions(state, most=_MOST_QUESTIONS), *target.guess(state)]
    return told


def _results(state: State, comparison: Comparison) -> None:
    metric = state.picked(comparing.metric_choice(comparison))
    mounting.form("toolbar", [*_notices(state), *_toolbar(state, comparison)])
    progress, scores = st.empty(), st.empty()

    def draw_scores() -> None:
        if comparison.results or comparison.clusterings:
            table = comparison.table(metric, as_text=True)
            # Streamlit sizes a column by most of its cells, and those of this one are empty.
            widths = {_("Standing"): st.column_config.TextColumn(width=86)}
            scores.dataframe(table, hide_index=True, row_height=27, height="content", column_config=widths)

    draw_scores()
    if comparison.running and comparison.waiting:
        for entrant in comparison.waiting:
            comparison.work_out(entrant, partial(_advance, progress, comparison, _(entrant.title)))
            draw_scores()
        st.rerun()
    if comparison.results or comparison.clusterings or comparison.refusals:
        with st.container():
            _remarks(state, comparison)
        compare_inside.show(state, comparison)
        _downloads(state, comparison)


def _advance(bar: Any, comparison: Comparison, title: str, share: float) -> None:
    bar.progress(1 - max(len(comparison.waiting) - share, 0) / len(comparison.entrants), title)


def _toolbar(state: State, comparison: Comparison) -> Fields:
    study, parts = comparison.study, []
    if comparison.waiting and comparison.running:
        parts.append(fields.button("run", _("Stop"), RunComparison(on=False)))
    elif comparison.waiting:
        label = _("Run the rest") if len(comparison.waiting) < len(comparison.entrants) else _("Compare the models")
        parts.append(fields.button("run", label, RunComparison(on=True), style="primary"))
    sizes = {"n": len(study.y), "d": study.frame.shape[1]}
    if study.task == "none":
        summary = _("With no target, the clusterings are compared on {d} columns and {n} rows.", **sizes)
    else:
        summary = _(
            "Predicting {target}. Columns: {d}. Rows: {n}. Scores are of all held-out rows, ± sd over {k} folds.",
            target=study.target,
            k=study.folds,
            **sizes,
        )
    if len(study.classes) == 2:
        summary += " " + _("Precision and recall are those of “{name}”.", name=study.classes[1])
    elif study.classes:
        summary += " " + _("Precision and recall are means over the classes, so recall equals balanced accuracy.")
    parts.append(fields.note("summary", " ".join([summary, *map(say, study.notes)]), "remark wide"))
    if study.task != "none":
        parts.append(fields.pick(state, comparing.metric_choice(comparison)) | {"style": "inline"})
    return [fields.row("toolbar", *parts)]


def _remarks(state: State, comparison: Comparison) -> None:
    outcomes: list[Result | Clustering] = [*comparison.results.values(), *comparison.clusterings.values()]
    if sampled := [f"{_(one.entrant.title)} ({one.entrant.most_rows})" for one in outcomes if one.sampled]:
        st.caption(plain(_("Trained on a seeded sample of this many rows: {names}.", names=sampled)))
    for entrant in (one.entrant for one in outcomes):
        if entrant.remark:
            st.caption(plain(f"{_(entrant.title)}: {say(entrant.remark)}"))
    if refusals := [f"{_(comparison.entrants[key].title)}: {say(error)}" for key, error in comparison.refusals.items()]:
        st.info("\n\n".join(map(plain, refusals)))
    in_the_data = state.fits.latest("traps", comparison.study, lambda: traps.in_the_data(comparison.study))
    for trap in [*in_the_data, *traps.in_the_results(comparison)]:
        st.warning(plain(say(trap)))


def _downloads(state: State, comparison: Comparison) -> None:
    exported = comparing.exported_script(state, comparison)
    buttons = [
        fields.download("results", _("Results")),
        fields.download(
            "out-of-fold", _("Each row's cluster") if comparison.clusterings else _("Out-of-fold predictions")
        ),
        fields.download("compare-script", _("scikit-learn script")),
        fields.download("compare-data", _("The data that it reads")),
    ]
    reads = fields.note("reads", _("The script reads {file} from its own folder.", file=exported.file), "remark")
    st.subheader(_("Take it away"), anchor=False)
    title = fields.note(
        "differences", _("The script prints the table above. Its scores can differ in these:"), "remark"
    )
    reasons = (fields.note(reason, reason, "remark item") for reason in differences(comparison))
    mounting.form("downloads", [fields.row("downloads", *buttons), reads, title, *reasons])
