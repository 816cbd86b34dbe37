"""What the answers on logistic regression and the SVM claim, from where their links lead."""

import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand.engine import InputError
from byhand.engine.svm import SVC
from byhand.lab.run import Run
from byhand.pages.svm import margins
from byhand.pages.svm.common import line_of, linear_svm
from byhand.pages.svm.dual.solving import solve
from byhand.pages.svm.dual.widest import separating_lines
from byhand.pages.svm.kernels.model import fitted
from byhand.pages.svm.kernels.size import trial
from byhand.pages.svm.logistic.fit import fitted as logistic_fit
from tests.guide.support import seen
from tests.support import opening, results


def numbers(frame):
    return [line.result for line in frame.worked]


def with_values(run, **values):
    return Run(replace(run.setup, values={**run.setup.values, **values}))


def fits_at(question, index=0):
    run = seen(question, index)[0]
    return run.problem, margins.fit(run.problem, run.settings.C)


def percentages(frame):
    return [float(found) for found in re.findall(r"([\d.]+)%", frame.caption)]


def test_the_score_is_the_log_odds():
    score, p = numbers(seen("score-to-probability")[1])
    assert score == pytest.approx(np.log(p / (1 - p)))


def test_the_log_loss_is_minus_the_mean_log_likelihood():
    (likelihood,), (_one, mean) = (numbers(seen("log-loss-origin", k)[1]) for k in (0, 1))
    assert mean == pytest.approx(-np.log(likelihood) / 20)


def test_the_chain_rule_leaves_the_error():
    product, error = numbers(seen("logistic-gradient")[1])
    assert product == pytest.approx(error)


def test_softmax_makes_probabilities_of_negative_scores():
    (bars,) = seen("softmax")[1].panels[1].traces
    assert sum("s = −" in text for text in bars["text"]) == 2
    assert bars["y"].min() > 0 and bars["y"].sum() == pytest.approx(1)


def test_the_odds_ratio_is_the_same_from_every_row():
    run, frame = seen("odds-ratio")
    problem, model = run.problem, logistic_fit(run.problem, np.inf)

    def ratios(step):
        before, after = (model.predict_proba(problem.scaler.apply(X)) for X in (problem.X, problem.X + step))
        return after[:, 1] / after[:, 0] / (before[:, 1] / before[:, 0])

    assert_allclose(ratios([1, 0, 0, 0]), results(frame)["Odds ratio"])
    assert_allclose(ratios([1, 0, 0, 0]), 2, atol=0.4)
    assert_allclose(ratios([0, 0, 0, 1]), 1, atol=0.02)


def test_squared_error_stalls_and_is_not_convex():
    frame = seen("why-not-squared-error")[1]
    (cross_entropy, squared), (_pull, weak_pull, bulge) = percentages(frame), numbers(frame)
    assert cross_entropy > 75 and squared < 50 and weak_pull < 0.01 and bulge > 0


@pytest.mark.parametrize("question", ["logistic-or-svm", "support-vector"])
def test_the_support_vectors_alone_give_the_same_svm_but_another_logistic_line(question):
    problem, fits = fits_at(question)
    kept = fits.svm.support_
    fewer = margins.fit(replace(problem, X=problem.X[kept], y=problem.y[kept]), fits.svm.C)
    assert_allclose(np.append(*line_of(fewer.svm)), np.append(*line_of(fits.svm)), atol=1e-5)
    assert np.abs(fewer.logistic.coef_ - fits.logistic.coef_).max() > 0.2
    assert set(np.flatnonzero(fits.svm_margins < 0.999)) <= set(kept)


def test_hard_soft_and_kernel_each_show_what_they_add():
    hard, soft, curved = (seen("svm-in-a-minute", k)[1] for k in range(3))
    has_slack = [any(trace.get("name") == "slack ξ" for trace in frame.panels[0].traces) for frame in (hard, soft)]
    assert has_slack == [False, True] and percentages(curved)[0] > percentages(curved)[1]


def test_the_widest_margin_survives_the_most_noise():
    run, frame = seen("why-maximum-margin")
    *others, widest = separating_lines(run.problem, np.inf).distances.min(axis=1)
    assert len(others) == 5 and max(others) < widest == pytest.approx(numbers(frame)[0])
    plain, doubled = numbers(seen("why-maximum-margin", 1)[1])
    assert plain == doubled


def test_the_hinge_has_three_regimes():
    fits = fits_at("hinge-regimes")[1]
    slack = fits.svm.machines_[0].solution.slack
    assert [(slack > 1).sum(), ((slack > 1e-5) & (slack < 1)).sum(), (slack < 1e-5).sum()] == [3, 8, 69]
    assert len(fits.svm.support_) == 13


def test_a_larger_c_narrows_the_margin_and_lowers_the_slack():
    soft, strict = (fits_at("svm-larger-c", k)[1].svm for k in (0, 1))
    assert np.linalg.norm(soft.coef_) < np.linalg.norm(strict.coef_)
    assert soft.machines_[0].solution.slack.sum() > strict.machines_[0].solution.slack.sum()
    assert len(soft.support_) > 80 / 2 and len(strict.support_) < 80 / 5


