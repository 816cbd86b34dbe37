"""Fisher's direction, step by step: the means, the two scatter matrices, w, and a threshold along it."""

from dataclasses import replace

import numpy as np

from byhand.engine.discriminant import fisher_steps
from byhand.i18n import N_, _
from byhand.lab import SCALE, DataChoice, Frame, Problem, Scene, Settings, Try, View, probe_control
from byhand.lab.script import literal
from byhand.lab.tracing import YIELD, Algorithm

from ...svm.common import named_steps, scale_notes
from .controls import DDOF, PARALLEL, TOWARDS, TWO_CLASSES, WITHIN
from .fisher_frames import Shown
from .fisher_solution import METHOD, outline
from .working import Fisher


def shown_for(problem: Problem, settings: Settings) -> Shown:
    fisher = Fisher.of(problem, DDOF[settings.within], int(settings.towards == "second"))
    in_doubt = int(np.abs(np.abs(fisher.cut.z - fisher.cut.threshold) - fisher.best.J / 4).argmin())
    return Shown(fisher, problem.probe(settings.probe, problem.X[in_doubt]))


def scene(problem: Problem, settings: Settings) -> Scene:
    shown = shown_for(problem, settings)
    frames = (shown.means, shown.within, shown.between, shown.direction, shown.cut)
    names = (_("the means"), _("scatter within"), _("scatter between"), _("the direction"), _("the threshold"))

    def frame(step: int) -> Frame:
        made = frames[step - 1]()
        return replace(made, worked=[*made.worked[:-1], replace(made.worked[-1], ask=True)])

    return Scene(
        range(1, 6),
        frame,
        start=4,
        counter=named_steps(names),
        notes=scale_notes(problem),
        outline=lambda: outline(shown, has_case=settings.probe is not None),
    )


def code(problem: Problem, settings: Settings) -> str:
    shown = shown_for(problem, settings)
    divided = {"none": "", "n": " / len(gap)", "n-1": " / (len(gap) - 1)"}[settings.within]
    return f"""
        mu = [X[y == k].mean(axis=0) for k in (0, 1)]
        gaps = [X[y == k] - mu[k] for k in (0, 1)]
        S_w = sum(gap.T @ gap{divided} for gap in gaps)
        d = mu[{shown.fisher.towards}] - mu[{1 - shown.fisher.towards}]
        w = np.linalg.solve(S_w, d)
        result = {{"S_w": S_w, "S_b": np.outer(d, d), "w": w, "J": w @ d, "threshold": w @ (mu[0] + mu[1]) / 2}}
        print(result, "the probe is at", w @ {literal(problem.scaler.apply(shown.at))})
    """


VIEW = View(
    id="fisher",
    title=N_("Scatter matrices"),
    question=N_("How do the scatter within and between the classes give Fisher's direction?"),
    needs=TWO_CLASSES,
    default_data=PARALLEL,
    controls=(probe_control(), SCALE, WITHIN, TOWARDS),
    tries=(
        Try(
            N_("Zhou's exercise 3.5"),
            N_("On the 17 watermelons, w = (−0.1465, −0.7387). The midpoint then puts 5 of them on the wrong side."),
            {"scale": False},
            data=DataChoice("watermelon-measured", drawn=("density", "sugar")),
            step=4,
        ),
    ),
    scene=scene,
    code=code,
    algorithm=Algorithm(fisher_steps, until=YIELD, note=N_("The code numbers the classes 0 and 1.")),
    explanation=N_(
        "By $w = S_w^{-1} d$. The **within-class scatter** $S_w$ adds up $(x - \\mu_k)(x - \\mu_k)^\\top$ over the "
        "rows, each from its own class's mean. The **between-class scatter** is $S_b = d\\, d^\\top$, where $d$ is "
        "the difference of the two means.\n\n"
        "If the classes were round, $d$ itself would be the best direction. $S_w^{-1}$ turns it away from the "
        "directions in which the classes are long. The length and the sign of $w$ are free, so books differ in them. "
        "To classify a point, project it, and see which projected mean is nearer."
    ),
    methods=(METHOD,),
)
