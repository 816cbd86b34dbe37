"""Simulated samples with two correlated columns: how the coefficients swing, and what steadies them."""

from functools import lru_cache

import numpy as np

from byhand.engine.linear.remedies import MORE_ROWS, REMEDIES, TRUTH, Samples, Swing
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, GREY, INK, MODEL, TRAINING
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Scene, Settings, Sheet, Worked
from byhand.lab.arithmetic import frac, num, sqrt

from ..shared import RESAMPLES

STOPS = (0.0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99)
NAMES = {
    "none": N_("No remedy"),
    "drop": N_("Drop x₂"),
    "merge": N_("Merge the two"),
    "pca": N_("First principal component"),
    "ridge": N_("Ridge"),
    "rows": N_("More rows"),
}
_CAPTIONS = {
    "none": N_("Plain least squares centres β₁ on {mean}, with an SD of {sd}. The truth is 2."),
    "drop": N_("Without x₂, β₁ is centred on {mean}, and its SD goes from {plain} to {sd}. The truth is 2."),
    "merge": N_("x₁ + x₂ has one coefficient, centred on {mean}. The SD goes from {plain} to {sd}. The true β₁ is 2."),
    "pca": N_("On the main direction alone, β₁ is centred on {mean}, and its SD goes from {plain} to {sd}."),
    "ridge": N_("Ridge centres β₁ on {mean}, and its SD goes from {plain} to {sd}. The truth is 2."),
    "rows": N_("With {times} times the rows, β₁ is centred on {mean}, and its SD goes from {plain} to {sd}."),
}


@lru_cache(maxsize=4)
def samples(n: int, random_state: int) -> Samples:
    return Samples.draw(n, RESAMPLES, random_state)


def swing_scene(settings: Settings) -> Scene:
    drawn, rhos = samples(settings.rows, settings.random_state), sorted({*STOPS, settings.rho})
    swings = [drawn.fit(rho) for rho in rhos]
    errors = np.sqrt([[each.alike, each.broken] for each in swings])

    def frame(step: int) -> Frame:
        rho, now, (alike, broken) = rhos[step - 1], swings[step - 1], errors[step - 1]
        curves = Plot(_("Error on new rows"), Axis("ρ", (-0.02, 1.02)), Axis("RMSE", (0, 1.08 * errors.max())))
        curves.line(rhos, errors[:, 0], GREEN, _("same ρ"))
        curves.line(rhos, errors[:, 1], ERROR, "ρ = 0")
        curves.markers([rho, rho], [alike, broken], [GREEN, ERROR], size=12)
        vif = 1 / (1 - rho**2)
        expected = sqrt(frac(vif, num(settings.rows) - 3))
        worked = [
            Worked("VIF", r"\frac{1}{1 - \rho^2}", frac(1, 1 - num(rho) ** 2), vif, ask=True),
            Worked(
                _("SD of β₁ in theory"),
                r"\sqrt{\frac{\mathrm{VIF}}{n - 3}}",
                expected,
                np.sqrt(vif / (settings.rows - 3)),
            ),
            Worked(_("SD of β₁ in these samples"), "", None, now.spread[0]),
        ]
        caption = _(
            "At ρ = {rho}, the error is {alike} on rows like these, and {broken} once the correlation breaks.",
            rho=rho,
            alike=fmt(alike, 2),
            broken=fmt(broken, 2),
        )
        return Frame([_cloud(now, swings[-1]), _rows(drawn, rho), curves], caption, worked)

    steps, start = range(1, len(rhos) + 1), rhos.index(settings.rho) + 1
    layout = "aaaabbbccc/" * 3 + "aaaawwwwww/aaaawwwwww"
    return Scene(steps, frame, start=start, sweeps="rho", layout=layout, notes=_notes(settings))


