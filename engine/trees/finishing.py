"""From saplings to a `Tree`. Many small ones take hardly longer than one."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints
from .sapling import Sapling
from .splits import Cuts, midpoints
from .tree import LEVEL_BITS, Stop, Tree, ranges


def finished(saplings: Sequence[Sapling]) -> Tree:
    """Closed saplings that grew on one table by the same rules, side by side."""
    columns, criterion, limits = saplings[0].columns, saplings[0].criterion, saplings[0].limits
    sizes = np.array([sapling.size for sapling in saplings])
    starts, size = sizes.cumsum() - sizes, int(sizes.sum())
    child, below, above, seen_missing = np.concatenate([sapling.whole for sapling in saplings], axis=1)
    last_left, found_gain = np.concatenate([sapling.real for sapling in saplings], axis=1)
    child += starts.repeat(sizes)
    is_split = child != np.arange(size)
    split, roots = is_split.nonzero()[0], ranges(starts, np.array([sapling.roots for sapling in saplings]))
    child[~is_split], left = -1, child[split]

    feature, missing = np.full((2, size), -1)
    threshold, gain = np.full(size, np.nan), np.zeros(size)
    feature[split], gain[split] = below[split] >> columns.bits, np.maximum(found_gain[split], 0)
    threshold[split] = midpoints(columns, Cuts(below[split], above[split]))
    threshold[np.isnan(last_left)] = np.nan
    own = np.empty((len(saplings[0].own) + 1, size))
    np.concatenate([sapling.own for sapling in saplings], axis=1, out=own[:-1])
    own[-1] = gain
    sums, layers = _subtree_sums(own, child, roots)
    n_rows = sums[:, 0].astype(np.intp)
    totals, value, weight, impurity = criterion.summarise(sums[:, 1:-1], sums[:, -1])
    value = np.where(is_split[:, None], value, np.concatenate([sapling.value for sapling in saplings]))
    unseen = criterion.missing_branch(weight[left], weight[left + 1])
    missing[split] = np.where(seen_missing[split] < 0, unseen, seen_missing[split])

    # Of the reasons that hold for a leaf, each line overrules those above it.
    stop = np.where(found_gain == -np.inf, Stop.SMALL_CHILD.value, Stop.SMALL_GAIN.value)
    stop[np.isnan(found_gain)] = Stop.NO_SPLIT.value
    if len(layers) - 1 == limits.max_depth:
        stop[layers[-1]] = Stop.MAX_DEPTH.value
    stop[n_rows < limits.min_samples_split] = Stop.MIN_SAMPLES_SPLIT.value
    stop[impurity == 0] = Stop.PURE.value
    stop[split] = Stop.SPLIT.value

    routes = [part for sapling in saplings for part in sapling.routes]
    moved = starts.repeat([sum(map(len, sapling.routes)) for sapling in saplings])
    shape = feature, threshold, child, 2 * is_split, missing, gain / weight if criterion.averaged else gain
    joined = np.concatenate(routes) + np.outer(moved, [1 << LEVEL_BITS, 0])
    return Tree(totals, value, weight, n_rows, impurity, stop, *shape, joined, roots)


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
