import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as reference

from byhand.compare import curves, traps, views
from byhand.compare.entrants import BASELINE
from byhand.compare.explain import explain
from byhand.compare.metrics import METRICS, Predictions
from byhand.compare.validation import Fitted
from byhand.data.export import to_csv
from byhand.engine.errors import InputError
from byhand.lab import Scene
from tests.compare.support import built_in, compared
from tests.support import check_frame
from tests.sweep import awkward_tables


def test_a_second_class_of_one_row_is_refused_by_name():
    with pytest.raises(InputError, match="“rare” has one row only"):
        compared(awkward_tables()["one row in a class"], "label", "classification")


@pytest.mark.parametrize("seed", range(25))
def test_metrics_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    count = 2 + seed % 3
    y, scores = rng.permutation(np.arange(60) % count), rng.dirichlet(np.ones(count), 12)[rng.integers(12, size=60)]
    said = Predictions(scores.argmax(axis=1), scores, True)
    average = "binary" if count == 2 else "macro"
    assert [metric.of(y, said) for metric in METRICS["classification"].values()] == pytest.approx(
        [
            reference.accuracy_score(y, said.predicted),
            reference.balanced_accuracy_score(y, said.predicted),
            reference.f1_score(y, said.predicted, average="macro"),
            reference.roc_auc_score(y, scores[:, 1] if count == 2 else scores, multi_class="ovr"),
            reference.log_loss(y, scores),
            reference.precision_score(y, said.predicted, average=average, zero_division=0),
            reference.recall_score(y, said.predicted, average=average),
        ]
    )
    y, guess = rng.normal(size=(2, 30))
    theirs = [
        score(y, guess)
        for score in (reference.r2_score, reference.root_mean_squared_error, reference.mean_absolute_error)
    ]
    assert [metric.of(y, Predictions(guess)) for metric in METRICS["regression"].values()] == pytest.approx(theirs)


@pytest.mark.parametrize(("target", "task"), [("species", "classification"), ("body_mass_g", "regression")])
def test_with_shuffled_labels_no_model_beats_the_baseline(target, task):
    frame = built_in("penguins")
    comparison = compared(frame.assign(**{target: np.random.default_rng(0).permutation(frame[target])}), target, task)
    metric = next(iter(METRICS[task]))
    assert not [key for key in comparison.results if comparison.is_clearly_above(key, BASELINE, metric)]
    assert len(traps.in_the_results(comparison)) == 1


def test_a_score_with_no_unit_has_three_decimals():
    table = compared(awkward_tables()["tiny values"], "y", "regression", only={BASELINE}).table("r2", as_text=True)
    assert table["R² in training"][0] == "0.000" and "e−1" in table["RMSE"][0]


def test_preparation_sees_training_rows_only():
    study = compared(built_in("penguins"), "species", "classification", only=()).study
    spoiled = study.frame.copy()
    spoiled.loc[study.fold == 0, ["bill_length_mm", "island"]] = [1e6, "Atlantis"]
    assert np.array_equal(
        study.split(0, "scaled", 999).X, replace(study, frame=spoiled, _folds={}).split(0, "scaled", 999).X
    )


def test_traps_are_named():
    frame = built_in("penguins")
    assert traps.in_the_data(compared(frame, "species", "classification", only=()).study) == []
    frame = pd.concat([frame, frame.head(40)], ignore_index=True)
    frame.loc[[100, 101], "species"] = "Emperor"
    leak, copies, rare = traps.in_the_data(
        compared(frame.assign(tag=frame.species.str[0]), "species", "classification", only=()).study
    )
    assert (leak.values["column"], rare.values["names"]) == ("tag", ["Emperor"]) and 40 < copies.values["n"] <= 80


@pytest.mark.parametrize(
    ("frame", "target", "task"),
    [
        (lambda: built_in("penguins"), "species", "classification"),
        (lambda: built_in("penguins"), "sex", "classification"),
        (lambda: built_in("penguins"), "body_mass_g", "regression"),
        (lambda: built_in("watermelon"), None, "classification"),
    ],
)
def test_every_model_can_be_looked_into(frame, target, task):
    frame = frame().iloc[:: 1 + len(frame()) // 100]
    comparison = compared(frame, target or frame.columns[-1], task, folds=3)
    study = comparison.study
    assert not comparison.refusals
    for result in comparison.results.values():
        fitted = Fitted.on(study, result.entrant, result.values, 0)
        assert np.array_equal(fitted.predict(fitted.fold.X_test).predicted, result.said.predicted[fitted.fold.test])
        frames = [explain(fitted, row) for row in fitted.fold.test[::4]]
        frames.append(
            views.class_errors(study, result, 0, 0.3) if study.classes else views.number_errors(study, result)
        )
        for one in frames:
            check_frame(Scene.still(one), 0)
        assert len(views.worst_rows(study, result)) == min(25, np.sum(result.said.predicted != study.y))


def test_curves_show_what_they_should():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(300, 2)), columns=["noise", "signal"])
    comparison = compared(frame.assign(y=frame.signal + rng.normal(0, 0.5, 300)), "y", "regression", only={"tree"})
    study, result = comparison.study, comparison.results["tree"]
    falls = curves.permutation_importance(study, result, float)
    assert abs(falls[0].mean()) < 0.1 < 1 < falls[1].mean()
    depth, rows = curves.validation_curve(study, result, float), curves.learning_curve(study, result, float)
    assert (
        np.all(np.diff(depth.training.mean(axis=1)) >= 0)
        and 0 < depth.held_out.mean(axis=1).argmax() < len(depth.at) - 1
    )
    assert (
        rows.held_out[-1] == pytest.approx(result.by_fold["r2"]) and rows.held_out[0].mean() < rows.held_out[-1].mean()
    )
    for frame in (views.importance(study, falls), views.validation(study, result, depth), views.learning(study, rows)):
        check_frame(Scene.still(frame), 0, strict=True)


def test_csv_opens_in_excel_and_runs_nothing():
    frame = pd.DataFrame({"=cmd": ["=1+1", "+x", "-", "@a", "-1.5", "+2", "中文", None], "n": -np.arange(8.0)})
    raw = to_csv(frame)
    back = pd.read_csv(io.BytesIO(raw), dtype=str)
    assert raw.startswith(b"\xef\xbb\xbf") and list(back) == ["'=cmd", "n"] and back.n[1] == "-1.0"
    assert back.iloc[:7, 0].tolist() == ["'=1+1", "'+x", "-", "'@a", "-1.5", "+2", "中文"]
