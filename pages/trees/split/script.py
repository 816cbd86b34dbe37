"""The script of every view: each column's best gain, and the split on show."""

from collections.abc import Callable

from byhand.lab import Problem, Scene, Settings
from byhand.lab.script import arguments, joined, literal

from ..common.cart import imports
from .search import Search

_IMPURITIES = {"gini": "1 - np.sum(p**2)", "entropy": "-np.sum(p * np.log2(p))"}


def script_of(scene: Callable[[Problem, Settings], Scene]) -> Callable[[Problem, Settings], str]:
    """The view's `scene` says which split is on show."""

    def code(problem: Problem, settings: Settings) -> str:
        return _best_gains(problem, settings) + "\n" + _one_split(problem, settings, scene(problem, settings).opening)

    return code


def _best_gains(problem: Problem, settings: Settings) -> str:
    if any(problem.levels):
        column, gain = "Coded(X[:, [j]], [levels[j]])", "gain[0]"
    else:
        column, gain = "table[:, [j]]", "compute_feature_importances(normalize=False)[0]"
    return imports(problem) + (
        "result = {}\n"
        "for j, name in enumerate(features):\n"
        f"    stump = Tree({arguments(settings, 'criterion')}, max_depth=1).fit({column}, y)\n"
        f"    result[name] = float(stump.tree_.{gain})\n"
        "print('best gains:', result)\n"
    )


def _one_split(problem: Problem, settings: Settings, step: int) -> str:
    test = Search.of(problem, settings).own.left(step - 1)
    left = f"x <= {literal(test.high)}" if test.levels is None else f"np.isin(x, {literal(test.levels)})"
    return joined(f"""
        def impurity(labels):
            p = np.unique(labels, return_counts=True)[1] / len(labels)
            return {_IMPURITIES[settings.criterion]}

        x = X[:, {test.feature}]
        left = {f"({left}) | np.isnan(x)" if test.missing else left}
        children = impurity(y[left]), impurity(y[~left])
        weighted = left.mean() * children[0] + (~left).mean() * children[1]
        print("children:", *children, "weighted:", weighted, "gain:", impurity(y) - weighted)
    """)
