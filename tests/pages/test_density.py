"""What the DBSCAN lab, the kd-tree and the watermelon presets claim, with their questions."""

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

import byhand
from byhand.engine import DBSCAN, InputError
from byhand.pages.bayes_knn import knn
from byhand.pages.clustering import dbscan, kmeans, shapes
from byhand.pages.clustering.dbscan.run import at_the_knee, chosen_run, two_digits
from byhand.pages.clustering.kmeans import frames
from tests.desk import Desk
from tests.guide.support import seen
from tests.support import build, check_scene, opening, preset, results, script_result

ZHOU = [[6, 7, 8, 10, 12, 18, 19, 20, 23], [3, 4, 5, 9, 13, 14, 16, 17, 21], [1, 2, 22, 26, 29], [24, 25, 27, 28, 30]]


def density(run):
    return chosen_run(run.problem, run.settings)


def rows(which):
    return (np.flatnonzero(which) + 1).tolist()


def test_zhous_example_has_the_books_core_points_and_clusters():
    run = preset(dbscan.LAB, "Zhou 9.5")
    found = density(run)
    assert rows(found.cores.is_core) == [3, 5, 6, 8, 9, 13, 14, 18, 19, 24, 25, 28, 29]
    assert [rows(found.labels == k) for k in range(found.count)] == ZHOU and rows(found.is_noise) == [11, 15]
    assert results(opening(run))["Noise points"] == 2
    assert results(opening(preset(dbscan.LAB, "It counts")))["Within ε of row 8"] == 5
    assert [rows(np.isin(range(30), found.queue_after(step))) for step in (1, 2, 4)] == [[6, 18, 19], [18, 19], []]


def test_in_row_order_only_row_7_moves_and_scikit_learn_agrees():
    run = preset(dbscan.LAB, "The order")
    found = density(run)
    assert found.order[0] == 2 and rows(found.labels == 0) == sorted([7, *ZHOU[1]])
    assert [rows(found.labels == k) for k in (1, 3, 2)] == [[6, 8, 10, 12, 18, 19, 20, 23], *ZHOU[2:]]
    assert np.array_equal(script_result(run)["labels"], found.labels)


def test_no_eps_suits_two_densities():
    small, large = (density(preset(dbscan.LAB, f"Two densities, a {size}")) for size in ("small", "large"))
    blob = np.arange(105) % 3
    assert np.array_equal(small.labels, np.where(blob == 2, -1, blob))
    assert set(large.labels[blob < 2]) == {0} and np.mean(large.labels[blob == 2] == 1) > 0.95
    assert all(adjusted_rand_score(blob, DBSCAN(eps).fit_predict(small.Z)) < 1 for eps in np.arange(0.75, 2, 0.02))
    assert all((DBSCAN(eps).fit_predict(small.Z) < 0).sum() > 10 for eps in np.arange(0.05, 0.76, 0.05))


def test_all_noise_and_unusable_settings_name_their_cause():
    run = build(dbscan.LAB, mode="spread", eps=0.001)
    check_scene(run)
    assert "the most that any has is 1. Raise ε" in opening(run).caption
    assert "passed over: row 1." in build(dbscan.LAB, "watermelon-4", mode="spread", eps=0.5, seeds="1").scene.notes[0]
    for values, cause in (({"eps": 0}, "above 0"), ({"mode": "spread", "seeds": "Q"}, "“Q”")):
        with pytest.raises(InputError, match=cause):
            opening(build(dbscan.LAB, **values))
    assert [*map(two_digits, (0.3, 0.301, 99.2, 0.1 + 0.2))] == [0.3, 0.31, 100, 0.3]


def test_eps_can_be_typed_among_the_main_controls_and_dragged():
    desk = Desk("/clustering?lab=dbscan&mode=points")
    assert {handle["control"] for panel in opening(desk.run).panels for handle in panel.handles} == {"eps", "probe"}
    assert next(field for field in desk.fields if field.get("name") == "eps")["value"] == "0.38"


def test_a_script_keeps_neighbours_that_are_exactly_eps_apart():
    table = pd.DataFrame({"x": [0.1, 0.4, 0.7, 2.5]})
    run = build(dbscan.LAB, table, mode="table", eps=0.3, min_samples=2, scale=False)
    assert script_result(run)["labels"].tolist() == density(run).labels.tolist() == [0, 0, 0, -1]


