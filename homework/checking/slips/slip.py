"""A slip is a rewrite of an expression. These are the words that the rewrites are written in."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from byhand.lab import Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.origins import Origin
from byhand.lab.run import Run
from byhand.lab.worked import Mark
from byhand.lazy import lazy

from ..graph import Graph, Node


@dataclass(eq=False)
class Place:
    """The line that is being rewritten, and the way to what lies behind it."""

    line: Worked
    numbers: Expr
    graph: Graph
    run: Run
    memory: dict[Hashable, Any]  # for what all the lines of a paper share

    @lazy
    def ops(self) -> set[str]:
        return {part.op for part in parts_of(self.numbers)}

    def replacing(self, old: Expr, new: Expr) -> Expr:
        """The line's numbers with one part changed. Only the parts that hold it are looked at and made anew."""
        above, waiting = set[Expr](), [old]
        while waiting:
            for holder in self._holders.get(waiting.pop(), ()):
                if holder not in above:
                    above.add(holder)
                    waiting.append(holder)

        def rebuilt(part: Expr) -> Expr:
            if part in above:
                return Expr(part.op, tuple([rebuilt(arg) for arg in part.args]), part.note, size=part.size)
            return new if part is old else part

        return rebuilt(self.numbers)

    @lazy
    def _holders(self) -> dict[Expr, list[Expr]]:
        holders: dict[Expr, list[Expr]] = {}
        for part in parts_of(self.numbers):
            for arg in () if part.is_leaf else part.args:
                holders.setdefault(arg, []).append(part)
        return holders

    def line_of(self, part: Expr) -> Worked | None:
        source = self.graph.source(part) if part.is_leaf else None
        return source if isinstance(source, Worked) else None

    def formula_of(self, part: Expr) -> str:
        return line.formula if (line := self.line_of(part)) else ""

    def numbers_of(self, part: Expr) -> Expr:
        """An operand's own arithmetic where it has any, and otherwise the part itself."""
        while (line := self.line_of(part)) and line.numbers and line.numbers.op != "matrix":
            part = line.numbers
        return part

    def origin_of(self, part: Expr) -> Origin | None:
        source = self.graph.source(part) if part.is_leaf else None
        return source if isinstance(source, Origin) else None

    def is_count(self, part: Expr) -> bool:
        return (origin := self.origin_of(part)) is not None and origin.kind == "count"

    def control_of(self, part: Expr) -> str:
        return origin.control if (origin := self.origin_of(part)) else ""

    def marks_of(self, part: Expr) -> list[Mark]:
        source = self.graph.source(part) if part.is_leaf else None
        return [*source.marks] if source else []

    def shown(self, formula: str) -> Iterator[Node]:
        """The lines of the paper whose formulas start so."""
        return (node for node in self.graph.shown if node.line.formula.startswith(formula))


Rule = Callable[[Expr, Place], Expr | None]  # the part as the student wrote it, or None where it does not apply


@dataclass(frozen=True, eq=False)
class Slip:
    """says: to the student, in one or two plain sentences, marked with `N_`. Slips with one id are one mistake.

    rewrite: of a line's numbers. It gives a list where the slip can be made at several places of one line.
    formula: a regular expression, found in the formulas of the only lines that it is tried on.
    labs: the ids of the only labs that it is tried in.
    of_counts: it is tried on counts alone, which have no formula.
    is_general: it fits many lines by chance, so it gives way to a specific slip, and is made in one line only.
    """

    id: str
    says: str
    rewrite: Callable[[Expr, Place], Expr | list[Expr] | None]
    _: KW_ONLY
    formula: str = ""
    labs: tuple[str, ...] = ()
    of_counts: bool = False
    is_general: bool = False


def everywhere(op: str, rule: Rule) -> Rule:
    """At each outermost part of the line that has this operator, and that the rule fits."""

    def rewrite(part: Expr, place: Place) -> Expr | None:
        if part.is_leaf or op not in place.ops:
            return None
        if part.op == op and (rewritten := rule(part, place)):
            return rewritten
        args = [rewrite(arg, place) for arg in part.args]
        if not any(args):
            return None
        return replace(part, args=tuple(new or old for new, old in zip(args, part.args, strict=True)))

    return rewrite


def substituted(part: Expr, others: Mapping[Expr, Expr]) -> Expr:
    if part in others or part.is_leaf:
        return others.get(part, part)
    return replace(part, args=tuple(substituted(arg, others) for arg in part.args))


def numerator(numbers: Expr, place: Place) -> Expr | None:
    return numbers.args[0] if numbers.op == "/" else None


def negated(numbers: Expr, place: Place) -> Expr:
    return -numbers


def without_factor(*controls: str) -> Rule:
    """A setting that multiplies is left out."""

    def rewrite(part: Expr, place: Place) -> Expr | None:
        kept = [side for side in part.args if place.control_of(side) not in controls]
        return kept[0] if len(kept) == 1 else None

    return everywhere("*", rewrite)


def without_half(numbers: Expr, place: Place) -> Expr | None:
    return numbers.args[1] if numbers.op == "*" and is_constant(numbers.args[0], 0.5) else None


def with_half(numbers: Expr, place: Place) -> Expr | None:
    return None if without_half(numbers, place) else numbers / 2


def signed_terms(part: Expr, sign: int = 1) -> Iterator[tuple[int, Expr]]:
    """a − (b + c) is (1, a), (−1, b) and (−1, c)."""
    waiting = [(sign, part)]
    while waiting:
        sign, part = waiting.pop()
        if part.op in ("+", "-"):
            waiting += [(sign if part.op == "+" else -sign, part.args[1]), (sign, part.args[0])]
        elif part.op == "neg":
            waiting.append((-sign, part.args[0]))
        else:
            yield sign, part


def terms(part: Expr) -> list[Expr]:
    """Of a sum. Anything else is a sum of one."""
    return [*terms(part.args[0]), *terms(part.args[1])] if part.op == "+" else [part]


def factors(part: Expr) -> list[Expr]:
    return [*factors(part.args[0]), *factors(part.args[1])] if part.op == "*" else [part]


def parts_of(part: Expr) -> Iterator[Expr]:
    """In reading order, each before its own parts."""
    waiting = [part]
    while waiting:
        yield (part := waiting.pop())
        if not part.is_leaf:
            waiting += part.args[::-1]


def is_constant(part: Expr, value: float) -> bool:
    """A number of the formula itself, written as it is or as a fraction."""
    return not part.operands() and part.op != "matrix" and part.value() == value


def is_square(part: Expr) -> bool:
    return part.op == "**" and is_constant(part.args[1], 2)
