"""Setting a lab up all at once, from a preset, a link or a saved page. Other labs stay as they are."""

from contextlib import suppress
from dataclasses import replace

from byhand.guide import links
from byhand.i18n import LANGUAGES, _
from byhand.lab import Grid, Lab, Matrix, Text, Try, address
from byhand.lab.choice import UPLOAD
from byhand.lab.run import USER_ERRORS, Setup
from byhand.lab.saved import Experiment
from byhand.pages import key_of

from . import labs
from .state import Entry, LabState, State
from .uploads import Upload

_MODES = {"lang", "projector", "code"}  # keys of a link that are about the visitor, and no lab


def going_to(state: State, lab: Lab) -> State:
    path = key_of(lab).partition("/")[0]
    return replace(state, page=path, tabs={**state.tabs, path: lab.id})


def with_example_in_language(state: State, lab: Lab | None) -> State:
    """Only when the lab is first opened: a change of language later on leaves the data as it is."""
    if not (lab and lab.chinese_example and state.language == "zh") or state.followed or lab.id in state.labs:
        return state
    return state.with_lab(
        lab, own={labs.slot_of(lab, view, lab.chinese_example): lab.chinese_example for view in lab.views}
    )


def is_off_my_table(state: State, lab: Lab) -> bool:
    """Whether the visitor has a table, and a preset, a link or a saved page has brought other data."""
    run, own = labs.run_of(state, lab), state.of(lab)
    if not (state.upload and run.wish):
        return False
    if run.is_on_upload:
        return own.upload is not None
    return (
        run.wish.data != state.followed
        and run.setup.choice is not None
        and run.setup.choice == labs.own_choice(state, lab, run.view)
    )


def replaced_givens(state: State, lab: Lab) -> list[str]:
    """The matrices and texts that the visitor typed, and that a preset or a link has taken the place of."""
    now = state.of(lab)
    typed = (name for name, entry in (now.before.entries if now.before else {}).items() if entry.text)
    givens = (name for name in typed if isinstance(lab.control(name), Matrix | Text | Grid))
    return [name for name in givens if name not in now.entries or now.entries[name].text is None]


def with_preset(state: State, lab: Lab, preset: Try) -> State:
    setup = Setup.of(lab, preset)
    setup = replace(setup, choice=setup.choice or lab.view(setup.values).default_data)
    experiment = Experiment(setup, preset.step, pinned=state.of(lab).pinned)
    return _set_up(state, experiment, given=False).with_lab(lab, preset=preset)


def with_saved_page(state: State, experiment: Experiment) -> State:
    """Its table becomes the visitor's if they have none, and otherwise shows in its own lab alone."""
    if experiment.table and not state.upload:
        state = replace(state, upload=Upload(experiment.table_name, experiment.table))
    return with_own_table(state, experiment)


def with_own_table(state: State, experiment: Experiment) -> State:
    """Its table shows in its own lab alone, and the visitor's data stays as it is."""
    return going_to(_set_up(state, experiment), experiment.setup.lab)


def with_link(state: State, lab: Lab | None, query: address.Query) -> State:
    if (code := query.get("lang", [state.language])[-1]) in LANGUAGES:
        state = replace(state, language=code)
    else:
        state = state.saying(_("There is no language called “{name}”.", name=code[:40]))
    if "projector" in query:
        state = replace(state, projector=query["projector"][-1] == "1")
    if "code" in query or (lab and query.keys() - _MODES - {"lab", "mode"}):
        state = replace(state, code=query.get("code") == ["1"])
    if lab is None or not query.keys() - _MODES - {"lab"}:
        return with_example_in_language(state, lab)
    upload = labs.upload_of(state, lab)
    found = address.read(lab, query, upload.table if upload else None, state.fits.memory)

    def experiment(half: address.Reading) -> Experiment:
        made = Experiment(half.setup, half.step, pinned=experiment(half.pinned) if half.pinned else None)
        return on_upload(made, upload)

    state = _set_up(state, experiment(found), keep_points=True).saying(*found.complaints)
    if not query.keys() - _MODES - {"lab", "mode"}:  # it names a view and no more, as a tab does
        state = labs.at_lead(state, labs.run_of(state, lab))
    if notice := links.notice_at(lab, query):
        state = state.with_lab(lab, preset=Try("", notice))
    state = state.with_lab(lab, quiz=False, links=state.of(lab).links + 1)
    return with_quiz(state, lab) if query.get("quiz") == ["1"] else state


