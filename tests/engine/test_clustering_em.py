import warnings
from itertools import pairwise, product

import numpy as np
import pytest
from hmmlearn import hmm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats
from scipy.special import rel_entr
from sklearn import mixture

from byhand.engine import InputError, surface
from byhand.engine.clustering import CategoricalHMM, GaussianMixture, KMeans
from byhand.engine.clustering.coins import Coins, ThreeCoins
from byhand.engine.clustering.em import Bound, em_steps
from byhand.engine.clustering.gaussians import COVARIANCE_TYPES, Gaussians, MeansOnly, Mixture
from byhand.engine.clustering.hmm import BaumWelch, random_chain
from byhand.engine.clustering.incomplete import Gaussian, IncompleteGaussian
from byhand.engine.clustering.selection import merged
from byhand.engine.clustering.trellis import Chain, forward_backward, viterbi

BOXES = Chain(
    np.array([0.2, 0.4, 0.4]),
    np.array([[0.5, 0.2, 0.3], [0.3, 0.5, 0.2], [0.2, 0.3, 0.5]]),
    np.array([[0.5, 0.5], [0.4, 0.6], [0.7, 0.3]]),
)


def blobs(seed, n=150):
    rng = np.random.default_rng(seed)
    k, d = 2 + seed % 3, 1 + seed % 4
    X = rng.normal(rng.normal(0, 3, (k, d))[np.arange(n) % k]) @ (np.eye(d) + rng.normal(0, 0.3, (d, d)))
    return X / X.std(axis=0), k


def with_chain(model, chain):
    model.startprob_, model.transmat_, model.emissionprob_ = chain
    return model


@pytest.mark.parametrize("kind", COVARIANCE_TYPES)
@pytest.mark.parametrize("seed", range(25))
def test_the_mixture_matches_scikit_learn_from_the_same_start(kind, seed):
    X, k = blobs(seed)
    d = X.shape[1]
    precisions = {"full": [np.eye(d)] * k, "tied": np.eye(d), "diag": np.ones((k, d)), "spherical": np.ones(k)}
    options = {"weights_init": np.full(k, 1 / k), "means_init": X[:k], "precisions_init": np.array(precisions[kind])}
    options |= {"covariance_type": kind, "reg_covar": (0, 1e-6, 1e-2)[seed % 3], "max_iter": 12}
    with warnings.catch_warnings(action="ignore"):
        theirs = mixture.GaussianMixture(k, **options).fit(X)
    ours = GaussianMixture(k, **options).fit(X)
    for name in ("weights_", "means_", "covariances_", "n_iter_", "converged_"):
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name)), name
    for name in ("predict_proba", "predict", "score_samples", "bic", "aic"):
        assert getattr(ours, name)(X + 0.1) == pytest.approx(getattr(theirs, name)(X + 0.1)), name


def latent_models(seed):
    rng = np.random.default_rng(seed)
    X, k = blobs(seed, 40)
    start = Gaussians(np.full(k, 1 / k), X[:k], np.ones((k, X.shape[1])))
    yield from ((Mixture(X, kind), start) for kind in COVARIANCE_TYPES)
    yield MeansOnly(Mixture(X), slice(1)), start
    yield ThreeCoins(rng.integers(2, size=12)), Coins(*rng.uniform(0.1, 0.9, 3))
    gappy = IncompleteGaussian(np.where(rng.random(X.shape) < 0.2, np.nan, X))
    yield gappy, gappy.mean_filled()
    yield BaumWelch([rng.integers(3, size=30)]), random_chain(k, 3, rng)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.integers(0, 10_000))
def test_the_likelihood_stays_above_a_bound_that_never_falls(seed):
    for model, start in latent_models(seed):
        steps = list(em_steps(model, start, 6, 0))
        for before, after in zip(steps[::2], steps[1::2], strict=False):
            assert (
                before.log_likelihood - 1e-7 <= Bound.after(model, before)(after.params) <= after.log_likelihood + 1e-7
            )


def test_the_gap_is_the_kl_divergence_between_posteriors():
    model, start = next(latent_models(1))
    first, moved, second = em_steps(model, start, 1, 0)
    bound, q = Bound.after(model, first), first.posterior.responsibilities
    assert bound.entropy == pytest.approx(stats.entropy(q).sum())
    kl = rel_entr(q, second.posterior.responsibilities).sum()
    assert moved.log_likelihood - bound(moved.params) == pytest.approx(kl)


def test_regularisation_can_lower_the_likelihood():
    X, k = blobs(1)
    best = GaussianMixture(k, reg_covar=0, random_state=0).fit(X).params_
    steps = list(em_steps(Mixture(X, "full", 0.1), best, 3, 0))
    assert any(after.log_likelihood < before.log_likelihood - 1 for before, after in pairwise(steps))


