"""Principal components. The quality is the share of fresh rows' variance that the kept directions hold."""

from sklearn import decomposition

from byhand.engine import PCA

from ..job import Job


def _held(model, X, y):
    return model.transform(X).var(axis=0).sum() / X.var(axis=0).sum()


JOBS = [
    Job("PCA", "clusters", lambda: PCA(2), lambda: decomposition.PCA(2), "transform", _held),
    Job(
        "PCA, by SVD",
        "clusters",
        lambda: PCA(2, svd_solver="full"),
        lambda: decomposition.PCA(2, svd_solver="full"),
        "transform",
        _held,
    ),
]
