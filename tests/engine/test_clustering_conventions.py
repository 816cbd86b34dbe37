"""The options that exercises need: Manhattan k-means, known parameters in a mixture, and linkage on a whole matrix."""

import numpy as np
import pytest
from hmmlearn.hmm import GMMHMM
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist

from byhand.engine import GaussianMixture, InputError, KMeans
from byhand.engine.clustering.agglomerative import LINKAGES, agglomerative_steps
from byhand.engine.clustering.matrix import DistanceMatrix

X = np.random.default_rng(0).normal(size=(60, 2))


def test_manhattan_k_means_assigns_as_scipy_measures():
    centres = X[:4]
    for _ in range(5):
        labels = cdist(X, centres, "cityblock").argmin(axis=1)
        centres = np.array([X[labels == k].mean(axis=0) for k in range(4)])
    model = KMeans(4, init=X[:4], max_iter=5, tol=0, metric="manhattan").fit(X)
    table = cdist(X, centres, "cityblock")
    assert model.cluster_centers_ == pytest.approx(centres) and model.transform(X) == pytest.approx(table)
    assert (model.predict(X) == table.argmin(axis=1)).all() and model.score(X) == pytest.approx(-model.inertia_)
    assert centres != pytest.approx(KMeans(4, init=X[:4], max_iter=5, tol=0).fit(X).cluster_centers_)
    xs, ys = np.sort(X[:9], axis=0).T
    grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    assert (model.on_grid(xs, ys).ravel() == model.predict(grid)).all()


@pytest.mark.parametrize(
    ("fixed", "learnt", "count"), [(("covariances",), "mw", 5), (("weights", "covariances"), "m", 4)]
)
def test_known_parameters_stay_as_in_hmmlearns_mixture_of_one_state(fixed, learnt, count):
    theirs = GMMHMM(1, 2, covariance_type="diag", params=learnt, init_params="", n_iter=3, tol=-np.inf)
    theirs.startprob_, theirs.transmat_ = np.ones(1), np.ones((1, 1))
    theirs.weights_, theirs.means_, theirs.covars_ = np.array([[0.3, 0.7]]), X[None, :2].copy(), np.ones((1, 2, 2))
    theirs.fit(X)
    start = {"weights_init": [0.3, 0.7], "means_init": X[:2], "precisions_init": np.ones((2, 2))}
    ours = GaussianMixture(2, covariance_type="diag", max_iter=3, tol=0, fixed=fixed, **start).fit(X)
    assert ours.means_ == pytest.approx(theirs.means_[0]) and ours.weights_ == pytest.approx(theirs.weights_[0])
    assert (ours.covariances_ == 1).all() and ours.n_parameters_ == count


@pytest.mark.parametrize("model", [KMeans(2, metric="cosine"), GaussianMixture(2, fixed=("means",))])
def test_other_options_are_refused(model):
    with pytest.raises(InputError, match=r"metric|fixed"):
        model.fit(X)


@pytest.mark.parametrize("kind", LINKAGES)
def test_the_whole_matrix_gives_scipys_tree(kind):
    assert np.array(list(agglomerative_steps(DistanceMatrix(cdist(X, X), kind)))) == pytest.approx(linkage(X, kind))


def test_of_tied_pairs_the_first_merges():
    line = np.array([[3.0], [2.0], [1.0], [0.0]])
    merges = agglomerative_steps(DistanceMatrix(cdist(line, line), "complete"))
    assert [merge[:3] for merge in merges] == [(0, 1, 1), (2, 3, 1), (4, 5, 3)]
