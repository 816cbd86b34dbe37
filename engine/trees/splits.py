"""From a scan to splits."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .columns import Columns
from .scan import Scan
from .tree import LEVEL_BITS, ranges

TIE = 1e-11  # scores this close, relative to their size, are equal


class Cuts(NamedTuple):
    """Where some runs are cut, as places in `Columns.low` and `Columns.high`: column << bits | rank."""

    below: Ints  # the last rank that goes left
    above: Ints  # the first that goes right


def best_cells(found: Scan, starts: Ints, scale: Floats) -> tuple[Ints, Floats, Floats]:
    """Each node's first cell that ties for its best score, that score, and the slack within which scores tie."""
    first = starts[:-1]
    best = np.maximum.reduceat(found.score, first)
    slack = TIE * (np.abs(best) + scale)
    tied = (found.score >= (best - slack).repeat(starts[1:] - first)).nonzero()[0]
    return tied[tied.searchsorted(first)], best, slack


def cuts_after(columns: Columns, found: Scan, offered: Ints, cells: Ints) -> Cuts:
    below = found.keys[cells]
    run = below >> columns.bits
    to_column = (offered.take(run) - run) << columns.bits
    return Cuts(below + to_column, found.keys[cells + 1] + to_column)


def midpoints(columns: Columns, cuts: Cuts) -> Floats:
    """The thresholds, which are infinite where only missing cells go right."""
    low, high = columns.high.take(cuts.below), columns.low.take(cuts.above)
    middle = low / 2 + high / 2
    return np.where((middle < high) | np.isinf(high), middle, low)  # between adjacent floats it may round up


def side_of_missing(columns: Columns, found: Scan, cells: Ints) -> Ints:
    """For cuts in runs of numbers, the branch of the missing cells, or −1 if the run has none."""
    if found.missing_left is None:
        return np.full(len(cells), -1)
    ends = found.starts[(found.keys[cells] >> columns.bits) + 1]
    return np.where(found.keys[ends - 1] & columns.missing == columns.missing, ~found.missing_left[cells], -1)


def text_routes(columns: Columns, found: Scan, cells: Ints, feature: Ints, nodes: Ints, missing: Ints) -> Ints:
    """The `Tree.routes` of nodes that cut runs of text. Sets their `missing` branch where a run has such cells."""
    run = found.keys[cells] >> columns.bits
    first, sizes = found.starts[run], np.diff(found.starts)[run]
    owner, places = np.arange(len(cells)).repeat(sizes), ranges(first, sizes)
    rank, side = found.keys[places] & ((1 << columns.bits) - 1), places > cells[owner]
    gap = rank == columns.missing
    missing[nodes] = -1
    missing[nodes[owner[gap]]] = side[gap]
    level = columns.low[feature[owner[~gap]], rank[~gap]].astype(np.intp)
    routes = np.column_stack([nodes[owner[~gap]] << LEVEL_BITS | level, side[~gap]])
    return routes[routes[:, 0].argsort()]