def test_a_typed_exercise_is_solved_with_its_disputed_border_point():
    points = "A(0,0) B(0,1) C(0,2) D(1,1) E(2,1) F(3,1) G(4,1) H(3,0) I(9,9)"
    text = byhand.work("dbscan", f"{points}\nε = 1\nMinPts = 4\nseed = F", mode="table").solution()
    assert "The seed is F" in text and "Noise points: I." in text and "Core points: B, F." in text
    text = byhand.work(
        "dbscan", "watermelon-4", mode="table", eps=0.11, min_samples=5, seeds="8", scale=False
    ).solution()
    assert all(f"could also reach row {row}," in text for row in (4, 7, 23)) and text.count("could also") == 3


@pytest.mark.parametrize(
    ("third", "distance", "centres", "rounds"),
    [
        (24, 0.2202044505, [[0.493, 0.207], [0.394, 0.066], [0.602, 0.396]], 5),
        (27, 0.1654357881, [[0.473, 0.214], [0.394, 0.066], [0.623, 0.388]], 2),
    ],
)
def test_zhous_k_means_from_either_third_start(third, distance, centres, rounds):
    run = preset(kmeans.LAB, f"Zhou 9.4.1, from x6, x12, x{third}")
    descent = frames.chosen_run(run.problem, run.settings)[0]
    first = np.linalg.norm(descent.start.centers - run.problem.Z[0], axis=1)
    assert first == pytest.approx([0.3690054200, 0.5056055775, distance])
    assert descent.steps[1].centers.round(3).tolist() == centres and run.scene.frame(3).caption.startswith("Update 1")
    assert (descent.end.iteration, descent.end.stop) == (rounds, "labels")


def test_li_hangs_presets():
    run = preset(knn.LAB, "Li Hang, example")
    assert "its root is (7, 2)" in run.scene.frame(6).caption
    assert [run.scene.frame(step).caption.count(point) for step, point in ((2, "(5, 4)"), (3, "(9, 6)"))] == [1, 1]
    assert "is (5, 4)" in build(knn.LAB, "six-points", mode="kdtree", median="lower").scene.frame(1).caption
    run = preset(knn.LAB, "Li Hang, exercise")
    assert results(run.scene.frame(9)) == {"Distance to (4, 7)": pytest.approx(2.692582403567)}
    assert opening(run).caption == "Nearest: (2, 3), within 1.803. Points measured: 4 of 6."


def test_a_typed_kd_tree_is_only_built_until_there_is_a_new_case():
    points = "(2,3) (5,4) (9,6) (4,7) (8,1) (7,2)"
    assert "Backtracking" not in byhand.work("knn", points, mode="kdtable").solution()
    text = byhand.work("knn", f"{points}\nnew = (3, 4.5)", mode="kdtable", axis="variance").solution()
    assert "Never measured: (9, 6), (8, 1)." in text and "Variance of" in text


def test_a_large_tree_is_built_by_levels_and_finds_what_knn_finds():
    run = build(knn.LAB, "iris", mode="kdtable", query="5,3,4,1", nearest=3)
    assert run.scene.playlist[:9] == [1, 3, 7, 15, 31, 63, 127, 150, 151]
    apart = np.linalg.norm(run.problem.Z - run.problem.scaler.apply(np.array([5, 3, 4, 1])), axis=1)
    assert opening(run).worked[0].result == pytest.approx(np.sort(apart)[2])


def test_what_the_questions_say_can_be_seen():
    run, frame = seen("dbscan-points")
    assert rows(np.isin(range(30), density(run).neighbours(6))) == [5, 7, 8] and "a border point" in frame.caption
    assert 6 in density(seen("dbscan-points", 1)[0]).spreads[0].reached
    run, frame = seen("dbscan-parameters")
    assert density(run).count == 3 and density(build(dbscan.LAB)).model.eps == 0.38
    assert [DBSCAN(eps).fit_predict(run.problem.Z).max() > 2 for eps in (0.25, 0.8)] == [True, False]
    uneven = seen("dbscan-parameters", 1)[0]
    assert density(uneven).is_noise[2::3].all() and at_the_knee(uneven.problem, 5) == uneven.settings.eps
    single = fcluster(linkage(run.problem.Z, "single"), 0.2, "distance")
    assert adjusted_rand_score(single, DBSCAN(0.2, min_samples=1).fit_predict(run.problem.Z)) == 1
    run, frame = seen("dbscan-or-kmeans")
    moons = [row[4].pairs.adjusted_rand for row in shapes.grid_of(run.problem, run.settings)]
    assert "moons" in frame.caption and moons[3] == 1 and moons[0] < 0.4
    crossing, skipping = (seen("kd-tree-search", index)[1].caption for index in (0, 1))
    assert "(5, 4)" in crossing and "crosses" in crossing and "(7, 2)" in skipping and "skip" in skipping
