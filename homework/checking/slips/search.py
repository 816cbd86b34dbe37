"""Which known slip gives a student's number. The more numbers are tried, the better the match has to be."""

import math
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from byhand.i18n import N_, _
from byhand.lab.arithmetic import Expr, const
from byhand.lab.run import Run
from byhand.lazy import lazy

from ..chain import Chain, Rewritten, Rounding
from ..graph import Graph, Node
from ..shortening import LEAST_DIGITS, digits_of, is_rounded, is_same, is_short_for, unit_of
from ..tolerance import TO_DIGITS, TO_PLACES
from . import (
    backprop,
    bayes,
    boosting,
    clustering,
    density,
    discriminant,
    distances,
    general,
    hidden,
    information,
    metrics,
    optimisers,
    pca,
    regression,
    svm,
    validation,
)
from .slip import Place, Slip

_KINDS = (
    information,
    bayes,
    regression,
    boosting,
    clustering,
    hidden,
    svm,
    backprop,
    density,
    discriminant,
    metrics,
    optimisers,
    pca,
    validation,
    distances,
    general,
)
KNOWN = tuple(slip for kind in _KINDS for slip in kind.SLIPS)

# This is a way of working, and no rewrite.
_EARLY = Slip(
    "rounding", N_("You rounded too early. Keep at least two decimals on the way."), lambda *line: None, is_general=True
)

_ON_THE_WAY = (Rounding(TO_DIGITS[3]), Rounding(TO_DIGITS[4]), Rounding(TO_PLACES[2]), Rounding(TO_PLACES[3]))
_WITHIN_ROUNDING = 0.03  # of a slip's result: so near that the student's rounding on the way may be all that differs
_LAST_PLACE = 0.002  # the same, for a small difference of larger numbers
_CONVINCING = 3  # digits
_MOST_EARLIER = 40  # empty lines that are each tried for a single slip
_FEW = 4  # results, any of which is believed
_AROUND = 0.25  # of a number: as far as any small mistake may take it
_MOST_CHANCE = 0.05


class Found(NamedTuple):
    """`lines` are those that the slip was made in, or none if it was made in the number's own."""

    slip: Slip
    value: float
    lines: tuple[Node, ...] = ()

    @property
    def sentence(self) -> str:
        says = _(self.slip.says)
        if len(self.lines) == 1 and (label := self.lines[0].line.label):
            return _("This comes from an earlier line, “{label}”. {slip}", label=label, slip=says)
        return _("This comes from an earlier line. {slip}", slip=says) if self.lines else says


class _Trial(NamedTuple):
    slip: Slip
    chain: Chain
    rewritten: Rewritten
    value: float

    @property
    def is_earlier(self) -> bool:
        return bool(self.rewritten) and self.chain.quantity.node not in self.rewritten

    def found(self, value: float) -> Found:
        return Found(self.slip, value, tuple(self.rewritten) if self.is_earlier else ())

    def giving(self, given: float, roundings: Sequence[Rounding]) -> Iterator[Found]:
        """To three digits or more, if need be by rounding on the way."""
        if is_short_for(given, self.value, _CONVINCING):
            yield self.found(self.value)
        elif self.rewritten and abs(given - self.value) <= max(_WITHIN_ROUNDING * abs(self.value), _LAST_PLACE):
            results = (self.chain.worked(self.rewritten, rounding) for rounding in roundings)
            digits = max(digits_of(given), _CONVINCING)
            yield from islice((self.found(value) for value in results if is_rounded(given, value, digits)), 1)


