"""What the PCA lab, its presets and its questions say, against scikit-learn and plain NumPy."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

import byhand
from byhand.engine import InputError
from byhand.lab import Edit
from byhand.pages.projection.pca import LAB
from byhand.pages.projection.pca.analysis import Analysis
from byhand.pages.projection.pca.matrix import matrices
from tests.desk import Desk
from tests.graph import check_appear, check_solution
from tests.guide.support import seen
from tests.support import build, check_scene, opening, preset, results

RNG = np.random.default_rng(0)


def eigen_of(run):
    return Analysis.of(run.problem, run.settings).eigen


def bars(panel):
    return next(trace["x"] for trace in panel.traces if trace["type"] == "bar")


def test_no_line_beats_the_first_component_and_kept_and_lost_make_the_total():
    run = build(LAB)
    lines = [results(run.scene.frame(step)) for step in run.scene.steps]
    kept, lost = (np.array([one[name] for one in lines]) for name in ("Variance kept", "Variance lost"))
    variances = PCA().fit(run.problem.X).explained_variance_
    assert kept.max() == pytest.approx(variances[0]) and kept + lost == pytest.approx(variances.sum())
    winners = [step for step in run.scene.steps if "this is PC1" in run.scene.frame(step).caption]
    assert winners == [kept.argmax() + 1]


def test_the_handle_the_slider_and_the_player_turn_one_line():
    desk = Desk("/projection?lab=pca&data=six-points&towards=6,5")
    assert opening(desk.run).caption.startswith("At 45°")
    desk.step_to(1)
    assert opening(desk.run).caption.startswith("At 0°") and desk.run.settings.towards is None


def test_a_point_that_is_added_moves_the_mean_though_the_scaling_stays():
    run = build(LAB, "six-points", edits=(Edit("add", at=(12.0, 1.0)),), mode="derive", scale=True)
    assert pytest.approx(np.cov(run.problem.Z.T)) == eigen_of(run).S and abs(run.problem.Z.mean(axis=0)[0]) > 0.3
    check_solution(run)


def test_a_ring_has_no_best_line():
    assert eigen_of(preset(LAB, "A ring")).components[0].share < 0.55


def test_two_standardised_columns():
    run = preset(LAB, "Two standardised")
    eigen, r = eigen_of(run), np.corrcoef(run.problem.X.T)[0, 1]
    assert eigen.spectrum.values == pytest.approx([1 + r, 1 - r])
    assert np.abs(eigen.spectrum.vectors) == pytest.approx(0.7071, abs=1e-4)


def test_what_the_loadings_are_said_to_show():
    run = preset(LAB, "Two columns that say")
    loadings, scores = eigen_of(run).loadings, PCA(2).fit_transform(scale(run.problem.X))
    assert loadings[:2] == pytest.approx(np.corrcoef(scores.T, run.problem.X.T)[:2, 2:])
    assert loadings[0, 2:].min() > 0.95 and eigen_of(run).spectrum.vectors[1, 1] ** 2 > 0.8
    general, leaning = eigen_of(build(LAB, mode="loadings")).loadings[:2]
    assert general.min() > 0.6 and (np.outer(leaning[:3], leaning[4:]) < 0).all()


def test_grams_to_kilograms():
    grams, kilograms = seen("pca-scaling")[1].panels, opening(preset(LAB, "Grams")).panels
    assert bars(grams[0])[3] > 0.999 and bars(kilograms[0])[2] > 0.95
    assert bars(grams[1]) == pytest.approx(bars(kilograms[1])) and np.abs(bars(grams[1])).min() > 0.35
    X = preset(LAB, "Grams").problem.X
    assert bars(kilograms[0]) == pytest.approx(PCA().fit(X * [1, 1, 1, 0.001]).components_[0])


def test_li_hang_16_1():
    """The book's vectors and loadings are off by more than their rounding."""
    eigen = matrices(preset(LAB, "Li Hang").settings)[1]
    assert eigen.spectrum.values[:2] == pytest.approx([2.17, 0.87], abs=0.002)
    assert [one.share for one in eigen.components[:2]] == pytest.approx([0.543, 0.218], abs=0.0005)
    assert eigen.cumulative(2).result == pytest.approx(0.761, abs=0.001)
    published = [[0.460, 0.476, 0.523, 0.537], [0.574, 0.486, -0.476, -0.456]]
    assert np.abs(eigen.spectrum.vectors[:2] - published).max().round(3) == 0.006
    assert eigen.loadings[0] == pytest.approx([0.678, 0.701, 0.770, 0.791], abs=0.01)


