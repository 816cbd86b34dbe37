"""The exported script, against the page."""

import re
import subprocess
import sys
import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.data
import pytest

from byhand.compare import predictions, script, views
from byhand.compare.comparison import Comparison
from byhand.compare.differences import differences
from byhand.data import read_table
from byhand.lab import Scene
from byhand.stage import comparing
from byhand.stage.downloads import download
from byhand.stage.messages.table import OpenFile
from byhand.stage.uploads import Source
from tests import files
from tests.compare.support import built_in, compare_at, compared, desk_with
from tests.desk import Desk
from tests.support import check_frame
from tests.sweep import awkward_tables

SEEDED = {"tree", "forest", "gbdt", "xgboost", "adaboost", "perceptron", "network"}


def with_gaps(frame, target):
    """A real table with 4% of its feature cells blanked."""
    blank = pd.DataFrame(np.random.default_rng(0).random(frame.shape) < 0.04, frame.index, frame.columns)
    return frame.mask(blank.assign(**{target: False}))


def run_script(comparison, folder, monkeypatch, name="", raw=None):
    """The file that it reads, and each model's first score."""
    exported = script.script(comparison, name, raw)
    is_tidy = exported.file == script.TIDY_FILE
    (folder / exported.file).write_bytes(script.tidy_file(comparison.study) if is_tidy else raw)
    monkeypatch.chdir(folder)
    with warnings.catch_warnings(action="ignore"):
        exec(exported.source, namespace := {"print": lambda *args, **options: None})
    main = namespace.get("MAIN")
    return exported.file, {key: scores[main] if main else scores for key, scores in namespace["result"].items()}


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
        if abs(ours - score) > 0.01:
            # Ties and random draws go by the seed, so such a model is held to the script's own spread over seeds.
            assert key in SEEDED
            seeded = [score, *(with_seed(comparison, key, seed, tmp_path, monkeypatch) for seed in range(1, 6))]
            assert abs(ours - np.mean(seeded)) <= 0.01 + 3 * np.std(seeded, ddof=1), key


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
    assert theirs["logistic"] == pytest.approx(comparison.results["logistic"].scores["accuracy"])


@pytest.mark.parametrize("name", ["tiny values", "a huge offset"])
def test_the_script_keeps_the_digits_that_trees_need(name, tmp_path, monkeypatch):
    comparison = compared(awkward_tables()[name], "label", "classification", only={"tree"})
    vars(comparison)["entrants"] = {"tree": comparison.entrants["tree"]}
    ours = comparison.results["tree"].scores["accuracy"]
    assert ours > 0.65 and run_script(comparison, tmp_path, monkeypatch)[1]["tree"] == pytest.approx(ours, abs=0.05)


def test_the_script_goes_on_past_a_model_that_scikit_learn_refuses(tmp_path, monkeypatch):
    comparison = compared(built_in("iris").iloc[46:54], "species", "classification", only=(), folds=2)
    vars(comparison)["entrants"] = {key: comparison.entrants[key] for key in ("stacking", "knn")}
    assert list(run_script(comparison, tmp_path, monkeypatch)[1]) == ["knn"]


def test_clusterings_match_their_script(tmp_path, monkeypatch):
    comparison = compared(built_in("iris").drop(columns="species"), "", "none")
    theirs = run_script(comparison, tmp_path, monkeypatch)[1]
    for key in ("kmeans", "ward", "average", "single"):
        assert comparison.clusterings[key].silhouette == pytest.approx(theirs[key], abs=0.01)
    check_frame(Scene.still(views.clusters(comparison.clusterings["mixture"])), 0, strict=True)
    assert len(comparison.table("", as_text=True)) == len(predictions.out_of_fold(comparison).columns) - 1 == 5


def pasted():
    desk = Desk("/data")
    desk.send("pick", name="pasted", text=files.XY.decode().replace(",", "\t"))
    desk.send("open-pasted")
    desk.enter("target", "y")
    return desk


