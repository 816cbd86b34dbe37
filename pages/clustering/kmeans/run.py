"""One run of k-means for the lab's settings."""

from dataclasses import dataclass
from typing import Any

from byhand.engine.arrays import Floats
from byhand.engine.clustering import KMeans
from byhand.engine.clustering.kmeans import LloydStep, Start
from byhand.engine.clustering.seeding import Seed
from byhand.lab import Problem, Settings

MOST_ITERATIONS = 100


@dataclass(frozen=True, eq=False)
class Descent:
    seeds: list[Seed]
    start: Start
    steps: list[LloydStep]

    @property
    def end(self) -> LloydStep:
        return self.steps[-1]


def limits(settings: Settings) -> dict[str, Any]:
    """The chosen stopping rule as parameters. Unchanged assignments end a run under every rule."""
    rule = settings.stop
    return {
        "tol": settings.tol if rule == "centers" else 0.0,
        "inertia_tol": settings.tol if rule == "inertia" else 0.0,
        "max_iter": settings.max_iter if rule == "max_iter" else MOST_ITERATIONS,
    }


def descend(problem: Problem, settings: Settings, seed: int, placed: Floats | None = None) -> Descent:
    init = (
        ("random" if settings.init != "plus-plus" else "k-means++") if placed is None else problem.scaler.apply(placed)
    )
    model = KMeans(settings.n_clusters, init=init, n_init=1, n_local_trials=1, random_state=seed, **limits(settings))
    records = list(model.steps(problem.Z))
    (start,) = (record for record in records if isinstance(record, Start))
    seeds = [record for record in records if isinstance(record, Seed)]
    return Descent(seeds, start, [record for record in records if isinstance(record, LloydStep)])


def key(settings: Settings) -> tuple[Any, ...]:
    return (settings.n_clusters, settings.init, settings.random_state, *limits(settings).values())
