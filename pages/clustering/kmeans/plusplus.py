"""The k-means++ start, draw by draw, beside what it gains over random starts."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, MUTED
from byhand.i18n import N_, _
from byhand.lab import SCALE, DataChoice, Frame, Problem, Scene, Settings, View
from byhand.lab.script import literal

from .. import algorithms
from ..common import N_CLUSTERS, RANDOM_STATE
from ..flat import Flat
from .controls import NEEDS
from .run import Descent, descend
from .seeds import SEEDING, seed_frame
from .working import Working

RUNS = 30
_WORSE = 1.01  # times the lowest inertia found. A run that ends above this is in another optimum
_STARTS = {"random": N_("Random points"), "plus-plus": N_("k-means++")}


def run_from(problem: Problem, settings: Settings, init: str, seed: int) -> Descent:
    return descend(problem, Settings(settings, init=init, stop="labels"), seed)


def ends(problem: Problem, settings: Settings) -> Floats:
    """The last inertia for each kind of start and each seed, (2, RUNS)."""

    def end(init: str, seed: int) -> float:
        return float(Working(problem, run_from(problem, settings, init, seed)).levels[-1])

    return problem.cached(
        ("ends", settings.n_clusters), lambda: np.array([[end(init, seed) for seed in range(RUNS)] for init in _STARTS])
    )


def scene(problem: Problem, settings: Settings) -> Scene:
    run = run_from(problem, settings, "plus-plus", settings.random_state)
    working, flat = Working(problem, run), Flat.of(problem)
    outcomes = _outcomes(ends(problem, settings))

    def frame(step: int) -> Frame:
        shown = seed_frame(working, flat, run.seeds[step - 1])
        return replace(shown, panels=[shown.panels[0], outcomes])

    return Scene(range(1, len(run.seeds) + 1), frame, counter=SEEDING)


def _outcomes(inertias: Floats) -> Plot:
    worse = inertias > _WORSE * inertias.min()
    ticks = [
        _("{start}\n{m} of {n} end higher", start=_(name), m=int(own.sum()), n=RUNS)
        for name, own in zip(_STARTS.values(), worse, strict=True)
    ]
    y = Axis.over(_("inertia J at the end"), inertias, [0])
    plot = Plot(_("Where {n} runs of each kind end", n=RUNS), Axis(range=(-0.5, 1.5), ticks=ticks), y)
    x = np.arange(len(_STARTS))[:, None] + np.linspace(-0.38, 0.38, RUNS)
    plot.markers(x[~worse], inertias[~worse], MUTED, _("within 1% of the lowest"), size=7, under=True)
    plot.markers(x[worse], inertias[worse], ERROR, _("higher"), size=9, symbol="triangle-up", under=True)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    run = run_from(problem, settings, "plus-plus", settings.random_state)
    return f"""
        drawn = {literal([seed.row for seed in run.seeds])}  # the rows that the lab drew
        chances, result = np.full(len(X), 1 / len(X)), {{"chances": []}}
        squared = np.full(len(X), np.inf)
        for row in drawn:
            result["chances"].append(chances[row])
            squared = np.minimum(squared, ((X - X[row]) ** 2).sum(axis=1))  # D², to the nearest centre so far
            if squared.any():
                chances = squared / squared.sum()
            else:
                chances = np.full(len(X), 1 / len(X))
        print(result)
    """


VIEW = View(
    id="plusplus",
    title=N_("k-means++"),
    question=N_("How does k-means++ choose the starting centres, and does it help?"),
    needs=replace(NEEDS, max_rows=1000),
    default_data=DataChoice("blobs", noise=0.12, seed=2),
    controls=(N_CLUSTERS, RANDOM_STATE, SCALE),
    scene=scene,
    code=code,
    algorithm=algorithms.PLUS_PLUS,
    explanation=N_(
        "**k-means++** spreads the starting centres out. The first is a point drawn at random. Each later one is "
        "drawn with probability proportional to $D(x)^2$, the squared distance from a point to the nearest centre "
        "so far. So a group that has no centre yet is likely to get the next. The usual k-means steps follow.\n\n"
        "It helps, but promises no global optimum: the expected inertia is within a factor $O(\\log K)$ of the "
        "best. The draw is random so that a lone outlier does not always win. scikit-learn draws several "
        "candidates each time and keeps the best."
    ),
)
