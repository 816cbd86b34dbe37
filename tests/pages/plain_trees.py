"""Decision trees in plain Python, as a student would work them. Each function notes every value that it meets."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations, pairwise

CLOSE = 1e-10


@dataclass(eq=False)
class Node:
    rows: list  # each ends with its target
    answer: object
    goes: object = None  # a row to the key of its child
    children: dict = field(default_factory=dict)

    def leaves(self):
        return [leaf for child in self.children.values() for leaf in child.leaves()] or [self]

    def inner(self):
        """Level by level."""
        waiting = [self]
        for node in waiting:
            waiting += node.children.values()
        return [node for node in waiting if node.children]

    def depth_of(self, wanted):
        if wanted is self:
            return 0
        return 1 + min((child.depth_of(wanted) for child in self.children.values()), default=math.inf)

    def predict(self, row):
        return self.children[self.goes(row)].predict(row) if self.children else self.answer


def shares(rows):
    return [count / len(rows) for count in Counter(row[-1] for row in rows).values()]


def entropy(rows, base=2):
    return -sum(p * math.log(p, base) for p in shares(rows))


def gini(rows):
    return 1 - sum(p * p for p in shares(rows))


def error_rate(rows):
    return 1 - max(shares(rows))


def mean(rows):
    return sum(row[-1] for row in rows) / len(rows)


def mean_square(rows):
    return sum((row[-1] - mean(rows)) ** 2 for row in rows) / len(rows)


def commonest(rows, favoured=None):
    counts = Counter(row[-1] for row in rows)
    return min(counts, key=lambda name: (-counts[name], name != favoured, name))


def first_best(options):
    top = max(option[0] for option in options)
    return next(option for option in options if option[0] >= top - CLOSE)


def parted(rows, goes):
    return {key: [row for row in rows if goes(row) == key] for key in sorted({*map(goes, rows)})}


def thresholds(rows, j):
    values = sorted({row[j] for row in rows})
    return [lambda row, s=(a + b) / 2: row[j] > s for a, b in pairwise(values)]


def quinlan(rows, met, *, c45=False, base=2, average=False, favoured=None, table=None):
    table, node = table or rows, Node(rows, commonest(rows, favoured))
    if len(shares(rows)) == 1:
        return node
    before, options = entropy(rows, base), []

    def scored(goes):
        parts = parted(rows, goes).values()
        after = sum(len(part) / len(rows) * entropy(part, base) for part in parts)
        met.extend([before, *(entropy(part, base) for part in parts), after, before - after])
        return before - after, goes

    for j in (j for j in range(len(rows[0]) - 1) if len({row[j] for row in rows}) > 1):
        is_cut = c45 and not isinstance(rows[0][j], str)
        gain, goes = first_best([*map(scored, thresholds(rows, j) if is_cut else [lambda row, j=j: row[j]])])
        spread = entropy([[goes(row)] for row in rows], base) if c45 else 1
        met.extend([spread, gain / spread] if c45 else [])
        options.append((gain / spread, gain, goes))
    if options and average:
        met.append(bar := sum(option[1] for option in options) / len(options))
        options = [option for option in options if option[1] >= bar - CLOSE]
    if options:
        node.goes = first_best(options)[2]
        parts, how = parted(rows, node.goes), {"c45": c45, "base": base, "average": average, "favoured": favoured}
        for key in parted(table, node.goes):
            node.children[key] = quinlan(parts[key], met, table=table, **how) if key in parts else Node([], node.answer)
    return node


def cart(rows, met, impurity, *, one_level=False, depth=99):
    node = Node(rows, mean(rows) if impurity is mean_square else commonest(rows))
    if len(shares(rows)) == 1 or not depth:
        return node
    options = []
    for j in range(len(rows[0]) - 1):
        values = sorted({row[j] for row in rows})
        if isinstance(values[0], str):
            subsets = (
                one for size in range(1, len(values))[: 1 if one_level else 9] for one in combinations(values, size)
            )
            splits = [lambda row, j=j, subset=subset: row[j] not in subset for subset in subsets]
        else:
            splits = thresholds(rows, j)
        for goes in splits:
            parts = parted(rows, goes).values()
            left_over = sum(len(part) * impurity(part) for part in parts)
            if impurity is mean_square:
                met.extend([*map(mean, parts), *(len(part) * impurity(part) for part in parts), left_over])
            else:
                met.extend([impurity(rows), *map(impurity, parts), left_over / len(rows)])
            options.append((-left_over, goes, j))
    if options:
        best, node.goes, column = first_best(options)
        rivals = [goes for score, goes, j in options if j == column and score >= best - CLOSE]
        ways = {frozenset(frozenset(map(tuple, part)) for part in parted(rows, goes).values()) for goes in rivals}
        if isinstance(rows[0][column], str) and not one_level and len(ways) > 1:
            raise LookupError("no convention says which of a column's tied subsets wins")
        for key, part in parted(rows, node.goes).items():
            node.children[key] = cart(part, met, impurity, one_level=one_level, depth=depth - 1)
    return node


def weakest_links(root, met, impurity, total):
    """Cuts the tree down to its root, and gives the leaves and the cost of each tree on the way."""

    def cost(node):
        return len(node.rows) / total * impurity(node.rows)

    def strength(node):
        below = sum(map(cost, node.leaves()))
        met.extend([impurity(node.rows), cost(node), below, g := (cost(node) - below) / (len(node.leaves()) - 1)])
        return -g, node

    trees = []
    while True:
        trees.append((len(root.leaves()), sum(map(cost, root.leaves()))))
        if not root.children:
            return trees
        links = [*map(strength, root.inner())]
        least, weakest = first_best(links)
        if sum(g >= least - CLOSE and weakest.depth_of(node) == math.inf for g, node in links):
            raise LookupError("no convention says which of two tied links in different branches goes first")
        weakest.children = {}


def cut_back(root, met, score, cuts, *, twigs_only=False):
    """From the deepest node up. `cuts` takes the tree's score with a node split, and with it as a leaf."""
    for node in sorted(root.inner(), key=lambda node: -root.depth_of(node)):
        if twigs_only and any(child.children for child in node.children.values()):
            continue
        with_split, children, node.children = score(root), node.children, {}
        met.extend([with_split, score(root)])
        if not cuts(with_split, score(root)):
            node.children = children


def pre_prune(root, met, accuracy):
    planned = {node: node.children for node in root.inner()}
    for node in planned:
        node.children = {}
    waiting = [root]
    for node in (node for node in waiting if node in planned):
        as_leaf, node.children = accuracy(root), planned[node]
        met.extend([as_leaf, accuracy(root)])
        if accuracy(root) <= as_leaf:
            node.children = {}
        waiting += node.children.values()
