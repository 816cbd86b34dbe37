"""The tree labs: what each preset says, the books' numbers, and the scripts."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from byhand.data import Table
from byhand.i18n import speaking
from byhand.lab import DataChoice
from byhand.lab.run import Run, Setup
from byhand.pages.trees import families, grow, prune, regression, split
from byhand.pages.trees.common import cart
from byhand.pages.trees.families.family import Family
from byhand.pages.trees.grow import growth
from byhand.pages.trees.prune.links import pruning
from byhand.pages.trees.regression import fitting
from tests.support import build, check_scene, opening, preset, results, script_result


def shown(lab, label):
    """A preset's run, and the frame that it opens on."""
    run = preset(lab, label)
    (step,) = (one.step for one in lab.tries if one.label.startswith(label))
    return run, run.scene.frame(run.scene.nearest(step))


def column(sheet, header):
    return {row[0]: row[sheet.header.index(header)] for row in sheet.rows}


def scores(panel):
    """What stands beside each bar under a family's tree."""
    names, said = (trace["text"] for trace in panel.traces[-2:])
    return {name: text[:5] for name, text in zip(names, said, strict=True)}


def fitted(run, module):
    return cart.grown(run.problem, run.settings, *module.PARAMETERS)[0]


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


def test_one_question_finds_setosa():
    run, frame = shown(grow.LAB, "One question finds setosa")
    model = fitted(run, growth)
    assert model.tree_.feature[0] == 0 and model.tree_.totals[1].tolist() == [50, 0, 0]
    assert [cuts.best_gain for cuts in cart.cuts_at(model, run.problem.X, 0)] == pytest.approx([1 / 3, 1 / 3])
    assert frame.pick.right == [0, 1]


def test_greed_is_blind_to_xor():
    run = preset(grow.LAB, "Greed is blind to XOR")
    model, (X, y) = fitted(run, growth), (run.problem.X, run.problem.y)
    assert model.tree_.gain[0] < 0.03
    assert model.score(X, y) < 0.7 and np.mean((X.prod(axis=1) < 0) == y) > 0.95


def test_a_full_tree_is_always_right_and_has_leaves_of_one_row():
    run = preset(grow.LAB, "Grow until pure")
    assert "200 of 200" in opening(run).caption and fitted(run, growth).tree_.n_rows.min() == 1


def test_the_probe_reads_its_own_leaf():
    for probe in [(-1.0, 1.0), (0.5, -0.3), (2.0, 0.0)]:
        run = build(grow.LAB, probe=probe)
        assert results(opening(run))["The probe's leaf"] == fitted(run, growth).predict_proba([probe]).max()


@pytest.mark.parametrize(
    ("x", "classes", "why"), [([5.0] * 4, "abab", "alike in every column"), ([1.5, 2, 3, 4], "aaaa", "same target")]
)
def test_a_tree_of_one_node_says_why(x, classes, why):
    table = pd.DataFrame({"x": x, "z": x, "class": list(classes)})
    for lab, mode in [(grow, "regions"), (families, "compare"), (families, "one"), (prune, "ccp"), (prune, "penalty")]:
        run = Run(Setup(lab.LAB, {"mode": mode}, DataChoice("upload", task="classification")), Table(table))
        check_scene(run)
        assert why in opening(run).caption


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


def test_each_gain_curve_peaks_in_line_with_the_cut():
    run = build(grow.LAB)
    tree = fitted(run, growth).tree_
    for step, node in enumerate(cart.grown(run.problem, run.settings, *growth.PARAMETERS)[1], 1):
        curve = next(t for t in run.scene.frame(step).panels[0].traces if t.get("name") == "gain of each threshold")
        along, gain = (curve["y"], curve["x"]) if tree.feature[node] else (curve["x"], curve["y"])
        assert along[gain.argmax()] == tree.threshold[node]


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


def test_li_hangs_ten_points():
    frame = shown(regression.LAB, "Li Hang's ten points")[1]
    fit = frame.panels[0]
    curve = next(trace for trace in fit.traces if trace.get("name") == "squared error of each threshold")
    labels = next(trace["text"] for trace in fit.traces if "text" in trace)
    wanted = [15.7230889, 12.0833875, 8.3656381, 5.775475, 3.91132, 1.9300083, 8.0098095, 11.7354, 15.7386]
    assert [*map(float, labels)] == pytest.approx(wanted, rel=5e-4) and curve["x"][5] == 6.5
    assert np.corrcoef(curve["y"], wanted)[0, 1] == pytest.approx(1, abs=1e-12)
    assert [line.result for line in frame.worked[:3]] == pytest.approx([6.2366667, 8.9125, 1.9300083])


def test_a_trend_stops_at_the_last_point():
    run, frame = shown(regression.LAB, "A trend that stops")
    x, y = run.problem.X[:, 0], run.problem.y
    leaf = fitted(run, fitting).apply(run.problem.X)
    assert np.corrcoef(x, y)[0, 1] > 0.9 and frame.panels[0].handles[0]["x"] > x.max()
    assert results(frame)["The probe's leaf"] == pytest.approx(y[leaf == leaf[x.argmax()]].mean())


def test_a_step_for_every_point():
    assert "40 leaves, with a squared error of 0." in shown(regression.LAB, "A step for every point")[1].caption


def test_full_depth_overfits():
    run, frame = shown(prune.LAB, "Let it overfit")
    deep, shallow = results(frame), results(run.scene.frame(2))
    assert deep["Error on the training rows"] == 0
    assert deep["Error on the held-out rows"] > shallow["Error on the held-out rows"]


