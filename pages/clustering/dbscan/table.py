"""One run on every column of the table, as an exercise sets it."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, DataChoice, Method, Needs, Problem, Scene, Settings, View

from .. import algorithms
from . import frames
from .controls import EPS, METRIC, MIN_SAMPLES, SEEDS

METHOD = Method(
    id="dbscan",
    title=N_("DBSCAN"),
    hint=N_("Type the points, ε and MinPts. You can add the first seed."),
    example="A(1,1), B(2,1), C(2,2), D(3,3), E(6,5), F(7,5), G(7,6), H(1,7)\nε = 1.5\nMinPts = 3",
    settings={"min_samples": 3},
    asks=("eps", "min_samples", "metric", "seeds"),
    named={
        "eps": ("ε", "ϵ", "epsilon", "radius", "r", "半径", "邻域半径"),
        "min_samples": ("MinPts", "min_pts", "min pts", "min points", "MinPoints", "minimum points", "最小点数"),
        "metric": ("distance", "距离"),
        "seeds": ("seed", "first seed", "start", "种子"),
    },
)


def scene(problem: Problem, settings: Settings) -> Scene:
    return frames.scene(problem, Settings(settings, show_target=False))  # this view sets no column aside


VIEW = View(
    id="table",
    title=N_("Any number of columns"),
    question=N_("Which clusters does DBSCAN find on all the columns?"),
    needs=Needs(task="none", features=None, beside=False, editable=False, max_rows=1000, max_width=500),
    default_data=DataChoice("iris"),
    controls=(EPS, MIN_SAMPLES, SEEDS, replace(METRIC, advanced=False), SCALE),
    scene=scene,
    code=frames.code,
    explanation=N_(
        "Those that the distances give: list each row's neighbourhood, mark the core points, and spread a cluster from "
        "each core point that has none yet. More columns only add terms to each distance. The picture then shows two "
        "principal components, so rows that look close may be more than $\\varepsilon$ apart.\n\n"
        "Standardise columns that have different units. With many columns the distances become alike, and few values "
        "of $\\varepsilon$ lie between all noise and one cluster. Reduce the dimension first, or raise MinPts: twice "
        "the number of columns is a common start."
    ),
    algorithm=algorithms.DENSITY,
    methods=(METHOD,),
)
