"""What the `multiclass` lab claims, checked on the data that it claims it of."""

import numpy as np
from numpy.testing import assert_allclose

from byhand.pages.svm import multiclass
from tests.pages.svm.support import shown
from tests.support import build, preset, script_result


def test_a_middle_class_defeats_one_vs_rest():
    problem = preset(multiclass.LAB, "A class in").problem
    fits, middle = multiclass.fit(problem, 1.0), problem.classes.index("versicolor")
    assert fits.against_rest[middle].predict(problem.Z[problem.y == middle]).mean() < 0.5
    assert fits.duels.score(problem.Z, problem.y) > 0.9


def test_no_class_claims_the_middle():
    run = preset(multiclass.LAB, "Nobody's")
    assert all(run.scene.frame(step).worked[0].result < 0 for step in (1, 2, 3))


def test_a_duel_sees_two_classes_alone():
    run = preset(multiclass.LAB, "One duel")
    assert shown(run).caption.startswith("B against A")
    assert (len(multiclass.fit(run.problem, 1.0).duels.machines_[0].solution.y), len(run.problem.y)) == (60, 90)


def test_the_multiclass_script_agrees():
    run = build(multiclass.LAB)
    fits, Z = multiclass.fit(run.problem, 1.0), run.problem.Z
    ours = [np.column_stack([model.decision_function(Z) for model in fits.against_rest])]
    ours += [model.decision_function(Z) for model in (fits.duels, fits.direct, fits.softmax)]
    for mine, theirs, tolerance in zip(ours, script_result(run).values(), (1e-4, 1e-4, 0.02, 1e-6), strict=True):
        assert_allclose(mine, theirs, atol=tolerance)
