"""Marking a student's numbers. Each is right, follows from an earlier wrong one of theirs, or is wrong."""

import itertools
import math
from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from byhand.i18n import _

from .chain import Chain
from .graph import Graph, Node, Quantity
from .shortening import digits_of, is_rounded, is_same, is_short_for, unit_of
from .slips import Found, Slips
from .tolerance import careful_results

_MOST_VARIED = 12  # earlier numbers whose unseen digits are allowed for
_KEPT_LONGER = 3  # digits. A number written with this many may have been kept with more.
_TWO_PLACES = 0.01


@dataclass(frozen=True)
class Verdict:
    """`slip` names the mistake that gives the student's number, and is "" where none does."""

    kind: Literal["right", "carried", "wrong", "unread"]
    slip: str = ""
    slips: tuple[str, ...] = ()  # by id. There are several where they give the same number.
    fault: str = ""  # why the answer cannot be read
    note: str = ""  # what can still be said where no slip is named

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
        return self.fault or self.slip or self.note or _("This is not right, and no slip that we know gives it.")

    def __bool__(self) -> bool:
        return self.right


@dataclass(eq=False)
class Marking:
    """`typed` is in the paper's order, and has NaN where the student wrote that there is no value."""

    graph: Graph
    slips: Slips
    typed: Mapping[Quantity, float]
    _verdicts: dict[Quantity, Verdict] = field(default_factory=dict)
    _is_astray: bool = False  # some number so far is wrong

    def __post_init__(self) -> None:
        # A student goes on from the number in the calculator, or from the one on the paper.
        self._meant = dict(self.typed)  # before it was shortened, as far as can be told
        self._written = dict(self.typed)  # but where too few digits were written to go on from, as meant

    def verdicts(self) -> dict[Quantity, Verdict]:
        """A number is judged after those that it rests on, even where the paper shows it first."""
        waiting, begun = [*reversed([*self.typed])], set()
        while waiting:
            quantity = waiting.pop()
            if quantity in self._verdicts:
                continue
            if not self._is_astray and is_short_for(self.typed[quantity], quantity.exact):
                self._record(quantity, Verdict("right"), quantity.exact)
                continue
            lines, starts = self.graph.behind(quantity.node, self.typed)
            begun.add(quantity)
            if earlier := [one for one in starts if one not in self._verdicts and one not in begun]:
                waiting += [quantity, *reversed(earlier)]
            else:
                self._record(quantity, *self._judged(quantity, lines, starts))
        return self._verdicts

    def _record(self, quantity: Quantity, verdict: Verdict, meant: float) -> None:
        self._verdicts[quantity], self._meant[quantity] = verdict, meant
        self._is_astray |= not verdict.right
        given = self.typed[quantity]
        if verdict.right and not (is_short_for(given, meant, _KEPT_LONGER) or abs(given - meant) < _TWO_PLACES):
            self._written[quantity] = meant

    def _judged(self, quantity: Quantity, lines: list[Node], starts: list[Quantity]) -> tuple[Verdict, float]:
        """With the number that was meant."""
        given = self.typed[quantity]
        own = [Chain(self.graph, quantity, lines, self._meant)]
        if is_short_for(given, quantity.exact):
            return Verdict("right"), own[0].value if is_short_for(given, own[0].value) else quantity.exact
        if any(self._meant[one] != self._written[one] for one in starts):
            own.append(Chain(self.graph, quantity, lines, self._written))
        wrong = [one for one in starts if not self._verdicts.get(one, True)]
        # A wrong number that is multiplied by 0, say, carries nothing over.
        is_moved = bool(wrong) and not is_same(own[0].value, quantity.exact)
        if (meant := _reached(given, own)) is not None:
            return Verdict("carried" if is_moved else "right"), meant
        if is_moved and self._is_near(own[-1], wrong):
            return Verdict("carried"), given
        if starts and (meant := _reached(given, [self._from_right_numbers(quantity, lines)])) is not None:
            return Verdict("right"), meant
        found = self.slips.giving(given, own)
        if not found and any(self._written[one] != self.typed[one] for one in starts):
            found = self.slips.rounded_early(given, Chain(self.graph, quantity, lines, self.typed))
        if not found:
            return Verdict("wrong", note=self._note(given, own[0].value)), given
        return Verdict("wrong", _named(found), tuple(one.slip.id for one in found)), found[0].value

    def _from_right_numbers(self, quantity: Quantity, lines: list[Node]) -> Chain:
        """Until something goes wrong, the student may be rounding all the way from the givens."""
        return Chain(self.graph, quantity, lines, {}) if self._is_astray else Chain.behind(self.graph, quantity)

    def _note(self, given: float, result: float) -> str:
        if is_rounded(given, result, 1):
            return _("One digit is too few. Give at least two significant digits.")
        if not self._is_astray:
            return ""
        return _(
            "This does not follow from your earlier numbers. If they led you to another split, cluster or "
            "neighbour, that choice is not followed here. Mend the first wrong number first."
        )

    def _is_near(self, chain: Chain, wrong: list[Quantity]) -> bool:
        """Whether it follows from the wrong numbers as a calculator may have held them."""
        given = self.typed[chain.quantity]
        if math.isnan(given):
            return any(math.isnan(self.typed[one]) for one in wrong)
        if not (math.isfinite(given) and math.isfinite(chain.value) and given):
            return False

        def swings() -> Iterator[float]:
            for one in wrong[:_MOST_VARIED]:
                if math.isfinite(value := self._written[one]) and value:
                    nudged = ChainMap({one: value + _half_unit(value)}, self._written)
                    yield abs(replace(chain, known=nudged).value - chain.value)

        gap = abs(given - chain.value) - _half_unit(given)
        return any(gap <= allowed for allowed in itertools.accumulate(swings(), initial=0.0))


def _reached(given: float, chains: list[Chain]) -> float | None:
    unrounded = (one.value for one in chains)
    results = itertools.chain(unrounded, *map(careful_results, chains))
    return next((value for value in results if is_short_for(given, value)), None)


def _half_unit(number: float) -> float:
    return unit_of(number, max(digits_of(number), _KEPT_LONGER)) / 2


def _named(found: list[Found]) -> str:
    first, *others = (one.sentence for one in found)
    if not others:
        return first
    return _("More than one slip gives this number. {first} Or: {second}", first=first, second=others[0])
