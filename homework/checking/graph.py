"""The working as a graph: each line once, with the numbers that it uses."""

import re
from collections import deque
from collections.abc import Container, Hashable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from byhand.lab import Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.origins import Origin

from ..ordering import key_of, unfolded_part
from .calculation import Calculation

_MOST_FOLLOWED = 400  # lines behind one number. Those further back keep their exact values.


@dataclass(eq=False)
class Node:
    """A line, or a count, which is a line with no numbers."""

    line: Worked
    values: list[float] = field(init=False)  # the result's entries, row by row

    def __post_init__(self) -> None:
        self.values = [*map(float, self.line.entries)]


class Quantity(NamedTuple):
    node: Node
    entry: int

    @property
    def exact(self) -> float:
        return self.node.values[self.entry]


class Wired(NamedTuple):
    """For each operand of the calculation, the quantity that it is, if it is worked out, and its value."""

    calculation: Calculation
    operands: list[tuple[Quantity | None, float]]


@dataclass(eq=False)
class Graph:
    """It grows as it is followed."""

    most_terms: int
    most_followed: int = _MOST_FOLLOWED
    shown: dict[Node, int] = field(default_factory=dict)  # the lines on the paper, each with its place
    _nodes: dict[Hashable, Node] = field(default_factory=dict)
    _alike: dict[Hashable, list[Node]] = field(default_factory=dict)  # shown lines, by `_looks`
    _sources: dict[Expr, Worked | Origin] = field(default_factory=dict)
    _links: dict[Expr, Quantity | None] = field(default_factory=dict)
    _numbers: dict[Node, Expr | None] = field(default_factory=dict)
    _inputs: dict[Node, list[Quantity]] = field(default_factory=dict)
    _wired: dict[Expr, Wired] = field(default_factory=dict)
    _opened: dict[Worked, list[Quantity | None]] = field(default_factory=dict)

    def show(self, line: Worked) -> list[Quantity | None]:
        """Put a line on the paper. It has a quantity for each entry of its result, or None where that is given."""
        if not line.is_bare and (earlier := self._repeated(line)):
            return [Quantity(earlier, 0)]
        found = self._quantities(line)
        if found[0] and (node := found[0].node) not in self.shown:
            self.shown[node] = len(self.shown)
            for looks in _looks(node.line):
                self._alike.setdefault(looks, []).append(node)
        return found

    def source(self, leaf: Expr) -> Worked | Origin | None:
        if leaf.opens and leaf not in self._sources:
            self._sources[leaf] = leaf.opens()
        return self._sources.get(leaf)

    def link(self, leaf: Expr) -> Quantity | None:
        """None for what the student is given: a cell, a setting, a constant, a draw or a solver's result."""
        if leaf not in self._links:
            self._links[leaf] = self._linked(leaf)
        return self._links[leaf]

    def numbers(self, node: Node) -> Expr | None:
        """A part that an earlier line of the paper has worked out is that line's result, as it is for the student."""
        if node not in self._numbers:
            numbers = node.line.numbers
            if numbers and node in self.shown and not numbers.is_leaf:
                numbers = self._with_results(numbers, self.shown[node])
            self._numbers[node] = numbers
        return self._numbers[node]

    def wired(self, numbers: Expr) -> Wired:
        if numbers not in self._wired:
            calculation = Calculation(numbers)
            operands = [(self.link(leaf), float(leaf.args[0])) for leaf in calculation.operands]
            self._wired[numbers] = Wired(calculation, operands)
        return self._wired[numbers]

    def inputs(self, node: Node) -> list[Quantity]:
        if node not in self._inputs:
            linked = map(self.link, numbers.operands() if (numbers := self.numbers(node)) else ())
            self._inputs[node] = list(dict.fromkeys(one for one in linked if one and one.node is not node))
        return self._inputs[node]

    def behind(
        self, node: Node, known: Container[Quantity], done: Container[Node] = ()
    ) -> tuple[list[Node], list[Quantity]]:
        """The lines that lead to this one, in order and with it last, and the known numbers that they start from."""
        uses: dict[Node, list[Node]] = {node: []}
        starts: dict[Quantity, None] = {}
        waiting = deque([node])
        while waiting:
            user = waiting.popleft()
            for quantity in self.inputs(user):
                if quantity in known:
                    starts[quantity] = None
                    continue
                if quantity.node not in uses and quantity.node not in done and len(uses) < self.most_followed:
                    uses[quantity.node] = []
                    waiting.append(quantity.node)
                if quantity.node in uses:
                    uses[user].append(quantity.node)
        return _in_order(node, uses), [one for one in starts if one.node is not node]

    def _quantities(self, line: Worked) -> list[Quantity | None]:
        """A number that is only copied is the one that it copies."""
        if line.numbers and line.is_bare:
            return [self.link(leaf) for leaf in line.numbers.leaves()]
        line = unfolded_part(line, self.most_terms)
        if (key := key_of(line)) not in self._nodes:
            self._nodes[key] = Node(line)
        return [Quantity(self._nodes[key], entry) for entry in range(len(self._nodes[key].values))]

    def _linked(self, leaf: Expr) -> Quantity | None:
        source, value = self.source(leaf), leaf.args[0]
        if isinstance(source, Origin) and source.kind == "count":
            name = source.name or _without(value, source.text)
            key = name, value, np.asarray(source.rows).tobytes()
            if key not in self._nodes:
                self._nodes[key] = Node(Worked(name, "", None, int(value), marks=source.marks))
            return Quantity(self._nodes[key], 0)
        if not isinstance(source, Worked) or source.result is None:
            return None
        if source not in self._opened:
            self._opened[source] = self._quantities(source)
        found = self._opened[source]
        if len(found) == 1:
            return found[0] if found[0] and _is_close(found[0].exact, value) else None
        values = source.entries
        places = [leaf.entry] if leaf.entry < len(values) else []
        return next((found[i] for i in (*places, *range(len(values))) if _is_close(values[i], value)), None)

    def _repeated(self, line: Worked) -> Node | None:
        """The earlier line that a table's cell copies out, or that an answer repeats with its terms written in."""
        if not line.numbers:
            return None
        if not line.label:
            return self._worked_out(line.numbers, len(self.shown))
        for earlier in self._alike.get(_heading(line), ()):
            assert earlier.line.numbers
            terms = [self.source(leaf) for leaf in earlier.line.numbers.operands()]
            within = [term.numbers for term in terms if isinstance(term, Worked) and term.numbers]
            if len(within) == len(terms) and _values(within) == _values([unfolded_part(line.numbers)]):
                return earlier
        return None

    def _with_results(self, part: Expr, before: int) -> Expr:
        def result_of(arg: Expr) -> Expr:
            if arg.is_leaf:
                return arg
            if not (earlier := self._worked_out(arg, before)):
                return self._with_results(arg, before)
            leaf = earlier.line.ref
            self._links[leaf] = Quantity(earlier, 0)
            return leaf

        args = tuple(map(result_of, part.args))
        return part if args == part.args else replace(part, args=args)

    def _worked_out(self, part: Expr, before: int) -> Node | None:
        for earlier in reversed(self._alike.get(_pair(part), ())):
            assert earlier.line.numbers
            if self.shown[earlier] < before and all(map(self._is_one, part.args, earlier.line.numbers.args)):
                return earlier
        return None

    def _is_one(self, leaf: Expr, other: Expr) -> bool:
        if self.link(leaf) or self.link(other):
            return self.link(leaf) == self.link(other)
        first, second = self.source(leaf), self.source(other)
        if not (isinstance(first, Origin) and isinstance(second, Origin)):
            return False
        return (first.text, first.control, [*first.marks]) == (second.text, second.control, [*second.marks])


