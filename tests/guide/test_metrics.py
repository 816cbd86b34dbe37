"""What the answers about metrics claim, from the links that show it."""

import pytest

from byhand.engine.evaluation import harmonic_mean
from tests.guide.support import seen
from tests.support import results, script_result


def test_a_low_threshold_finds_everyone_and_half_its_alarms_are_false():
    found = results(seen("precision-or-recall")[1])
    assert (found["Recall"], found["Precision"]) == (1, 0.48)
    assert harmonic_mean(0.01, 1) == pytest.approx(0.02, abs=0.001)


def test_68_of_fawcetts_pairs_are_in_order():
    found = results(seen("auc-meaning")[1])
    assert (found["Pairs in order"], found["Share of pairs in order"]) == (68, 0.68)


def test_a_rare_class_lowers_precision():
    assert results(seen("roc-or-pr")[1])["Precision"] == pytest.approx(0.015, abs=0.0005)


def test_the_cheapest_threshold_is_near_the_formulas():
    run, frame = seen("choose-threshold")
    assert (script_result(run)["at"], frame.worked[-1].result) == (0.24, 0.25)


def test_a_small_class_pulls_the_macro_average_down():
    run, frame = seen("macro-or-micro")
    assert results(run.scene.frame(3))["F1 (C)"] == 0.375 and results(frame)["Micro F1"] == 0.79
    assert results(run.scene.frame(4))["Macro F1"] == pytest.approx(0.66, abs=0.005)