def test_what_the_questions_say_can_be_seen():
    stretched = results(seen("pca-objective")[1])
    assert stretched["Half the gradient"] == pytest.approx(stretched["Stretched"])
    best = results(seen("pca-objective", 1)[1])
    assert (best["Variance kept"], best["Variance lost"]) == pytest.approx((12, 2))
    run, frame = seen("pca-how-many")
    model = PCA().fit(run.problem.X)
    assert results(frame)["Share of the first 2"] > 0.9 and model.explained_variance_ratio_[2] < 0.03
    layers, two = results(seen("pca-svd")[1]), PCA(2).fit(run.problem.X)
    left = run.problem.X - two.inverse_transform(two.transform(run.problem.X))
    assert layers["Eigenvalue 2"] == pytest.approx(model.explained_variance_[1])
    assert layers["Sum of squares left over"] == pytest.approx(np.square(left).sum())


@pytest.mark.parametrize(("columns", "kept", "scaled"), [(2, 1, False), (2, 1, True), (3, 2, False), (5, 2, True)])
def test_the_solution_has_every_number(columns, kept, scaled):
    X = np.random.default_rng(columns).integers(0, 20, (7, columns)).astype(float)
    mean, sd = X.mean(axis=0), X.std(axis=0, ddof=1) if scaled else 1
    Z = (X - mean) / sd
    model = PCA(kept).fit(Z)
    if scaled and columns == 2:  # the entries are equally large, and scikit-learn leaves the sign to rounding
        model.components_ *= np.sign(model.components_[0, 0])
    expected = {
        "centred": Z,
        "covariance": np.cov(Z.T),
        "eigenvalues": model.explained_variance_,
        "directions": model.components_,
        "scores": model.transform(Z),
        "rebuilt": model.inverse_transform(model.transform(Z)) * sd + mean,
    }
    run = build(LAB, pd.DataFrame(X).add_prefix("x"), mode="steps", kept=kept, scale=scaled)
    check_appear(check_solution(run), expected)


@pytest.mark.parametrize(
    "text",
    [
        "S = [[5, 2], [2, 2]]",
        "5 2\n2 2",
        "Σ = 5 2\n2 2",
        "  a b\na 5 2\nb 2 2",
        "S x1 x2\nx1 5 2\nx2 2 2",
        "S =\n  a b\na 5 2\nb 2 2",
        "协方差矩阵：\n5 2\n2 2",
    ],
)
def test_a_matrix_can_be_typed_in_several_ways(text):
    answers = {one.label: one.answer for one in byhand.work("pca", text, mode="matrix").questions}
    assert (answers["Eigenvalue 1"], answers["Eigenvalue 2"]) == pytest.approx((6, 1))


@pytest.mark.parametrize("S", ["4,0;0,1", "1,0;0,4", "3,0;0,3", "1,2;2,4", "5,-2;-2,2", "2,0;0,0", "1e6,30;30,0.01"])
@pytest.mark.parametrize("correlate", [False, True])
def test_any_2_by_2_matrix_is_worked(S, correlate):
    run = build(LAB, mode="matrix", matrix=LAB.control("matrix").parse(S), correlate=correlate)
    check_scene(run, every_frame=True)
    check_solution(run)


AWKWARD = {
    "wide": RNG.normal(size=(4, 30)),
    "collinear": np.outer([1.0, 2, 4, 7, 8], [0.1, 0.3]),
    "two rows": np.array([[1.0, 2, 3], [2, 5, 1]]),
    "far apart": RNG.normal(size=(9, 2)) * [1e5, 1e-3] + [1e7, 0],
}


@pytest.mark.parametrize("name", AWKWARD)
def test_every_view_takes_an_awkward_table(name):
    frame = pd.DataFrame(AWKWARD[name]).add_prefix("x")
    for view in LAB.views:
        check_scene(build(LAB, frame, mode=view.id))


def test_what_cannot_be_done_or_is_left_out_is_said():
    with pytest.raises(InputError, match="at least 2 numeric columns"):
        opening(build(LAB, pd.DataFrame({"x": [1.0, 2, 4]}), mode="steps"))
    with pytest.raises(InputError, match="not positive semi-definite"):
        opening(build(LAB, mode="matrix", matrix=((1, 2), (2, 1))))
    with pytest.raises(InputError, match="Give one matrix"):
        byhand.work("pca", "S = 5 2 1\n2 2", mode="matrix")
    assert "body_mass_g” alone" in build(LAB, "penguins", mode="variance").scene.notes[-1]
    assert "rank 3" in build(LAB, pd.DataFrame(AWKWARD["wide"]).add_prefix("x"), mode="steps").scene.notes[0]
