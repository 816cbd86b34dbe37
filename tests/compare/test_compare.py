import io
import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.data
import pytest
from sklearn import metrics as reference

from byhand.compare import curves, predictions, script, traps, views
from byhand.compare.comparison import Comparison
from byhand.compare.entrants import BASELINE
from byhand.compare.explain import explain
from byhand.compare.metrics import METRICS, Predictions, clearly_above
from byhand.compare.study import Study
from byhand.compare.validation import Fitted
from byhand.data import Table, TableError, read_table
from byhand.data.datasets import datasets
from byhand.data.export import to_csv
from byhand.engine.errors import InputError
from byhand.lab import DataChoice, Needs, Scene
from byhand.lab.choice import settle
from tests.support import check_frame
from tests.sweep import awkward_tables

TREE_MODELS = {"tree", "forest", "gbdt", "xgboost", "adaboost"}


def built_in(name):
    return datasets()[name].table(0, 0, 0).frame


def with_gaps(frame, target):
    """A real table with 4% of its feature cells blanked."""
    blank = pd.DataFrame(np.random.default_rng(0).random(frame.shape) < 0.04, frame.index, frame.columns)
    return frame.mask(blank.assign(**{target: False}))


def compared(table, target, task, only=None, folds=5):
    table = table if isinstance(table, Table) else Table(table)
    wish = DataChoice("upload").with_target(task, target)
    comparison = Comparison(
        Study.of(table, settle(wish, Needs(task=task, features=None, text="codes"), table, None), folds)
    )
    for entrant in comparison.waiting:
        if only is None or entrant.id in only:
            comparison.work_out(entrant)
    return comparison


def run_script(comparison, folder, monkeypatch, name="", raw=None):
    exported = script.script(comparison, name, raw)
    (folder / exported.file).write_bytes(
        script.tidy_file(comparison.study) if exported.file == script.TIDY_FILE else raw
    )
    monkeypatch.chdir(folder)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(exported.source, namespace := {"print": lambda *args: None})
    return exported.file, namespace["result"]


REAL = {
    "penguins": (lambda: built_in("penguins"), "sex", "classification"),
    "cars": (lambda: built_in("cars"), "mpg", "regression"),
    "tips": (lambda: with_gaps(plotly.data.tips(), "day"), "day", "classification"),
    "gapminder": (
        lambda: with_gaps(
            plotly.data.gapminder().query("year > 2000").drop(columns=["country", "iso_alpha"]), "lifeExp"
        ),
        "lifeExp",
        "regression",
    ),
    "election": (lambda: with_gaps(plotly.data.election().drop(columns="district"), "total"), "total", "regression"),
}


@pytest.mark.parametrize("name", REAL)
def test_scores_match_the_exported_script(name, tmp_path, monkeypatch):
    load, target, task = REAL[name]
    raw = load().to_csv(index=False).encode()
    comparison = compared(read_table(raw), target, task)
    assert not comparison.refusals
    file, theirs = run_script(comparison, tmp_path, monkeypatch, "mine.csv", raw)
    assert file == "mine.csv" and theirs.keys() == comparison.results.keys() - {"c45"}
    for key, score in theirs.items():
        ours = next(iter(comparison.results[key].scores.values()))
        if abs(ours.mean() - score) > 0.01:
            # Ties and bootstraps go by the seed, so a tree model is held to the script's own spread over seeds.
            assert key in TREE_MODELS
            seeded = [score, *(with_seed(comparison, key, seed, tmp_path, monkeypatch) for seed in range(1, 6))]
            assert abs(ours.mean() - np.mean(seeded)) <= 0.01 + 3 * np.std(seeded, ddof=1), key


def with_seed(comparison, key, seed, folder, monkeypatch):
    entrant, alone = comparison.entrants[key], Comparison(comparison.study)
    vars(alone)["entrants"] = {key: replace(entrant, fixed={**entrant.fixed, "random_state": seed})}
    return run_script(alone, folder, monkeypatch)[1][key]


