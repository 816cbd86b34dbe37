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


def paint(box: Floats, values: Floats, xs: Floats, ys: Floats) -> Floats:
    """The sum of `values` (m, outputs) over the boxes (m, 2, 2) that hold each grid point: [y, x, output]."""
    x_order, y_order = xs.argsort(), ys.argsort()
    left, right = xs[x_order].searchsorted(box[:, 0].T, side="right")
    bottom, top = ys[y_order].searchsorted(box[:, 1].T, side="right")
    seen = np.flatnonzero((left < right) & (bottom < top))
    shape = (len(ys) + 1, len(xs) + 1)
    corners = np.concatenate([y[seen] * shape[1] + x[seen] for y in (bottom, top) for x in (left, right)])
    # Equals `grid[bottom:top, left:right] += value` for each box: mark its corners, then sum along both axes.
    marks = [np.bincount(corners, np.outer([1, -1, -1, 1], v).ravel(), shape[0] * shape[1]) for v in values[seen].T]
    grid = np.reshape(marks, (len(marks), *shape)).cumsum(axis=1, dtype=float).cumsum(axis=2)
    return np.moveaxis(grid.take(y_order.argsort(), axis=1).take(x_order.argsort(), axis=2), 0, -1)


def leaves_on_grid(tree: Tree, xs: Floats, ys: Floats) -> Ints:
    """`apply` at each grid point of a single tree: [y, x]."""
    leaves = np.flatnonzero(tree.is_leaf)
    return paint(boxes(tree)[leaves], leaves[:, None].astype(float), xs, ys)[..., 0].astype(np.intp)
