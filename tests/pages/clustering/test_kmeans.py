"""What the `kmeans` lab claims, checked on the data that it claims it of."""

import re

import numpy as np
import pandas as pd
import pytest

from byhand.pages.clustering import kmeans
from byhand.pages.clustering.kmeans import frames, restarts
from tests.desk import Desk
from tests.pages.clustering.support import again
from tests.support import build, check_scene, leading, opening, preset, script_result


def descent(run):
    return frames.chosen_run(run.problem, run.settings)[0]


def test_restarts_end_in_different_optima():
    run = preset(kmeans.LAB, "Same data, other answers")
    ends = [found.end for found in restarts.runs(run.problem, run.settings).values()]
    inertias = [end.inertia for end in ends]
    assert all(end.stop == "labels" for end in ends) and max(inertias) > 2 * min(inertias)
    assert script_result(run)["inertia"] == pytest.approx(min(inertias))


def test_an_emptied_cluster_is_refilled_in_view():
    run = preset(kmeans.LAB, "Empty a cluster")
    first, jump, *_, end = descent(run).steps
    assert first.sizes[2] == 0 and (jump.centers[2] == run.problem.Z[first.costs.argmax()]).all() and end.sizes.all()
    (step,) = (one.step for one in kmeans.LAB.tries if one.label == "Empty a cluster")
    assert "Cluster 3 was empty" in run.scene.frame(step).caption


def test_scaling_decides_whether_one_column_rules():
    def stripes(run):
        along = descent(run).end.labels[np.argsort(run.problem.X[:, 0], kind="stable")]
        return np.count_nonzero(np.diff(along)) + 1

    assert (
        stripes(preset(kmeans.LAB, "Grams against millimetres")) == 3
        and stripes(again(kmeans, "Grams against millimetres", scale=True)) > 20
    )


def test_li_hang_14_2():
    run = preset(kmeans.LAB, "Li Hang, example 14.2")
    assert descent(run).end.centers.tolist() == [[2.5, 2], [2, 0]] and "26.5" in opening(run).caption
    assert "5.333" in opening(again(kmeans, "Li Hang, example 14.2", centers=((0, 2), (5, 2)))).caption


@pytest.mark.parametrize(
    ("stop", "words"),
    [("labels", "no assignment"), ("centers", "are still"), ("inertia", "is flat"), ("max_iter", "step cap")],
)
def test_the_caption_names_the_rule_that_fired_and_the_script_agrees(stop, words):
    run = build(kmeans.LAB, "uniform", stop=stop, n_clusters=5, init="plus-plus")
    assert words in opening(run).caption
    assert script_result(run)["centres"] == pytest.approx(descent(run).end.centers)


def test_dragging_one_start_keeps_the_others():
    handle = opening(preset(kmeans.LAB, "Li Hang, example 14.2")).panels[0].handles[1]
    assert kmeans.LAB.control("centers").parse(handle["value"].format(x=5, y=2)) == ((0, 2), (5, 2))


def test_the_probe_keeps_off_the_starts():
    handles = opening(again(kmeans, "Li Hang, example 14.2", centers=((0, 2), (5, 2)))).panels[0].handles
    assert len({(handle["x"], handle["y"]) for handle in handles}) == 3


@pytest.mark.parametrize("mode", ["steps", "restarts"])
def test_points_that_are_each_alone_have_no_inertia(mode):
    points = pd.DataFrame({"x": [0.1, 0.7, 12.3], "y": [3.3, 0.9, 1.7]})
    run = build(kmeans.LAB, points, mode=mode, n_clusters=3)
    assert any(step.inertia for step in descent(run).steps)  # the engine's own sum is rounding noise
    said = " ".join(run.scene.frame(step).caption for step in run.scene.steps)
    assert set(re.findall(r"(?:inertia is|inertia,|goes from|to|ends at) (\d[^ :]*?)\.?(?=[ :]|$)", said)) == {"0"}


def test_k_means_leads_with_its_first_update_unless_a_new_point_is_asked_for():
    for init in ("random", "plus-plus"):
        assert leading(build(kmeans.LAB, init=init)).caption.startswith("Update 1")
    assert "new point joins" in leading(build(kmeans.LAB, case="1,1")).caption


def test_restarts_that_agree_are_coloured_alike():
    clouds = opening(build(kmeans.LAB, "blobs", mode="restarts")).panels[0].clouds
    sizes = np.bincount(descent(build(kmeans.LAB)).end.labels)
    assert sorted(len(cloud["x"]) for cloud in clouds) == sorted(restarts.RUNS * sizes)


def test_the_k_means_plus_plus_script_gives_each_draws_chance():
    run = build(kmeans.LAB, "iris", mode="plusplus", n_clusters=5)
    shown = [run.scene.frame(step).worked[0].result for step in run.scene.steps]
    assert script_result(run)["chances"] == pytest.approx(shown)


def test_a_click_on_a_restart_steps_through_that_run_on_the_same_data():
    desk = Desk("/clustering?lab=kmeans&mode=restarts")
    assert "3 of 6" in desk.told[0]
    desk.to_lab("set", settings=opening(desk.run).panels[0].handles[1]["sets"])
    assert opening(desk.run).caption.endswith("The inertia is 98.91.")


def test_too_few_distinct_points_are_counted():
    run = build(kmeans.LAB, pd.DataFrame({"x": [0.5, 0.5, 0.5, 1.5, 1.5]}))
    check_scene(run, every_frame=True)
    assert "2 of the 3" in run.scene.notes[0]
