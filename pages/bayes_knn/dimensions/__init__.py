"""The curse of dimensionality: what columns of noise do to distances, to accuracy and to a search tree."""

from collections.abc import Mapping, Sequence

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.errors import InputError
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREEN, GREY, HELD_OUT, INK, MODEL, MUTED, RED
from byhand.i18n import N_, _, fmt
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
from byhand.lab.layouts import BESIDE
from byhand.lab.script import literal

from .trials import MOST_QUERIES, OPENED_LEAVES, Trial, asked, noise_sd, trial
from .working import worked

MOST_NOISE = 200
_BINS = 40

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
            "accuracy is {accuracy:.0%}, and the tree checks {checked:.0%} of the rows.",
            m=added,
            contrast=now.contrast,
            accuracy=now.right / now.queries,
            checked=now.checked / (now.queries * rows),
        )
        return Frame([_histogram(now, trials), *_curves(trials, added, rows, guess)], caption, worked(problem, now))

    notes = [_("Columns of real data: {d}.", d=len(problem.features))]
    if len(problem.y_test) > MOST_QUERIES:
        notes.append(_("{k} of the held-out rows are measured.", k=MOST_QUERIES))
    if k < settings.n_neighbors:
        notes.append(_("k stops at {n}, the count of training rows.", n=k))
    return Scene.sweeping(NOISE.name, counts, round(settings.noise_columns), frame, first=0, layout=BESIDE, notes=notes)


def _relative(now: Trial) -> Floats:
    return now.distances / now.distances.max() if now.distances.any() else np.ones(len(now.distances))


def _heights(relative: Floats) -> Ints:
    return np.histogram(relative, _BINS, (0, 1))[0]


def _histogram(now: Trial, trials: Mapping[int, Trial]) -> Plot:
    relative = _relative(now)
    same, other = _heights(relative[now.same_class]), _heights(relative[~now.same_class])
    top = max(_heights(_relative(each)).max() for each in trials.values())
    x, y = (
        Axis(_("distance, as a share of the farthest"), (-0.02, 1.02)),
        Axis(_("training rows"), (0, 1.25 * top), whole=True),
    )
    plot = Plot(_("Distances from one held-out row"), x, y)
    middles = (np.arange(_BINS) + 0.5) / _BINS
    plot.bars(middles, same, GREEN, _("its own class"), width=0.9 / _BINS)
    plot.bars(middles, other, GREY, _("another class"), base=same, width=0.9 / _BINS)
    plain = _heights(_relative(trials[0]))
    plot.line(np.linspace(0, 1, _BINS + 1), np.append(plain, 0), INK, _("without noise"), width=1.2, shape="hv")
    nearest = float(relative.min())
    plot.mark_boxes(["nearest", "farthest"], [nearest, 1], [nearest, 1], 0, 1.05 * top)
    plot.lines([[nearest], [1.0]], [0, 1.05 * top], INK, width=1.5, dash="dot")
    side = "top left" if nearest > 0.45 else "top right"
    plot.text([nearest], [1.05 * top], [_("nearest: {d}", d=fmt(now.distances.min(), 3))], size=14, position=side)
    plot.text([1], [1.05 * top], [_("farthest: {d}", d=fmt(now.distances.max(), 3))], size=14, position="top left")
    return plot


def _curves(trials: Mapping[int, Trial], added: int, rows: int, guess: float) -> list[Plot]:
    """`guess` is the accuracy of always answering the commonest training class."""
    every, now = list(trials.values()), list(trials).index(added)
    # Placed by log(1 + count), which has room for 0.
    xs = np.log1p(list(trials))
    x = Axis(
        _("noise columns"), (-0.25, xs[-1] + 0.25), ticks={float(np.log1p(m)): str(m) for m in (0, 2, 10, 50, 200)}
    )
    contrast, accuracy, search = (
        Plot(title, x, Axis(range=(0, 1.06)))
        for title in (_("Nearest / farthest, on average"), _("Held-out accuracy"), _("KD-tree"))
    )

    def draw(plot: Plot, values: Sequence[float], color: str, mark: str, name: str = "") -> None:
        plot.line(xs, values, color, name)
        plot.markers([xs[now]], [values[now]], color, size=12)
        plot.mark([mark], xs[now], values[now])

    draw(contrast, [t.contrast for t in every], MODEL, "contrast")
    accuracy.hline(guess, MUTED, _("guessing"))
    draw(accuracy, [t.right / t.queries for t in every], HELD_OUT, "accuracy")
    draw(search, [t.checked / (t.queries * rows) for t in every], RED, "checked", _("rows checked"))
    draw(
        search, [t.found / (t.queries * t.k) for t in every], MUTED, "found", _("found in {n} leaves", n=OPENED_LEAVES)
    )
    return [contrast, accuracy, search]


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
    title=N_("Dimensions"),
    question=N_("Why does “nearest” stop meaning much when there are many columns?"),
    views=(
        View(
            needs=Needs(
                task="classification", features=None, holdout=True, scores_held_out=True, editable=False, max_rows=1000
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
        ),
    ),
    explanation=N_(
        "Each column of noise adds about the same amount to every squared distance. The real columns' part stays "
        "the same, so it is drowned: all rows end up about equally far away, and the nearest ones are nearest by "
        "luck. This is one face of the **curse of dimensionality**. Choosing or compressing columns first is the "
        "cure.\n\n"
        "A **KD-tree** sorts the rows into boxes, its leaves, and skips each box that lies beyond the $k$-th "
        "neighbour. In many dimensions nearly every box is within that distance, so an exact search checks almost "
        "every row.\n\n"
        "Large systems therefore use **approximate nearest neighbour** indexes, which accept some misses to save "
        "time. The simplest is shown here: stop after the four nearest leaves, and count the true neighbours found. "
        "Graph and hashing indexes make the same trade more cleverly."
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
        r"d_{\min}, d_{\max}": N_("the distances to the nearest and the farthest training row"),
        "N, Q": N_("the counts of training rows and of held-out queries"),
        "r": N_("the queries that are classified correctly"),
        "C": N_("the distances that exact searches compute, over all queries"),
        "F": N_("the true neighbours that are found when each search stops early"),
        "k": N_("the count of neighbours"),
        r"m, \sigma": N_("the count of noise columns, and the standard deviation of each"),
    },
    related=("bayes-knn/knn", "clustering/kmeans", "regression/features"),
)
