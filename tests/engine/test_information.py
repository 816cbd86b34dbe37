from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.integrate import quad
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.metrics import mutual_info_score

from byhand.engine.errors import InputError
from byhand.engine.information import (
    Mixture,
    account,
    cross_entropy,
    dependence,
    entropy,
    fit_gaussian,
    huffman_code,
    integrand,
    kl_divergence,
)

seeds = pytest.mark.parametrize("seed", range(25))
quick = settings(derandomize=True, deadline=None, max_examples=60)
counts = st.lists(st.integers(0, 50), min_size=1, max_size=10).filter(any)


@seeds
def test_measures_match_scipy(seed):
    rng = np.random.default_rng(seed)
    p, q = rng.dirichlet(np.full(rng.integers(3, 12), 0.5), 2)
    p[0] *= seed % 2
    base = (2, np.e, 10)[seed % 3]
    assert entropy(p, base) == pytest.approx(stats.entropy(p, base=base), rel=1e-12)
    assert kl_divergence(p, q, base) == pytest.approx(stats.entropy(p, q, base=base), rel=1e-12)
    assert cross_entropy(p, q, base) == pytest.approx(stats.entropy(p, base=base) + stats.entropy(p, q, base=base))


@quick
@given(st.lists(st.tuples(st.integers(1, 50), st.integers(1, 50)), min_size=1, max_size=10))
def test_the_terms_of_kl_never_sum_below_zero(pairs):
    book = account(*np.transpose(pairs))
    assert book.kl_terms.sum() >= 0
    assert book.cross_entropy == pytest.approx(book.entropy + book.kl)


def test_a_zero_costs_infinity_in_q_and_nothing_in_p():
    assert kl_divergence([1, 1], [1, 0]) == cross_entropy([1, 1], [1, 0]) == np.inf
    assert kl_divergence([1, 0], [1, 1]) == 1
    assert kl_divergence([1, 0], [1, 0]) == 0


@pytest.mark.parametrize(
    ("p", "q", "cause"),
    [
        ([1, -1], [1, 1], "P has a negative"),
        ([1, 1], [1, np.nan], "Q has a negative or missing"),
        ([0, 0], [1, 1], "above 0"),
        ([], [], "above 0"),
        ([1, 1], [1, 1, 1], "Q needs 2 numbers"),
        (["a"], [1], "numbers only"),
        ([[1, 1]], [1, 1], "1-dimensional"),
    ],
)
def test_a_bad_distribution_names_its_cause(p, q, cause):
    with pytest.raises(InputError, match=cause):
        account(p, q)


@seeds
def test_no_prefix_code_is_shorter_than_huffmans(seed):
    p = np.random.default_rng(seed).dirichlet(np.ones(2 + seed % 4))
    lengths = np.array(list(product(range(1, len(p)), repeat=len(p))))
    possible = lengths[(0.5**lengths).sum(axis=1) <= 1]  # Kraft's inequality
    assert huffman_code(p).mean_length == pytest.approx((possible @ p).min())


@quick
@given(counts)
def test_huffman_words_are_prefix_free_and_within_a_bit_of_the_entropy(weights):
    code = huffman_code(weights)
    words = [word for word, weight in zip(code.words, weights, strict=True) if weight]
    assert not any(a.startswith(b) for a, b in permutations(words, 2))
    assert entropy(weights) - 1e-12 <= code.mean_length < entropy(weights) + 1
    assert sum(merge.weight for merge in code.merges) == pytest.approx(code.mean_length)


def test_huffman_ties_as_on_paper():
    assert huffman_code([0.4, 0.2, 0.2, 0.1, 0.1]).lengths.tolist() == [2, 2, 2, 3, 3]
    assert huffman_code([0.3, 0.3, 0.2, 0.1, 0.1]).merges[2].children == (0, 1)


