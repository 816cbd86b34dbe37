"""What a visitor's state holds of their data: its size, its description, and letting go of it."""

from collections.abc import Iterable
from dataclasses import replace
from weakref import WeakKeyDictionary

from byhand.data import Table
from byhand.homework.givens import MOST_CHARACTERS
from byhand.i18n import _
from byhand.lab import DataChoice
from byhand.lab.choice import UPLOAD
from byhand.lab.saved import Experiment

from . import labs, setting
from .state import CELLS, SOLVE, LabState, Place, Solving, State, without
from .uploads import Source, Upload

MOST_KEPT_BYTES = 2_000_000  # for each of two drafts, of the 5 MB that a browser keeps for a tab

_TABLE_BYTES: WeakKeyDictionary[Table, int] = WeakKeyDictionary()


def uploads_in(state: State) -> list[Upload]:
    return [upload for upload in (state.upload, *(lab.upload for lab in state.labs.values())) if upload]


def tables_in(state: State) -> set[Table]:
    """The visitor's upload, and those of the pinned pictures, lesson pages and assignments that they have kept."""
    kept = [*state.draft.values(), *(state.lesson.experiments if state.lesson else ())]
    kept += [page for lab in state.labs.values() for page in (lab.pinned, lab.awaited) if page]
    tables = {half.table for page in kept for half in page.halves if half.table}
    tables |= setting.tables_of(state.setting.every_task)
    return tables | {table for upload in uploads_in(state) for table in (upload.as_read, upload.table)}


def sources_in(state: State) -> list[Source]:
    sources = (state.unread, state.to_predict, *(upload.source for upload in uploads_in(state)))
    return [source for source in sources if source]


def has_data(state: State) -> bool:
    is_typed = state.picks.get("pasted") or _has_exercise(state)
    return bool(tables_in(state) or sources_in(state) or is_typed or has_assigned_data(state))


def has_assigned_data(state: State) -> bool:
    return any(map(setting.is_private, state.setting.every_task))


def _has_exercise(state: State) -> bool:
    return any(sheet.text or sheet.replies or sheet.cleared for sheet in state.solving.sheets.values())


def has_work_on_data(state: State) -> bool:
    """Whether there is anything that uploading the file again would not bring back."""
    return (
        any(corrections for upload in uploads_in(state) for corrections in upload.corrections_by_grid.values())
        or any(history.now for place, history in state.points.items() if place[0] == UPLOAD)
        or bool(state.solving.texts)
        or has_assigned_data(state)
        or any(half.table for page in state.draft.values() for half in page.halves)
    )


def sizes(state: State) -> dict[int, int]:
    """Bytes by the id of what holds them, so that what two visits share is counted once.

    The file that the server was started with stays whoever goes, and is not counted.
    """
    found = {id(source.raw): len(source.raw) for source in sources_in(state) if not source.is_everyones}
    if pasted := state.picks.get("pasted"):
        found[id(pasted)] = len(pasted)
    if sum(map(len, state.solving.texts)) > MOST_CHARACTERS:  # less is not worth settling the memory at each key
        found |= {id(typed): len(typed) for typed in state.solving.texts}
    everyones = {u.as_read for u in uploads_in(state) if u.source and u.source.is_everyones and not u.source.options}
    for table in tables_in(state) - everyones:
        if table not in _TABLE_BYTES:
            _TABLE_BYTES[table] = int(table.frame.memory_usage(deep=True).sum())
        found[id(table)] = _TABLE_BYTES[table]
    if state.compared:
        comparison = state.compared.comparison
        said = [result.said for result in list(comparison.results.values())]
        scores = sum(one.predicted.nbytes + (0 if one.scores is None else one.scores.nbytes) for one in said)
        found[id(comparison.study)] = scores + 8 * comparison.study.frame.size
    return found


