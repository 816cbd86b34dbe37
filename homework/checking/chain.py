"""The lines that lead to one number, worked again from other numbers or by other arithmetic."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from byhand.lab.arithmetic import Expr
from byhand.lazy import lazy

from .calculation import NOT_ON_FLOATS, Shorten, remembered_value
from .graph import Graph, Node, Quantity

Known = Mapping[Quantity, float]
Rewritten = Mapping[Node, Expr]  # lines' numbers as someone else would write them
_Results = dict[Node, list[float]]

_AS_WRITTEN: Rewritten = MappingProxyType({})
_MOST_MOVED = 0.05  # by rounding, of a given number. No one takes a learning rate of 0.005 as 0.01.


class Rounding(NamedTuple):
    """What is done to each operand, and to each result within a line."""

    operand: Shorten
    within: Shorten = float


@dataclass(eq=False)
class Chain:
    """`lines` are in order, and the last has the quantity. A `known` number is taken as it is, and not worked out."""

    graph: Graph
    quantity: Quantity
    lines: list[Node]
    known: Known

    @classmethod
    def behind(cls, graph: Graph, quantity: Quantity) -> "Chain":
        """From the givens."""
        return cls(graph, quantity, graph.behind(quantity.node, ())[0], {})

    @property
    def value(self) -> float:
        return self._entry(self._moved)

    @lazy
    def operands(self) -> dict[Quantity, float]:
        """Those of the last line."""
        return {one: self._operand(one, self._moved) for one in self.graph.inputs(self.quantity.node)}

    def last_line(self, operands: Known) -> "Chain":
        return Chain(self.graph, self.quantity, self.lines[-1:], operands)

    def with_operands(self, operands: Known) -> float:
        """The last line's result, from these."""
        numbers = self.graph.numbers(self.quantity.node)
        assert numbers
        calculation, wires = self.graph.wired(numbers)
        found = calculation([operands.get(one, value) if one else value for one, value in wires])
        return found[self.quantity.entry] if found else math.nan

    def worked(self, rewritten: Rewritten = _AS_WRITTEN, rounding: Rounding | None = None) -> float:
        """A line that nothing has changed is not worked again."""
        results, changed = dict(self._moved), set[Node]()
        first = 0 if rounding else min(map(self._places.__getitem__, rewritten), default=0)
        for node in self.lines[first:]:
            if node in rewritten and not (rounding or changed):
                results[node] = self._first_rewritten(node, rewritten[node])
            elif rounding or node in rewritten or not changed.isdisjoint(self._uses[node]):
                results[node] = self._line(node, rewritten.get(node), results, rounding)
            else:
                continue
            changed.add(node)
        return self._entry(results)

    def _first_rewritten(self, node: Node, numbers: Expr) -> list[float]:
        """A long line has a rewrite for each of its terms, and the other terms are worked once for them all."""

        def operand(leaf: Expr) -> float:
            return self._operand(one, self._moved) if (one := self.graph.link(leaf)) else float(leaf.args[0])

        if len(node.values) == 1:
            with suppress(*NOT_ON_FLOATS):
                return [remembered_value(numbers, operand, self._part_values)]
        return self._line(node, numbers, self._moved, None)

    @lazy
    def _part_values(self) -> dict[Expr, float]:
        return {}

    @lazy
    def _places(self) -> dict[Node, int]:
        return {node: place for place, node in enumerate(self.lines)}

    @lazy
    def _uses(self) -> dict[Node, list[Node]]:
        return {node: [one.node for one in self.graph.inputs(node) if one not in self.known] for node in self.lines}

    @lazy
    def _moved(self) -> _Results:
        """The lines that the known numbers change."""
        results: _Results = {}
        for node in self.lines if self.known else ():
            if any(self._operand(one, results) != one.exact for one in self.graph.inputs(node)):
                results[node] = self._line(node, None, results, None)
        return results

    def _entry(self, results: _Results) -> float:
        return results.get(self.quantity.node, self.quantity.node.values)[self.quantity.entry]

    def _operand(self, quantity: Quantity, results: _Results) -> float:
        if self.known and (value := self.known.get(quantity)) is not None:
            return value
        node, entry = quantity
        return results.get(node, node.values)[entry]

    def _line(self, node: Node, numbers: Expr | None, results: _Results, rounding: Rounding | None) -> list[float]:
        if not (numbers := numbers or self.graph.numbers(node)):
            return node.values
        calculation, operands = self.graph.wired(numbers)
        if rounding:
            shorten = rounding.operand
            values = [shorten(self._operand(one, results)) if one else _given(x, shorten) for one, x in operands]
            found = calculation(values, rounding.within)
        else:
            found = calculation([self._operand(one, results) if one else x for one, x in operands])
        return found if len(found) == len(node.values) else [math.nan] * len(node.values)


def _given(value: float, shorten: Shorten) -> float:
    short = shorten(value)
    return short if abs(short - value) <= _MOST_MOVED * abs(value) else value
