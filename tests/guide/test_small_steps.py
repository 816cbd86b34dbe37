"""What the answers on optimisers and the perceptron claim, from where their links lead."""

import numpy as np

from byhand.engine.optimisers import AT_REST, Adam
from byhand.pages.networks.descent.race import runners
from byhand.pages.networks.descent.rate import at_share
from byhand.pages.networks.descent.runs import optimised
from byhand.pages.networks.descent.scaling import both
from byhand.pages.networks.perceptron.walk import Plan, walk_of
from tests.guide.support import seen


def losses(working):
    return np.array([step.objective for step in working.steps])


def given(question, index=0):
    run = seen(question, index)[0]
    return run.problem, run.settings


def test_batch_descent_settles_and_stochastic_descent_does_not():
    runs = runners(*given("batch-or-stochastic"))
    batch, stochastic = (np.diff(losses(runs[name])[-20:]) for name in ("batch", "stochastic"))
    assert np.abs(batch).max() < 1e-9 and stochastic.max() > 1e-3


def test_momentum_beats_batch_descent_at_half_the_rate():
    runs = runners(*given("momentum-and-adam"))
    assert runs["batch"].settings.eta == 2 * runs["momentum"].settings.eta
    assert losses(runs["momentum"])[-1] < losses(runs["batch"])[-1]


def test_adams_first_step_with_and_without_its_correction():
    working = optimised(*given("momentum-and-adam", 1))
    assert np.allclose(working.steps[1].theta, working.settings.eta)
    first = Adam(1)(np.array([7.0]), AT_REST)
    assert round((first.m / np.sqrt(first.v))[0]) == 3


def test_past_the_limit_the_loss_grows_and_standardising_speeds_descent():
    problem, settings = given("rate-too-large")
    past = losses(at_share(problem, settings, settings.share))
    assert past[-1] > past[0]
    raw, standardised = map(losses, both(*given("rate-too-large", 1)))
    assert standardised[1] - standardised[-1] < 1e-12 * standardised[0]
    assert 1e-4 * standardised[0] < 1e-2 * (raw[10] - standardised[-1])


def test_newton_lands_on_a_parabolas_bottom_and_can_overshoot_elsewhere():
    assert np.abs(optimised(*given("why-not-newton")).steps[1].gradient).max() < 1e-12
    start, after = losses(optimised(*given("why-not-newton", 1)))[:2]
    assert after > start


def test_the_books_points_take_seven_corrections():
    assert "Correction 7" in seen("perceptron-rule")[1].caption
    assert [row[1] for row in seen("perceptron-rule", 1)[1].panels[1].rows] == [2, 0, 5]


def test_the_run_ends_within_the_bound_at_any_rate():
    run, frame = seen("perceptron-converges")
    whole, small = (walk_of(run.problem, Plan(eta=eta)) for eta in (1, 0.01))
    assert whole.corrected == small.corrected and whole.last < frame.worked[0].result


def test_xor_needs_the_product():
    plain, lifted = (walk_of(given("perceptron-xor")[0], Plan(has_product=has)) for has in (False, True))
    assert plain.stop == "cycle" and plain.is_wrong.any(axis=1).all() and not lifted.is_wrong[-1].any()
    assert "no mistake" in seen("perceptron-xor", 1)[1].caption


def test_six_orders_give_six_lines_with_less_room_than_the_svms():
    scene = seen("perceptron-or-svm")[0].scene
    *margins, widest = (scene.frame(step).worked[-1].result for step in scene.steps)
    assert len(set(margins)) == 6 and 0 < min(margins) <= max(margins) < widest
