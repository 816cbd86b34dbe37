"""The threshold at which the two kinds of mistake cost least."""

from dataclasses import replace

import numpy as np

from byhand.figures import Axis, Plot
from byhand.figures.theme import GREEN, INK, MODEL, PINK, TEAL
from byhand.i18n import N_, _
from byhand.lab import Action, Frame, LogScale, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.origins import setting
from byhand.lab.script import joined, literal

from .controls import SCORES, SCREENING, SIDES, THRESHOLD
from .panels import by_threshold, cut_lanes, score_axis, threshold_handle
from .scored import Scored

ALARM = LogScale("cost_fp", N_("Cost of a false alarm"), 1.0, 0.1, 10_000)
MISS = LogScale("cost_fn", N_("Cost of a miss"), 3.0, 0.1, 10_000)


def scene(problem: Problem, settings: Settings) -> Scene:
    scored = Scored.of(problem, settings)
    costs = scored.ranking.counts.cost(settings.cost_fp, settings.cost_fn)
    least = int(np.isclose(costs, costs.min(), rtol=1e-12, atol=0).argmax())
    cheapest, chosen = scored.threshold_of(least), scored.chosen(settings.threshold)
    stops = scored.stops(chosen, cheapest)

    def frame(step: int) -> Frame:
        threshold = stops[step - 1]
        lines, rows = _lines(scored, threshold, settings), cut_lanes(scored, threshold, has_words=False)
        caption = _(
            "At {t} the mistakes cost {cost}. On these rows the least is {least}, at a threshold of {best}.",
            t=threshold,
            cost=lines[0].result,
            least=costs[least],
            best=cheapest,
        )
        return Frame([_costs(scored, threshold, least, settings), rows], caption, lines, unsolved=lambda: [rows])

    to_cheapest = Action(_("Go to the cheapest threshold"), settings={THRESHOLD.name: THRESHOLD.format(cheapest)})
    return Scene.sweeping(
        THRESHOLD.name,
        stops,
        chosen,
        frame,
        in_effect={THRESHOLD.name: chosen},
        notes=scored.notes,
        actions=[to_cheapest, *scored.actions],
    )


def _lines(scored: Scored, threshold: float, settings: Settings) -> list[Worked]:
    tally, alarm, miss = scored.tally(threshold), settings.cost_fp, settings.cost_fn
    c_fp, c_fn, cost = setting(ALARM.name, alarm), setting(MISS.name, miss), tally.counts.cost(alarm, miss)
    numbers = c_fp * tally["FP"] + c_fn * tally["FN"]
    whole = Worked(_("Total cost"), r"c_{FP}\, FP + c_{FN}\, FN", numbers, cost, ask=True, marks=["FP", "FN"])
    each = frac(whole.ref, scored.problem.cells.n)
    lines = [whole, Worked(_("Cost per row"), "", each, cost / len(scored.score))]
    if scored.may_be_probabilities:
        label, formula = _("Best threshold for true probabilities"), r"t^* = \frac{c_{FP}}{c_{FP} + c_{FN}}"
        lines.append(Worked(label, formula, frac(c_fp, c_fp + c_fn), alarm / (alarm + miss)))
    return lines


def _costs(scored: Scored, threshold: float, least: int, settings: Settings) -> Plot:
    counts = scored.ranking.counts
    alarms, misses = counts.cost(settings.cost_fp, 0), counts.cost(0, settings.cost_fn)
    costs, across = alarms + misses, replace(score_axis(scored, threshold), title=_("threshold"))
    plot = Plot(_("Cost at every threshold"), across, Axis.over(_("cost"), costs, [0]))
    plot.vline(threshold, INK, dash="solid")
    by_threshold(plot, scored, alarms, PINK, _("false alarms"), 1.5)
    by_threshold(plot, scored, misses, TEAL, _("misses"), 1.5)
    by_threshold(plot, scored, costs, MODEL, _("total"), 3.5)
    plot.markers([scored.threshold_of(least)], [costs[least]], GREEN, _("cheapest"), symbol="star", size=16)
    threshold_handle(plot, threshold, costs[scored.ranking.cut_at(threshold)])
    return plot


def code(problem: Problem, settings: Settings) -> str:
    scored = Scored.of(problem, settings)
    return joined(
        scored.source,
        f"""
        alarm, miss = {literal(settings.cost_fp)}, {literal(settings.cost_fn)}
        called = score >= {literal(scored.chosen(settings.threshold))}
        tn, fp, fn, tp = metrics.confusion_matrix(positive, called).ravel()
        fpr, tpr, thresholds = metrics.roc_curve(positive, score, drop_intermediate=False)
        costs = (alarm * fpr * (fp + tn) + miss * (1 - tpr) * (tp + fn)).round(9)
        result = {{"cost": alarm * fp + miss * fn, "least": costs.min(), "at": thresholds[costs.argmin()]}}
        print(result, "per row:", result["cost"] / len(y))
        """,
    )


VIEW = View(
    id="cost",
    title=N_("Costs"),
    question=N_("Where should the threshold be, when one mistake costs more than the other?"),
    needs=SCORES,
    default_data=SCREENING,
    controls=(ALARM, MISS, THRESHOLD, *SIDES),
    tries=(
        Try(
            N_("False alarms are dear"),
            N_("The cheapest threshold rises to 0.84, where no healthy patient is flagged."),
            {ALARM.name: 10.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Lower when a miss is dear, and higher when a false alarm is. Take a row that is positive with probability "
        "$p$. Flagging it costs $(1 - p)\\, c_{FP}$ on average, and passing it costs $p\\, c_{FN}$. Flagging is "
        "cheaper from $p = c_{FP} / (c_{FP} + c_{FN})$ up, so 0.5 is right only for equal costs.\n\n"
        "That holds if the scores are true probabilities. Otherwise take the lowest point of the curve, on rows that "
        "the model was not trained on. With few rows that point is noisy, and its cost flatters it."
    ),
)
