"""CART as it is handed in: at each node, every split of every column, with its weighted impurity or squared error."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.trees.cart import DecisionTree
from byhand.engine.trees.subsets import MOST_LEVELS
from byhand.i18n import N_, _
from byhand.lab import Worked
from byhand.lab.outline import Block, Entry, Math, Outline, Tabulated

from . import written
from .cart import Cuts, cuts_at
from .case import Followed
from .nodes import Nodes
from .parting import Parting
from .sums import mean_line, squared_error_line

_MOST_TIED = 6  # that a sentence names
_SCORES = {
    "gini": N_("CART splits a node in two, where the weighted Gini index of the two sides is least."),
    "entropy": N_("CART splits a node in two, where the weighted entropy of the two sides, in bits, is least."),
    "squared_error": N_("CART splits a node in two, where the squared error about each side's mean is least in all."),
}


def outline(nodes: Nodes, case: Followed) -> Outline:
    answer = partial(written.finished, nodes, ~nodes.tree.is_leaf, case)
    return Outline(written.growth(nodes, partial(contest, nodes)), answer, conventions=conventions(nodes))


def conventions(nodes: Nodes) -> list[str]:
    model, levels = nodes.model, nodes.cells.problem.levels
    assert isinstance(model, DecisionTree)
    said = [_(_SCORES[model.criterion])]
    if None in levels:
        said.append(_("A column of numbers is tried at every midpoint between neighbouring values."))
    if any(levels) and model.one_level:
        said.append(_("A text column is tried with each of its values against the rest."))
    elif any(levels):
        said.append(
            _(
                "A text column is tried with every way to part its values in two. "
                "With up to three values, that is each value against the rest."
            )
        )
    if not model.one_level and any(len(names) > MOST_LEVELS for names in levels if names):
        said.append(_("With more than 10 values, only splits in order of their rows' mean target are tried."))
    if np.isnan(nodes.cells.X).any():
        said.append(_("Rows with a blank go together to the side that gains more."))
    said += [_("Tied splits go to the first column, then the lowest threshold."), written.leaf_convention(nodes)]
    return said + written.limit_conventions(model.max_depth, model.min_samples_leaf, nodes)


def contest(nodes: Nodes, node: int) -> list[Block]:
    assert isinstance(nodes.model, DecisionTree)
    group, every = nodes.group(node), {cuts.column: cuts for cuts in cuts_at(nodes.model, nodes.cells.X, node)}
    winner = int(nodes.tree.feature[node])
    columns, left_out = written.columns_worked({j: cuts.best_gain for j, cuts in every.items()}, winner)
    own = [nodes.measure.line(group)] if nodes.names.classes else [mean_line(group), squared_error_line(group)]
    blocks: list[Block] = [written.rows_of(nodes, node), *own, *left_out]
    best = {j: _best(nodes, node, every[j]) for j in columns}
    for j in columns:
        shown, folded = written.candidates_worked(nodes, len(every[j]), best[j])
        partings = [_parting(nodes, node, every[j], i) for i in shown]
        blocks += [*_tables(nodes, nodes.names.features[j], partings, best[j] - shown.start), *folded]
    return [*blocks, _verdict(nodes, node, list(every.values()), best_split(nodes, node, every[winner]))]


def _parting(nodes: Nodes, node: int, cuts: Cuts, i: int) -> Parting:
    """A value that stands alone against the rest is put on the left, as the books name such a split."""
    group, left = nodes.group(node), cuts.left(i)
    if left.levels is not None:
        x = group.x(cuts.column)
        others = np.setdiff1d(x[~np.isnan(x)], left.levels).astype(int).tolist()
        has_blanks = bool(np.isnan(x).any())
        if len(others) == 1 < len(left.levels):
            left = replace(left, levels=tuple(others), missing=has_blanks and not left.missing)
        left = replace(left, missing=left.missing and has_blanks)
    return Parting.in_two(group, nodes.measure, nodes.names, left)


def best_split(nodes: Nodes, node: int, cuts: Cuts) -> Parting:
    return _parting(nodes, node, cuts, _best(nodes, node, cuts))


def _best(nodes: Nodes, node: int, cuts: Cuts) -> int:
    """Among tied subsets of the tree's own column, the one that the tree took."""
    if nodes.tree.feature[node] != cuts.column or not cuts.found.subsets:
        return cuts.found.best
    taken = nodes.parting(node).taken
    tied = np.flatnonzero(cuts.found.is_best).tolist()
    return next((i for i in tied if np.ptp(_parting(nodes, node, cuts, i).taken ^ taken) == 0), cuts.found.best)


def _tables(nodes: Nodes, column: str, partings: list[Parting], best: int) -> list[Tabulated]:
    if nodes.names.classes:
        return [written.binary_table(nodes, column, partings, best)]
    sides = list(enumerate(("_L", "_R")))

    def means(i: int) -> list[Entry]:
        return [partings[i].name, *(mean_line(partings[i].branch(b), f"c{side}") for b, side in sides)]

    def errors(i: int) -> list[Entry]:
        one = partings[i]
        return [one.name, *(squared_error_line(one.branch(b), side) for b, side in sides), one.squared_error_line()]

    each, sums = range(len(partings)), [Math(rf"E{side} = \sum{side} (y_i - c{side})^2") for _b, side in sides]
    titles = _("{column}: the means", column=column), _("{column}: the squared errors", column=column)
    return [
        written.capped(titles[0], [_("goes left"), Math("c_L"), Math("c_R")], each, means),
        written.capped(titles[1], [_("goes left"), *sums, Math("m(s)")], each, errors, best),
    ]


def _verdict(nodes: Nodes, node: int, every: list[Cuts], taken: Parting) -> str:
    line: Worked = taken.remainder_line() if nodes.names.classes else taken.squared_error_line()
    top, scale = max(cuts.best_gain for cuts in every), nodes.group(node).y.var() if not nodes.names.classes else 1
    tied = [(cuts, i) for cuts in every for i in np.flatnonzero(cuts.found.gain >= top - 1e-11 * scale).tolist()]
    if len(tied) == 1:
        return _("The least is {score}, so the node is split at “{test}”.", score=line.settled, test=taken.name)
    tests = [f"“{_parting(nodes, node, *one).name}”" for one in tied[:_MOST_TIED]] + ["…"] * (len(tied) > _MOST_TIED)
    template = N_("{tests} tie for the least, {score}. The node is split at “{test}”.")
    return _(template, tests=tests, score=line.settled, test=taken.name)
