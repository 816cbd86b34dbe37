"""What the `hierarchical` lab claims, checked on the data that it claims it of."""

import numpy as np
import pandas as pd
import pytest

from byhand.engine.clustering import adjusted_rand_score
from byhand.engine.clustering.agglomerative import cut
from byhand.pages.clustering import hierarchical
from byhand.pages.clustering.hierarchical import matrix, points
from tests.pages.clustering.support import again, last
from tests.support import build, check_scene, preset, results, script_result


def test_single_linkage_chains_through_noise():
    def agreement(run):
        return adjusted_rand_score(run.problem.y, cut(points.merges_of(run.problem, run.settings).tree.children, 2))

    assert (
        agreement(preset(hierarchical.LAB, "Chain through noise")) < 0.05
        and agreement(again(hierarchical, "Chain through noise", linkage="ward")) > 0.7
    )


def test_complete_linkage_keeps_the_larger_distance():
    run = preset(hierarchical.LAB, "Small enough for paper")
    before, after = (np.array([row[1:] for row in run.scene.frame(step).panels[2].rows]) for step in (1, 2))
    assert run.scene.frame(1).worked[0].result == pytest.approx(before[before > 0].min()) == before[0, 2]
    assert after[0, 1:] == pytest.approx(np.maximum(before[0], before[2])[[1, 3, 4, 5]])


def test_li_hang_14_1():
    run = preset(hierarchical.LAB, "Li Hang, example 14.1")
    merges = matrix.merges_of(run.problem, run.settings)
    assert [(merges.tree.members(node) + 1).tolist() for node in (5, 6, 7)] == [[3, 5], [1, 3, 5], [2, 4]]
    assert [run.scene.frame(step).worked[0].result for step in (1, 2, 3, 4)] == [1, 2, 4, 5]
    assert script_result(run)["heights"] == pytest.approx([1, 2, 4, 5])
    assert again(hierarchical, "Li Hang, example 14.1", cut=3.0).scene.notes[0].endswith(": 3.")


@pytest.mark.parametrize("linkage", hierarchical.LAB.control("linkage").options)
def test_the_dendrogram_is_scipys_and_duplicates_draw(linkage):
    run = build(hierarchical.LAB, linkage=linkage)
    assert script_result(run)["heights"] == pytest.approx(points.merges_of(run.problem, run.settings).tree.heights[30:])
    check_scene(build(hierarchical.LAB, pd.DataFrame({"x": [0.5, 0.5, 0.5, 5.5]}), linkage=linkage), every_frame=True)


def test_a_cut_through_tied_merges_is_not_claimed():
    line = pd.DataFrame({"x": [0.5, 1.5, 2.5, 7.5]})
    assert "Merges tie at height 1" in build(hierarchical.LAB, line, linkage="single", scale=False).scene.notes[0]


@pytest.mark.parametrize("mode", ["points", "matrix"])
def test_the_count_shows_what_a_placed_cut_gives_and_takes_over_when_set(mode):
    placed = build(hierarchical.LAB, mode=mode, cut=1.5, n_clusters=9)
    scene, theirs = placed.scene, script_result(placed)
    assert scene.in_effect == {"n_clusters": 1 + np.sum(theirs["heights"] >= 1.5)}
    assert scene.in_effect["n_clusters"] == len(set(theirs["labels"])) != 9
    assert scene.sweep is None and not scene.actions
    assert not build(hierarchical.LAB, mode=mode).scene.in_effect
    count, height = map(hierarchical.LAB.control, ("n_clusters", "cut"))
    assert count.clears == ("cut",) and count.rewinds and height.rewinds


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
def test_a_typed_distance_matrix_stands_in_for_the_data(linkage):
    table = build(hierarchical.LAB, mode="matrix", linkage=linkage)
    distances = tuple(map(tuple, table.problem.X.tolist()))
    typed = build(hierarchical.LAB, "blank", mode="matrix", linkage=linkage, distances=distances)
    assert typed.needs is None and not typed.problem.features
    check_scene(typed, every_frame=True)
    for step in table.scene.steps:
        ours, theirs = typed.scene.frame(step), table.scene.frame(step)
        assert (ours.caption, results(ours)) == (theirs.caption, results(theirs))
    assert script_result(typed)["heights"] == pytest.approx(script_result(table)["heights"])
    assert build(hierarchical.LAB, distances=distances).problem.features == ("x1", "x2")


def test_ward_gives_way_to_average_linkage_on_a_distance_matrix():
    ward, average = (build(hierarchical.LAB, mode="matrix", linkage=linkage) for linkage in ("ward", "average"))
    assert results(last(ward)) == results(last(average)) and ward.script() == average.script()
    assert ward.scene.in_effect == {"linkage": "average"} and "needs coordinates" in ward.scene.notes[-1]
