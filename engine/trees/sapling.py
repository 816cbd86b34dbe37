"""Trees as the grower leaves them, and the `Tree` that is made of them. Many small ones take hardly longer than one."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints
from ..records import Record
from .criteria import Criterion
from .limits import Limits
from .tree import LEVEL_BITS, Stop, Tree, midpoints, ranges


class Sapling(Record):
    """The splits, and the sums in the leaves: all that a round of boosting needs. Its roots are nodes 0, 1, …"""

    criterion: Criterion
    limits: Limits
    roots: int
    links: Ints  # (3, nodes): first child (a leaf is its own), column, and branch of missing cells (−1 if none seen)
    # (3, nodes): the greatest value that goes left (NaN for text), the least that goes right, and the gain of the
    # best split (−∞ if the limits bar every split, and NaN if the rows are alike)
    numbers: Floats
    sums: Floats  # (·, nodes): a leaf's count of entries, then its criterion's `leaf_sums`
    routes: Ints

    @property
    def n_rows(self) -> Floats:
        """In each leaf."""
        counts: Floats = self.sums[0]
        return counts

    @property
    def value(self) -> Floats:
        """As in `Tree`, but for the leaves alone."""
        return self.criterion.leaf_values(self.sums[1:])


def finished(saplings: Sequence[Sapling], values: Sequence[Floats] | None = None) -> Tree:
    """Saplings that grew by the same rules, side by side. `values` may replace each one's `value`."""
    criterion, limits = saplings[0].criterion, saplings[0].limits
    sizes = np.array([sapling.links.shape[1] for sapling in saplings])
    starts, size = sizes.cumsum() - sizes, int(sizes.sum())
    child, feature, seen_missing = np.concatenate([sapling.links for sapling in saplings], axis=1)
    last_left, first_right, found_gain = np.concatenate([sapling.numbers for sapling in saplings], axis=1)
    child += starts.repeat(sizes)
    is_split = child != np.arange(size)
    split, roots = is_split.nonzero()[0], ranges(starts, np.array([sapling.roots for sapling in saplings]))
    leaves = (~is_split).nonzero()[0]
    child[leaves] = feature[leaves] = -1

    threshold, gain, missing = np.full(size, np.nan), np.zeros(size), np.full(size, -1)
    threshold[split] = midpoints(last_left[split], first_right[split])
    gain[split] = np.maximum(found_gain[split], 0)
    own = np.empty((len(saplings[0].sums) + 1, size))
    np.concatenate([sapling.sums for sapling in saplings], axis=1, out=own[:-1])
    own[-1] = gain
    sums, layers = _subtree_sums(own, child, roots)
    n_rows = sums[:, 0].astype(np.intp)
    totals, value, weight, impurity = criterion.summarise(sums[:, 1:-1], sums[:, -1])
    in_leaves = criterion.leaf_values(own[1:-1]) if values is None else np.concatenate(values)
    value = np.where(is_split[:, None], value, in_leaves)
    unseen = criterion.missing_branch(weight[child[split]], weight[child[split] + 1])
    missing[split] = np.where(seen_missing[split] < 0, unseen, seen_missing[split])

    # Of the reasons that hold for a leaf, each line overrules those above it.
    stop = np.where(found_gain == -np.inf, Stop.SMALL_CHILD.value, Stop.SMALL_GAIN.value)
    stop[np.isnan(found_gain)] = Stop.NO_SPLIT.value
    if len(layers) - 1 == limits.max_depth:
        stop[layers[-1]] = Stop.MAX_DEPTH.value
    stop[n_rows < limits.min_samples_split] = Stop.MIN_SAMPLES_SPLIT.value
    stop[impurity == 0] = Stop.PURE.value
    stop[split] = Stop.SPLIT.value

    moved = starts.repeat([len(sapling.routes) for sapling in saplings])
    routes = np.concatenate([sapling.routes for sapling in saplings]) + np.outer(moved, [1 << LEVEL_BITS, 0])
    shape = feature, threshold, child, 2 * is_split, missing, gain / weight if criterion.averaged else gain
    return Tree(totals, value, weight, n_rows, impurity, stop, *shape, routes, roots)


def _subtree_sums(own: Floats, child: Ints, roots: Ints) -> tuple[Floats, list[Ints]]:
    """Add to each node's `own` amounts (m, nodes) those of all below it. Returns them, and the nodes at each depth."""
    layers, splits = [roots], []
    while len(nodes := layers[-1].compress(child.take(layers[-1]) >= 0)):
        splits.append(nodes)
        layers.append(child.take(nodes).repeat(2))
        layers[-1][1::2] += 1
    for nodes, children in zip(splits[::-1], layers[:0:-1], strict=True):
        below = own.take(children, axis=1)
        own[:, nodes] = own.take(nodes, axis=1) + below[:, ::2] + below[:, 1::2]
    return own.T, layers
