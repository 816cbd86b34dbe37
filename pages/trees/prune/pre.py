"""Zhou's pre-pruning: a node is split only if that raises the validation accuracy."""

import numpy as np

from byhand.engine.arrays import Bools
from byhand.engine.trees.textbook_pruning import Verdict, pre_prune
from byhand.engine.trees.tree import Tree
from byhand.figures.trees import BRANCH
from byhand.i18n import N_
from byhand.lab import Problem, Scene, Settings, Try, View

from .. import algorithms
from ..common.case import CASE
from .controls import GROWER, MULTIWAY_NEEDS, VALIDATION, ZHOU_EXAMPLE
from .methods import PRE
from .textbook import Way
from .validation import validated_scene, validated_script


def _splits_made(tree: Tree, verdicts: list[Verdict]) -> Bools:
    return np.isin(np.arange(len(tree)), [verdict.node for verdict in verdicts if not verdict.cut])


_WAY = Way(
    splits_after=_splits_made,
    if_kept=N_("For {rows}, splitting raises the accuracy, so the split is made."),
    if_cut=N_("For {rows}, splitting does not raise the accuracy, so growth stops here."),
    rule=N_("From the root down, a split is made only if it raises the accuracy on the validation rows."),
    grows=True,
)


def scene(problem: Problem, settings: Settings) -> Scene:
    return validated_scene(problem, settings, pre_prune, _WAY)


def code(problem: Problem, settings: Settings) -> str:
    return validated_script(problem, settings, "pre_prune")


VIEW = View(
    id="pre",
    title=N_("Zhou: pre-pruning"),
    question=N_("Which splits raise the validation accuracy enough to be made?"),
    needs=MULTIWAY_NEEDS,
    default_data=ZHOU_EXAMPLE,
    controls=(*GROWER, *VALIDATION, CASE, BRANCH),
    tries=(
        Try(
            N_("Zhou's pre-pruning"),
            N_("Splitting on navel lifts validation accuracy from 42.9% to 71.4%. No further split helps."),
        ),
    ),
    explanation=N_(
        "Only those after which the tree gets more of the **validation set** right. **Pre-pruning**, as Zhou Zhihua "
        "works it, chooses each split on the training rows as usual, and then tests it on the validation rows before "
        "making it. If accuracy does not rise, the node stays a leaf.\n\nThat is quick and gives a small tree. But it "
        "is greedy: a split that gains nothing itself may open the way to good ones, so pre-pruning risks "
        "**underfitting**. Rows that guide the pruning no longer give a fair test."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.PRUNING,
    methods=(PRE,),
)