@pytest.mark.parametrize("kind", ["full", "diag", "spherical"])
def test_a_collapse_is_held_by_the_floor_and_flagged(kind):
    X = np.array([[0.0], [0], [0], [9], [10], [11]])
    model = GaussianMixture(2, covariance_type=kind, random_state=0).fit(X)
    order, floor = model.means_[:, 0].argsort(), 1e-6 * X.var()
    assert model.means_[order, 0] == pytest.approx([0, 10])
    assert model.covariances_.ravel()[order] == pytest.approx([floor, 2 / 3 + floor], rel=1e-9)
    assert model.collapsed_[order].tolist() == [True, False]


def test_without_a_floor_a_collapse_stops_the_fit():
    X, start = [[0], [0], [0], [9], [10], [11]], {"weights_init": [0.5, 0.5], "means_init": [[1], [8]]}
    model = GaussianMixture(2, reg_covar=0, precisions_init=[[[0.1]], [[0.1]]], **start).fit(X)
    assert model.stop_ == "singular" and model.collapsed_.tolist() == [True, False] and np.isfinite(model.score(X))
    with pytest.raises(InputError, match="singular"):
        GaussianMixture(2, reg_covar=0, random_state=0).fit(X)


@pytest.mark.parametrize("kind", ["full", "tied", "diag"])
def test_a_mixture_does_not_depend_on_units_or_a_constant_column(kind):
    X, k = blobs(1)
    tables = (X, X * [1e-12, 1e12], X + 1e7, np.column_stack([X, np.full(len(X), 0.1)]))
    shares = [GaussianMixture(k, covariance_type=kind, random_state=0).fit(T).predict_proba(T) for T in tables]
    assert all(other == pytest.approx(shares[0], abs=1e-6) for other in shares[1:])


def test_samples_and_the_surface_follow_the_fit():
    model = GaussianMixture(3, random_state=0).fit(blobs(1)[0])
    rows, labels = model.sample(30_000)
    assert np.bincount(labels) / 30_000 == pytest.approx(model.weights_, abs=0.01)
    assert np.cov(rows[labels == 0].T) == pytest.approx(model.covariances_[0], abs=0.02)
    xs, ys = np.linspace(-3, 3, 7), np.linspace(-2, 2, 5)
    assert surface(model, xs, ys).reshape(-1, 3) == pytest.approx(model.predict_proba([[x, y] for y in ys for x in xs]))


def test_a_vanishing_shared_variance_is_k_means():
    X, k = blobs(5)
    start = Gaussians(np.full(k, 1 / k), X[:k], np.full((k, 2), 1e-7))
    *_, last = em_steps(MeansOnly(Mixture(X), slice(None)), start, 100, 1e-9)
    assert last.params.means == pytest.approx(KMeans(k, init=X[:k], tol=0).fit(X).cluster_centers_)


@pytest.mark.parametrize(
    ("start", "end"), [((0.5, 0.5, 0.5), (0.5, 0.6, 0.6)), ((0.4, 0.6, 0.7), (0.4064, 0.5368, 0.6432))]
)
def test_li_hang_9_1(start, end):
    *_, last = em_steps(ThreeCoins(np.array([1, 1, 0, 1, 0, 0, 1, 0, 1, 1])), Coins(*start), 20, 1e-9)
    assert last.params == pytest.approx(end, abs=5e-5) and last.log_likelihood == pytest.approx(-6.730116670092563)


@pytest.mark.parametrize("seed", range(25))
def test_missing_cells_reach_the_closed_form_estimate(seed):
    """With gaps in one column alone, the likelihood factors into x, and the regression of y on x."""
    rng = np.random.default_rng(seed)
    x, y = rng.multivariate_normal([1, 2], [[2, 1], [1, 1.5]], 40).T
    seen = rng.random(40) < 0.8
    model = IncompleteGaussian(np.column_stack([x, np.where(seen, y, np.nan)]))
    *_, last = em_steps(model, model.mean_filled(), 200, 1e-13)
    line = stats.linregress(x[seen], y[seen])
    noise = np.var(y[seen] - line.slope * x[seen])
    assert last.params.mean == pytest.approx([x.mean(), line.intercept + line.slope * x.mean()], abs=1e-6)
    assert last.params.covariance[1] == pytest.approx([line.slope * x.var(), noise + line.slope**2 * x.var()], abs=1e-6)