def _is_close(one: float, other: float) -> bool:
    return one == other or abs(one - other) <= 1e-7 * abs(other)


def _without(count: int, sentence: str) -> str:
    """A count's name, from a sentence that may say how many."""
    stripped, found = re.subn(rf"\s*[:：]\s*{count}\s*\w?[.。]$", "", sentence)
    return stripped if found else re.sub(rf"(?<![\d.]){count}(?!\d|\.\d)", "?", sentence).rstrip(".。")


def _pair(part: Expr) -> Hashable:
    """Of a product or quotient of two numbers, and otherwise None."""
    if part.op in ("*", "/") and part.args[0].is_leaf and part.args[1].is_leaf:
        return part.op, part.args[0].args[0], part.args[1].args[0]
    return None


def _heading(line: Worked) -> Hashable:
    return (line.label, line.formula, f"{line.result:.9g}") if isinstance(line.result, float) else None


def _looks(line: Worked) -> list[Hashable]:
    return [looks for looks in (_pair(line.numbers), _heading(line)) if looks] if line.numbers else []


def _values(parts: Iterable[Expr]) -> list[float]:
    return [leaf.args[0] for part in parts for leaf in part.leaves()]


def _in_order(last: Node, uses: dict[Node, list[Node]]) -> list[Node]:
    """A run that has settled repeats its lines, so a line may seem to rest on itself. Such a loop is cut."""
    ordered, seen, path = [], {last}, [(last, iter(uses[last]))]
    while path:
        for earlier in path[-1][1]:
            if earlier not in seen:
                seen.add(earlier)
                path.append((earlier, iter(uses[earlier])))
                break
        else:
            ordered.append(path.pop()[0])
    return ordered
