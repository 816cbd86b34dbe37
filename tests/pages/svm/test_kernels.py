"""What the `kernels` lab claims, checked on the data that it claims it of."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand.engine import InputError
from byhand.lab import DataChoice
from byhand.pages.svm import kernels
from byhand.pages.svm.kernels import grid, size
from byhand.pages.svm.kernels.model import fitted
from tests.pages.svm.support import percentages
from tests.support import build, opening, preset, results, script_result


def test_a_narrow_kernel_memorises():
    narrow, wide = preset(kernels.LAB, "An island"), build(kernels.LAB, C=10.0)
    assert len(fitted(narrow.problem, narrow.settings).support_) > 0.9 * len(narrow.problem.y)
    assert percentages(opening(narrow)) == [99] > percentages(opening(wide))
    assert results(opening(narrow))["Held-out accuracy"] < results(opening(wide))["Held-out accuracy"] - 0.05


def test_the_lift_makes_circles_separable():
    run = preset(kernels.LAB, "Circles")
    lifted, flat = percentages(opening(run))
    assert lifted > 95 and flat < 70
    row = int(opening(run).worked[0].label.split()[-1]) - 1
    assert results(opening(run))["Its score"] == pytest.approx(script_result(run)[row], abs=1e-3)


def test_a_high_degree_blows_up():
    run = preset(kernels.LAB, "A high degree")
    gram = script_result(run)
    ratio = gram.max() / np.median(np.abs(gram[np.triu_indices(len(gram), 1)]))
    assert results(opening(run))["Largest entry ÷ typical entry"] == pytest.approx(ratio) and ratio > 10_000


@pytest.mark.parametrize(("kernel", "swept"), [("linear", None), ("poly", "degree"), ("rbf", "gamma")])
def test_the_gram_matrix_sweeps_the_kernels_shape_if_it_has_one(kernel, swept):
    sweep = build(kernels.LAB, mode="gram", kernel=kernel).scene.sweep
    assert (sweep and sweep.control) == swept


def test_rbf_loses_its_lead_among_many_columns():
    run = preset(kernels.LAB, "When linear")
    linear_cost, rbf_cost, lead = results(opening(run)).values()
    assert rbf_cost > 100 * linear_cost and abs(lead) <= 0.02
    assert results(run.scene.frame(1))["RBF's lead in accuracy"] > 0.1
    assert_allclose(script_result(run), size.trial(run.problem, 1.0, 100).right[:, -1].mean(axis=1))


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_kernel_equals_the_inner_product_of_features(kernel):
    run = build(kernels.LAB, mode="trick", kernel=kernel, degree=3)
    direct, *_, summed = opening(run).worked
    assert direct.result == pytest.approx(script_result(run)) == pytest.approx(summed.result, rel=1e-5)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_probes_score_agrees_with_the_script(kernel):
    run = build(kernels.LAB, kernel=kernel, probe=tuple(build(kernels.LAB).problem.X[3]))
    assert results(opening(run))["Score"] == pytest.approx(script_result(run)[3], abs=5e-3)


def test_the_grid_agrees_with_the_script():
    run = build(kernels.LAB, mode="grid")
    right, converged = grid.search(run.problem, run.settings)
    assert converged.all()
    assert_allclose(right / len(run.problem.y_test), script_result(run))
    with pytest.raises(InputError, match="held-out"):
        opening(build(kernels.LAB, DataChoice("moons", holdout=0.0), mode="grid"))
