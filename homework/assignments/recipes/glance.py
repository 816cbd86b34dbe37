"""A quick look at the tree that some rows would grow. Most small tables have a tie somewhere in theirs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import takewhile
from math import log2
from typing import Any, NamedTuple

from .recipe import Order, is_tied

Rows = Sequence[Sequence[Any]]  # the class is last
Split = list[Rows]

_LEAST_GAIN = 0.01  # a smaller one is mostly rounding


def by_value(rows: Rows) -> list[Split]:
    """A branch for each value of a column."""
    splits: list[Split] = []
    for column in range(len(rows[0]) - 1):
        branches = defaultdict(list)
        for row in rows:
            branches[row[column]].append(row)
        if len(branches) > 1:
            splits.append([*branches.values()])
    return splits


def in_two(rows: Rows) -> list[Split]:
    """At each threshold, or one word against the rest."""
    splits: list[Split] = []
    for column in range(len(rows[0]) - 1):
        values = sorted({row[column] for row in rows})
        is_text = isinstance(values[0], str)
        for value in values if is_text and len(values) > 2 else values[:-1]:
            sides: tuple[list[Any], list[Any]] = [], []
            for row in rows:
                sides[row[column] != value if is_text else row[column] > value].append(row)
            splits.append([*sides])
    return splits


def less_gain(rows: Rows, split: Split) -> float:
    return sum(len(part) * _entropy(_counts(part)) for part in split) / len(rows) - _entropy(_counts(rows))


def less_ratio(rows: Rows, split: Split) -> float:
    return less_gain(rows, split) / _entropy([*map(len, split)])


def gini(rows: Rows, split: Split) -> float:
    return 1 - sum(count**2 / len(part) for part in split for count in _counts(part)) / len(rows)


class Node(NamedTuple):
    rows: Rows
    children: Sequence["Node"] = ()

    @property
    def leaves(self) -> list["Node"]:
        return [leaf for child in self.children for leaf in child.leaves] or [self]

    def leads_to_leaf(self, case: Sequence[Any]) -> bool:
        """In a tree with a branch for each value. A sheet has no rule for a value that a node's rows lack."""
        for j, value in enumerate(case if self.children else ()):
            branches = {child.rows[0][j]: child for child in self.children if len({row[j] for row in child.rows}) == 1}
            if len(branches) == len(self.children):
                return value in branches and branches[value].leads_to_leaf(case)
        return True

    def hits(self, held: Rows) -> int:
        """As a leaf, among held-out rows that each have the values of some training row."""
        votes, values = Counter(row[-1] for row in self.rows), [row[:-1] for row in self.rows]
        said = max(sorted(votes), key=votes.__getitem__)
        return sum(row[:-1] in values and row[-1] == said for row in held)


def grown(
    order: Order, rows: Rows, splits_of: Callable[[Rows], list[Split]], cost: Callable[[Rows, Split], float], depth: int
) -> Node | None:
    """The root, if it ties or not as is wanted, no other node or leaf ties, and its split leaves a side mixed."""

    def node(own: Rows, level: int) -> Node | None:
        splits = splits_of(own) if level < depth and len(_counts(own)) > 1 else []
        if not splits:
            return None if not level or is_tied([-count for count in _counts(own)]) else Node(own)
        costs = [cost(own, split) for split in splits]
        best = splits[costs.index(min(costs))]
        if level and is_tied(costs):
            return None
        if not level:
            is_finished = all(len(_counts(part)) == 1 for part in best)
            if is_finished or not order.suits(costs) or min(map(abs, costs)) < _LEAST_GAIN:
                return None
        children = [*takewhile(bool, (node(part, level + 1) for part in best))]
        return Node(own, [child for child in children if child]) if len(children) == len(best) else None

    is_varied = all(len({*column}) > 1 for column in zip(*rows, strict=True))
    return node(rows, 0) if is_varied and min(_counts(rows)) > 1 else None


def is_pruned_clearly(root: Node, held: Rows, *, while_growing: bool) -> bool:
    """Whether the root stays split, no verdict ties, and after growing, some branch is cut."""
    margins = []

    def hits(node: Node) -> int:
        if not node.children:
            return node.hits(held)
        margins.append(
            sum(child.hits(held) if while_growing else hits(child) for child in node.children) - node.hits(held)
        )
        margin = margins[-1]
        for child in node.children if while_growing and margin > 0 else ():
            hits(child)
        return node.hits(held) + max(margin, 0)

    return hits(root) > root.hits(held) > 0 and all(margins) and (while_growing or min(margins) < 0)


def _counts(rows: Rows) -> list[int]:
    return [*Counter(row[-1] for row in rows).values()]


def _entropy(counts: Sequence[int]) -> float:
    whole = sum(counts)
    return -sum(count / whole * log2(count / whole) for count in counts)
