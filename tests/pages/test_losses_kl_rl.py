"""The labs that take no data: kl and rl."""

import numpy as np
import pytest

from byhand.engine.information import dpo_steps, fit_gaussian, tilted
from byhand.pages.losses import kl, rl
from byhand.pages.losses.kl.gaussians import target
from byhand.pages.losses.rl import answers, bandit, dpo, updates
from tests.support import build, check_scene, opening, preset, results, script_result


def fitted(run):
    settings = run.settings
    return [list(fit_gaussian(target(settings), way, settings.mean, settings.sd))[-1] for way in ("forward", "reverse")]


def test_forward_covers_both_peaks_and_reverse_picks_the_near_one():
    (forward, right), (again, left) = fitted(build(kl.LAB)), fitted(preset(kl.LAB, "Start on the left"))
    for ending in (forward, again):
        assert (ending.mean, ending.sd) == pytest.approx((0, np.hypot(3.5, 1)), abs=1e-3)
    assert (right.mean, left.mean, left.sd) == pytest.approx((3.5, -3.5, 1), abs=0.01)


def test_reverse_is_stuck_from_the_middle_and_covers_close_peaks():
    stuck = fitted(preset(kl.LAB, "Start in the middle"))[1]
    assert stuck.converged and abs(stuck.mean) < 1e-6 and stuck.kl > fitted(build(kl.LAB))[1].kl
    assert all(abs(ending.mean) < 1e-3 and ending.sd > 1.5 for ending in fitted(preset(kl.LAB, "Bring the peaks")))


def test_the_detour_costs_half():
    run = preset(kl.LAB, "A shorter detour")
    direct, first, second = results(opening(run)).values()
    assert first + second == pytest.approx(direct / 2) and "fails" in opening(run).caption
    assert script_result(run) == pytest.approx({"direct": direct, "detour": first + second})
    assert "fails" not in run.scene.frame(0).caption


def test_the_kl_scripts_agree():
    for theirs, ours in zip(script_result(build(kl.LAB)).values(), fitted(build(kl.LAB)), strict=True):
        assert theirs == pytest.approx([ours.mean, ours.sd], abs=1e-3)
    run = build(kl.LAB, mode="positive")
    assert list(results(opening(run)).values()) == pytest.approx(list(script_result(run).values()))
    run = build(kl.LAB, mode="gradient")
    assert list(results(opening(run)).values())[1:] == pytest.approx(list(script_result(run).values()))


def test_the_two_slopes_agree_at_every_step():
    scene = build(kl.LAB, mode="gradient", weight=0.3).scene
    for step in scene.steps:
        _gap, cross, own = results(scene.frame(step)).values()
        assert cross == pytest.approx(own)


@pytest.mark.parametrize("mode", ["fit", "positive", "gradient"])
def test_q_equal_to_p_is_sound(mode):
    check_scene(build(kl.LAB, mode=mode, separation=0.0, mean=0.0, sd=1.0, weight=0.3), every_frame=True)


def last_updates(run):
    return [bandit.trained(rule, **updates.training(run.settings))[-1] for rule in updates.rules(run.settings)]


def collapses(run):
    return [int(np.sum(update.policy[:, -1] < updates.COLLAPSED)) for update in last_updates(run)]


def test_a_big_step_collapses_the_plain_gradient_and_a_small_one_does_not():
    plain, *leashed = collapses(build(rl.LAB))
    assert plain >= 5 and max(leashed) <= 1
    assert f"plain gradient {plain}," in opening(build(rl.LAB)).caption
    assert collapses(preset(rl.LAB, "Take small steps")) == [0, 0, 0, 0]


def test_cross_entropy_follows_the_entropy_and_kl_does_not():
    run = build(rl.LAB, mode="entropy")
    shown = np.array([list(results(run.scene.frame(step)).values()) for step in run.scene.steps])
    entropy, cross, divergence = shown.T
    assert np.ptp(entropy) > 1 and np.abs(cross - entropy).max() <= 0.02 and np.ptp(divergence) < 0.02
    assert script_result(run) == pytest.approx(shown)


def rewards(run):
    shown = [results(run.scene.frame(step)) for step in run.scene.steps]
    return np.array([(lines["Proxy reward"], lines["True reward"]) for lines in shown]).T


def test_the_proxy_rises_while_the_true_reward_turns_and_falls():
    run = preset(rl.LAB, "Let go")
    proxy, true = rewards(run)
    start = answers.REFERENCE @ answers.TRUE_REWARD
    assert run.scene.opening == run.scene.steps[-1] == proxy.argmax()
    assert (np.diff(proxy) > 0).all() and true.max() > start > true[-1]
    assert (np.diff(rewards(preset(rl.LAB, "An honest"))[1]) > 0).all()


def test_ten_pairs_land_far_off_and_many_come_close():
    run = preset(rl.LAB, "Only ten pairs")
    settings, reward = run.settings, answers.proxy_reward(run.settings)
    fits = list(dpo_steps(answers.REFERENCE, reward, settings.beta, dpo.sizes(settings)))
    assert run.scene.opening == 0 and fits[0].distance > 0.5 and fits[-1].distance < 0.02


def test_the_rl_scripts_agree():
    run = build(rl.LAB)
    assert np.array(list(script_result(run).values())) == pytest.approx(np.array([u.reward for u in last_updates(run)]))
    run = build(rl.LAB, mode="rlhf")
    assert list(script_result(run).values()) == pytest.approx(list(results(opening(run)).values())[1:])
    run = build(rl.LAB, mode="dpo")
    theirs = script_result(run)
    assert f"{np.abs(theirs['dpo'] - theirs['optimum']).sum() / 2:.1%}" in opening(run).caption
    assert theirs["optimum"] == pytest.approx(tilted(answers.REFERENCE, [0, 1, 2, 2.5, 3.5], 0.5))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "values",
    [
        {"learning_rate": 100.0, "penalty": 0.1, "max_kl": 0.5, "clip_range": 0.9},
        {"mode": "entropy", "max_kl": 0.5},
        {"mode": "dpo", "beta": 0.05, "flaw": 6.0},
        {"mode": "rlhf", "beta": 0.05, "flaw": 6.0},
    ],
)
def test_the_wildest_settings_give_sound_frames(values, seed):
    check_scene(build(rl.LAB, random_state=seed, **values), every_frame=True)
