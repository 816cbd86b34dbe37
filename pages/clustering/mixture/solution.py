"""EM for a mixture as it is handed in: every point's densities and shares, then every component's sums."""

from collections.abc import Callable
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.i18n import N_, _
from byhand.lab import Frame, Settings, Worked
from byhand.lab.outline import Block, Entry, Math, Outline, RowByRow, Section

from .. import normal
from ..common import likelihood_label, point_name
from .start import drawn_row
from .working import Point, Working

_KINDS = {
    "full": N_("Each component has a covariance matrix of its own."),
    "tied": N_("All components share one covariance: the mean of their own, weighted by their sizes."),
    "diag": N_("Each covariance matrix is diagonal."),
    "spherical": N_("Each component has one variance for all columns."),
}


def outline(working: Working, settings: Settings, frame: Callable[[int], Frame]) -> Outline:
    """`frame` takes the view's step numbers."""
    model, estimates, cells = working.model, working.estimates, working.model.problem.cells
    last, components = len(model.steps) // 2, model.components
    is_flat = len(model.columns) == 1

    def parameters(t: int) -> list[Worked]:
        lines = (estimates.weight, estimates.mean, estimates.covariance)
        return [line(t, k) for k in components for line in lines]

    def by_row(title: str, t: int, header: list[str], entries: Callable[[Point], list[Entry]]) -> RowByRow:
        return RowByRow(title, [*map(Math, header)], cells, lambda i: entries(working.row(t, i)))

    def densities(t: int) -> list[Block]:
        formula = Worked(_("The normal density"), r"\phi(x) = " + (normal.BELL if is_flat else normal.HILL))
        if is_flat:
            header = [rf"\phi_{k + 1}(x)" for k in components]
            return [formula, by_row("", t, header, lambda point: [*map(point.density, components)])]

        def both(k: int, point: Point) -> list[Entry]:
            return [point.squared(k), point.density(k)]

        titles = [_("Component {k}", k=k + 1) for k in components]
        squared = Worked(_("Squared Mahalanobis distance"), normal.SQUARED)
        return [
            squared,
            formula,
            *(by_row(titles[k], t, ["m^2", rf"\phi_{k + 1}(x)"], partial(both, k)) for k in components),
        ]

    def e_step(t: int) -> list[Block]:
        header = [
            r"p(x) = \sum_k \pi_k \phi_k(x)",
            *(rf"\gamma_{k + 1} = \pi_{k + 1} \phi_{k + 1} / p" for k in components),
        ]
        shares = by_row(_("Responsibilities"), t, header, lambda point: [point.mixed(), *map(point.share, components)])
        return [*densities(t), shares, working.likelihood(t)]

    def m_step(t: int) -> list[Block]:
        blocks: list[Block] = [estimates.size(t, k) for k in components]
        for k in components:
            if "weights" not in model.fixed:
                blocks.append(estimates.weight(t, k))
            blocks += [*(estimates.weighted_sum(t, k, j) for j in model.columns), estimates.mean(t, k)]
        if "covariances" not in model.fixed:
            pairs = [(j, j) for j in model.columns] + [(0, 1)] * (not is_flat and model.kind in ("full", "tied"))
            blocks += [estimates.weighted_products(t, k, *pair) for k in components for pair in pairs]
            blocks += [estimates.covariance(t, k) for k in components]
        return [*blocks, frame(2 * t).panels[0]]

    def check() -> list[Block]:
        mixed = by_row("", last, [r"p(x) = \sum_k \pi_k \phi_k(x)"], lambda point: [point.mixed()])
        return [*densities(last), mixed, working.likelihood(last)]

    def answer() -> list[Block]:
        said = _("After iteration {t}:", t=last)
        if model.steps[-1].stop != "max_iter":
            said = frame(len(model.steps)).caption
        blocks: list[Block] = [said, *parameters(last)]
        if settings.probe is not None and len(settings.probe) == len(model.columns):
            point = working.probe(last, np.array(settings.probe))
            blocks += [*map(point.density, components), point.mixed(), *map(point.share, components)]
            k = int(point.gamma.argmax()) + 1
            blocks.append(_("The new point {point} most likely comes from component {k}.", point=point.name, k=k))
        return blocks

    sections = [Section(_("Starting values"), lambda: [*_not_given(working, settings), *parameters(0)])]
    for t in range(1, last + 1):
        sections.append(Section(_("Iteration {t}: the E-step", t=t), partial(e_step, t - 1)))
        sections.append(Section(_("Iteration {t}: the M-step", t=t), partial(m_step, t)))
    sections.append(Section(likelihood_label(last), check))
    return Outline(sections, answer, conventions=_conventions(working))


def _conventions(working: Working) -> list[str]:
    model = working.model
    said = [_("An iteration is an E-step and then an M-step. Logarithms are natural.")]
    if len(model.columns) > 1 or model.kind == "tied":
        said.append(_(_KINDS[model.kind]))
    if "weights" in model.fixed:
        said.append(_("The weights are known, and stay as they start."))
    if "covariances" in model.fixed:
        return [*said, _("The variances are known, and stay as they start.")]
    said.append(_("A new variance is taken about the new mean, and is divided by N, the sum of the responsibilities."))
    if len(model.columns) > 1:
        said.append(_("S is the matrix of a component's weighted squares and products, divided by N."))
    if model.floor:
        said.append(_("The share ε = {floor} of each column's variance V is added.", floor=model.floor.value()))
    return said


def _not_given(working: Working, settings: Settings) -> list[str]:
    problem, said = working.model.problem, []
    means: Floats = working.model.means(0)[len(settings.means_init or ()) :]
    if len(means):
        names = [point_name(problem, drawn_row(problem, mean)) for mean in means]
        template = N_("Means that were not given are points that k-means++ drew with seed {seed}: {names}.")
        said.append(_(template, seed=settings.random_state, names=names))
    if settings.variances_init is None:
        said.append(_("No variances were given, so each starts as its column's variance divided by K."))
    if settings.weights_init is None:
        said.append(_("No weights were given, so they start equal."))
    return said
