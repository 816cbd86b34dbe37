"""The picture of a tree stays readable, and clicks reach all of it."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from byhand.engine.trees import Coded, DecisionTreeClassifier, ID3Classifier
from byhand.figures.trees import Names, TreePlot
from byhand.lab import Problem
from byhand.pages.trees import grow, prune
from byhand.pages.trees.families.family import multiway_names
from tests.support import build, opening


def fitted(model, X, y):
    problem = Problem(X=X, y=y, features=("a long name " * 4, "花瓣长度"), levels=(None, None), classes=tuple("abc"))
    return model.fit(X, y).tree_, multiway_names(problem, model)


@pytest.mark.parametrize("size", [(335, 284), (560, 305)])
@pytest.mark.parametrize("model", [DecisionTreeClassifier, ID3Classifier])
def test_clicks_reach_every_node_and_no_boxes_overlap(model, size):
    rng = np.random.default_rng(0)
    tree, names = fitted(model(), rng.integers(0, 14, (70, 2)) * 1.0, rng.integers(0, 3, 70))
    waiting, clicked, seen = [None], set(), set()
    while waiting:
        plot = TreePlot(tree, names, size=size, opened=waiting.pop())
        seen |= {node for node in plot.at if node >= 0}
        for layer in plot.arranged.layers:
            edges = [plot.at[node][0] + side * plot._width(node) / 2 for node in layer for side in (-1, 1)]
            assert all(a < b for a, b in pairwise([0, *edges, plot.size[0]]))
        offered = {int(handle["sets"]["branch"] or 0) for handle in plot.handles}
        waiting += offered - clicked
        clicked |= offered
    assert len(clicked) > 5 and seen == set(range(len(tree)))


def test_the_node_being_split_is_always_in_view():
    run = build(grow.LAB, max_depth=30)
    for step in run.scene.playlist[1:-1]:
        picture, before = (run.scene.frame(s).panels[1] for s in (step, step - 1))
        (node,) = np.flatnonzero(picture.split & ~before.split)
        assert {node, *picture.tree.children(node)} <= set(picture.at)


def test_a_tree_thousands_of_levels_deep_opens_at_its_foot():
    x = np.arange(2100.0)
    tree, names = fitted(DecisionTreeClassifier(), np.column_stack([x, x]), np.arange(2100) % 2)
    plot = TreePlot(tree, names, opened=len(tree) - 1)
    assert tree.depth[plot.top] > 2000 and len(tree) - 1 in plot.at and len(plot.at) < 20


@pytest.mark.parametrize(
    "pair", [(1700000000.0, 1700000001.0), (1.00001, 1.00002), (0.0, 1e-7), (1 + 2**-52, 1 + 2**-51)]
)
def test_a_printed_threshold_parts_the_rows_as_the_tree_does(pair):
    X = np.array(pair)[:, None]
    threshold = DecisionTreeClassifier().fit(X, [0, 1]).tree_.threshold[0]
    assert pair[0] <= float(Names(["x"], [None], {}, X).threshold(0, threshold).replace("−", "-")) < pair[1]


def test_a_short_threshold_is_printed_in_full():
    names = Names(["x"], [None], {}, np.array([[0.0], [2008], [2009]]))
    assert [names.threshold(0, t) for t in (2008.5, 0.36 / 2 + 0.403 / 2, np.pi)] == ["2008.5", "0.3815", "3.142"]


def test_blank_cells_are_named_on_their_branch():
    table = pd.DataFrame({"x": [1.5, 2, 3, 4, np.nan, np.nan], "class": list("aabbaa")})
    assert opening(build(grow.LAB, table, mode="columns")).panels[1].rows[0][1] == "≤ 2.5 or blank"


def written(plot):
    return [text for trace in plot.traces for text in trace.get("text", ())]


def test_only_the_branches_that_a_blank_comes_down_promise_blanks():
    x = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9, np.nan, np.nan, np.nan])
    problem = Problem(X=x[:, None], y=np.array([0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0, 0]), features=("x",), levels=(None,))
    tree = DecisionTreeClassifier().fit(problem.X, problem.y).tree_
    names = Names(["x"], [None], {0: "a", 1: "b", 2: "c"}, problem.X)
    assert [text for text in written(TreePlot(tree, names)) if text[0] in "≤>"] == [
        "≤3.5 or blank",
        ">3.5",
        "≤6.5",
        ">6.5",
    ]
    assert names.question(tree, 2) == "x ≤ 6.5"


@pytest.mark.parametrize("size", [(354, 284), (1080, 320)])
def test_a_click_lists_every_level_of_a_branch_and_blanks_are_always_named(size):
    jobs = [f"Occupation {n}" for n in range(30)]
    X, y = np.append(np.arange(30.0), [np.nan] * 2)[:, None], np.append(np.arange(30) % 2, [1, 1])
    tree = DecisionTreeClassifier().fit(Coded(X, [jobs]), y).tree_
    names = Names(["job"], [jobs], {0: "no", 1: "yes"}, X)
    plot = TreePlot(tree, names, size=size)
    assert sum("or blank" in text for text in written(plot)) == 1 and sum("more" in t for t in written(plot)) == 2
    seen = set()
    for node in {int(handle["sets"]["branch"]) for handle in plot.handles}:
        words = " ".join(written(TreePlot(tree, names, size=size, opened=node))).replace(",", " ") + " "
        seen |= {job for job in jobs if f"{job} " in words}
    assert seen == set(jobs)


def test_a_pruned_node_is_drawn_as_a_leaf():
    scene = build(prune.LAB, mode="ccp").scene
    for step in scene.steps[-6:]:
        plot = scene.frame(step).panels[0]
        (node,) = plot.pruned
        x, y = plot.at[node]
        texts = next(trace for trace in plot.traces if "text" in trace)
        (line,) = np.flatnonzero((texts["x"] == x) & (texts["y"] == y + 9))
        assert texts["text"][line] == plot.names.answer(plot.tree, node)


@pytest.mark.parametrize("seed", range(5))
def test_discarded_branches_take_no_room_from_kept_ones(seed):
    rng = np.random.default_rng(seed)
    tree, names = fitted(DecisionTreeClassifier(), rng.random((200, 2)), rng.integers(0, 3, 200))
    split = ~tree.is_leaf & (tree.n_rows > 60)
    haunted, alone = TreePlot(tree, names, split=split, ghosts=True), TreePlot(tree, names, split=split, steady=False)
    assert haunted.gone and set(haunted.at) - haunted.gone == set(alone.at)


def many_levels(seed):
    random = np.random.default_rng(seed)
    cities, jobs = random.integers(24, size=400), random.integers(14, size=400)
    columns = {"city": [f"City number {k}" for k in cities], "job": [f"Assistant of kind {k}" for k in jobs]}
    columns |= {"age": random.integers(20, 70, 400), "income": random.normal(50, 15, 400).round(1)}
    return pd.DataFrame(columns | {"churn": np.where(random.random(400) < 0.2 + 0.6 * (cities % 2), "yes", "no")})


@pytest.mark.parametrize("seed", range(6))
def test_a_finished_tree_keeps_its_root_and_no_branches_run_together(seed):
    assert opening(build(grow.LAB, many_levels(seed), mode="columns")).panels[0].top == 0
    layout = opening(build(prune.LAB, many_levels(seed), mode="limits", max_depth=20)).panels[0].arranged
    for layer in layout.layers:
        bars = [[layout.x[one] for one in (node, *layout.children[node])] for node in layer if node in layout.children]
        assert all(max(left) < min(right) for left, right in pairwise(bars))
