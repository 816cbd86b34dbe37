"""What the `split` lab claims, checked on the data that it claims it of."""

import numpy as np
import pandas as pd
import pytest

from byhand.pages.trees import split
from byhand.pages.trees.common import cart
from tests.pages.trees.support import column, shown
from tests.support import build, opening, results


def test_split_shows_li_hangs_gini_indices():
    splits, columns = shown(split.LAB, "Li Hang's loan table")[1].panels
    assert column(splits, "weighted Gini") == {
        "age = middle / old, young": "0.4800",
        "age = middle, old / young": "0.4400",
        "age = middle, young / old": "0.4400",
        "job = no / yes": "0.3200",
        "house = no / yes": "0.2667",
        "credit = excellent / fair, good": "0.3636",
        "credit = excellent, fair / good": "0.4741",
        "credit = excellent, good / fair": "0.3200",
    }
    assert column(splits, "information gain")["house = no / yes"] == "0.4200"
    wanted = {"age": 0.44, "job": 0.32, "house": 0.2666667, "credit": 0.32}
    assert column(columns, "impurity after") == pytest.approx(wanted)


def test_split_lists_the_subsets_of_islands():
    frame = shown(split.LAB, "Subsets of a text column")[1]
    gains = column(frame.panels[1], "Gini gain")
    assert len(gains) == 3 and max(gains, key=gains.get) == "Biscoe / Dream, Torgersen"
    assert "“island = Biscoe” gains" in frame.caption


def test_a_plain_mean_favours_a_small_pure_child():
    run, frame = shown(split.LAB, "Forget the weights")
    x, y = run.problem.X[:, 0], run.problem.y
    best = cart.model_for(run.problem, max_depth=1).fit(x[:, None], y).tree_
    left = x <= frame.panels[0].handles[0]["x"]
    small = min(left, ~left, key=np.sum)
    assert len(set(y[small])) == 1 and small.sum() < best.n_rows[1:].min() / 2
    assert 0.5 - results(frame)["Children weighted by size"] < 0.6 * best.gain[0]


def test_the_gap_under_the_curve_is_the_gain():
    frame = shown(split.LAB, "Gain is a gap under a curve")[1]
    low, high = next(trace["y"] for trace in frame.panels[0].traces if trace.get("name") == "gain")
    assert high - low == pytest.approx(frame.worked[-1].result) and high > low


def test_a_dragged_threshold_parts_the_rows_where_it_was_dropped():
    table = pd.DataFrame({"x": [1.0, 2, 3, 10, 11, 12], "class": list("aaabbb")})
    for at, midpoint in {-2.0: 1.5, 2.9: 2.5, 3.0: 6.5, 9.9: 6.5, 15.0: 11.5}.items():
        frame = opening(build(split.LAB, table, threshold=at))
        assert frame.caption.startswith(f"“x ≤ {midpoint}” gains")
        assert ("No split of any column gains more" in frame.caption) == (midpoint == 6.5)


def test_a_click_on_a_row_of_the_table_shows_that_split():
    for data in ("loan", "paper-points"):
        for row, values in opening(build(split.LAB, data, mode="table")).panels[0].clicks.items():
            parsed = {name: split.LAB.control(name).parse(text) for name, text in values.items()}
            assert opening(build(split.LAB, data, mode="table", **parsed)).panels[0].highlight == [row]


def test_a_constant_column_gets_a_message():
    table = pd.DataFrame({"x": [5.0] * 4, "class": list("abab")})
    with pytest.raises(ValueError, match="same value in every row"):
        opening(build(split.LAB, table))


@pytest.mark.parametrize(
    "x", [[1.5, 2, 2, 3, 10, 11], [1.5, 2, np.nan, 3, np.nan, 11], [0.5, np.nan] * 3, ["p", "q", "r", None, "s", "p"]]
)
def test_every_split_has_a_value_that_puts_it_on_show(x):
    table = pd.DataFrame({"x": x * 2, "class": list("aababb") * 2})
    scene = build(split.LAB, table).scene
    control = split.LAB.control(scene.sweep.control)
    for step in scene.steps:
        moved = build(split.LAB, table, **{control.name: control.parse(control.format(scene.sweep.values[step]))})
        assert moved.scene.opening == step and moved.scene.notes == scene.notes


@pytest.mark.parametrize(
    ("values", "note"),
    [
        ({"column": "island", "subset": 4.0}, "numbered 1 to 3"),
        ({"column": "island", "subset": 2.5}, "subset 2 is shown"),
        ({"column": "island", "threshold": 40.0}, "the threshold is not used"),
        ({"column": "body_mass_g", "threshold": 40.0}, "far outside"),
        ({"column": "body_mass_g", "subset": 1.0}, "the subset is not used"),
    ],
)
def test_a_split_that_the_column_does_not_have_gets_a_note(values, note):
    assert note in build(split.LAB, "penguins", **values).scene.notes[-1]
