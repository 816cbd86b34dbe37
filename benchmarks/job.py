"""One model of ours beside its peer. Each module in `benchmarks/jobs` lists its family's in `JOBS`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Job:
    """`ours` and `peer` each make an unfitted model, with the same parameters.

    The benchmark times `fit(X, y)` and then `output` at every point of a grid, or on a wide table.
    `kind` says what X and y are. "counts" are non-negative whole numbers, and "sequence" is one column of symbols.
    `quality(model, X, y)` is higher for a better fit, to show that the results are equally good.
    """

    name: str
    kind: Literal["classes", "number", "clusters", "counts", "sequence"]
    ours: Callable[[], Any]
    peer: Callable[[], Any]
    output: Literal["predict", "predict_proba", "decision_function", "transform"] | None  # None if it takes no new rows
    quality: Callable[[Any, Any, Any], float] = lambda model, X, y: model.score(X, y)
    wide_rows: int = 20_000  # fewer only where the method needs n² memory
    in_wide_target: bool = True
