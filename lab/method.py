"""A kind of exercise that `/solve` takes: a view, with the settings that a textbook assumes or varies."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from byhand.data import Note, Table

Texts = tuple[tuple[str, ...], ...]  # rows of cells. A number is written so that `parse_number` reads it


def symbol_of(column: str) -> str:
    """x, for “Hours studied (x)”."""
    found = re.search(r"\(([xy]\d*)\)$", column)
    return found[1] if found else column


@dataclass(frozen=True, eq=False)
class Givens:
    """What was typed in the box."""

    table: Table | None = None
    names: str | None = None  # the table's column that names the points
    named: Mapping[str, Texts] = field(default_factory=dict)  # `A = …`, under its key in the method's `named`
    labels: tuple[str, ...] = ()  # of a matrix of distances, or of the items of a list
    numbers: tuple[tuple[float, ...], ...] = ()  # that matrix in full, or each list as a row
    list_names: tuple[str, ...] = ()  # such as P and Q, where the lists have names
    case: tuple[str, ...] = ()  # the features of a row whose target is "?"
    lines: Mapping[str, int] = field(default_factory=dict)  # where each of `named` was typed
    subscripts: Mapping[str, range] = field(default_factory=dict)  # of those given number by number, as θ₀ and θ₁
    unused: tuple[Note, ...] = ()  # one for each thing that was typed and means nothing to this method


@dataclass(frozen=True, eq=False, kw_only=True)
class Method:
    """All text is marked with `N_`.

    takes: what the box holds besides `named` values. A "table" is the view's data, and its last column is the target.
        "distances" is a full or triangular matrix, and "lists" is one or more lists of numbers, such as P and Q.
    example: givens as a sheet prints them. It must give a solution as it stands.
    settings: in place of the controls' defaults.
    asks: the controls to offer, in order: what the method needs, then the conventions on which courses differ.
    named: what can be given in the box as `k = 2`, with every name that books use. A key that is a control sets it.
    read: link text for the controls that the rest of the givens decide. Raises InputError for givens that do not fit.
    """

    id: str  # unique among all methods
    title: str
    hint: str  # one sentence on what to type
    example: str
    takes: Literal["table", "distances", "lists", "nothing"] = "table"
    task: str | None = None  # for a view that takes classes or a number, if the method is for one alone
    settings: Mapping[str, Any] = field(default_factory=dict)
    asks: tuple[str, ...] = ()
    named: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    read: Callable[[Givens], Mapping[str, str]] = lambda givens: {}
