"""A table's rows in order of their scores, and the counts of them as operands."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from byhand.engine import InputError
from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.evaluation import Counts, Ranking
from byhand.i18n import N_, _
from byhand.lab import Action, Problem, Settings, Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.brevity import short
from byhand.lab.script import literal
from byhand.lazy import lazy

from .controls import NEGATED, POSITIVE
from .tally import COUNTS, Tally

_MOST_STOPS = 60


@dataclass(frozen=True, eq=False)
class Scored:
    """`k` is the positive class. A cut is as in `engine.evaluation.ranking`."""

    problem: Problem
    k: int
    is_negated: bool

    @classmethod
    def of(cls, problem: Problem, settings: Settings) -> Self:
        if not np.ptp(problem.y):
            template = N_("Every row is of class “{name}”. These measures need positive and negative rows.")
            raise InputError(template, name=problem.classes[problem.y[0]])
        return cls(problem, problem.classes.index(settings.positive), settings.negated)

    @lazy
    def positive(self) -> Bools:
        return np.asarray(self.problem.y == self.k)

    @lazy
    def score(self) -> Floats:
        return 0 - self.problem.X[:, 0] if self.is_negated else self.problem.X[:, 0]

    @lazy
    def ranking(self) -> Ranking:
        return Ranking.of(self.positive, self.score)

    @property
    def last(self) -> int:
        """The cut that predicts every row positive."""
        return len(self.ranking.thresholds) - 1

    @property
    def column(self) -> str:
        return "−" * self.is_negated + self.problem.features[0]

    @property
    def name(self) -> str:
        return short(self.problem.classes[self.k])

    @property
    def other(self) -> str:
        return short(self.problem.classes[1 - self.k])

    @property
    def may_be_probabilities(self) -> bool:
        return bool(self.score.min() >= 0 and self.score.max() <= 1)

    def counts_at(self, threshold: float) -> Counts:
        return self.ranking.counts.at(self.ranking.cut_at(threshold))

    def cuts(self, most: int) -> Ints:
        """All from 0, or so many that are evenly spread."""
        return np.unique(np.linspace(0, self.last, min(most, self.last + 1)).round().astype(int))

    def threshold_of(self, cut: int) -> float:
        """In place of ∞, a short number a little above every score."""
        if cut:
            return float(self.ranking.thresholds[cut])
        top = float(self.score.max())
        room = max(float(np.ptp(self.score)) or abs(top) or 1.0, 1e-9 * abs(top)) / 25
        return round(top + room, 1 - int(np.floor(np.log10(room))))

    def chosen(self, threshold: float | None) -> float:
        """The visitor's. Until there is one: ½ for probabilities, 0 for signed scores, and otherwise the median."""
        if threshold is not None:
            return threshold
        if self.may_be_probabilities:
            return 0.5
        return 0.0 if self.score.min() < 0 < self.score.max() else float(np.sort(self.score)[len(self.score) // 2])

    def stops(self, *also: float) -> list[float]:
        """The thresholds that the player runs through."""
        return sorted({self.chosen(None), *also, *map(self.threshold_of, self.cuts(_MOST_STOPS).tolist())})

    def sides(self, threshold: float) -> dict[str, Bools]:
        called, positive = self.score >= threshold, self.positive
        return {"TP": called & positive, "FP": called & ~positive, "FN": ~called & positive, "TN": ~called & ~positive}

    def tally(self, threshold: float, where: str = "") -> Tally:
        def count(symbol: str, rows: Bools) -> Expr:
            return self.count(rows, _("{label} at {t}", label=_(COUNTS[symbol]), t=threshold))

        numbers = {symbol: count(symbol, rows) for symbol, rows in self.sides(threshold).items()}
        return Tally(self.counts_at(threshold), numbers, where)

    def point(self, tally: Tally) -> tuple[Worked, Worked]:
        return tally.point(self.positives, self.negatives)

    def count(self, rows: Bools, what: str) -> Expr:
        return self.problem.cells.count(rows, what)

    @property
    def positives(self) -> Expr:
        return self.count(self.positive, _("Positive rows"))

    @property
    def negatives(self) -> Expr:
        return self.count(~self.positive, _("Negative rows"))

    @property
    def which_positive(self) -> str:
        return _("The positive class is “{name}”.", name=self.name)

    @property
    def conventions(self) -> list[str]:
        return [
            self.which_positive,
            _("A row is predicted positive if {column} is at least the threshold.", column=self.column),
        ]

    @property
    def notes(self) -> list[str]:
        if self.ranking.auc >= 0.5:
            return []
        return [_("Rows of “{name}” tend to have the lower values of {column}.", name=self.name, column=self.column)]

    @property
    def actions(self) -> list[Action]:
        if not self.notes:
            return []
        others = [name for name in POSITIVE.options(self.problem) if name != self.problem.classes[self.k]]
        swaps = [
            Action(_("Take “{name}” as positive", name=self.other), settings={POSITIVE.name: name}) for name in others
        ]
        return [
            *swaps,
            Action(_("Turn the scores round"), settings={NEGATED.name: NEGATED.format(not self.is_negated)}),
        ]

    @property
    def source(self) -> str:
        """The first lines of a script."""
        return (
            f"from sklearn import metrics\n\npositive = y == {literal(self.k)}\nscore = {'-' * self.is_negated}X[:, 0]"
        )
