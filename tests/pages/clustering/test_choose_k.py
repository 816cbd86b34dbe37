"""What the `choose-k` lab claims, checked on the data that it claims it of."""

import numpy as np
import pytest

from byhand.engine import InputError
from byhand.engine.clustering.selection import TOLERANCE
from byhand.lab import DataChoice
from byhand.pages.clustering import choose_k
from byhand.pages.clustering.choose_k.sweep import Sweep
from tests.support import build, opening, preset, script_result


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


def test_the_silhouettes_probe_has_the_two_coordinates_of_the_picture():
    runs = [build(choose_k.LAB, "iris", mode="silhouette", probe=at) for at in ((-2.0, 0.0), (2.0, 0.0))]
    left, right = (opening(run).panels[0].handles[0]["x"] for run in runs)
    assert left < 0 < right
    probe = choose_k.LAB.control("probe")
    probe.check((2.0, 0.0), runs[0].problem)
    with pytest.raises(InputError, match="needed: 2"):
        probe.check((5.0, 3.0, 1.5, 0.2), runs[0].problem)
