"""Zhou's two ways judge each split by its accuracy on validation rows."""

import re
import unicodedata
from collections.abc import Callable, Iterable

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.errors import InputError
from byhand.engine.trees.textbook_pruning import Verdict
from byhand.engine.trees.tree import Tree
from byhand.engine.trees.walk import Losses
from byhand.i18n import N_, _
from byhand.lab import Problem, Scene, Settings, Sheet, Worked
from byhand.lab.cells import Cells
from byhand.lab.script import joined, literal, table_source

from ..common.groups import Group, some_of
from ..common.scoring import Tested
from .evidence import answer_sheet, verdict_sheet, without
from .textbook import FIRST, Stage, Way, grow, scene_of, script, tree_notes

# Checked by a model against five public copies, not the book.
ZHOU_VALIDATION = np.array([4, 5, 8, 9, 11, 12, 13]) - 1

Prune = Callable[[Tree, Losses], Iterable[Verdict]]

_RANGE = re.compile(r"(\d{1,9})[-–~](\d{1,9})")


def every_row(problem: Problem) -> Cells:
    """The training rows, then the held-out ones."""
    X, y = np.vstack([problem.X, problem.X_test]), np.append(problem.y, problem.y_test)
    return Cells(problem, X, y, np.append(problem.rows, problem.rows_test))


def set_aside(problem: Problem, said: str) -> Ints:
    """The validation rows, by their place in `every_row`."""
    if said.strip():
        return _rows_meant(problem, said)
    if len(problem.y_test):
        return len(problem.y) + np.arange(len(problem.y_test))
    return ZHOU_VALIDATION if problem.dataset.startswith("watermelon") else np.arange(1, len(problem.y), 3)


def _rows_meant(problem: Problem, said: str) -> Ints:
    """By the user's names for them, or else by their numbers in the table."""
    rows = every_row(problem).rows.tolist()
    places = {problem.row_name(row): i for i, row in enumerate(rows)}
    if not any(name.isdecimal() for name in places):
        places |= {str(row + 1): i for i, row in enumerate(rows)}
    names: list[str] = []
    for piece in (piece.strip(" {}[]()") for piece in re.split("[,，、;；]", said)):
        words = (
            [piece] if piece in places else re.sub(" ?([-–~]) ?", r"\1", unicodedata.normalize("NFKC", piece)).split()
        )
        for word in words:
            span = None if word in places else _RANGE.fullmatch(word)
            numbers = range(int(span[1]), int(span[2]) + 1)[: len(rows) + 1] if span else ()
            names += [*map(str, numbers)] or [word]
    if unknown := [name for name in names if name not in places] or [said] * (not names):
        raise InputError(N_("The validation rows include “{name}”, which is no row in use."), name=unknown[0][:40])
    aside = np.unique([places[name] for name in names])
    if np.isin(np.arange(len(problem.y)), aside).all():
        raise InputError(N_("Every row is a validation row, so none is left to grow the tree on."))
    return aside


def _favoured(problem: Problem, settings: Settings) -> int:
    return problem.classes.index(settings.tie_class)


def validated_scene(problem: Problem, settings: Settings, prune: Prune, way: Way) -> Scene:
    aside = set_aside(problem, settings.validation)
    training = some_of(problem.cells, ~np.isin(np.arange(len(problem.y)), aside))
    family, cells = grow(training, settings, _favoured(problem, settings)), some_of(every_row(problem), aside)
    tested, classes = Tested(family.nodes, cells), np.array(list(family.names.classes))
    losses = Losses.of(family.tree, tested.visits, cells.Y, classes)

    def evidence(stage: Stage) -> tuple[list[Sheet], list[Worked]]:
        split, verdict = stage.split, stage.verdict
        sheets = [
            verdict_sheet(family.nodes, stage, len(aside)),
            answer_sheet(tested, split, stage.node),
        ]
        if verdict is None:
            return sheets, [tested.accuracy_line(_("Accuracy on the validation rows"), split, losses.total(split))]
        return sheets, [
            tested.accuracy_line(_("With the split"), split, verdict.as_split),
            tested.accuracy_line(_("As a leaf"), without(split, verdict.node), verdict.as_leaf, ask=True),
        ]

    notes = _aside_notes(problem, settings.validation, aside) + tree_notes(settings, family)
    if settings.family == "c45" and np.isnan([*problem.X, *problem.X_test]).any():
        notes.append(_("A validation row with a blank is counted in parts."))
    rows = {"training": Group.all_of(training).listed, "validation": Group.all_of(cells).listed}
    givens = [_("The tree is grown on rows {training}, and validated on rows {validation}.", **rows)]
    return scene_of(settings, family, way, list(prune(family.tree, losses)), evidence, notes, givens)


def _aside_notes(problem: Problem, said: str, aside: Ints) -> list[str]:
    if said.strip():
        idle = len(problem.y_test) - np.count_nonzero(aside >= len(problem.y))
        return [_("Held-out rows that are not among the validation rows, and take no part: {n}.", n=idle)] * bool(idle)
    if aside is ZHOU_VALIDATION:
        template = N_("Validation rows: {rows}. This is Zhou's split, as public notes on his book give it.")
        return [_(template, rows=(aside + 1).tolist())]
    if not len(problem.y_test):
        return [_("No rows are held out, so every third row from the second is used for validation.")]
    return []


def validated_script(problem: Problem, settings: Settings, function: str, options: str = "") -> str:
    setup, aside = [], literal(set_aside(problem, settings.validation))
    if not len(problem.y_test):
        setup.append(f"aside = np.isin(np.arange(len(y)), {aside})")
        setup.append("X, y, X_test, y_test = X[~aside], y[~aside], X[aside], y[aside]")
    elif settings.validation.strip():
        setup.append(f"aside = {aside}\nkept = ~np.isin(np.arange(len(y)), aside)")
        setup.append(
            "X, y, X_test, y_test = X[kept], y[kept], np.vstack([X, X_test])[aside], np.append(y, y_test)[aside]"
        )
    if favoured := _favoured(problem, settings):
        setup.append("# Of tied classes, a leaf says the one that sorts first.")
        setup.append(f"y, y_test = (np.where(labels == {favoured}, {FIRST}, labels) for labels in (y, y_test))")
    losses = f"model.losses({table_source(problem, 'X_test')}, y_test){options}"
    accuracy = f"print('accuracy on the validation rows:', model.score({table_source(problem, 'X_test')}, y_test))"
    return joined(script(problem, settings, function, losses, setup), accuracy)
