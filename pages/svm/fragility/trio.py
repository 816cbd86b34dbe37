"""Logistic regression, a linear SVM and a tree, fitted before and after the data is damaged."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats, Labels
from byhand.engine.base import surface
from byhand.engine.svm import SVC, LogisticRegression
from byhand.engine.trees import DecisionTreeClassifier
from byhand.figures import DataPlot
from byhand.figures.svm import plane, straight
from byhand.figures.theme import INK, MODEL
from byhand.i18n import _
from byhand.lab import Problem, Settings, Worked
from byhand.lab.script import arguments

from ..common import TOLERANCE, line_of, linear_svm
from ..working import accuracy_line

DEPTH = 3


@dataclass(frozen=True)
class Trio:
    """The models see each point multiplied by `stretch`."""

    logistic: LogisticRegression
    svm: SVC
    tree: DecisionTreeClassifier
    stretch: Floats = field(default_factory=lambda: np.ones(2))

    @classmethod
    def fit(cls, Z: Floats, y: Labels, C: float, for_tree: tuple[Floats, Labels] | None = None) -> "Trio":
        tree = DecisionTreeClassifier(max_depth=DEPTH).fit(*for_tree or (Z, y))
        return cls(LogisticRegression(C=C).fit(Z, y), linear_svm(Z, y, C), tree)

    @property
    def lines(self) -> list[tuple[Floats, float]]:
        """Of logistic regression and the SVM, for points that are not stretched."""
        return [(w * self.stretch, b) for w, b in (line_of(self.logistic), line_of(self.svm))]

    def predict(self, Z: Floats) -> Labels:
        return np.array([model.predict(Z * self.stretch) for model in (self.logistic, self.svm, self.tree)])

    def tree_regions(self, xs: Floats, ys: Floats) -> Floats:
        shares = surface(self.tree, xs * self.stretch[0], ys * self.stretch[1])
        return (shares[..., 1] > shares[..., 0]).astype(np.float64)


def undamaged(problem: Problem, C: float) -> Trio:
    return problem.cached(("undamaged", C), lambda: Trio.fit(problem.Z, problem.y, C))


def pictures(problem: Problem, before: Trio, after: Trio) -> list[DataPlot]:
    """Each model's regions and boundary now, and its boundary before. The tree's legend is for the classes."""
    plots = [
        DataPlot(problem, title, equal=True, aspect=0.8) for title in (_("Logistic regression"), _("SVM"), _("Tree"))
    ]
    xs, ys = plots[0].model_grid
    old: dict[str, Any] = {"dash": "dot", "width": 4}
    for plot, (v, a), (w, b) in zip(plots, before.lines, after.lines, strict=False):
        plot.shade_regions((plane(plot, w, b) > 0).astype(int))
        straight(plot, v, a, [0], MODEL, _("old boundary"), **old)
        straight(plot, w, b, [0], INK, _("new boundary"), width=2)
    tree, regions = plots[2], after.tree_regions(xs, ys)
    tree.shade_regions(regions.astype(int))
    tree.contour(tree.xs, tree.ys, before.tree_regions(xs, ys), [0.5], MODEL, **old)
    tree.contour(tree.xs, tree.ys, regions, [0.5], INK, width=2)
    return plots


def changes(problem: Problem, before: Trio, after: Trio) -> list[int]:
    """For each model, how many of the original rows get another prediction."""
    counts: list[int] = (before.predict(problem.Z) != after.predict(problem.Z)).sum(axis=1).tolist()
    return counts


def change_sentence(counts: Sequence[int], n: int) -> str:
    return _(
        "Predictions changed, of {n}: logistic {a}, SVM {b}, tree {c}.", n=n, a=counts[0], b=counts[1], c=counts[2]
    )


def accuracy_lines(problem: Problem, trio: Trio) -> list[Worked]:
    right = trio.predict(problem.Z) == problem.y
    labels = (
        _("Logistic regression: accuracy on the original table"),
        _("SVM: accuracy on the original table"),
        _("Tree: accuracy on the original table"),
    )
    return [accuracy_line(label, problem.cells, right[j], ask=j == 1) for j, label in enumerate(labels)]


def turn(before: Floats, after: Floats) -> float:
    """The angle between two weight vectors, in degrees, to a hundredth."""
    return round(float(np.degrees(np.arctan2(abs(before[0] * after[1] - before[1] * after[0]), before @ after))), 2)


def trio_script(settings: Settings, damage: Sequence[str], for_tree: str = "X, y", asked: str = "original") -> str:
    """Fits the three models before and after `damage`, the lines of source that change X and y.

    `asked` is the original table as the damaged models see it.
    """
    indented = "\n        ".join(damage)
    return f"""
        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import SVC
        from sklearn.tree import DecisionTreeClassifier

        def fitted(X, y, for_tree):
            logistic = LogisticRegression({arguments(settings, "C")}, solver="newton-cholesky", tol=1e-10).fit(X, y)
            svm = SVC({arguments(settings, "C")}, kernel="linear", tol={TOLERANCE}).fit(X, y)
            tree = DecisionTreeClassifier(max_depth={DEPTH}, random_state=0).fit(*for_tree)
            return {{"logistic": logistic, "svm": svm, "tree": tree}}

        original, labels, before = X, y, fitted(X, y, (X, y))
        {indented}
        result = fitted(X, y, ({for_tree}))
        for name, model in result.items():
            now = model.predict({asked})
            print(name, "changed:", np.sum(now != before[name].predict(original)), "accuracy:", np.mean(now == labels))
    """
