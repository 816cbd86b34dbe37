"""Logistic regression beside a linear SVM: one score, two losses."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.svm import SVC, LogisticRegression
from byhand.engine.svm.objective import logistic_loss
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.svm import linear_margin, shade_probability, slack_lines, straight, width_arrow
from byhand.figures.theme import ERROR, GREEN, INK, MODEL, OLIVE, class_color, class_symbol, faded
from byhand.i18n import N_, _
from byhand.lab import (
    SCALE,
    Action,
    DataChoice,
    Edit,
    Frame,
    Lab,
    LogScale,
    Matrix,
    Needs,
    Problem,
    Scene,
    Settings,
    Try,
    View,
    Worked,
    probe_control,
)
from byhand.lab.arithmetic import exp, ln, maximum
from byhand.lab.controls import Rows, format_number
from byhand.lab.layouts import ABREAST
from byhand.lab.script import arguments

from .common import PRICE, SYMBOLS, TOLERANCE, line_of, linear_svm, scale_notes, signs, with_stop
from .multipliers import Multipliers
from .working import Linear, row_point, width_line

_MODELS = 2
PENALTY = LogScale("C", PRICE, 1.0, 0.01, 100)
BEFORE = Matrix(
    "before",
    N_("Earlier lines, for comparison"),
    None,
    columns=4,
    advanced=True,
    on_data=True,
    help=N_("Two rows of C, two weights and b, in the data's units: logistic regression, then the SVM."),
)


@dataclass(frozen=True)
class Fits:
    svm: SVC
    logistic: LogisticRegression
    svm_margins: Floats  # y·f(x) of each point
    logistic_margins: Floats


def fit(problem: Problem, C: float) -> Fits:
    def compute() -> Fits:
        svm, logistic = linear_svm(problem.Z, problem.y, C), LogisticRegression(C=C).fit(problem.Z, problem.y)
        svm_margins, margins = (signs(problem) * (problem.Z @ w + b) for w, b in (line_of(svm), line_of(logistic)))
        return Fits(svm, logistic, svm_margins, margins)

    return problem.cached(("margins", C), compute)


def scene(problem: Problem, settings: Settings) -> Scene:
    ladder = PENALTY.ladder(settings.C)
    row = problem.nearest_row(settings.probe, int(np.abs(fit(problem, settings.C).svm_margins - 0.4).argmin()))
    usual = fit(problem, PENALTY.default)  # sets the loss axis, which must not move with C
    reach = max(1.5, -1.25 * float(min(usual.svm_margins.min(), usual.logistic_margins.min())))

    def frame(step: int) -> Frame:
        C = ladder[step - 1]
        fits = fit(problem, C)
        pictures = _logistic_plot(problem, fits), _svm_plot(problem, fits)
        for plot, (its_C, *line) in zip(pictures, settings.before or (), strict=False):
            if its_C == C:
                w = np.array(line[:2])
                b = line[2] + w @ problem.scaler.mean
                straight(plot, w * problem.scaler.sd, b, [0], MODEL, _("old boundary"), dash="dot", width=3.5)
        for plot in pictures:
            plot.probe(problem.X[row])
        return Frame([*pictures, _loss_plot(problem, fits, row, reach)], _caption(fits), _worked(problem, fits, row))

    actions = _actions(problem, fit(problem, settings.C))
    notes = scale_notes(problem) + _before_notes(settings.before or ())
    holding = {} if settings.probe else {"probe": tuple(problem.X[row].tolist())}
    return Scene.sweeping("C", ladder, settings.C, frame, holding=holding, layout=ABREAST, actions=actions, notes=notes)


def _before_notes(before: Rows) -> list[str]:
    """Why a typed line may be missing from the pictures."""
    notes = []
    if prices := sorted({line[0] for line in before[:_MODELS]}):
        notes.append(_("An earlier line is drawn only at its own C: {C}.", C=", ".join(map(format_number, prices))))
    if len(before) > _MODELS:
        notes.append(_("Of the {n} earlier lines, only the first two are used: one for each model.", n=len(before)))
    return notes


def _actions(problem: Problem, fits: Fits) -> list[Action]:
    others = np.delete(problem.rows, fits.svm.support_)
    if not (len(others) and fits.svm.converged_):
        return []
    lines = [problem.scaler.undo_linear(*line_of(model)) for model in (fits.logistic, fits.svm)]
    before = BEFORE.format([(fits.svm.C, *w, b) for w, b in lines])
    label = _("Keep only the support vectors")
    return [Action(label, Edit("remove", tuple(others.tolist())), {"before": before})]


def _logistic_plot(problem: Problem, fits: Fits) -> DataPlot:
    plot = DataPlot(problem, _("Logistic regression"), equal=True, aspect=0.85)
    shade_probability(plot, fits.logistic)
    plot.points()
    return plot


def _svm_plot(problem: Problem, fits: Fits) -> DataPlot:
    plot = DataPlot(problem, _("SVM"), equal=True, aspect=0.85)
    w, b = line_of(fits.svm)
    linear_margin(plot, w, b)
    plot.points(problem.y)
    plot.ring(fits.svm.support_, _("support vector"))
    slack_lines(plot, w, 1 - fits.svm_margins)
    width_arrow(plot, w, b)
    return plot


def _hinge_loss(margins: Floats) -> Floats:
    """A support vector lies on its margin only to the solver's tolerance."""
    return np.where(margins < 1 - TOLERANCE, 1 - margins, 0.0)


