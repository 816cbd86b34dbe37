import numpy as np
from sklearn import discriminant_analysis, model_selection

from byhand.engine import LinearDiscriminantAnalysis
from byhand.engine.folds import stratified_k_fold
from byhand.engine.validation import estimate, zero_one

from ..job import Job

_FOLDS = 10


class Ours:
    def fit(self, X, y):
        splits = stratified_k_fold(np.arange(len(y)), y, _FOLDS)
        self.accuracy = 1 - estimate(LinearDiscriminantAnalysis().fit, zero_one, X, y, splits)
        return self


class Peer:
    def fit(self, X, y):
        model = discriminant_analysis.LinearDiscriminantAnalysis()
        self.accuracy = model_selection.cross_val_score(model, X, y, cv=_FOLDS).mean()
        return self


JOBS = [Job("10-fold cross-validation of LDA", "classes", Ours, Peer, None, lambda model, X, y: model.accuracy)]
