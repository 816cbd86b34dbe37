"""The lab that works one of Compare's models: how it is set up for that model, and what still differs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from byhand.compare.comparison import Comparison
from byhand.compare.entrants import Entrant
from byhand.homework.models.matching import nearest, view_for
from byhand.i18n import N_, _, say
from byhand.lab import DataChoice, Lab, View, address
from byhand.lab.brevity import short
from byhand.lab.run import USER_ERRORS, Run, Setup
from byhand.pages import find

from . import choices, labs, opening
from .fits import Fits
from .state import State


@dataclass(frozen=True)
class Counterpart:
    lab: str
    views: tuple[str, ...] = ("",)  # the first that loses least of the table is opened
    values: Mapping[str, Any] = field(default_factory=dict)  # where the lab's default is not Compare's model
    remark: str = ""  # what differs on any table


_STACKED = N_("It also stacks naive Bayes, and its tree has no depth limit.")
_ONE_START = N_("It runs from one start, and Compare keeps the best of 10.")
_OTHER_START = N_("It starts from other points.")
_EVERY_EPOCH = N_("It runs every epoch, and Compare stops once the loss has settled.")
_IN_ORDER = N_("It takes the rows in the table's order, and Compare shuffles them for each pass.")
_EITHER_TASK = {
    "network": Counterpart("networks/backprop", ("train", "columns"), {"activation": "relu"}, _EVERY_EPOCH),
    "knn": Counterpart("bayes-knn/knn"),
    "gbdt": Counterpart("ensembles/gbdt", ("fits",)),
    "xgboost": Counterpart("ensembles/xgboost", ("rounds", "rows")),
}
COUNTERPARTS = {
    "classification": _EITHER_TASK
    | {
        "logistic": Counterpart("svm/logistic", ("score", "softmax", "odds")),
        "bayes": Counterpart("bayes-knn/bayes", ("table",), {"smooth_prior": False, "few_values": False}),
        "lda": Counterpart("projection/lda", ("classify",), {"model": "lda"}),
        "qda": Counterpart("projection/lda", ("classify",), {"model": "qda"}),
        "perceptron": Counterpart(
            "networks/perceptron", ("primal", "exercise"), {"pick": "turn", "scale": True}, _IN_ORDER
        ),
        # Compare's γ is 1 over the number of standardised columns, and this lab has two.
        "svm": Counterpart("svm/kernels", ("boundary",), {"gamma": 0.5}),
        "id3": Counterpart("trees/families", ("one",), {"family": "id3"}),
        "c45": Counterpart("trees/families", ("one",), {"family": "c45"}),
        "adaboost": Counterpart("ensembles/adaboost", ("vote",)),
        "stacking": Counterpart("ensembles/stacking", ("folds",), {"n_neighbors": 5}, _STACKED),
        "tree": Counterpart("trees/grow", ("regions", "columns")),
        "forest": Counterpart("ensembles/forest", ("vote", "importance")),
    },
    "regression": _EITHER_TASK
    | {
        "linear": Counterpart("regression/diagnose", ("coefficients",)),
        "ridge": Counterpart("regression/collinearity", ("paths",), {"penalty": "ridge"}),
        "lasso": Counterpart("regression/collinearity", ("paths",), {"penalty": "lasso"}),
        "tree": Counterpart("trees/regression"),
        "forest": Counterpart("ensembles/forest", ("vote", "importance"), {"max_features": "all"}),
    },
    "none": {
        "kmeans": Counterpart("clustering/kmeans", ("steps",), {"init": "plus-plus"}, _ONE_START),
        "mixture": Counterpart("clustering/mixture", ("steps",), remark=_OTHER_START),
        **{
            linkage: Counterpart("clustering/hierarchical", ("points",), {"linkage": linkage})
            for linkage in ("ward", "average", "single")
        },
    },
}


@dataclass(frozen=True)
class Preview:
    differences: list[str]
    can_open: bool = True


def opened(state: State, comparison: Comparison, entrant: Entrant) -> State:
    """As a link would set the lab up, so that no earlier setting stays, and what was typed can be had back."""
    counterpart, chosen = COUNTERPARTS[comparison.study.task][entrant.id], choices.chosen_table(state)
    assert chosen.choice
    lab, choice = find(counterpart.lab)[1], replace(chosen.choice, holdout=chosen.wish.holdout, pca=False)
    study = comparison.study
    view = view_for(lab, counterpart.views, study.task, study.frame, len(study.classes))
    values = comparison.values_of(entrant)
    own = {one.name: nearest(one, values[one.name]) for one in lab.controls if one.name in values}
    setup = Setup(lab, {"mode": view.id, **counterpart.values, **own}, _drawing_all(choice, view))
    state = replace(state, followed=choice.data).with_lab(lab, upload=None)
    return opening.going_to(opening.with_link(state, lab, address.write(Run(setup, chosen.table))), lab)


def preview(state: State, comparison: Comparison, entrant: Entrant) -> Preview:
    """It is read off the lab as the click would leave it."""

    def work() -> Preview:
        after = opened(replace(state, fits=Fits()), comparison, entrant)
        lab = labs.open_lab(after)
        assert lab
        run = labs.run_of(after, lab)
        try:
            return Preview(
                [*_in_the_model(lab, run, comparison, entrant), *_in_the_data(state, run, comparison, entrant)]
            )
        except USER_ERRORS as error:
            return Preview([say(error)], can_open=False)

    key = (comparison.study, entrant.id, comparison.values_of(entrant), state.points)
    return state.fits.latest("preview", key, work)


def _drawing_all(choice: DataChoice, view: View) -> DataChoice:
    """Left to itself, a lab may draw one column of two."""
    assert view.needs and choice.task and choice.columns
    span = view.needs.span(choice.task)
    return replace(choice, drawn=(*choice.columns, "")) if span and len(choice.columns) <= span[1] else choice


def _in_the_model(lab: Lab, run: Run, comparison: Comparison, entrant: Entrant) -> Iterator[str]:
    values, settings = comparison.values_of(entrant), lab.settings(run.setup.values)
    for control in entrant.controls:
        if control.name not in settings:
            yield _("It goes without “{name}”.", name=_(control.label))
        elif (there := settings[control.name]) != (here := values[control.name]):
            yield _(
                "“{name}” is {there}, the nearest that it has to {here}.", name=_(control.label), there=there, here=here
            )
    if remark := COUNTERPARTS[comparison.study.task][entrant.id].remark:
        yield _(remark)
    if entrant.id == "forest" and comparison.study.seed:
        yield _("It makes other random draws.")


def _in_the_data(state: State, run: Run, comparison: Comparison, entrant: Entrant) -> Iterator[str]:
    study, problem = comparison.study, run.problem
    assert run.choice and run.needs
    if run.choice.data != choices.chosen_table(state).wish.data:
        yield _("It cannot take this table, and shows its own example.")
        return
    used = run.choice.drawn or run.choice.columns or ()
    if set(used) != set(study.frame):
        yield _("It fits on what it draws: {names}.", names=[short(name) for name in used])
    if len(problem.classes) < len(study.classes):
        yield _("It takes two classes: {names}.", names=[short(name) for name in problem.classes])
    if run.needs.text != entrant.encoding and not all(study.table.columns[name].numeric for name in used):
        yield _("It encodes text columns in another way.")
    if np.isnan(problem.X).any():
        yield _("It takes missing cells as they are.")
    if len(problem.y) != len(study.y):
        yield _("It trains on {k} rows, and Compare has {n}.", k=len(problem.y), n=len(study.y))
    if run.setup.edits and problem.editable:
        yield _("It has the points that you edited.")
