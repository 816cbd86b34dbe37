"""Li Hang's pruning: sibling leaves merge unless the tree's cost would rise."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.trees.textbook_pruning import prune_by_penalty
from byhand.figures.trees import BRANCH
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Number, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.script import literal

from .controls import FAMILY, MULTIWAY_NEEDS
from .evidence import cost_line, leaf_sheet, verdict_sheet
from .textbook import Stage, Way, grow, scene_of, script, splits_left, tree_notes

_WAY = Way(
    splits_after=splits_left,
    if_kept=N_("For {rows}, a leaf would cost more, so the split stays."),
    if_cut=N_("For {rows}, a leaf costs no more, so the split goes."),
)


def scene(problem: Problem, settings: Settings) -> Scene:
    grown = grow(problem, settings, aside=np.arange(0))
    verdicts = list(prune_by_penalty(grown.model.tree_, settings.alpha))
    evidence = partial(_evidence, settings.alpha)
    return scene_of(problem, settings, grown, _WAY, verdicts, evidence, tree_notes(problem, settings, grown))


def _evidence(alpha: float, stage: Stage) -> tuple[list[Sheet], list[Worked]]:
    tree, verdict = stage.tree, stage.verdict
    sheets = [
        verdict_sheet(tree, stage.names, stage.verdicts, bool(verdict), None),
        leaf_sheet(tree, stage.names, stage.split, stage.node),
    ]
    now = tree.pruned(~stage.split)
    if verdict is None:
        return sheets, [cost_line(_("This tree's cost"), now, alpha)]
    closed = tree.pruned(~stage.split | (np.arange(len(tree)) == verdict.node))
    return sheets, [
        cost_line(_("With the split"), now, alpha, verdict.as_split),
        cost_line(_("As a leaf"), closed, alpha, verdict.as_leaf, ask=True),
    ]


def code(problem: Problem, settings: Settings) -> str:
    return script(problem, settings, "prune_by_penalty", literal(settings.alpha))


VIEW = View(
    id="penalty",
    title=N_("Li Hang: leaf penalty"),
    question=N_("If every leaf costs α, which splits are worth keeping?"),
    needs=replace(MULTIWAY_NEEDS, holdout=False),
    default_data=DataChoice("watermelon"),
    controls=(FAMILY, Number("alpha", N_("α, the price of a leaf"), 2.5, 0, 20, 0.1), BRANCH),
    scene=scene,
    code=code,
)
