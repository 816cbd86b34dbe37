"""Zhou's two ways judge each split by its accuracy on validation rows."""

from collections.abc import Callable, Iterable

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.trees import Coded
from byhand.engine.trees.textbook_pruning import Verdict
from byhand.engine.trees.tree import Tree
from byhand.engine.trees.walk import Losses
from byhand.i18n import N_, _
from byhand.lab import Problem, Scene, Settings, Sheet, Worked
from byhand.lab.script import joined, literal, table_source

from .evidence import accuracy_line, answer_sheet, verdict_sheet
from .textbook import Stage, Way, grow, scene_of, script, tree_notes

# Model-recalled, and not checked against the book.
ZHOU_VALIDATION = np.array([4, 5, 8, 9, 11, 12, 13]) - 1

Prune = Callable[[Tree, Losses], Iterable[Verdict]]


def set_aside(problem: Problem) -> Ints:
    """The training rows that serve for validation, where no rows are held out."""
    if len(problem.y_test):
        return np.arange(0)
    return ZHOU_VALIDATION if problem.dataset.startswith("watermelon") else np.arange(1, len(problem.y), 3)


def validated_scene(problem: Problem, settings: Settings, prune: Prune, way: Way) -> Scene:
    aside = set_aside(problem)
    grown = grow(problem, settings, aside)
    X = Coded(np.vstack([problem.X_test, problem.X[aside]]), problem.levels)
    y = np.append(problem.y_test, problem.y[aside])
    losses = grown.model.losses(X, y)

    def evidence(stage: Stage) -> tuple[list[Sheet], list[Worked]]:
        verdict = stage.verdict
        sheets = [
            verdict_sheet(stage.tree, stage.names, stage.verdicts, bool(verdict), len(y)),
            answer_sheet(grown.model, stage.names, stage.split, stage.node, X, y, problem.classes),
        ]
        if verdict is None:
            return sheets, [accuracy_line(_("Accuracy on the validation rows"), losses.total(stage.split), len(y))]
        return sheets, [
            accuracy_line(_("With the split"), verdict.as_split, len(y)),
            accuracy_line(_("As a leaf"), verdict.as_leaf, len(y), ask=True),
        ]

    notes = _aside_notes(aside) + tree_notes(problem, settings, grown)
    if settings.family == "c45" and np.isnan([*problem.X, *problem.X_test]).any():
        notes.append(_("A validation row with a blank is counted in parts."))
    return scene_of(problem, settings, grown, way, list(prune(grown.model.tree_, losses)), evidence, notes)


def _aside_notes(aside: Ints) -> list[str]:
    if aside is ZHOU_VALIDATION:
        template = N_("Validation rows: {rows}. This is Zhou's split as model-recalled, not checked against the book.")
        return [_(template, rows=(aside + 1).tolist())]
    if len(aside):
        return [_("No rows are held out, so every third row from the second is used for validation.")]
    return []


def validated_script(problem: Problem, settings: Settings, prune: Prune) -> str:
    setup = []
    if len(aside := set_aside(problem)):
        setup.append(f"aside = np.isin(np.arange(len(y)), {literal(aside)})")
        setup.append("X, y, X_test, y_test = X[~aside], y[~aside], X[aside], y[aside]")
    losses = f"model.losses({table_source(problem, 'X_test')}, y_test)"
    accuracy = f"print('accuracy on the validation rows:', model.score({table_source(problem, 'X_test')}, y_test))"
    return joined(script(problem, settings, prune.__name__, losses, setup), accuracy)
