"""The Compare page: which model suits the table."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from byhand.compare import predictions, script, traps
from byhand.compare.comparison import Comparison
from byhand.compare.metrics import METRICS
from byhand.compare.study import Study
from byhand.compare.validation import Clustering, Result
from byhand.data.export import to_csv
from byhand.i18n import N_, _, say, speaking
from byhand.lab import Count
from byhand.lab.choice import UPLOAD
from byhand.lab.run import USER_ERRORS

from . import compare_inside, shell, table_panel, visitor, widgets
from .table_panel import Chosen
from .text import plain
from .visitor import Visitor

_FOLDS = Count("folds", N_("Folds"), 5, 2, 10)


def show() -> None:
    me = visitor.current()
    with st.sidebar:
        chosen = table_panel.show(me, holdout=False)
        left, right = st.columns(2, gap="xsmall")
        with left:
            widgets.number(_FOLDS, me.folds, partial(setattr, me, "folds"))
        with right:
            table_panel.seed(me, chosen)
    shell.heading(_("Which model suits this table, and why?"))
    comparison = _comparison(me, chosen)
    shell.show_complaints()
    if comparison is None:
        return
    metric = _toolbar(comparison)
    progress, scores = st.empty(), st.empty()

    def draw_scores() -> None:
        if comparison.results or comparison.clusterings:
            scores.dataframe(comparison.table(metric, as_text=True), hide_index=True, row_height=27, height="content")

    draw_scores()
    if comparison.running:
        # Each call to Streamlit is a place where Stop, or any other click, can cut this short.
        for entrant in comparison.waiting:
            comparison.work_out(entrant, partial(_advance, progress, comparison, _(entrant.title)))
            draw_scores()
        comparison.running = False
        st.rerun()
    if comparison.results or comparison.clusterings or comparison.refusals:
        _remarks(comparison)
        compare_inside.show(me, chosen, comparison, metric)
        _downloads(me, chosen, comparison, metric)


def _advance(bar: Any, comparison: Comparison, title: str, share: float) -> None:
    bar.progress(1 - max(len(comparison.waiting) - share, 0) / len(comparison.entrants), title)


def _comparison(me: Visitor, chosen: Chosen) -> Comparison | None:
    """The same comparison for as long as the data stays the same. Changed parameters outlive it."""
    if chosen.choice is None:
        return None
    key = (chosen.table, chosen.choice, me.folds)
    old_key, old = me.comparison or (None, None)
    if key != old_key:
        try:
            study = Study.of(chosen.table, chosen.choice, me.folds)
        except USER_ERRORS as error:
            me.complaints.append(say(error))
            return None
        kept = old.values if old and (old.study.task, old.study.target) == (study.task, study.target) else {}
        me.comparison = (key, Comparison(study, kept))
    comparison: Comparison = me.comparison[1]
    return comparison


def _toolbar(comparison: Comparison) -> str:
    study = comparison.study
    metrics = {name: _(metric.title) for name, metric in METRICS.get(study.task, {}).items()}
    started = len(comparison.waiting) < len(comparison.entrants)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if comparison.running:
            st.button(_("Stop"), key="stop comparing", on_click=partial(setattr, comparison, "running", False))
        elif comparison.waiting:
            label = _("Run the rest") if started else _("Compare the models")
            st.button(label, key="compare", type="primary", on_click=partial(setattr, comparison, "running", True))
        sizes = {"n": len(study.y), "d": study.frame.shape[1]}
        if metrics:
            summary = _(
                "Predicting {target} from {d} columns and {n} rows. Scores are the mean ± sd over {k} folds.",
                target=study.target,
                k=study.folds,
                **sizes,
            )
        else:
            summary = _("With no target, the clusterings are compared on {d} columns and {n} rows.", **sizes)
        st.caption(plain(" ".join([summary, *map(say, study.notes)])), width="stretch")
        if not metrics:
            return ""
        ranked = {name: _("Rank by {metric}", metric=title) for name, title in metrics.items()}
        chosen = st.session_state.get("metric")
        chosen = chosen if chosen in metrics else next(iter(metrics))
        widgets.select(
            _("Ranking"), "metric", chosen, lambda name: None, ranked, label_visibility="collapsed", width=250
        )
        return str(chosen)


def _remarks(comparison: Comparison) -> None:
    outcomes: list[Result | Clustering] = [*comparison.results.values(), *comparison.clusterings.values()]
    if sampled := [f"{_(one.entrant.title)} ({one.entrant.most_rows})" for one in outcomes if one.sampled]:
        st.caption(plain(_("Trained on a seeded sample of this many rows: {names}.", names=sampled)))
    for key, error in comparison.refusals.items():
        st.info(plain(f"{_(comparison.entrants[key].title)}: {say(error)}"))
    if "traps" not in comparison.looks:
        comparison.looks["traps"] = traps.in_the_data(comparison.study)
    for trap in [*comparison.looks["traps"], *traps.in_the_results(comparison)]:
        st.warning(plain(say(trap)))


def _downloads(me: Visitor, chosen: Chosen, comparison: Comparison, metric: str) -> None:
    def offer(label: str, name: str, make: Callable[[], bytes | str]) -> None:
        def made() -> bytes | str:
            with speaking(me.language):
                return make()

        st.download_button(label, made, name, on_click="ignore")

    source = me.upload.source if me.upload and chosen.wish.data == UPLOAD and not me.upload.edited else None
    if "script" not in comparison.looks:
        comparison.looks["script"] = script.script(comparison, chosen.name, source.raw if source else None)
    exported = comparison.looks["script"]
    st.subheader(_("Take it away"), anchor=False)
    with st.container(horizontal=True):
        offer(_("Results"), "results.csv", lambda: to_csv(comparison.table(metric, as_text=False)))
        label = _("Each row's cluster") if comparison.clusterings else _("Out-of-fold predictions")
        offer(label, "predictions.csv", lambda: to_csv(predictions.out_of_fold(comparison)))
        offer(_("scikit-learn script"), "compare.py", lambda: exported.source)
        if exported.file == script.TIDY_FILE:
            offer(_("The tidied table that it reads"), exported.file, partial(script.tidy_file, comparison.study))
    st.caption(plain(_("The script reads {file} from its own folder.", file=exported.file)))
