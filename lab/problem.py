"""The data as a lab receives it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from byhand.data import Note
from byhand.data.prepare import Scaler, with_names
from byhand.engine.arrays import Bools, Floats, Ints, Labels
from byhand.i18n import _
from byhand.lazy import lazy

from .cells import Cells
from .memory import Cache

T = TypeVar("T")

MOST_DRAWN = 2000
_MADE_UP_HEADERS = ("", "name", "point")  # for names that came with no header


def _empty(*shape: int, dtype: type = float) -> Any:
    return field(default_factory=lambda: np.empty(shape, dtype))


@dataclass(frozen=True, eq=False, kw_only=True)
class Problem:
    """Training rows X, y and held-out rows X_test, y_test, in the user's units. There may be no held-out rows.

    For classes, y indexes `classes`. A lab with task "none" has `classes` only if there is a target to show.
    A lab that takes no data gets an empty Problem.
    """

    task: str = "none"
    X: Floats = _empty(0, 0)
    y: Labels = _empty(0)
    X_test: Floats = _empty(0, 0)
    y_test: Labels = _empty(0)
    rows: Ints = _empty(0, dtype=int)  # each training row's place in the table, from 0
    rows_test: Ints = _empty(0, dtype=int)
    row_names: tuple[str, ...] = ()  # by place in the table, where the user has named the points
    names_column: str = ""  # the header over those
    features: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()  # the table column behind each feature; several dummies share one
    levels: tuple[tuple[str, ...] | None, ...] = ()  # for a coded text feature, the names of codes 0, 1, …
    target: str = ""
    classes: tuple[str, ...] = ()
    documents: tuple[str, ...] = ()
    documents_test: tuple[str, ...] = ()
    scaler: Scaler = field(default_factory=lambda: Scaler.identity(0))  # frozen before edits; identity when off
    scaled: bool = False
    bounds: Floats = _empty(0, 2)  # (d + 1, 2): low and high of each feature, then of y; edits only widen them
    editable: bool = False
    dataset: str = ""  # the id of a built-in table while it is whole and unedited, for notes on a book's example
    notes: tuple[Note, ...] = ()
    is_narrowed: bool = False  # some of the chosen columns were over the budget
    baselines: Mapping[str, str] = field(default_factory=dict)  # for a source made into dummies, the level left out
    filled: Mapping[str, Bools] = field(default_factory=dict)  # for a source with gaps, which of the table's rows
    projection: "tuple[Problem, Floats] | None" = None  # the columns behind principal components, and the directions
    unedited: "Problem | None" = None
    cache: Cache = field(default_factory=Cache, init=False, repr=False)

    @lazy
    def Z(self) -> Floats:
        """X as the model sees it."""
        return self.scaler.apply(self.X)

    @lazy
    def Z_test(self) -> Floats:
        return self.scaler.apply(self.X_test)

    @property
    def cells(self) -> Cells:
        """The training rows' numbers, as operands."""
        return Cells(self, self.X, self.y, self.rows)

    @property
    def held_out(self) -> Cells:
        return Cells(self, self.X_test, self.y_test, self.rows_test)

    def row_name(self, row: int) -> str:
        """By its place in the table."""
        return self.row_names[row] if row < len(self.row_names) else str(row + 1)

    @property
    def row_heading(self) -> str:
        """What stands over the rows' names in a table."""
        if not self.row_names:
            return _("row")
        return _("point") if self.names_column in _MADE_UP_HEADERS else self.names_column

    @property
    def is_numbered(self) -> bool:
        """Whether the rows go by numbers, which a reader could take for values."""
        return all(map(str.isdecimal, self.row_names))

    def is_filled(self, row: int, source: str) -> bool:
        return source in self.filled and bool(self.filled[source][row])

    @lazy
    def shown(self) -> Ints:
        """The training rows to draw: all of them, or an even spread that ends with the latest added."""
        return spread(len(self.X), MOST_DRAWN)

    def named(self, X: Floats) -> Labels:
        """Rows with level names in place of codes, and None for a missing level, for a model that takes text."""
        return with_names(X, self.levels)

    def probe(self, at: tuple[float, ...] | None, otherwise: Floats) -> Floats:
        """Where a `Point` control stands, or `otherwise` until it has been placed."""
        return np.array(at if at is not None and len(at) == len(otherwise) else otherwise, dtype=float)

    def nearest_row(self, at: Sequence[float] | Floats | None, otherwise: int = 0) -> int:
        """The drawn row that looks nearest to a handle, or `otherwise` until the handle has been placed."""
        if at is None or len(at) != len(self.features):
            return otherwise
        spans = np.ptp(self.bounds[: len(at)], axis=1)
        offsets = (self.X[self.shown] - at) / np.where(spans > 0, spans, 1)
        return int(self.shown[np.nan_to_num(offsets**2, nan=1).sum(axis=1).argmin()])

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Keep a fit while only the probe or the view changes. Store records here, never translated text."""
        return self.cache.get(key, compute)


def spread(count: int, most: int) -> Ints:
    """At most `most` of 0 … count − 1, in order. A seeded draw, since a fixed stride can miss a whole class."""
    if count <= most:
        return np.arange(count)
    latest = most // 40
    others = np.random.default_rng(0).choice(count - latest, most - latest, replace=False)
    return np.append(np.sort(others), np.arange(count - latest, count))
