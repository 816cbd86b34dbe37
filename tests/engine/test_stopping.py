"""Long work that makes no record still passes checkpoints, so it can be abandoned part of the way through."""

from functools import partial
from itertools import count

import numpy as np
import pytest

from byhand import engine
from byhand.engine.clustering.scores import silhouette
from byhand.stopping import Abandoned, only_while

RNG = np.random.default_rng(0)
X = RNG.normal(size=(3000, 12))
Y = RNG.integers(2, size=len(X))
CHECKPOINTS = 8  # more than the records of any work below


def fitting(model, columns=12):
    return lambda: partial(model.fit, X[:, :columns], Y)


def predicting(model):
    return lambda: partial(model.fit(X, Y).predict, X)


WORK = {
    "tree": fitting(engine.DecisionTreeClassifier()),
    "smo": fitting(engine.SVC(), 2),
    "ward": fitting(engine.AgglomerativeClustering(), 2),
    "average": fitting(engine.AgglomerativeClustering(linkage="average")),
    "single": fitting(engine.AgglomerativeClustering(linkage="single")),
    "dbscan": fitting(engine.DBSCAN()),
    "an epoch": fitting(engine.MLPRegressor(max_iter=1)),
    "neighbours": predicting(engine.KNeighborsClassifier()),
    "forest": predicting(engine.RandomForestClassifier(n_estimators=3, random_state=0)),
    "kernel sums": predicting(engine.SVC(max_iter=100)),
    "network": predicting(engine.MLPRegressor(max_iter=1)),
    "silhouette": lambda: partial(silhouette, np.tile(X, (2, 1)), np.tile(Y, 2)),
}


@pytest.mark.parametrize("name", WORK)
def test_work_ends_once_it_is_not_wanted(name):
    work, passed = WORK[name](), count()
    with pytest.raises(Abandoned), only_while(lambda: next(passed) < CHECKPOINTS):
        work()
