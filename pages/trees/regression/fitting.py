"""What both views show of a growing regression tree: its caption, and the sums behind each split."""

from dataclasses import replace

from byhand.engine.arrays import Bools, Floats
from byhand.engine.trees.tree import Tree
from byhand.figures.trees import Names
from byhand.i18n import N_, _
from byhand.lab import Count, Problem, Settings, Worked
from byhand.lab.outline import Block, Outline

from ..common import cart_solution
from ..common.cart import fit_script, why_one_leaf
from ..common.case import Followed
from ..common.nodes import Nodes
from ..common.pictures import can_be_drawn, staircase
from ..common.scoring import leaves_error_line
from ..common.sums import mean_line, squared_error_line

LEAD = 3  # the split to show first: the tree has some shape, and a search is still on
PARAMETERS = ("max_depth", "min_samples_leaf")
LIMITS = (
    Count("max_depth", N_("Greatest depth"), 3, 1, 30, rewinds=True),
    Count("min_samples_leaf", N_("Fewest rows in a leaf"), 1, 1, 50),
)


def squared_errors(tree: Tree) -> Floats:
    return tree.weight * tree.impurity


def caption(tree: Tree, names: Names, node: int | None, split: Bools) -> str:
    if len(tree) == 1:
        return why_one_leaf(tree.stop[0])
    if not split.any():
        return _("With no split, the tree predicts the mean, {mean}, everywhere.", mean=tree.value[0, 0])
    now = tree.pruned(~split)
    fit = {"leaves": now.n_leaves, "error": squared_errors(now)[now.is_leaf].sum()}
    if node is None:
        return _("Finished: {leaves} leaves, with a squared error of {error}. Below is split 1.", **fit)
    return _(
        "“{test}” is best for these {n} rows. With {leaves} leaves, the total squared error is {error}.",
        test=names.question(tree, node),
        n=tree.n_rows[node],
        **fit,
    )


def lines(nodes: Nodes, current: int | None, step: int) -> list[Worked]:
    if not step:
        rows = nodes.group(0)
        return [
            replace(mean_line(rows), label=_("All rows")),
            replace(squared_error_line(rows), label=_("Squared error with no split")),
        ]
    parting = nodes.parting(current or 0)
    label = _("Squared error left by split {k}", k=1 if current is None else step)
    return [
        replace(mean_line(parting.branch(0), "c_L"), label=_("Left mean")),
        replace(mean_line(parting.branch(1), "c_R"), label=_("Right mean")),
        replace(parting.squared_error_line(), label=label, ask=current is not None),
    ]


def outline(nodes: Nodes, case: Followed) -> Outline:
    grown, problem, split = cart_solution.outline(nodes, case), nodes.cells.problem, ~nodes.tree.is_leaf

    def answer() -> list[Block]:
        fit = [staircase(problem, nodes.tree, split)] if can_be_drawn(problem) else []
        return [*fit, leaves_error_line(nodes, split), *grown.answer()]

    return replace(grown, answer=answer)


def code(problem: Problem, settings: Settings) -> str:
    return fit_script(problem, settings, *PARAMETERS)
