"""A threshold cuts the scored rows into the confusion matrix."""

from dataclasses import replace

from byhand.figures import Axis, Plot
from byhand.figures.theme import INK, MODEL, PINK, TEAL
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Try, View
from byhand.lab.script import joined, literal

from .controls import BETA, SCORES, SCREENING, SIDES, THRESHOLD
from .methods import AT_A_THRESHOLD
from .panels import UNIT, by_threshold, confusion, cut_lanes, score_axis
from .scored import Scored
from .solution import threshold_outline
from .tally import f_name


def scene(problem: Problem, settings: Settings) -> Scene:
    scored = Scored.of(problem, settings)
    chosen = scored.chosen(settings.threshold)
    stops = scored.stops(chosen)

    def frame(step: int) -> Frame:
        threshold = stops[step - 1]
        tally, rows = scored.tally(threshold), cut_lanes(scored, threshold)
        lines = [tally.precision(), tally.recall(), replace(tally.f_score(settings.beta), ask=True), tally.accuracy()]
        panels = [rows, _trade_off(scored, threshold, settings.beta)]
        return Frame(
            panels, _caption(scored, threshold), lines, unsolved=lambda: [rows, confusion(scored, tally.counts)]
        )

    return Scene.sweeping(
        THRESHOLD.name,
        stops,
        chosen,
        frame,
        in_effect={THRESHOLD.name: chosen},
        notes=scored.notes,
        actions=scored.actions,
        outline=lambda: threshold_outline(scored, chosen, settings.beta),
    )


def _caption(scored: Scored, threshold: float) -> str:
    counts = scored.counts_at(threshold)
    if not counts.called:
        return _(
            "No score reaches {t}, so nothing is predicted positive. Recall is 0, and precision is undefined.",
            t=threshold,
        )
    return _(
        "A threshold of {t} finds {tp} of the {m} rows of “{name}”. It flags {called} in all.",
        t=threshold,
        tp=counts.tp,
        m=counts.positives,
        name=scored.name,
        called=counts.called,
    )


def _trade_off(scored: Scored, threshold: float, beta: float) -> Plot:
    plot = Plot(_("At every threshold"), replace(score_axis(scored, threshold), title=_("threshold")), Axis("", UNIT))
    counts, cut = scored.ranking.counts, scored.ranking.cut_at(threshold)
    plot.vline(threshold, INK, dash="solid")
    for values, color, name in (
        (counts.precision, PINK, _("precision")),
        (counts.recall, TEAL, _("recall")),
        (counts.f_score(beta), MODEL, f_name(beta)),
    ):
        by_threshold(plot, scored, values, color, name)
        plot.markers([threshold], [values[cut]], color)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    scored = Scored.of(problem, settings)
    return joined(
        scored.source,
        f"""
        called = score >= {literal(scored.chosen(settings.threshold))}
        print(metrics.confusion_matrix(positive, called))
        result = {{
            "precision": metrics.precision_score(positive, called, zero_division=np.nan),
            "recall": metrics.recall_score(positive, called),
            "F": metrics.fbeta_score(positive, called, beta={literal(settings.beta)}),
            "accuracy": metrics.accuracy_score(positive, called),
        }}
        print(result)
        """,
    )


VIEW = View(
    id="threshold",
    title=N_("Move the threshold"),
    question=N_("What do precision and recall count, and why does one fall as the other rises?"),
    needs=SCORES,
    default_data=SCREENING,
    controls=(THRESHOLD, *SIDES, BETA),
    tries=(
        Try(
            N_("Flag nothing"),
            N_("No row is predicted positive. Accuracy is still 0.6, but recall is 0 and precision is undefined."),
            {THRESHOLD.name: 1.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "**Precision** is the share of the flagged rows that are truly positive: read it down the right of the line. "
        "**Recall** is the share of the positive rows that are flagged: read it along the lower lane. The four "
        "regions are the **confusion matrix**.\n\n"
        "Lowering the threshold flags more rows. Recall can only rise, and precision usually falls, since the new "
        "rows have lower scores. $F_1$ is their harmonic mean, which stays near the smaller of the two.\n\n"
        "Any numeric column can be the score. To judge a model on your table, send its scores here from Compare."
    ),
    methods=(AT_A_THRESHOLD,),
)
