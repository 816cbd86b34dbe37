"""The perceptron's line for several orders of the rows, beside the SVM's one line."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.svm import straight
from byhand.figures.theme import ERROR, GREEN, MODEL, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Action, DataChoice, Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import frac, sqrt

from ...svm.common import line_of, linear_svm
from ...svm.dual.controls import UNSCALED
from ...svm.dual.solving import or_inseparable
from ...svm.multipliers import Multipliers
from ...svm.working import Linear, squared_norm
from .bound import separable
from .controls import MOST, PLANE
from .walk import Plan, walked
from .working import Working

_ORDERS = 6


def scene(problem: Problem, settings: Settings) -> Scene:
    orders = (np.random.default_rng(seed).permutation(len(problem.y)) for seed in range(_ORDERS))
    plans = tuple(Plan(tuple(order.tolist()), max_iter=settings.max_iter) for order in orders)
    walks = problem.cached(plans, lambda: [walked(problem, plan) for plan in plans])
    separable(walks[0])
    model = problem.cached("widest", lambda: linear_svm(problem.Z, walks[0].y, np.inf))
    lines = [*((walk.W[-1], float(walk.b[-1])) for walk in walks), line_of(model)]
    distances = np.array([walks[0].y * (problem.Z @ w + b) / (np.linalg.norm(w) or np.inf) for w, b in lines])
    margins = distances.min(axis=1)

    def margin_line(n: int, label: str) -> Worked:
        working, i = Working(problem, walks[min(n, _ORDERS - 1)], has_rate=False), int(distances[n].argmin())
        linear = Linear(working.w(working.walk.last), working.b(working.walk.last))
        if n == _ORDERS:
            linear = Multipliers.of(problem, model.machines_[0]).linear
        formula = r"\frac{y (w \cdot x + b)}{\|w\|}"
        if not lines[n][0].any():
            return Worked(label, formula)
        numbers = frac(working.y(i) * linear.score(working.x(i)), sqrt(squared_norm(linear.w)))
        return Worked(label, formula, numbers, margins[n], marks=[int(problem.rows[i]), f"line {n}"])

    def frame(step: int) -> Frame:
        n = step - 1
        panels = [_picture(problem, lines[:step], int(distances[n].argmin())), _bars(margins, step)]
        if n == _ORDERS:
            caption = _(
                "In any order, the SVM's line keeps {svm} from the nearest row. The best perceptron keeps {best}.",
                svm=margins[-1],
                best=margins[:-1].max(),
            )
            best = margin_line(int(margins[:-1].argmax()), _("The best perceptron's margin"))
            return Frame(panels, caption, [best, replace(margin_line(n, _("The SVM's margin")), ask=True)])
        said = {"n": step, "k": walks[n].last, "margin": margins[n]}
        caption = _("Order {n} stops after correction {k}, at a distance of {margin} from the nearest row.", **said)
        if walks[n].stop != "converged":
            caption = _("Order {n} still has a mistake after correction {k}.", **said)
        return Frame(panels, caption, [margin_line(n, _("Distance to the nearest row"))])

    def counter(step: int) -> str:
        return _("order {step} of {last}", step=step, last=_ORDERS) if step <= _ORDERS else "SVM"

    is_slow = any(walk.stop != "converged" for walk in walks)
    notes = [_("A margin below 0 is that of a run that was stopped while it still had a mistake.")] * is_slow
    actions = [Action(_("Standardise the columns"), settings={"scale": "1"})] * (is_slow and not problem.scaled)
    return Scene(range(1, _ORDERS + 2), frame, counter=counter, notes=notes, actions=actions)


def _picture(problem: Problem, lines: list[tuple[Floats, float]], nearest: int) -> Plot:
    plot = DataPlot(problem, _("Each order of the rows gives another line"), equal=True)
    for n, (w, b) in enumerate(lines[:_ORDERS]):
        style = {"width": 3.5} if n == len(lines) - 1 else {"width": 1.6, "opacity": 0.7}
        straight(plot, w, b, [0], MODEL, "" if n else _("perceptron"), **style)
    for w, b in lines[_ORDERS:]:
        straight(plot, w, b, [-1, 1], GREEN, width=1.5, dash="dash")
        straight(plot, w, b, [0], GREEN, "SVM", width=4.5)
    plot.points()
    plot.ring([nearest], _("nearest row"))
    return plot


def _bars(margins: Floats, count: int) -> Plot:
    names = [*map(str, range(1, _ORDERS + 1)), "SVM"]
    up = Axis.over(_("margin"), margins, 0, 1.15 * margins.max(), pad=0.02)
    plot = Plot(_("Distance to the nearest point"), Axis(_("order"), (-0.6, _ORDERS + 0.6), ticks=names), up)
    colors = [*(MODEL if margin > 0 else faded(ERROR, 0.6) for margin in margins[:-1]), GREEN]
    texts, marks = [fmt(margin, 2) for margin in margins[:count]], [f"line {n}" for n in range(count)]
    plot.bars(range(count), margins[:count], colors[:count], text=texts, marks=marks)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from byhand.engine import SVC, Perceptron

        y = 2 * y - 1
        orders = [np.random.default_rng(seed).permutation(len(y)).tolist() for seed in range({_ORDERS})]
        models = [Perceptron(order=order, max_iter={settings.max_iter}) for order in orders]
        models.append(SVC(C=np.inf, kernel="linear", tol=1e-9))
        result = [(y * model.fit(X, y).decision_function(X)).min() / np.linalg.norm(model.coef_) for model in models]
        print("distances to the nearest row, with the SVM's last:", np.array(result))
    """


VIEW = View(
    id="svm",
    title=N_("Beside the SVM"),
    question=N_("Which of the many separating lines does it find?"),
    needs=PLANE,
    default_data=DataChoice("two-blobs", n=20, noise=0.2, seed=1),
    controls=(UNSCALED, MOST),
    scene=or_inseparable(scene),
    code=code,
    explanation=N_(
        "Whichever it comes to first. The perceptron stops as soon as no row is a mistake, however near a row lies "
        "to the line. Shuffle the rows or change the start, and it stops at another.\n\n"
        "The **SVM** asks for more: of all the separating lines, the one with the largest **margin**, which is the "
        "distance to the nearest row. That line is unique, and leaves the most room for new points. In terms of "
        "loss, the perceptron charges $\\max(0, -m)$ for a margin $m$, and the SVM charges $\\max(0, 1 - m)$ and "
        "keeps $w$ short."
    ),
)
