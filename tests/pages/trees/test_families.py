"""What the `families` lab claims, checked on the data that it claims it of."""

import numpy as np
import pytest

from byhand.i18n import speaking
from byhand.pages.trees import families
from byhand.pages.trees.families.family import Family
from tests.pages.trees.support import column, shown
from tests.support import build, opening


def scores(panel):
    """What stands beside each bar under a family's tree."""
    names, said = (trace["text"] for trace in panel.traces[-2:])
    return {name: text[:5] for name, text in zip(names, said, strict=True)}


def test_an_id_fools_id3_alone():
    frame = shown(families.LAB, "Add an ID column")[1]
    id3, c45, _ = map(scores, frame.panels)
    assert frame.panels[0].tree.n_leaves == 17 and id3["ID"] == "0.998"
    assert [c45[name] for name in ("texture", "ID")] == ["0.263", "0.244"]
    assert "ID (ID3), texture (C4.5)" in frame.caption


def test_the_families_lead_with_their_first_disagreement():
    scene = build(families.LAB).scene
    frame = scene.frame(scene.lead)
    id3, c45, _ = map(scores, frame.panels)
    assert frame.caption == "Split 2 is on root (ID3), touch (C4.5), touch (CART)."
    assert id3["root"] == id3["touch"] == "0.458" and c45["touch"] > c45["root"]


def test_the_families_agree_on_the_loans():
    run, frame = shown(families.LAB, "Li Hang's loan table")
    assert list(scores(frame.panels[0]).values()) == ["0.083", "0.324", "0.420", "0.363"]
    for picture in frame.panels[:3]:
        assert [run.problem.features[j] for j in picture.tree.feature if j >= 0] == ["house", "job"]


def test_outlook_gets_three_branches_or_two():
    frame = shown(families.LAB, "Quinlan's tennis")[1]
    assert scores(frame.panels[0])["outlook"] == "0.247"
    assert [(p.tree.feature[0], p.tree.n_children[0]) for p in frame.panels[:3]] == [(0, 3), (0, 3), (0, 2)]


def test_two_melons_are_shared_out():
    run, frame = shown(families.LAB, "C4.5 with blank cells")
    tree = frame.panels[0].tree
    assert run.problem.features[tree.feature[0]] == "texture" and np.isnan(run.problem.X[:, 3]).sum() == 2
    assert sorted(tree.weight[1:4]) == pytest.approx([n + 2 * n / 15 for n in (3, 5, 7)])


def test_sugar_wins_on_ratio_and_not_on_gain():
    sheet = shown(families.LAB, "C4.5 with numbers")[1].panels[1]
    assert sheet.rows[sheet.highlight[0]][0] == "sugar ≤ 0.126"
    assert column(sheet, "gain")["sugar ≤ 0.126"] < column(sheet, "gain")["texture"]


def test_the_rules_of_the_tennis_tree():
    assert opening(build(families.LAB, "play-tennis", mode="rules")).panels[1].rows == [
        ["outlook = overcast", "yes", "0 | 4"],
        ["outlook = rainy ∧ windy = false", "yes", "0 | 3"],
        ["outlook = rainy ∧ windy = true", "no", "2 | 0"],
        ["outlook = sunny ∧ humidity = high", "no", "3 | 0"],
        ["outlook = sunny ∧ humidity = normal", "yes", "0 | 2"],
    ]


def test_id3_gives_a_blank_its_own_rule():
    rules = opening(build(families.LAB, "watermelon-missing", mode="rules", max_depth=1)).panels[1].rows
    assert rules[-1] == ["texture = blank", "good", "1 | 1"]


def test_the_chinese_table_grows_the_same_trees():
    def trees():
        run = build(families.LAB)
        return run.problem.features[3], [Family.fitted(run.problem, run.settings, id).tree for id in ("id3", "cart")]

    with speaking("zh"):
        name, chinese = trees()
    assert name == "纹理"
    assert [t.totals.tolist() for t in chinese] == [t.totals.tolist() for t in trees()[1]]


@pytest.mark.parametrize(("family", "header"), [("id3", "gain"), ("c45", "gain ratio"), ("cart", "Gini index")])
def test_a_click_on_any_column_works_its_score(family, header):
    values = {"mode": "one", "family": family, "average_gain": False}
    sheet = build(families.LAB, **values).scene.frame(1).panels[1]
    assert len(sheet.clicks) == 6
    for row, clicked in sheet.clicks.items():
        worked = build(families.LAB, **values, **clicked).scene.frame(1).worked[-1]
        assert f"{worked.result:.3f}" == sheet.rows[row][sheet.header.index(header)]
