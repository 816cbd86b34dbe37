"""Why the area under the ROC curve is the share of pairs in order."""

from dataclasses import dataclass

import numpy as np

from byhand.figures import Plot
from byhand.figures.theme import INK, MODEL, faded
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.derivation import Line, derivation
from byhand.lab.script import joined
from byhand.lazy import lazy

from .areas import Areas
from .controls import SCORES, SCREENING, SIDES
from .panels import MOST_CUTS, draw_roc, pairs_plot, roc_plot
from .scored import Scored


@dataclass(frozen=True, eq=False)
class Shown:
    """What each line says of the visitor's rows."""

    scored: Scored
    areas: Areas

    @lazy
    def k(self) -> int:
        """The cut that is worked: one with a tie if there is any."""
        tied, cuts = self.scored.ranking.tied, self.areas.rightward
        return int(tied.argmax() + 1 if tied.any() else cuts[len(cuts) // 3])

    def rates(self) -> Frame:
        tally = self.scored.tally(self.scored.threshold_of(self.k))
        caption = _("The dot is the point for the threshold {t}.", t=self.scored.ranking.thresholds[self.k])
        return Frame([self._curve(has_strip=False)], caption, self.scored.point(tally))

    def strip(self) -> Frame:
        caption = _("The dark strip is what this threshold adds to the area.")
        return Frame([self._curve(has_strip=True)], caption, [self.areas.strip(self.k)])

    def counted(self) -> Frame:
        scored, areas, k = self.scored, self.areas, self.k
        credit = areas.negatives_at(k) * (areas.positives_above(k) + areas.positives_at(k) / 2)
        numbers = frac(credit, scored.positives * scored.negatives)
        line = Worked(_("The same strip, by counting"), "A_k", numbers, scored.ranking.strips[k - 1])
        plot, counts = pairs_plot(scored, scored.last), scored.ranking.counts
        plot.boxes(counts.fp[k - 1], counts.fp[k], 0, counts.tp[k], faded(MODEL, 0), outline=INK)
        return Frame([plot], _("The strip is the outlined cells, up to the curve. Each cell is one pair."), [line])

    def summed(self) -> Frame:
        scored = self.scored
        caption = _("The strips and the pairs both give {auc}.", auc=scored.ranking.auc)
        return Frame([pairs_plot(scored, scored.last)], caption, [self.areas.area(scored.last), self.areas.auc()])

    def ranks(self) -> Frame:
        scored, called = self.scored, self.scored.ranking.counts.called
        rows = np.flatnonzero(scored.positive)
        cuts = np.searchsorted(-scored.ranking.thresholds, -scored.score[rows])
        ranks = called[-1] - called[cuts] + (called[cuts] - called[cuts - 1] + 1) / 2
        numbers = long_sum(ranks, lambda i: operand(ranks[i], lambda: self._rank(int(rows[i]), ranks[i])))
        summed = Worked(_("Sum of the positive rows' ranks"), "W", numbers, ranks.sum())
        m = scored.positives
        numbers = frac(summed.ref - m * (m + 1) / 2, m * scored.negatives)
        line = Worked(_("Share of pairs in order"), "AUC", numbers, scored.ranking.auc)
        caption = _("One sort gives {auc} again, with no need to list the pairs.", auc=scored.ranking.auc)
        return Frame([pairs_plot(scored, scored.last)], caption, [summed, line])

    def _rank(self, i: int, rank: float) -> Worked:
        scored, s = self.scored, self.scored.score[i]
        below = scored.count(scored.score < s, _("Rows that score below {s}", s=s))
        level = scored.count(scored.score == s, _("Rows that score {s}", s=s))
        label = _("Rank of row {row}", row=scored.problem.cells.name(i))
        return Worked(label, "r", below + (level + 1) / 2, rank, marks=[int(scored.problem.rows[i])])

    def _curve(self, *, has_strip: bool) -> Plot:
        plot, counts, ends = roc_plot(_("ROC curve")), self.scored.ranking.counts, [self.k - 1, self.k]
        draw_roc(plot, counts, np.union1d(self.scored.cuts(MOST_CUTS), ends))
        x, y = counts.false_positive_rate[ends], counts.recall[ends]
        if has_strip:
            plot.band(x, 0, y, faded(MODEL, 0.55))
        plot.markers(x[1:], y[1:], INK, size=11)
        return plot


def scene(problem: Problem, settings: Settings) -> Scene:
    scored = Scored.of(problem, settings)
    shown = Shown(scored, Areas(scored))
    lines = [
        Line(
            "rates",
            r"TPR_k = \frac{TP_k}{m^+}, \quad FPR_k = \frac{FP_k}{m^-}",
            N_("The curve's point for the kth highest score. TP and FP count the rows that score at least that."),
            shown.rates,
        ),
        Line(
            "strip",
            r"A_k = (FPR_k - FPR_{k-1})\, \frac{TPR_{k-1} + TPR_k}{2}",
            N_("Between two neighbouring points of {rates} lies a trapezoid."),
            shown.strip,
        ),
        Line(
            "counted",
            r"A_k = \frac{n_k\, (TP_{k-1} + p_k / 2)}{m^+ m^-}",
            N_("Put {rates} into {strip}. The kth score has n negative and p positive rows, which FP and TP gain."),
            shown.counted,
        ),
        Line(
            "summed",
            r"AUC = \sum_k A_k = \frac{C + T/2}{m^+ m^-} \allowbreak = P(s^+ > s^-) + \tfrac12 P(s^+ = s^-)",
            N_(
                "In {counted}, n · TP counts pairs with the positive row higher, and n · p tied pairs. Add them over k."
            ),
            shown.summed,
        ),
        Line(
            "ranks",
            r"AUC = \frac{W - m^+ (m^+ + 1) / 2}{m^+ m^-}",
            N_(
                "W adds the positive rows' ranks from the bottom. Take off their ranks among themselves, and the top "
                "of {summed} is left: the Mann–Whitney U."
            ),
            shown.ranks,
        ),
    ]
    return derivation(lines, notes=scored.notes, actions=scored.actions)


def code(problem: Problem, settings: Settings) -> str:
    scored = Scored.of(problem, settings)
    return joined(
        "from scipy.stats import rankdata",
        scored.source,
        f"""
        fpr, tpr, thresholds = metrics.roc_curve(positive, score, drop_intermediate=False)
        k = {Shown(scored, Areas(scored)).k}
        print("threshold, TPR and FPR:", thresholds[k], tpr[k], fpr[k])
        m = positive.sum()
        by_ranks = (rankdata(score)[positive].sum() - m * (m + 1) / 2) / (m * (~positive).sum())
        result = {{"strips": np.sum(np.diff(fpr) * (tpr[:-1] + tpr[1:]) / 2), "ranks": by_ranks}}
        print(result)
        """,
    )


VIEW = View(
    id="derive",
    title=N_("Derive the AUC"),
    question=N_("Why is the area under the ROC curve the chance of ranking a pair rightly?"),
    needs=SCORES,
    default_data=SCREENING,
    controls=SIDES,
    scene=scene,
    code=code,
    explanation=N_(
        "Because each negative row adds a strip of width $1/m^-$, whose height is the share of the positive rows that "
        "score above it. A strip's area is therefore that row's pairs in order, over all $m^+ m^-$ pairs. Where scores "
        "tie, the strip has a sloping top, which counts half of the tied pairs.\n\n"
        "The count is the **Mann–Whitney** statistic, so it also follows from the ranks. One minus the AUC is the "
        "**ranking loss**."
    ),
)
