"""Each line of the XGBoost and AdaBoost derivations holds in numbers, and they end where the engine does."""

import numpy as np
import pandas as pd
import pytest

from byhand.engine import InputError
from byhand.pages.ensembles import adaboost, xgboost
from byhand.pages.ensembles.adaboost import derivation as from_exponential
from byhand.pages.ensembles.xgboost import derivation as from_objective
from tests.support import build, check_scene, script_result


def numbers(run, module):
    """The worked results of each line, by its id."""
    ids = [name for name, *_rest in module.LINES]
    return {ids[step - 1]: [line.result for line in run.scene.frame(step).worked] for step in run.scene.steps}


def derived(lab, data, **values):
    return build(lab, data, mode="derivation", **values)


@pytest.mark.parametrize("data", ["moons", "gappy-sensor", "penguins", "watermelon-missing", "lihang-boosting"])
def test_xgboosts_lines_agree(data):
    values = {"tree": 3, "reg_lambda": 2.0, "gamma": 0.1}
    run = derived(xgboost.LAB, data, trial=(0.01, -0.02), **values)
    of, said = from_objective.objective_of(run.problem, run.settings), numbers(run, from_objective)
    check_scene(run, every_frame=True)
    third_order = 1e-6 if of.working.outputs == 1 else 1e-4  # the library doubles softmax's h
    assert said["penalty"][1] - of.losses(0).sum() == pytest.approx(said["constant"][0], abs=third_order * len(of.g))
    assert said["taylor"][0] == pytest.approx(said["taylor"][1], abs=third_order)
    assert said["parabola"][2] == pytest.approx(said["constant"][0])
    assert said["slope"][0] == pytest.approx((of.cost(0, 0.01 + 1e-3) - of.cost(0, 0.01 - 1e-3)) / 2e-3)

    at_best = numbers(derived(xgboost.LAB, data, trial=tuple(said["weight"]), **values), from_objective)
    assert at_best["slope"] == pytest.approx([0, 0], abs=1e-9)
    assert at_best["constant"][0] == pytest.approx(said["score"][0])
    tree = of.working.tree(3)
    assert said["weight"] == pytest.approx(tree.value[tree.children(of.k), 0])
    assert said["gain"][0] == pytest.approx(tree.gain[of.k] / 2 - 0.1)


def test_a_split_that_gains_nothing_is_derived_too():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": [10.1, 10.2, 10.3, 10.5]})
    run = derived(xgboost.LAB, frame, gamma=5.0)
    check_scene(run, every_frame=True)
    assert "not worth making" in run.scene.frame(12).caption


def test_a_table_with_no_split_says_so():
    with pytest.raises(InputError):
        check_scene(derived(xgboost.LAB, pd.DataFrame({"x": [1, 1, 1, 1], "y": [1.5, 2.5, 3.1, 4.2]})))


@pytest.mark.parametrize(("data", "m"), [("lihang-adaboost", 1), ("lihang-adaboost", 3), ("moons", 6), ("loan", 2)])
def test_adaboosts_lines_agree(data, m):
    run = derived(adaboost.LAB, data, round=m, alpha=0.4)
    of, said = from_exponential.exponential_of(run.problem, run.settings), numbers(run, from_exponential)
    check_scene(run, every_frame=True)
    Z = said["addition"][0] / said["loss"][0]
    assert [said["weights"][1], said["factor"][0], said["stump"][0]] == pytest.approx([Z] * 3)
    assert np.exp(2 * said["alpha"][0]) == pytest.approx(said["balance"][0])

    at_best = numbers(derived(adaboost.LAB, data, round=m, alpha=said["alpha"][0]), from_exponential)
    assert at_best["slope"][0] == pytest.approx(0, abs=1e-12)
    assert at_best["factor"] == pytest.approx(said["least"])
    assert at_best["addition"][0] / len(of.wrong) == pytest.approx(said["bound"][0])
    step = of.working.fitted.rounds[m - 1]
    assert [said["error"][0], said["alpha"][0]] == pytest.approx([step.error, step.alpha])
    assert of.updated == pytest.approx(step.updated) and script_result(run)[-1] == pytest.approx(step.alpha)


def test_a_perfect_stump_has_no_best_alpha():
    run = derived(adaboost.LAB, pd.DataFrame({"x": [1, 2, 3, 4], "y": list("aabb")}))
    check_scene(run, every_frame=True)
    assert "infinite" in run.scene.frame(run.scene.steps[-1]).caption


def test_a_stump_at_chance_gets_no_weight():
    run = derived(adaboost.LAB, pd.DataFrame({"u": [0, 0, 1, 1], "v": [0, 1, 0, 1], "y": list("abba")}))
    check_scene(run, every_frame=True)
    assert numbers(run, from_exponential)["alpha"] == [0]
