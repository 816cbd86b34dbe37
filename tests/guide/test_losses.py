"""What the answers about losses claim, from the links that show it."""

import numpy as np
import pytest
from scipy.stats import entropy

from byhand.pages.losses.outliers.fits import arrays, fit_all
from byhand.pages.losses.rl import updates
from byhand.pages.losses.rl.bandit import trained
from tests.guide.support import seen
from tests.support import results, script_result

WEATHER, BELIEF = [0.55, 0.25, 0.15, 0.05], [0.2, 0.2, 0.3, 0.3]


def values(frame):
    return [line.result for line in frame.worked if line.result is not None]


def bars(frame):
    """The old and the new policy without a leash, then with it."""
    return [trace["y"] for trace in frame.panels[0].traces if trace["type"] == "bar"]


def test_a_far_point_tilts_the_mse_line_and_leaves_the_mae_line():
    X, y = arrays(seen("mae-or-mse")[0].problem)
    further = np.where(y == y.max(), 100, y)
    before, after = ({name: fit.line.coef[0] for name, fit in fit_all(X, t, 1.0).items()} for t in (y, further))
    assert after["MSE"] > 2 * before["MSE"]
    assert (after["MAE"], after["Huber"]) == pytest.approx((before["MAE"], before["Huber"]))


def test_mse_is_least_at_the_mean_and_mae_at_the_median():
    run, frame = seen("median-and-mean")
    waits, guesses = run.problem.X, np.linspace(0, 50, 5001)
    best = [guesses[(np.abs(waits - guesses) ** power).sum(axis=0).argmin()] for power in (2, 1)]
    assert values(frame)[:2] == pytest.approx(best, abs=0.01) and best == pytest.approx([14.89, 11])


def test_powers_of_a_half_get_words_of_their_ideal_length():
    words = script_result(seen("code-length")[0])["words"]
    assert [len(word) for _name, word in words] == [1, 2, 3, 3]


def test_a_nat_is_1_443_bits():
    (bits,), (nats,) = (values(seen("bits-or-nats", index)[1]) for index in (0, 1))
    assert (bits, nats, bits / nats) == pytest.approx((1.601, 1.11, 1.443), abs=5e-4)


@pytest.mark.parametrize(("index", "expected"), [(0, (1.601, 1.65)), (1, (0.24, 1.05))])
def test_huffmans_code_is_within_one_bit_of_the_entropy(index, expected):
    H, L = values(seen("huffman-coding", index)[1])[:2]
    assert H <= L < H + 1 and pytest.approx(expected, abs=2e-3) == (H, L)


def test_cross_entropy_is_entropy_plus_kl_and_infinite_for_what_was_ruled_out():
    shown = results(seen("entropy-cross-entropy-kl")[1])
    assert shown["KL divergence"] == pytest.approx(entropy(WEATHER, BELIEF, base=2))
    assert shown["Cross-entropy"] == pytest.approx(shown["Entropy"] + shown["KL divergence"])
    assert results(seen("entropy-cross-entropy-kl", 1)[1])["Cross-entropy"] == np.inf


def test_kl_is_positive_though_part_of_its_integrand_is_not():
    for line in seen("kl-never-negative")[1].worked:
        above, below = (part.value() for part in line.numbers.args)
        assert above > below > 0


def test_kl_is_not_symmetric_and_a_detour_can_cost_half():
    shown = results(seen("kl-not-a-distance")[1])
    assert (shown["Forward KL"], shown["Reverse KL"]) == pytest.approx((0.6039, 0.7192), abs=5e-5)
    direct, *legs = values(seen("kl-not-a-distance", 1)[1])
    assert sum(legs) == pytest.approx(direct / 2)


def test_reverse_kl_keeps_one_peak_unless_they_are_close():
    apart, close = (seen("forward-or-reverse-kl", index)[1].caption for index in (0, 1))
    assert "at mean 0 and σ 3.64" in apart and "at mean 3.497 and σ 1.005" in apart
    assert close.count("at mean 0 ") == 2


def test_cross_entropy_and_kl_have_one_slope():
    _gap, cross, kl = values(seen("cross-entropy-not-kl")[1])
    assert cross == pytest.approx(kl) and kl > 0.5


def test_one_lucky_pull_swings_the_free_policy_and_not_the_leashed_one():
    run, frame = seen("kl-in-rl")
    _old, free, _same, leashed = bars(frame)
    assert (free[1], leashed[1]) == pytest.approx((0.81, 0.26), abs=0.005)
    first = [trained(rule, **updates.training(run.settings))[0] for rule in updates.rules(run.settings)]
    assert all(np.array_equal(update.payouts, first[0].payouts) for update in first)
    assert np.sum(first[0].batch.arms[0] == 1) == 1


def test_trpo_keeps_the_best_arm_where_the_plain_gradient_loses_it():
    run, frame = seen("trpo")
    _old, free, _before, leashed = bars(frame)
    assert free[3] > 0.99 and leashed.argmax() == 4
    assert "plain gradient 9," in frame.caption and "TRPO 0," in frame.caption
    plain = trained(updates.rules(run.settings)[0], **updates.training(run.settings))
    assert not any(4 in update.batch.arms[1] for update in plain[1:])


def test_clipping_flattens_only_the_favoured_direction_and_is_no_hard_limit():
    run, frame = seen("ppo-clipping")
    assert values(frame) == pytest.approx([1.2, 1.2, -1.5])
    assert script_result(run) == pytest.approx([1.2, -1.5])
    assert values(run.scene.frame(5)) == pytest.approx([0.8, 0.5, -0.8])
    old, new = bars(seen("ppo-clipping", 1)[1])[2:]
    assert new[1] == pytest.approx(0.28, abs=0.005) and new[1] / old[1] > 1.2


def test_a_loose_leash_raises_the_proxy_reward_and_ruins_the_true_one():
    run, loose = seen("reward-hacking")
    proxy, true = np.array([values(run.scene.frame(step))[1:] for step in run.scene.steps]).T
    assert values(loose)[1:] == pytest.approx([proxy.max(), true.min()], abs=1e-3)
    assert values(seen("reward-hacking", 1)[1])[2] == true.max() > true[0]


def test_dpo_reaches_rlhfs_optimum_only_with_enough_pairs():
    many, few = (script_result(seen("dpo", index)[0]) for index in (0, 1))
    gaps = [np.abs(found["dpo"] - found["optimum"]).sum() / 2 for found in (many, few)]
    assert gaps[0] < 0.02 and gaps[1] > 0.5 and "no minimum" in seen("dpo", 1)[1].caption
