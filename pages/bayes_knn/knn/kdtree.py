"""A kd-tree on two columns: it is built cut by cut, and then searched from a probe."""

from dataclasses import replace

from byhand.engine.arrays import Floats
from byhand.i18n import N_
from byhand.lab import SCALE, SPREAD, DataChoice, Needs, Problem, Scene, Settings, Try, View, probe_control
from byhand.lab.typed import case_of, cells_of

from .. import algorithms
from .controls import METRIC, QUERY
from .kd import frames
from .kd.run import AXIS, MEDIAN, NEAREST, script, telling_place

_SIX_POINTS = DataChoice("six-points")
_TYPED = replace(QUERY, advanced=True, when={"probe": None})  # a probe that has been placed overrules it
_EXERCISE = {"probe": (3.0, 4.5), "scale": False}


def place(problem: Problem, settings: Settings) -> Floats:
    typed = cells_of(settings.query)
    if len(typed) == len(problem.features) and all(typed):
        return problem.probe(settings.probe, case_of(problem, settings.query)[0])
    usual = problem.cached(("kd-probe", settings.axis, settings.median), lambda: telling_place(problem, settings))
    return problem.probe(settings.probe, usual)


def scene(problem: Problem, settings: Settings) -> Scene:
    return frames.scene(problem, settings, place(problem, settings), "probe")


VIEW = View(
    id="kdtree",
    title=N_("kd-tree"),
    question=N_("How does a kd-tree find the nearest point without measuring them all?"),
    needs=Needs(task="none", features=2, max_rows=1000),
    default_data=DataChoice("rooks"),
    controls=(NEAREST, SCALE, replace(METRIC, advanced=True), _TYPED, AXIS, MEDIAN, SPREAD, probe_control()),
    tries=(
        Try(
            N_("Li Hang, example 3.2"),
            N_("The root is (7, 2), with (5, 4) and (9, 6) under it. Keep the lower median, and the root is (5, 4)."),
            _EXERCISE,
            data=_SIX_POINTS,
            step=6,
        ),
        Try(
            N_("Li Hang, exercise 3.2"),
            N_("From (3, 4.5) the way down ends at (4, 7). Backtracking finds (2, 3), at 1.803, and skips two points."),
            _EXERCISE,
            data=_SIX_POINTS,
        ),
    ),
    scene=scene,
    code=lambda problem, settings: script(problem, settings, place(problem, settings)),
    algorithm=algorithms.KD_TREE,
    explanation=N_(
        "It rules out whole regions. To **build** it, sort the points on one column, keep the **median** as a node, "
        "and cut there. Do the same in each half with the next column.\n\n"
        "To **search**, go down to the leaf whose region holds the probe. That point is only a first guess, and its "
        "distance $r$ is the radius of a ball. Then **backtrack**: measure each node on the way up, and shrink the "
        "ball if it is nearer. If the ball crosses the node's cut, search the other side too. If not, every point "
        "there is at least $r$ away, and is skipped.\n\n"
        "The answer is exact. With few columns it takes about $\\log n$ steps. With many, the ball crosses nearly "
        "every cut."
    ),
)