def test_cross_validation_keeps_a_small_tree_that_tests_better():
    run = preset(prune.LAB, "Let cross-validation choose")
    found, k = pruning(run.problem, run.settings), run.scene.opening
    assert found.path.n_leaves[k] < found.path.n_leaves[0] / 2
    assert found.errors["held out"][k] < found.errors["held out"][0]


def test_zhous_two_ways():
    pre, post = (shown(prune.LAB, label)[1] for label in ("Zhou's pre", "Zhou's post"))
    assert [row[1:] for row in pre.panels[1].rows] == [
        ["71.4%", "42.9%", "stays split"],
        ["57.1%", "71.4%", "made a leaf"],
        ["71.4%", "71.4%", "made a leaf"],
    ]
    assert pre.panels[2].header[1] == "navel"
    cuts = [row[1:3] for row in post.panels[1].rows if row[3] == "made a leaf"]
    assert cuts == [["42.9%", "57.1%"], ["57.1%", "71.4%"]]
    assert "3 of 11" in pre.caption and "7 of 11" in post.caption


def test_a_dearer_leaf_never_gives_a_larger_tree():
    leaves = [len(opening(build(prune.LAB, mode="penalty", alpha=a)).panels[2].rows) for a in (0.0, 1.0, 2.5, 20.0)]
    assert leaves[0] == 9 and leaves[-1] == 1 and all(a >= b for a, b in pairwise(leaves))


@pytest.mark.parametrize("limit", prune.limits.LABELS)
def test_each_limit_gives_scikit_learns_tree(limit):
    run = build(prune.LAB, "sine", limit=limit)
    frame, theirs = opening(run), script_result(run)
    assert frame.panels[0].tree.n_leaves == theirs["leaves"]
    error = np.mean((theirs["predictions"] - run.problem.y) ** 2)
    assert results(frame)["Error on the training rows"] == pytest.approx(error)


def test_the_scripts_agree_with_the_labs():
    for lab, module in ((grow.LAB, growth), (regression.LAB, fitting)):
        run = build(lab)
        assert script_result(run)["predictions"] == pytest.approx(fitted(run, module).predict(run.problem.X))
    for data in ("iris", "penguins"):
        run = build(split.LAB, data)
        assert script_result(run) == pytest.approx(column(opening(run).panels[-1], "gain"))
    run = build(families.LAB)
    ours = [[run.problem.features[j] for j in p.tree.feature if j >= 0] for p in opening(run).panels[:3]]
    assert list(script_result(run).values()) == ours
    assert script_result(build(prune.LAB, mode="post")) == {"leaves": 7}
    for data in (DataChoice("sine", n=30), "play-tennis"):
        run = build(prune.LAB, data, mode="ccp")
        found, theirs = pruning(run.problem, run.settings), script_result(run)
        assert theirs["errors"] == pytest.approx(found.folds.mean)
        assert theirs["leaves"] == found.path.n_leaves[run.scene.opening]


def test_a_tie_at_the_root_is_named_only_where_there_is_one():
    assert "Tied for all rows: navel, colour." in " ".join(build(prune.LAB, mode="pre").scene.notes)
    untied = DataChoice("watermelon", columns=("navel", "touch"))
    assert "Tied" not in " ".join(build(prune.LAB, untied, mode="pre").scene.notes)


def test_a_quiz_on_the_first_step_has_a_frame_before_it_without_the_answer():
    assert all("wins" not in str(panel.traces) for panel in build(families.LAB).scene.frame(0).panels)
    assert not build(prune.LAB, mode="ccp").scene.frame(0).panels[0].remarks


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


def test_the_least_fall_in_squared_error_is_swept_as_a_share_of_the_variance():
    scene = build(prune.LAB, "sine", limit="min_impurity_decrease").scene
    assert scene.sweep.control == "variance_share" and scene.sweep.values[scene.opening] == 0.01
    for step, share in scene.sweep.values.items():
        moved = build(prune.LAB, "sine", limit="min_impurity_decrease", variance_share=share)
        assert moved.scene.opening == step
        assert script_result(moved)["leaves"] == scene.frame(step).panels[0].tree.n_leaves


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


@pytest.mark.parametrize("lab", [grow.LAB, families.LAB, regression.LAB, prune.LAB], ids=lambda lab: lab.id)
def test_a_branch_that_the_tree_does_not_have_gets_a_note(lab):
    control = "branch_id3" if lab is families.LAB else "branch"
    for view in lab.views:
        mode = {"mode": view.id} if view.id else {}
        for node in (-1.0, 1.0, 999.0):
            notes = " ".join(build(lab, **mode, **{control: node}).scene.notes)
            assert ("has no node" in notes) == (node != 1), (view.id, node)


@pytest.mark.parametrize(("family", "header"), [("id3", "gain"), ("c45", "gain ratio"), ("cart", "Gini index")])
def test_a_click_on_any_column_works_its_score(family, header):
    values = {"mode": "one", "family": family, "average_gain": False}
    sheet = build(families.LAB, **values).scene.frame(1).panels[1]
    assert len(sheet.clicks) == 6
    for row, clicked in sheet.clicks.items():
        worked = build(families.LAB, **values, **clicked).scene.frame(1).worked[-1]
        assert f"{worked.result:.3f}" == sheet.rows[row][sheet.header.index(header)]
