"""What the clustering labs claim, checked on the data that they claim it of."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import silhouette_samples

from byhand.engine import InputError
from byhand.engine.clustering import adjusted_rand_score
from byhand.engine.clustering.agglomerative import cut
from byhand.engine.clustering.selection import TOLERANCE
from byhand.lab import DataChoice
from byhand.lab.run import Run, Setup
from byhand.pages.clustering import choose_k, em, hierarchical, kmeans, mixture, shapes
from byhand.pages.clustering.choose_k.sweep import Sweep
from byhand.pages.clustering.em import bound
from byhand.pages.clustering.hierarchical import matrix, points
from byhand.pages.clustering.kmeans import frames, restarts
from byhand.pages.clustering.mixture import kmeans as limit
from byhand.pages.clustering.mixture.fit import fitted
from tests.desk import Desk
from tests.support import build, check_scene, leading, opening, preset, results, script_result


def again(module, label, **changes):
    """A preset with some settings changed."""
    setup = preset(module.LAB, label).setup
    return build(module.LAB, setup.choice, **dict(setup.values) | changes)


def descent(run):
    return frames.chosen_run(run.problem, run.settings)[0]


def fit(run):
    return fitted(run.problem, run.settings)[0]


def last(run):
    return run.scene.frame(run.scene.steps[-1])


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


@pytest.mark.parametrize("mode", ["forward", "viterbi"])
def test_the_shaded_entries_of_an_hmm_are_those_that_the_line_takes(mode):
    scene = build(em.LAB, mode=mode).scene
    for step in (step for step in scene.steps if step not in (10, 17)):
        frame = scene.frame(step)
        sheet, taken = frame.panels[1], [leaf.value() for leaf in frame.worked[0].numbers.leaves()]
        shaded = [sheet.rows[i][j] for (i, j), tint in sheet.tints.items() if not tint.endswith("0.000)")]
        assert len(shaded) in (2, 4, 6) and all(np.isclose(taken, value).any() for value in shaded), step


@pytest.mark.parametrize(("mode", "name"), [("forward", "added up"), ("viterbi", "the largest")])
def test_the_marked_paths_come_to_the_cell_that_is_worked(mode, name):
    for frame in map(build(em.LAB, mode=mode).scene.frame, range(1, 11)):
        (bars,) = (trace["y"].reshape(-1, 6) for trace in frame.panels[2].traces if trace.get("name") == name)
        assert np.nanmax(bars, axis=1).sum() == pytest.approx(frame.worked[0].result)


def test_a_click_on_a_restart_steps_through_that_run_on_the_same_data():
    desk = Desk("/clustering?lab=kmeans&mode=restarts")
    assert "3 of 6" in desk.told[0]
    desk.to_lab("set", settings=opening(desk.run).panels[0].handles[1]["sets"])
    assert opening(desk.run).caption.endswith("The inertia is 98.91.")


def test_too_few_distinct_points_are_counted():
    run = build(kmeans.LAB, pd.DataFrame({"x": [0.5, 0.5, 0.5, 1.5, 1.5]}))
    check_scene(run, every_frame=True)
    assert "2 of the 3" in run.scene.notes[0]


@pytest.mark.parametrize("module", [kmeans, choose_k, mixture, hierarchical])
def test_the_target_can_be_shown_with_its_rand_index(module):
    run = build(module.LAB, DataChoice("blobs", n=60, noise=0.05), show_target=True)
    check_scene(run)
    assert [v for label, v in results(opening(run)).items() if label.startswith("Adjusted Rand")] == [1]


def test_the_rules_agree_on_blobs_as_scikit_learn_does():
    run = build(choose_k.LAB)
    sweep, theirs = Sweep.of(run.problem, run.settings), script_result(run)[3]
    assert opening(run).caption == "The rules agree: K = 3."
    assert [sweep.inertias[2], sweep.widths[2]] == pytest.approx([theirs["inertia"], theirs["silhouette"]])
    # The two fits start apart, and each stops once a step gains less than the tolerance for each row.
    assert sweep.bics[2] == pytest.approx(theirs["bic"], abs=2 * len(sweep.Z) * TOLERANCE)
    assert all(np.mean(a.labels_ == b.labels_) > 0.5 for a, b in zip(sweep.kmeans[2:], sweep.kmeans[3:], strict=False))


@pytest.mark.parametrize("seed", range(1, 7))
def test_bic_finds_long_clusters_that_k_means_cuts_across(seed):
    run = build(choose_k.LAB, DataChoice("stretched", seed=seed))
    assert np.nanargmin(Sweep.of(run.problem, run.settings).bics) == 2


def test_the_choose_k_presets():
    runs = [preset(choose_k.LAB, label) for label in ("No clusters", "The rules disagree", "Two kinds of iris")]
    nothing, stretched, iris = (Sweep.of(run.problem, run.settings).picks for run in runs)
    assert nothing["gap"] == nothing["bic"] == 1 < min(nothing["elbow"], nothing["silhouette"])
    assert "No sign" in opening(runs[0]).caption
    assert stretched["bic"] == 3 != stretched["silhouette"] and "disagree" in opening(runs[1]).caption
    assert iris["silhouette"] == runs[2].scene.opening == 2


@pytest.mark.parametrize("kind", mixture.LAB.control("covariance_type").options)
@pytest.mark.parametrize("scale", [True, False])
def test_the_mixture_script_gives_the_same_fit(kind, scale):
    run = build(mixture.LAB, "iris", covariance_type=kind, scale=scale, reg_covar=0.01)
    assert script_result(run)["means"] == pytest.approx(fit(run).model.means_)


def test_a_component_collapses_unless_there_is_a_floor():
    run = preset(mixture.LAB, "Collapse a component")
    assert "collapses component 3" in opening(run).caption
    assert run.problem.scaler.undo(fit(run).model.means_)[2] == pytest.approx([7, 6], abs=0.01)
    assert all(
        fit(again(mixture, "Collapse a component", reg_covar=floor)).model.converged_ for floor in (1e-6, 1e-3, 1)
    )
    assert "Collapsed" in again(mixture, "Collapse a component", reg_covar=1e-6).scene.notes[0]


def test_a_small_shared_variance_gives_k_means():
    run = preset(mixture.LAB, "Harden into k-means")
    assert "200 of 200. Each mean is within 0 of" in last(run).caption and "200 of 200" not in opening(run).caption
    centers = limit.hard(run.problem, run.settings)[0].cluster_centers_
    assert script_result(run)["means"] == pytest.approx(limit.soft(run.problem, centers, 0.5).params.means, abs=2e-3)


def test_a_point_where_the_curves_cross_is_shared_evenly():
    run = preset(mixture.LAB, "One column")
    first, second = (trace for trace in opening(run).panels[0].traces if trace.get("name", "").startswith("π"))
    between = (first["x"] > 2) & (first["x"] < 6)
    crossing = first["x"][between][np.abs(first["y"] - second["y"])[between].argmin()]
    shares = [line.result for line in opening(again(mixture, "One column", probe=(crossing,))).worked[1:]]
    assert shares == pytest.approx([0.5, 0.5], abs=0.03)
    assert np.trapezoid(first["y"] + second["y"], first["x"]) == pytest.approx(1, abs=0.01)


def test_a_high_floor_lowers_the_likelihood_and_the_lab_says_why():
    run = preset(mixture.LAB, "Too high a floor")
    assert any("falls by" in run.scene.frame(step).caption for step in run.scene.steps)
    areas = [np.linalg.det(fit(each).model.covariances_) for each in (run, build(mixture.LAB))]
    assert areas[0].min() > areas[1].max()


def test_likelihoods_and_scores_are_in_the_users_units():
    scaled, raw = (build(mixture.LAB, mode="density", scale=scale, n_components=1) for scale in (True, False))
    assert results(opening(scaled)) == pytest.approx(results(opening(raw)))
    assert "12 of 240" in opening(scaled).caption


def test_two_starts_climb_two_peaks():
    runs = (build(em.LAB), preset(em.LAB, "Start on the other side"))
    high, low = (bound.one_mean_climb(run.problem, run.settings).steps[-1] for run in runs)
    assert low.stop == high.stop == "converged" and low.log_likelihood < high.log_likelihood - 1
    assert "highest peak" in runs[1].scene.notes[-1]
    assert script_result(runs[0])["theta"] == pytest.approx(high.params.means[0, 0])


@pytest.mark.parametrize("mode", ["bound", "coins", "mixture", "missing", "hmm"])
def test_the_drawn_bound_stays_under_the_likelihood(mode):
    plot = build(em.LAB, mode=mode).scene.frame(2).panels[0 if mode == "bound" else -1]
    curves = {trace.get("name"): trace["y"] for trace in plot.traces}
    assert (curves["log-likelihood"] - curves["lower bound"] > -1e-8).all()
    assert curves["lower bound"].max() == pytest.approx(curves["gap (KL)"][0], abs=0.02)


@pytest.mark.parametrize("mode", ["coins", "mixture", "missing", "hmm"])
def test_the_em_scripts_reach_the_same_likelihood(mode):
    run = build(em.LAB, mode=mode)
    assert script_result(run)["log-likelihood"] == pytest.approx(results(last(run))["The bound touches"])


def test_li_hang_9_1():
    assert opening(preset(em.LAB, "Li Hang, example 9.1")).panels[0].title == "π = 0.4064, p = 0.5368, q = 0.6432"
    assert (
        opening(again(em, "Li Hang, example 9.1", pi=0.5, p=0.5, q=0.5)).panels[0].title == "π = 0.5, p = 0.6, q = 0.6"
    )
    assert results(opening(again(em, "Li Hang, example 9.1", sequence="HHTHTTHTHH"))) == results(
        opening(preset(em.LAB, "Li Hang, example 9.1"))
    )


def test_li_hang_10_2_and_10_3():
    forward, best = preset(em.LAB, "Li Hang, example 10.2"), preset(em.LAB, "Li Hang, example 10.3")
    assert results(opening(forward))["The whole sequence"] == pytest.approx(0.13022, abs=5e-6)
    assert "3, 2, 3" in last(forward).caption and "rounds" in forward.scene.notes[0]
    assert "3, 3, 3" in opening(best).caption and results(opening(best))["The best path"] == pytest.approx(0.0147)
    assert script_result(best)["path"].tolist() == [3, 3, 3]
    for run in (forward, best):
        check_scene(run, every_frame=True)


def test_em_recovers_the_mean_that_filling_in_loses():
    run = build(em.LAB, mode="missing")
    filled, by_em, whole = (abs(row[1] - run.problem.X[:, 1].mean()) for row in opening(run).panels[1].rows)
    assert whole == pytest.approx(0)
    assert by_em < filled / 4


@pytest.mark.parametrize("mode", ["coins", "hmm", "forward", "viterbi"])
@pytest.mark.parametrize("sequence", ["a", "aaaa", "x <b> x {y}", "晴雨晴晴雨"])
def test_any_typed_sequence_works(mode, sequence):
    check_scene(build(em.LAB, mode=mode, sequence=sequence))


def test_a_long_sequence_is_read_in_order():
    run = build(em.LAB, pd.DataFrame({"day": np.tile(["a", "a", "b", "b"], 3000)}), mode="hmm", n_states=1)
    assert results(opening(run))["The bound touches"] == pytest.approx(10_000 * np.log(0.5))


@pytest.mark.parametrize(
    ("module", "values", "cause"),
    [
        (em, {"mode": "forward", "transmat": ((0.5, 0.6), (0.5, 0.5))}, "add up to 1"),
        (em, {"mode": "viterbi", "emissionprob": ((1, 0), (1, 0))}, "probability 0"),
        (em, {"mode": "hmm", "emissionprob": ((1, 0), (1, 0))}, "2 × 3"),
        (kmeans, {"init": "placed", "centers": ((1, 2, 3),)}, "one number for each"),
        (mixture, {"variances_init": ((0.0,),)}, "positive"),
        (mixture, {"mode": "kmeans", "means_init": ((1,),)}, "one number for each"),
        (mixture, {"variances_init": ((1, 2, 3),)}, "one line for all"),
        (mixture, {"weights_init": ((0.5, 0.5),)}, "π"),
        (hierarchical, {"mode": "matrix", "distances": ((0, 1), (2, 0))}, "symmetric"),
        (hierarchical, {"mode": "matrix", "distances": ((0, 1),)}, "square"),
        (hierarchical, {"mode": "matrix", "distances": ((0,),)}, "at least 2"),
    ],
)
def test_bad_givens_are_refused(module, values, cause):
    with pytest.raises(InputError, match=cause):
        opening(build(module.LAB, **values))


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


def test_what_each_method_finds():
    runs = (build(shapes.LAB), preset(shapes.LAB, "Make them all alike"))
    default, alike = (shapes.grid_of(run.problem, run.settings) for run in runs)
    scores, alike_scores = (np.array([[c.pairs.adjusted_rand for c in row] for row in g]) for g in (default, alike))
    assert (scores[:, 0] == 1).all()
    assert scores[2, 3] == 1 and scores[:2, 3].max() < 0.02
    assert np.bincount(default[2][5].labels).min() == 1
    assert scores[1, 1] > 0.95 and alike_scores[:3, 1].max() < 0.3
    assert scores[3, 3] == 1 and default[3][5].labels[np.argmax(default[2][5].labels == 1)] == -1
    theirs = script_result(runs[0])
    assert adjusted_rand_score(theirs["k-means"], default[0][-1].labels) == 1
    assert adjusted_rand_score(theirs["DBSCAN"], default[3][-1].labels) == 1


def on_paper(module, student):
    return Run(Setup.of(module.LAB, module.LAB.paper_for(student)))


@pytest.mark.parametrize("student", range(1, 9))
def test_the_worksheets_can_be_solved_from_what_they_print(student):
    run = on_paper(choose_k, student)
    asked = next(line for line in opening(run).worked if line.ask)
    labels = np.zeros(6)
    for k, rows in enumerate(re.findall(r"\{(.*?)\}", asked.label)):
        labels[np.array(rows.split(","), dtype=int) - 1] = k
    row = int(re.search(r"row (\d)", asked.label)[1]) - 1
    assert asked.result == pytest.approx(silhouette_samples(run.problem.X, labels)[row])
    assert len(on_paper(kmeans, student).scene.frame(2).pick.right) == 1


def test_a_cut_through_tied_merges_is_not_claimed():
    line = pd.DataFrame({"x": [0.5, 1.5, 2.5, 7.5]})
    assert "Merges tie at height 1" in build(hierarchical.LAB, line, linkage="single", scale=False).scene.notes[0]


@pytest.mark.parametrize("scale", [True, False])
def test_a_spherical_covariance_is_shown_as_its_formula_says(scale):
    run = build(mixture.LAB, "iris", covariance_type="spherical", scale=scale, n_components=1, reg_covar=0.1)
    shown = run.scene.frame(2).worked[-1].result
    assert shown == pytest.approx(1.1 * run.problem.Z.var(axis=0).mean() * np.eye(2))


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


def test_the_silhouettes_probe_has_the_two_coordinates_of_the_picture():
    runs = [build(choose_k.LAB, "iris", mode="silhouette", probe=at) for at in ((-2.0, 0.0), (2.0, 0.0))]
    left, right = (opening(run).panels[0].handles[0]["x"] for run in runs)
    assert left < 0 < right
    probe = choose_k.LAB.control("probe")
    probe.check((2.0, 0.0), runs[0].problem)
    with pytest.raises(InputError, match="needed: 2"):
        probe.check((5.0, 3.0, 1.5, 0.2), runs[0].problem)


@pytest.mark.parametrize(
    ("module", "values", "note"),
    [
        (em, {"theta": 1000.0}, "outside the data"),
        (em, {"mode": "coins", "sequence": "0120"}, "“1” counts as heads"),
        (mixture, {"mode": "kmeans", "means_init": ((0.0, 0.0),)}, "Starting points typed: 1"),
    ],
)
def test_a_given_that_is_not_used_as_typed_gets_a_note(module, values, note):
    assert note in " ".join(build(module.LAB, **values).scene.notes)
    assert note not in " ".join(build(module.LAB, mode=values.get("mode")).scene.notes)