def _regimes(margins: Floats) -> tuple[int, int, int]:
    """How many points are wrong, inside the margin, and safe. A point on the margin is safe."""
    wrong, safe = int((margins <= 0).sum()), int((margins >= 1 - 10 * TOLERANCE).sum())
    return wrong, len(margins) - wrong - safe, safe


def _loss_plot(problem: Problem, fits: Fits, row: int, reach: float) -> Plot:
    """Points beyond the ends of the axis, which holds still as C changes, are drawn hollow at those ends."""
    left, right, top = -reach, max(3.5, reach), 1.2 * (1 + reach)
    plot = Plot(
        _("Each point's loss"), Axis.over("y · f(x)", [left, right], pad=0.03), Axis(_("loss"), (-0.05 * top, top))
    )
    edges = np.array([left, 0, 1, right])
    names = _("wrong"), _("inside"), _("safe")
    for k, color in enumerate((ERROR, OLIVE, GREEN)):
        plot.boxes(edges[k], edges[k + 1], -0.05 * top, top, faded(color, 0.09))
    texts = [f"{name}\n{count}" for name, count in zip(names, _regimes(fits.svm_margins), strict=True)]
    plot.text([0.6 * left, 0.5, (1 + right) / 2], [0.93 * top] * 3, texts)
    curves = [
        (_hinge_loss, fits.svm_margins, INK, _("hinge")),
        (logistic_loss, fits.logistic_margins, MODEL, _("logistic")),
    ]
    along = np.union1d(np.linspace(left, right, 60), [1.0])
    for loss, margins, color, name in curves:
        plot.line(along, loss(along), color, name, width=1.5)
        held = np.clip(margins, left, right)
        for k, beyond in np.ndindex(2, 2):
            m = held[(problem.y == k) & ((held != margins) == beyond)]
            plot.markers(m, loss(m), class_color(k), symbol=class_symbol(k) + "-open" * beyond, size=8, under=True)
        plot.mark(problem.rows[problem.shown], held[problem.shown], loss(held[problem.shown]))
        plot.markers(held[row], loss(held[row]), color, symbol="circle-open", size=19)
    return plot


def _caption(fits: Fits) -> str:
    wrong, inside, _safe = _regimes(fits.svm_margins)
    caption = _(
        "C = {C}: {k} of {n} points are support vectors. Inside the margin: {inside}. On the wrong side: {wrong}.",
        C=fits.svm.C,
        k=len(fits.svm.support_),
        n=len(fits.svm_margins),
        inside=inside,
        wrong=wrong,
    )
    if fits.svm.converged_ and not fits.svm.machines_[0].solution.free.any():
        caption += " " + _("No α lies between 0 and C, so b is the middle of its optimal range.")
    return with_stop(caption, fits.svm, fits.logistic)


