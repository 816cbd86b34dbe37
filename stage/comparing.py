"""Compare, as it stands in a visitor's state."""

from collections.abc import Callable
from typing import Any, TypeVar

import pandas as pd

from byhand.compare import predictions, script
from byhand.compare.comparison import Comparison
from byhand.compare.entrants import Entrant
from byhand.compare.metrics import METRICS
from byhand.compare.new_file import NewFile, read_new
from byhand.compare.study import Study
from byhand.compare.validation import Fitted, Result
from byhand.data import Note
from byhand.data.reader import find_cells
from byhand.data.reader.grid import Body
from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Choice, Count
from byhand.lab.choice import UPLOAD

from .choices import chosen_table
from .state import Compared, State
from .uploads import Source

T = TypeVar("T")

FOLDS = Count("folds", N_("Folds"), 5, 2, 10)


def compared_now(state: State) -> Compared:
    """The visitor's comparison while the data stays the same, or else one not yet begun. Raises USER_ERRORS."""
    chosen, kept = chosen_table(state), state.compared
    if chosen.choice is None:
        raise InputError("{reason}", reason=chosen.refusal)
    choice, folds = chosen.choice, state.picked(FOLDS)
    made_for = (None if chosen.dataset else chosen.table, choice, folds)  # a built-in table may be made again
    if kept and kept.made_for == made_for:
        return kept
    study = state.fits.latest("study", made_for, lambda: Study.of(chosen.table, choice, folds))
    old = kept.comparison if kept else None
    values = old.values if old and (old.study.task, old.study.target) == (study.task, study.target) else {}
    return Compared(made_for, Comparison(study, values), state.upload.token if state.upload else None)


def metric_choice(comparison: Comparison) -> Choice:
    metrics = {name: metric.title for name, metric in METRICS.get(comparison.study.task, {}).items()}
    return Choice("metric", N_("Rank by"), next(iter(metrics), ""), metrics)


def model_choice(state: State, comparison: Comparison) -> Choice:
    """Which model is looked into: the best until another is picked."""
    titles = {key: entrant.title for key, entrant in comparison.entrants.items()}
    metric = state.picked(metric_choice(comparison))
    ranked = comparison.ranked(metric) if metric else []
    return Choice("model", N_("Model"), next(iter([*ranked, *titles])), titles)


def inspected(state: State, comparison: Comparison) -> Entrant:
    return comparison.entrants[state.picked(model_choice(state, comparison))]


def looked(state: State, name: Any, result: Result, work: Callable[[], T], *given: Any) -> T:
    """What was last worked out under this name, if that was for the same result."""
    return state.fits.latest(("look", name), (result, *given), work)


def fitted(state: State, study: Study, result: Result, fold: int | None) -> Fitted:
    return looked(state, "fit", result, lambda: Fitted.on(study, result.entrant, result.values, fold), fold)


def new_file(state: State, study: Study) -> NewFile:
    """The file to predict."""
    source, upload = state.to_predict, state.upload
    assert source

    def first_body() -> Body | None:
        if not (upload and upload.source and upload.table is study.table):
            return None
        return find_cells(upload.source.raw, locale=upload.source.locale, **upload.source.options).body

    options = {"locale": state.locale, **source.options}
    return state.fits.latest("new file", (study, source), lambda: read_new(study, source.raw, options, first_body))


def sheets_to_predict(state: State) -> tuple[str, tuple[str, ...]]:
    """The chosen sheet and all of them, even while that one cannot be read."""
    source = state.to_predict
    assert source

    def work() -> tuple[str, tuple[str, ...]]:
        found = find_cells(source.raw)
        return found.reading.sheet or "", found.sheets

    first, sheets = state.fits.latest("sheets", source.raw, work)
    return source.options.get("sheet", first), sheets


def new_predictions(state: State, study: Study, result: Result) -> tuple[pd.DataFrame, list[Note]]:
    new = new_file(state, study)
    if any(question.withholds for question in new.questions):
        raise InputError(N_("The predictions follow once that is answered."))
    return looked(state, "predict", result, lambda: predictions.for_file(fitted(state, study, result, None), new), new)


def exported_script(state: State, comparison: Comparison) -> script.Script:
    source = _own_file(state)
    done = [*comparison.results, *comparison.clusterings], list(comparison.refusals)

    def work() -> script.Script:
        return script.script(comparison, source.name, source.raw) if source else script.script(comparison)

    return state.fits.latest("script", (comparison.study, comparison.values, done), work)


def script_data(state: State) -> tuple[str, bytes]:
    """The file that the exported script reads."""
    comparison, source = compared_now(state).comparison, _own_file(state)
    name = exported_script(state, comparison).file
    return name, source.raw if source and name != script.TIDY_FILE else script.tidy_file(comparison.study)


def _own_file(state: State) -> Source | None:
    """The file that the table stands in, if the visitor has one. Nobody has pasted cells, or the server's file."""
    upload = state.upload
    if not (upload and upload.source and chosen_table(state).wish.data == UPLOAD) or upload.corrections:
        return None
    return None if upload.source.is_typed or upload.source.is_everyones else upload.source
