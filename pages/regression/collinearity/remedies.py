"""What steadies the coefficients of two correlated columns, and at what cost in bias."""

import numpy as np

from byhand.engine.linear.remedies import MORE_ROWS, REMEDIES, TRUTH
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, Frame, LogScale, Problem, Scene, Settings, Sheet, Try, View, Worked
from byhand.lab.arithmetic import sqrt
from byhand.lab.script import literal

from .simulation import RHO, ROWS, SEED, Spread, fits_plot, samples, simulation_notes, simulation_script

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
        cloud = fits_plot(now, swings["none"], _(NAMES[remedy]), behind=remedy != "none")
        sheet = Sheet(
            _("The remedies at ρ = {rho}", rho=settings.rho), header, rows, highlight=[step - 1], clicks=clicks
        )
        bias = now.mean - TRUTH
        spread = Spread(now, settings, settings.rho, remedy)
        parts = spread.bias(0) ** 2 + spread.bias(1) ** 2 + spread.variance(0) + spread.variance(1)
        worked = [
            Worked(
                _("Mean squared error of β₁"),
                r"\mathrm{bias}^2 + \mathrm{SD}^2",
                spread.bias(0) ** 2 + spread.sd_line().ref ** 2,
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

    notes = simulation_notes(settings)
    return Scene.sweeping("remedy", REMEDIES, settings.remedy, frame, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    return simulation_script(settings, f"{settings.rho}, {literal(settings.remedy)}, alpha={settings.ridge_alpha}")


VIEW = View(
    id="remedies",
    title=N_("Compare the remedies"),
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
)
