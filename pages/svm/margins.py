"""Logistic regression beside a linear SVM: one score, two losses."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.svm import SVC, LogisticRegression
from figures import Axis, DataPlot, Plot
from figures.theme import INK, MODEL, MUTED
from i18n import N_, _
from lab import (
    SCALE,
    Action,
    DataChoice,
    Edit,
    Frame,
    Lab,
    LogScale,
    Needs,
    Point,
    Problem,
    Scene,
    Settings,
    Try,
    Worked,
)
from lab.arithmetic import exp, frac, ln, maximum, num, sqrt, total
from lab.script import arguments

PENALTY = LogScale("C", N_("C, the price of a violation"), 1.0, 0.01, 100)
TOLERANCE = 1e-6


@dataclass(frozen=True)
class Fits:
    svm: SVC
    logistic: LogisticRegression
    svm_margins: Floats  # y·f(x) of each point
    logistic_margins: Floats


def fit(problem: Problem, C: float) -> Fits:
    svm = SVC(C=C, kernel="linear", tol=TOLERANCE).fit(problem.Z, problem.y)
    logistic = LogisticRegression(C=C).fit(problem.Z, problem.y)
    signs = 2.0 * problem.y - 1
    return Fits(svm, logistic, signs * svm.decision_function(problem.Z), signs * logistic.decision_function(problem.Z))


def scene(problem: Problem, settings: Settings) -> Scene:
    sweep = PENALTY.ladder(settings.C)

    def fits_at(C: float) -> Fits:
        return problem.cached(("margins", C), lambda: fit(problem, C))

    chosen = fits_at(settings.C)
    probe = problem.probe(settings.probe, problem.X[np.abs(chosen.svm_margins - 0.4).argmin()])
    row = int(((problem.Z - problem.scaler.apply(probe)) ** 2).sum(axis=1).argmin())

    def frame(step: int) -> Frame:
        fits = fits_at(sweep[step - 1])
        panels = [_logistic_plot(problem, fits, row), _svm_plot(problem, fits, row), _loss_plot(problem, fits, row)]
        return Frame(panels, _caption(fits), _worked(problem, fits, row))

    others = np.delete(problem.rows, chosen.svm.support_)
    keep = Action(_("Keep only the support vectors"), Edit("remove", tuple(others.tolist())))
    steps, start = range(1, len(sweep) + 1), sweep.index(settings.C) + 1
    return Scene(steps, frame, start=start, sweeps="C", actions=[keep] if len(others) else [])


def _logistic_plot(problem: Problem, fits: Fits, row: int) -> Plot:
    plot = DataPlot(problem, _("Logistic regression"), equal=True, aspect=1.0)
    probability = plot.surface(fits.logistic)
    plot.shade_classes(probability)
    plot.contour(plot.xs, plot.ys, probability[..., 1], [0.5], INK)
    plot.points()
    plot.probe(problem.X[row])
    return plot


def _svm_plot(problem: Problem, fits: Fits, row: int) -> Plot:
    plot = DataPlot(problem, _("SVM"), equal=True, aspect=1.0)
    score = plot.surface(fits.svm)
    plot.shade_regions(np.where(np.abs(score) < 1, -1, score > 0))
    plot.contour(plot.xs, plot.ys, score, [0], INK)
    plot.contour(plot.xs, plot.ys, score, [-1, 1], MUTED, width=1.5, dash="dash")
    plot.points(names=None, groups=problem.y)
    plot.ring(fits.svm.support_, _("support vector"))
    plot.probe(problem.X[row])
    return plot


def _loss_plot(problem: Problem, fits: Fits, row: int) -> Plot:
    plot = Plot(_("Each point's loss"), Axis("y · f(x)", (-2.5, 4)), Axis(_("loss"), (-0.15, 3.5)))
    m = np.linspace(-2.5, 4, 131)
    plot.line(m, np.maximum(0, 1 - m), INK, _("hinge"))
    plot.line(m, np.logaddexp(0, -m), MODEL, _("logistic"))
    return plot


def _caption(fits: Fits) -> str:
    return _(
        "C = {C}: {k} of {n} points are support vectors.",
        C=fits.svm.C,
        k=len(fits.svm.support_),
        n=len(fits.svm_margins),
    )


def _worked(problem: Problem, fits: Fits, row: int) -> list[Worked]:
    w, b, sign = fits.svm.coef_[0], fits.svm.intercept_[0], 2 * int(problem.y[row]) - 1
    score = total(num(weight) * z for weight, z in zip(w, problem.Z[row], strict=True)) + b
    m, logistic_m = fits.svm_margins[row], fits.logistic_margins[row]
    return [
        Worked(
            _("Margin width"),
            r"\frac{2}{\|w\|}",
            frac(2, sqrt(total(num(v) ** 2 for v in w))),
            2 / np.linalg.norm(w),
            ask=True,
        ),
        Worked(_("SVM, row {row}", row=problem.rows[row] + 1), r"y\,(w^\top z + b)", sign * score, m),
        Worked(_("Hinge loss"), r"\max(0,\, 1 - y f)", maximum(0, 1 - num(m)), max(0.0, 1 - m)),
        Worked(_("Logistic loss"), r"\ln(1 + e^{-y f})", ln(1 + exp(-num(logistic_m))), np.logaddexp(0, -logistic_m)),
    ]


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import SVC

        svm = SVC({arguments(settings, "C")}, kernel="linear", tol={TOLERANCE}).fit(X, y)
        logistic = LogisticRegression({arguments(settings, "C")}, solver="newton-cholesky", tol=1e-10).fit(X, y)
        result = {{"svm": svm.coef_[0], "logistic": logistic.coef_[0]}}
        print(result)
    """


LAB = Lab(
    id="margins",
    order=1,
    title=N_("Margins"),
    question=N_("Logistic regression and an SVM both draw a line. Which points decide where?"),
    needs=Needs(task="classification", two_classes=True, max_rows=2000),
    default_data=DataChoice("two-blobs"),
    controls=(PENALTY, SCALE, Point("probe", N_("Probe"))),
    tries=(
        Try(N_("A wide, soft margin"), N_("With a small C, most points are support vectors."), {"C": 0.01}),
        Try(N_("A narrow, strict margin"), N_("With a large C, few points are support vectors."), {"C": 100.0}),
    ),
    scene=scene,
    code=code,
    explanation=N_("Both models score a point with $f(x) = w^\\top x + b$. They differ in what a score costs."),
    symbols={"C": N_("the price of a violation")},
    related=("svm/dual",),
    paper=Try("", "", {"scale": False}, data=DataChoice("paper-points")),
)
