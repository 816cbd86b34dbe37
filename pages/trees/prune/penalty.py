"""Li Hang's pruning: sibling leaves merge unless the tree's cost would rise."""

from dataclasses import replace
from functools import partial

from byhand.engine.trees.textbook_pruning import Verdict, prune_by_penalty
from byhand.figures.trees import BRANCH
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Number, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.script import literal

from .. import algorithms
from ..common.case import CASE
from ..common.nodes import Nodes
from ..common.sums import Measure
from .controls import GROWER, MULTIWAY_NEEDS
from .evidence import cost_line, leaf_sheet, verdict_sheet, without
from .methods import PENALTY
from .textbook import Stage, Way, grow, scene_of, script, splits_left, tree_notes

_WAY = Way(
    splits_after=splits_left,
    if_kept=N_("For {rows}, a leaf would cost more, so the split stays."),
    if_cut=N_("For {rows}, a leaf costs no more, so the split goes."),
    rule=N_(
        "From the deepest node up, a node whose children are all leaves takes them back unless the cost would rise. "
        "An empty branch counts as a leaf."
    ),
)


def scene(problem: Problem, settings: Settings) -> Scene:
    family = grow(problem.cells, settings)
    per_bit = family.nodes.measure.per_bit
    in_bits = prune_by_penalty(family.tree, settings.alpha / per_bit)
    verdicts = [Verdict(v.node, v.as_split * per_bit, v.as_leaf * per_bit, v.cut) for v in in_bits]
    evidence = partial(_evidence, family.nodes, settings.alpha)
    return scene_of(settings, family, _WAY, verdicts, evidence, tree_notes(settings, family))


def _evidence(nodes: Nodes, alpha: float, stage: Stage) -> tuple[list[Sheet], list[Worked]]:
    split, verdict = stage.split, stage.verdict
    sheets = [verdict_sheet(nodes, stage, None), leaf_sheet(nodes, stage)]
    if verdict is None:
        return sheets, [cost_line(_("This tree's cost"), nodes, split, alpha)]
    return sheets, [
        cost_line(_("With the split"), nodes, split, alpha, verdict.as_split),
        replace(cost_line(_("As a leaf"), nodes, without(split, verdict.node), alpha, verdict.as_leaf), ask=True),
    ]


def code(problem: Problem, settings: Settings) -> str:
    per_bit = Measure("entropy", settings.base).per_bit
    if per_bit == 1:
        return script(problem, settings, "prune_by_penalty", literal(settings.alpha))
    setup = [f"per_bit = {literal(per_bit)}  # the verdicts' costs are in bits: times this, they are the lab's"]
    return script(problem, settings, "prune_by_penalty", f"{literal(settings.alpha)} / per_bit", setup)


VIEW = View(
    id="penalty",
    title=N_("Li Hang: leaf penalty"),
    question=N_("If every leaf costs α, which splits are worth keeping?"),
    needs=replace(MULTIWAY_NEEDS, holdout=False),
    default_data=DataChoice("watermelon"),
    controls=(*GROWER, Number("alpha", N_("α, the price of a leaf"), 2.5, 0, 20, 0.1), CASE, BRANCH),
    explanation=N_(
        "Those that lower the leaves' total entropy by more than $\\alpha$ for each leaf that they add. Li Hang's "
        "**post-pruning** for ID3 and C4.5 scores a tree by $C_\\alpha = \\sum_t N_t H_t + \\alpha |T|$: its misfit on "
        "the training rows, plus a price for its size.\n\nFrom the deepest node up, sibling leaves merge into their "
        "parent unless that cost would rise. The price is a **regularisation** term: a larger $\\alpha$ gives a "
        "smaller tree. No validation set is needed to prune, but one is needed to choose $\\alpha$."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.PRUNING,
    methods=(PENALTY,),
)
