"""Zhou's post-pruning: a branch of the full tree is cut if that raises the validation accuracy."""

from functools import partial

from byhand.engine.trees.textbook_pruning import post_prune
from byhand.figures.trees import BRANCH
from byhand.i18n import N_
from byhand.lab import Problem, Scene, Settings, Switch, Try, View

from .. import algorithms
from ..common.case import CASE
from .controls import GROWER, MULTIWAY_NEEDS, VALIDATION, ZHOU_EXAMPLE
from .methods import POST
from .textbook import Way, splits_left
from .validation import validated_scene, validated_script

_WAY = Way(
    splits_after=splits_left,
    if_kept=N_("For {rows}, a leaf would be no more accurate, so the branch stays."),
    if_cut=N_("For {rows}, a leaf is more accurate, so the branch goes."),
    rule=N_(
        "From the deepest node up, a branch becomes a leaf only if that raises the accuracy on the validation rows."
    ),
)
_CUTTING_TIES = Way(
    splits_after=splits_left,
    if_kept=N_("For {rows}, a leaf would be less accurate, so the branch stays."),
    if_cut=N_("For {rows}, a leaf is at least as accurate, so the branch goes."),
    rule=N_(
        "From the deepest node up, a branch becomes a leaf unless that lowers the accuracy on the validation rows."
    ),
)
CUT_TIES = Switch("cut_ties", N_("Cut a branch when a leaf is just as accurate"), False, advanced=True)


def scene(problem: Problem, settings: Settings) -> Scene:
    prune = partial(post_prune, cut_ties=settings.cut_ties)
    return validated_scene(problem, settings, prune, _CUTTING_TIES if settings.cut_ties else _WAY)


def code(problem: Problem, settings: Settings) -> str:
    return validated_script(problem, settings, "post_prune", ", cut_ties=True" if settings.cut_ties else "")


VIEW = View(
    id="post",
    title=N_("Zhou: post-pruning"),
    question=N_("Which branches are better replaced by a leaf, judged on the validation set?"),
    needs=MULTIWAY_NEEDS,
    default_data=ZHOU_EXAMPLE,
    controls=(*GROWER, *VALIDATION, CUT_TIES, CASE, BRANCH),
    tries=(
        Try(
            N_("Zhou's post-pruning"),
            N_("Two cuts lift validation accuracy from 42.9% to 71.4%, and more leaves stay than with pre-pruning."),
        ),
    ),
    explanation=N_(
        "Those for which a single leaf gets more of the **validation set** right. **Post-pruning**, here "
        "**reduced-error pruning** as Zhou Zhihua works it, first grows the whole tree. Then it visits the nodes from "
        "the deepest up, and replaces a branch by its commonest training class if accuracy rises.\n\nIt judges a split "
        "with everything below it, so it usually keeps more than pre-pruning and is less likely to underfit. The "
        "price is growing the whole tree first. Rows that guide the pruning no longer give a fair test."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.PRUNING,
    methods=(POST,),
)
