"""A derivation that steps: one line to a step, each with its reason, beside a picture and the data's numbers."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial
from string import Formatter
from typing import Any

from byhand.i18n import _

from .counters import LINE
from .notation import MathML
from .outline import Block, Outline, Section
from .panels import Panel
from .scene import Frame, Scene
from .worked import Mark, Worked


@dataclass(frozen=True)
class Line:
    r"""formula: LaTeX, which may break at `\allowbreak`.

    reason: why it follows, as plain text marked with `N_`. `{id}` cites a line, and only an earlier one can be cited.
    shown: its picture, a sentence on what it says of this data, and its numbers.
    """

    id: str
    formula: str
    reason: str
    shown: Callable[[], Frame]

    @property
    def cites(self) -> list[str]:
        return [name for _text, name, _spec, _conversion in Formatter().parse(self.reason) if name]


@dataclass(frozen=True, eq=False)
class Proof(Panel):
    """The lines so far. The last is the step's."""

    title: str
    lines: Sequence[Line]

    def reason(self, place: int) -> str:
        earlier = {line.id: f"({number})" for number, line in enumerate(self.lines[:place], 1)}
        return _(self.lines[place].reason, **earlier)

    def wire(self) -> dict[str, Any]:
        lines = [{"pieces": _pieces(line.formula), "reason": self.reason(i)} for i, line in enumerate(self.lines)]
        cited = [i for i, line in enumerate(self.lines) if line.id in self.lines[-1].cites]
        return {"kind": "proof", "title": self.title, "lines": lines, "cited": cited}

    def lit(self, marks: Set[Mark]) -> dict[str, Any]:
        return {}

    def row_at(self, at: Sequence[float], reach: Sequence[float]) -> int | None:
        return None


def derivation(lines: Sequence[Line], **options: Any) -> Scene:
    """It opens on the first line. Steps go into links, so once released a line is only ever added at the end."""
    for place, line in enumerate(lines):
        if ahead := set(line.cites) - {earlier.id for earlier in lines[:place]}:
            raise ValueError(f"{line.id} uses {', '.join(sorted(ahead))} before it is derived")

    def frame(step: int) -> Frame:
        shown = lines[step - 1].shown()
        return replace(shown, panels=[*shown.panels, Proof(_("The derivation"), lines[:step])])

    def blocks(step: int) -> list[Block]:
        line, shown = lines[step - 1], lines[step - 1].shown()
        return [Proof("", lines).reason(step - 1), Worked(f"({step})", line.formula), shown.caption, *shown.worked]

    def answer() -> list[Block]:
        last = lines[-1].shown()
        return [last.caption, *last.panels[:1]]

    steps = range(1, len(lines) + 1)
    sections = [Section(_("Line {step}", step=step), partial(blocks, step)) for step in steps]
    return Scene(steps, frame, start=1, counter=LINE, outline=lambda: Outline(sections, answer), **options)


def _pieces(formula: str) -> list[str]:
    return [MathML().formula(piece, {}) for piece in formula.split(r"\allowbreak") if piece.strip()]
