"""Each named operation beneath naive Bayes, against the plain equivalent that its docstring gives."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from byhand.engine.bayes import GaussianNB, MixedNB, MultinomialNB
from byhand.engine.bayes.factors import class_counts, class_moments, levels_of
from byhand.engine.bayes.rule import posterior
from byhand.engine.bayes.words import class_sums
from byhand.engine.probability import log

seeded = settings(derandomize=True, deadline=None, max_examples=30)
rngs = st.integers(0, 9999).map(np.random.default_rng)
Y = np.arange(25) ** 2 % 7 % 3


@seeded
@given(rngs, st.sampled_from([1e-9, 0.5]))
def test_class_moments(rng, smoothing):
    x = rng.normal(Y, 2)
    mu, sigma = class_moments(x, Y, np.bincount(Y), smoothing)
    assert mu == pytest.approx([x[c == Y].mean() for c in range(3)])
    assert sigma**2 == pytest.approx([x[c == Y].var() + smoothing * x.var() for c in range(3)])


@seeded
@given(rngs, st.sampled_from([np.array([-1.5, 2, 7]), np.array([3, "a", "b"], dtype=object)]))
def test_class_counts(rng, values):
    x = rng.permutation(np.append(values, rng.choice(values, 22)))
    assert np.array_equal(levels_of(x), values)
    assert class_counts(x, Y, 3, values).tolist() == [[sum((c == Y) & (x == v)) for v in values] for c in range(3)]


@seeded
@given(rngs, st.sampled_from([np.asarray, sparse.csr_array]))
def test_class_sums(rng, table):
    X = rng.poisson(1, (25, 4)).astype(float)
    assert np.array_equal(class_sums(table(X), Y, 3), [X[c == Y].sum(axis=0) for c in range(3)])


@seeded
@given(rngs)
def test_the_posterior_is_the_joint_over_its_sum_or_else_the_prior(rng):
    joint, prior = rng.integers(3, size=(2, 8)) / 4, np.array([0.3, 0.7])
    plain = [column / column.sum() if column.any() else prior for column in joint.T]
    assert pytest.approx(np.array(plain)) == posterior(log(joint) - 5000, log(prior)).T


def test_log_probabilities_fall_back_on_the_prior_too():
    model, X = MultinomialNB(alpha=0).fit([[1, 0], [1, 0], [0, 1]], [0, 0, 1]), [[1, 0], [0, 1], [1, 1]]
    assert np.exp(model.predict_log_proba(X)) == pytest.approx(np.array([[1, 0], [0, 1], [2 / 3, 1 / 3]]))


def test_a_variance_over_n_less_1_is_pandas():
    X = np.random.default_rng(0).normal(50, 3, (len(Y), 2))
    expected = pd.DataFrame(X).groupby(Y).var().to_numpy()
    assert GaussianNB(ddof=1).fit(X, Y).var_ == pytest.approx(expected, rel=1e-7)
    assert MixedNB(ddof=1).fit(X, Y).factors_[1].sd ** 2 == pytest.approx(expected[:, 1], rel=1e-7)
