"""What the `em` lab claims, checked on the data that it claims it of."""

import numpy as np
import pandas as pd
import pytest

from byhand.pages.clustering import em
from byhand.pages.clustering.em import bound
from tests.pages.clustering.support import again, last
from tests.support import build, check_scene, opening, preset, results, script_result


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
