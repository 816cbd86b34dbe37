"""The script that grows some of the three trees."""

from collections.abc import Iterable

from byhand.lab import Problem, Settings
from byhand.lab.script import arguments

from .family import TITLES, parameters_of

_CLASSES = {"id3": "ID3Classifier", "c45": "C45Classifier", "cart": "DecisionTreeClassifier"}
_IN_BASE = {
    "2": "",
    "e": ' * (1 if name == "CART" else np.log(2))',
    "10": ' * (1 if name == "CART" else np.log10(2))',
}


def script(problem: Problem, settings: Settings, ids: Iterable[str]) -> str:
    lines = [f"from byhand.engine.trees import Coded, {', '.join(sorted(_CLASSES.values()))}", ""]
    lines += [f"table = {'Coded(X, levels)' if any(problem.levels) else 'X'}", "models = {"]
    for id in ids:
        parameters = parameters_of(settings, id)
        lines.append(f"    {TITLES[id]!r}: {_CLASSES[id]}({arguments(parameters, *parameters)}).fit(table, y),")
    lines += [
        "}",
        "# The columns that each tree splits on, level by level",
        "result = {name: [features[j] for j in model.tree_.feature if j >= 0] for name, model in models.items()}",
        "for name, model in models.items():",
        "    tree = model.tree_",
        f"    gains = tree.gain[~tree.is_leaf]{_IN_BASE[settings.base]}",
        '    print(name, "splits on:", result[name], "gains:", gains)',
        '    print(tree.n_leaves, "leaves, with these shares of the rows:", tree.weight[tree.is_leaf] / len(y))',
    ]
    return "\n".join(lines)
