"""An ensemble at any number of stages. No stage depends on how many follow, so each is fitted only once."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import numpy as np

from ..randomness import RandomState, generator

M = TypeVar("M")
S = TypeVar("S")


@dataclass(frozen=True, eq=False)
class Fitted(Generic[M, S]):
    """A model whose fit has ended, and the record of each stage."""

    model: M
    steps: tuple[S, ...]


class Resizable(Generic[M, S]):
    """A model with a whole number for its `random_state`, and the arguments of its `steps`.

    Only a finished fit is kept, and it is never changed. So a fit may be interrupted, or run beside another.
    """

    def __init__(self, model: M, *data: Any) -> None:
        self._model: Any = model
        self._data = data
        self._longest: Fitted[M, S] | None = None

    def fitted(self, n_estimators: int) -> Fitted[M, S]:
        """Equals a fresh fit with this `n_estimators`."""
        model = replace(self._model, n_estimators=n_estimators)
        fitted = Fitted(model, tuple(model.steps(*self._data, earlier=self._longest)))
        if self._longest is None or len(fitted.steps) > len(self._longest.steps):
            self._longest = fitted
        return fitted


def steps_done(earlier: Fitted[Any, S] | None, n_estimators: int) -> tuple[S, ...]:
    """The records that a fit takes over from an earlier one, which differs from it in `n_estimators` alone."""
    return earlier.steps[:n_estimators] if earlier else ()


def generator_after(earlier: Fitted[Any, Any] | None, random_state: RandomState) -> np.random.Generator:
    """A generator that goes on from a booster's last draw."""
    return deepcopy(earlier.model._rng) if earlier else generator(random_state)
