"""The picture that stands beside a question."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from byhand.figures import Axis, Plot
from byhand.i18n import _
from byhand.lab import Frame, Panel, Sheet
from byhand.lab.derivation import Proof
from byhand.lab.digits import Digits, numeral
from byhand.lab.layouts import ABREAST
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.trail import MOST_COLUMNS, listed
from byhand.lab.wire import panel_wire
from byhand.lazy import lazy

from .covering import Cover, Wire

_MOST_LISTED = 20  # rows


@dataclass(eq=False)
class Unsolved:
    run: Run
    step: int
    frame: Frame

    @lazy
    def before(self) -> Frame | None:
        """None in a sweep or a derivation too, whose pictures do not lead to one another."""
        scene = self.run.scene
        place = scene.steps.index(self.step)
        if place and not scene.sweep and not any(isinstance(panel, Proof) for panel in self.frame.panels):
            with suppress(*USER_ERRORS):
                return scene.frame(scene.steps[place - 1])
        return None

    @property
    def has_results(self) -> bool:
        """Whether it is the step's own picture."""
        return not (self.frame.unsolved or self.before)

    @property
    def layout(self) -> str:
        return self.run.scene.layout_of(self._source)

    @lazy
    def uncovered(self) -> list[Wire]:
        digits = Digits(self._source.worked)
        return [panel_wire(panel, digits) for panel in self._panels]

    def wires(self, cover: Cover, rows: Sequence[int]) -> list[Wire]:
        """With these rows labelled. A table that is worked on paper takes the place of a plot, if it has to."""
        name, wires = self.run.problem.row_name, []
        for panel, wire in zip(self._panels, self.uncovered, strict=True):
            boxes = [(name(row), box) for row in rows for box in panel.lit({row}).get("boxes", ())]
            wires.append(cover.panel(_labelled(wire, boxes)))
        room = 1 if self.layout == ABREAST and len(wires) > 2 else 2
        if not self._lacks_the_table or any(wire["kind"] != "plot" for wire in wires[room:]):
            return wires
        table = listed(self.run.problem, self.run.problem.rows.tolist(), "", _MOST_LISTED)
        return [*wires[:room], Sheet(_("The training rows"), table["header"], table["rows"]).wire()]

    @property
    def _source(self) -> Frame:
        return self.frame if self.frame.unsolved else self.before or self.frame

    @lazy
    def _panels(self) -> Sequence[Panel]:
        panels = self.frame.unsolved() if self.frame.unsolved else self._source.panels
        return [panel for panel in panels if not isinstance(panel, Sheet) or panel.rows] or panels

    @property
    def _lacks_the_table(self) -> bool:
        """One of a few rows and short numbers, which no panel lists."""
        problem = self.run.problem
        if not (self.run.needs and 0 < len(problem.rows) <= _MOST_LISTED and 0 < len(problem.features) <= MOST_COLUMNS):
            return False
        sheets = (panel for panel in self._panels if isinstance(panel, Sheet))
        is_listed = any(len(sheet.rows) >= len(problem.rows) and len(sheet.marks) for sheet in sheets)
        cells = np.append(problem.X, problem.y).tolist()
        return not is_listed and not any(numeral(cell).is_rounded for cell in cells)


def _labelled(wire: Wire, boxes: Sequence[tuple[str, Sequence[float]]]) -> Wire:
    """With each name beside its point, unless it stands there already."""
    texts = (text for trace in wire.get("traces", ()) for text in trace.get("text", ()))
    written = {word.strip() for text in texts for word in text.split(",")}
    places = {name: (x, y) for name, (x, right, y, top) in boxes if (x, y) == (right, top) and name not in written}
    if not places or "scene" in wire["layout"]:
        return wire
    x, y = np.transpose(list(places.values())).copy()
    marks = Plot("", Axis(), Axis())
    marks.markers(x, y, symbol="circle-open", size=16)
    marks.text(x, y, [f"\u2003{name}\u2003" for name in places], size=14, position="top right")
    return wire | {"traces": [*wire["traces"], *marks.traces]}
