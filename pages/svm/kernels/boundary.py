"""The boundary as C or the kernel's shape is swept, and the sum that one prediction costs."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.figures import Axis, Plot
from byhand.figures.theme import INK, MODEL, class_color
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, Frame, Problem, Scene, Settings, Try, View, Worked, probe_control
from byhand.lab.arithmetic import operand
from byhand.lab.script import arguments, literal

from ..common import probe_place, scale_notes, with_stop
from ..multipliers import Multipliers
from ..working import accuracy_line, placed_point
from .controls import DEGREE, FOLDED_SCALE, GAMMA, KERNEL, MOONS, PENALTY, POINTS, changed, shape_values
from .model import FORMULAS, boundary_plot, fitted, hits
from .scripts import kernel_arguments

_MOST_BARS = 5


def _probe(problem: Problem, settings: Settings) -> Floats:
    off_centre = problem.Z.mean(axis=0) + [0.6, 0.3] * problem.Z.std(axis=0)
    return probe_place(problem, settings.probe, problem.scaler.undo(off_centre))


def scene(problem: Problem, settings: Settings) -> Scene:
    by_shape = settings.sweep == "shape" and settings.kernel != "linear"
    name, values = shape_values(settings) if by_shape else ("C", PENALTY.ladder(settings.C))
    at = _probe(problem, settings)

    def frame(step: int) -> Frame:
        return _frame(problem, changed(settings, **{name: values[step - 1]}), at)

    return Scene.sweeping(name, values, settings[name], frame, notes=scale_notes(problem))


def _frame(problem: Problem, settings: Settings, at: Floats) -> Frame:
    model = fitted(problem, settings)
    (machine,), z = model.machines_, problem.scaler.apply(at)
    plot = boundary_plot(problem, settings, model, aspect=1.05)
    plot.ring(model.support_, _("support vector"), MODEL)
    plot.probe(at)

    similarities = machine.kernel(z[None], problem.Z)[0]
    terms = machine.beta * similarities[machine.support]
    largest = np.argsort(-np.abs(terms), kind="stable")[:_MOST_BARS]
    rows = machine.support[largest]
    plot.segments(at, problem.X[rows], INK, width=1.5)
    fit, probe = Multipliers.of(problem, machine), placed_point(problem, "probe", at, _("the probe"))

    def similarity(i: int) -> Worked:
        label, numbers = _("K with row {row}", row=fit.name(i)), fit.kernel_between(probe, fit.x(i))
        return Worked(label, FORMULAS[settings.kernel], numbers, similarities[i], marks=["probe", problem.rows[i]])

    numbers = fit.expansion(similarities, lambda i: operand(similarities[i], lambda: similarity(i)), most=1, whole=0)
    formula = r"\sum_i \alpha_i y_i K_i + b"
    score = Worked(_("Score"), formula, numbers + fit.intercept, terms.sum() + machine.b, ask=True, marks=["probe"])
    worked = [*map(similarity, rows[:1]), score]
    if len(problem.y_test):
        right = hits(model, problem.Z_test, problem.y_test)
        worked.append(accuracy_line(_("Held-out accuracy"), problem.held_out, right))
    caption = _(
        "C = {C}: {k} of {n} points are support vectors, each a term of the score. Training accuracy: {accuracy:.0%}.",
        C=settings.C,
        k=len(terms),
        n=len(problem.y),
        accuracy=np.mean(machine.solution.margins > 0),
    )
    return Frame([plot, _terms_plot(problem, rows, terms, largest, machine.b)], with_stop(caption, model), worked)


def _terms_plot(problem: Problem, rows: Ints, terms: Floats, largest: Ints, b: float) -> Plot:
    """Lengths are relative to the longest bar, so that the axis holds still while C changes a thousandfold."""
    names, values = [_("row {row}", row=problem.cells.name(row)) for row in rows], terms[largest].tolist()
    if len(terms) > len(largest):
        names.append(_("{n} more", n=len(terms) - len(largest)))
        values.append(np.delete(terms, largest).sum())
    names, values = [*names, "b"], [*values, b]
    plot = Plot(
        _("What each support vector adds to the probe's score"),
        Axis(range=(-1.6, 1.6), hidden=True),
        Axis("", (len(names) - 0.4, -0.6), ticks=names),
    )
    lengths = np.divide(values, max(map(abs, values)) or 1)
    plot.bars(
        np.arange(len(names)),
        lengths,
        [class_color(int(v > 0)) for v in values],
        horizontal=True,
        text=[fmt(v, 3) for v in values],
    )
    at = np.arange(len(rows))
    plot.mark_boxes(problem.rows[rows], 0 * at, lengths[at], at - 0.35, at + 0.35)
    plot.vline(0, INK, dash="solid", width=1)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from sklearn.svm import SVC

        model = SVC({arguments(settings, "C")}, {kernel_arguments(settings)}).fit(X, y)
        result = model.decision_function(X)
        print("support vectors:", len(model.support_), "training accuracy:", model.score(X, y))
        probe = {literal(problem.scaler.apply(_probe(problem, settings)))}
        print("score at the probe:", model.decision_function([probe])[0])
    """


VIEW = View(
    id="boundary",
    title=N_("Kernel SVM"),
    question=N_("How can a method that draws straight lines find a curved boundary?"),
    needs=replace(POINTS, holdout=True, max_rows=2000),
    default_data=MOONS,
    controls=(
        KERNEL,
        PENALTY,
        GAMMA,
        DEGREE,
        Choice(
            "sweep",
            N_("The steps sweep"),
            "C",
            {"C": N_("the price C"), "shape": N_("γ or the degree")},
            when={"kernel": ("rbf", "poly")},
        ),
        FOLDED_SCALE,
        probe_control(),
    ),
    tries=(
        Try(
            N_("An island for each point"),
            N_("Nearly every point is a support vector. Training accuracy rises to 99%, and held-out accuracy falls."),
            {"gamma": 100.0, "C": 10.0, "sweep": "shape"},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "By drawing its straight line in a larger space of features, which a **kernel** lets it use without "
        "building them. The score is $f(x) = \\sum \\alpha_i y_i K(x_i, x) + b$: each **support vector** speaks "
        "for its class, as loudly as it is similar to $x$.\n\n"
        "The **RBF** (Gaussian) kernel puts a bump on each support vector. A larger $\\gamma$ makes the bumps "
        "narrower, and a larger $C$ makes violations dearer. Either bends the boundary more, and too much of them "
        "memorises the training rows. Drag the probe to see whose terms count."
    ),
)
