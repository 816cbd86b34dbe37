from functools import partial

from sklearn import linear_model, svm

from byhand.engine import SVC, LogisticRegression
from byhand.engine.svm import CrammerSingerSVC

from ..job import Job


def _svc(name, **parameters):
    return Job(name, "classes", partial(SVC, **parameters), partial(svm.SVC, **parameters), "decision_function")


JOBS = [
    Job("LogisticRegression", "classes", LogisticRegression, linear_model.LogisticRegression, "predict_proba"),
    _svc("SVC, RBF"),
    _svc("SVC, linear", kernel="linear"),
    _svc("SVC, polynomial", kernel="poly", coef0=1.0),
    Job(
        "CrammerSingerSVC",
        "classes",
        CrammerSingerSVC,
        partial(svm.LinearSVC, multi_class="crammer_singer", random_state=0),
        "decision_function",
    ),
]