def _worked(problem: Problem, fits: Fits, row: int) -> list[Worked]:
    cells, marks = problem.cells, [problem.rows[row]]
    svm = Multipliers.of(problem, fits.svm.machines_[0]).linear
    x, y = row_point(cells, row), cells.sign(row)
    return [
        width_line(svm.w),
        Worked(
            _("Hinge loss of row {row}", row=cells.name(row)),
            r"\max(0,\, 1 - y\,(w^\top x + b))",
            maximum(0, 1 - y * svm.score(x)),
            _hinge_loss(fits.svm_margins)[row],
            marks=marks,
        ),
        Worked(
            _("Logistic loss of row {row}", row=cells.name(row)),
            r"\ln(1 + e^{-y\,(w^\top x + b)})",
            ln(1 + exp(-y * Linear.of_logistic(fits.logistic).score(x))),
            logistic_loss(fits.logistic_margins)[row],
            marks=marks,
        ),
    ]


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import SVC

        svm = SVC({arguments(settings, "C")}, kernel="linear", tol={TOLERANCE}).fit(X, y)
        logistic = LogisticRegression({arguments(settings, "C")}, solver="newton-cholesky", tol=1e-10).fit(X, y)
        result = {{"svm": svm.coef_[0], "logistic": logistic.coef_[0], "width": 2 / np.linalg.norm(svm.coef_)}}
        print(result)
    """


LAB = Lab(
    id="margins",
    order=1,
    title=N_("Margins"),
    question=N_("Logistic regression and an SVM both draw a line. Which points decide where?"),
    views=(
        View(
            needs=Needs(task="classification", two_classes=True, max_rows=2000),
            default_data=DataChoice("two-blobs"),
            controls=(PENALTY, SCALE, probe_control(), BEFORE),
            tries=(
                Try(N_("A wide, soft margin"), N_("With a small C, most points are support vectors."), {"C": 0.01}),
                Try(
                    N_("A narrow, strict margin"),
                    N_("With a large C, fewer than one point in five is a support vector."),
                    {"C": 100.0},
                ),
                Try(
                    N_("Who holds the line?"),
                    N_("Press “Keep only the support vectors”. The SVM stays put, and the logistic line moves."),
                    {"C": 0.5},
                    data=DataChoice("penguins", drawn=("bill_length_mm", "bill_depth_mm")),
                ),
            ),
            scene=scene,
            code=code,
            explanation=N_(
                "In an SVM, only the **support vectors** decide. In logistic regression, every point does. Both "
                "minimise $\\tfrac12\\|w\\|^2$ plus $C$ times a summed loss. The SVM's **hinge loss** is exactly 0 "
                "once $y f(x) \\ge 1$, so points beyond the margin can be deleted. The **logistic loss** never "
                "reaches 0, and in return its score becomes a probability.\n\n"
                "A small $C$ buys a wide margin with many violations, and a large $C$ a narrow one with few. On "
                "the loss curves, the counts are the SVM's, and hollow marks lie beyond the axis."
            ),
        ),
    ),
    derivation=N_(
        "Logistic regression sets $P(y \\mid x) = 1 / (1 + e^{-y f(x)})$, whose negative logarithm is "
        "$\\ln(1 + e^{-y f(x)})$.\n\n"
        "At either optimum $w = \\sum_i \\alpha_i y_i x_i$, where $\\alpha_i$ is $C$ times the steepness of the loss "
        "at point $i$. Where the hinge is flat $\\alpha_i = 0$, where it slopes $\\alpha_i = C$, and at its corner "
        "$\\alpha_i$ may lie anywhere between."
    ),
    symbols=SYMBOLS
    | {
        "x": N_("a point as the model sees it: standardised, unless that is switched off"),
        r"\xi": N_("slack: how far y·f(x) falls short of 1"),
    },
    related=("svm/dual", "svm/logistic", "svm/fragility", "regression/fit"),
)
