"""A typed case against every row, on any number of columns."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Frame, Needs, Position, Problem, Scene, Settings, View
from byhand.lab.layouts import ABREAST
from byhand.lab.typed import case_of, cells_of

from .. import algorithms
from . import panels, sweep
from .controls import CONTROLS, QUERY, k_notes
from .script import neighbours_script
from .solution import METHODS, outline
from .working import Working

_MOST_NAMED = 8  # values of the case, in a note


def place(problem: Problem, settings: Settings) -> Floats:
    return case_of(problem, settings.query)[0] if any(cells_of(settings.query)) else sweep.border_place(problem)


def scene(problem: Problem, settings: Settings) -> Scene:
    at, most = place(problem, settings), sweep.largest_k(problem)
    wanted = np.flatnonzero(problem.rows + 1 == settings.row)

    def working_at(k: int) -> Working:
        return Working(problem, sweep.fit(problem, k, settings.weights, settings.metric), at, "query")

    def frame(k: int) -> Frame:
        working = working_at(k)
        row = int(wanted[0] if len(wanted) else working.near.rows[-1])
        if problem.task == "regression":
            caption = _("k = {k}: the new case's prediction is {value}.", k=k, value=working.near.output[0])
        else:
            caption = working.outcome()
        lines = [replace(working.distance(row), ask=problem.task == "classification"), working.answer()]
        return Frame([panels.leading(working), panels.rows_sheet(working, row)], caption, lines)

    notes = k_notes(problem, settings)
    if not any(cells_of(settings.query)):
        values = [*map(fmt, at[:_MOST_NAMED]), *["…"] * (len(at) > _MOST_NAMED)]
        notes.append(_("No new case is given, so ({values}) is used.", values=values))
    if settings.row is not None and not len(wanted):
        notes.append(_("There is no row {row}, so the k-th neighbour is worked.", row=settings.row))
    start = min(settings.n_neighbors, most)
    return Scene.sweeping(
        "n_neighbors",
        range(1, most + 1),
        start,
        frame,
        layout=ABREAST,
        notes=notes,
        works=lambda i: {"row": str(problem.rows[i] + 1)},
        outline=lambda: outline(working_at(start)),
    )


def code(problem: Problem, settings: Settings) -> str:
    return neighbours_script(problem, settings, place(problem, settings))


VIEW = View(
    id="case",
    title=N_("A new case"),
    question=N_("How is a new case predicted from its distance to every row?"),
    needs=Needs(task="either", features=None, editable=False, max_rows=3000, costs_by_class=False),
    default_data=DataChoice("iris"),
    controls=(
        QUERY,
        *CONTROLS,
        Position("row", N_("Row whose distance is worked"), advanced=True),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.NEIGHBOURS,
    explanation=N_(
        "Work out its distance to every training row, sort the rows, and keep the $k$ nearest. Their **majority vote** "
        "is the class, or their mean is the number. With weights $1/d$, nearer rows count for more, and a row at "
        "distance 0 takes all of the weight.\n\n"
        "KNN is a **lazy learner**: it fits nothing, so each prediction costs a pass over all the rows and columns. Of "
        "equally distant rows the earlier is taken, and a tied vote goes to the first class."
    ),
    methods=METHODS,
)
