"""What holds in several of this topic's labs."""

import re

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from byhand.engine import InputError
from byhand.lab import DataChoice
from byhand.lab.run import Run, Setup
from byhand.pages.clustering import choose_k, em, hierarchical, kmeans, mixture
from tests.support import build, check_scene, opening, results


@pytest.mark.parametrize("module", [kmeans, choose_k, mixture, hierarchical])
def test_the_target_can_be_shown_with_its_rand_index(module):
    run = build(module.LAB, DataChoice("blobs", n=60, noise=0.05), show_target=True)
    check_scene(run)
    assert [v for label, v in results(opening(run)).items() if label.startswith("Adjusted Rand")] == [1]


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
