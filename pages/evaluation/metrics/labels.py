"""A confusion matrix counted from a column of actual classes and a column of predicted ones."""

import numpy as np

from byhand.engine.evaluation import cross_count
from byhand.figures.theme import ERROR, GREEN, INK, faded
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, FromData, Needs, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.arithmetic import Expr, frac
from byhand.lab.brevity import short, window
from byhand.lab.counters import TABLE_ROW
from byhand.lab.script import joined

from .averaging import averages_source, averaging, matrix_plot
from .controls import BETA, MACRO_F, MOST_ROWS
from .crossing import Crossing
from .methods import TWO_COLUMNS
from .predictions import Labelled, labelled, predictors

_MOST_COUNTED = 40  # steps, and listed rows


def _crossing(problem: Problem, settings: Settings, said: Labelled) -> Crossing:
    names = [*map(short, said.names)]
    names = names if len(set(names)) == len(names) else said.names

    def cell(i: int, j: int) -> Expr:
        rows = said.rows[(said.actual == i) & (said.predicted == j)]
        return problem.cells.count(rows, _("Rows of {actual} predicted as {said}", actual=names[i], said=names[j]))

    matrix = cross_count(said.actual, said.predicted, len(names))
    return Crossing(matrix, cell, names, 1, settings.beta, settings.macro_f)


def _counting(problem: Problem, said: Labelled, crossing: Crossing) -> Scene:
    """Step n has the first n rows in the matrix."""
    names, cells, is_right = crossing.names, problem.cells, said.actual == said.predicted

    def frame(n: int) -> Frame:
        actual, predicted = said.actual[n - 1], said.predicted[n - 1]
        grid = matrix_plot(cross_count(said.actual[:n], said.predicted[:n], len(names)), names)
        grid.boxes(predicted - 0.48, predicted + 0.48, actual - 0.48, actual + 0.48, faded(GREEN, 0), outline=INK)
        listed = window(n - 1, len(said.rows), _MOST_COUNTED)
        sheet = Sheet(
            _("The predictions"),
            [problem.row_heading, _("actual"), _("predicted")],
            [[cells.name(said.rows[i]), names[said.actual[i]], names[said.predicted[i]]] for i in listed],
            highlight=[listed.index(n - 1)],
            tints={(place, 2): GREEN if is_right[i] else ERROR for place, i in enumerate(listed)},
            marks=problem.rows[said.rows[listed]],
        )
        right = cells.count(said.rows[:n][is_right[:n]], _("Rows that are predicted rightly"))
        numbers, label = (
            frac(right, cells.count(said.rows[:n])),
            _("Accuracy so far") if n < len(said.rows) else _("Accuracy"),
        )
        caption = _(
            "Row {row} is “{actual}” and is predicted as “{said}”, so it adds 1 to the outlined cell.",
            row=cells.name(said.rows[n - 1]),
            actual=names[actual],
            said=names[predicted],
        )
        line = Worked(label, r"\frac{\sum TP}{n}", numbers, is_right[:n].mean(), marks=["TP"])
        return Frame([grid, sheet], caption, [line])

    steps = np.linspace(len(said.rows), 1, min(len(said.rows), _MOST_COUNTED)).round().astype(int)
    return Scene(np.unique(steps).tolist(), frame, counter=TABLE_ROW)


def scene(problem: Problem, settings: Settings) -> Scene:
    said = labelled(problem, settings.predicted)
    crossing, notes = _crossing(problem, settings, said), [said.note]
    if blanks := len(problem.y) - len(said.rows):
        notes.append(_("Rows left out for a missing cell: {n}.", n=blanks))
    return averaging(crossing, notes, _counting(problem, said, crossing))


def code(problem: Problem, settings: Settings) -> str:
    said = labelled(problem, settings.predicted)
    shown = "print(metrics.confusion_matrix(actual, predicted))"
    return joined(
        "from sklearn import metrics", said.source, shown, averages_source(_crossing(problem, settings, said))
    )


VIEW = View(
    id="labels",
    title=N_("From predictions"),
    question=N_("How does a list of predictions become a confusion matrix?"),
    needs=Needs(
        task="classification",
        features=None,
        text="codes",
        keep_missing=True,
        editable=False,
        max_rows=MOST_ROWS,
        costs_by_class=False,
    ),
    default_data=DataChoice("pets"),
    controls=(FromData("predicted", N_("Predictions come from"), None, predictors), MACRO_F, BETA),
    scene=scene,
    code=code,
    explanation=N_(
        "Each row falls into one cell: that of its actual class and its predicted class. Rows on the diagonal are "
        "right. Any other cell shows which class is taken for which, and that is what one number hides.\n\n"
        "The predictions are a column of your table that holds class names. If it has none, a small tree makes them, "
        "for rows that it was not grown on. Compare can send those of any model."
    ),
    methods=(TWO_COLUMNS,),
)
