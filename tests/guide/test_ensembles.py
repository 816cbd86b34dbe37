"""What the answers on ensembles claim, from their own links."""

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn.ensemble import GradientBoostingRegressor

from byhand.pages.ensembles.adaboost.derivation import exponential_of
from byhand.pages.ensembles.adaboost.fit import fit_of
from byhand.pages.ensembles.gbdt import fit as gbdt
from byhand.pages.ensembles.stacking.fit import out_of_fold, stack
from byhand.pages.ensembles.xgboost import fit as xgboost
from byhand.pages.ensembles.xgboost.derivation import objective_of
from tests.desk import Desk
from tests.guide.support import seen
from tests.support import build, results


def boosted(question, index=0):
    run, _frame = seen(question, index)
    settings = run.settings
    if run.setup.lab.id == "gbdt":
        return gbdt.fit(run.problem, gbdt.parameters(settings))
    rounds = settings.tree if run.view.id == "splits" else settings.n_estimators
    return xgboost.fit(run.problem, xgboost.parameters(settings, rounds, settings.early_stopping_rounds))


def drawn(panel, name):
    return next(trace for trace in panel.traces + panel.clouds if trace.get("name") == name)


def test_a_bagged_tree_misses_rows_and_a_stack_learns_unequal_weights():
    assert 0.25 < seen("bagging-boosting-stacking", 0)[1].worked[0].result < 0.5
    run, _frame = seen("bagging-boosting-stacking", 2)
    weights = out_of_fold(run.problem, run.settings).model.final_estimator_.coef_[0]
    assert len(weights) == 4 and weights.max() > 2 * weights.min()


def test_a_boosted_tree_needs_the_one_before_but_the_sum_has_no_order():
    fitted = boosted("ensembles-parallel")
    first, second = fitted.rounds[:2]
    np.testing.assert_allclose(-second.g[0], fitted.problem.y - first.after[0], atol=1e-12)
    terms = fitted.model.sum_.terms(fitted.problem.X, slice(None))[..., 0]
    np.testing.assert_allclose(terms[::-1].sum(axis=0) + first.before[0], fitted.rounds[-1].after[0], atol=1e-12)


def test_bagging_lowers_variance_and_boosting_bias():
    run, frame = seen("ensembles-bias-variance", 0)
    tree, stump = (results(build(run.setup.lab, model=name).scene.frame(16)) for name in ("tree", "stump"))
    bagging, boosting = results(frame), results(seen("ensembles-bias-variance", 1)[1])
    assert bagging["Variance of the fits"] < tree["Variance of the fits"] / 2 and bagging["Bias²"] >= tree["Bias²"]
    assert boosting["Bias²"] < stump["Bias²"] / 3


def test_in_sample_the_deep_tree_copies_the_classes_and_is_trusted_most():
    run, _frame = seen("stacking-out-of-fold")
    honest = out_of_fold(run.problem, run.settings)
    leaked = stack(run.problem, honest.model.estimators_, "prefit")
    assert np.array_equal(leaked.table[:, -1], run.problem.y)
    assert leaked.model.final_estimator_.coef_.argmax() == 3 and leaked.held < honest.held


def test_more_trees_overfit_xgboost_and_not_the_forest():
    held = boosted("forest-or-xgboost").held
    assert held.argmin() <= 20 and held[-1] > 1.3 * held.min()
    errors = [panel for panel in seen("forest-or-xgboost", 1)[1].panels if panel.y.title == "error rate"]
    curves = [trace["y"] for trace in errors[0].traces if trace.get("name") and len(trace["y"]) == 200]
    assert curves and all(np.ptp(curve[100:]) < 0.05 and curve[-1] <= curve[:5].mean() for curve in curves)


def test_adaboosts_mistakes_grow_to_half_of_the_weight():
    run, frame = seen("adaboost-reweighting")
    for step in fit_of(run.problem, run.settings).rounds:
        assert np.array_equal(step.updated > step.weights, step.wrong)
        assert step.updated[step.wrong].sum() == pytest.approx(0.5)
    before, after = (panel.clouds[-1]["marker"]["size"] for panel in frame.panels[:2])
    assert (after > before).all()
    assert drawn(seen("adaboost-reweighting", 1)[1].panels[0], "wrong rows")["y"] == pytest.approx([3 / 14, 0.5])


def test_alpha_minimises_the_exponential_loss():
    run, _frame = seen("adaboost-alpha")
    of = exponential_of(run.problem, run.settings)
    least = minimize_scalar(lambda alpha: np.exp(-of.margins - alpha * of.agreement).sum())
    assert seen("adaboost-alpha", 1)[1].worked[0].result == pytest.approx(least.x) == pytest.approx(0.65, abs=0.005)


def test_gbdt_starts_from_the_best_constant_and_at_rate_1_the_start_does_not_matter():
    run, frame = seen("gbdt-start")
    y = run.problem.y
    assert frame.worked[0].result == pytest.approx(minimize_scalar(lambda c: np.sum((y - c) ** 2)).x)
    assert seen("gbdt-start", 1)[1].worked[0].result == pytest.approx(np.median(y))
    chosen = gbdt.parameters(run.settings) | {"learning_rate": 1.0}
    best, zero = (gbdt.fit(run.problem, chosen | {"init": init}).rounds[-1].after for init in (None, "zero"))
    np.testing.assert_allclose(best, zero, atol=1e-10)


