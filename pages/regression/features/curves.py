"""One column, many basis functions: polynomials, splines and joined straight pieces."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.bases import Basis, Curve, Hinges, Powers, Splines, quantile_knots
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.theme import GREEN, HELD_OUT, INK, MODEL, MUTED, TRAINING
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Worked
from byhand.lab.arithmetic import total
from byhand.lab.brevity import long_sum
from byhand.lab.origins import setting

from ..shared import probe_notes
from .controls import KNOTS, MOST
from .working import Terms

_ABOVE_TRAINING = 1e3  # how far the error axis follows a held-out error that explodes


@dataclass(frozen=True)
class Family:
    """Bases of every size up to MOST. The size is the value of `control`."""

    basis: Callable[[Floats, int], Basis]
    control: str
    axis_title: str
    size_sentence: str


def knotted(basis: Callable[[Floats], Basis]) -> Family:
    """The family of a basis that is made from its knots."""
    return Family(lambda x, size: basis(quantile_knots(x, size)), KNOTS.name, N_("knots"), N_("Knots: {k}."))


def probe_at(problem: Problem, settings: Settings) -> float:
    low, high = problem.bounds[0]
    return float(np.clip(low + 0.7 * (high - low) if settings.probe is None else settings.probe, low, high))


def curve_scene(problem: Problem, settings: Settings, family: Family) -> Scene:
    x, at = problem.X[:, 0], probe_at(problem, settings)
    sizes = range(MOST + 1)

    def sweep() -> tuple[list[Curve], Floats]:
        curves = [Curve.fit(family.basis(x, size), x, problem.y) for size in sizes]
        errors = [[curve.error(x, problem.y), curve.error(problem.X_test[:, 0], problem.y_test)] for curve in curves]
        return curves, np.array(errors)

    curves, errors = problem.cached(("curves", family), sweep)

    def frame(size: int) -> Frame:
        curve = curves[size]
        fitted = float(curve.predict(np.array([at]))[0])
        plot = DataPlot(problem, _("The fit"))
        plot.points()
        plot.held_out()
        plot.line(plot.xs, _near(curve.predict(plot.xs), plot.y), MODEL, width=3.5)
        if isinstance(curve.basis, Hinges | Splines) and len(inner := curve.basis.knots[1:-1]):
            plot.lines(inner[:, None], plot.ys[[0, -1]], MUTED, _("knot"), width=1, dash="dot")
            plot.mark_boxes([f"knot {k + 1}" for k in range(len(inner))], inner, inner, plot.ys[0], plot.ys[-1])
        plot.probe(np.array([at]), float(np.clip(fitted, plot.ys[0], plot.ys[-1])))
        panels = [plot, _terms(problem, curve, plot, at), _errors(errors, size, family)]
        return Frame(
            panels, _caption(problem, curve, size, family, errors[size]), _worked(Terms(problem, curve), at, fitted)
        )

    notes = probe_notes(settings.probe, at)
    return Scene.sweeping(family.control, sizes, settings[family.control], frame, first=0, notes=notes)


def _near(values: Floats, axis: Axis) -> Floats:
    """Values far outside the view are pulled in, since a browser draws such lines badly."""
    assert axis.range
    low, high = axis.range
    return np.clip(values, low - 20 * (high - low), high + 20 * (high - low))


def _terms(problem: Problem, curve: Curve, data: DataPlot, at: float) -> Plot:
    reach = 1.3 * float(np.ptp(data.ys))
    reach *= 0.45 if isinstance(curve.basis, Splines) else 1.1
    plot = Plot(_("Basis functions"), data.x, Axis(_("weighted"), (-reach, reach)))
    xs = np.linspace(problem.bounds[0, 0], problem.bounds[0, 1], 120)
    terms = _near(curve.terms(xs).T, plot.y)
    if len(terms):
        plot.lines(xs, terms, GREEN, _("one term"), width=1.6)
    plot.line(xs, _near(curve.predict(xs) - curve.intercept, plot.y), MODEL, _("their sum"), width=3.5)
    plot.vline(at, INK, width=1)
    return plot


def _errors(errors: Floats, size: int, family: Family) -> Plot:
    worst = errors[:, 0].max() or 1.0
    shown = np.clip(errors, worst * 1e-6, worst * _ABOVE_TRAINING)
    across = Axis(_(family.axis_title), (-0.5, MOST + 0.5), whole=True)
    plot = Plot(
        _("Mean squared error"), across, Axis.over("MSE", shown, log=bool(np.nanmax(shown) > 40 * np.nanmin(shown)))
    )
    sizes = np.arange(MOST + 1)
    plot.line(sizes, shown[:, 0], TRAINING, _("training"))
    if not np.isnan(errors[0, 1]):
        plot.line(sizes, shown[:, 1], HELD_OUT, _("held out"))
    plot.markers([size, size], shown[size], [TRAINING, HELD_OUT], size=12)
    return plot


def _caption(problem: Problem, curve: Curve, size: int, family: Family, errors: Floats) -> str:
    sentences = [_(family.size_sentence, k=size), error_sentence(*errors)]
    if not curve.unique:
        sentences.append(_("There are too few distinct values of {x} to fix every weight.", x=problem.features[0]))
    return " ".join(sentences)


def error_sentence(training: float, held_out: float) -> str:
    if np.isnan(held_out):
        return _("The MSE is {training} on the training rows; none are held out.", training=training)
    return _(
        "The MSE is {training} on training rows and {held_out} on held-out rows.", training=training, held_out=held_out
    )


def _worked(terms: Terms, at: float, fitted: float) -> list[Worked]:
    curve, probe = terms.curve, setting("probe", at, marks=["probe"])
    values = curve.basis(np.array([at]))[0]
    used = np.flatnonzero(values)
    phi = [terms.value(probe, k, _("probe"), values[k]) for k in used.tolist()]
    products = curve.weights[used] * values[used]
    numbers = long_sum(products, lambda m: terms.weight(used[m]) * phi[m], 3, [terms.constant], whole=4)
    label = _("Prediction at {x} = {at}", x=terms.problem.features[0], at=at)
    prediction = Worked(label, r"b + \sum w_k \varphi_k", numbers, fitted, ask=True, marks=["probe"])
    if isinstance(curve.basis, Powers):
        return [replace(terms.t_line(probe, _("probe")), label=_("Basis"), formula=r"\varphi_k = t^k,\; t"), prediction]
    if isinstance(curve.basis, Hinges):
        return [Worked(_("Basis"), r"\varphi_1 = x - x_{\min},\; \varphi_{k+1} = \max(0,\, x - \kappa_k)"), prediction]
    return [Worked(_("Basis"), r"\sum \varphi_k", total(phi), values.sum()), prediction]
