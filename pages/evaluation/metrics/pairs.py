"""AUC, counted as pairs of rows that are in order."""

from dataclasses import replace

import numpy as np

from byhand.figures import Plot
from byhand.figures.theme import GREEN, INK, faded
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View
from byhand.lab.script import joined

from .areas import Areas
from .controls import SCORES, SCREENING, SIDES
from .panels import lanes, pairs_plot
from .scored import Scored

_MOST_STEPS = 100


def scene(problem: Problem, settings: Settings) -> Scene:
    scored = Scored.of(problem, settings)
    areas, ranking = Areas(scored), scored.ranking
    count = len(areas.rightward)

    def frame(step: int) -> Frame:
        k, is_last = int(areas.rightward[step - 1]), step == count
        lines = [line for line in (areas.ordered(k), areas.tied(k), areas.auc() if is_last else None) if line]
        lines[-is_last] = replace(lines[-is_last], ask=True)
        if is_last:
            caption = _(
                "The positive row is higher in {ordered} of {pairs} pairs, and tied in {tied}. So the AUC is {auc}.",
                pairs=ranking.pairs,
                ordered=ranking.ordered.sum(),
                tied=ranking.tied.sum(),
                auc=ranking.auc,
            )
        else:
            caption = _(
                "A negative row that scores {s} is below {above} of the {m} positive rows.",
                s=ranking.thresholds[k],
                above=ranking.counts.tp[k - 1],
                m=ranking.counts.tp[-1],
            )
        rows = beaten(scored, k)
        return Frame([pairs_plot(scored, scored.last if is_last else k), rows], caption, lines, unsolved=lambda: [rows])

    steps = np.unique(np.linspace(count, 1, min(count, _MOST_STEPS)).round().astype(int)).tolist()
    counter = N_("negative score {step} of {last}")
    return Scene(steps, frame, counter=counter, notes=scored.notes, actions=scored.actions)


def beaten(scored: Scored, k: int) -> Plot:
    score = scored.ranking.thresholds[k]
    plot = lanes(scored, _("The positive rows above {s}", s=score))
    assert plot.x.range
    plot.boxes(score, plot.x.range[1], 0, 1, faded(GREEN, 0.18))
    plot.vline(score, INK)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return joined(
        Scored.of(problem, settings).source,
        """
        ordered = sum(np.sum(score[positive] > s) for s in score[~positive])
        tied = sum(np.sum(score[positive] == s) for s in score[~positive])
        result = (ordered + tied / 2) / (positive.sum() * (~positive).sum())
        print("in order:", ordered, "tied:", tied, "AUC:", result)
        print("the area under the curve:", metrics.roc_auc_score(positive, score))
        """,
    )


VIEW = View(
    id="pairs",
    title=N_("AUC as pairs"),
    question=N_("What does the area under the ROC curve count?"),
    needs=SCORES,
    default_data=SCREENING,
    controls=SIDES,
    tries=(
        Try(
            N_("Tied scores"),
            N_("The curve cuts each block of tied pairs in half, so 6 ties count as 3 pairs in order."),
            data=DataChoice("tied-scores"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "It counts pairs. Take one positive and one negative row at random: the **AUC** is the chance that the "
        "positive one has the higher score, with a tie counting half.\n\n"
        "The grid has a cell for every such pair. With both classes sorted from the highest score, the pairs in order "
        "fill each column from the bottom, and their outline is the ROC curve.\n\n"
        "So 1 is a perfect ranking, 0.5 is a guess, and less means that the scores point the wrong way. The AUC does "
        "not say whether the scores are good probabilities, or where the threshold should be."
    ),
)
