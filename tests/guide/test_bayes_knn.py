"""What the answers about naive Bayes and KNN claim, from the links that show it."""

import numpy as np
import pytest

from byhand.engine.bayes import GaussianNB
from byhand.pages.bayes_knn.bayes.generative import generated
from byhand.pages.bayes_knn.knn.sweep import errors
from tests.guide.support import seen
from tests.support import script_result


def correlation(rows):
    return np.corrcoef(rows.T)[0, 1]


def test_the_factors_are_simply_multiplied():
    products = [line.result for line in seen("naive-assumption")[1].worked[:2]]
    assert products == pytest.approx([1 / 15, 1 / 45])


def test_one_unseen_word_rules_a_class_out_until_the_counts_are_smoothed():
    plain, smoothed = (seen("laplace-smoothing", index)[1].caption for index in (0, 1))
    assert "−∞: the prediction is ham" in plain and "the prediction is spam" in smoothed


def test_products_underflow_and_sums_of_logs_do_not():
    products, _shares, logs, _posteriors = (row[1:] for row in seen("log-probabilities")[1].panels[1].rows)
    assert products == [0, 0] and np.isfinite(logs).all() and logs[0] != logs[1]


def test_a_repeated_word_sways_the_multinomial_model_and_not_the_bernoulli_one():
    multinomial, bernoulli = (seen("naive-bayes-variants", index)[1].caption for index in (1, 2))
    assert "the prediction is spam" in multinomial and "the prediction is ham" in bernoulli


def test_text_is_learnt_from_fewer_messages_than_words():
    run, _frame = seen("naive-bayes-for-text")
    assert len(run.problem.y) == 60
    assert list(run.scene.notes) == [
        "Words in the vocabulary: 217.",
        "Held-out messages classified correctly: 20 of 20.",
    ]


def test_copies_spoil_the_probabilities_and_hardly_the_predictions():
    caption = seen("naive-bayes-false-assumption")[1].caption
    assert "97% sure" in caption and "right on 75%" in caption and "change 4%" in caption


def test_generated_rows_keep_each_class_but_lose_its_correlation():
    run, frame = seen("generative-or-discriminative")
    X, y = run.problem.X, run.problem.y
    for k, rows in enumerate(generated(GaussianNB().fit(X, y), 20_000)):
        assert rows.mean(axis=0) == pytest.approx(X[y == k].mean(axis=0), rel=0.01)
        assert rows.std(axis=0) == pytest.approx(X[y == k].std(axis=0), rel=0.03)
        assert correlation(X[y == k]) > 0.4 and abs(correlation(rows)) < 0.04
    assert [line.result for line in frame.worked] == pytest.approx(list(script_result(run).values()))


def test_the_held_out_error_is_least_between_a_small_k_and_a_large_one():
    run, _frame = seen("knn-choosing-k")
    found = errors(run.problem, run.settings)
    assert found.training[0] == 0 and found.held_out[0] == pytest.approx(0.21, abs=0.005)
    assert found.held_out.argmin() + 1 == 8 and found.held_out[39] > 1.5 * found.held_out.min()


def test_standardising_more_than_halves_the_error():
    runs = (seen("knn-standardise", index)[0] for index in (0, 1))
    raw, scaled = (errors(run.problem, run.settings).held_out[6] for run in runs)
    assert raw == pytest.approx(0.26, abs=0.005) and scaled < raw / 2


def test_noise_pushes_every_row_into_a_shell_and_accuracy_falls():
    run, frame = seen("curse-of-dimensionality")
    plain = run.scene.frame(0)
    assert (plain.worked[1].result, frame.worked[1].result) == pytest.approx((0.98, 0.66), abs=0.005)
    for shown, (low, high) in ((plain, (0, 0.1)), (frame, (0.7, 1))):
        radii = np.concatenate([np.hypot(cloud["x"], cloud["y"]) for cloud in shown.panels[0].clouds[:2]])
        assert low < radii.min() < high
        assert (radii.min(), radii.max()) == pytest.approx((shown.worked[0].result, 1))
