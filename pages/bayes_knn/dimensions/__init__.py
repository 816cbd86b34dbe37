"""The curse of dimensionality: what columns of noise do to distances, to accuracy and to a search tree."""

import numpy as np

from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import (
    SCALE,
    Count,
    DataChoice,
    Frame,
    Lab,
    LogScale,
    Needs,
    Problem,
    Scene,
    Settings,
    Try,
    View,
)
from byhand.lab.script import literal

from .panels import changes_plot, shell_plot
from .trials import MOST_QUERIES, asked, noise_sd, trial
from .working import worked

MOST_NOISE = 200

NOISE = LogScale("noise_columns", N_("Columns of noise to add"), 50.0, 1, MOST_NOISE, also=(0.0,))
_MOONS = DataChoice("moons", n=500, noise=0.2)


def scene(problem: Problem, settings: Settings) -> Scene:
    if not len(problem.y_test):
        raise InputError(N_("This lab measures on held-out rows, and there are none. Hold some out, or add rows."))
    rows, k = len(problem.y), min(settings.n_neighbors, len(problem.y))
    counts = sorted({round(stop) for stop in NOISE.ladder(settings.noise_columns)})
    trials = problem.cached(("trials", k, *counts), lambda: {added: trial(problem, added, k) for added in counts})
    guess = float(np.mean(problem.y_test[asked(problem)] == np.bincount(problem.y).argmax()))

    def frame(step: int) -> Frame:
        added = counts[step]
        now = trials[added]
        caption = _(
            "Noise columns: {m}. On average the nearest row is {contrast:.0%} as far as the farthest, "
            "accuracy is {accuracy:.0%}, and a KD-tree checks {checked:.0%} of the rows.",
            m=added,
            contrast=now.contrast,
            accuracy=now.right / now.queries,
            checked=now.checked / (now.queries * rows),
        )
        panels = [shell_plot(problem, now, trials[0]), changes_plot(problem, now, trials[0], guess)]
        return Frame(panels, caption, worked(problem, now))

    notes = [
        _(
            "Each held-out row is a query. Real columns: {d}. Directions are from the first two.",
            d=len(problem.features),
        )
    ]
    if len(problem.y_test) > MOST_QUERIES:
        notes.append(_("{k} of the held-out rows are measured.", k=MOST_QUERIES))
    if k < settings.n_neighbors:
        notes.append(_("k stops at {n}, the count of training rows.", n=k))
    return Scene.sweeping(NOISE.name, counts, round(settings.noise_columns), frame, first=0, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from sklearn.metrics import pairwise_distances
        from sklearn.neighbors import KNeighborsClassifier

        asked = np.linspace(0, len(X_test) - 1, {len(asked(problem))}).astype(int)
        shape = ({round(settings.noise_columns)}, len(X) + len(asked))
        noise = np.random.default_rng(0).normal(0, {literal(noise_sd(problem))}, shape).T
        train, queries = np.hstack([X, noise[: len(X)]]), np.hstack([X_test[asked], noise[len(X) :]])

        model = KNeighborsClassifier({min(settings.n_neighbors, len(problem.y))}).fit(train, y)
        distances = pairwise_distances(queries, train)
        result = {{
            "accuracy": model.score(queries, y_test[asked]),
            "nearest / farthest": np.mean(distances.min(axis=1) / distances.max(axis=1)),
        }}
        print(result)
    """


LAB = Lab(
    id="dimensions",
    order=4,
    title=N_("Curse of dimensionality"),
    question=N_("Why does “nearest” stop meaning much when there are many columns?"),
    views=(
        View(
            needs=Needs(
                task="classification",
                features=None,
                holdout=True,
                scores_held_out=True,
                editable=False,
                max_rows=1000,
                costs_by_class=False,
            ),
            default_data=_MOONS,
            controls=(NOISE, Count("n_neighbors", N_("k, the count of neighbours"), 5, 1, 25), SCALE),
            tries=(
                Try(
                    N_("No noise"),
                    N_("In two dimensions accuracy is above 90%, and the tree checks under 15% of the rows."),
                    {"noise_columns": 0.0},
                    data=_MOONS,
                ),
                Try(
                    N_("Twenty columns of noise"),
                    N_(
                        "The tree now checks over 99% of the rows: it saves nothing. "
                        "Stopping early misses most neighbours."
                    ),
                    {"noise_columns": 20.0},
                    data=_MOONS,
                ),
                Try(
                    N_("Drown the signal"),
                    N_("The nearest row is over 70% as far as the farthest, and accuracy has fallen below 75%."),
                    {"noise_columns": 200.0},
                    data=_MOONS,
                ),
            ),
            scene=scene,
            code=code,
            explanation=N_(
                "Because all rows end up about equally far away. Each column of noise adds about the same amount to "
                "every squared distance, and drowns the real columns' part. The nearest rows are then nearest by luck. "
                "This is the **curse of dimensionality**, and the cure is to select or compress columns first.\n\n"
                "Search suffers too. A **KD-tree** skips each box that lies beyond the $k$-th neighbour, and in many "
                "dimensions hardly any does. **Approximate nearest neighbour** indexes save time by accepting misses. "
                "The simplest, shown here, stops after the four nearest leaves."
            ),
        ),
    ),
    derivation=N_(
        "Take $m$ independent noise columns with variance $\\sigma^2$. In each, two rows differ by a normal amount "
        "with variance $2\\sigma^2$, whose square has mean $2\\sigma^2$ and variance $8\\sigma^4$. So the noise "
        "adds to a squared distance an amount $D$ with\n\n"
        "$$\\mathrm{E}[D] = 2m\\sigma^2, \\qquad \\mathrm{sd}[D] = \\sqrt{8m}\\,\\sigma^2, \\qquad "
        "\\frac{\\mathrm{sd}[D]}{\\mathrm{E}[D]} = \\sqrt{\\frac{2}{m}}$$\n\n"
        "The relative spread goes to 0, so for a fixed count of rows, nearest / farthest goes to 1. The absolute "
        "spread grows, so it outweighs the fixed differences in the real columns."
    ),
    symbols={
        "k": N_("the count of neighbours"),
        r"m, \sigma": N_("the count of noise columns, and the standard deviation of each"),
    },
    related=("bayes-knn/knn", "clustering/kmeans", "regression/features"),
)