def test_names_and_values_stay_text_in_the_script(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    nasty = ["'); raise SystemExit #", '"""\\', "$seed {0}", "=1+1"]
    frame = pd.DataFrame(
        {nasty[0]: rng.normal(size=60), nasty[1]: rng.choice(nasty, 60), nasty[2]: rng.choice(nasty[2:], 60)}
    )
    comparison = compared(frame, nasty[2], "classification", only={"logistic"})
    vars(comparison)["entrants"] = {"logistic": comparison.entrants["logistic"]}
    file, theirs = run_script(comparison, tmp_path, monkeypatch)
    assert file == script.TIDY_FILE
    assert theirs["logistic"] == pytest.approx(comparison.results["logistic"].scores["accuracy"].mean())


@pytest.mark.parametrize("name", ["tiny values", "a huge offset"])
def test_the_script_keeps_the_digits_that_trees_need(name, tmp_path, monkeypatch):
    comparison = compared(awkward_tables()[name], "label", "classification", only={"tree"})
    vars(comparison)["entrants"] = {"tree": comparison.entrants["tree"]}
    ours = comparison.results["tree"].scores["accuracy"].mean()
    assert ours > 0.65 and run_script(comparison, tmp_path, monkeypatch)[1]["tree"] == pytest.approx(ours, abs=0.05)


def test_the_script_goes_on_past_a_model_that_scikit_learn_refuses(tmp_path, monkeypatch):
    comparison = compared(awkward_tables()["50 classes"], "label", "classification", only=())
    vars(comparison)["entrants"] = {key: comparison.entrants[key] for key in ("stacking", "knn")}
    assert list(run_script(comparison, tmp_path, monkeypatch)[1]) == ["knn"]


def test_a_second_class_of_one_row_is_refused_by_name():
    with pytest.raises(InputError, match="“rare” has one row only"):
        compared(awkward_tables()["one row in a class"], "label", "classification")


def test_clusterings_match_their_script(tmp_path, monkeypatch):
    comparison = compared(built_in("iris").drop(columns="species"), "", "none")
    theirs = run_script(comparison, tmp_path, monkeypatch)[1]
    for key in ("kmeans", "ward", "average", "single"):
        assert comparison.clusterings[key].silhouette == pytest.approx(theirs[key], abs=0.01)
    check_frame(Scene.still(views.clusters(comparison.clusterings["mixture"])), 0, strict=True)
    assert len(comparison.table("", as_text=True)) == len(predictions.out_of_fold(comparison).columns) - 1 == 5


@pytest.mark.parametrize("seed", range(25))
def test_metrics_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    count = 2 + seed % 3
    y, scores = rng.permutation(np.arange(60) % count), rng.dirichlet(np.ones(count), 12)[rng.integers(12, size=60)]
    said = Predictions(scores.argmax(axis=1), scores, True)
    assert [metric.of(y, said) for metric in METRICS["classification"].values()] == pytest.approx(
        [
            reference.accuracy_score(y, said.predicted),
            reference.balanced_accuracy_score(y, said.predicted),
            reference.f1_score(y, said.predicted, average="macro"),
            reference.roc_auc_score(y, scores[:, 1] if count == 2 else scores, multi_class="ovr"),
            reference.log_loss(y, scores),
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
    scores = comparison.goodness(next(iter(METRICS[task])))
    assert not [key for key in scores if clearly_above(scores[key], scores[BASELINE])]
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
        rows.held_out[-1] == pytest.approx(result.scores["r2"]) and rows.held_out[0].mean() < rows.held_out[-1].mean()
    )
    for frame in (views.importance(study, falls), views.validation(study, result, depth), views.learning(study, rows)):
        check_frame(Scene.still(frame), 0, strict=True)


def test_a_second_file_is_matched_by_name():
    frame = built_in("penguins").dropna()
    comparison = compared(frame, "species", "classification", only=())
    for entrant in comparison.entrants.values():
        fitted = Fitted.on(comparison.study, entrant, entrant.defaults, None)
        new = frame.drop(columns="species").iloc[[0, 200, 320], ::-1].rename(columns=str.upper)
        new = new.assign(SEX=new.SEX.str.upper(), ISLAND=["Atlantis", *new.ISLAND[1:]])
        said, notes = predictions.for_table(fitted, read_table(new.to_csv(index=False).encode()))
        assert [note.values["column"] for note in notes] == ["island"]
        assert (
            entrant.id == BASELINE or said["predicted species"].tolist()[1:] == frame.species.iloc[[200, 320]].tolist()
        )
    with pytest.raises(TableError, match="island"):
        predictions.for_table(fitted, Table(frame.drop(columns="island")))
    with pytest.raises(TableError, match="year"):
        predictions.for_table(fitted, Table(frame.assign(year="late")))


def test_csv_opens_in_excel_and_runs_nothing():
    frame = pd.DataFrame({"=cmd": ["=1+1", "+x", "-", "@a", "-1.5", "+2", "中文", None], "n": -np.arange(8.0)})
    raw = to_csv(frame)
    back = pd.read_csv(io.BytesIO(raw), dtype=str)
    assert raw.startswith(b"\xef\xbb\xbf") and list(back) == ["'=cmd", "n"] and back.n[1] == "-1.0"
    assert back.iloc[:7, 0].tolist() == ["'=1+1", "'+x", "'-", "'@a", "-1.5", "+2", "中文"]
