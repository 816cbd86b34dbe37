"""Scores and verdicts where a fold has two or three rows."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom
from sklearn import metrics as reference
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from byhand.compare import curves, traps, views
from byhand.compare.entrants import BASELINE
from byhand.compare.metrics import METRICS, Predictions
from byhand.compare.noise import clearly_above
from byhand.i18n import say
from tests.compare.support import compared

QUICK = {BASELINE, "linear", "logistic", "knn", "tree"}


def line(rows=12, noise=0.0):
    x = np.arange(1.0, rows + 1)
    return pd.DataFrame({"x": x, "y": 3 * x + 1 + np.random.default_rng(0).normal(0, noise, rows)})


def groups(sizes, apart, seed=0):
    y = np.repeat(np.arange(len(sizes)), sizes)
    x = np.random.default_rng(seed).normal(apart * y)
    return pd.DataFrame({"x": x, "y": np.array(list("abc"))[y]})


def standing(comparison, metric):
    return comparison.table(metric, as_text=True).set_index("Model")["Standing"]


@pytest.mark.parametrize(("rows", "noise"), [(10, 0), (12, 0), (12, 3), (20, 5)])
def test_a_line_beats_the_mean_and_scores_as_in_scikit_learn(rows, noise):
    frame = line(rows, noise)
    comparison = compared(frame, "y", "regression")
    said = cross_val_predict(LinearRegression(), frame[["x"]], frame.y, cv=PredefinedSplit(comparison.study.fold))
    scorers = (reference.r2_score, reference.root_mean_squared_error, reference.mean_absolute_error)
    scores = comparison.results["linear"].scores
    assert list(scores.values()) == pytest.approx([score(frame.y, said) for score in scorers], abs=1e-9)
    assert scores["r2"] > 0.9 and not traps.in_the_results(comparison)
    for metric in METRICS["regression"]:
        assert (
            standing(comparison, metric)["Linear regression"] and not standing(comparison, metric)["Baseline: the mean"]
        )


def test_one_far_row_does_not_hide_an_exact_line():
    x = 2.0 ** np.arange(12)
    assert not traps.in_the_results(compared(pd.DataFrame({"x": x, "y": 3 * x + 1}), "y", "regression"))


@pytest.mark.parametrize("sizes", [(6, 6), (9, 3), (5, 4, 3), (20, 20, 20)])
def test_class_scores_match_scikit_learn(sizes):
    frame = groups(sizes, apart=1.5)
    comparison = compared(frame, "y", "classification", only={"logistic"})
    X, y, fold = frame[["x"]], comparison.study.y, comparison.study.fold
    model = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10))
    shares = cross_val_predict(model, X, y, cv=PredefinedSplit(fold), method="predict_proba")
    said, average = shares.argmax(axis=1), "binary" if len(sizes) == 2 else "macro"
    areas = [
        np.mean(
            [
                reference.roc_auc_score(y[fold == f] == k, shares[fold == f, k])
                for f in set(fold[y == k]) & set(fold[y != k])
            ]
        )
        for k in set(y)
    ]
    assert comparison.results["logistic"].scores == pytest.approx(
        {
            "accuracy": reference.accuracy_score(y, said),
            "balanced": reference.balanced_accuracy_score(y, said),
            "f1": reference.f1_score(y, said, average="macro"),
            "auc": np.mean(areas),
            "log_loss": reference.log_loss(y, shares),
            "precision": reference.precision_score(y, said, average=average, zero_division=0 if said.any() else np.nan),
            "recall": reference.recall_score(y, said, average=average),
        },
        abs=1e-4,
        nan_ok=True,
    )
    if min(sizes) >= 5:
        usual = cross_val_score(model, X, y, cv=PredefinedSplit(fold), scoring="roc_auc_ovr")
        assert comparison.results["logistic"].scores["auc"] == pytest.approx(usual.mean())


def test_a_rare_class_does_not_flatter_the_baseline():
    scores = compared(groups((10, 2), 0), "y", "classification", only={BASELINE}).results[BASELINE].scores
    assert (scores["balanced"], scores["auc"]) == (0.5, 0.5) and scores["f1"] == pytest.approx(10 / 22)


@pytest.mark.parametrize("sizes", [(5, 5), (6, 6), (4, 4, 4)])
def test_classes_that_lie_apart_beat_the_baseline_by_every_metric(sizes):
    comparison = compared(groups(sizes, apart=20), "y", "classification")
    assert not traps.in_the_results(comparison)
    assert not any(
        standing(comparison, metric)["Baseline: the commonest class"] for metric in METRICS["classification"]
    )


def test_a_lead_on_too_few_rows_is_called_a_lead():
    (note,) = traps.in_the_results(compared(groups((9, 3), apart=20), "y", "classification"))
    assert "gets 100% right" in say(note) and "gets 75%" in say(note)


@pytest.mark.parametrize("task", METRICS)
def test_noise_is_seldom_said_to_beat_the_baseline(task):
    passed = 0
    for seed in range(60):
        frame = groups((6, 6), 0, seed)
        if task == "regression":
            frame["y"] = np.random.default_rng(100 + seed).normal(size=12)
        comparison, metric = compared(frame, "y", task, only=QUICK), next(iter(METRICS[task]))
        passed += comparison.is_clearly_above(comparison.ranked(metric)[0], BASELINE, metric)
    assert passed <= 6


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (5, 0), (8, 0), (12, 4), (20, 4), (140, 110), (150, 100)])
def test_for_accuracy_the_test_is_mcnemars(wins, losses):
    right = np.repeat([[1, 0], [0, 1], [1, 1]], [wins, losses, 10], axis=0)
    y = np.arange(len(right)) % 2
    first, second = (Predictions(np.where(hits, y, 1 - y)) for hits in right.T)
    mid_p = 2 * (binom.sf(wins, wins + losses, 0.5) + binom.pmf(wins, wins + losses, 0.5) / 2)
    assert clearly_above("accuracy", y, first, second) == (mid_p < 0.01)
    assert not clearly_above("accuracy", y, second, first)


def test_the_curves_agree_with_the_table():
    frame = line(noise=3).assign(idle=np.random.default_rng(1).normal(size=12))
    comparison = compared(frame, "y", "regression", only={"ridge"})
    study, result = comparison.study, comparison.results["ridge"]
    penalties = curves.validation_curve(study, result, float)
    assert study.mean_over_folds(penalties.held_out)[penalties.at == 1] == pytest.approx(result.scores["r2"])
    rows = curves.learning_curve(study, result, float)
    assert len(rows.at) > 3 and study.mean_over_folds(rows.held_out)[-1] > 0.85
    falls = curves.permutation_importance(study, result, float)
    assert abs(study.mean_over_folds(falls)[1]) < 0.1 and 1 < study.mean_over_folds(falls)[0] < 2.5
    assert "Shuffling x" in views.importance(study, falls).caption


def test_a_lead_in_precision_is_not_a_lead_in_recall():
    y = np.arange(200) % 2

    def calling(positives, negatives):
        predicted = (np.arange(200) // 2 < np.where(y, positives, negatives)).astype(int)
        return Predictions(predicted, np.eye(2)[predicted], True)

    wary, eager, silent = calling(40, 1), calling(95, 60), calling(0, 0)
    assert clearly_above("precision", y, wary, eager) and not clearly_above("precision", y, eager, wary)
    assert clearly_above("recall", y, eager, wary) and not clearly_above("recall", y, wary, eager)
    assert not clearly_above("precision", y, wary, calling(41, 2))
    assert np.isnan(METRICS["classification"]["precision"].of(y, silent))
