"""Compare's multilayer perceptrons, which have one hidden layer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from byhand import engine
from byhand.engine.arrays import Floats
from byhand.engine.base import Regressor

from .study import Preparation


@dataclass(eq=False)
class OnStandardTarget(Regressor):
    """A network's starting weights and rate suit a target of about unit size, so it learns the target standardised."""

    network: Any

    def steps(self, X: Any, y: Any = None) -> Iterator[Any]:
        self.mean_ = float(y.mean())
        self.sd_ = float(y.std()) or 1.0
        yield from self.network.steps(X, (y - self.mean_) / self.sd_)

    def predict(self, X: Any) -> Floats:
        predicted: Floats = self.mean_ + self.sd_ * self.network.predict(X)
        return predicted


def classifier(preparation: Preparation, units: int, **parameters: Any) -> Any:
    return engine.MLPClassifier((units,), **parameters)


def regressor(preparation: Preparation, units: int, **parameters: Any) -> Any:
    return OnStandardTarget(engine.MLPRegressor((units,), **parameters))
