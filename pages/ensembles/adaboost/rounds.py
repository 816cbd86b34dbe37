"""What both views show of a round: the vote so far, and its mistakes."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Plot
from byhand.figures.ensembles import SumPlot
from byhand.i18n import _
from byhand.lab import Problem, Settings

from .fit import Fit


def vote_plot(problem: Problem, fitted: Fit, m: int, probe: Floats) -> Plot:
    model, plot = fitted.model, SumPlot(problem, _("The vote after round {m}", m=m))
    cast = plot.values(model.sum_, slice(m)).round(10)  # so that rounding cannot speckle a tied region
    plot.shade_regions(np.where(cast.any(axis=2), model.classes_[cast.argmax(axis=2)], -1))
    plot.points()
    plot.held_out()
    plot.probe_at(probe, 0)
    return plot


def caption(problem: Problem, fitted: Fit, m: int) -> str:
    step, n = fitted.rounds[m - 1], len(problem.y)
    if step.stopped == "chance":
        return _(
            "Stump {m} has error {e}, no better than chance. It gets no say, and boosting stops.", m=m, e=step.error
        )
    if step.stopped == "perfect":
        return _(
            "Stump {m} makes no mistake. Its α would be infinite, so it gets {alpha}, enough to decide alone, and "
            "boosting stops.",
            m=m,
            alpha=step.alpha,
        )
    values = {"m": m, "k": int(step.wrong.sum()), "n": n, "left": fitted.mistakes[m - 1]}
    if step.counts is None:
        return _("Of {n} training rows, stump {m} gets {k} wrong, and the vote so far gets {left} wrong.", **values)
    drawn = np.count_nonzero(step.counts)
    return _(
        "The draw took {drawn} of the {n} rows. Stump {m} gets {k} of all rows wrong, and the vote so far {left}.",
        drawn=drawn,
        **values,
    )


def book_notes(problem: Problem, settings: Settings) -> list[str]:
    notes = []
    if problem.dataset == "lihang-adaboost" and (settings.weights, settings.learning_rate) == ("reweight", 1):
        notes.append(
            _(
                "The book rounds the weights, so it prints e = 0.1820 and α = 0.7514 in round 3. Exactly, they are "
                "2/11 and 0.7520."
            )
        )
    return notes
