"""The same scores, among more and more negative rows."""

from byhand.engine.evaluation import Ranking
from byhand.figures import Plot
from byhand.figures.theme import INK, MUTED
from byhand.i18n import N_, _
from byhand.lab import Frame, LogScale, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import setting
from byhand.lab.script import joined, literal

from .controls import SCORES, SCREENING, SIDES, THRESHOLD
from .panels import MOST_CUTS, draw_precision, draw_roc, precision_plot, precision_steps, roc_plot
from .scored import Scored

TIMES = LogScale("times", N_("Copies of each negative row, k"), 10.0, 1, 1000)


def scene(problem: Problem, settings: Settings) -> Scene:
    scored = Scored.of(problem, settings)
    threshold, stops = scored.chosen(settings.threshold), TIMES.ladder(settings.times)

    def frame(step: int) -> Frame:
        times = stops[step - 1]
        thinned = Ranking(scored.ranking.thresholds, scored.ranking.counts.with_negatives(times))
        caption = _(
            "With {k} times the negative rows, the AUC is still {auc}. Average precision was {before} and is {after}.",
            k=times,
            auc=thinned.strips.sum(),
            before=scored.ranking.average_precision,
            after=thinned.average_precision,
        )
        return Frame(_curves(scored, thinned, threshold), caption, _lines(scored, threshold, times))

    return Scene.sweeping(
        TIMES.name,
        stops,
        settings.times,
        frame,
        layout=ABREAST,
        in_effect={THRESHOLD.name: threshold},
        notes=scored.notes,
        actions=scored.actions,
    )


def _lines(scored: Scored, threshold: float, times: float) -> list[Worked]:
    tally, k = scored.tally(threshold), setting(TIMES.name, times)
    counts = tally.counts.with_negatives(times)
    tp, fp, tn = tally["TP"], k * tally["FP"], k * tally["TN"]
    rate = Worked(
        _("False positive rate"), r"\frac{k\,FP}{k\,FP + k\,TN}", frac(fp, fp + tn), counts.false_positive_rate
    )
    precision = tally.precision()
    if counts.called:
        precision = Worked(_("Precision"), r"\frac{TP}{TP + k\,FP}", frac(tp, tp + fp), counts.precision, ask=True)
    negatives = k * scored.negatives
    idle = Worked(
        _("Accuracy of flagging nothing"),
        r"\frac{k\,m^-}{m^+ + k\,m^-}",
        frac(negatives, scored.positives + negatives),
        counts.negatives / (counts.positives + counts.negatives),
    )
    return [rate, precision, idle]


def _curves(scored: Scored, thinned: Ranking, threshold: float) -> list[Plot]:
    cuts, now = scored.cuts(MOST_CUTS), thinned.counts.at(thinned.cut_at(threshold))
    roc = roc_plot(_("The ROC curve does not move"))
    draw_roc(roc, thinned.counts, cuts)
    roc.markers([now.false_positive_rate], [now.recall], INK, _("at the threshold"), size=11)
    precision = precision_plot(_("The precision-recall curve"), thinned.counts)
    precision.line(*precision_steps(scored.ranking.counts, cuts), MUTED, _("the rows as they are"), width=1.5)
    draw_precision(precision, thinned.counts, cuts, _("with more negatives"))
    precision.markers([now.recall], [now.precision], INK, size=11)
    return [roc, precision]


def code(problem: Problem, settings: Settings) -> str:
    scored = Scored.of(problem, settings)
    return joined(
        scored.source,
        f"""
        weights = np.where(positive, 1, {literal(settings.times)})
        called = score >= {literal(scored.chosen(settings.threshold))}
        result = {{
            "AUC": metrics.roc_auc_score(positive, score, sample_weight=weights),
            "AP": metrics.average_precision_score(positive, score, sample_weight=weights),
            "precision": metrics.precision_score(positive, called, sample_weight=weights, zero_division=np.nan),
        }}
        print(result)
        """,
    )


VIEW = View(
    id="rare",
    title=N_("A rare class"),
    question=N_("Which measures notice that the positive class is rare?"),
    needs=SCORES,
    default_data=SCREENING,
    controls=(TIMES, THRESHOLD, *SIDES),
    tries=(
        Try(
            N_("One in 151 is ill"),
            N_("The AUC has not changed, but over 9 in 10 alarms are false. Flagging nothing is 99% accurate."),
            {TIMES.name: 100.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Precision does, and the ROC curve does not. Here every negative row counts $k$ times, and the scores stay as "
        "they are. Recall and the false positive rate are each a share within one class, so $k$ cancels.\n\n"
        "Precision mixes the classes: a small share of very many negative rows can outnumber all the positive ones. "
        "Accuracy misleads the other way, since flagging nothing gets nearly every row right.\n\n"
        "So with a rare class, look at the precision-recall curve, on rows with the share of positives that you will "
        "meet in use."
    ),
)
