"""Each claim that a regression question makes, from the link that it offers."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.linear_model import QuantileRegressor

from byhand.engine import LinearRegression
from byhand.engine.linear import Ridge
from byhand.engine.linear.collinearity import measure
from byhand.engine.linear.estimators import Experiment
from byhand.pages.regression.collinearity import paths, simulation
from byhand.pages.regression.diagnose import simulate
from byhand.pages.regression.shared import least_squares
from tests.guide.support import seen
from tests.support import results


def trace(plot, name):
    return next(each for each in plot.traces + plot.clouds if each.get("name") == name)


def reference(run):
    return sm.OLS(run.problem.y, sm.add_constant(run.problem.X)).fit(method="qr")


def trials(question, index=0):
    settings = seen(question, index)[0].settings
    return simulate.every_fault(settings.strength, settings.rows, settings.random_state)[settings.fault]


def rivals(question, index=0):
    settings = seen(question, index)[0].settings
    experiment = Experiment.draw(settings.disturbance, settings.rows, 1000, settings.random_state)
    return experiment.estimator("least squares").slopes, experiment.estimator(settings.rival).slopes


def remedied(question, index=0):
    settings = seen(question, index)[0].settings
    samples = simulation.samples(settings.rows, settings.random_state)
    return samples.fit(settings.rho), samples.fit(settings.rho, settings.remedy, settings.ridge_alpha)


def test_least_squares_has_the_least_rss():
    run, frame = seen("least-squares")
    assert results(frame)["Residual sum of squares"] == pytest.approx(reference(run).ssr)
    assert 0 < results(seen("least-squares", 1)[1])["Above the least"] < reference(run).ssr


def test_the_residual_is_perpendicular_to_every_column():
    run, frame = seen("least-squares-geometry")
    assert_allclose([results(frame)[f"Xᵀr, entry {j}"] for j in (1, 2)], 0, atol=1e-10)
    assert abs(LinearRegression(False).fit(run.problem.X, run.problem.y).solution_.residuals.sum()) > 1


def test_the_derivation_and_descent_reach_the_same_line():
    run, _frame = seen("normal-equations")
    assert len(run.scene.steps) == 11
    assert_allclose(run.scene.frame(8).worked[0].result, reference(run).params)
    assert results(seen("normal-equations", 1)[1])["Loss after step 60"] == pytest.approx(reference(run).ssr / 28)


def test_qr_agrees_with_the_inverse_and_the_gram_matrix_squares_the_condition_number():
    run, frame = seen("why-qr")
    assert_allclose(results(frame)["Slopes"], results(run.scene.frame(4))["Least-squares slope"])
    run, frame = seen("why-qr", 1)
    Z, condition = stats.zscore(run.problem.X), results(frame)["Condition number"]
    assert (
        round(condition, -1) == 110 and np.linalg.cond(Z.T @ Z) == pytest.approx(condition**2) and condition**2 > 12e3
    )


def test_a_singular_gram_matrix_leaves_the_fitted_values_unique():
    bars, fits = seen("singular-gram")[1].panels
    assert not np.isclose(trace(bars, "this solution")["x"], trace(bars, "another solution")["x"]).any()
    assert_allclose(fits.clouds[0]["y"], fits.clouds[1]["y"])


def test_sound_assumptions_give_sound_intervals_and_the_cars_break_two():
    sound = trials("ols-assumptions")
    assert abs(sound.bias) < 0.01 and 935 < sound.covered(sound.classical) < 965
    fit = reference(seen("ols-assumptions", 1)[0])
    low, middle, high = np.array_split(fit.resid[np.argsort(fit.fittedvalues)], 3)
    assert middle.mean() < min(low.mean(), high.mean()) - 1 and high.std() > 1.5 * low.std()


def test_unequal_variance_spoils_the_intervals_but_adds_no_bias():
    funnel = trials("ols-violations")
    assert abs(funnel.bias) < 0.01 and funnel.covered(funnel.classical) < 900 < funnel.covered(funnel.robust)


def test_least_squares_is_best_only_among_unbiased_rivals_under_equal_variance():
    best, ends = rivals("gauss-markov")
    assert_allclose([best.mean(), ends.mean()], 1, atol=0.03)
    assert ends.std() > 2 * best.std()
    best, ridge = rivals("gauss-markov", 1)
    assert ridge.std() < best.std() and ridge.mean() < 0.8
    best, weighted = rivals("gauss-markov", 2)
    assert weighted.std() < best.std() / 1.5 and weighted.mean() == pytest.approx(1, abs=0.01)


def test_least_squares_needs_no_normal_noise():
    best, ends = rivals("ols-normality")
    assert abs(best.mean() - 1) < 0.015 and best.std() < ends.std() and abs(stats.skew(best)) < 0.25
    heavy = trials("ols-normality", 1)
    assert abs(heavy.bias) < 0.02 and 935 < heavy.covered(heavy.classical) < 965
    assert heavy.spread > 1.3 * trials("ols-assumptions").spread


def test_collinear_coefficients_swing_against_each_other_while_the_prediction_holds():
    own, others, both = (each["y"] for each in seen("collinearity")[1].panels[0].traces if each["type"] == "bar")
    assert_allclose(own + others, both, atol=1e-12)
    assert np.corrcoef(own, others)[0, 1] < -0.95 and both.std() < own.std() / 4
    errors = seen("collinearity", 1)[1].panels[2]
    assert np.ptp(trace(errors, "still correlated")["y"]) < 1e-9 and trace(errors, "no longer correlated")["y"][-1] > 1


def test_the_vif_finds_what_pairwise_correlations_miss():
    run, frame = seen("finding-collinearity")
    assert results(frame)["VIF of GNP"] > 1700 and np.sum(measure(least_squares(run.problem).factors_).vif > 10) == 5
    X = np.random.default_rng(0).normal(size=(2000, 21))
    X[:, 20] = X[:, :20].sum(axis=1) + 0.1 * X[:, 20]
    found = measure(LinearRegression().fit(X, X[:, 0]).factors_)
    assert np.abs(found.correlation - np.eye(21)).max() < 0.3 and found.vif[20] > 1000


def test_more_rows_add_no_bias_and_dropping_a_column_does():
    plain, more = remedied("collinearity-remedies")
    assert more.spread[0] < plain.spread[0] / 2 and more.mean[0] == pytest.approx(2, abs=0.05)
    _plain, dropped = remedied("collinearity-remedies", 1)
    assert dropped.spread[0] < plain.spread[0] / 2 and dropped.mean[0] == pytest.approx(3, abs=0.05)


def test_ridge_trades_variance_for_bias_and_splits_evenly_between_twins():
    plain, ridge = remedied("ridge-and-collinearity")
    assert ridge.spread[0] < plain.spread[0] / 2 and ridge.mean[0] < 1.7
    x = np.arange(5.0)
    first, second = Ridge(1.0).fit(np.column_stack([x, x]), x).coef_
    assert first == pytest.approx(second) and first > 0


def test_the_lasso_gives_zeros_and_ridge_does_not():
    runs = (seen("ridge-or-lasso", index)[0] for index in (0, 1))
    (lasso, k), (ridge, m) = (paths.path_of(run.problem, run.settings) for run in runs)
    assert np.mean(lasso.coefs[k] == 0) > 0.5
    assert ridge.coefs[m].all() and np.linalg.norm(ridge.coefs[m]) < np.linalg.norm(ridge.coefs[0]) / 2


def test_a_coefficient_is_per_unit_or_against_the_baseline():
    run, frame = seen("reading-a-coefficient")
    coefficients = dict(zip(run.problem.features, reference(run).params[1:], strict=True))
    assert round(coefficients["year"], 2) == 0.76 and "one more unit of year" in frame.caption
    assert round(coefficients["origin = USA"], 1) == -2.8
    assert seen("reading-a-coefficient", 1)[1].caption.endswith("−2.772 in mpg from those with origin = Europe.")


def test_an_omitted_cause_is_credited_to_the_column():
    omitted = trials("coefficient-causal")
    assert omitted.mean == pytest.approx(1.35, abs=0.01) and omitted.spread < 0.07


def test_gaussian_noise_makes_least_squares_the_likeliest():
    run, frame = seen("least-squares-likelihood")
    assert_allclose(trace(frame.panels[1], "NLL")["y"], trace(frame.panels[1], "rescaled MSE")["y"])
    assert results(frame)["Negative log-likelihood"] == pytest.approx(-reference(run).llf)


def test_laplace_noise_makes_median_regression_the_likeliest():
    run, frame = seen("absolute-error-noise")
    nll = trace(frame.panels[1], "NLL")
    assert_allclose(nll["y"], trace(frame.panels[1], "rescaled MAE")["y"])
    assert_allclose(nll["x"][nll["y"].argmin()], QuantileRegressor(alpha=0).fit(run.problem.X, run.problem.y).coef_)


def test_powers_fit_the_wave_and_too_many_overfit():
    errors = seen("linear-model-curve")[1].panels[2]
    training, held_out = (trace(errors, name)["y"] for name in ("training", "held out"))
    assert held_out[3] < held_out[1] / 2 and training.argmin() == 15 and held_out[15] > 100 * held_out[3]
    assert seen("linear-model-curve", 1)[1].caption.startswith("Degree 15.")


def test_the_marginal_effect_changes_sign_and_centring_keeps_the_interaction():
    run, frame = seen("interaction-effect")
    X, betas = run.problem.X, results(frame)[""][0]
    assert results(frame)["Slope of fertiliser at water = 1"] < 0 < betas[1] + 9 * betas[3]
    Z = X - X.mean(axis=0)
    centred = LinearRegression().fit(np.column_stack([Z, Z.prod(axis=1)]), run.problem.y).coef_
    assert_allclose(centred[[0, 2]], [betas[1] + betas[3] * X[:, 1].mean(), betas[3]])
