"""Every split in a table, with both measures of impurity."""

from byhand.i18n import N_
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View
from byhand.lab.layouts import WIDE

from .. import algorithms
from .controls import CONTROLS, NEEDS
from .gain import gain_lines, verdict
from .script import script_of
from .search import Search
from .sheets import column_sheet, split_sheet
from .stepping import scene_of


def scene(problem: Problem, settings: Settings) -> Scene:
    search = Search.of(problem, settings)
    return scene_of(search, settings, _frame, otherwise=search.own.found.best, layout=WIDE)


def _frame(search: Search, i: int) -> Frame:
    return Frame([split_sheet(search, i, full=True), column_sheet(search)], verdict(search, i), gain_lines(search, i))


VIEW = View(
    id="table",
    title=N_("Every split in a table"),
    question=N_("Which split of this column lowers impurity most?"),
    needs=NEEDS,
    default_data=DataChoice("iris"),
    controls=CONTROLS,
    tries=(
        Try(
            N_("Li Hang's loan table"),
            N_("The three splits of credit leave a Gini index of 0.36, 0.32 and 0.47. Splitting on house leaves 0.27."),
            {"column": "credit"},
            data=DataChoice("loan"),
        ),
    ),
    explanation=N_(
        "The split whose children have the lowest weighted impurity, which is the one with the highest gain. Each row "
        "of the table is one candidate: count the classes on each side, find each side's **Gini index** or "
        "**entropy**, and weight the two by size. The fall in entropy is the **information gain**.\n\nA text column of "
        "up to 10 values lists every subset. With more, the values are sorted by class share and cut like numbers, "
        "which still finds the best split for two classes. Click a row to work it out."
    ),
    scene=scene,
    code=script_of(scene),
    algorithm=algorithms.SPLIT_SEARCH,
)
