"""“Open its lab” opens the model, or the page says what differs."""

import io
from dataclasses import is_dataclass

import numpy as np
import pandas as pd
import pytest

from byhand.compare.entrants import BASELINE
from byhand.compare.validation import Fitted
from byhand.engine.base import Estimator
from byhand.lab.run import USER_ERRORS
from byhand.stage import comparing, counterparts
from tests import files
from tests.compare.support import built_in, compare_at, desk_with
from tests.desk import Desk

NUMBERS = pd.read_csv(io.BytesIO(files.measurements("a", "b", "price", "kind", rows=60)))
NUMBERS["kind"] = np.where(np.arange(60) % 7 == 0, NUMBERS.kind[::-1], NUMBERS.kind)  # so that the classes overlap
MELONS = built_in("watermelon").select_dtypes(exclude="number")
CHANGED = {"n_estimators": "37", "max_depth": "2", "learning_rate": "0.5", "min_samples_leaf": "3", "C": "5"}
CHANGED |= {"n_neighbors": "9", "alpha": "0.5", "n_clusters": "4", "cv": "3"}


def desk_on(frame, target):
    return desk_with(frame.to_csv(index=False), target)


def open_lab_of(desk, key, **values):
    """The comparison, and what was said beside the button."""
    compare_at(desk, only=())
    for name, text in values.items():
        desk.send("set-parameter", model=key, name=name, text=text)
    comparison = comparing.compared_now(desk.state).comparison
    preview = counterparts.preview(desk.state, comparison, comparison.entrants[key])
    desk.send("open-models-lab", model=key)
    return comparison, preview


def models_in(held):
    """The fitted models in what a lab has cached."""
    if isinstance(held, Estimator):
        yield held
    elif isinstance(held, tuple | list):
        for part in held[:3]:
            yield from models_in(part)
    elif isinstance(held, dict):  # an ensemble's fit, under its size
        yield from models_in(list(held.values()))
    elif is_dataclass(held):
        yield from models_in(getattr(held, "model", None))


SAME = [
    *(
        ("a b kind", key)
        for key in ("logistic", "bayes", "svm", "c45", "adaboost", "tree", "gbdt", "xgboost", "forest")
    ),
    ("a price", "tree"),
    *(("a b price", key) for key in ("gbdt", "xgboost", "forest")),
    *(("a b price kind", key) for key in ("logistic", "bayes", "c45", "tree", "xgboost", "forest")),
]


@pytest.mark.parametrize("changed", [False, True])
@pytest.mark.parametrize(("columns", "key"), SAME)
def test_where_nothing_is_said_to_differ_the_lab_fits_the_same_model(columns, key, changed):
    desk = desk_on(NUMBERS[columns.split()], columns.split()[-1])
    desk.send("choose", name="holdout", lab="", text="0")
    names = compare_at(desk, only=()).entrants[key].defaults
    comparison, preview = open_lab_of(
        desk, key, **{name: CHANGED[name] for name in names if changed and name in CHANGED}
    )
    assert not preview.differences
    entrant, run = comparison.entrants[key], desk.run
    ours = Fitted.on(comparison.study, entrant, comparison.values_of(entrant), None)
    expected = ours.model.response(ours.as_input(ours.fold.X))
    assert run.scene.frame(run.scene.opening)
    theirs = [
        model
        for held in run.problem.cache.kept.values()
        for model in models_in(held)
        if type(model) is type(ours.model)
    ]
    assert any(np.allclose(model.response(run.problem.Z), expected, atol=2e-3) for model in theirs)


@pytest.mark.parametrize("key", ["linear", "ridge", "lasso"])
def test_a_linear_models_lab_has_its_coefficients(key):
    desk = desk_on(NUMBERS[["a", "b", "price"]], "price")
    desk.send("choose", name="holdout", lab="", text="0")
    comparison, preview = open_lab_of(desk, key)
    entrant = comparison.entrants[key]
    ours = Fitted.on(comparison.study, entrant, entrant.defaults, None)
    slope = ours.model.coef_[0] / ours.fold.preparation.scaler.sd[0]
    desk.to_lab("set", settings={"column": "a"})
    scene = desk.run.scene
    results = [line.result for line in scene.frame(scene.opening).worked]
    if key == "linear":
        results = [results[1] * results[2]]  # its working has the standard error and t
    assert not preview.differences and pytest.approx(slope, rel=1e-3) in results


@pytest.mark.parametrize("target", ["kind", "price"])
def test_earlier_settings_and_pasting_do_not_change_the_model(target):
    desk = Desk("/data")
    desk.send("pick", name="pasted", text=NUMBERS[["a", "b", target]].to_csv(index=False))
    desk.send("open-pasted")
    desk.enter("target", target)
    desk.arrive("/bayes-knn?lab=knn")
    desk.enter("metric", "manhattan")
    open_lab_of(desk, "knn", n_neighbors="9")
    settings = desk.run.settings
    assert (settings.metric, settings.n_neighbors, settings.scale) == ("euclidean", 9, True)
    assert desk.run.problem.features == ("a", "b") and desk.run.problem.target == target


def test_a_value_past_the_labs_range_opens_as_the_nearest_and_is_named():
    desk = desk_on(NUMBERS, "kind")
    preview = open_lab_of(desk, "forest", n_estimators="300")[1]
    assert desk.run.settings.n_estimators == 200
    assert preview.differences == ["“Number of trees” is 200, the nearest that it has to 300."]


TABLES = {
    "three classes, text and gaps": lambda: desk_on(built_in("penguins").iloc[3::5], "species"),
    "a number, text and gaps": lambda: desk_on(built_in("penguins").iloc[3::5], "bill_depth_mm"),
    "text alone": lambda: desk_on(MELONS, MELONS.columns[-1]),
    "one column": lambda: desk_on(NUMBERS[["a", "kind"]], "kind"),
    "no target": lambda: desk_on(NUMBERS[["a", "b", "price"]], ""),
    "built-in": lambda: Desk("/compare"),
}


@pytest.mark.parametrize("name", TABLES)
def test_every_entrant_opens_with_its_parameters_and_any_loss_is_named(name):
    desk = TABLES[name]()
    for key in compare_at(desk, only=()).entrants.keys() - {BASELINE}:
        comparison, preview = open_lab_of(desk, key)
        study, entrant, said = comparison.study, comparison.entrants[key], " ".join(preview.differences)
        if not preview.can_open:
            with pytest.raises(USER_ERRORS):
                assert desk.run.scene
            continue
        run = desk.run
        assert run.scene and not desk.state.notices and run.problem.target == study.target
        for control, value in entrant.defaults.items():
            if (key, control) == ("qda", "reg_param"):
                assert "goes without “Regularisation" in said
            else:
                assert run.settings[control] == value and control in {shown.name for shown in run.view.controls}
        assert run.settings.get("linkage", key) == run.settings.get("family", key) == key
        assert ("what it draws" in said) == (set(run.problem.sources) != set(study.frame))
        assert ("two classes" in said) == (run.problem.classes != study.classes)
        assert ("trains on" in said) == (len(run.problem.y) != len(study.y))