def corrected():
    desk = desk_with(files.A, "kind")
    desk.send("set-cell", rows_of=desk.state.upload.rows_of, row=0, column="height", text="9.5")
    assert desk.state.upload.corrections
    return desk


def second_sheet():
    desk = desk_with(files.workbook(), "kind", "trial.xlsx")
    desk.enter("sheet", "autumn")
    desk.enter("target", "score")
    return desk


def the_servers_file():
    desk = Desk("/data")
    desk.visit.handle(OpenFile(Source("class.csv", files.XY, is_everyones=True)))
    desk.enter("target", "y")
    return desk


def in_chinese():
    desk = desk_with(files.measurements("高", "宽", "价格", "类别", rows=12), "类别", "我的 表.csv")
    desk.arrive("/compare?lang=zh")
    return desk


DESKS = {
    "an upload": (lambda: desk_with(files.SEMICOLONS, "art"), "mine.csv"),
    "twelve rows, in Chinese": (in_chinese, "我的 表.csv"),
    "no target": (lambda: desk_with(files.A, ""), "mine.csv"),
    "pasted cells": (pasted, script.TIDY_FILE),
    "a corrected table": (corrected, script.TIDY_FILE),
    "a workbook": (second_sheet, script.TIDY_FILE),
    "the server's file": (the_servers_file, script.TIDY_FILE),
    "built-in data": (lambda: Desk("/compare"), script.TIDY_FILE),
}
ALWAYS_THE_SAME = {"baseline", "bayes", "ridge", "qda"}
THE_SAME_ON_THESE = {"logistic", "lda", "svm", "linear", "lasso", "ward", "average", "single"}


def figures(text):
    return [float(figure) for figure in re.findall(r"-?\d[\d.]*(?:e-?\d+)?", text.replace("−", "-"))]


@pytest.mark.parametrize("name", DESKS)
def test_the_downloaded_script_prints_the_pages_table_and_says_why_it_differs(name, tmp_path):
    make, reads = DESKS[name]
    desk = make()
    comparison = compare_at(desk)
    assert comparing.exported_script(desk.state, comparison).file == reads
    file, source = download(desk.state, "compare-script")
    (tmp_path / file).write_text(source, encoding="utf-8")
    data_file, data = download(desk.state, "compare-data")
    (tmp_path / data_file).write_bytes(data)
    done = subprocess.run([sys.executable, file], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")

    reasons = differences(comparison)
    assert all(reason in done.stdout for reason in reasons)
    table = comparison.table(comparing.metric_choice(comparison).default, as_text=True).set_index("Model")
    table = table.drop(columns=["Standing", "Seconds", "Adjusted Rand index with the first"], errors="ignore")
    for key, entrant in comparison.entrants.items():
        assert (key in ALWAYS_THE_SAME) != any(entrant.title in reason for reason in reasons)
        if entrant.peer == "":
            continue
        line = next(line for line in done.stdout.splitlines() if line.startswith(entrant.title + " "))
        printed, shown = (
            figures(line.removeprefix(entrant.title)),
            figures(" ".join(map(str, table.loc[entrant.title]))),
        )
        if key in ALWAYS_THE_SAME | THE_SAME_ON_THESE:
            assert printed[: len(shown)] == pytest.approx(shown, abs=0.0011), key
        else:
            assert printed[0] == shown[0] or ("the page has" in line and printed[-1] == shown[0]), key


def test_stacking_matches_on_fewer_rows_than_scikit_learns_own_folds_take(tmp_path, monkeypatch):
    rng = np.random.default_rng(1)
    frame = pd.DataFrame({"x": rng.normal(size=12) + 2 * (np.arange(12) % 3), "y": list("abc") * 4})
    comparison = compared(frame, "y", "classification", only={"stacking"})
    vars(comparison)["entrants"] = {"stacking": comparison.entrants["stacking"]}
    assert run_script(comparison, tmp_path, monkeypatch)[1] == {
        "stacking": comparison.results["stacking"].scores["accuracy"]
    }
