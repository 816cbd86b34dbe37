"""The models that ignore the features. Any other model has to beat them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Floats
from .base import Classifier, Regressor


@dataclass(eq=False)
class CommonestClass(Classifier):
    def steps(self, X: Any, y: Any = None) -> Iterator[Floats]:
        self.classes_, counts = np.unique(y, return_counts=True)
        self.shares_ = counts / counts.sum()
        yield self.shares_

    def predict_proba(self, X: Any) -> Floats:
        return np.tile(self.shares_, (len(X), 1))


@dataclass(eq=False)
class Mean(Regressor):
    def steps(self, X: Any, y: Any = None) -> Iterator[float]:
        self.mean_ = float(np.mean(y))
        yield self.mean_

    def predict(self, X: Any) -> Floats:
        return np.full(len(X), self.mean_)
