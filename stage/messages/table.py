"""Messages about the visitor's own table: opening it, reading it another way, correcting it and forgetting it."""

from dataclasses import replace
from typing import Any

from byhand.data import TableError
from byhand.data.corrections import Correction, NewCell, NewRow, RemovedRow, cell_value, decimal_mark
from byhand.data.table import Option
from byhand.i18n import N_, _, say
from byhand.lab import saved
from byhand.lab.choice import UPLOAD
from byhand.lab.run import USER_ERRORS
from byhand.pages import every_lab

from .. import choices, holdings, opening, picks
from ..state import CELLS, Box, State, without
from ..uploads import Source, Upload
from .assignment import with_awaited_table
from .base import Message, Typed
from .lesson import with_lesson

FIRST_ROW, FIRST_COLUMN = "first_row", "first_column"  # the picks that say which cells are shown


class OpenFile(Message, frozen=True):
    """A table, a saved experiment, a lesson or an assignment. `read` is the table, where that has been read already."""

    source: Source
    read: Upload | None = None

    def apply(self, state: State) -> State:
        """A file that cannot be read leaves the data in place, and the Data page offers to read it another way."""
        source = self.source
        state = state if source.is_everyones else replace(state, gone=())
        try:
            if saved.is_saved(source.raw):
                return with_lesson(state, source.raw)
            return _with_new_upload(state, self.read or Upload.of(replace(source, locale=state.locale)))
        except USER_ERRORS as error:
            can_retry = isinstance(error, TableError) and not saved.is_saved(source.raw)
            state = replace(state, unread=source if can_retry else None)
            return state.saying(_("{name} was not opened. {reason}", name=source.name, reason=say(error)))


def _with_new_upload(state: State, upload: Upload) -> State:
    """A file with the same columns, such as a corrected one, keeps the target and the features."""
    is_alike = state.upload is not None and list(state.upload.table.frame) == list(upload.table.frame)
    awaited = {key: lab.awaited for key, lab in state.labs.items()}
    pasted, replaced = state.picked(picks.PASTED).encode(), state.upload and state.upload.source
    was_pasted = replaced and upload.source and replaced.raw == pasted != upload.source.raw
    state = replace(
        choices.following(state, UPLOAD),
        upload=upload,
        unread=None,
        picks=without(state.picks, FIRST_ROW, FIRST_COLUMN, *([picks.PASTED.name] if was_pasted else [])),
        choices=state.choices if is_alike else without(state.choices, UPLOAD),
        mistyped={box: typed for box, typed in state.mistyped.items() if box[0] != CELLS},
    )
    for lab in every_lab().values():
        if lab.id in awaited:
            state = opening.with_awaited_table(state.with_lab(lab, awaited=awaited[lab.id]), lab)
    return with_awaited_table(state)


class OpenPasted(Message, frozen=True):
    def apply(self, state: State) -> State:
        source = Source(_("Pasted cells"), state.picked(picks.PASTED).encode(), is_typed=True)
        return OpenFile(source).apply(state)


class ReadAs(Message, frozen=True):
    """Override how a file is read: the upload with this `token`, or with none the file that was refused."""

    option: Option
    token: str
    text: str = "auto"

    def apply(self, state: State) -> State:
        if self.token and not (state.upload and state.upload.token == self.token):
            return state
        if self.option == "sheet":
            return replace(state, upload=state.upload.on_sheet(self.text)) if state.upload else state
        value = None if self.text == "auto" else int(self.text) if self.option == "header" else self.text
        change: dict[str, Any] = {self.option: value}
        if not self.token:
            return OpenFile(state.unread.with_options(**change)).apply(state) if state.unread else state
        return replace(state, upload=state.upload.reread(**change)) if state.upload else state


class SetType(Message, frozen=True):
    token: str
    columns: tuple[str, ...]
    text: str = ""

    def apply(self, state: State) -> State:
        if not (state.upload and state.upload.source and state.upload.token == self.token):
            return state
        types = state.upload.source.options.get("types", {}) | dict.fromkeys(self.columns, self.text)
        return replace(state, upload=state.upload.reread(types=types))


def to_correct(state: State) -> Upload:
    """The visitor's table. If they have none, a corrected copy of the built-in one on show becomes theirs."""
    if state.upload:
        return state.upload
    chosen = choices.chosen_table(state)
    return Upload(chosen.name, chosen.table, token=str(hash((chosen.wish.data, chosen.wish.n, chosen.wish.seed))))


def _corrected(state: State, rows_of: str, correction: Correction) -> State:
    """`rows_of` says which table was on show. One that has been replaced since takes no more corrections."""
    upload = to_correct(state)
    if upload.rows_of != rows_of:
        return state
    if not state.upload:
        chosen = choices.chosen_table(state)
        choice = replace(chosen.choice or chosen.wish, data=UPLOAD, n=None, noise=None)
        state = replace(_with_new_upload(state, upload), picks=state.picks, choices={**state.choices, UPLOAD: choice})
    return replace(state, upload=upload.with_corrections((*upload.corrections, correction)))


class SetCell(Typed, frozen=True):
    rows_of: str
    row: int
    column: str

    @property
    def box(self) -> Box:
        return CELLS, f"{self.rows_of} {self.row} {self.column}"

    def apply(self, state: State) -> State:
        upload = to_correct(state)
        if self.column not in upload.as_read.frame:
            return state
        cell = NewCell(self.row, self.column, self.text, decimal_mark(upload.as_read, self.column))
        cell_value(upload.as_read, cell)
        return state if upload.corrections[-1:] == (cell,) else _corrected(state, self.rows_of, cell)


class AddRow(Message, frozen=True):
    """`first_row` brings the new one into view."""

    rows_of: str
    first_row: int

    def apply(self, state: State) -> State:
        return _corrected(replace(state, picks={**state.picks, FIRST_ROW: str(self.first_row)}), self.rows_of, NewRow())


class RemoveRow(Message, frozen=True):
    rows_of: str
    row: int

    def apply(self, state: State) -> State:
        rows = to_correct(state).rows
        if self.row not in rows:
            return state
        if len(rows) <= 2:
            raise TableError(N_("A table needs at least 2 rows."))
        return _corrected(state, self.rows_of, RemovedRow(self.row))


class UndoCorrection(Message, frozen=True):
    def apply(self, state: State) -> State:
        if not state.upload:
            return state
        return replace(state, upload=state.upload.with_corrections(state.upload.corrections[:-1]))


class Forget(Message, frozen=True):
    def apply(self, state: State) -> State:
        return holdings.forgotten(state).saying(_("Your data is forgotten."))
