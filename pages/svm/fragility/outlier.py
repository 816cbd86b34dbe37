"""One far point, carried from its own side of the boundary to the wrong one."""

import numpy as np
from scipy.special import expit

from byhand.engine.arrays import Floats
from byhand.figures.theme import ERROR, MUTED, class_color, class_symbol
from byhand.i18n import N_, _
from byhand.lab import SCALE, Frame, Point, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, const, exp, frac, minimum, operand
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import Origin, counted, setting, solved
from byhand.lab.script import joined, literal

from ..common import with_stop, with_view
from ..working import Linear
from .controls import BLOBS, NEEDS, PENALTY
from .trio import Trio, change_sentence, changes, pictures, trio_script, turn, undamaged

STOPS = 9
_FAR = 4  # standard deviations
_FARTHEST = 1000
_LARGEST_SCORE = 600  # whose exponential a float still holds
_MARK = "far point"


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
            plot.mark([_MARK], *drawn[step - 1])
            plot.handle("outlier", drawn[-1, 0], drawn[-1, 1], label=_("outlier"), color=ERROR)
        turns = [turn(old[0], new[0]) for old, new in zip(before.lines, after.lines, strict=True)]
        worked = _pulls(after, z, [_coordinate(problem, drawn, step, j) for j in (0, 1)])
        caption = _(
            "One extra point of {name} turns the logistic line by {a}° and the SVM's by {b}°.",
            name=problem.classes[1],
            a=turns[0],
            b=turns[1],
        )
        caption += " " + change_sentence(changes(problem, before, after), len(problem.y))
        return Frame(plots, with_stop(caption, after.svm, after.logistic), worked)

    return Scene(range(1, STOPS + 1), frame, counter=N_("place {step} of {last}"), layout=ABREAST)


def _coordinate(problem: Problem, drawn: Floats, step: int, j: int) -> Expr:
    """Of the far point at this stop, as the model sees it."""

    def first() -> Origin:
        return Origin("cell", _("The lab starts the extra point here, far on its own side of the SVM's line."))

    def line() -> Worked:
        start = operand(drawn[0, j], first)
        share = frac(counted(step - 1, _("The stops that the point has moved.")), const(STOPS - 1))
        numbers = start + share * (setting("outlier", drawn[-1, j]) - start)
        label = _("{column} of the far point, on its way to the handle", column=problem.features[j])
        return Worked(label, "x", numbers, drawn[step - 1, j], marks=[_MARK])

    x = setting("outlier", drawn[-1, j], marks=[_MARK]) if step == STOPS else operand(drawn[step - 1, j], line)
    return problem.cells.scaled(x, j, _("the far point"), [_MARK])


def _pulls(trio: Trio, z: Floats, point: list[Expr]) -> list[Worked]:
    """The far point has y = +1."""
    (v, a), (w, b) = trio.lines
    C, solution, score = trio.svm.C, trio.svm.machines_[0].solution, float(v @ z + a)
    numbers = Linear.of_logistic(trio.logistic).score(point)
    power = Worked(_("Its score in logistic regression"), r"f(x) = w^\top x + b", numbers, score, marks=[_MARK]).ref
    if score > _LARGEST_SCORE:
        power = minimum(power, const(_LARGEST_SCORE))
    how = _("SMO found this α for the far point, and stopped at step {k}.", k=solution.number)
    return [
        Worked(
            _("Its pull on logistic regression"),
            r"\frac{C}{1 + e^{y f(x)}}",
            frac(setting("C", C), 1 + exp(power)),
            C * expit(-min(score, _LARGEST_SCORE)),
            ask=True,
            marks=[_MARK],
        ),
        Worked(
            _("Its pull on the SVM, at y·f(x) = {margin}", margin=w @ z + b),
            r"\alpha",
            solved(solution.alpha[-1], how, marks=[_MARK]),
            solution.alpha[-1],
            marks=[_MARK],
        ),
    ]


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
    title=N_("Outliers"),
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
    explanation=N_(
        "Only to those far on the right side. Each line's $w$ is a sum of points, each times its pull. An "
        "**outlier** beyond its own margin has no pull on a linear SVM, and almost none on logistic regression.\n\n"
        "On the wrong side it becomes a support vector, with the full pull $C$, and its leverage grows with its "
        "distance, so both lines turn. A smaller $C$ limits the harm, and a hard margin may have no solution at "
        "all. The tree, of depth 3, just fences the point off."
    ),
)
