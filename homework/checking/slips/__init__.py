"""Which known slip gives a student's number. Each module here has the `SLIPS` of one kind of calculation."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr
from byhand.lab.run import Run

from ..graph import Graph, Known, Node, Quantity, Way
from ..shortening import cut_and_rounded, digits_of, is_same, is_short_for, to_places
from . import general, information
from .slip import Place, Slip

__all__ = ["KNOWN", "Slip", "Slips"]

KNOWN = (*information.SLIPS, *general.SLIPS)

# This one is a way of working, and no rewrite.
_EARLY_ROUNDING = Slip(
    "rounding",
    N_("You rounded too early. Keep at least two decimals on the way."),
    lambda numbers, place: None,
    is_general=True,
)
_ONE_PLACE = partial(to_places, places=1)
_CONVINCING = 3  # digits. With two, a number would match some slip by chance too often.


@dataclass(eq=False)
class Slips:
    graph: Graph
    run: Run
    _rewritten: dict[tuple[Slip, Node], Expr | None] = field(default_factory=dict)

    def results(self, quantity: Quantity, lines: list[Node], known: Known) -> Iterator[tuple[Slip, float]]:
        """What each slip gives, if made in the last line alone, or in all of them. The specific slips come first."""
        entry = quantity.entry
        right = self.graph.worked(lines, known)[entry]
        for slip in (*sorted(KNOWN, key=lambda slip: slip.is_general), _EARLY_ROUNDING):
            for way in self._ways(slip, lines):
                if not is_same(value := self.graph.worked(lines, known, way)[entry], right):
                    yield slip, value

    def giving(self, given: float, quantity: Quantity, lines: list[Node], own: Sequence[Known]) -> dict[Slip, float]:
        """The slips that give this number, each with its unrounded result. `own` has the student's earlier numbers."""
        found: dict[Slip, float] = {}
        for known in own:
            for slip, value in self.results(quantity, lines, known):
                if _matches(given, value, slip) and all(slip.id != other.id for other in found):
                    found[slip] = value
        return {slip: value for slip, value in found.items() if not slip.is_general} or found

    def _ways(self, slip: Slip, lines: list[Node]) -> Iterator[Way]:
        last = lines[-1]
        if slip is _EARLY_ROUNDING:
            yield Way(operand=_ONE_PLACE)
            yield Way(operand=_ONE_PLACE, result=_ONE_PLACE)
            return
        if here := self._rewrite(slip, last):
            yield Way(rewrite=lambda node: here if node is last else None)
        if not slip.is_general and any(self._rewrite(slip, node) for node in lines[:-1]):
            yield Way(rewrite=partial(self._rewrite, slip))

    def _rewrite(self, slip: Slip, node: Node) -> Expr | None:
        if (slip, node) not in self._rewritten:
            place = Place(node.line, self.graph, self.run)
            self._rewritten[slip, node] = slip.rewrite(node.numbers, place) if node.numbers else None
        return self._rewritten[slip, node]


def _matches(given: float, value: float, slip: Slip) -> bool:
    if is_short_for(given, value, _CONVINCING):
        return True
    if slip.is_general or not (value and math.isfinite(value)) or digits_of(given) != _CONVINCING - 1:
        return False
    return is_same(given, cut_and_rounded(value, _CONVINCING - 1)[1])
