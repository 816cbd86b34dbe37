"""A hidden Markov model learnt by Baum-Welch."""

from dataclasses import replace

import numpy as np

from byhand.engine.clustering.hmm import BaumWelch
from byhand.engine.clustering.trellis import viterbi
from byhand.figures.clustering.trellis import PosteriorPlot
from byhand.i18n import N_, _
from byhand.lab import Count, DataChoice, Frame, Problem, Scene, Settings, View
from byhand.lab.brevity import short
from byhand.lab.layouts import WIDE

from .. import algorithms
from ..common import RANDOM_STATE
from .chain import MATRICES, N_STATES, given, script, table
from .climb import Climb, frame_of, path_plot, scene_of
from .reestimates import Working
from .symbols import LONGEST, NEEDS, SEQUENCE, SYMBOLS

_WINDOW = 60


def scene(problem: Problem, settings: Settings) -> Scene:
    seen, start = given(problem, settings)
    key = ("hmm", seen.codes.tobytes(), *(part.tobytes() for part in start))
    climb = problem.cached(key, lambda: Climb.of(BaumWelch([seen.codes]), start))
    working = Working(seen, climb)
    first = max(min(settings.first - 1, len(seen.codes) - _WINDOW), 0)
    times = np.arange(first, min(first + _WINDOW, len(seen.codes)))
    names = [short(name, 12) for name in seen.names]

    def frame(index: int) -> Frame:
        step = climb.steps[index]
        title = _("What was seen, and the probability γ of each hidden state")
        plot = PosteriorPlot(title, names, times, seen.codes[times], step.posterior.gamma[:, times])
        plot.path(viterbi(step.params, seen.codes).path[times], _("Viterbi path"))
        own = []
        if step.kind == "M" and step.posterior.counts.transmat[0].sum() > 0:
            own = [replace(working.estimate(step.iteration, "transmat", 0, 0), label=_("Staying in state 1"), ask=True)]
        return frame_of(climb, index, [plot, table(step.params, seen.names, 2), path_plot(climb, index)], own, working)

    return scene_of(frame, climb, layout=WIDE, notes=seen.notes)


def code(problem: Problem, settings: Settings) -> str:
    seen, start = given(problem, settings)
    return script(start, seen.names, seen.codes, "model.fit(sequence)")


VIEW = View(
    id="hmm",
    title=N_("HMM: Baum-Welch"),
    question=N_("How does Baum-Welch learn a hidden Markov model from the observations alone?"),
    needs=NEEDS,
    default_data=DataChoice("spells"),
    controls=(
        N_STATES,
        RANDOM_STATE,
        SEQUENCE,
        Count("first", N_("First time on show"), 1, 1, LONGEST, advanced=True, on_data=True),
        *MATRICES,
        SYMBOLS,
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "By EM, with the states as the hidden variables. A **hidden Markov model** (HMM) has start probabilities "
        "$\\pi$, transition probabilities $A$ and emission probabilities $B$. The E-step runs the "
        "**forward-backward algorithm** to find $\\gamma$, the probability of each state at each time, and "
        "$\\xi$, that of each transition. The M-step sets each probability to a ratio of expected counts, such as "
        "moves from $i$ to $j$ over all moves from $i$.\n\n"
        "That is **Baum-Welch**. Like any EM it can stop at a local optimum, and the states come out in no "
        "particular order, so try several seeds."
    ),
    algorithm=algorithms.EM,
)
