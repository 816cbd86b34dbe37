"""A normal distribution for each class, as LDA, QDA or naive Bayes fits it."""

from dataclasses import dataclass

import numpy as np

from byhand.engine import GaussianNB, LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from byhand.engine.arrays import Floats
from byhand.engine.discriminant import Scatter
from byhand.engine.discriminant.fisher import inverse
from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lazy import lazy

from .moments import Moments

Model = LinearDiscriminantAnalysis | QuadraticDiscriminantAnalysis | GaussianNB

MODELS = {"lda": N_("LDA"), "qda": N_("QDA"), "bayes": N_("Naive Bayes")}
_NO_SMOOTHING = 1e-300  # the working has none, and a variance of 0 is refused


@dataclass(frozen=True, eq=False)
class Normals:
    moments: Moments
    kind: str  # a key of MODELS
    ddof: int
    has_equal_priors: bool
    model: Model

    @classmethod
    def of(cls, moments: Moments, kind: str, ddof: int, has_equal_priors: bool) -> "Normals":
        """Raises InputError for a covariance that has no inverse."""
        if kind != "bayes":
            inverse(Scatter(moments.gaps))  # the engine would leave a column out, which the working cannot
        model: Model = LinearDiscriminantAnalysis(ddof=ddof)
        if kind == "qda":
            model = QuadraticDiscriminantAnalysis(ddof=ddof)
        elif kind == "bayes":
            model = GaussianNB(var_smoothing=_NO_SMOOTHING, ddof=ddof)
            _check_variances(moments)
        model.fit(moments.problem.Z, [*map(moments.problem.classes.__getitem__, moments.problem.y)])
        return cls(moments, kind, ddof, has_equal_priors, model)

    @property
    def count(self) -> int:
        return len(self.moments.classes)

    @property
    def priors(self) -> Floats:
        counts = np.ones(self.count) if self.has_equal_priors else self.moments.counts
        return np.asarray(counts / counts.sum(), dtype=float)

    @lazy
    def covariances(self) -> Floats:
        moments = self.moments
        scatters = np.array([moments.scatter(k) for k in range(self.count)])
        if self.kind == "lda":
            pooled = scatters.sum(axis=0) / (len(moments.codes) - self.ddof * self.count)
            return np.broadcast_to(pooled, scatters.shape)
        own: Floats = scatters / (moments.counts - self.ddof)[:, None, None]
        return own * np.eye(len(moments.columns)) if self.kind == "bayes" else own

    def posteriors(self, Z: Floats) -> Floats:
        """The models are fitted with the classes' shares as priors, which Bayes' rule exchanges for the chosen ones."""
        order = np.argsort(np.argsort([self.moments.problem.classes[k] for k in self.moments.classes]))
        weighted = self.model.predict_proba(Z)[:, order] * self.priors / self.moments.counts
        return np.asarray(weighted / weighted.sum(axis=1, keepdims=True), dtype=float)

    def accuracy(self, Z: Floats, y: np.ndarray) -> float:
        return float((np.take(self.moments.classes, self.posteriors(Z).argmax(axis=1)) == y).mean())


def _check_variances(moments: Moments) -> None:
    moments.check_two_rows_each()
    for k in range(len(moments.classes)):
        for j in np.flatnonzero(moments.scatter(k).diagonal() == 0):
            template = N_("“{column}” is constant in class “{name}”, so its variance there is 0.")
            raise InputError(template, column=moments.column(int(j)), name=moments.name(k))
