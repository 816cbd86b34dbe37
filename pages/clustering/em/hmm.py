"""A hidden Markov model learnt by Baum-Welch."""

from dataclasses import replace

import numpy as np

from byhand.engine.clustering.hmm import BaumWelch
from byhand.engine.clustering.trellis import viterbi
from byhand.figures.clustering.trellis import TrellisPlot
from byhand.figures.theme import INK
from byhand.i18n import N_, _
from byhand.lab import Count, DataChoice, Frame, Problem, Scene, Settings, View
from byhand.lab.brevity import short

from .. import algorithms
from ..common import RANDOM_STATE
from .chain import MATRICES, N_STATES, given, script, table
from .climb import Climb, frame_of, path_plot, scene_of
from .reestimates import Working
from .symbols import LONGEST, NEEDS, SEQUENCE, SYMBOLS

_WINDOW = 30


def scene(problem: Problem, settings: Settings) -> Scene:
    seen, start = given(problem, settings)
    key = ("hmm", seen.codes.tobytes(), *(part.tobytes() for part in start))
    climb = problem.cached(key, lambda: Climb.of(BaumWelch([seen.codes]), start))
    working = Working(seen, climb)
    first = max(min(settings.first - 1, len(seen.codes) - _WINDOW), 0)
    window = range(first, min(first + _WINDOW, len(seen.codes)))
    times = np.array(window)

    def frame(index: int) -> Frame:
        step = climb.steps[index]
        title = _("Chance γ of each state, times {a} to {b}", a=window.start + 1, b=window.stop)
        plot = TrellisPlot(
            title, len(start.startprob), window, [short(seen.names[o], 6) for o in seen.codes[times]], numbered=False
        )
        plot.shares(step.posterior.gamma[:, times])
        plot.line(times, -viterbi(step.params, seen.codes).path[times], INK, _("Viterbi path"), width=2)
        own = []
        if step.kind == "M" and step.posterior.counts.transmat[0].sum() > 0:
            own = [replace(working.estimate(step.iteration, "transmat", 0, 0), label=_("Staying in state 1"), ask=True)]
        return frame_of(climb, index, [path_plot(climb, index), plot, table(step.params, seen.names, 3)], own, working)

    return scene_of(frame, climb, notes=seen.notes)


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
    algorithm=algorithms.EM,
)
