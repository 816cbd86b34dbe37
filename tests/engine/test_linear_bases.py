import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats
from scipy.interpolate import make_lsq_spline

from byhand.engine import InputError
from byhand.engine.linear.bases import Curve, Hinges, Interaction, Powers, Splines, logarithm, quantile_knots
from byhand.engine.linear.likelihood import Gaussian, Laplace, candidate, leftovers

seeds = pytest.mark.parametrize("seed", range(25))


def wave(seed):
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(1, 7, rng.integers(40, 90)))
    return x, rng.normal(np.sin(x), 0.3)


@seeds
def test_curves_match_numpy_and_scipy_even_past_the_data(seed):
    (x, y), size, at = wave(seed), seed % 13, np.linspace(0.8, 7.2, 30)
    expected = np.polynomial.Chebyshev.fit(x, y, size)(at)
    assert_allclose(Curve.fit(Powers.over(x, size), x, y).predict(at), expected, rtol=1e-7, atol=1e-8)
    knots = quantile_knots(x, size)
    for basis, degree in ((Hinges(knots), 1), (Splines(knots), 3)):
        expected = make_lsq_spline(x, y, np.pad(knots, degree, mode="edge"), degree)(at)
        assert_allclose(Curve.fit(basis, x, y).predict(at), expected, rtol=1e-7, atol=1e-8)
    assert_allclose(Splines(knots)(at).sum(axis=1), 1)


def test_more_weights_than_rows_interpolate_and_say_so():
    x, y = np.array([1.0, 2, 4]), np.array([3.0, 1, 2])
    for basis in (Powers.over(x, 9), Splines(quantile_knots(x, 5)), Hinges(quantile_knots(x, 5))):
        curve = Curve.fit(basis, x, y)
        assert not curve.unique
        assert_allclose(curve.predict(x), y)


@pytest.mark.parametrize("low", [0.0, -2.0])
def test_a_logarithm_names_the_value_that_it_cannot_take(low):
    with pytest.raises(InputError, match=f"lowest is {low}"):
        logarithm(np.array([3, low]))


@seeds
def test_an_interaction_matches_statsmodels(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(5, 2, (30, 2)), rng.normal(size=30)
    ours, theirs = Interaction.fit(X, y, True), sm.OLS(y, sm.add_constant(np.c_[X, X.prod(axis=1)])).fit()
    assert_allclose(ours.betas, theirs.params, rtol=1e-7)
    assert_allclose(ours.effect(X[:, 1]), ours.predict(X + np.array([1, 0])) - ours.predict(X), atol=1e-12)
    assert_allclose(Interaction.fit(X, y, False).betas, [*sm.OLS(y, sm.add_constant(X)).fit().params, 0])


@seeds
@pytest.mark.parametrize(("noise", "reference"), [(Gaussian(), stats.norm), (Laplace(), stats.laplace)])
def test_the_nll_is_scipys_and_is_the_rescaled_loss(seed, noise, reference):
    x, y = wave(seed)
    slope = noise.likeliest_slope(x, y)
    r = leftovers(noise, x, y, slope)[0]
    scale = noise.likeliest_scale(r)
    assert_allclose([0, scale], reference.fit(r), atol=1e-12)
    lines = [candidate(noise, x, y, slope + away, scale) for away in (0, -1e-3, 1e-3, 2)]
    for line in lines:
        expected = -reference.logpdf(y, line.intercept + line.slope * x, scale).sum()
        assert_allclose([line.nll, line.rescaled], expected)
        assert line.nll >= lines[0].nll - 1e-10
