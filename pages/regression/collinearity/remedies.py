"""What steadies the coefficients of two correlated columns, and at what cost in bias."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.remedies import MORE_ROWS, REMEDIES, TRUTH
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, MODEL, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, Frame, LogScale, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import sqrt
from byhand.lab.script import literal

from ..resamples import SEED
from .simulation import ALIKE, BROKEN, RHO, ROWS, Spread, fits_plot, samples, simulation_notes, simulation_script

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


def scene(problem: Problem, settings: Settings) -> Scene:
    drawn = samples(settings.rows, settings.random_state)
    swings = {remedy: drawn.fit(settings.rho, remedy, settings.ridge_alpha) for remedy in REMEDIES}
    errors = np.sqrt([[each.alike, each.broken] for each in swings.values()])
    words = {"bias": _("bias"), "variance": _("variance")}

    def frame(step: int) -> Frame:
        remedy = REMEDIES[step - 1]
        now = swings[remedy]
        cloud = fits_plot(now, swings["none"], _(NAMES[remedy]), behind=remedy != "none")
        bars = _errors(errors, step - 1)
        bias = now.mean - TRUTH
        spread = Spread(now, settings, settings.rho, remedy)
        parts = spread.bias(0) ** 2 + spread.bias(1) ** 2 + spread.variance(0) + spread.variance(1)
        worked = [
            Worked(
                _("Mean squared error of β₁"),
                r"\text{@bias}^2 + \mathrm{SD}^2",
                spread.bias(0) ** 2 + spread.sd_line().ref ** 2,
                bias[0] ** 2 + now.variance[0],
                names=words,
                ask=True,
            ),
            Worked(
                _("RMSE, no longer correlated"),
                r"\sqrt{\textstyle\sum \text{@bias}^2 + \sum \text{@variance}}",
                sqrt(parts),
                now.broken**0.5,
                names=words,
            ),
        ]
        mean, sd, plain = (fmt(values[0], 3) for values in (now.mean, now.spread, swings["none"].spread))
        caption = _(_CAPTIONS[remedy], mean=mean, sd=sd, plain=plain, times=MORE_ROWS)
        return Frame([cloud, bars], caption, worked)

    notes = simulation_notes(settings)
    return Scene.sweeping("remedy", REMEDIES, settings.remedy, frame, notes=notes)


def _errors(errors: Floats, current: int) -> Plot:
    places = np.arange(len(REMEDIES))
    names = Axis(range=(len(REMEDIES) - 0.5, -0.5), ticks=[_(NAMES[remedy]) for remedy in REMEDIES])
    plot = Plot(_("Error on new rows"), Axis("RMSE", (0, 1.2 * errors.max())), names)
    assert plot.x.range
    plot.boxes(*plot.x.range, current - 0.5, current + 0.5, faded(MODEL, 0.16))
    for shift, values, color, name in zip((-0.2, 0.2), errors.T, (GREEN, ERROR), (ALIKE, BROKEN), strict=True):
        texts = [fmt(value, 2) for value in values]
        plot.bars(places + shift, values, color, _(name), width=0.4, text=texts, horizontal=True)
    for place, remedy in enumerate(REMEDIES):
        plot.hotspot(errors[place, 1] / 2, place, {"remedy": remedy})
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return simulation_script(settings, f"{settings.rho}, {literal(settings.remedy)}, alpha={settings.ridge_alpha}")


VIEW = View(
    id="remedies",
    title=N_("Remedies"),
    question=N_("Which remedy steadies the coefficients, and how much bias does it add?"),
    needs=None,
    default_data=None,
    controls=(
        Choice("remedy", N_("Remedy"), "ridge", NAMES),
        RHO,
        ROWS,
        LogScale("ridge_alpha", N_("α of ridge"), 2.0, 0.1, 100),
        SEED,
    ),
    tries=(
        Try(
            N_("Steady, but wrong"),
            N_("Dropping x₂ steadies β₁ but biases it by about 1, and the error grows once the correlation breaks."),
            {"remedy": "drop"},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Every remedy but more data trades **variance** for **bias**. Dropping a column hands its credit to the one "
        "that stays. Merging the two, or keeping their first **principal component**, makes them share it about "
        "equally. **Ridge** pulls the coefficients towards each other and towards 0, by an amount that you choose.\n\n"
        "None of these removes the correlation from the data. They add an assumption where the data says little, and "
        "pay off when the variance saved exceeds the squared bias. More rows steady the coefficients with no bias at "
        "all."
    ),
)
