"""The ROC and precision-recall curves, drawn one score at a time."""

from dataclasses import replace

import numpy as np

from byhand.engine.evaluation import roc_steps
from byhand.figures import Plot
from byhand.figures.theme import INK, class_color
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Sheet, Try, View
from byhand.lab.brevity import window
from byhand.lab.layouts import ABREAST
from byhand.lab.script import joined
from byhand.lab.tracing import Algorithm

from .areas import Areas
from .controls import SCORES, SCREENING, SIDES
from .methods import ROC
from .panels import MOST_CUTS, draw_precision, draw_roc, precision_plot, roc_plot
from .scored import Scored
from .solution import roc_outline

_MOST_STEPS = 100
_MOST_LISTED = 40


def scene(problem: Problem, settings: Settings) -> Scene:
    scored = Scored.of(problem, settings)
    areas, cuts = Areas(scored), list(roc_steps(scored.positive, scored.score))

    def frame(k: int) -> Frame:
        tally = scored.tally(cuts[k - 1].threshold)
        tpr, fpr = scored.point(tally)
        lines = [tpr, fpr, replace(tally.precision(), ask=True)]
        if k == scored.last:
            lines = [replace(areas.area(k), ask=True), areas.average_precision()]
        panels = [_ranked(scored, k), *curves(scored, k)]
        return Frame(panels, _caption(scored, k), lines)

    steps = scored.cuts(_MOST_STEPS)[1:].tolist()
    return Scene(
        steps,
        frame,
        lead=steps[len(steps) // 2] if len(scored.score) <= _MOST_LISTED else None,
        counter=N_("threshold {step} of {last}"),
        layout=ABREAST,
        notes=scored.notes,
        actions=scored.actions,
        outline=lambda: roc_outline(areas, lambda: curves(scored, scored.last)),
    )


def curves(scored: Scored, k: int) -> list[Plot]:
    counts, drawn = scored.ranking.counts, scored.cuts(MOST_CUTS)
    passed, now = np.append(drawn[drawn < k], k), counts.at(k)
    roc, precision = roc_plot(_("ROC curve")), precision_plot(_("Precision-recall curve"), counts)
    draw_roc(roc, counts, passed)
    draw_precision(precision, counts, passed)
    roc.markers([now.false_positive_rate], [now.recall], INK, size=11)
    precision.markers([now.recall], [now.precision], INK, size=11)
    return [roc, precision]


def _ranked(scored: Scored, k: int) -> Sheet:
    problem, called = scored.problem, scored.ranking.counts.called
    order = np.argsort(-scored.score, kind="stable")
    listed = order[window(int(called[k]) + 2, len(order), _MOST_LISTED)]
    moves = {True: "↑", False: "→"}
    threshold = scored.ranking.thresholds[k]
    rows = [
        [
            problem.cells.name(i),
            scored.score[i],
            scored.name if scored.positive[i] else scored.other,
            moves[bool(scored.positive[i])] if scored.score[i] >= threshold else "",
        ]
        for i in listed
    ]
    title = _("From the highest score")
    if len(listed) < len(order):
        title = _("{k} of {n} rows, by score", k=len(listed), n=len(order))
    return Sheet(
        title,
        [problem.row_heading, scored.column, _("class"), "ROC"],
        rows,
        highlight=np.flatnonzero(scored.score[listed] == threshold).tolist(),
        tints={(place, 2): class_color(problem.y[i]) for place, i in enumerate(listed)},
        marks=problem.rows[listed],
    )


def _caption(scored: Scored, k: int) -> str:
    ranking = scored.ranking
    if k == scored.last:
        template = N_("Every row is passed. The area under the ROC curve is {auc}, and the average precision is {ap}.")
        return _(template, auc=ranking.auc, ap=ranking.average_precision)
    up, right = (int(count[k] - count[k - 1]) for count in (ranking.counts.tp, ranking.counts.fp))
    if up and right:
        template = N_("Rows of both classes score {t}. They are passed together, so the ROC curve runs diagonally.")
    elif up:
        template = N_("At {t} the threshold passes “{name}”, so the ROC curve goes up.")
    else:
        template = N_("At {t} the threshold passes “{name}”, so the ROC curve goes right, and precision cannot rise.")
    return _(template, t=ranking.thresholds[k], name=scored.name if up else scored.other)


def code(problem: Problem, settings: Settings) -> str:
    return joined(
        Scored.of(problem, settings).source,
        """
        fpr, tpr, thresholds = metrics.roc_curve(positive, score, drop_intermediate=False)
        print("threshold, FPR, TPR", np.column_stack([thresholds, fpr, tpr])[:30], sep="\\n")
        result = {"AUC": metrics.auc(fpr, tpr), "AP": metrics.average_precision_score(positive, score)}
        print(result)
        """,
    )


VIEW = View(
    id="roc",
    title=N_("Draw the curves"),
    question=N_("How are the ROC and precision-recall curves drawn?"),
    needs=SCORES,
    default_data=SCREENING,
    controls=SIDES,
    tries=(
        Try(
            N_("Fawcett's example"),
            N_("Ten positive and ten negative rows make a staircase with steps of 0.1. The area under it is 0.68."),
            data=DataChoice("fawcett"),
        ),
    ),
    scene=scene,
    code=code,
    algorithm=Algorithm(roc_steps, hiding=("ranking",)),
    explanation=N_(
        "Sort the rows by score, and lower the threshold past one score at a time. On the **ROC curve**, a positive "
        "row moves you up by $1/m^+$, and a negative row right by $1/m^-$. Tied rows move together, along a diagonal. "
        "A perfect ranking reaches the top left corner, and a guess follows the dashed line.\n\n"
        "The same thresholds give the **precision-recall curve**. Its area, the **average precision**, adds each rise "
        "in recall times the precision there. A guess scores the share of positive rows.\n\n"
        "Both curves depend only on the order of the scores."
    ),
    methods=(ROC,),
)
