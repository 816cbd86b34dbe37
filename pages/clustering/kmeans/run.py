"""One run of k-means for the lab's settings, and the script that repeats such runs."""

from dataclasses import dataclass
from typing import Any

from byhand.engine.arrays import Floats
from byhand.engine.clustering import KMeans
from byhand.engine.clustering.kmeans import LloydStep, Start
from byhand.engine.clustering.seeding import Seed
from byhand.lab import Problem, Settings
from byhand.lab.script import arguments, literal

MOST_ITERATIONS = 100


@dataclass(frozen=True, eq=False)
class Descent:
    seeds: list[Seed]
    start: Start
    steps: list[LloydStep]
    metric: str = "squared"  # as the control has it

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


def engine_metric(metric: str) -> str:
    return "manhattan" if metric == "manhattan" else "euclidean"


def model_of(problem: Problem, settings: Settings, seed: int, placed: Floats | None, metric: str) -> KMeans:
    init = (
        ("random" if settings.init != "plus-plus" else "k-means++") if placed is None else problem.scaler.apply(placed)
    )
    model = KMeans(settings.n_clusters, init=init, n_init=1, n_local_trials=1, random_state=seed, **limits(settings))
    model.metric = engine_metric(metric)
    return model


def descend(
    problem: Problem, settings: Settings, seed: int, placed: Floats | None = None, metric: str = "squared"
) -> Descent:
    model = model_of(problem, settings, seed, placed, metric)
    records = list(model.steps(problem.Z))
    (start,) = (record for record in records if isinstance(record, Start))
    seeds = [record for record in records if isinstance(record, Seed)]
    return Descent(seeds, start, [record for record in records if isinstance(record, LloydStep)], metric)


def key(settings: Settings) -> tuple[Any, ...]:
    return (settings.n_clusters, settings.init, settings.random_state, *limits(settings).values())


def script(settings: Settings, runs: list[Descent]) -> str:
    given = limits(settings)
    if runs[0].metric == "manhattan":
        return f"""
            from byhand.engine import KMeans  # scikit-learn's has no Manhattan distance

            start = {literal(runs[0].start.centers)}
            model = KMeans(len(start), init=start, metric="manhattan", {arguments(given, *given)}).fit(X)
            result = {{"centres": model.cluster_centers_, "inertia": model.inertia_}}
            print(result)
        """
    # scikit-learn has no rule on the objective, so a run that it ended is given the same number of updates.
    caps = [run.end.iteration - 1 if run.end.stop == "inertia" else given["max_iter"] for run in runs]
    return f"""
        from sklearn.cluster import KMeans

        starts = {literal([run.start.centers for run in runs])}
        models = [
            KMeans({settings.n_clusters}, init=np.array(start), tol={given["tol"]}, max_iter=cap).fit(X)
            for start, cap in zip(starts, {caps})
        ]
        best = min(models, key=lambda model: model.inertia_)
        result = {{"centres": best.cluster_centers_, "inertia": best.inertia_}}
        print(result)
    """
