"""Clustering and EM against scikit-learn and hmmlearn. scikit-learn's linkages call SciPy's, bar single linkage."""

from functools import partial

import hmmlearn.hmm
import sklearn.cluster
import sklearn.mixture

from byhand.engine import DBSCAN, AgglomerativeClustering, CategoricalHMM, GaussianMixture, KMeans

from ..job import Job


def _per_row(model, X, y):
    return model.score(X) / len(X)


def _mixture(kind):
    given = {"n_components": 4, "covariance_type": kind, "random_state": 0}
    ours, peer = partial(GaussianMixture, **given), partial(sklearn.mixture.GaussianMixture, **given)
    return Job(f"GaussianMixture, {kind}", "clusters", ours, peer, "predict_proba")


def _agglomerative(linkage):
    return Job(
        f"AgglomerativeClustering, {linkage}",
        "clusters",
        partial(AgglomerativeClustering, linkage=linkage),
        partial(sklearn.cluster.AgglomerativeClustering, linkage=linkage, compute_distances=True),
        None,
        quality=lambda model, X, y: -model.distances_.mean(),
        wide_rows=20_000 if linkage == "single" else 5000,
    )


def _density(eps):
    """In 20 columns a small ε leaves all rows noise, and in two a large one puts most rows in every neighbourhood."""
    ours, peer = partial(DBSCAN, eps), partial(sklearn.cluster.DBSCAN, eps)
    return Job(f"DBSCAN, eps {eps}", "clusters", ours, peer, None, lambda model, X, y: (model.labels_ >= 0).mean())


JOBS = [
    Job(
        "KMeans",
        "clusters",
        partial(KMeans, random_state=0),
        partial(sklearn.cluster.KMeans, random_state=0),
        "predict",
        _per_row,
    ),
    *map(_mixture, ("full", "diag")),
    *map(_agglomerative, ("ward", "average", "single")),
    *map(_density, (0.1, 0.5, 2.5)),
    Job(
        "CategoricalHMM",
        "sequence",
        partial(CategoricalHMM, 3, n_features=4, random_state=0),
        partial(hmmlearn.hmm.CategoricalHMM, 3, n_features=4, random_state=0),
        "predict",
        _per_row,
    ),
]
