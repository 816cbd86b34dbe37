"""EM for a mixture, with the E-step and the M-step apart."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.engine.clustering.mixture import MixtureStep
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import start_handles
from byhand.figures.clustering.gaussians import MixturePlot
from byhand.figures.theme import ERROR, GREY, INK, MUTED
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked, probe_control

from .. import algorithms
from ..common import COVARIANCE, SHOW_TARGET, beside_target, em_ended, em_place, target_notes
from .controls import EXAMPLE, FLOOR, N_COMPONENTS, NEEDS, SCALING, START
from .estimates import Estimates
from .fit import Fit, fitted, in_user_units, probe_at, working_of
from .method import METHOD
from .script import code
from .solution import outline

_MOST_MEANS = 4  # that the first frame writes out


def scene(problem: Problem, settings: Settings) -> Scene:
    fit, notes = fitted(problem, settings)
    working = working_of(problem, settings, fit)
    at = probe_at(problem, settings, fit.steps[-1].posterior)
    levels = in_user_units(problem, np.array([step.log_likelihood for step in fit.steps]), len(problem.X))

    def frame(number: int, has_probe: bool = True) -> Frame:
        index = max(number - 1, 0)
        step = fit.steps[index]
        plot = MixturePlot(problem, _("Coloured by responsibility") if number else _("The start"))
        if number and step.kind == "M":
            plot.components(fit.steps[index - 1].params, before=True)
        plot.components(step.params)
        if not number:
            plot.points(colors=[GREY] * len(problem.X))
            start_handles(plot, "means_init", fit.placed, plot.place(step.params.means))
            means = (working.estimates.mean(0, k) for k in range(min(settings.n_components, _MOST_MEANS)))
            lines = [replace(line, label=_("Component {k}", k=k + 1)) for k, line in enumerate(means)]
            return Frame([plot, _curve(levels, 0)], _("The starting components. Drag a mean to move it."), lines)
        plot.blended(step.posterior.responsibilities)
        if has_probe:
            plot.probe(at, 0.5 * plot.top if plot.flat else None)
            if plot.flat:
                plot.vline(at[0])
            elif step.kind == "E":
                plot.shares(at, step.params, working.probe(step.iteration - 1, at).gamma)
        elif settings.probe == tuple(at):
            x, y = (at[0], 0.5 * plot.top) if plot.flat else at
            plot.markers(x, y, INK, _("new point"), symbol="star", size=20)
            plot.mark(["probe"], x, y)
        k = int(np.square(step.params.means - problem.scaler.apply(at)).sum(axis=1).argmin())
        if step.kind == "E":
            worked = working.probe(step.iteration - 1, at).bayes_lines()
        else:
            worked = _m_lines(working.estimates, step, k)
        shown = Frame([plot, _curve(levels, index)], _caption(fit, index, levels), worked)
        return beside_target(shown, problem, step.posterior.responsibilities.argmax(axis=0), settings.show_target)

    def counter(number: int) -> str:
        return em_place(fit.steps[number - 1].kind, fit.steps[number - 1].iteration) if number else _("the start")

    return Scene(
        range(len(fit.steps) + 1),
        frame,
        counter=counter,
        notes=[*notes, *target_notes(problem, settings.show_target)],
        outline=lambda: outline(working, settings, lambda number: frame(number, has_probe=False)),
    )


def _caption(fit: Fit, index: int, levels: Floats) -> str:
    step, level = fit.steps[index], levels[index]
    if step.stop == "singular":
        return _(
            "Stopped: the next M-step collapses component {k} onto a point or line, with infinite density.",
            k=(np.flatnonzero(fit.model.collapsed_) + 1).tolist(),
        )
    if step.stop:
        return em_ended(step.stop, step.iteration, level)
    if step.kind == "E":
        return _(
            "E-step {t}: the components stay still, and Bayes' rule shares each point among them.", t=step.iteration
        )
    if _fell(levels)[index]:
        return _(
            "M-step {t}: the log-likelihood falls by {fall}, since the floor moves Σ off the maximum of Q.",
            t=step.iteration,
            fall=levels[index - 1] - level,
        )
    return _(
        "M-step {t}: each component is refitted to its share of the points. The log-likelihood gains {gain}.",
        t=step.iteration,
        gain=level - levels[index - 1] if level - levels[index - 1] > 1e-10 * abs(level) else 0,
    )


def _fell(levels: Floats) -> Bools:
    fell: Bools = np.diff(levels, prepend=levels[0]) < -1e-10 * (1 + np.abs(levels))
    return fell


def _m_lines(estimates: Estimates, step: MixtureStep, k: int) -> list[Worked]:
    """For the component nearest the probe."""
    k = k if step.params.weights[k] > 1e-100 else int(step.params.weights.argmax())
    t, is_known = step.iteration, "weights" in estimates.model.fixed
    weight, mean = replace(estimates.weight(t, k), ask=not is_known), estimates.mean(t, k)
    label = _("In standardised units") if estimates.is_standardised else ""
    return [weight, mean if is_known else replace(mean, label=""), replace(estimates.as_learnt(t, k), label=label)]


def _curve(levels: Floats, index: int) -> Plot:
    """One point for the start, and one for each M-step: an E-step leaves the likelihood as it is."""
    values, done = levels[::2], (index + 1) // 2
    times = np.arange(len(values))
    plot = Plot(_("Log-likelihood"), Axis.over(_("M-steps"), times, whole=True), Axis.over(_("log-likelihood"), values))
    plot.line(times[: done + 1], values[: done + 1], MUTED)
    if (fell := _fell(values) & (times <= done)).any():
        plot.markers(times[fell], values[fell], ERROR, _("fell"), symbol="triangle-down", under=True)
    plot.markers(done, values[done], INK, under=True)
    return plot


VIEW = View(
    id="steps",
    title=N_("E-steps and M-steps"),
    question=N_("How does a Gaussian mixture share each point among several clusters?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(N_COMPONENTS, COVARIANCE, FLOOR, *START, SCALING, replace(SHOW_TARGET, advanced=True), probe_control()),
    tries=(
        Try(
            N_("Collapse a component"),
            N_("With no floor, component 3 shrinks onto one outlier and EM has to stop. Any floor lets it converge."),
            {
                "reg_covar": 0.0,
                "means_init": ((-2.0, 0.0), (2.0, 0.0), (6.0, 5.0)),
                "variances_init": ((4.0,), (4.0,), (3.0,)),
            },
            data=DataChoice("far-outliers"),
        ),
        Try(
            N_("One column"),
            N_("Two bell curves add up to the histogram. Where they cross, a point is shared half and half."),
            {"n_components": 2},
            data=DataChoice("bumps"),
        ),
        Try(
            N_("Too high a floor"),
            N_("The ellipses swell, and the log-likelihood falls: with ε added, the M-step no longer maximises Q."),
            {"reg_covar": 0.5},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "By Bayes' rule. A **Gaussian mixture** (GMM) picks component $k$ with probability $\\pi_k$, then draws the "
        "point from that Gaussian. We never see $k$, so EM alternates. The **E-step** finds the posterior probability "
        "of each component for each point: its **responsibility**. The **M-step** refits each weight, mean and "
        "covariance with those shares as weights. Ellipses are at two standard deviations.\n\n"
        "The likelihood has no maximum: a component can **collapse** onto one point, where its density grows without "
        "bound. A floor on the variance keeps the density finite. The M-step is then no longer exact, so the "
        "likelihood can fall."
    ),
    algorithm=algorithms.EM,
    methods=(METHOD,),
    paper=Try(
        "",
        "",
        {"n_components": 2, "means_init": ((3.0,), (7.0,)), "variances_init": ((4.0,),), "weights_init": ((0.5, 0.5),)}
        | {"probe": (4.0,), "scale": False},
        data=DataChoice("paper-points", n=5, drawn=("x1", "")),
    ),
)
