"""The stumps' weighted vote, and its error against the bound."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Plot
from byhand.figures.ensembles import progress_plot
from byhand.figures.theme import GREY, HELD_OUT, MODEL, TRAINING
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import num
from byhand.lab.brevity import long_sum
from byhand.lab.script import joined

from ..common import probe_of
from .controls import CONTROLS, EXAMPLE, NEEDS
from .fit import Fit, fit_of
from .fit import code as boosting_script
from .rounds import book_notes, caption, vote_plot


def scene(problem: Problem, settings: Settings) -> Scene:
    fitted, probe = fit_of(problem, settings), probe_of(problem, settings)

    def frame(m: int) -> Frame:
        panels = [vote_plot(problem, fitted, m, probe), _error_plot(problem, fitted, m)]
        return Frame(panels, caption(problem, fitted, m), _vote_lines(problem, fitted, m, probe))

    return Scene(range(1, len(fitted.rounds) + 1), frame, layout="ab/ab/ab/ww", notes=book_notes(problem, settings))


def _error_plot(problem: Problem, fitted: Fit, m: int) -> Plot:
    curves = [(_("training"), TRAINING, fitted.mistakes / len(problem.y)), (_("held out"), HELD_OUT, fitted.held)]
    curves.append((_("each stump's e"), GREY, fitted.model.estimator_errors_))
    if len(fitted.model.classes_) == 2:
        curves.append((_("the bound"), MODEL, _bounds(fitted)))
    return progress_plot(_("Weak stumps, a strong vote"), _("boosting round"), _("error rate"), curves, m)


def _bounds(fitted: Fit) -> Floats:
    return np.cumprod([step.normaliser for step in fitted.rounds], dtype=np.float64)


def _vote_lines(problem: Problem, fitted: Fit, m: int, probe: Floats) -> list[Worked]:
    model = fitted.model
    terms = model.sum_.terms(probe[None], slice(m))[:, 0]
    lines = [
        Worked(
            _("Votes for {name} at the probe", name=problem.classes[model.classes_[k]]),
            r"\sum_{G_m(x) = k} \alpha_m",
            long_sum(terms[terms[:, k] > 0, k], keep=5),
            terms[:, k].sum(),
            ask=place == 0,
        )
        for place, k in enumerate(np.argsort(-terms.sum(axis=0), kind="stable")[:3])
    ]
    if len(model.classes_) == 2:
        bounds, Z = _bounds(fitted), fitted.rounds[m - 1].normaliser
        lines.append(
            Worked(
                _("Bound on the training error"),
                r"\prod_m Z_m",
                num(bounds[m - 2]) * Z if m > 1 else None,
                bounds[m - 1],
            )
        )
    return lines


def code(problem: Problem, settings: Settings) -> str:
    bound = """
        e = model.estimator_errors_
        print("the product of the normalisers:", np.prod(e * np.exp(result) + (1 - e) * np.exp(-result)))
    """
    return joined(boosting_script(problem, settings), bound)


VIEW = View(
    id="vote",
    title=N_("The vote"),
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
)
