"""Keeping an ensemble's fit while its number of trees or rounds changes."""

from collections.abc import Callable
from typing import Any, TypeVar

from byhand.engine.base import Estimator
from byhand.engine.ensembles.resizing import Fitted, Resizable
from byhand.lab import Problem
from byhand.lab.memory import remembered

M = TypeVar("M", bound=Estimator)
T = TypeVar("T")


def kept_fit(problem: Problem, model: M, data: tuple[Any, ...], summarise: Callable[[Fitted[M, Any]], T]) -> T:
    """`summarise` of the model fitted on `data`. Only stages that no earlier fit on this problem had are fitted.

    All sizes of one model share a place in the problem's cache, with the summary of the size last asked for.
    """
    parameters = {name: value for name, value in model.get_params().items() if not isinstance(value, Estimator)}
    size = parameters.pop("n_estimators")

    def unfitted() -> tuple[Resizable[M, Any], dict[int, T]]:
        return Resizable(model, *data), {}

    sizes, summaries = problem.cached((type(model), *parameters.items()), unfitted)
    return remembered(summaries, size, lambda: summarise(sizes.fitted(size)), most=1)
