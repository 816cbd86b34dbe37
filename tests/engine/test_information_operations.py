"""The named operations under Huffman's code, the bandit and DPO, each against its plain form."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

from byhand.engine import InputError
from byhand.engine.information import PPO, Bandit, dpo_steps, train_rlhf
from byhand.engine.information.bandit import Batch, draw_arms
from byhand.engine.information.huffman import two_least_likely
from byhand.engine.information.preferences import with_more_pairs
from byhand.engine.linear.assumptions import simulate
from byhand.engine.linear.remedies import Samples

quick = settings(derandomize=True, deadline=None, max_examples=40)
seeds = st.integers(0, 10**6)


@quick
@given(st.lists(st.tuples(st.integers(1, 4), st.integers(0, 4)), min_size=2, max_size=8))
def test_the_two_least_likely_are_those_of_exact_arithmetic(tenths):
    exact = [Fraction(a + b, 10) for a, b in tenths]
    two = sorted(range(len(exact)), key=exact.__getitem__)[:2]
    groups = {k: a / 10 + b / 10 for k, (a, b) in enumerate(tenths)}
    assert list(two_least_likely(groups)) == sorted(two, key=lambda k: -exact[k])


@quick
@given(seeds)
def test_arms_are_drawn_and_added_up_as_one_run_at_a_time_would(seed):
    policies = np.random.default_rng(seed).dirichlet(np.ones(4), 3)
    rng = np.random.default_rng(seed)
    arms = draw_arms(policies, 10, np.random.default_rng(seed))
    assert_array_equal(arms, [rng.choice(4, 10, p=policy) for policy in policies])
    A = rng.normal(size=arms.shape)
    batch = Batch.of(arms, A, 4)
    for run in range(3):
        assert_allclose(batch.gains[run], np.bincount(arms[run], A[run].clip(min=0), 4) / 10)
        assert_allclose(batch.losses[run], np.bincount(arms[run], A[run].clip(max=0), 4) / 10)


def test_pairs_are_distributed_as_if_drawn_one_by_one():
    reference, r, rng = np.array([0.2, 0.3, 0.5]), np.array([1.0, 0, -0.5]), np.random.default_rng(0)
    a, b = rng.choice(3, (2, 400_000), p=reference)
    a, b = a[a != b], b[a != b]
    a_wins = rng.random(len(a)) < expit(r[a] - r[b])
    plain = np.bincount(np.where(a_wins, 3 * a + b, 3 * b + a), minlength=9).reshape(3, 3)
    wins = with_more_pairs(1 - np.eye(3, dtype=int), len(a), np.log(reference), r, rng)
    assert wins.sum() == len(a)
    assert_allclose(wins / len(a), plain / len(a), atol=0.005)


@pytest.mark.parametrize(
    "draw",
    [
        lambda seed: next(Bandit((0, 1)).steps(PPO(), random_state=seed)).batch.advantages,
        lambda seed: train_rlhf([1, 1, 1], [0, 1, 2], 1, 3, 2, seed),
        lambda seed: next(dpo_steps([1, 1], [0, 1], 1, [999], seed)).wins,
        lambda seed: simulate("none", 0, 5, 2, seed).Y,
        lambda seed: Samples.draw(5, 2, seed).first,
    ],
)
def test_a_random_state_is_a_seed_or_a_generator(draw):
    assert_array_equal(draw(3), draw(np.random.default_rng(3)))
    with pytest.raises(InputError, match="random_state"):
        draw(-1)
