"""What both views show of a growing tree: its diagram, the sum behind each split, and the probe's path."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from byhand.engine.arrays import Bools, Floats
from byhand.engine.trees.tree import Tree
from byhand.figures.trees import Names, TreePlot, unopened
from byhand.i18n import N_, _
from byhand.lab import Count, Frame, Panel, Problem, Scene, Settings, Worked
from byhand.lab.layouts import BESIDE

from ..common import cart_solution
from ..common.cart import (
    Cuts,
    at_the_start,
    cuts_at,
    fit_script,
    grown,
    nodes_of,
    split_counter,
    view,
    which_split,
)
from ..common.case import Followed, NewCase
from ..common.nodes import Nodes

PARAMETERS = ("criterion", "max_depth", "min_samples_leaf")
MAX_DEPTH = Count("max_depth", N_("Greatest depth"), 3, 1, 30, rewinds=True)
MIN_SAMPLES_LEAF = Count("min_samples_leaf", N_("Fewest rows in a leaf"), 1, 1, 50, advanced=True)


@dataclass(frozen=True, eq=False)
class Stage:
    """The tree at one step."""

    tree: Tree
    names: Names
    split: Bools
    current: int | None  # the node that this step splits
    cuts: list[Cuts]  # on offer at `node`
    diagram: TreePlot

    @property
    def node(self) -> int:
        """The node whose search is on show, which is the root while none is being split."""
        return self.current or 0


def growing(
    problem: Problem,
    settings: Settings,
    probe: Floats,
    panels: Callable[[Stage], list[Panel]],
    *,
    lead: int,
    size: tuple[int, int],
    layout: str = BESIDE,
    title: str,
    notes: Sequence[str] = (),
    case: Followed | None = None,
) -> Scene:
    """`case` is a new row, which takes the place of the `probe`. `lead` is the split to show first."""
    model, order = grown(problem, settings, *PARAMETERS)
    nodes = nodes_of(problem, model)
    tree, names = nodes.tree, nodes.names
    followed = case or Followed(nodes, NewCase.at(probe))

    def frame(step: int) -> Frame:
        split, current = view(order, step, len(tree))
        leaf, node = followed.ends(split)[0], current or 0
        cuts = cuts_at(model, problem.X, node) if step else []
        diagram = TreePlot(
            tree,
            names,
            title,
            size=size,
            split=split,
            opened=settings.branch,
            current=current,
            lit=leaf,
            from_root=current is None,
        )
        answer = nodes.prediction_line(leaf, _("The new case") if case else _("The probe's leaf"))
        worked = [*_worked(nodes, current, step), answer]
        options = {names.condition(c.best_left(tree, node)): c.best_gain for c in cuts}
        prompt = _("Which split gains most for {rows}?", rows=names.where(tree, node, most=3))
        pick = None if current is None else which_split(prompt, options)
        shown = panels(Stage(tree, names, split, current, cuts, diagram))
        return Frame(shown, _caption(tree, names, current, split), worked, pick)

    notes = [*notes, *unopened(settings.branch, range(len(tree)))]
    outline = partial(cart_solution.outline, nodes, followed if case is None else case)
    steps = range(len(order) + 1 + bool(order))
    return Scene(
        steps,
        frame,
        lead=min(lead, len(order)),
        counter=split_counter(len(order)),
        layout=layout,
        notes=notes,
        outline=outline,
    )


def code(problem: Problem, settings: Settings) -> str:
    return fit_script(problem, settings, *PARAMETERS)


def _caption(tree: Tree, names: Names, node: int | None, split: Bools) -> str:
    if not split.any():
        return at_the_start(tree, names)
    now = tree.pruned(~split)
    score = {"correct": round(now.totals[now.is_leaf].max(axis=1).sum()), "all": tree.n_rows[0]}
    if node is None:
        template = N_("Finished: {leaves} leaves get {correct} of {all} rows right. Below is split 1.")
        return _(template, leaves=now.n_leaves, **score)
    left, right = tree.children(node)
    return _(
        "“{test}” parts {n} rows into {left} and {right}. The tree now gets {correct} of {all} rows right.",
        test=names.question(tree, node),
        n=tree.n_rows[node],
        left=tree.n_rows[left],
        right=tree.n_rows[right],
        **score,
    )


def _worked(nodes: Nodes, current: int | None, step: int) -> list[Worked]:
    if not step:
        return [replace(nodes.measure.line(nodes.group(0)), label=_("All rows"))]
    node = current or 0
    lines = nodes.parting(node).binary_lines(
        _("Best gain within {rows}", rows=nodes.names.where(nodes.tree, node, most=2))
    )
    return [replace(line, ask=False) for line in lines] if current is None else lines
