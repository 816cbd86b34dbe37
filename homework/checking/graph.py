"""The working as a graph that can be worked again, from other numbers or by other arithmetic."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

import numpy as np

from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, calculated
from byhand.lab.origins import Origin

from ..ordering import key_of, unfolded_part

_MOST_FOLLOWED = 400  # lines behind one number. Those further back keep their exact values.


@dataclass(eq=False)
class Node:
    """A line, or a count of rows, which is a line with no numbers."""

    line: Worked
    values: list[float] = field(init=False)  # the result's entries, row by row

    def __post_init__(self) -> None:
        self.values = np.ravel(self.line.settled).astype(float).tolist()

    @property
    def numbers(self) -> Expr | None:
        return self.line.numbers


class Quantity(NamedTuple):
    node: Node
    entry: int

    @property
    def exact(self) -> float:
        return self.node.values[self.entry]


Known = Mapping[Quantity, float]
Rewrite = Callable[[Node], Expr | None]  # a line's numbers as someone else would write them, where they differ


@dataclass(eq=False)
class Graph:
    """It grows as it is followed."""

    most_terms: int
    most_followed: int = _MOST_FOLLOWED
    _nodes: dict[Hashable, Node] = field(default_factory=dict)
    _sources: dict[Expr, Worked | Origin] = field(default_factory=dict)
    _links: dict[Expr, Quantity | None] = field(default_factory=dict)
    _inputs: dict[Node, list[Quantity]] = field(default_factory=dict)

    def quantities(self, line: Worked) -> list[Quantity | None]:
        """One for each entry of the result. A number that is only copied is the one that it copies, or else given."""
        if line.numbers and line.is_bare:
            return [self.link(leaf) for leaf in line.numbers.leaves()]
        line = unfolded_part(line, self.most_terms)
        if (key := key_of(line)) not in self._nodes:
            self._nodes[key] = Node(line)
        return [Quantity(self._nodes[key], entry) for entry in range(len(self._nodes[key].values))]

    def source(self, leaf: Expr) -> Worked | Origin | None:
        if leaf.opens and leaf not in self._sources:
            self._sources[leaf] = leaf.opens()
        return self._sources.get(leaf)

    def link(self, leaf: Expr) -> Quantity | None:
        """None for what the student is given: a cell, a setting, a constant, a draw or a solver's result."""
        if leaf not in self._links:
            self._links[leaf] = self._linked(leaf)
        return self._links[leaf]

    def inputs(self, node: Node) -> list[Quantity]:
        if node not in self._inputs:
            linked = map(self.link, node.numbers.operands() if node.numbers else ())
            self._inputs[node] = list(dict.fromkeys(one for one in linked if one))
        return self._inputs[node]

    def behind(self, node: Node, known: Known) -> tuple[list[Node], list[Quantity]]:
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
                if quantity.node not in uses and len(uses) < self.most_followed:
                    uses[quantity.node] = []
                    waiting.append(quantity.node)
                if quantity.node in uses:
                    uses[user].append(quantity.node)
        return list(TopologicalSorter(uses).static_order()), list(starts)

    def worked(self, lines: list[Node], known: Known, way: "Way | None" = None) -> list[float]:
        """The last line's result. A line that nothing has changed is not worked again."""
        way = way or Way()
        changed: dict[Node, list[float]] = {}

        def operand(leaf: Expr) -> float:
            value: float = leaf.args[0]
            if quantity := self.link(leaf):
                value = known.get(quantity, changed.get(quantity.node, quantity.node.values)[quantity.entry])
            return way.operand(value) if leaf.opens else value

        for node in lines:
            rewritten = way.rewrite(node)
            is_moved = any(one in known or one.node in changed for one in self.inputs(node))
            if (numbers := rewritten or node.numbers) and (rewritten or is_moved or way.shortens):
                changed[node] = _entries(numbers, operand, way.result, len(node.values))
        return changed.get(lines[-1], lines[-1].values)

    def _linked(self, leaf: Expr) -> Quantity | None:
        source, value = self.source(leaf), leaf.args[0]
        if isinstance(source, Origin) and source.name:
            key = source.name, np.asarray(source.rows).tobytes()
            if key not in self._nodes:
                self._nodes[key] = Node(Worked(source.name, "", None, int(value), marks=source.marks))
            return Quantity(self._nodes[key], 0)
        if not isinstance(source, Worked) or source.result is None:
            return None
        values = np.ravel(source.settled)
        places = [leaf.entry] if leaf.entry < len(values) else []
        same = (i for i in (*places, *range(len(values))) if abs(values[i] - value) <= 1e-7 * abs(value))
        entry = next(same, None)
        return None if entry is None else self.quantities(source)[entry]


def _unchanged(value: float) -> float:
    return value


@dataclass(frozen=True)
class Way:
    """How the lines are worked: what is done to each operand, to each result within a line, and to the line itself."""

    operand: Callable[[float], float] = _unchanged
    result: Callable[[float], float] = _unchanged
    rewrite: Rewrite = lambda node: None

    @property
    def shortens(self) -> bool:
        return self.operand is not _unchanged


def _entries(
    numbers: Expr, operand: Callable[[Expr], float], result: Callable[[float], float], count: int
) -> list[float]:
    def value(part: Expr) -> Any:
        if part.is_leaf:
            return np.float64(operand(part))
        found = calculated(part, [value(arg) for arg in part.args])
        return found if part is numbers or found.ndim else np.float64(result(float(found)))

    with np.errstate(all="ignore"):
        try:
            found: list[float] = np.ravel(value(numbers)).tolist()
        except np.linalg.LinAlgError:  # other numbers made the matrix singular
            found = []
    return found if len(found) == count else [np.nan] * count
