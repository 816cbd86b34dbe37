"""Four counts, and the ratios of them, as worked lines."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from byhand.engine.evaluation import Counts
from byhand.i18n import N_, _, fmt
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac
from byhand.lab.origins import setting

from .controls import BETA

COUNTS = {
    "TP": N_("True positives"),
    "FP": N_("False positives"),
    "FN": N_("False negatives"),
    "TN": N_("True negatives"),
}


@dataclass(frozen=True, eq=False)
class Tally:
    """numbers: how each of `COUNTS` is found.

    where: the class or the threshold, where a solution has several.
    """

    counts: Counts
    numbers: Mapping[str, Expr]
    where: str = ""
    _lines: dict[str, Worked] = field(default_factory=dict, init=False)

    def count(self, symbol: str) -> Worked:
        if symbol not in self._lines:
            value = int(getattr(self.counts, symbol.lower()))
            self._lines[symbol] = self._line(_(COUNTS[symbol]), symbol, self.numbers[symbol], value, symbol)
        return self._lines[symbol]

    def __getitem__(self, symbol: str) -> Expr:
        return self.count(symbol).ref

    def precision(self) -> Worked:
        return self._share(_("Precision"), "P", "TP", "FP", self.counts.precision)

    def recall(self) -> Worked:
        return self._share(_("Recall"), "R", "TP", "FN", self.counts.recall)

    def point(self, positives: Expr, negatives: Expr) -> tuple[Worked, Worked]:
        """TPR and FPR, over totals that are the same at every threshold."""
        up, right = frac(self["TP"], positives), frac(self["FP"], negatives)
        return (
            self._line(_("True positive rate"), r"TPR = \frac{TP}{m^+}", up, self.counts.recall, "TP"),
            self._line(_("False positive rate"), r"FPR = \frac{FP}{m^-}", right, self.counts.false_positive_rate, "FP"),
        )

    def false_positive_rate(self) -> Worked:
        return self._share(_("False positive rate"), "FPR", "FP", "TN", self.counts.false_positive_rate)

    def specificity(self) -> Worked:
        return self._share(_("Specificity"), "TNR", "TN", "FP", self.counts.specificity)

    def accuracy(self) -> Worked:
        numbers = frac(self["TP"] + self["TN"], self["TP"] + self["FP"] + self["FN"] + self["TN"])
        return self._line(_("Accuracy"), r"\frac{TP + TN}{n}", numbers, self.counts.accuracy, "TP", "TN")

    def f_score(self, beta: float) -> Worked:
        """With no true positive, P and R are 0 or undefined, so it is worked from the counts."""
        symbol, value = f_symbol(beta), self.counts.f_score(beta)
        if self.counts.tp:
            formula, numbers = harmonic(self.precision().ref, self.recall().ref, beta)
        elif beta == 1:
            formula = r"\frac{2\,TP}{2\,TP + FN + FP}"
            numbers = frac(2 * self["TP"], 2 * self["TP"] + self["FN"] + self["FP"])
        else:
            square = setting(BETA.name, beta) ** 2
            formula = r"\frac{(1 + \beta^2)\,TP}{(1 + \beta^2)\,TP + \beta^2 FN + FP}"
            numbers = frac((1 + square) * self["TP"], (1 + square) * self["TP"] + square * self["FN"] + self["FP"])
        return self._line(f_name(beta), f"{symbol} = {formula}", numbers, value, "TP", "FP", "FN")

    def _share(self, label: str, symbol: str, part: str, rest: str, value: float) -> Worked:
        formula = rf"{symbol} = \frac{{{part}}}{{{part} + {rest}}}"
        return self._line(label, formula, frac(self[part], self[part] + self[rest]), value, part, rest)

    def _line(self, label: str, formula: str, numbers: Expr, value: float, *marks: str) -> Worked:
        label = _("{label} ({where})", label=label, where=self.where) if self.where else label
        marks = (*marks, f"of {self.where}")  # which tells the counts of one matrix from another's
        if np.isnan(value):
            return Worked(_("{label} is undefined", label=label), formula + r" = \frac{0}{0}", marks=marks)
        return Worked(label, formula, numbers, value, marks=marks)


def harmonic(precision: Expr, recall: Expr, beta: float) -> tuple[str, Expr]:
    """The F score's formula and numbers."""
    if beta == 1:
        return r"\frac{2PR}{P + R}", frac(2 * precision * recall, precision + recall)
    square = setting(BETA.name, beta) ** 2
    numbers = frac((1 + square) * precision * recall, square * precision + recall)
    return r"\frac{(1 + \beta^2)\,PR}{\beta^2 P + R}", numbers


def f_name(beta: float) -> str:
    return "F" + fmt(beta)


def f_symbol(beta: float) -> str:
    return "F_1" if beta == 1 else r"F_\beta"
