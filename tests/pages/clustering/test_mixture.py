"""What the `mixture` lab claims, checked on the data that it claims it of."""

import numpy as np
import pytest

from byhand.pages.clustering import mixture
from byhand.pages.clustering.mixture import kmeans as limit
from byhand.pages.clustering.mixture.fit import fitted
from tests.pages.clustering.support import again, last
from tests.support import build, opening, preset, results, script_result


def fit(run):
    return fitted(run.problem, run.settings)[0]


@pytest.mark.parametrize("kind", mixture.LAB.control("covariance_type").options)
@pytest.mark.parametrize("scale", [True, False])
def test_the_mixture_script_gives_the_same_fit(kind, scale):
    run = build(mixture.LAB, "iris", covariance_type=kind, scale=scale, reg_covar=0.01)
    assert script_result(run)["means"] == pytest.approx(fit(run).model.means_)


def test_a_component_collapses_unless_there_is_a_floor():
    run = preset(mixture.LAB, "Collapse a component")
    assert "collapses component 3" in opening(run).caption
    assert run.problem.scaler.undo(fit(run).model.means_)[2] == pytest.approx([7, 6], abs=0.01)
    assert all(
        fit(again(mixture, "Collapse a component", reg_covar=floor)).model.converged_ for floor in (1e-6, 1e-3, 1)
    )
    assert "Collapsed" in again(mixture, "Collapse a component", reg_covar=1e-6).scene.notes[0]


def test_a_small_shared_variance_gives_k_means():
    run = preset(mixture.LAB, "Harden into k-means")
    assert "200 of 200. Each mean is within 0 of" in last(run).caption and "200 of 200" not in opening(run).caption
    centers = limit.hard(run.problem, run.settings)[0].cluster_centers_
    assert script_result(run)["means"] == pytest.approx(limit.soft(run.problem, centers, 0.5).params.means, abs=2e-3)


def test_a_point_where_the_curves_cross_is_shared_evenly():
    run = preset(mixture.LAB, "One column")
    first, second = (trace for trace in opening(run).panels[0].traces if trace.get("name", "").startswith("π"))
    between = (first["x"] > 2) & (first["x"] < 6)
    crossing = first["x"][between][np.abs(first["y"] - second["y"])[between].argmin()]
    shares = [line.result for line in opening(again(mixture, "One column", probe=(crossing,))).worked[1:]]
    assert shares == pytest.approx([0.5, 0.5], abs=0.03)
    assert np.trapezoid(first["y"] + second["y"], first["x"]) == pytest.approx(1, abs=0.01)


def test_a_high_floor_lowers_the_likelihood_and_the_lab_says_why():
    run = preset(mixture.LAB, "Too high a floor")
    assert any("falls by" in run.scene.frame(step).caption for step in run.scene.steps)
    areas = [np.linalg.det(fit(each).model.covariances_) for each in (run, build(mixture.LAB))]
    assert areas[0].min() > areas[1].max()


def test_likelihoods_and_scores_are_in_the_users_units():
    scaled, raw = (build(mixture.LAB, mode="density", scale=scale, n_components=1) for scale in (True, False))
    assert results(opening(scaled)) == pytest.approx(results(opening(raw)))
    assert "12 of 240" in opening(scaled).caption


@pytest.mark.parametrize("scale", [True, False])
def test_a_spherical_covariance_is_shown_as_its_formula_says(scale):
    run = build(mixture.LAB, "iris", covariance_type="spherical", scale=scale, n_components=1, reg_covar=0.1)
    shown = run.scene.frame(2).worked[-1].result
    assert shown == pytest.approx(1.1 * run.problem.Z.var(axis=0).mean() * np.eye(2))
