from sklearn import discriminant_analysis

from byhand.engine import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis

from ..job import Job

JOBS = [
    Job(ours.__name__, "classes", ours, getattr(discriminant_analysis, ours.__name__), "predict_proba")
    for ours in (LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis)
]
