"""What holds for typed clustering exercises of several kinds."""

import pandas as pd
import pytest

from byhand.engine import InputError
from byhand.homework.methods import offers
from byhand.pages import find
from tests.graph import check_solution, faults_of
from tests.pages.clustering.solving import BOXES, FIVE, solved, typed
from tests.support import build, check_scene, opening


@pytest.mark.parametrize(
    "method", ["kmeans", "mixture", "coins", "linkage", "linkage-matrix", "hmm-forward", "hmm-viterbi"]
)
def test_each_example_solves(method):
    run = typed(method, offers()[method].method.example)
    check_scene(run)
    assert not faults_of(run) and len(check_solution(run).chapters) > 4


@pytest.mark.parametrize(
    ("method", "text", "cause"),
    [
        ("kmeans", "A(1,1) B(2,1) C(4,3)\ncentres = A, Z", "called “Z”"),
        ("kmeans", "A(1,1) B(2,1) C(4,3)\nk = 3\ncentres = A, B", "name 3 starting points"),
        ("kmeans", FIVE + "rows = 1, 6", "called “6”"),
        ("mixture", "(1,2,3) (2,3,4) (5,5,1)", "one or two columns"),
        ("mixture", "x = 1, 2, 4\nσ = -1, 1", "must be positive"),
        ("mixture", FIVE + "Σ = [1 2; 2 1]", "positive definite"),
        ("coins", "y = 1, 2, 0", "“2” is not a toss"),
        ("coins", "p = 0.3", "Not given: .*y"),
        ("hmm-forward", BOXES, "Not given: .*O"),
        ("hmm-forward", BOXES + "O = red, red", "B has 2 columns"),
        ("hmm-viterbi", BOXES + "V = red, white\nO = red, blue", "“blue” is not one of"),
        ("hmm-viterbi", BOXES + "O = " + "RW" * 16, "at most 30"),
        ("hmm-viterbi", BOXES + "V = R, W\nO = RW\nQ = hot, cold", "3 states"),
    ],
)
def test_givens_that_do_not_fit_are_refused(method, text, cause):
    with pytest.raises(InputError, match=cause):
        solved(method, text)


def test_a_point_that_is_alone_in_its_cluster_is_at_distance_zero():
    table = pd.DataFrame({"height": [1, 2, 3, 6, 7, 8], "weight": [2, 1, 4, 5, 8, 6]})
    frame = opening(build(find("clustering/kmeans")[1], table))
    shown = [cell for row in frame.panels[1].rows for cell in row[1:]]
    shown += [leaf.args[0] for leaf in frame.worked[-1].numbers.leaves()]
    assert sorted(shown)[:2] == [0, 0] and sorted(shown)[2] > 0.01
