"""The areas under the two curves, and the pairs that are in order, as worked lines."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Ints
from byhand.i18n import _, fmt
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, const, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lazy import lazy

from .scored import Scored
from .tally import Tally


@dataclass(frozen=True, eq=False)
class Areas:
    """k is a cut."""

    scored: Scored

    @lazy
    def rightward(self) -> Ints:
        """The cuts that pass a negative row."""
        return np.flatnonzero(np.diff(self.scored.ranking.counts.fp)) + 1

    @lazy
    def upward(self) -> Ints:
        return np.flatnonzero(np.diff(self.scored.ranking.counts.tp)) + 1

    def where(self, k: int) -> str:
        return f"t = {self._shown(k)}"

    def tally(self, k: int) -> Tally:
        return self.scored.tally(float(self.scored.ranking.thresholds[k]), self.where(k))

    def fpr(self, k: int) -> Expr:
        rate = self.scored.ranking.counts.at(k).false_positive_rate
        return operand(rate, lambda: self.scored.point(self.tally(k))[1]) if k else const(0)

    def tpr(self, k: int) -> Expr:
        rate = self.scored.ranking.counts.at(k).recall
        return operand(rate, lambda: self.scored.point(self.tally(k))[0]) if k else const(0)

    def strip(self, k: int) -> Worked:
        numbers = (self.fpr(k) - self.fpr(k - 1)) * frac(self.tpr(k - 1) + self.tpr(k), 2)
        formula = r"A_k = \Delta FPR \cdot \frac{TPR_{k-1} + TPR_k}{2}"
        return Worked(self._label(_("Strip"), k), formula, numbers, self.scored.ranking.strips[k - 1])

    def area(self, up_to: int) -> Worked:
        cuts = self.rightward[self.rightward <= up_to]
        strips = self.scored.ranking.strips[cuts - 1]
        numbers = long_sum(strips, lambda i: operand(strips[i], lambda: self.strip(int(cuts[i]))))
        if up_to < self.scored.last:
            return Worked(_("Area so far"), r"\sum A_k", numbers, strips.sum(), marks=["area"])
        return Worked(_("Area under the ROC curve"), r"AUC = \sum A_k", numbers, strips.sum(), marks=["area"])

    def gain(self, k: int) -> Worked:
        numbers = (self.tpr(k) - self.tpr(k - 1)) * self.tally(k).precision().ref
        formula = r"G_k = \Delta R \cdot P_k"
        return Worked(self._label(_("Rectangle"), k), formula, numbers, self.scored.ranking.gains[k - 1])

    def average_precision(self) -> Worked:
        cuts, ranking = self.upward, self.scored.ranking
        gains = ranking.gains[cuts - 1]
        numbers = long_sum(gains, lambda i: operand(gains[i], lambda: self.gain(int(cuts[i]))))
        return Worked(_("Average precision"), r"AP = \sum \Delta R \cdot P_k", numbers, ranking.average_precision)

    def negatives_at(self, k: int) -> Expr:
        rows = ~self.scored.positive & (self.scored.score == self.scored.ranking.thresholds[k])
        return self.scored.count(rows, _("Negative rows that score {s}", s=self._shown(k)))

    def positives_at(self, k: int) -> Expr:
        rows = self.scored.positive & (self.scored.score == self.scored.ranking.thresholds[k])
        return self.scored.count(rows, _("Positive rows that score {s}", s=self._shown(k)))

    def positives_above(self, k: int) -> Expr:
        rows = self.scored.positive & (self.scored.score > self.scored.ranking.thresholds[k])
        return self.scored.count(rows, _("Positive rows that score above {s}", s=self._shown(k)))

    def ordered(self, up_to: int) -> Worked:
        cuts = self.rightward[self.rightward <= up_to]
        pairs = self.scored.ranking.ordered[cuts - 1]
        numbers = long_sum(pairs, lambda i: self._for_each(int(cuts[i]), self.positives_above), whole=10)
        label = _("Pairs in order") if up_to >= self.rightward[-1] else _("Pairs in order so far")
        return Worked(label, "C", numbers, int(pairs.sum()), marks=["ordered"])

    def tied(self, up_to: int) -> Worked | None:
        cuts = np.flatnonzero(self.scored.ranking.tied[:up_to]) + 1
        pairs = self.scored.ranking.tied[cuts - 1]
        numbers = long_sum(pairs, lambda i: self._for_each(int(cuts[i]), self.positives_at))
        label = _("Tied pairs") if up_to >= self.rightward[-1] else _("Tied pairs so far")
        return Worked(label, "T", numbers, int(pairs.sum()), marks=["tied"]) if len(cuts) else None

    def auc(self) -> Worked:
        scored = self.scored
        top, formula = self.ordered(scored.last).ref, r"AUC = \frac{C}{m^+ m^-}"
        if tied := self.tied(scored.last):
            top, formula = top + tied.ref / 2, r"AUC = \frac{C + T/2}{m^+ m^-}"
        numbers = frac(top, scored.positives * scored.negatives)
        return Worked(_("Share of pairs in order"), formula, numbers, scored.ranking.auc, marks=["ordered", "tied"])

    def _for_each(self, k: int, positives: Callable[[int], Expr]) -> Expr:
        """Those positive rows, once for each negative row of the cut."""
        negatives = self.negatives_at(k)
        return positives(k) if negatives.value() == 1 else negatives * positives(k)

    def _label(self, label: str, k: int) -> str:
        return _("{label} ({where})", label=label, where=self.where(k))

    def _shown(self, k: int) -> str:
        """With digits enough to tell it from its neighbours."""
        thresholds = self.scored.ranking.thresholds
        near = thresholds[max(k - 1, 0) : k + 2].tolist()
        digits = next((d for d in range(4, 17) if len({fmt(t, d) for t in near}) == len(near)), 17)
        return fmt(thresholds[k], digits)
