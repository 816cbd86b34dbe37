"""Marking a student's numbers. Each is right, follows from an earlier wrong one of theirs, or is wrong."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from byhand.i18n import _

from .graph import Graph, Known, Node, Quantity
from .shortening import digits_of, is_short_for, unit_of
from .slips import Slip, Slips
from .tolerance import careful_results

_MOST_VARIED = 12  # earlier numbers whose unseen digits are allowed for
_KEPT_LONGER = 3  # digits. A number written with this many may have been kept with more.


@dataclass(frozen=True)
class Verdict:
    """`slip` names the mistake that gives the student's number, and is "" where none does."""

    kind: Literal["right", "carried", "wrong", "unread"]
    slip: str = ""
    slips: tuple[str, ...] = ()  # by id. There are several where they give the same number.
    fault: str = ""  # why the answer cannot be read

    @property
    def right(self) -> bool:
        return self.kind == "right"

    @property
    def carried(self) -> bool:
        """It is worked rightly from the student's own wrong number."""
        return self.kind == "carried"

    @property
    def message(self) -> str:
        if self.right:
            return _("Right.")
        if self.carried:
            return _("This follows from your own earlier number.")
        return self.fault or self.slip or _("This is not right, and no slip that we know gives it.")

    def __bool__(self) -> bool:
        return self.right


@dataclass(eq=False)
class Marking:
    """`typed` has NaN where the student wrote that there is no value."""

    graph: Graph
    slips: Slips
    typed: Mapping[Quantity, float]
    _verdicts: dict[Quantity, Verdict] = field(default_factory=dict)
    _meant: dict[Quantity, float] = field(default_factory=dict)  # before it was shortened, as far as can be told

    def verdict(self, quantity: Quantity) -> Verdict:
        if quantity not in self._verdicts:
            self._verdicts[quantity], self._meant[quantity] = self._judged(quantity)
        return self._verdicts[quantity]

    def _judged(self, quantity: Quantity) -> tuple[Verdict, float]:
        given = self.typed[quantity]
        if is_short_for(given, quantity.exact):
            return Verdict("right"), quantity.exact
        lines, starts = self.graph.behind(quantity.node, self.typed)
        wrong = [one for one in starts if not self.verdict(one).right]
        own = [{one: source[one] for one in starts} for source in (self._meant, self.typed)]
        own = own[:1] if own[0] == own[1] else own
        if (meant := self._reached(quantity, lines, own)) is not None:
            return Verdict("carried" if wrong and self._is_moved(quantity, lines, own[0]) else "right"), meant
        if wrong and self._is_near(quantity, lines, own[-1], wrong):
            return Verdict("carried"), given
        if starts and (meant := self._reached(quantity, self.graph.behind(quantity.node, {})[0], [{}])) is not None:
            return Verdict("right"), meant
        found = self.slips.giving(given, quantity, lines, own)
        return Verdict("wrong", _named([*found]), tuple(slip.id for slip in found)), next(iter(found.values()), given)

    def _reached(self, quantity: Quantity, lines: list[Node], own: list[dict[Quantity, float]]) -> float | None:
        results = (value for known in own for value in careful_results(self.graph, quantity, lines, known))
        return next((value for value in results if is_short_for(self.typed[quantity], value)), None)

    def _is_moved(self, quantity: Quantity, lines: list[Node], known: Known) -> bool:
        """A wrong number that is multiplied by 0, say, carries nothing over."""
        return not math.isclose(self.graph.worked(lines, known)[quantity.entry], quantity.exact, rel_tol=1e-9)

    def _is_near(self, quantity: Quantity, lines: list[Node], typed: Known, wrong: list[Quantity]) -> bool:
        """Whether it follows from the wrong numbers as a calculator may have held them."""
        given, centre = self.typed[quantity], self.graph.worked(lines, typed)[quantity.entry]
        if not (math.isfinite(given) and math.isfinite(centre) and given):
            return False

        def swings() -> Iterator[float]:
            for one in wrong[:_MOST_VARIED]:
                if math.isfinite(value := typed[one]) and value:
                    nudged = value + unit_of(value, max(digits_of(value), _KEPT_LONGER)) / 2
                    yield abs(self.graph.worked(lines, {**typed, one: nudged})[quantity.entry] - centre)

        return abs(given - centre) <= sum(swings()) + unit_of(given, max(digits_of(given), _KEPT_LONGER)) / 2


def _named(slips: list[Slip]) -> str:
    sentences = list(dict.fromkeys(_(slip.says) for slip in slips))
    if len(sentences) < 2:
        return "".join(sentences)
    return _("More than one slip gives this number. {first} Or: {second}", first=sentences[0], second=sentences[1])
