"""One split beside the best of all, to be moved until it wins."""

from byhand.i18n import N_
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View

from .. import algorithms
from . import panels
from .controls import CONTROLS, NEEDS
from .gain import gain_lines, verdict
from .script import script_of
from .search import Search
from .sheets import column_sheet, split_sheet
from .stepping import scene_of


def scene(problem: Problem, settings: Settings) -> Scene:
    search = Search.of(problem, settings)
    # A quarter of the way in from the end that is farther from the best split, so that there is one to beat.
    count = len(search.own)
    weak = count * (3 if search.own.found.best < count / 2 else 1) // 4
    return scene_of(search, settings, _frame, otherwise=weak)


def _frame(search: Search, i: int) -> Frame:
    data = panels.data_picture(search, i)
    if search.is_text:
        shown = [data, split_sheet(search, i, full=False), column_sheet(search)]
    else:
        panels.draw_gains(data, search, i)
        shown = [data, column_sheet(search)]
    return Frame(shown, verdict(search, i), gain_lines(search, i), unsolved=lambda: [panels.data_picture(search, i)])


VIEW = View(
    id="threshold",
    title=N_("Beat the best split"),
    question=N_("What makes one split better than another?"),
    needs=NEEDS,
    default_data=DataChoice("iris"),
    controls=CONTROLS,
    tries=(
        Try(
            N_("Subsets of a text column"),
            N_("Three islands can be parted in three ways. Biscoe against the other two gains most."),
            {"column": "island"},
            data=DataChoice("penguins"),
            step=1,
        ),
    ),
    explanation=N_(
        "The better split leaves purer children. A node is **pure** if all its rows have one class, and the **Gini "
        "index** and **entropy** measure how far it is from that. A split's **gain** is the node's impurity less its "
        "children's, each weighted by its share of the rows.\n\nCART tries every midpoint between neighbouring values "
        "of a numeric column, and every way to part a text column's values in two. It keeps the split with the highest "
        "gain over all columns. Drag the threshold and try to reach the star."
    ),
    scene=scene,
    code=script_of(scene),
    algorithm=algorithms.SPLIT_SEARCH,
    paper=Try("", "", data=DataChoice("paper-points", n=10, noise=0.45)),
)
