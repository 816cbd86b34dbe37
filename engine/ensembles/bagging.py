"""A random forest's loop (The Elements of Statistical Learning, algorithm 15.1), and how its trees grow together."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ...lazy import lazy
from ..arrays import Ints
from ..records import Record, read_only
from ..threads import each
from ..trees.columns import Columns
from ..trees.criteria import Criterion
from ..trees.frontier import Sample
from ..trees.growth import grow
from ..trees.limits import Limits
from ..trees.offers import SeededDraw, random_numbers
from ..trees.sapling import finished
from ..trees.tree import Tree

# Trees grow together in batches, sized in rows × offered columns × amounts, and the batches on several threads.
_LARGEST_BATCH = 300_000
_LARGEST_ALONE = 160_000


class Batch(Record):
    """Trees that grew together."""

    trees: Tree
    offers: tuple[tuple[Ints, Ints], ...]  # as in `Grown`
    m: int

    @lazy
    def offered(self) -> Ints:
        """(nodes, m): the columns that a node chose from, and −1 if it never looked."""
        offered = np.full((len(self.trees), self.m), -1)
        for nodes, offer in self.offers:
            offered[nodes] = offer
        offered.setflags(write=False)
        return offered


class TreeStep(Record):
    b: int  # counting from 1
    counts: Ints  # (n,): how often the bootstrap drew each row; 0 is out of bag
    batch: Batch
    root: int  # in the batch

    symbols: ClassVar = {"b": "b", "Z*": "counts", "leaves": "tree.n_leaves"}

    @lazy
    def tree(self) -> Tree:
        return self.batch.trees.pruned(tops=np.array([self.root]))

    @lazy
    def offered(self) -> Ints:
        """(nodes, max_features): the columns among which each split of `tree` chose."""
        offered: Ints = read_only(self.batch.offered[self.batch.trees.kept(tops=np.array([self.root]))])
        return offered


def forest_steps(
    grower: "Grower", N: int, B: int, m: int, bootstrap: bool, rng: np.random.Generator, done: int = 0
) -> Iterator[TreeStep]:
    """B trees on N rows. No tree depends on another, or on B, so they may grow side by side."""
    seeds = tree_seeds(rng, B)
    Z = bootstrap_counts(rng, B, N) if bootstrap else every_row_once(B, N)  # how often tree b draws row i
    # each node takes the best split among m columns drawn at random
    trees = grower.grow_each(Z[done:], m, seeds[done:])
    for b, (batch, root) in enumerate(trees, done):  # tree b, by its root among those that grew with it
        yield TreeStep(b + 1, Z[b], batch, root)


def joined_trees(steps: Sequence[TreeStep]) -> Tree:
    """Equals `Tree.join` of each step's `tree`, but for the order of the nodes."""
    *whole, last = (step.batch.trees for step in steps if step.root == 0)
    wanted = steps[-1].root + 1
    if wanted < len(last.roots):
        last = last.pruned(tops=last.roots[:wanted])
    return Tree.join([*whole, last])


def tree_seeds(rng: np.random.Generator, trees: int) -> NDArray[np.uint64]:
    """One for each tree's draws of columns. It takes one number from `rng`, however many trees there are."""
    seeds: NDArray[np.uint64] = random_numbers(rng.integers(2**64, size=1, dtype=np.uint64), 0, trees)[0]
    return seeds


def bootstrap_counts(rng: np.random.Generator, samples: int, n: int) -> Ints:
    """(samples, n). Equals: for one sample after another, count how often each row comes up in n draws."""
    draws = rng.integers(n, size=(samples, n)) + n * np.arange(samples)[:, None]
    return np.bincount(draws.ravel(), minlength=samples * n).reshape(samples, n)


def every_row_once(samples: int, n: int) -> Ints:
    return np.ones((samples, n), dtype=np.intp)


@dataclass(frozen=True, eq=False)
class Grower:
    columns: Columns
    y: NDArray[Any]
    criterion: Criterion
    limits: Limits
    amounts: int  # how many the criterion sums for each row

    def grow_each(self, counts: Ints, m: int, seeds: NDArray[np.uint64]) -> Iterator[tuple[Batch, int]]:
        """Equals: for each b, `grow` a tree on the rows with weights counts[b]. Gives its batch, and its root there."""
        if not len(counts):
            return
        work = counts.size * m * self.amounts
        batches = 1 if work <= _LARGEST_ALONE else 2 * math.ceil(work / _LARGEST_BATCH / 2)
        parts = np.array_split(np.arange(len(counts)), min(batches, len(counts)))
        for batch in each(lambda part: self._batch(counts[part], SeededDraw(m, seeds[part])), parts):
            for root in range(len(batch.trees.roots)):
                yield batch, root

    def _batch(self, counts: Ints, draw: SeededDraw) -> Batch:
        """A row that was drawn three times is one entry of weight 3."""
        drawn, n = np.flatnonzero(counts > 0), counts.shape[1]
        roots = drawn // n
        rows = drawn - roots * n
        sample = Sample(rows, self.y.take(rows), counts.take(drawn), roots)
        grown = grow(self.columns, sample, self.criterion, self.limits, draw=draw)
        return Batch(finished([grown.sapling]), grown.offers, draw.size)
