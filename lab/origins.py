"""Where the working ends: the numbers that no line made. `cells.py` has those that come from the table."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np

from .arithmetic import Expr, operand
from .worked import Mark

Words = str | Callable[[], str]  # a function, where there are many operands and few will be opened


@dataclass(frozen=True, eq=False)
class Origin:
    """`text` is one plain sentence. `rows` are the table's rows to list under it, with `column` lit."""

    kind: Literal["cell", "setting", "count", "solver", "draw"]
    text: str
    _: KW_ONLY
    marks: Collection[Mark] | np.ndarray = ()
    rows: Sequence[int] | np.ndarray = ()
    column: str = ""
    control: str = ""
    view: str = ""  # where the solver's steps are shown, if not in this view
    step: int | None = None
    name: str = ""  # of a count: what was counted, without the number


def setting(control: str, value: Any, *, marks: Collection[Mark] = ()) -> Expr:
    """A control's value or a part of it, or what the lab chose while that control is blank."""
    return operand(value, lambda: Origin("setting", "", control=control, marks=marks))


def solved(value: Any, how: Words, *, view: str = "", step: int | None = None, marks: Any = ()) -> Expr:
    """What an iterative solver or a library's routine found. `how` names it, and the step at which it stopped.

    Never for a number that a formula gives: that opens to its line.
    """
    return operand(value, lambda: Origin("solver", _said(how), view=view, step=step, marks=marks))


def drawn(value: Any, what: Words, *, marks: Any = ()) -> Expr:
    """A random draw, such as a cell of a simulated table. `what` says from where, and with which seed."""
    return operand(value, lambda: Origin("draw", _said(what), marks=marks))


def counted(count: int, what: Words, *, marks: Any = ()) -> Expr:
    """A count of things that are not the table's rows, such as leaves or classes. `what` says which."""
    return operand(int(count), lambda: Origin("count", _said(what), marks=marks))


def _said(words: Words) -> str:
    return words if isinstance(words, str) else words()
