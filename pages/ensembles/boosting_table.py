"""A round of gradient boosting or XGBoost on any columns: its tree, and what that does to each row."""

from dataclasses import replace
from functools import partial

from byhand.figures.trees import unopened
from byhand.i18n import _
from byhand.lab import Frame, Scene, Settings, Sheet
from byhand.lab.brevity import window
from byhand.lab.counters import ROUND
from byhand.lab.layouts import ABREAST

from .boosting_solution import outline, verdict
from .case import typed_case
from .common import followed_row, following
from .scores import Scores

_MOST_LISTED = 40


def table_scene(working: Scores, settings: Settings) -> Scene:
    problem, fitted = working.problem, working.fitted
    point = typed_case(problem, settings.case)
    row, notes = followed_row(problem, settings.row, 0)
    k, listed = fitted.output_for(row), window(row + _MOST_LISTED - 4, len(problem.y), _MOST_LISTED)

    def sheet(m: int) -> Sheet:
        symbols = [line.formula[0] for line in working.derivatives(m, k, row)]
        cells = [
            [
                problem.cells.name(i),
                working.target[k, i],
                working.scores(m - 1)[k, i],
                *(line.result for line in working.derivatives(m, k, i)),
                working.leaf(m, working.leaf_of_row(m, k, i)).settled,
                working.scores(m)[k, i],
            ]
            for i in listed
        ]
        header = [_("row"), "y", "F", *symbols, _("leaf value"), _("new F")]
        title = _("Round {m} (click a row)", m=m)
        return Sheet(title, header, cells, highlight=[listed.index(row)], marks=problem.rows[listed])

    def frame(m: int) -> Frame:
        leaf, caption = working.leaf_of_row(m, k, row), fitted.loss_caption(m)
        lines = [*working.derivatives(m, k, row), replace(working.leaf(m, leaf), ask=True), working.score(m, k, row)]
        if point:
            leaf = working.leaf_of(m, k, point)
            lines += working.prediction(m, k, point)
            caption = _("{first} {second}", first=caption, second=verdict(working, m, point))
        return Frame([working.tree_plot(m, k, leaf, settings.branch), sheet(m)], caption, lines)

    if working.outputs > 1:
        notes.append(_("Each round fits one tree for each class. This one is for {name}.", name=fitted.class_of(k)))
    notes += unopened(settings.branch, range(max(len(step.stage.sapling.n_rows) for step in fitted.rounds)))
    return Scene(
        range(1, len(fitted.rounds) + 1),
        frame,
        lead=1,
        counter=ROUND,
        layout=ABREAST,
        notes=notes,
        works=following(problem),
        outline=partial(outline, working, point),
    )
