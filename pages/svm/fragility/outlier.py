"""One far point, carried from its own side of the boundary to the wrong one."""

import numpy as np
from scipy.special import expit

from byhand.engine.arrays import Floats
from byhand.figures.theme import ERROR, MUTED, class_color, class_symbol
from byhand.i18n import N_, _
from byhand.lab import SCALE, Frame, Point, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import exp, frac, num
from byhand.lab.script import joined, literal

from ..common import with_stop
from .controls import BLOBS, NEEDS, PENALTY
from .trio import LAYOUT, Trio, change_sentence, changes, pictures, trio_script, turn, undamaged, with_view

STOPS = 9
_FAR = 4  # standard deviations
_FARTHEST = 1000


def route(problem: Problem, settings: Settings) -> Floats:
    """The extra point's places, as the model sees them: from far on its own side to the handle."""
    w, _b = undamaged(problem, 1.0).lines[1]
    middle, spread = problem.Z.mean(axis=0), np.where(np.ptp(problem.Z, axis=0) > 0, problem.Z.std(axis=0), 1)
    across = w * spread / np.linalg.norm(w * spread) if w.any() else np.array([1.0, 0.0])
    sideways = np.array([across[1], -across[0]])
    start, end = (middle + spread * _FAR * (side * across + 0.5 * sideways) for side in (1, -1))
    end = problem.scaler.apply(problem.probe(settings.outlier, problem.scaler.undo(end)))
    return np.linspace(start, np.clip(end, middle - _FARTHEST * spread, middle + _FARTHEST * spread), STOPS)


def scene(problem: Problem, settings: Settings) -> Scene:
    C, before, places = settings.C, undamaged(problem, settings.C), route(problem, settings)
    drawn = problem.scaler.undo(places)
    view = with_view(problem, drawn)

    def frame(step: int) -> Frame:
        z = places[step - 1]
        after = problem.cached((C, *z), lambda: Trio.fit(np.vstack([problem.Z, z]), np.append(problem.y, 1), C))
        plots = pictures(view, before, after)
        for plot in plots:
            plot.points(problem.y, problem.classes if plot is plots[2] else None)
            plot.line(drawn[[0, -1], 0], drawn[[0, -1], 1], MUTED, width=1, dash="dash")
            plot.markers(drawn[step - 1, 0], drawn[step - 1, 1], class_color(1), symbol=class_symbol(1), size=17)
            plot.handle("outlier", drawn[-1, 0], drawn[-1, 1], label=_("drag"), color=ERROR)
        (v, a), (w, b) = after.lines
        score, turns = v @ z + a, [turn(old[0], new[0]) for old, new in zip(before.lines, after.lines, strict=True)]
        worked = [
            Worked(
                _("Its pull on logistic regression"),
                r"\frac{C}{1 + e^{y f(x)}}",
                frac(C, 1 + exp(num(min(score, 600)))),
                C * expit(-min(score, 600)),
                ask=True,
            ),
            Worked(
                _("Its pull on the SVM, at y·f(x) = {margin}", margin=w @ z + b),
                r"\alpha",
                None,
                after.svm.machines_[0].solution.alpha[-1],
            ),
        ]
        caption = _(
            "One extra point of {name} turns the logistic line by {a}° and the SVM's by {b}°.",
            name=problem.classes[1],
            a=turns[0],
            b=turns[1],
        )
        caption += " " + change_sentence(changes(problem, before, after), len(problem.y))
        return Frame(plots, with_stop(caption, after.svm, after.logistic), worked)

    return Scene(range(1, STOPS + 1), frame, layout=LAYOUT)


def code(problem: Problem, settings: Settings) -> str:
    far = literal(route(problem, settings)[-1])
    turns = """
        for name in ("logistic", "svm"):
            old, new = (complex(*models[name].coef_[0]) for models in (before, result))
            print(name, "turned by:", abs(np.angle(new * old.conjugate(), deg=True)))
    """
    return joined(trio_script(settings, [f"X, y = np.vstack([X, {far}]), np.append(y, 1)"]), turns)


VIEW = View(
    id="outlier",
    title=N_("One far point"),
    question=N_("Are SVMs insensitive to outliers?"),
    needs=NEEDS,
    default_data=BLOBS,
    controls=(PENALTY, Point("outlier", N_("The far point")), SCALE),
    tries=(
        Try(N_("Yes: far on the right side"), N_("The far point has α = 0, so the SVM does not move at all."), step=1),
        Try(
            N_("No: far on the wrong side"),
            N_("At C = 100 the same point on the wrong side turns both lines by over 10°."),
            {"C": 100.0},
        ),
    ),
    scene=scene,
    code=code,
)