def test_gaps_in_every_column_reach_a_maximum():
    X = np.where(np.random.default_rng(0).random((60, 2)) < 0.25, np.nan, blobs(1, 60)[0])
    model = IncompleteGaussian(X)
    *_, last = em_steps(model, model.mean_filled(), 300, 1e-12)
    whole, (mean, covariance) = ~np.isnan(X).any(axis=1), last.params
    singles = np.nansum(stats.norm.logpdf(X[~whole], mean, np.sqrt(covariance.diagonal())))
    assert last.log_likelihood == pytest.approx(
        singles + stats.multivariate_normal.logpdf(X[whole], *last.params).sum()
    )
    slopes = optimize.approx_fprime(mean, lambda at: model.e_step(Gaussian(at, covariance)).log_likelihood)
    assert slopes == pytest.approx([0, 0], abs=1e-3)


@pytest.mark.parametrize("seed", range(25))
def test_the_hmm_matches_hmmlearn_from_the_same_start(seed):
    rng = np.random.default_rng(seed)
    k, width, n = (2, 3, 4, 12)[seed % 4], 2 + seed % 3, 41 + 7 * seed
    X, lengths, chain = rng.integers(width, size=(n, 1)), [n - 9, 9] if seed % 2 else None, random_chain(k, width, rng)
    options = {"init_params": "", "params": "te" if seed % 5 == 0 else "ste", "n_iter": 6}
    ours = with_chain(CategoricalHMM(k, **options), chain).fit(X, lengths)
    theirs = with_chain(hmm.CategoricalHMM(k, **options), chain).fit(X, lengths)
    for name in ("startprob_", "transmat_", "emissionprob_"):
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name))
    assert ours.score(X, lengths) == pytest.approx(theirs.score(X, lengths))
    assert ours.predict_proba(X, lengths) == pytest.approx(theirs.predict_proba(X, lengths))
    assert ours.decode(X, lengths)[0] == pytest.approx(theirs.decode(X, lengths)[0])


def test_viterbi_finds_the_best_of_all_paths():
    rng = np.random.default_rng(0)
    (pi, A, B), symbols = (chain := random_chain(2, 3, rng)), rng.integers(3, size=11)
    best = max(product(range(2), repeat=11), key=lambda z: pi[z[0]] * A[z[:-1], z[1:]].prod() * B[z, symbols].prod())
    assert tuple(viterbi(chain, symbols).path) == best


def test_li_hang_10_2_and_10_3():
    trellis, best = forward_backward(BOXES, np.array([0, 1, 0])), viterbi(BOXES, np.array([0, 1, 0]))
    alpha = [[0.1, 0.16, 0.28], [0.077, 0.1104, 0.0606], [0.04187, 0.03551, 0.05284]]
    assert np.exp(trellis.log_alpha.T) == pytest.approx(np.array(alpha), abs=5e-6)
    assert np.exp(trellis.log_beta[:, 0]) == pytest.approx([0.2451, 0.2622, 0.2277])
    assert np.exp(trellis.log_likelihood) == pytest.approx(0.130218)
    assert np.exp(best.log_delta[:, -1]) == pytest.approx([0.00756, 0.01008, 0.0147])
    assert best.path.tolist() == [2, 2, 2] and trellis.gamma.argmax(axis=0).tolist() == [2, 1, 2]


def test_ten_thousand_symbols_do_not_underflow():
    X = np.random.default_rng(0).integers(2, size=(10_000, 1))
    ours, theirs = (with_chain(make(3, n_features=2), BOXES) for make in (CategoricalHMM, hmm.CategoricalHMM))
    assert ours.score(X) == pytest.approx(theirs.score(X), rel=1e-11)
    assert ours.decode(X)[0] == pytest.approx(theirs.decode(X)[0], rel=1e-11)
    stuck = with_chain(CategoricalHMM(2), ([1, 0], np.eye(2), [[0.01, 0.99], [0.99, 0.01]]))
    assert stuck.score(0 * X) == pytest.approx(10_000 * np.log(0.01))


def test_what_an_hmm_cannot_take_is_refused():
    model = with_chain(CategoricalHMM(1), ([1], [[1]], [[1, 0]]))
    assert model.score([[1]]) == -np.inf
    for X, cause in [([[1]], "probability 0"), ([[2]], "knows symbols"), ([[0.5]], "whole numbers")]:
        with pytest.raises(InputError, match=cause):
            model.predict(X)
    with pytest.raises(InputError, match="lengths"):
        CategoricalHMM(2).fit([[0], [1]], [3])


def test_merging_two_components_keeps_the_mixtures_mean_and_covariance():
    def moments(weights, means, covariances):
        return np.append(weights @ means, np.tensordot(weights, covariances + means[:, :, None] * means[:, None], 1))

    params = GaussianMixture(4, random_state=0).fit(blobs(1)[0]).params_
    assert len(merged(params).weights) == 3 and moments(*merged(params)) == pytest.approx(moments(*params))
