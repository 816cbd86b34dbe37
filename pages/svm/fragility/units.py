"""One column in other units."""

from dataclasses import replace

import numpy as np

from byhand.i18n import N_, _
from byhand.lab import SCALE, Frame, LogScale, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import setting
from byhand.lab.script import joined, literal

from ..common import with_stop
from ..multipliers import Multipliers
from .controls import BLOBS, NEEDS, PENALTY
from .trio import Trio, change_sentence, changes, pictures, trio_script, undamaged

FACTOR = LogScale("factor", N_("Multiply the first column by k"), 0.02, 0.001, 1000)


def scene(problem: Problem, settings: Settings) -> Scene:
    before = undamaged(problem, settings.C)
    factors = FACTOR.ladder(settings.factor)

    def frame(step: int) -> Frame:
        factor = factors[step - 1]
        stretch = np.array([factor, 1])
        after = problem.cached(
            (settings.C, factor), lambda: replace(Trio.fit(problem.Z * stretch, problem.y, settings.C), stretch=stretch)
        )
        plots = pictures(problem, before, after)
        for plot in plots:
            plot.points(problem.y, problem.classes if plot is plots[2] else None)
        caption = _("The models see {column} multiplied by {factor}.", column=problem.features[0], factor=factor)
        caption += " " + change_sentence(changes(problem, before, after), len(problem.y))
        old = before.lines[1][0][0]
        weight = Multipliers.of(problem, before.svm.machines_[0]).weights[0]
        price = Worked(
            _("To keep its line, the SVM would pay for this weight"),
            r"\tfrac12 (w_1 / k)^2",
            frac(1, 2) * frac(weight, setting(FACTOR.name, factor)) ** 2,
            (old / factor) ** 2 / 2,
            ask=True,
        )
        paid = Worked(_("It paid before"), r"\tfrac12 w_1^2", frac(1, 2) * weight**2, old**2 / 2)
        return Frame(plots, with_stop(caption, after.svm, after.logistic), [price, paid])

    notes = [_("The column is multiplied after standardising, and is drawn in its original units.")] * problem.scaled
    return Scene.sweeping(FACTOR.name, factors, settings.factor, frame, layout=ABREAST, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    factor = literal(settings.factor)
    price = f"""
        paid = before["svm"].coef_[0, 0] ** 2 / 2
        print("the SVM paid", paid, "for the first weight, and would now pay", paid / {factor} ** 2)
    """
    return joined(trio_script(settings, [f"X = X * [{factor}, 1]"], asked="X"), price)


VIEW = View(
    id="units",
    title=N_("Feature scaling"),
    question=N_("Which models change their predictions when a column changes its units?"),
    needs=NEEDS,
    default_data=BLOBS,
    controls=(PENALTY, FACTOR, SCALE),
    tries=(
        Try(
            N_("Kilometres for metres"),
            N_("Both linear models all but ignore the shrunken column. Not one of the tree's predictions changes."),
            {"factor": 0.001},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "The SVM and regularised logistic regression do, and the tree does not. The penalty $\\tfrac12\\|w\\|^2$ "
        "depends on units: a column of small numbers needs a large weight, which costs too much, so the column is "
        "all but ignored. An RBF kernel's distances are ruled by the widest column in the same way.\n\n"
        "**Standardising** prevents this. Take the means and standard deviations from the training rows only. A "
        "tree splits by the order of the values, so **feature scaling** means nothing to it. Nor does it to "
        "logistic regression with no penalty."
    ),
)
