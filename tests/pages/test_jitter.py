import numpy as np

from byhand.figures import DataPlot
from byhand.lab import Edit
from byhand.pages import find
from tests import made_up
from tests.support import build

LAB = find("bayes-knn/knn")[1]
TABLE = made_up.passengers()[["Pclass", "Fare", "Survived"]]


def test_a_column_of_few_values_is_jittered_in_the_picture_alone():
    problem = build(LAB, TABLE).problem
    plot = DataPlot(problem)
    assert set(problem.X[:, 0]) == {1, 2, 3} and plot.x.title == "Pclass (jittered)"
    assert list(plot.x.ticks.values()) == ["1", "2", "3"]
    assert len(set(plot.xy[:, 0])) == len(problem.X) and np.array_equal(plot.xy[:, 0].round(), problem.X[:, 0])
    assert plot.x.range[0] < plot.xy[:, 0].min() and plot.xy[:, 0].max() < plot.x.range[1]
    assert np.array_equal(plot.xy[:, 1], problem.X[:, 1]) and plot.editable["exact"] == problem.X.tolist()


def test_a_moved_point_lands_where_it_is_put_and_the_others_hold_still():
    before = build(LAB, TABLE).problem
    first, second = before.rows[:2].tolist()
    after = build(LAB, TABLE, edits=(Edit("remove", (first,)), Edit("move", (second,), (2.4, 30.0)))).problem
    assert DataPlot(after).xy.tolist() == [[2.4, 30], *DataPlot(before).xy[2:].tolist()]


def test_an_exercise_is_drawn_exactly():
    problem = build(LAB, TABLE[:30]).problem
    assert np.array_equal(DataPlot(problem).xy, problem.X)