def test_only_an_outlier_on_the_right_side_is_harmless():
    run, wrong = seen("svm-outliers", 1)
    frames = seen("svm-outliers")[1], wrong, opening(with_values(run, C=0.01))
    right_side, wrong_side, softer = (float(re.findall(r"([\d.]+)°", frame.caption)[1]) for frame in frames)
    assert right_side == 0 and wrong_side > 15 and softer < 5


def test_a_column_of_small_numbers_is_ignored():
    run, frame = seen("svm-standardise")
    usual, shrunk = (linear_svm(run.problem.Z * [k, 1], run.problem.y, 1).coef_[0] * [k, 1] for k in (1, 0.001))
    assert usual[0] / usual[1] > 1 and abs(shrunk[0] / shrunk[1]) < 1e-4 and frame.caption.endswith("tree 0.")


def test_an_svm_refuses_blanks_and_suffers_from_a_bad_filling():
    logistic, svm, tree = numbers(seen("svm-missing-values")[1])
    assert max(logistic, svm) < 0.8 and tree > 0.9
    with pytest.raises(InputError):
        SVC().fit([[0, np.nan], [1, 1]], [0, 1])


def test_the_derivation_ends_at_li_hangs_answer():
    scene = seen("derive-svm", 1)[0].scene
    assert_allclose(np.append(numbers(scene.frame(13)), numbers(scene.frame(14))), [0.5, 0.5, -2])


def test_the_dual_needs_only_inner_products_and_closes_the_gap():
    run, frame = seen("why-the-dual", 1)
    turned = linear_svm(run.problem.Z @ [[0.6, 0.8], [-0.8, 0.6]], run.problem.y, 1)
    assert_allclose(turned.machines_[0].solution.alpha, solve(run.problem, 1.0).steps[-1].alpha, atol=1e-4)
    assert results(frame)["Duality gap"] == 0


def test_kkt_sorts_the_points_into_three_kinds():
    best = solve(seen("kkt-conditions")[0].problem, 1.0).steps[-1]
    inside, beyond = best.margins < 1 - 1e-6, best.margins > 1 + 1e-6
    assert set(best.alpha[inside]) == {1} and set(best.alpha[beyond]) == {0} and best.free[~inside & ~beyond].any()


def test_a_lift_separates_the_rings():
    lifted, flat = percentages(seen("why-kernels")[1])
    assert lifted > 95 and flat < 70


@pytest.mark.parametrize("index", [0, 1])
def test_the_kernel_is_the_inner_product_of_features(index):
    direct, *_, summed = numbers(seen("kernel-trick", index)[1])
    assert summed == pytest.approx(direct, rel=1e-5)


def test_two_feature_maps_give_one_kernel():
    turned, usual = seen("feature-map-unique")[1], seen("kernel-trick")[1]
    assert_allclose([*numbers(turned), *numbers(usual)], 4.41)
    assert not np.allclose(*(sorted(row[-1] for row in frame.panels[1].rows) for frame in (turned, usual)))


def test_a_large_gamma_memorises_and_a_small_one_is_nearly_linear():
    (narrow, frame), (wide, _frame) = (seen("svm-larger-gamma", k) for k in (0, 1))
    assert len(fitted(narrow.problem, narrow.settings).support_) > 0.9 * 150 and percentages(frame) == [99]
    assert results(frame)["Held-out accuracy"] < results(opening(with_values(narrow, gamma=1.0)))["Held-out accuracy"]
    Z = wide.problem.Z
    agree = fitted(wide.problem, wide.settings).predict(Z) == linear_svm(Z, wide.problem.y, 0.2).predict(Z)
    assert agree.mean() > 0.97


def test_rbf_leads_with_few_columns_and_many_rows():
    linear, rbf = trial(seen("which-kernel")[0].problem, 1.0, 2).right.mean(axis=2)
    linear_cost, rbf_cost, lead = numbers(seen("which-kernel", 1)[1])
    assert (np.diff(rbf - linear) > 0).all() and abs(lead) <= 0.02 and rbf_cost > 100 * linear_cost


def test_one_vs_rest_leaves_far_more_undecided_than_one_vs_one():
    (scores,) = (trace["x"] for trace in seen("svm-multiclass")[1].panels[1].traces if trace["type"] == "bar")
    unclaimed, tied = percentages(seen("svm-multiclass", 1)[1])
    assert len(scores) == 3 and scores.max() < 0 and unclaimed > 25 and 0 < tied < 1


def test_a_smaller_c_mends_overfitting():
    run, frame = seen("svm-overfitting")
    (trained, held), (softer_trained, softer_held) = numbers(frame), numbers(opening(with_values(run, C=1.0)))
    assert (held, softer_held) == (0.82, 0.96) and trained > softer_trained


def test_a_kernel_svm_is_sparse_and_accurate_but_dear():
    run, frame = seen("svm-strengths")
    assert len(fitted(run.problem, run.settings).support_) / 150 == pytest.approx(1 / 3, abs=0.03)
    linear_cost, rbf_cost, _lead = numbers(seen("svm-strengths", 1)[1])
    assert results(frame)["Held-out accuracy"] == 0.92 and rbf_cost == 80 * linear_cost
