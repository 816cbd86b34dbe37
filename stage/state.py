"""All that one visitor has chosen. A state never changes: a message makes the next one.

place    the data that a handle or an edited point refers to (see `labs.place_of`)
box      an input that takes typed text, as (what it belongs to, its name)
pick     a setting of a page that is no lab's control, such as Compare's folds
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from byhand.compare.comparison import Comparison
from byhand.data import Table
from byhand.homework.exercise import UNDECIDED
from byhand.i18n import Reported
from byhand.lab import Control, DataChoice, Lab, Try
from byhand.lab.run import USER_ERRORS
from byhand.lab.saved import Experiment, Lesson

from .fits import Fits
from .points import History
from .setting import Setting
from .uploads import Source, Upload

K = TypeVar("K")
V = TypeVar("V")

Place = tuple[Any, ...]
Box = tuple[str, str]
Rows = tuple[int, ...]  # hashes of an exercise's rows, which tell a corrected table from another

CELLS = "cells"  # what the boxes of a table's cells belong to
SOLVE = "solve"  # the exercise's page, and what its boxes belong to


@dataclass(frozen=True)
class Entry:
    """The value of a control, or a step."""

    value: Any
    text: str | None = None  # as it was typed
    place: Place = ()  # it holds wherever the place begins so
    on_upload: bool = False  # it was given in the terms of the visitor's table, and is forgotten with that

    def holds_at(self, place: Place) -> bool:
        return place[: len(self.place)] == self.place


@dataclass(frozen=True)
class Mistyped:
    text: str
    reason: Reported


@dataclass(frozen=True)
class Attempt:
    """What a student has written on a paper, and how many hints they have asked for, by question."""

    answers: Mapping[str, str] = field(default_factory=dict)
    hints: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class LabState:
    entries: Mapping[str, Entry] = field(default_factory=dict)
    steps: Mapping[str, Entry] = field(default_factory=dict)  # by view; none where it is on its opening step
    own: Mapping[Any, DataChoice] = field(default_factory=dict)  # data for this lab alone (see `labs.slot_of`)
    upload: Upload | None = None  # a saved experiment's table, where the visitor has an upload of their own
    awaited: Experiment | None = None  # from a link whose table has not been uploaded yet
    preset: Try | None = None
    before: "LabState | None" = None  # as the visitor had it, before a preset or a link set it up
    pinned: Experiment | None = None
    quiz: bool = False
    openings: int = 0  # counts the presets, links and saved pages that have set it up
    links: int = 0  # counts the links alone

    @property
    def has_bare_notice(self) -> bool:
        """One that no preset's button gave, such as the notes on a model. A change ends it, as it ends a preset."""
        return self.preset is not None and not self.preset.label


@dataclass(frozen=True)
class Compared:
    made_for: tuple[Table | None, DataChoice, int]  # the upload, the choice and the number of folds
    comparison: Comparison
    token: str | None  # of the visitor's upload when it was made


@dataclass(frozen=True)
class Reply:
    """To one of a method's questions. It holds until the box says something new about that control."""

    text: str
    overrules: str | None = None  # what the box said at the time
    rows: Rows = ()  # those that it was given for


@dataclass(frozen=True)
class Sheet:
    """One method's exercise."""

    text: str | None = None  # None while nothing has been typed
    lender: str = ""  # the method that the text was typed for, where that is another
    replies: Mapping[str, Reply] = field(default_factory=dict)  # by control
    cleared: Mapping[str, str] = field(default_factory=dict)  # the replies that went with an earlier table
    wish: DataChoice = UNDECIDED
    wish_rows: Rows = ()


@dataclass(frozen=True)
class Solving:
    """The exercises on /solve."""

    method: str = ""  # the first by default
    sheets: Mapping[str, Sheet] = field(default_factory=dict)  # by method
    last_typed: str = ""  # the method whose box was typed in last

    @property
    def texts(self) -> list[str]:
        return [sheet.text for sheet in self.sheets.values() if sheet.text]


@dataclass(frozen=True)
class State:
    origin: str = field(default_factory=lambda: secrets.token_hex(4))  # tells this visit's addresses from links
    # By lab, or else by page: how many addresses have opened a view or a method there, and set nothing else.
    hops: Mapping[str, int] = field(default_factory=dict)
    page: str = ""
    language: str = "en"
    locale: str = ""  # the browser's, such as zh-TW
    is_owner: bool = True  # in a room, only whoever started the app is
    in_cell: bool = False  # of a notebook, where there is one lab and no other page
    projector: bool = False
    code: bool = False  # whether a view that steps an algorithm shows its source
    open_folds: frozenset[str] = frozenset()
    picks: Mapping[str, str] = field(default_factory=dict)
    ticks: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # picks of several options
    mistyped: Mapping[Box, Mistyped] = field(default_factory=dict)
    notices: tuple[str, ...] = ()  # about the latest message
    gone: tuple[str, ...] = ()  # what this tab had before a restart or an eviction

    upload: Upload | None = None
    unread: Source | None = None  # the last file that could not be read
    followed: str | None = None  # the data that follows the visitor into every lab it fits
    choices: Mapping[str, DataChoice] = field(default_factory=dict)  # for followed data
    points: Mapping[Place, History] = field(default_factory=dict)

    tabs: Mapping[str, str] = field(default_factory=dict)  # the open lab of each topic
    labs: Mapping[str, LabState] = field(default_factory=dict)

    lesson: Lesson | None = None
    lesson_at: int = 0
    draft: Mapping[int, Experiment] = field(default_factory=dict)  # the lesson being put together, in order
    draft_title: str = ""
    pages_drafted: int = 0  # so that no two pages ever have one number

    setting: Setting = field(default_factory=Setting)  # the assignment being put together

    solving: Solving = Solving()
    attempts: Mapping[str, Attempt] = field(default_factory=dict)  # by `attempts.key_of`

    compared: Compared | None = None
    to_predict: Source | None = None

    fits: Fits = field(default_factory=Fits, compare=False, repr=False)

    def of(self, lab: Lab) -> LabState:
        return self.labs.get(lab.id, LabState())

    def with_lab(self, lab: Lab, **changes: Any) -> Self:
        return replace(self, labs={**self.labs, lab.id: replace(self.of(lab), **changes)})

    def saying(self, *notices: str) -> Self:
        return replace(self, notices=(*self.notices, *notices))

    def picked(self, control: Control) -> Any:
        """A pick's value, or its default while the text does not fit."""
        try:
            return control.parse(self.picks[control.name]) if control.name in self.picks else control.default
        except USER_ERRORS:
            return control.default


def without(mapping: Mapping[K, V], *keys: K) -> dict[K, V]:
    return {key: value for key, value in mapping.items() if key not in keys}
