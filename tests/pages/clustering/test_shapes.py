"""What the `shapes` lab claims, checked on the data that it claims it of."""

import numpy as np

from byhand.engine.clustering import adjusted_rand_score
from byhand.pages.clustering import shapes
from tests.support import build, preset, script_result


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
