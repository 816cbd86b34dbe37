"""Break one assumption at a time, and see what happens to the slope over many samples."""

from functools import lru_cache, partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.assumptions import FAULTS, INTERCEPT, SLOPE, Trials, simulate
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, INK, MODEL, MUTED, TRAINING, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, Frame, Number, Problem, Scene, Settings, Sheet, Try, View, Worked
from byhand.lab.arithmetic import Expr, const, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted, drawn
from byhand.lab.script import literal

from ..resamples import RESAMPLES, SEED, mean_line, resamples
from .controls import ROWS

NAMES = {
    "none": N_("Nothing broken"),
    "form": N_("Wrong form"),
    "omitted": N_("Omitted variable"),
    "variance": N_("Unequal variance"),
    "correlated": N_("Correlated errors"),
    "tails": N_("Heavy tails"),
}
_TRUTHS = {
    "none": N_("The truth is y = 1 + x, plus independent normal noise of one size."),
    "form": N_("The truth has an x³ term too, which the line leaves out."),
    "omitted": N_("A second cause of y rises with x, and the fit leaves it out."),
    "variance": N_("The noise grows with x; its mean variance is unchanged."),
    "correlated": N_("Each error carries over part of the one before; their variance is unchanged."),
    "tails": N_("The noise follows Student's t: a few errors are huge, which raises its variance."),
}
_LINES = 30
_EDGES = np.linspace(0, 2.4, 61)


@lru_cache(maxsize=2)
def every_fault(strength: float, n: int, random_state: int) -> dict[str, Trials]:
    return {fault: simulate(fault, strength, n, RESAMPLES, random_state) for fault in FAULTS}


def scene(problem: Problem, settings: Settings) -> Scene:
    trials = every_fault(settings.strength, settings.rows, settings.random_state)

    def frame(step: int) -> Frame:
        fault = FAULTS[step - 1]
        now = trials[fault]
        covered = now.covered(now.classical)
        label = _("Mean of the fitted slopes")
        mean = operand(now.mean, lambda: mean_line(label, now.slopes, partial(_slope, now, settings.random_state)))
        holding = counted(covered, _("The samples whose classical 95% interval holds the true slope."))
        worked = [
            Worked(_("Bias of the slope"), r"\bar\beta - 1", mean - const(SLOPE), now.bias),
            Worked(_("Classical intervals that hold the truth"), "", frac(holding, resamples()), covered / RESAMPLES),
        ]
        panels = [_sample(now), _histogram(now, trials["none"]), _summary(trials, step - 1)]
        return Frame(panels, _(_TRUTHS[fault] if settings.strength else _TRUTHS["none"]), worked)

    notes = [_("Simulated: {k} samples of {n} rows. Red marks clear damage.", k=RESAMPLES, n=settings.rows)]
    return Scene.sweeping("fault", FAULTS, settings.fault, frame, notes=notes)


def _slope(trials: Trials, seed: int, sample: int) -> Worked:
    """The x of every sample runs evenly from 0 to 2, so its mean is 1."""
    offsets, y = trials.x - 1, trials.Y[sample]

    def offset(i: int) -> Expr:
        return drawn(trials.x[i], lambda: _("x of simulated row {i}. It runs evenly from 0 to 2.", i=i + 1)) - 1

    def target(i: int) -> Expr:
        return drawn(
            y[i], lambda: _("y of row {i} in sample {k}, drawn with seed {seed}.", i=i + 1, k=sample + 1, seed=seed)
        )

    numbers = frac(
        long_sum(offsets * y, lambda i: offset(i) * target(i)), long_sum(offsets**2, lambda i: offset(i) ** 2)
    )
    formula = r"\frac{\sum (x - \bar x)\, y}{\sum (x - \bar x)^2}"
    return Worked(_("Slope of sample {k}", k=sample + 1), formula, numbers, trials.slopes[sample])


def _sample(trials: Trials) -> Plot:
    plot = Plot(_("One sample"), Axis("x", (-0.08, 2.08)), Axis("y", (-0.8, 5.6)))
    ends = np.array([0.0, 2.0])
    lines = trials.intercepts[:_LINES, None] + trials.slopes[:_LINES, None] * ends
    plot.markers(trials.x, trials.Y[0], TRAINING, size=7, under=True)
    plot.lines(ends, lines, MODEL, _("fits to {k} samples", k=_LINES), width=1, opacity=0.6)
    plot.line(ends, INTERCEPT + SLOPE * ends, INK, "y = 1 + x", dash="dash")
    return plot


