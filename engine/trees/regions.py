"""A tree on columns of numbers is a set of rectangles, so a grid is painted leaf by leaf, not point by point."""

import numpy as np

from ..arrays import Floats, Ints
from .tree import Tree


def boxes(tree: Tree, columns: int = 2) -> Floats:
    """(nodes, columns, 2): a node holds the points with low < x ≤ high in each column. Text splits bound nothing."""
    box = np.empty((len(tree), columns, 2))
    box[tree.roots] = -np.inf, np.inf
    for nodes in tree.layers():
        box[tree.children(nodes)] = np.repeat(box.take(nodes, axis=0), tree.n_children[nodes], axis=0)
        nodes = nodes[~np.isnan(tree.threshold[nodes])]
        left, column = tree.child[nodes], tree.feature[nodes]
        box[left, column, 1] = box[left + 1, column, 0] = np.minimum(tree.threshold[nodes], box[nodes, column, 1])
    return box


def paint(tree: Tree, roots: Ints, values: Floats, xs: Floats, ys: Floats) -> Floats:
    """[y, x, output]: the sum of `values` (nodes, outputs) at each grid point's leaf, over some binary trees."""
    sorted_xs, sorted_ys = np.sort(xs), np.sort(ys)
    leaves, edges = _seen_leaves(tree, roots, sorted_xs, sorted_ys)
    (left, right), across, width = _strips(edges[::2], sorted_xs.searchsorted(xs))
    (bottom, top), up, height = _strips(edges[1::2], sorted_ys.searchsorted(ys))
    corners = np.concatenate([y * width + x for y in (bottom, top) for x in (left, right)])
    # Equals `grid[bottom:top, left:right] += value` for each leaf: mark its corners, then sum along both axes.
    marks = [np.bincount(corners, np.concatenate([v, -v, -v, v]), height * width) for v in values[leaves].T]
    grid = np.reshape(marks, (len(marks), height, width)).cumsum(axis=1, dtype=float).cumsum(axis=2)
    return np.moveaxis(grid.take(across, axis=2).take(up, axis=1), 0, -1)


def _strips(edges: Ints, places: Ints) -> tuple[Ints, Ints, int]:
    """Grid lines with no leaf's edge between them are alike. The strip of each edge and each place, and their count."""
    begins = np.zeros(len(places) + 1, dtype=np.intp)
    begins[edges] = 1
    strip = begins.cumsum()
    return strip.take(edges), strip.take(places), int(strip[-1]) + 1


def leaves_on_grid(tree: Tree, xs: Floats, ys: Floats) -> Ints:
    """`apply` at each grid point of a single tree: [y, x]."""
    return paint(tree, tree.roots, np.arange(len(tree), dtype=float)[:, None], xs, ys)[..., 0].astype(np.intp)


def _seen_leaves(tree: Tree, nodes: Ints, xs: Floats, ys: Floats) -> tuple[Ints, Ints]:
    """The leaves that hold any grid point, and the first and past-the-last index of those in x and y: (4, leaves)."""
    box = np.array([0, 0, len(xs), len(ys)])[None].repeat(len(nodes), axis=0)
    leaves, found = [nodes[:0]], [box[:0]]
    while len(nodes):
        is_leaf = tree.is_leaf.take(nodes)
        ended, split = is_leaf.nonzero()[0], (~is_leaf).nonzero()[0]
        leaves.append(nodes.take(ended))
        found.append(box.take(ended, axis=0))
        nodes, box = nodes.take(split), box.take(split, axis=0)
        column, child = tree.feature.take(nodes), tree.child.take(nodes)
        cut, threshold = np.empty_like(nodes), tree.threshold.take(nodes)
        for j, axis in enumerate((xs, ys)):
            on_axis = (column == j).nonzero()[0]
            cut[on_axis] = axis.searchsorted(threshold.take(on_axis), side="right")
        low = np.arange(0, box.size, 4) + column  # where each box's first index in its column is, in the flat array
        first, end = box.take(low), box.take(low + 2)
        both = np.concatenate([box, box])  # the left children, then the right
        both.put(low + 2, np.minimum(end, cut))
        both.put(low + box.size, np.maximum(first, cut))
        seen = np.concatenate([first < cut, cut < end]).nonzero()[0]
        nodes, box = np.concatenate([child, child + 1]).take(seen), both.take(seen, axis=0)
    return np.concatenate(leaves), np.concatenate(found).T
