"""A booster's trees. Fitting needs only their leaves, so a `Tree` is made when asked for, and of all at the end."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...lazy import lazy
from ..arrays import Floats, Ints
from ..records import Record
from ..trees.sapling import Sapling, finished
from ..trees.tree import Tree


class Stage(Record):
    """One round's tree, or its K trees."""

    sapling: Sapling
    value: Floats  # (nodes, ·): what each of the sapling's leaves says
    pruned: Tree | None = None

    @lazy
    def grown(self) -> Tree:
        return finished([self.sapling], [self.value])

    @property
    def tree(self) -> Tree:
        return self.grown if self.pruned is None else self.pruned


class Weak(NamedTuple):
    """A weak learner that has been fitted on some rows of X: the stage, and the leaf that each row of X falls in."""

    stage: Stage
    leaf: Ints  # (roots, n)
    X: Floats

    @classmethod
    def of(cls, sapling: Sapling, value: Floats, leaf: Ints, X: Floats) -> "Weak":
        """`leaf` is that of the entries that the sapling grew on."""
        stage = Stage(sapling, value)
        if len(leaf) < sapling.roots * len(X):
            leaf = stage.grown.apply(X, stage.grown.roots)
        return cls(stage, leaf.reshape(-1, len(X)), X)

    def pruned(self, prune: Callable[[Tree], Tree]) -> "Weak":
        tree = prune(self.stage.grown)
        return Weak(Stage(self.stage.sapling, self.stage.value, tree), tree.apply(self.X, tree.roots), self.X)

    def predictions(self) -> Floats:
        """(roots, n). Equals walking each row of X down each tree, and taking its leaf's value."""
        return self._value().take(self.leaf)

    def votes(self) -> Ints:
        """(n,). Equals walking each row of X down the tree, and taking its leaf's heaviest class."""
        winners: Ints = self._value().argmax(axis=1).take(self.leaf[0])
        return winners

    def _value(self) -> Floats:
        return self.stage.value if self.stage.pruned is None else self.stage.pruned.value


def joined(stages: Sequence[Stage]) -> Tree:
    """Equals `Tree.join` of each stage's `tree`."""
    if stages[0].pruned is not None:
        return Tree.join([stage.tree for stage in stages])
    return finished([stage.sapling for stage in stages], [stage.value for stage in stages])
