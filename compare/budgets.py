"""How much of a table each model is given, so that it takes a few seconds over five folds."""

from dataclasses import replace

from byhand.data import Note
from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab.budget import Budget

from .entrants import Entrant
from .study import Study

_CELLS = {  # for those whose time grows fastest with the table
    "logistic": 2_000_000,
    "tree": 2_000_000,
    "perceptron": 1_000_000,
    "adaboost": 600_000,
    "id3": 500_000,
    "c45": 500_000,
    "svm": 400_000,
    "xgboost": 300_000,
    "forest": 300_000,
    "gbdt": 200_000,
    "stacking": 200_000,
}
_REGRESSION_FOREST = 60_000  # its trees are deeper, and each node tries every column
_OVERRUN = 3  # times its cells, for a model that is down to the fewest rows
_MOST_PAIRED = 30  # classes, for a machine on each pair
_MOST_BOOSTED = 1500  # trees: one in each round for each class


def within_budget(entrant: Entrant, study: Study) -> Entrant:
    if entrant.id not in _CELLS:
        return entrant
    classes = len(study.classes)
    cells = _REGRESSION_FOREST if entrant.id == "forest" and not classes else _CELLS[entrant.id]
    budget = Budget(rows=entrant.most_rows, cells=cells)
    room = replace(budget, cells=_OVERRUN * budget.cells).most_width(len(study.y), classes)
    if study.width > room:
        template = N_("Left out: the limit for this model is {most} columns here, and there are {d}.")
        return replace(entrant, refusal=InputError(template, most=room, d=study.width))
    if entrant.id == "svm" and classes > _MOST_PAIRED:
        template = N_("Left out: it needs a machine for each pair of classes, and the limit is {most} classes.")
        return replace(entrant, refusal=InputError(template, most=_MOST_PAIRED))
    entrant = replace(entrant, most_rows=budget.most_rows(study.width, classes))
    return _with_fewer_rounds(entrant, classes) if entrant.id in ("gbdt", "xgboost") else entrant


def _with_fewer_rounds(entrant: Entrant, classes: int) -> Entrant:
    rounds, *others = entrant.controls
    if rounds.default * classes <= _MOST_BOOSTED:
        return entrant
    fewer = replace(rounds, default=_MOST_BOOSTED // classes)
    template = N_("It starts at {rounds} rounds, since each grows a tree for each of the {k} classes.")
    return replace(entrant, controls=(fewer, *others), remark=Note(template, rounds=fewer.default, k=classes))
