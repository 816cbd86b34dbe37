from functools import partial

from sklearn import metrics

from byhand.engine import evaluation

from ..job import Job


class Report:
    """The metrics fit nothing, so `fit` takes them all, with the first column as the score."""

    def __init__(self, library):
        self.library = library

    def fit(self, X, y):
        library, positive, score = self.library, y == y[0], X[:, 0]
        library.roc_curve(positive, score)
        library.precision_recall_curve(positive, score)
        library.confusion_matrix(positive, score > 0)
        self.areas_ = library.roc_auc_score(positive, score) + library.average_precision_score(positive, score)
        self.f1_ = library.f1_score(positive, score > 0, average="macro")
        return self


def _quality(report, X, y):
    return (report.areas_ + report.f1_) / 3


JOBS = [Job("Metrics and curves", "classes", partial(Report, evaluation), partial(Report, metrics), None, _quality)]
