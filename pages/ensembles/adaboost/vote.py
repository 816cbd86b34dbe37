"""The stumps' weighted vote, and its error against the bound."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.figures import Plot
from byhand.figures.ensembles import curve_colors, progress_plot
from byhand.figures.theme import MODEL, OLIVE
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.counters import ROUND
from byhand.lab.script import joined

from .. import algorithms
from ..case import Followed, at_probe
from ..common import probe_of
from .controls import CONTROLS, EXAMPLE, NEEDS
from .fit import Fit
from .fit import code as boosting_script
from .rounds import book_notes, caption, vote_plot, working_of
from .solution import outline
from .working import Working


def scene(problem: Problem, settings: Settings) -> Scene:
    working, probe = working_of(problem, settings), probe_of(problem, settings)
    fitted, point = working.fitted, at_probe(problem, probe)

    def frame(m: int) -> Frame:
        panels = [vote_plot(problem, fitted, m, probe), _error_plot(problem, fitted, m)]
        return Frame(panels, caption(working, m), _vote_lines(working, m, point))

    return Scene(
        range(1, len(fitted.rounds) + 1),
        frame,
        counter=ROUND,
        notes=book_notes(problem, settings),
        outline=partial(outline, working, point),
    )


def _error_plot(problem: Problem, fitted: Fit, m: int) -> Plot:
    training, held = curve_colors(problem)
    curves = [(_("training"), training, fitted.mistakes / len(problem.y)), (_("held out"), held, fitted.held)]
    curves.append((_("each stump alone"), OLIVE, fitted.model.estimator_errors_))
    if len(fitted.model.classes_) == 2:
        curves.append((_("bound on training error"), MODEL, fitted.bounds))
    return progress_plot(_("Errors"), _("boosting round"), _("error rate"), curves, m)


def _vote_lines(working: Working, m: int, point: Followed) -> list[Worked]:
    cast = working.fitted.model.sum_.terms(point.x[None], slice(m))[:, 0].sum(axis=0)
    first, *others = (working.votes_for(k, m, point) for k in np.argsort(-cast, kind="stable")[:3].tolist())
    bound = [working.bound(m)] if len(working.classes) == 2 else []
    return [replace(first, ask=True), *others, *bound]


def code(problem: Problem, settings: Settings) -> str:
    alpha = "result" if settings.say == "half" else "result / 2"
    bound = f"""
        e = model.estimator_errors_
        print("the product of the normalisers:", np.prod(e * np.exp({alpha}) + (1 - e) * np.exp(-{alpha})))
    """
    return joined(boosting_script(problem, settings), bound)


VIEW = View(
    id="vote",
    title=N_("Weighted vote"),
    question=N_("How do weak stumps vote their way to a strong model?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=CONTROLS,
    tries=(
        Try(
            N_("Under the bound"),
            N_("Every stump's error is above 0.1, yet the vote's training error reaches 0 and stays under the bound."),
            {"n_estimators": 60},
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.ADABOOST,
    explanation=N_(
        "Each stump votes with its weight $\\alpha$, and the class with the greater total wins: $\\operatorname{sign} "
        "\\sum_m \\alpha_m G_m(x)$. The stumps were fitted to different weights, so they err in different places, and "
        "together they draw a boundary that none could alone. Deeper shading means a clearer vote.\n\n"
        "For two classes the training error is at most $\\prod_m Z_m$, and every stump that beats chance has $Z < 1$. "
        "So the bound falls each round, though the error itself may not. With $K$ classes (**SAMME**) a stump need "
        "only have $e < 1 - 1/K$."
    ),
)
