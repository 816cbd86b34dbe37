import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

from byhand.engine import InputError, LinearRegression
from byhand.engine.linear import assumptions, remedies
from byhand.engine.linear.collinearity import dependences, measure, slide
from byhand.engine.linear.factors import factorise
from byhand.engine.linear.inference import bands, infer, influence
from tests.engine.test_linear import seeds, table


@seeds
def test_inference_matches_statsmodels(seed):
    X, y = table(seed)
    level, robust, intercept = (0.8, 0.95, 0.99)[seed % 3], bool(seed % 2), bool(seed % 5)
    model, design = LinearRegression(intercept).fit(X, y), sm.add_constant(X) if intercept else X
    classical = sm.OLS(y, design).fit(method="qr")
    ours, theirs = infer(model, X, level, robust), classical.get_robustcov_results("HC3") if robust else classical
    assert_allclose([ours.classical, ours.robust], [classical.bse, classical.HC3_se], rtol=1e-8)
    assert_allclose(ours.unscaled, classical.normalized_cov_params.diagonal(), rtol=1e-8)
    assert_allclose([ours.t, ours.p], [theirs.tvalues, theirs.pvalues], rtol=1e-7)
    assert_allclose([ours.low, ours.high], theirs.conf_int(1 - level).T, rtol=1e-7)

    band = bands(model, X + 1, level)
    expected = classical.get_prediction(sm.add_constant(X + 1) if intercept else X + 1).summary_frame(1 - level)
    assert_allclose(band.fitted + band.confidence, expected.mean_ci_upper, rtol=1e-8)
    assert_allclose(band.fitted - band.prediction, expected.obs_ci_lower, rtol=1e-8)

    rows, expected = influence(model, X), classical.get_influence()
    assert_allclose(rows.leverage, expected.hat_matrix_diag, rtol=1e-8)
    assert_allclose(rows.standardised, expected.resid_studentized_internal, rtol=1e-7)
    assert_allclose(rows.cook, expected.cooks_distance[0], rtol=1e-7)
    assert_allclose(rows.durbin_watson, sm.stats.durbin_watson(classical.resid))
    assert_allclose(rows.quantiles, stats.norm.ppf((stats.rankdata(rows.standardised) - 0.5) / len(y)))


def test_a_level_with_one_row_spoils_only_its_own_robust_error():
    X, y = table(0, 30, 2)
    marked = np.column_stack([X, np.arange(30) == 0])
    model, without = LinearRegression().fit(marked, y), LinearRegression().fit(X[1:], y[1:])
    assert_allclose(infer(model, marked).robust, [*infer(without, X[1:]).robust, np.nan])
    assert np.isnan(influence(model, marked).cook).tolist() == [True] + [False] * 29


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[1], [2], [3]], [4, 4, 4], "constant"),
        ([[1, 5, 2], [2, 3, 9]], [1, 2], "4 coefficients fit 2 rows"),
        ([[0.1], [0.2], [0.7]], [0.3, 0.6, 2.1], "exactly"),
    ],
)
def test_inference_without_noise_names_the_cause(X, y, cause):
    with pytest.raises(InputError, match=cause):
        infer(LinearRegression().fit(X, y), np.array(X))


@seeds
def test_collinearity_matches_statsmodels(seed):
    X, y = table(seed, d=2 + seed % 5)
    found = measure(factorise(X, y))
    assert_allclose(found.correlation, np.corrcoef(X.T), atol=1e-12)
    assert_allclose(found.vif, [variance_inflation_factor(sm.add_constant(X), j + 1) for j in range(X.shape[1])])
    assert_allclose(found.condition, np.linalg.cond(stats.zscore(X)))


def test_exact_collinearity_names_its_columns_and_leaves_the_fit_alone():
    X, y = table(5, 40, 3)
    X = np.column_stack([X, X[:, 0] + 2 * X[:, 2], np.full(40, 7.0), 32 + 1.8 * X[:, 0]])
    model = LinearRegression().fit(X, y)
    found = dependences(model.factors_)
    assert [each.column for each in found] == [3, 4, 5]
    assert_allclose([each.constant for each in found], [0, 7, 32])
    assert_allclose([each.weights for each in found], [[1, 0, 2, 0, 0, 0], [0] * 6, [1.8, 0, 0, 0, 0, 0]])
    assert np.isinf(measure(model.factors_).vif).tolist() == [True, False, True, True, True, True]
    for each in found:
        coef, intercept = slide(model.coef_, model.intercept_, each, 10.0)
        assert coef[each.column] == pytest.approx(model.coef_[each.column] + 10)
        assert_allclose(X @ coef + intercept, model.predict(X))


@pytest.mark.parametrize("fault", assumptions.FAULTS)
def test_each_resample_is_an_ordinary_fit(fault):
    trials = assumptions.simulate(fault, 0.7, 15, 5)
    for k, y in enumerate(trials.Y):
        fit = sm.OLS(y, sm.add_constant(trials.x)).fit()
        assert_allclose([trials.intercepts[k], trials.slopes[k]], fit.params)
        assert_allclose(trials.slopes[k] + trials.classical[k], fit.conf_int()[1, 1])
        assert_allclose(trials.slopes[k] + trials.robust[k], fit.get_robustcov_results("HC3").conf_int()[1, 1])


def test_with_nothing_broken_the_theory_holds():
    trials = assumptions.simulate("none", 1, 20, 20_000)
    assert trials.bias == pytest.approx(0, abs=0.005)
    assert trials.spread == pytest.approx(assumptions.NOISE / np.sqrt(20 * trials.x.var()), rel=0.02)
    assert trials.covered(trials.classical) / 20_000 == pytest.approx(0.95, abs=0.005)
    for fault in assumptions.FAULTS:
        assert_allclose(assumptions.simulate(fault, 0, 20, 50).Y, trials.Y[:50])


@pytest.mark.parametrize("rho", [0, 0.6, 0.99])
def test_each_remedy_is_the_fit_that_it_names(rho):
    samples = remedies.Samples.draw(25, 3)
    X, y = samples.example(rho)[:, :2], samples.example(rho)[:, 2]
    main = np.linalg.svd(X).Vh[0]
    for remedy, v in {"drop": np.array([1, 0]), "merge": np.array([1, 1]), "pca": main}.items():
        assert_allclose(samples.fit(rho, remedy).coefs[0], v * sm.OLS(y, X @ v).fit().params, atol=1e-12)
    assert_allclose(samples.fit(rho).coefs[0], sm.OLS(y, X).fit().params)
    assert_allclose(samples.fit(rho, "ridge", 3).coefs[0], np.linalg.solve(X.T @ X + 3 * np.eye(2), X.T @ y))


@pytest.mark.parametrize(("remedy", "n"), [("none", 20), ("rows", 20 * remedies.MORE_ROWS)])
def test_the_swing_is_what_the_vif_predicts(remedy, n):
    swing, vif = remedies.Samples.draw(20, 20_000).fit(0.9, remedy), 1 / (1 - 0.9**2)
    assert_allclose(swing.mean, remedies.TRUTH, atol=0.015)
    assert_allclose([*swing.variance, swing.alike, swing.broken], np.array([vif, vif, 2, 2 * vif]) / (n - 3), rtol=0.04)