def test_each_step_of_the_tree_is_its_leafs_mean_residual():
    fitted = boosted("gbdt-residuals")
    step = fitted.rounds[1]
    residuals = fitted.problem.y - step.before[0]
    means = [residuals[step.leaf[0] == leaf].mean() for leaf in np.unique(step.leaf)]
    heights = np.unique(drawn(seen("gbdt-residuals")[1].panels[0], "tree 2")["y"])
    assert heights == pytest.approx(sorted(means))


@pytest.mark.parametrize(
    ("question", "index"), [("gbdt-residuals", 0), *(("gbdt-negative-gradient", i) for i in (0, 1))]
)
def test_what_a_tree_fits_is_the_negative_gradient(question, index):
    fitted = boosted(question, index)
    step, model = fitted.rounds[1], fitted.model
    target = model.targets(fitted.problem.y, len(fitted.problem.y))
    slope = (model.loss_(target, step.before + 1e-7) - model.loss_(target, step.before - 1e-7)) / 2e-7
    np.testing.assert_allclose(step.g[0], slope, atol=1e-6)


def test_xgboost_without_a_penalty_is_gbdt_for_the_squared_error():
    ours, plain = boosted("xgboost-or-gbdt", 1), boosted("xgboost-or-gbdt", 2)
    np.testing.assert_allclose(ours.training, plain.training)
    X, y = ours.problem.X, ours.problem.y
    theirs = GradientBoostingRegressor(n_estimators=12, learning_rate=0.3, max_depth=2).fit(X, y)
    np.testing.assert_allclose(ours.rounds[-1].after[0], theirs.predict(X), atol=1e-9)


def test_the_parabola_is_nearer_than_the_tangent_and_exact_for_the_squared_error():
    names = ("true loss", "tangent, from g", "parabola, from g and h")
    true, tangent, parabola = (drawn(seen("xgboost-second-order")[1].panels[0], name)["y"] for name in names)
    assert np.sum(np.abs(parabola - true) < 0.05) > 2 * np.sum(np.abs(tangent - true) < 0.05)
    true, _tangent, parabola = (drawn(seen("xgboost-second-order", 1)[1].panels[0], name)["y"] for name in names)
    np.testing.assert_allclose(parabola, true, atol=1e-12)


def test_gamma_prunes_and_lambda_changes_the_split():
    assert "pruned away" in seen("xgboost-penalty")[1].caption
    heavy = boosted("xgboost-penalty", 1).rounds[0].grown
    light = boosted("xgboost-or-gbdt").rounds[0].grown
    assert (heavy.feature[0], light.feature[0]) == (1, 0)
    assert np.ptp(heavy.n_rows[heavy.children(0)]) < 10 < np.ptp(light.n_rows[light.children(0)])
    assert np.abs(heavy.value[heavy.children(0)]).max() < 0.4


def test_the_leaf_weight_is_the_lowest_point_of_its_rows_parabolas():
    run, frame = seen("xgboost-leaf-weight", 1)
    of = objective_of(run.problem, run.settings)
    for leaf, line in zip(of.leaves, frame.worked, strict=True):
        g, h = of.g[leaf.rows], of.h[leaf.rows]
        least = minimize_scalar(lambda w, g=g, h=h: np.sum(g * w + h * w**2 / 2) + w**2 / 2)
        assert line.result == pytest.approx(least.x)


def test_the_gain_is_half_of_the_librarys_less_gamma():
    library = pytest.importorskip("xgboost")
    run, frame = seen("xgboost-gain", 1)
    model = library.XGBClassifier(n_estimators=1, max_depth=1, gamma=20, tree_method="exact")
    reported = model.fit(run.problem.X, run.problem.y).get_booster().trees_to_dataframe().Gain[0]
    assert frame.worked[0].result == pytest.approx(reported / 2 - 10, rel=1e-5) == pytest.approx(23.23, abs=0.005)


def test_gamma_and_early_stopping_hold_the_held_out_loss_down():
    free, priced, stopped = (boosted("xgboost-overfitting", index).held for index in range(3))
    assert (free[-1], priced[-1]) == pytest.approx((0.55, 0.36), abs=0.005) and stopped.argmin() == 15


def test_a_smaller_learning_rate_ends_lower():
    fast, slow = (boosted("boosting-shrinkage", index).held for index in range(2))
    assert (fast[-1], slow[-1]) == pytest.approx((0.63, 0.36), abs=0.005) and fast.argmin() < 8


def test_a_tree_splits_only_on_the_columns_that_it_drew():
    trees = [step.tree for step in boosted("xgboost-column-sampling").rounds[:4]]
    assert [set(tree.feature[~tree.is_leaf]) for tree in trees] == [{1}, {1}, {1}, {0}]


def test_missing_values_go_where_they_gain_most():
    _run, frame = seen("xgboost-missing")
    left, right = (np.nanmax(drawn(frame.panels[1], f"heat, missing go {side}")["y"]) for side in ("left", "right"))
    assert "to the right" in frame.caption and 2 * left < right and "missing" in frame.panels[0].x.ticks.values()


def test_a_columns_scan_needs_no_other_column_and_bins_lose_little():
    _run, both = seen("xgboost-parallel")
    alone = Desk("/ensembles?lab=xgboost&mode=splits&data=moons&noise=0.3&columns=x2").run.scene.frame(1)
    np.testing.assert_allclose(drawn(both.panels[1], "x2")["y"], drawn(alone.panels[1], "x2")["y"])
    assert 0.85 < seen("xgboost-parallel", 1)[1].worked[0].result / both.worked[0].result < 1