def remedies_scene(settings: Settings) -> Scene:
    drawn = samples(settings.rows, settings.random_state)
    swings = {remedy: drawn.fit(settings.rho, remedy, settings.ridge_alpha) for remedy in REMEDIES}
    header = ["", _("bias of β₁"), _("SD of β₁"), _("RMSE, same ρ"), _("RMSE, ρ = 0")]
    rows = [
        [_(NAMES[remedy]), *np.round([s.mean[0] - TRUTH[0], s.spread[0], s.alike**0.5, s.broken**0.5], 3)]
        for remedy, s in swings.items()
    ]
    clicks = {row: {"remedy": remedy} for row, remedy in enumerate(REMEDIES)}
    errors = np.sqrt([[each.alike, each.broken] for each in swings.values()])
    names = Axis(range=(len(REMEDIES) - 0.4, -0.6), ticks=[_(NAMES[remedy]) for remedy in REMEDIES])
    bars = Plot(_("Error on new rows"), Axis("RMSE", (0, 1.05 * errors.max())), names)
    bars.bars(np.arange(len(REMEDIES)) - 0.2, errors[:, 0], GREEN, _("same ρ"), width=0.4, horizontal=True)
    bars.bars(np.arange(len(REMEDIES)) + 0.2, errors[:, 1], ERROR, "ρ = 0", width=0.4, horizontal=True)

    def frame(step: int) -> Frame:
        remedy = REMEDIES[step - 1]
        now = swings[remedy]
        cloud = _cloud(now, swings["none"], _(NAMES[remedy]), behind=remedy != "none")
        sheet = Sheet(
            _("The remedies at ρ = {rho}", rho=settings.rho), header, rows, highlight=[step - 1], clicks=clicks
        )
        bias = now.mean - TRUTH
        parts = num(bias[0]) ** 2 + num(bias[1]) ** 2 + now.variance[0] + now.variance[1]
        worked = [
            Worked(
                _("Mean squared error of β₁"),
                r"\mathrm{bias}^2 + \mathrm{SD}^2",
                num(bias[0]) ** 2 + num(now.spread[0]) ** 2,
                bias[0] ** 2 + now.variance[0],
                ask=True,
            ),
            Worked(
                _("RMSE, ρ = 0"),
                r"\sqrt{\textstyle\sum \mathrm{bias}^2 + \sum \mathrm{variance}}",
                sqrt(parts),
                now.broken**0.5,
            ),
        ]
        mean, sd, plain = (fmt(values[0], 3) for values in (now.mean, now.spread, swings["none"].spread))
        caption = _(_CAPTIONS[remedy], mean=mean, sd=sd, plain=plain, times=MORE_ROWS)
        return Frame([cloud, sheet, bars], caption, worked)

    steps, start = range(1, len(REMEDIES) + 1), REMEDIES.index(settings.remedy) + 1
    return Scene(steps, frame, start=start, sweeps="remedy", layout="ab/ab/ac/wc", notes=_notes(settings))


def _notes(settings: Settings) -> list[str]:
    template = N_("Simulated: {k} samples of {n} rows of y = 2x₁ + x₂ + noise. RMSE is measured from 2x₁ + x₂.")
    return [_(template, k=RESAMPLES, n=settings.rows)]


def _cloud(now: Swing, widest: Swing, name: str = "", behind: bool = False) -> Plot:
    reach = max(3.2 * widest.spread[0], 1.5)
    axes = (Axis(title, (true - reach, true + reach)) for title, true in zip(("β₁", "β₂"), TRUTH, strict=True))
    plot = Plot(_("One dot for each sample's fit"), *axes, equal=True)
    if behind:
        plot.markers(widest.coefs[:, 0], widest.coefs[:, 1], GREY, _("No remedy"), size=4, opacity=0.3, under=True)
    plot.markers(now.coefs[:, 0], now.coefs[:, 1], MODEL, name, size=5, opacity=0.6, under=True)
    plot.markers(TRUTH[:1], TRUTH[1:], INK, _("true coefficients"), symbol="star", size=15)
    return plot


def _rows(drawn: Samples, rho: float) -> Plot:
    plot = Plot(_("One sample"), Axis("x₁", (-3.2, 3.2)), Axis("x₂", (-3.2, 3.2)))
    rows, fresh = drawn.example(rho), drawn.example(0.0)[:, 1::-1] * [1, -1]
    plot.markers(
        fresh[:, 0], fresh[:, 1], ERROR, _("new rows, ρ = 0"), symbol="circle-open", size=6, opacity=0.6, under=True
    )
    plot.markers(rows[:, 0], rows[:, 1], TRAINING, _("training"), size=7, under=True)
    return plot
