"""The script of every view: each column's best gain."""

from byhand.lab import Problem, Settings
from byhand.lab.script import arguments

from ..common.cart import imports


def code(problem: Problem, settings: Settings) -> str:
    if any(problem.levels):
        column, gain = "Coded(X[:, [j]], [levels[j]])", "gain[0]"
    else:
        column, gain = "table[:, [j]]", "compute_feature_importances(normalize=False)[0]"
    return imports(problem) + (
        "result = {}  # each column's best gain\n"
        "for j, name in enumerate(features):\n"
        f"    stump = Tree({arguments(settings, 'criterion')}, max_depth=1).fit({column}, y)\n"
        f"    result[name] = float(stump.tree_.{gain})\n"
        "print(result)\n"
    )
