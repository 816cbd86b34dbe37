"""What the LDA lab, its presets and its questions say, against scikit-learn and plain NumPy."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

import byhand
from byhand.engine import InputError
from byhand.lab import DataChoice
from byhand.lab.summary import remarks
from byhand.pages.projection.lda import LAB
from byhand.pages.projection.lda.classify import scores_for
from tests.desk import Desk
from tests.graph import check_solution
from tests.guide.support import seen
from tests.support import build, check_scene, opening, preset, results, script_result
from tests.sweep import awkward_tables

J = "Fisher's criterion"
ALONG = "Between over within, along "


def accuracies(frame):
    """Of LDA, QDA and naive Bayes."""
    return [int(re.search(r"(\d+)%", panel.title)[1]) for panel in frame.panels]


def overlap(z, y):
    """The share of the rows that the best threshold gets wrong."""
    wrong = ((z > z[:, None]) != y).mean(axis=1)
    return min(wrong.min(), 1 - wrong.max())


def table(rows):
    return pd.DataFrame(rows, columns=["a", "b", "kind"])


def test_no_angle_beats_fishers_and_pcas_is_far_behind():
    run = preset(LAB, "Where PCA")
    X, y, scene = run.problem.Z, run.problem.y, run.scene
    by_angle = {angle: results(scene.frame(step))[J] for step, angle in scene.sweep.values.items()}
    w, u = LinearDiscriminantAnalysis().fit(X, y).coef_[0], PCA().fit(X).components_[0]
    assert max(by_angle, key=by_angle.get) == pytest.approx(np.degrees(np.arctan2(w[1], w[0])) % 180, abs=0.01)
    assert abs(u.sum()) == pytest.approx(2**0.5) and by_angle[45] < max(by_angle.values()) / 10
    assert opening(run).caption == seen("lda-or-pca")[1].caption and opening(run).caption.startswith("PCA's line")
    assert overlap(X @ w, y) <= 0.01 and overlap(X @ u, y) > 0.2


def test_the_line_through_the_means_leaves_an_overlap():
    problem = seen("fisher-direction", 1)[0].problem
    X, y = problem.Z, problem.y
    assert overlap(X @ (X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)), y) > 0.05


def test_zhous_exercise_3_5_shows_the_published_numbers():
    run = preset(LAB, "Zhou")
    frames = [run.scene.frame(step) for step in range(1, 6)]
    assert_allclose([*results(frames[0]).values()], [0.57375, 0.27875, 0.49611111, 0.15422222], atol=1e-8)
    assert_allclose(results(frames[3])["Fisher's direction"], [-0.14650982, -0.73871557], atol=1e-8)
    assert "5 of 17" in frames[4].caption
    assert_allclose(script_result(run)["w"], [-0.14650982, -0.73871557], atol=1e-8)


@pytest.mark.parametrize(("within", "ddof", "towards", "sign"), [("n", 0, "first", -1), ("n-1", 1, "second", 1)])
def test_the_conventions_change_the_direction_as_they_say(within, ddof, towards, sign):
    melons = DataChoice("watermelon-measured", drawn=("density", "sugar"))
    run = build(LAB, melons, mode="fisher", scale=False, within=within, towards=towards)
    first, second = (run.problem.X[run.problem.y == k] for k in (0, 1))
    w = sign * np.linalg.solve(np.cov(first.T, ddof=ddof) + np.cov(second.T, ddof=ddof), second.mean(0) - first.mean(0))
    assert_allclose(results(opening(run))["Fisher's direction"], w)
    assert_allclose(script_result(run)["w"], w)
    wrong = (run.problem.X @ w * sign > sign * w @ (first.mean(0) + second.mean(0)) / 2) != run.problem.y
    assert f"{wrong.sum()} of 17" in run.scene.frame(5).caption


def test_the_derivations_condition_holds_at_fishers_angle_alone():
    trial = seen("fisher-direction")[1]
    w = results(build(LAB, DataChoice("parallel", n=30), mode="derive").scene.frame(8))["Fisher's direction"]
    best = build(LAB, mode="derive", angle=float(np.degrees(np.arctan2(w[1], w[0])))).scene
    assert np.abs(trial.worked[0].result).max() > 1 > 1e-8 > np.abs(best.frame(6).worked[0].result).max()
    assert results(best.frame(4))[J] == pytest.approx(results(best.frame(9))["Largest criterion"])


def test_units_move_pcas_picture_and_not_ldas():
    (run, scaled), raw = seen("lda-or-pca", 1), preset(LAB, "Units")
    for one in (run, raw):
        assert_allclose([*results(opening(one)).values()], [*script_result(one).values()])
    assert results(scaled)[ALONG + "LD1"] > results(scaled)[ALONG + "PC1"] > results(opening(raw))[ALONG + "PC1"]
    for before, after in zip(scaled.panels[0].clouds, opening(raw).panels[0].clouds, strict=True):
        assert_allclose([before["x"], before["y"]], [after["x"], after["y"]], atol=1e-8)
    assert raw.problem.features[np.abs(PCA().fit(raw.problem.X).components_[0]).argmax()] == "proline"


@pytest.mark.parametrize("drawn", [("a", "b"), ("a", "")])
@pytest.mark.parametrize("priors", ["shares", "equal"])
@pytest.mark.parametrize(
    ("model", "peer"),
    [("lda", LinearDiscriminantAnalysis), ("qda", QuadraticDiscriminantAnalysis), ("bayes", GaussianNB)],
)
def test_the_posteriors_are_scikit_learns(model, peer, priors, drawn):
    rng = np.random.default_rng(0)
    kinds = np.repeat([2, 10, 33], [8, 12, 10])  # which sort otherwise as text
    frame = table({"a": rng.normal(kinds % 3), "b": rng.normal(0, 1 + kinds % 3), "kind": kinds})
    probe = (1.0, 0.5)[: 1 + bool(drawn[1])]
    work = byhand.work(
        "lda", frame, mode="classify", model=model, priors=priors, probe=probe, drawn=drawn, target="kind"
    )
    X, options = frame[["a", "b"]].to_numpy()[:, : len(probe)], {"priors": [1 / 3] * 3} if priors == "equal" else {}
    expected = peer(**options).fit(X, kinds).predict_proba([probe])[0]
    asked = {question.label: question.answer for question in work.questions}
    assert_allclose([asked[f"Posterior of class {kind}"] for kind in (2, 10, 33)], expected, rtol=1e-6)
    scores = np.exp([asked[f"Score of class {kind}"] for kind in (2, 10, 33)])
    assert_allclose(scores / scores.sum(), expected, rtol=1e-6)


@pytest.mark.parametrize("model", ["lda", "qda", "bayes"])
def test_the_script_follows_the_conventions(model):
    run = build(LAB, "paper-points", mode="classify", model=model, variance="n-1", priors="equal", probe=(5.0, 4.0))
    assert_allclose(script_result(run), scores_for(run.problem, run.settings).posteriors)
    check_solution(run)


def test_each_classifier_goes_wrong_where_it_is_said_to():
    for frame in (opening(preset(LAB, "Where LDA")), seen("lda-or-qda")[1]):
        linear, quadratic, naive = accuracies(frame)
        assert quadratic > max(linear, naive) + 10
    for frame in (opening(preset(LAB, "Where naive")), seen("lda-or-qda", 1)[1]):
        linear, quadratic, naive = accuracies(frame)
        assert linear >= quadratic > naive + 10
    linear, quadratic, _naive = accuracies(seen("lda-fails")[1])
    assert 35 <= linear <= 65 and quadratic >= 94


@pytest.mark.parametrize("mode", ["fisher", "classify"])
def test_what_is_0_on_paper_shows_no_rounding_noise(mode):
    rows = [(0, 0.1), (0.2, 0.1), (0.1, 0.8)]
    frame = table([(a + shift, b, kind) for kind, shift in (("A", 0), ("B", 0.7)) for a, b in rows])
    answers = np.abs(
        [question.answer for question in byhand.work("lda", frame, mode=mode, probe=(0.4, 0.2), scale=False).questions]
    )
    assert (answers == 0).sum() >= 4 and answers[answers > 0].min() > 1e-9


@pytest.mark.parametrize("settings", [{"mode": "fisher"}, {"mode": "classify", "model": "qda"}])
def test_a_huge_offset_is_not_taken_for_noise(settings):
    check_scene(build(LAB, awkward_tables()["a huge offset"], scale=False, **settings), every_frame=True)


ON_LINES = table([(1, 1, "A"), (2, 2, "A"), (3, 3, "A"), (2, 1, "B"), (3, 2, "B"), (5, 4, "B")])
ONE_MEAN = table([(1, 0, "A"), (-1, 0, "A"), (0, 1, "B"), (0, -1, "B")])
LONE_ROW = table([(1, 0, "A"), (2, 3, "A"), (0, 1, "A"), (5, 5, "B")])


@pytest.mark.parametrize(
    ("frame", "settings", "cause"),
    [
        (ON_LINES, {"mode": "fisher"}, "singular"),
        (ON_LINES, {"mode": "classify"}, "singular"),
        (ONE_MEAN, {"mode": "turn"}, "same mean"),
        (ONE_MEAN, {"mode": "classify", "model": "bayes"}, "“b” is constant in class “A”"),
        (LONE_ROW, {"mode": "fisher", "within": "n-1"}, "“B” has only one row"),
        (LONE_ROW, {"mode": "classify", "model": "qda"}, "“B” has only one row"),
    ],
)
def test_a_refusal_names_its_cause(frame, settings, cause):
    with pytest.raises(InputError, match=cause):
        check_scene(build(LAB, frame, **settings))


def test_a_model_that_cannot_be_fitted_leaves_the_others():
    run = build(LAB, LONE_ROW, mode="classify")
    assert len(opening(run).panels) == 1 and sum("only one row" in note for note in run.scene.notes) == 2


def test_a_wide_table_is_narrowed_and_its_rank_is_told():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 210))).add_prefix("x").assign(kind=["A", "B"] * 6)
    run = build(LAB, frame, mode="project")
    check_scene(run)
    assert "first 200 of the 210" in " ".join(remarks(run)) and "of rank 10" in " ".join(run.scene.notes)


def test_compares_link_chooses_the_model():
    assert Desk("/projection?lab=lda&mode=classify&model=qda&data=iris").run.settings.model == "qda"