def with_quiz(state: State, lab: Lab) -> State:
    """From the first question, unless another step was asked for."""
    run = labs.run_of(state, lab)
    chosen = labs.chosen_step(state, run)
    if chosen is None or chosen.value is None:
        state = labs.at_lead(state, run)
    return state.with_lab(lab, quiz=True)


def with_awaited_table(state: State, lab: Lab) -> State:
    """What a link asked of an upload, once there is one with its columns. Settings changed since then stay."""
    awaited, pinned = state.of(lab).awaited, state.of(lab).pinned
    state = state.with_lab(lab, pinned=pinned and on_upload(pinned, state.upload))
    if not (awaited and state.upload):
        return state
    if missing := _columns_missing(awaited, state.upload):
        text = _("The link was made with other columns, which this table lacks: {names}.", names=missing)
        return state.saying(text) if lab is labs.open_lab(state) else state
    handles = {name: value for name, value in awaited.setup.values.items() if lab.control(name).on_data}
    values = handles | {name: entry.value for name, entry in state.of(lab).entries.items() if not entry.place}
    return _set_up(state, replace(awaited, setup=replace(awaited.setup, values=values)))


def _columns_missing(experiment: Experiment, upload: Upload) -> list[str]:
    choice = experiment.setup.choice
    named = (choice.target, *(choice.drawn or ()), *(choice.columns or ())) if choice else ()
    return [name for name in dict.fromkeys(named) if name and name not in upload.table.frame]


def on_upload(experiment: Experiment, upload: Upload | None) -> Experiment:
    """With that table, if it lacks one and that has its columns."""
    if upload and experiment.lacks_table and not _columns_missing(experiment, upload):
        return replace(experiment, table=upload.table, table_name=upload.name)
    return experiment


def _set_up(state: State, experiment: Experiment, *, given: bool = True, keep_points: bool = False) -> State:
    experiment = on_upload(experiment, state.upload)
    setup, lab, old = experiment.setup, experiment.setup.lab, state.of(experiment.setup.lab)
    pinned = experiment.pinned and on_upload(experiment.pinned, state.upload)
    is_away = old.before and (old.preset or is_off_my_table(state, lab) or replaced_givens(state, lab))
    new = LabState(
        upload=_own_upload(state, experiment),
        awaited=experiment if experiment.lacks_table else None,
        before=old.before if is_away else LabState(old.entries, old.steps, old.own),
        pinned=pinned,
        quiz=old.quiz,
        openings=old.openings + 1,
        links=old.links,
    )
    if setup.choice and (state.upload or not new.awaited):
        new = replace(new, own={labs.slot_of(lab, lab.view(setup.values), setup.choice): setup.choice})
    mistyped = {box: typed for box, typed in state.mistyped.items() if box[0] != lab.id}
    state = replace(state, labs={**state.labs, lab.id: new}, mistyped=mistyped)
    state = _with_values(state, setup, given)
    if new.awaited:
        return state
    with suppress(*USER_ERRORS):  # the page gives the cause
        if not keep_points:
            state = labs.with_edits(state, labs.run_of(state, lab), setup.edits, afresh=True)
        settled, step = labs.run_of(state, lab).settled_at(experiment.step)
        state = _with_values(state, settled, given)
        state = labs.with_step(state, labs.run_of(state, lab), step)
    return state


def _own_upload(state: State, experiment: Experiment) -> Upload | None:
    if experiment.table is None or (state.upload and experiment.table is state.upload.table):
        return None
    had = state.of(experiment.setup.lab).upload
    return had if had and had.table is experiment.table else Upload(experiment.table_name, experiment.table)


def _with_values(state: State, setup: Setup, given: bool) -> State:
    """The values decide the view, and so the place that some of them are bound to."""
    lab = setup.lab
    values = {name: value for name, value in setup.values.items() if value != lab.control(name).default}
    stated = lab.fixed_defaults | values
    state = state.with_lab(lab, entries={name: Entry(value) for name, value in stated.items()})
    place = (UPLOAD, None, None) if state.of(lab).awaited else labs.place_of(state, labs.run_of(state, lab))
    if place[0] == UPLOAD:
        values = stated
    entries = {name: labs.entry_for(lab.control(name), value, place, given=given) for name, value in values.items()}
    return state.with_lab(lab, entries=entries)