def _counts(trials: Trials) -> Floats:
    """The end bars also hold whatever lies beyond them."""
    return np.histogram(np.clip(trials.slopes, _EDGES[0], _EDGES[-1]), _EDGES)[0].astype(float)


def _histogram(trials: Trials, sound: Trials) -> Plot:
    counts, usual = _counts(trials), _counts(sound)
    plot = Plot(_("The fitted slopes"), Axis(_("slope"), (0, 2.4)), Axis(_("number of fits"), (0, 1.25 * usual.max())))
    plot.boxes(_EDGES[:-1], _EDGES[1:], 0, counts, faded(MODEL, 0.6))
    plot.line(_EDGES, np.append(usual, 0), MUTED, _("Nothing broken"), width=1.5, shape="hv")
    plot.vline(SLOPE, INK, _("true slope"))
    return plot


def damage(trials: Trials, sound: Trials) -> list[bool]:
    """Whether the bias, the spread and the two coverages are worse by more than resampling luck explains."""
    coverages = (trials.covered(reach) / RESAMPLES for reach in (trials.classical, trials.robust))
    biased = abs(trials.bias) > 4 * trials.spread / np.sqrt(RESAMPLES)
    return [bool(biased), trials.spread > 1.15 * sound.spread, *(share < 0.92 for share in coverages)]


def _summary(trials: dict[str, Trials], current: int) -> Sheet:
    rows = [
        [
            _(NAMES[fault]),
            fmt(round(each.bias, 3)),
            fmt(round(each.spread, 3)),
            *(f"{each.covered(reach) / RESAMPLES:.1%}" for reach in (each.classical, each.robust)),
        ]
        for fault, each in trials.items()
    ]
    harmed = np.argwhere([damage(each, trials["none"]) for each in trials.values()]).tolist()
    return Sheet(
        _("What suffers? Coverage should be 95%"),
        ["", _("bias of slope"), _("SD of slope"), _("classical coverage"), _("robust coverage")],
        rows,
        highlight=[current],
        tints={(row, column + 1): ERROR for row, column in harmed},
        clicks={row: {"fault": fault} for row, fault in enumerate(trials)},
    )


def code(problem: Problem, settings: Settings) -> str:
    given = f"{literal(settings.fault)}, {settings.strength}, {settings.rows}, {RESAMPLES}, {settings.random_state}"
    return f"""
        from byhand.engine.linear.assumptions import simulate

        trials = simulate({given})
        result = {{"bias": trials.bias, "spread": trials.spread, "covered": trials.covered(trials.classical)}}
        print(result)
    """


VIEW = View(
    id="simulate",
    title=N_("Assumptions"),
    question=N_("What goes wrong when an assumption of linear regression fails?"),
    needs=None,
    default_data=None,
    controls=(
        Choice("fault", N_("What is broken"), "variance", NAMES),
        Number("strength", N_("How badly"), 0.7, 0, 1, 0.05),
        ROWS,
        SEED,
    ),
    tries=(
        Try(
            N_("Leave out a cause"),
            N_("The slope is biased by about 0.35, and with 200 rows almost no interval, robust or not, holds 1."),
            {"fault": "omitted", "rows": 200},
        ),
        Try(
            N_("Where robust errors help"),
            N_(
                "Unequal variance leaves the slope unbiased. Classical coverage falls below 90%; robust stays near 95%."
            ),
            {"fault": "variance"},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "It depends on which one fails. A wrong form or an **omitted variable** makes the slope **biased**, and more "
        "rows do not help. **Heteroscedasticity** and **autocorrelation** leave it unbiased, but make the usual "
        "standard errors wrong, so a 95% interval can miss too often. The robust errors here mend only the first of "
        "those two.\n\n"
        "Noise that is not normal does the least harm: the slope stays unbiased, and with enough rows its intervals "
        "are about right. **Coverage** is the share of samples whose interval holds the true slope."
    ),
)
