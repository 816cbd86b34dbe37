"""Each round's stump, its say, and the weights that it leaves for the next."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.brevity import long_sum
from byhand.lab.counters import ROUND
from byhand.lab.layouts import ABREAST

from .. import algorithms
from ..case import at_probe
from ..common import FEW_ROWS, probe_of
from .controls import CONTROLS, EXAMPLE, NEEDS
from .fit import code
from .rounds import book_notes, caption, reweighted_plot, stump_plot, vote_plot, working_of
from .solution import outline
from .working import Working


def scene(problem: Problem, settings: Settings) -> Scene:
    working, probe = working_of(problem, settings), probe_of(problem, settings)
    fitted = working.fitted

    def frame(m: int) -> Frame:
        panels = [stump_plot(working, m), reweighted_plot(problem, fitted, m), vote_plot(problem, fitted, m, probe)]
        return Frame(panels, caption(working, m), _round_lines(working, m))

    return Scene(
        range(1, len(fitted.rounds) + 1),
        frame,
        lead=1,
        counter=ROUND,
        layout=ABREAST,
        notes=book_notes(problem, settings),
        outline=partial(outline, working, at_probe(problem, probe)),
    )


def _round_lines(working: Working, m: int) -> list[Worked]:
    step, say = working.fitted.rounds[m - 1], working.say(m)
    wrong = np.flatnonzero(step.wrong)
    terms = long_sum(
        step.weights[wrong], lambda k: working.w(m, int(wrong[k])), keep=3, marks=working.problem.rows[wrong]
    )
    error = replace(working.error(m), numbers=terms)  # on a large table too, its first terms are on show
    if step.stopped in ("chance", "perfect"):
        return [error]
    label = say.label
    if len(step.weights) <= FEW_ROWS:  # a worksheet shows no stump, and ties can leave the choice open
        label = _("Weight of classifier {m} ({rule})", m=m, rule=working.rule(m))
    lines = [
        error,
        replace(say, label=label, ask=True),
        replace(working.normaliser(m), label=_("Normaliser")),
    ]
    for rows, label in ((step.wrong, _("New weight of a wrong row")), (~step.wrong, _("New weight of a right row"))):
        lines.append(replace(working.new_weight(m, int((step.weights * rows).argmax())), label=label))
    return lines


VIEW = View(
    id="weights",
    title=N_("Sample weights"),
    question=N_("How does AdaBoost reweight the rows that each stump gets wrong?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=CONTROLS,
    tries=(
        Try(
            N_("Li Hang's example 8.1"),
            N_("The stumps cut at 2.5, 8.5 and 5.5. Each gets at least 3 rows wrong, and their vote gets none wrong."),
            {"n_estimators": 3, "criterion": "error"},
            data=DataChoice("lihang-adaboost"),
        ),
        Try(
            N_("Draw instead of weigh"),
            N_("The faint rows were not drawn in this round. On average they weigh less than the others."),
            {"weights": "resample"},
        ),
        Try(
            N_("Three classes, two leaves"),
            N_(
                "A stump can name only two of the three classes, yet the vote gets over 90% of the training rows right."
            ),
            data=DataChoice("blobs"),
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.ADABOOST,
    explanation=N_(
        "AdaBoost multiplies the weight of each misclassified row by $\\exp(\\alpha)$ and of every other row by "
        "$\\exp(-\\alpha)$, then rescales them to sum to 1. A row's weight is drawn as its area. The **weight of the "
        "classifier**, $\\alpha = \\frac12 \\ln\\frac{1 - e}{e}$, grows as its **weighted error** $e$ falls.\n\n"
        "With two classes and $\\eta = 1$, the misclassified rows end with exactly half of the weight. The same stump "
        "would now be no better than chance, so the next must find something new. The weights can enter the stump's "
        "split score (**reweighting**), or be the probabilities of drawing its rows (**resampling**)."
    ),
    paper=Try(
        "",
        N_(
            "All rows start with equal weights that sum to 1, and e is the weight of those that the stump gets wrong. "
            "After each round, multiply their weights by exp(α) and the others by exp(−α), then rescale to sum to 1."
        ),
        {"n_estimators": 3, "criterion": "error"},
        data=DataChoice("paper-signs"),
    ),
)