@seeds
def test_mutual_information_matches_scikit_learn_by_both_routes(seed):
    rng = np.random.default_rng(seed)
    table = rng.poisson(3, rng.integers(2, 7, 2))
    table[0] *= seed % 2
    found, reference = dependence(table, np.e), mutual_info_score(None, None, contingency=table)
    assert found.mutual_information == pytest.approx(reference, abs=1e-12)
    assert found.against_product.kl == pytest.approx(reference, abs=1e-12)
    assert dependence(table.T, np.e).mutual_information == pytest.approx(reference, abs=1e-12)


def test_independent_columns_share_exactly_nothing():
    found = dependence(np.outer([0.1, 0.3, 0.6], [0.7, 0.3]))
    assert found.mutual_information == found.against_product.kl == 0


def two_peaks(seed):
    rng = np.random.default_rng(seed)
    weight, half = rng.uniform(0.05, 0.95), rng.uniform(0, 5)
    P = Mixture((weight, 1 - weight), (-half, half), (1.0, 1.0))
    return P, rng.uniform(-6, 6), rng.uniform(0.5, 5)


def reference_kl(P, mean, sd, direction):
    def term(x):
        logs = [
            np.logaddexp(*(np.log(P.weights) - (x - np.array(P.means)) ** 2 / 2)),
            -(((x - mean) / sd) ** 2) / 2 - np.log(sd),
        ]
        a, b = logs if direction == "forward" else logs[::-1]
        return np.exp(a) * (a - b) / np.sqrt(2 * np.pi)

    return quad(term, -60, 60, points=[*P.means, 0, mean], limit=200)[0]


@seeds
def test_both_divergences_match_quadrature(seed):
    P, mean, sd = two_peaks(seed)
    Q, x = Mixture.single(mean, sd), np.linspace(-9, 9, 50)
    for direction, (A, B) in {"forward": (P, Q), "reverse": (Q, P)}.items():
        expected, found = reference_kl(P, mean, sd, direction), integrand(A, B, x)
        first = next(fit_gaussian(P, direction, mean, sd))
        assert [A.kl(B), found.above - found.below, first.kl] == pytest.approx([expected] * 3, rel=1e-7)
        dense = integrand(A, B, np.arange(-45, 45, 1e-3)).values
        assert found.below == pytest.approx(-dense[dense < 0].sum() * 1e-3, abs=2e-6)
        assert (found.values >= found.floor - 1e-15).all()


@seeds
def test_descent_never_rises_and_ends_at_a_minimum(seed):
    P, mean, sd = two_peaks(seed)
    forward, reverse = (list(fit_gaussian(P, direction, mean, sd)) for direction in ("forward", "reverse"))
    for path in (forward, reverse):
        assert path[-1].converged and (np.diff([record.kl for record in path]) <= 0).all()
    centre = np.dot(P.weights, P.means)
    spread = np.sqrt(1 + np.dot(P.weights, np.square(P.means)) - centre**2)
    assert (forward[-1].mean, forward[-1].sd) == pytest.approx((centre, spread), abs=1e-4)
    x = np.linspace(-45, 45, 1801)
    log_p = logsumexp(stats.norm.logpdf(x[:, None], P.means), b=P.weights, axis=1)

    def loss(q):
        log_q = -(((x - q[0]) / q[1]) ** 2) / 2 - np.log(q[1] * np.sqrt(2 * np.pi))
        return np.exp(log_q) @ (log_q - log_p) * (x[1] - x[0])

    assert minimize(loss, (reverse[-1].mean, reverse[-1].sd)).fun == pytest.approx(reverse[-1].kl, abs=1e-7)


def test_a_bad_mixture_or_start_names_its_cause():
    with pytest.raises(InputError, match="sd"):
        Mixture.single(0, 0)
    with pytest.raises(InputError, match="equal length"):
        Mixture((1, 1), (0,), (1, 1))
    with pytest.raises(InputError, match="direction"):
        next(fit_gaussian(Mixture.single(0, 1), "sideways", 0, 1))
