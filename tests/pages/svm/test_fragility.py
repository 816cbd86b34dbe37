"""What the `fragility` lab claims, checked on the data that it claims it of."""

import re

import pytest

from byhand.pages.svm import fragility
from byhand.pages.svm.fragility import outlier
from tests.pages.svm.support import shown
from tests.support import build, opening, preset, results, script_result


def turns(frame):
    return [float(found) for found in re.findall(r"([\d.]+)°", frame.caption)]


def test_a_far_point_on_the_right_side_leaves_the_svm_alone():
    frame = shown(preset(fragility.LAB, "Yes"))
    assert frame.worked[1].result == 0 and turns(frame)[1] == 0 and frame.worked[0].result > 0


def test_a_far_point_on_the_wrong_side_turns_both_lines_by_an_amount_that_depends_on_c():
    strict, soft = turns(shown(preset(fragility.LAB, "No:"))), turns(opening(build(fragility.LAB, C=0.01)))
    assert min(strict) > 10 and 0 < min(soft) <= max(soft) < 5


def test_a_shrunken_column_is_ignored_by_all_but_the_tree():
    run = preset(fragility.LAB, "Kilometres")
    result = script_result(run)
    assert all(abs(0.001 * w[0] / w[1]) < 1e-4 for w in (result["svm"].coef_[0], result["logistic"].coef_[0]))
    assert all(run.scene.frame(step).caption.endswith("tree 0.") for step in run.scene.steps)


def test_zeros_for_blanks_wreck_the_linear_models():
    first, second, tree = results(opening(preset(fragility.LAB, "Blanks"))).values()
    assert max(first, second) < 0.8 and tree > 0.9


@pytest.mark.parametrize("repair", ["median", "zero", "drop"])
def test_the_blank_cells_script_agrees(repair):
    run = build(fragility.LAB, "exam", mode="missing", repair=repair)
    theirs = [model.score(run.problem.Z, run.problem.y) for model in script_result(run).values()]
    assert list(results(opening(run)).values())[:2] == theirs[:2]


def test_the_outlier_script_agrees():
    run = build(fragility.LAB)
    z = outlier.route(run.problem, run.settings)[-1]
    assert opening(run).worked[0].result == pytest.approx(script_result(run)["logistic"].predict_proba([z])[0, 0])
