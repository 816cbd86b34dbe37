"""A confusion matrix of any number of classes: each against the rest, and the averages, as worked lines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.evaluation import Counts, harmonic_mean, macro
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, const, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted
from byhand.lazy import lazy

from .tally import Tally, f_name, f_symbol, harmonic

MEASURES = ("P", "R", "F")


@dataclass(frozen=True, eq=False)
class Crossing:
    """matrix, cell: indexed [actual, predicted].

    positive: the class whose measures are the answer, where there are two.
    macro_f: an option of `controls.MACRO_F`.
    """

    matrix: Ints
    cell: Callable[[int, int], Expr]
    names: Sequence[str]
    positive: int
    beta: float
    macro_f: str

    @lazy
    def counts(self) -> Counts:
        return Counts.by_class(self.matrix)

    @property
    def classes(self) -> range:
        return range(len(self.names))

    def ratios(self, measure: str) -> Floats:
        """For each class. NaN where it is undefined."""
        counts = self.counts
        return np.asarray({"P": counts.precision, "R": counts.recall, "F": counts.f_score(self.beta)}[measure])

    def title(self, measure: str) -> str:
        return {"P": _("precision"), "R": _("recall"), "F": f_name(self.beta)}[measure]

    @lazy
    def n(self) -> Expr:
        line = Worked(_("All rows"), "n", self._added(list(np.ndindex(self.matrix.shape))), int(self.matrix.sum()))
        return line.ref

    def tally(self, k: int, *, is_named: bool = True) -> Tally:
        others = [j for j in self.classes if j != k]
        numbers = {
            "TP": self.cell(k, k),
            "FP": self._added([(j, k) for j in others]),
            "FN": self._added([(k, j) for j in others]),
            "TN": self._added([(i, j) for i in others for j in others]),
        }
        return Tally(self.counts.at(k), numbers, self.names[k] if is_named else "")

    def lines(self, k: int) -> list[Worked]:
        """One for each of `MEASURES`."""
        tally = self.tally(k)
        return [tally.precision(), tally.recall(), tally.f_score(self.beta)]

    def macro(self, measure: str) -> Worked:
        label, ratios = _("Macro {measure}", measure=self.title(measure)), self.ratios(measure)
        symbol, own = self._symbols(measure, "macro")
        if measure == "F" and self.macro_f == "harmonic" and self.counts.tp.any():
            precision, recall = self.macro("P"), self.macro("R")
            formula, numbers = harmonic(precision.ref, recall.ref, self.beta)
            value = harmonic_mean(precision.result, recall.result, self.beta)
            return Worked(label, f"{symbol} = {formula}", numbers, value)
        classes = counted(len(ratios), _("The classes: {n}.", n=len(ratios)))
        numbers = frac(long_sum(np.nan_to_num(ratios), lambda k: self._ratio(measure, k)), classes)
        return Worked(label, rf"{symbol} = \frac{{1}}{{K}} \sum {own}", numbers, macro(ratios))

    def weighted(self, measure: str) -> Worked:
        ratios, sizes = self.ratios(measure), self.counts.positives
        terms = long_sum(np.nan_to_num(ratios) * sizes, lambda k: self.size(k) * self._ratio(measure, k))
        symbol, own = self._symbols(measure, "weighted")
        label = _("Weighted {measure}", measure=self.title(measure))
        return Worked(label, rf"{symbol} = \frac{{1}}{{n}} \sum n_k {own}", frac(terms, self.n), macro(ratios, sizes))

    def micro(self, measure: str) -> Worked:
        label, pooled = _("Micro {measure}", measure=self.title(measure)), self.counts.pooled
        symbol, _own = self._symbols(measure, "micro")
        if measure == "F" and pooled.tp:
            formula, numbers = harmonic(self.micro("P").ref, self.micro("R").ref, self.beta)
            return Worked(label, f"{symbol} = {formula}", numbers, pooled.f_score(self.beta))
        rest, value = ("FP", pooled.precision) if measure == "P" else ("FN", pooled.recall)
        numbers = frac(self._pooled("TP"), self._pooled("TP") + self._pooled(rest))
        return Worked(label, rf"{symbol} = \frac{{\sum TP}}{{\sum TP + \sum {rest}}}", numbers, value)

    def size(self, k: int) -> Expr:
        def line() -> Worked:
            numbers = self._added([(k, j) for j in self.classes])
            return Worked(_("Rows of {name}", name=self.names[k]), "n_k", numbers, int(self.counts.positives[k]))

        return operand(self.counts.positives[k], line)

    def accuracy(self) -> Worked:
        numbers, value = frac(self._added([(k, k) for k in self.classes]), self.n), self.counts.pooled.recall
        return Worked(_("Accuracy"), r"\frac{\sum TP}{n}", numbers, value, marks=["TP"])

    def _pooled(self, symbol: str) -> Expr:
        values = getattr(self.counts, symbol.lower())
        numbers = long_sum(values, lambda k: operand(values[k], lambda: self.tally(k).count(symbol)))
        label = _("{symbol} of all classes", symbol=symbol)
        return Worked(label, rf"\sum {symbol}", numbers, int(values.sum()), marks=[symbol]).ref

    def _ratio(self, measure: str, k: int) -> Expr:
        """An undefined one counts as 0."""
        value = self.ratios(measure)[k]
        return const(0) if np.isnan(value) else operand(value, lambda: self.lines(k)[MEASURES.index(measure)])

    def _symbols(self, measure: str, average: str) -> tuple[str, str]:
        """Of the average, and of one class's value."""
        symbol = f_symbol(self.beta) if measure == "F" else measure
        return rf"\text{{{average}-}}{symbol}", f"{measure}_k"

    def _added(self, cells: Sequence[tuple[int, ...]]) -> Expr:
        return long_sum(self.matrix[tuple(np.transpose(cells))], lambda i: self.cell(*cells[i]), whole=9)
