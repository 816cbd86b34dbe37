"""The sum round by round, with sampling and early stopping."""

from dataclasses import replace
from functools import partial
from typing import Any

from byhand.figures.theme import GREEN
from byhand.i18n import N_, _
from byhand.lab import Count, Frame, Problem, Scene, Settings, Try, View, probe_control
from byhand.lab.counters import ROUND

from .. import algorithms
from ..boosting_solution import outline
from ..case import at_probe
from ..common import probe_of
from ..needs import drawn_needs
from .controls import EXAMPLE, N_ESTIMATORS, TREE_SIZE, TUNING
from .fit import parameters, script, working_of


def _parameters(settings: Settings) -> dict[str, Any]:
    return parameters(settings, settings.n_estimators, settings.early_stopping_rounds)


def scene(problem: Problem, settings: Settings) -> Scene:
    working = working_of(problem, settings, _parameters(settings))
    fitted = working.fitted
    probe, model = probe_of(problem, settings), fitted.model
    point, k = at_probe(problem, probe), fitted.output_for(problem.nearest_row(probe))
    best, notes = model.stages_used, []
    if model.early_stopping_rounds:
        notes.append(
            _(
                "Early stopping keeps the sum after round {best}, whose held-out loss was the lowest up to round "
                "{last}.",
                best=best,
                last=len(fitted.rounds),
            )
        )

    def frame(m: int) -> Frame:
        step, losses, caption = fitted.rounds[m - 1], fitted.loss_plot(m), fitted.loss_caption(m)
        if model.early_stopping_rounds:
            losses.vline(best, GREEN, _("best round"))
        if model.subsample < 1 or model.colsample_bytree < 1:
            columns = [problem.features[j] for j in step.columns]
            caption = _(
                "Round {m} samples {k} of the {n} rows, and may split on {columns}. The training loss is {loss}.",
                m=m,
                k=len(step.rows),
                n=len(problem.y),
                columns=columns,
                loss=fitted.training[m],
            )
        score, *chance = working.prediction(m, k, point)
        return Frame([fitted.sum_plot(m, probe), losses], caption, [replace(score, ask=True), *chance])

    return Scene(
        range(1, len(fitted.rounds) + 1),
        frame,
        start=best,
        counter=ROUND,
        notes=notes,
        outline=partial(outline, working, point),
    )


def code(problem: Problem, settings: Settings) -> str:
    return script(problem, _parameters(settings))


VIEW = View(
    id="rounds",
    title=N_("Early stopping"),
    question=N_("How does the fit improve with each round, and when should boosting stop?"),
    needs=drawn_needs("either"),
    default_data=EXAMPLE,
    controls=(
        N_ESTIMATORS,
        *TREE_SIZE,
        Count(
            "early_stopping_rounds",
            N_("Stop after this many rounds without progress (0: never)"),
            0,
            0,
            30,
        ),
        *TUNING,
        probe_control(),
    ),
    tries=(
        Try(
            N_("Stop early"),
            N_(
                "The training loss is still falling when the held-out loss turns, so boosting stops long before round "
                "200."
            ),
            {"n_estimators": 200, "max_depth": 4, "early_stopping_rounds": 15},
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.XGBOOST,
    explanation=N_(
        "Each round adds one tree, shrunk by the learning rate $\\eta$, and the training loss keeps falling. Stop "
        "where the held-out loss is lowest: **early stopping** waits a set number of rounds for a better one, and then "
        "keeps the best.\n\n"
        "After that point the trees fit noise. A smaller $\\eta$ (**shrinkage**), shallower trees, the penalties "
        "$\\lambda$ and $\\gamma$, and **row and column subsampling** all slow this down. The rows that chose the "
        "round have been used for tuning, so a fair score needs a separate test set."
    ),
)
