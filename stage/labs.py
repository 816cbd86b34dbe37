"""A lab as it stands in a visitor's state: its data, the values of its controls, its points and its step."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from byhand.data.datasets import datasets
from byhand.lab import Control, DataChoice, Edit, FromData, Lab, Matrix, Text, View
from byhand.lab.choice import UPLOAD
from byhand.lab.run import USER_ERRORS, Run, Setup
from byhand.lab.saved import Experiment
from byhand.pages import TOPICS

from .points import History, Numbering
from .quiz import first_asking
from .state import Entry, Place, State, without
from .uploads import Upload

# A place has three parts. What is bound to the first few of them holds while those stay the same.
SOURCE, COLUMNS, ROWS = 1, 2, 3


def open_lab(state: State) -> Lab | None:
    """None on a page that is no topic."""
    for topic in TOPICS:
        if topic.path == state.page:
            return topic.labs[state.tabs.get(topic.path) or next(iter(topic.labs))]
    return None


def upload_of(state: State, lab: Lab) -> Upload | None:
    return state.of(lab).upload or state.upload


def slot_of(lab: Lab, view: View, choice: DataChoice) -> Any:
    """Where a lab keeps data of its own. Views with another example have a slot each, and an upload is for all."""
    return UPLOAD if choice.data == UPLOAD else None if lab.one_problem else view.default_data


def own_choice(state: State, lab: Lab, view: View) -> DataChoice | None:
    own = state.of(lab).own
    return own.get(None if lab.one_problem else view.default_data) or own.get(UPLOAD)


def run_of(state: State, lab: Lab) -> Run:
    entries, upload = state.of(lab).entries, upload_of(state, lab)
    table = upload.table if upload else None
    unbound = {name: entry.value for name, entry in entries.items() if not entry.place}
    first = _first_values(state, lab, unbound)
    unbound = first | unbound
    bare = Run(Setup(lab, unbound, _choice_for(state, lab, unbound)), table, state.fits.memory)
    place = place_of(state, bare)
    values = first | {name: entry.value for name, entry in entries.items() if entry.holds_at(place)}
    edits: tuple[Edit, ...] = ()
    if bare.needs and bare.needs.editable and (kept := state.points.get(place, History()).now):
        edits = tuple(map(_numbering(state, bare).current, kept))
    return state.fits.run(replace(bare.setup, values=values, edits=edits), table if bare.is_on_upload else None)


def place_of(state: State, run: Run) -> Place:
    """What handles and edits refer to: the source, the columns and target, and the rows."""
    try:
        choice = run.choice
    except USER_ERRORS:
        choice = None
    if choice is None or run.needs is None:
        return (run.wish and run.wish.data, None, None)
    columns = (choice.drawn, choice.columns if choice.pca or not choice.drawn else None)
    has_pairs = run.needs.two_classes and (
        run.table.frame.empty or run.table.columns[choice.target or ""].distinct != 2
    )
    target = (choice.task == "regression", choice.target, has_pairs and (choice.pair or True))
    rows: Any = (choice.n, choice.noise, choice.seed if run.dataset and run.dataset.generate else None)
    if choice.data == UPLOAD and (upload := upload_of(state, run.setup.lab)):
        types = upload.as_read.reading.types
        rows = (upload.token, upload.grid, tuple(types.get(name) for name in choice.drawn or ()))
    return (choice.data, (columns, target), rows)


def cue_of(state: State, run: Run) -> str:
    """While this stays the same, the steps are those of one picture: playing goes on, and the zoom holds."""
    return str(hash((run.view, state.of(run.setup.lab).openings, place_of(state, run))))


def step_of(state: State, run: Run) -> int | None:
    """None is the scene's `start`. Until the visitor has been to any step, they are at its `lead`.

    A quiz leads with its first question.
    """
    entry = chosen_step(state, run)
    return entry.value if entry else _lead_of(state, run)


def chosen_step(state: State, run: Run) -> Entry | None:
    entry = state.of(run.setup.lab).steps.get(run.view.id)
    return entry if entry and entry.holds_at(place_of(state, run)) else None


def first_question(state: State, run: Run) -> int | None:
    return state.fits.latest("first question", run, lambda: first_asking(run))


def _lead_of(state: State, run: Run) -> int | None:
    try:
        if state.of(run.setup.lab).quiz and not run.scene.sweep and (first := first_question(state, run)) is not None:
            return first
        return run.scene.lead
    except USER_ERRORS:
        return None


def at_lead(state: State, run: Run) -> State:
    return state.with_lab(run.setup.lab, steps=without(state.of(run.setup.lab).steps, run.view.id))


def with_step(state: State, run: Run, step: int | None) -> State:
    entry = Entry(step, place=place_of(state, run)[:COLUMNS])
    return state.with_lab(run.setup.lab, steps={**state.of(run.setup.lab).steps, run.view.id: entry})


def entry_for(control: Control, value: Any, place: Place, *, given: bool) -> Entry:
    """A matrix or a text that the visitor has `given` stays, whatever the data. Other values in its terms do not."""
    if not control.on_data:
        return Entry(value)
    if isinstance(control, Matrix | Text):
        bound = () if given or control.replaces_data else place
    else:
        bound = place[: SOURCE if isinstance(control, FromData) else COLUMNS]
    return Entry(value, place=bound, on_upload=place[0] == UPLOAD)


def with_values(state: State, lab: Lab, texts: Mapping[str, str], *, typed: bool = False) -> State:
    """Set controls, each from a text as in a link. Raises InputError unless all can be read."""
    run = run_of(state, lab)
    place, entries = place_of(state, run), dict(state.of(lab).entries)
    for name, text in texts.items():
        control = lab.control(name)
        was_given = name in entries and not entries[name].place and entries[name].value is not None
        entry = entry_for(control, control.parse(text), place, given=typed or was_given)
        cleared = [other for other in control.clears if other not in texts]
        entries = without(entries, *cleared) | {name: replace(entry, text=text if typed else None)}
        boxes = ((lab.id, box) for box in (name, *cleared))
        state = replace(state, mistyped=without(state.mistyped, *boxes))
        if control.rewinds:
            state = with_step(state, run, None)
    return state.with_lab(lab, entries=entries)


def points_of(state: State, run: Run) -> History:
    return state.points.get(place_of(state, run), History())


def with_points(state: State, run: Run, history: History) -> State:
    if not (run.needs and run.needs.editable) or history == points_of(state, run):
        return state
    return replace(state, points={**state.points, place_of(state, run): history})


def with_edits(
    state: State, run: Run, edits: tuple[Edit, ...], *, afresh: bool = False, drag: int | None = None
) -> State:
    """After the edits so far, or `afresh` in their place. Either can be undone."""
    history = points_of(state, run).before_drag(drag)
    kept = tuple(map(_numbering(state, run).kept, edits)) if edits else ()
    return with_points(state, run, history.then(kept if afresh else (*history.now, *kept), drag))


def experiment_of(state: State, lab: Lab) -> Experiment:
    """The lab as it stands, to be kept."""
    run, upload = run_of(state, lab), upload_of(state, lab)
    name = upload.name if upload and run.is_on_upload else ""
    setup = replace(run.setup, choice=run.wish)
    return Experiment(setup, step_of(state, run), run.upload, name, pinned=state.of(lab).pinned)


def _first_values(state: State, lab: Lab, values: Mapping[str, Any]) -> dict[str, Any]:
    upload, choice = upload_of(state, lab), _choice_for(state, lab, values)
    if not (upload and choice and choice.data == UPLOAD):
        return {}
    return lab.first_values(upload.table, typed=upload.is_exercise or bool(upload.source and upload.source.is_typed))


def _choice_for(state: State, lab: Lab, values: Mapping[str, Any]) -> DataChoice | None:
    needs = lab.needs_for(values)
    followed = state.choices.get(state.followed, DataChoice(state.followed)) if state.followed else None
    for choice in (own_choice(state, lab, lab.view(values)), followed):
        if needs and choice and (choice.data == UPLOAD or needs.tasks_for(datasets()[choice.data])):
            return choice
    return None


def _numbering(state: State, run: Run) -> Numbering:
    """A built-in table is never corrected, so its numbers last."""
    upload = upload_of(state, run.setup.lab)
    if not (upload and run.is_on_upload):
        return Numbering(np.arange(len(run.table.frame)), tuple)

    def classes() -> tuple[str, ...]:
        try:
            return Run(replace(run.setup, edits=()), run.upload, run.memory).problem.classes
        except USER_ERRORS:
            return ()

    return Numbering(upload.rows, classes)
