"""Trees, forests, boosting and stacking, each with its default parameters."""

from functools import partial

import xgboost
from sklearn import ensemble, linear_model, naive_bayes, tree

from byhand import engine

from ..job import Job


def _job(name, library, **options):
    kind, output = ("number", "predict") if name.endswith("Regressor") else ("classes", "predict_proba")
    ours, peer = (partial(getattr(source, name), random_state=0) for source in (engine, library))
    return Job(name, kind, ours, peer, output, **options)


def _stack(stacking, *models):
    return stacking([(model.__name__, model()) for model in models])


_by_entropy = partial(tree.DecisionTreeClassifier, criterion="entropy", random_state=0)

JOBS = [
    _job("DecisionTreeClassifier", tree),
    _job("DecisionTreeRegressor", tree),
    # No library has these two. The nearest peer is a binary tree by entropy.
    Job("ID3Classifier", "counts", engine.ID3Classifier, _by_entropy, "predict_proba"),
    Job("C45Classifier", "classes", engine.C45Classifier, _by_entropy, "predict_proba"),
    _job("RandomForestClassifier", ensemble),
    _job("RandomForestRegressor", ensemble),
    _job("AdaBoostClassifier", ensemble),
    _job("GradientBoostingClassifier", ensemble),
    _job("GradientBoostingRegressor", ensemble),
    _job("XGBClassifier", xgboost, in_wide_target=False),
    _job("XGBRegressor", xgboost, in_wide_target=False),
    Job(
        "StackingClassifier",
        "classes",
        lambda: _stack(
            engine.StackingClassifier, engine.LogisticRegression, engine.GaussianNB, engine.DecisionTreeClassifier
        ),
        lambda: _stack(
            ensemble.StackingClassifier,
            linear_model.LogisticRegression,
            naive_bayes.GaussianNB,
            tree.DecisionTreeClassifier,
        ),
        "predict_proba",
    ),
]