def described(state: State) -> list[str]:
    """What would be gone after a restart. The open lab's settings would not: the address has them."""
    lab = labs.open_lab(state)
    found = [_("your table “{name}”", name=upload.name) for upload in uploads_in(state) if not upload.is_shared]
    if any(history.now for history in state.points.values()):
        found.append(_("the points that you edited"))
    if state.solving.texts:
        found.append(_("the exercise that you typed"))
    if any(attempt.answers for attempt in state.attempts.values()):
        found.append(_("the numbers that you filled in"))
    if state.compared:
        found.append(_("Compare's results"))
    if any(own.entries or own.pinned for key, own in state.labs.items() if not (lab and key == lab.id)):
        found.append(_("your settings in labs that were not open"))
    if state.lesson and len(state.lesson.experiments) > 1:
        found.append(_("the lesson that was open"))
    if state.setting.aside and state.setting.aside.tasks:
        found.append(_("the assignment that you set aside"))
    if not could_keep(setting.tables_of(state.setting.assignment.tasks)):
        found.append(_("the table in your assignment"))
    return list(dict.fromkeys(found))


def could_keep(tables: Iterable[Table]) -> bool:
    """Whether the tab's copy of a draft might have room for these."""
    return sum(table.frame.size for table in tables) < MOST_KEPT_BYTES // 2  # a cell and its comma


def pruned(state: State) -> State:
    """Without the points and results that belong to an upload which has been replaced."""
    tokens = {upload.token for upload in uploads_in(state)}

    def is_held(place: Place) -> bool:
        return place[0] != UPLOAD or (place[-1] is not None and place[-1][0] in tokens)

    compared = state.compared
    if compared and compared.made_for[1].data == UPLOAD and compared.token not in tokens:
        compared = None
    return replace(state, compared=compared, points={p: h for p, h in state.points.items() if is_held(p)})


def _off_upload(lab: LabState) -> LabState:
    return LabState(
        entries={name: entry for name, entry in lab.entries.items() if not entry.on_upload},
        steps={view: entry for view, entry in lab.steps.items() if entry.place[:1] != (UPLOAD,)},
        own=without(lab.own, UPLOAD),
        pinned=lab.pinned,
        quiz=lab.quiz,
        openings=lab.openings + 1,
        links=lab.links,
    )


def with_exercise(state: State, upload: Upload, choice: DataChoice) -> State:
    """As the visitor's table, unless they have one that is no exercise. Labs on an earlier exercise let go of it."""
    if state.upload and not state.upload.is_exercise:
        return state

    def is_on_it(lab: LabState) -> bool:
        is_there = UPLOAD in lab.own or any(entry.on_upload for entry in lab.entries.values())
        return bool(state.upload and is_there and not lab.upload)

    wish = DataChoice(UPLOAD, names=choice.names).with_target(choice.task or "none", choice.target or "")
    return replace(
        state,
        upload=upload,
        choices={**state.choices, UPLOAD: wish},
        mistyped={box: typed for box, typed in state.mistyped.items() if box[0] != CELLS},
        labs={key: _off_upload(lab) if is_on_it(lab) else lab for key, lab in state.labs.items()},
    )


def forgotten(state: State) -> State:
    """Without any table of the visitor's, or anything that was typed or placed in its terms."""

    def is_public(page: Experiment | None) -> bool:
        return page is None or not any(half.table or half.lacks_table for half in page.halves)

    def cleared(lab: LabState) -> LabState:
        return replace(_off_upload(lab), pinned=lab.pinned if is_public(lab.pinned) else None)

    kept = state.setting.without_data()
    gone = {CELLS, SOLVE, *map(setting.owner_of, set(range(kept.count)) - set(kept.numbers))}
    return replace(
        state,
        setting=kept,
        upload=None,
        unread=None,
        to_predict=None,
        followed=None if state.followed == UPLOAD else state.followed,
        choices=without(state.choices, UPLOAD),
        picks=without(state.picks, "pasted"),
        mistyped={box: typed for box, typed in state.mistyped.items() if box[0] not in gone},
        solving=Solving(state.solving.method),
        attempts={},
        labs={key: cleared(lab) for key, lab in state.labs.items()},
        lesson=state.lesson if state.lesson and all(map(is_public, state.lesson.experiments)) else None,
        draft={number: page for number, page in state.draft.items() if is_public(page)},
    )
