"""A view that draws a calculation, and the view that poses the same calculation as a textbook would."""

from collections.abc import Iterator
from dataclasses import replace

from byhand.lab.run import USER_ERRORS, Run

from .model import Shown

_ON_PAPER = {
    ("fit", "solve"): ("table", "normal"),
    ("grow", "regions"): ("columns",),
    ("regression", "staircase"): ("columns",),
    ("adaboost", "weights"): ("table",),
    ("gbdt", "fits"): ("table",),
    ("kmeans", "steps"): ("table",),
    ("hierarchical", "points"): ("table",),
}


def on_paper(shown: Shown) -> Iterator[Shown]:
    """Those with the same columns and target. Their sheets have wording and questions of their own."""
    run = Run(shown.setup, shown.table)
    if shown.setup.edits or run.choice is None:
        return
    for mode in _ON_PAPER.get((shown.setup.lab.id, run.view.id), ()):
        choice = replace(run.choice, columns=run.choice.drawn or run.choice.columns)
        setup = replace(shown.setup, values={**shown.setup.values, "mode": mode}, choice=choice)
        try:
            problem = Run(setup, shown.table).problem
        except USER_ERRORS:
            continue
        has_target = problem.task == "none" or problem.target == run.problem.target
        if has_target and set(problem.features) == set(run.problem.features):
            yield replace(shown, setup=setup)
