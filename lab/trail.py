"""Following a number back: from a line, through one operand after another, to where the working ends."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.i18n import _, fmt

from .brevity import window
from .digits import Digits
from .origins import Origin
from .panels import Panel
from .problem import Problem
from .run import Run
from .summary import value_in_words
from .wire import worked_wire
from .worked import Mark, Worked

Path = tuple[int, ...]  # a line's place, then the place of each operand that was opened

_MOST_LISTED = 100  # rows
_LISTED_AHEAD = 10
MOST_COLUMNS = 6


@dataclass(frozen=True, eq=False)
class Working:
    """The lines of one step, with the panels that show them."""

    run: Run
    lines: Sequence[Worked]
    panels: Sequence[Panel]
    digits: Digits

    def opened(self, path: Path) -> dict[str, Any]:
        """For the stage. Raises IndexError for a path that leads nowhere."""
        node: Worked | Origin = self.lines[path[0]]
        digits = self.digits
        for place in path[1:]:
            node = sources_of(node)[place]()
            digits = _within(node, digits)
        return self._wire(node, digits, _MOST_LISTED)

    def opened_ahead(self, most: int) -> dict[str, dict[str, Any]]:
        """What lies nearest to the lines, by path, for a page that has no server to ask."""
        found: dict[str, dict[str, Any]] = {}
        waiting: deque[Any] = deque(((i,), lambda line=line: line, self.digits) for i, line in enumerate(self.lines))
        while waiting and len(found) < most:
            path, opens, digits = waiting.popleft()
            node = opens()
            digits = _within(node, digits)
            found[".".join(map(str, path))] = self._wire(node, digits, _LISTED_AHEAD)
            waiting += [((*path, place), one, digits) for place, one in enumerate(sources_of(node))]
        return found

    def _wire(self, node: Worked | Origin, digits: Digits, most_rows: int) -> dict[str, Any]:
        marks = marks_of(node)
        wire: dict[str, Any] = {"lights": [panel.lit(marks) for panel in self.panels]}
        if isinstance(node, Worked):
            return wire | {"line": worked_wire(node, digits)}
        wire |= {"text": node.text, "control": node.control, "view": node.view, "step": node.step}
        if node.control:
            wire["text"] = self._setting(node.control)
        if len(node.rows):
            wire["rows"] = listed(self.run.problem, np.asarray(node.rows).tolist(), node.column, most_rows)
        return wire

    def _setting(self, name: str) -> str:
        control = self.run.setup.lab.control(name)
        scene, label = self.run.scene, _(control.label)
        if (scene.sweep and scene.sweep.control == name) or name in scene.in_effect:
            return _("The setting “{name}”, as it stands at this step.", name=label)
        if value := value_in_words(control, self.run.settings[name]):
            return _("The setting “{name}”: {value}.", name=label, value=value)
        return _("The setting “{name}”. It is blank, so the lab has chosen this value.", name=label)


def sources_of(node: Worked | Origin) -> list[Any]:
    """What opens each of a line's operands, in reading order."""
    return [leaf.opens for leaf in node.numbers.operands()] if isinstance(node, Worked) and node.numbers else []


def _within(node: Worked | Origin, digits: Digits) -> Digits:
    return Digits([node], digits) if isinstance(node, Worked) else digits


def marks_of(node: Worked | Origin) -> set[Mark]:
    """A line that declares none is shown by the cells and counts that it uses."""
    if len(node.marks):
        return set(_plain(node.marks))
    origins = (source for opens in sources_of(node) if isinstance(source := opens(), Origin))
    return {mark for origin in origins for mark in _plain(origin.marks)}


def _plain(marks: Collection[Mark] | np.ndarray) -> list[Mark]:
    return [mark if isinstance(mark, str) else int(mark) for mark in marks]


def listed(problem: Problem, rows: list[int], column: str, most: int) -> dict[str, Any]:
    """These rows of the table, with the columns around `column`."""
    if problem.projection and column not in problem.features:
        problem = problem.projection[0] if column in problem.projection[0].features else problem
    at = problem.features.index(column) if column in problem.features else 0
    shown = window(at, len(problem.features), MOST_COLUMNS)
    header = [_("row"), *(problem.features[j] for j in shown), *filter(None, [problem.target])]
    body = [[problem.row_name(row), *_cells(problem, row, shown)] for row in rows[:most]]
    if len(rows) > len(body):
        body.append([_("{n} more", n=len(rows) - len(body))])
    return {"header": header, "rows": body, "column": header.index(column, 1) if column in header[1:] else None}


def _cells(problem: Problem, row: int, shown: range) -> list[str]:
    for cells, documents in ((problem.cells, problem.documents), (problem.held_out, problem.documents_test)):
        for i in np.flatnonzero(cells.rows == row).tolist():
            values = [documents[i]] if documents else problem.named(cells.X[i : i + 1])[0, shown].tolist()
            if problem.target:
                values.append(problem.classes[int(cells.Y[i])] if problem.classes else cells.Y[i])
            return [cell if isinstance(cell, str) else "" if cell is None else fmt(cell, 10) for cell in values]
    return _cells(problem.unedited, row, shown) if problem.unedited else []