@dataclass(eq=False)
class Slips:
    graph: Graph
    run: Run
    _rewrites: dict[tuple[Node, bool], dict[Slip, list[Expr]]] = field(default_factory=dict)
    _memory: dict[Hashable, Any] = field(default_factory=dict)

    def rewrite(self, slip: Slip, node: Node) -> Expr | None:
        """The line, as someone with this habit writes it."""
        return next(iter(self._of(node, is_general=False).get(slip, ())), None)

    def results(self, chain: Chain) -> Iterator[tuple[Slip, float]]:
        """What each slip gives, with the specific ones first. Single slips in earlier lines are too many to list."""
        return ((trial.slip, trial.value) for trial in (*self._habits(chain), *self._here(chain)))

    def giving(self, given: float, chains: Sequence[Chain]) -> list[Found]:
        """`chains` start from the student's earlier numbers, in each way that they can be read."""
        for chain in chains:
            if found := _merged(_by_habit(given, self._habits(chain))):
                is_in_doubt = found[0].lines and math.isfinite(given)
                return _merged([*_beyond_chance(given, [*self._here(chain)]), *found]) if is_in_doubt else found
        if not math.isfinite(given):
            return []
        for trials in (self._here, self._earlier):
            for chain in chains:
                if found := _merged(_beyond_chance(given, [*trials(chain)])):
                    return found
        return []

    def rounded_early(self, given: float, chain: Chain) -> list[Found]:
        """For a chain that starts from numbers which were written too short to go on from."""
        return [Found(_EARLY, chain.value)] if is_short_for(given, chain.value) else []

    def _habits(self, chain: Chain) -> Iterator[_Trial]:
        """A specific slip, made in every line that it fits or in the last alone."""
        last, fitted = chain.quantity.node, dict[Slip, dict[Node, Expr]]()
        for node in chain.lines:
            for slip, (numbers, *_others) in self._of(node, is_general=False).items():
                fitted.setdefault(slip, {})[node] = numbers
        for slip in filter(fitted.__contains__, self._tried[False]):
            if last in fitted[slip] and len(fitted[slip]) > 1:
                yield from _tried(slip, chain, {last: fitted[slip][last]})
            yield from _tried(slip, chain, fitted[slip])

    def _here(self, chain: Chain) -> Iterator[_Trial]:
        last = chain.quantity.node
        for slip, ways in self._of(last, is_general=True).items():
            for numbers in ways:
                yield from _tried(slip, chain, {last: numbers})
        short = TO_PLACES[1]
        in_last_line = chain.last_line(chain.operands).worked(rounding=Rounding(short, short))
        for value in (chain.worked(rounding=Rounding(short)), in_last_line):
            if value and not is_same(value, chain.value):
                yield _Trial(_EARLY, chain, {}, value)

    def _earlier(self, chain: Chain) -> Iterator[_Trial]:
        """Any slip, made once in a line that the student left empty."""
        for node in _nearest(chain):
            for slip, ways in (self._of(node, is_general=False) | self._of(node, is_general=True)).items():
                for numbers in ways:
                    yield from _tried(slip, chain, {node: numbers})

    @lazy
    def _tried(self) -> dict[bool, tuple[Slip, ...]]:
        here = [slip for slip in KNOWN if not slip.labs or self.run.setup.lab.id in slip.labs]
        return {kind: tuple(slip for slip in here if slip.is_general == kind) for kind in (False, True)}

    def _of(self, node: Node, *, is_general: bool) -> dict[Slip, list[Expr]]:
        if (node, is_general) not in self._rewrites:
            found = self._rewrites[node, is_general] = {}
            worked_out = self.graph.numbers(node)
            numbers = worked_out or const(node.values[0])
            place = Place(node.line, numbers, self.graph, self.run, self._memory)
            for slip in _fitting(self._tried[is_general], node.line.formula, is_count=not worked_out):
                if ways := slip.rewrite(numbers, place):
                    found[slip] = ways if isinstance(ways, list) else [ways]
        return self._rewrites[node, is_general]


@lru_cache(maxsize=1024)
def _fitting(slips: tuple[Slip, ...], formula: str, *, is_count: bool) -> list[Slip]:
    return [slip for slip in slips if slip.of_counts == is_count and re.search(slip.formula, formula)]


def _nearest(chain: Chain) -> list[Node]:
    found, empty = [chain.quantity.node], set(chain.lines[:-1])
    for node in found:
        for earlier in (one.node for one in chain.graph.inputs(node)):
            if earlier in empty and len(found) <= _MOST_EARLIER:
                empty.remove(earlier)
                found.append(earlier)
    return found[1:]


def _tried(slip: Slip, chain: Chain, rewritten: Rewritten) -> Iterator[_Trial]:
    if not is_same(value := chain.worked(rewritten), chain.value):
        yield _Trial(slip, chain, rewritten, value)


def _is_commonplace(given: float) -> bool:
    """What a student writes for a hundred reasons."""
    return abs(given) in (0, 1)


def _by_habit(given: float, trials: Iterator[_Trial]) -> Iterator[Found]:
    """These are few. So two digits will do, for a slip in this very line that leads far from the answer."""
    for trial in trials:
        is_far = abs(trial.value - trial.chain.value) > _AROUND * abs(trial.chain.value)
        if math.isnan(given):
            if math.isnan(trial.value) and trial.slip.id == "zero-log":
                yield trial.found(given)
        elif _is_commonplace(given):
            if is_same(given, trial.value) and not trial.is_earlier:
                yield trial.found(given)
        elif is_far and not trial.is_earlier and is_rounded(given, trial.value, LEAST_DIGITS):
            yield trial.found(trial.value)
        else:
            yield from trial.giving(given, _ON_THE_WAY)


def _beyond_chance(given: float, trials: list[_Trial]) -> Iterator[Found]:
    """Nothing, where so many results lie around the number that it might well have met one by chance."""
    if _is_commonplace(given):
        trials = [trial for trial in trials if given and is_same(given, -trial.chain.value)]
    results = {f"{trial.value:.9g}": trial.value for trial in trials}.values()
    around = sum(abs(value - given) <= _AROUND * abs(given) for value in results)
    could_be_written = 2 * _AROUND * abs(given) / unit_of(given, digits_of(given))
    if len(results) <= _FEW or around <= _MOST_CHANCE * could_be_written:
        for trial in trials:
            yield from trial.giving(given, _ON_THE_WAY[:2])


def _merged(found: Iterable[Found]) -> list[Found]:
    """The first two mistakes, with those in the number's own line first. A line is named only if no other would do."""
    by_id: dict[str, Found] = {}
    for one in sorted(found, key=lambda one: bool(one.lines)):
        first = by_id.setdefault(one.slip.id, one)
        if first.lines:
            by_id[one.slip.id] = first._replace(lines=tuple({*first.lines, *one.lines}))
    return [*by_id.values()][:2]
