"""A student's working, followed down the paper so that no line is worked twice."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from byhand.lab.arithmetic import Expr

from .chain import Known
from .graph import Graph, Node, Quantity


@dataclass(eq=False)
class Onward:
    """`known` and `wrong` grow as the paper is marked. `rewrite` gives a line as the student habitually writes it."""

    graph: Graph
    known: Known
    wrong: set[Quantity]
    rewrite: Callable[[Node], Expr | None] = lambda node: None
    rewritten: set[Node] = field(default_factory=set)
    astray: set[Node] = field(default_factory=set)  # lines that rest on a wrong number
    _results: dict[Node, list[float]] = field(default_factory=dict)

    def value(self, quantity: Quantity) -> float:
        for node in self.graph.behind(quantity.node, self.known, self._results)[0]:
            self._results[node] = self._line(node)
        return self._results[quantity.node][quantity.entry]

    def _line(self, node: Node) -> list[float]:
        inputs = self.graph.inputs(node)
        if any(one in self.wrong if one in self.known else one.node in self.astray for one in inputs):
            self.astray.add(node)
        if numbers := self.rewrite(node):
            self.rewritten.add(node)
        elif all(self._operand(one) == one.exact for one in inputs) or not (numbers := self.graph.numbers(node)):
            return node.values
        calculation, operands = self.graph.wired(numbers)
        found = calculation([self._operand(one) if one else given for one, given in operands])
        return found if len(found) == len(node.values) else [math.nan] * len(node.values)

    def _operand(self, quantity: Quantity) -> float:
        if (value := self.known.get(quantity)) is not None:
            return value
        return self._results.get(quantity.node, quantity.node.values)[quantity.entry]
