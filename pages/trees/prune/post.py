"""Zhou's post-pruning: a branch of the full tree is cut if that raises the validation accuracy."""

from byhand.engine.trees.textbook_pruning import post_prune
from byhand.figures.trees import BRANCH
from byhand.i18n import N_
from byhand.lab import Problem, Scene, Settings, Try, View

from .controls import FAMILY, MULTIWAY_NEEDS, ZHOU_EXAMPLE
from .textbook import Way, splits_left
from .validation import validated_scene, validated_script

_WAY = Way(
    splits_after=splits_left,
    if_kept=N_("For {rows}, a leaf would be no more accurate, so the branch stays."),
    if_cut=N_("For {rows}, a leaf is more accurate, so the branch goes."),
)


def scene(problem: Problem, settings: Settings) -> Scene:
    return validated_scene(problem, settings, post_prune, _WAY)


def code(problem: Problem, settings: Settings) -> str:
    return validated_script(problem, settings, post_prune)


VIEW = View(
    id="post",
    title=N_("Zhou: post-pruning"),
    question=N_("Which branches are better replaced by a leaf, judged on the validation set?"),
    needs=MULTIWAY_NEEDS,
    default_data=ZHOU_EXAMPLE,
    controls=(FAMILY, BRANCH),
    tries=(
        Try(
            N_("Zhou's post-pruning"),
            N_("Two cuts lift validation accuracy from 42.9% to 71.4%, and more leaves stay than with pre-pruning."),
        ),
    ),
    scene=scene,
    code=code,
)
