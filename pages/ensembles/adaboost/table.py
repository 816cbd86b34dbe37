"""AdaBoost on any columns: every stump that a round chose among, and a new case."""

from dataclasses import replace
from functools import partial

from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Method, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.counters import ROUND
from byhand.lab.layouts import ABREAST
from byhand.lab.outline import Entry, Math

from ...trees.common.needs import every_column
from .. import algorithms
from ..case import CASE, NAMED, typed_case
from .controls import BOOSTING
from .fit import code
from .rounds import book_notes, caption, weight_plot, working_of
from .solution import outline
from .stumps import Stumps

_MOST_TALLIED = 3

METHOD = Method(
    id="adaboost",
    title=N_("AdaBoost"),
    hint=N_("Type x and the classes y, or a table. You can add the rounds and a new case."),
    example=N_("x = 0 1 2 3 4 5\ny = 1 1 -1 -1 1 -1\nrounds = 3\nnew = 3.8"),
    settings={"n_estimators": 3, "criterion": "two-sided"},
    asks=("n_estimators", "case", "criterion", "say", "learning_rate"),
    named=NAMED,
)


def scene(problem: Problem, settings: Settings) -> Scene:
    working, point = working_of(problem, settings), typed_case(problem, settings.case)

    def frame(m: int) -> Frame:
        said, lines = caption(working, m), [working.error(m)]
        if working.fitted.rounds[m - 1].stopped not in ("chance", "perfect"):
            lines += [replace(working.say(m), ask=True), working.normaliser(m)]
        if point:
            lines += sorted(working.tally(m, point), key=lambda line: -line.result)[:_MOST_TALLIED]
            said = _("{first} {second}", first=said, second=working.verdict(m, point))
        return Frame([_sheet(Stumps(working, m)), weight_plot(problem, working.fitted, m)], said, lines)

    return Scene(
        range(1, len(working.fitted.rounds) + 1),
        frame,
        start=1,
        counter=ROUND,
        layout=ABREAST,
        notes=book_notes(problem, settings),
        outline=partial(outline, working, point),
    )


def _sheet(stumps: Stumps) -> Sheet:
    """The solution's table, with the results alone and no class weights."""
    table = stumps.table()
    shown = sorted({0, 1, 2, len(table.header) - 1})
    header, *rows = ([_plain(row[j]) for j in shown] for row in (table.header, *table.rows))
    title = table.title
    if len(stumps.search.cuts) < stumps.search.tried:
        title = _("The best {k} of {n} splits", k=len(stumps.search.cuts), n=stumps.search.tried)
    return Sheet(title, [*map(str, header)], rows, highlight={place for place, _j in table.chosen})


def _plain(entry: Entry) -> object:
    if isinstance(entry, Math):
        return _("weighted error e")  # the only formula among the columns that are shown
    return entry.settled if isinstance(entry, Worked) else entry


VIEW = View(
    id="table",
    title=N_("Choosing a stump"),
    question=N_("How does each round choose its stump?"),
    needs=every_column("classification", max_rows=2000),
    default_data=DataChoice("lihang-adaboost"),
    controls=(*BOOSTING, CASE),
    scene=scene,
    code=code,
    algorithm=algorithms.ADABOOST,
    explanation=N_(
        "It tries every split of every column, and takes the best one under the current weights. A **decision stump** "
        "is a tree with one split. The textbook takes the least **weighted error** $e$: the total weight of the rows "
        "that the stump gets wrong. scikit-learn takes the least weighted Gini impurity, which can be another "
        "stump.\n\n"
        "The rows never change, only their weights, and that is why each round can choose differently. The error then "
        "gives the weight of the classifier, $\\alpha$. scikit-learn reports $2\\alpha$, which gives the same vote."
    ),
    methods=(METHOD,),
)
