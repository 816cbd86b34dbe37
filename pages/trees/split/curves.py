"""Gini and entropy for two classes, with the gain as a gap under the curve."""

from dataclasses import replace

from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View

from .. import algorithms
from . import panels
from .controls import CONTROLS, NEEDS
from .gain import gain_lines
from .script import script_of
from .search import Search
from .stepping import scene_of


def scene(problem: Problem, settings: Settings) -> Scene:
    search = Search.of(problem, settings)
    return scene_of(search, settings, _frame, otherwise=search.own.found.best)


def _frame(search: Search, i: int) -> Frame:
    caption = _(
        "With “{test}”, impurity falls from {before} to a weighted mean of {after}.",
        test=search.question(i),
        before=search.before,
        after=search.own.remainder[i],
    )
    data = panels.data_picture(search, i)
    return Frame([panels.impurity_curves(search, i), data], caption, gain_lines(search, i), unsolved=lambda: [data])


VIEW = View(
    id="curves",
    title=N_("Gini beside entropy"),
    question=N_("How do the Gini index and entropy compare as measures of impurity?"),
    needs=replace(NEEDS, two_classes=True),
    default_data=DataChoice("moons"),
    controls=CONTROLS,
    tries=(
        Try(
            N_("Gain is a gap under a curve"),
            N_("The curve bends down, so the children's weighted mean lies below the parent. The gap is the gain."),
            {"criterion": "entropy", "column": "x2"},
        ),
    ),
    explanation=N_(
        "They are nearly the same curve, and seldom choose different splits. The **Gini index**, $1 - \\sum_k p_k^2$, "
        "and **entropy**, $-\\sum_k p_k \\log_2 p_k$, are both 0 for a pure node and greatest when the classes are "
        "even. For two classes, half of the entropy lies just above the Gini index. CART uses the Gini index, which "
        "needs no logarithm. ID3 and C4.5 use entropy.\n\nBoth are **concave**, so the chord between the two children "
        "passes under the parent. The gap is the gain."
    ),
    scene=scene,
    code=script_of(scene),
    algorithm=algorithms.SPLIT_SEARCH,
)
