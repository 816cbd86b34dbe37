"""The working of every step as a table for a spreadsheet."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from byhand.i18n import _
from byhand.lab import Scene, Worked
from byhand.lab.digits import Digits
from byhand.lab.notation import Plain
from byhand.lab.run import USER_ERRORS

from .ordering import unfolded_part

_DIGITS = 12  # beyond these a result is rounding noise


def steps_table(scene: Scene) -> pd.DataFrame:
    """A row for each number that a played step works out. The step's sentence stands in its first row."""
    rows: list[list[Any]] = []
    for step in scene.playlist:
        try:
            frame = scene.frame(step)
        except USER_ERRORS:
            continue
        lines = [unfolded_part(line) for line in frame.worked if line.result is not None]
        plain = Plain(Digits(lines))
        numbers = [row for line in lines for row in _rows(line, plain)] or [[""] * 6]
        caption = plain.digits.in_sentence(frame.caption, lines)
        rows += [[step, *row, "" if i else caption] for i, row in enumerate(numbers)]
    header = [_("Step"), _("Quantity"), _("Symbol"), _("Formula"), _("Working"), _("Result"), _("Unit")]
    return pd.DataFrame(rows, columns=[*header, _("What happened")], dtype=object)


def _rows(line: Worked, plain: Plain) -> Iterator[list[Any]]:
    """A matrix takes a row for each entry."""
    written = plain.line(line)
    formula, working = " ".join(written.formula), "".join(written.numbers) or written.exact
    if not np.ndim(line.settled):
        yield [line.label, written.name, formula, working, _number(line.settled), line.unit]
        return
    is_by_entry = bool(written.numbers) and line.numbers is not None and line.numbers.op == "matrix"
    for k, (place, value) in enumerate(np.ndenumerate(line.settled)):
        index = ", ".join(str(i + 1) for i, size in zip(place, line.settled.shape, strict=True) if size > 1)
        own = plain.whole(line.numbers.args[k]) if is_by_entry and line.numbers else "" if k else working
        symbol = f"{written.name}[{index}]" if index else written.name
        yield [line.label, symbol, "" if k else formula, own, _number(value), line.unit]


def _number(value: float) -> float | str:
    if not math.isfinite(value):
        return "" if math.isnan(value) else "∞" if value > 0 else "−∞"
    return int(value) if float(value).is_integer() and abs(value) < 2**53 else float(f"{value:.{_DIGITS}g}")
