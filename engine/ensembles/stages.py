"""A booster's trees. Fitting needs only their leaves, so a `Tree` is made when asked for, and of all at the end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...lazy import lazy
from ..arrays import Floats, Ints
from ..trees.finishing import finished
from ..trees.sapling import Sapling
from ..trees.tree import Tree


@dataclass(frozen=True, eq=False)
class Stage:
    sapling: Sapling
    prune: Callable[[Tree], Tree] | None = None

    @lazy
    def grown(self) -> Tree:
        return finished([self.sapling])

    @lazy
    def tree(self) -> Tree:
        return self.prune(self.grown) if self.prune else self.grown

    def leaves(self, leaf: Ints, coded: Floats) -> tuple[Ints, Floats]:
        """The leaf of every row (roots, n), given those of the rows it grew on, and the value of each leaf."""
        if self.prune or len(leaf) < self.sapling.roots * len(coded):
            return self.tree.apply(coded, self.tree.roots), self.tree.value
        return leaf.reshape(-1, len(coded)), self.sapling.value


def joined(stages: Sequence[Stage]) -> Tree:
    if stages[0].prune:
        return Tree.join([stage.tree for stage in stages])
    return finished([stage.sapling for stage in stages])
