"""Messages about the visitor's own table: opening it, reading it another way, correcting it and forgetting it."""

from dataclasses import replace
from typing import Any, Literal

from byhand.data import TableError
from byhand.data.corrections import Correction, NewCell, NewRow, RemovedRow, cell_value, kind_of
from byhand.i18n import N_, _, say
from byhand.lab import saved
from byhand.lab.choice import UPLOAD
from byhand.lab.run import USER_ERRORS
from byhand.pages import every_lab

from .. import choices, holdings, opening, picks
from ..state import Box, State, without
from ..uploads import Source, Upload
from .base import Message, Typed
from .lesson import with_lesson

CELLS = "cells"  # what the boxes of the table's cells belong to


class OpenFile(Message, frozen=True):
    """A table, a saved experiment or a lesson. `read` is the table, where that has been read already."""

    source: Source
    read: Upload | None = None

    def apply(self, state: State) -> State:
        """A file that cannot be read leaves the data in place, and the Data page offers to read it another way."""
        source = self.source
        state = state if source.is_everyones else replace(state, gone=())
        try:
            if saved.is_saved(source.raw):
                return with_lesson(state, source.raw)
            return _with_new_upload(state, self.read or Upload.of(source))
        except USER_ERRORS as error:
            can_retry = isinstance(error, TableError) and not saved.is_saved(source.raw)
            state = replace(state, unread=source if can_retry else None)
            return state.saying(_("{name} was not opened. {reason}", name=source.name, reason=say(error)))


def _with_new_upload(state: State, upload: Upload) -> State:
    """A file with the same columns, such as a corrected one, keeps the target and the features."""
    is_alike = state.upload is not None and list(state.upload.table.frame) == list(upload.table.frame)
    awaited = {key: lab.awaited for key, lab in state.labs.items() if lab.awaited}
    state = replace(
        choices.following(state, UPLOAD),
        upload=upload,
        unread=None,
        choices=state.choices if is_alike else without(state.choices, UPLOAD),
        mistyped={box: typed for box, typed in state.mistyped.items() if box[0] != CELLS},
    )
    for lab in every_lab().values():
        if lab.id in awaited:
            state = opening.with_awaited_table(state.with_lab(lab, awaited=awaited[lab.id]), lab)
    return state


class OpenPasted(Message, frozen=True):
    def apply(self, state: State) -> State:
        return OpenFile(Source(_("Pasted cells"), state.picked(picks.PASTED).encode())).apply(state)


class ReadAs(Message, frozen=True):
    """Override how the upload is read, or with `unread`, the file that was refused. "auto" leaves it to the file."""

    option: Literal["encoding", "separator", "header", "decimal", "sheet"]
    text: str
    unread: bool = False

    def apply(self, state: State) -> State:
        if self.option == "sheet":
            return replace(state, upload=state.upload.on_sheet(self.text)) if state.upload else state
        value = None if self.text == "auto" else int(self.text) if self.option == "header" else self.text
        change: dict[str, Any] = {self.option: value}
        if self.unread:
            return OpenFile(state.unread.with_options(**change)).apply(state) if state.unread else state
        return replace(state, upload=state.upload.reread(**change)) if state.upload else state


class SetType(Message, frozen=True):
    column: str
    text: str

    def apply(self, state: State) -> State:
        if not (state.upload and state.upload.source):
            return state
        types = {**state.upload.source.options.get("types", {}), self.column: self.text}
        return replace(state, upload=state.upload.reread(types=types))


def _to_correct(state: State) -> State:
    """A built-in table becomes the visitor's own, if they have none."""
    if state.upload:
        return state
    chosen = choices.chosen_table(state)
    choice = replace(chosen.choice or chosen.wish, data=UPLOAD, n=None, noise=None)
    state = _with_new_upload(state, Upload(chosen.name, chosen.table))
    return replace(state, choices={**state.choices, UPLOAD: choice})


def _corrected(state: State, correction: Correction) -> State:
    assert state.upload
    return replace(state, upload=state.upload.with_corrections((*state.upload.corrections, correction)))


class SetCell(Typed, frozen=True):
    row: int
    column: str

    @property
    def box(self) -> Box:
        return CELLS, f"{self.row} {self.column}"

    def apply(self, state: State) -> State:
        state = _to_correct(state)
        assert state.upload
        table = state.upload.as_read
        if self.column not in table.frame:
            return state
        cell = NewCell(self.row, self.column, self.text, kind_of(table.frame[self.column]))
        cell_value(table, cell)
        return state if state.upload.corrections[-1:] == (cell,) else _corrected(state, cell)


class AddRow(Message, frozen=True):
    """`show` holds the picks that bring the new row into view."""

    show: dict[str, str]

    def apply(self, state: State) -> State:
        return replace(_corrected(_to_correct(state), NewRow()), picks={**state.picks, **self.show})


class RemoveRow(Message, frozen=True):
    row: int

    def apply(self, state: State) -> State:
        state = _to_correct(state)
        assert state.upload
        if self.row not in state.upload.rows:
            return state
        if len(state.upload.rows) <= 2:
            raise TableError(N_("A table needs at least 2 rows."))
        return _corrected(state, RemovedRow(self.row))


class UndoCorrection(Message, frozen=True):
    """A cell that was refused is taken back first."""

    def apply(self, state: State) -> State:
        if refused := [box for box in state.mistyped if box[0] == CELLS]:
            return replace(state, mistyped=without(state.mistyped, refused[-1]))
        if not state.upload:
            return state
        return replace(state, upload=state.upload.with_corrections(state.upload.corrections[:-1]))


class Forget(Message, frozen=True):
    def apply(self, state: State) -> State:
        return holdings.forgotten(state).saying(_("Your data is forgotten."))
