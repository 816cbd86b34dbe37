"""One prediction as the textbook sets it out: the prior, a factor for each feature, their product, the posterior.

Step 0 is the prior, step j multiplies in feature j, and the last step divides by the sum.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.bayes import Bell, Evidence, Frequencies, GaussianNB, MixedNB
from byhand.i18n import _, fmt
from byhand.lab import Problem
from byhand.lab.arithmetic import Expr
from byhand.lab.brevity import short
from byhand.lab.origins import setting
from byhand.lazy import lazy

from ..wording import chance, from_log, leaders

_MOST_CLASSES = 4


@dataclass(frozen=True, eq=False)
class Query:
    values: Floats  # as the model takes them: a text value is its code
    texts: list[str]
    control: str = "query"  # that gave them
    row: int | None = None  # or the training row that they are


def value_name(problem: Problem, j: int, value: Any) -> str:
    levels = problem.levels[j]
    return levels[int(value)] if levels else fmt(value, 6)


@dataclass(frozen=True, eq=False)
class Account:
    problem: Problem
    model: GaussianNB | MixedNB
    query: Query

    @lazy
    def evidence(self) -> Evidence:
        return self.model.explain(self.query.values)

    @lazy
    def log_products(self) -> Floats:
        return self.evidence.log_products

    @lazy
    def posteriors(self) -> Floats:
        return self.evidence.posteriors

    @property
    def last(self) -> int:
        return len(self.problem.features) + 1

    @lazy
    def ranking(self) -> list[int]:
        """The model's classes, likeliest first."""
        return [int(k) for k in np.argsort(-self.posteriors[:, -1].round(12), kind="stable")[:_MOST_CLASSES]]

    @property
    def shown(self) -> list[int]:
        return sorted(self.ranking)

    def class_of(self, k: int) -> int:
        """Edits can leave a class with no rows, so the model's classes may be fewer than the problem's."""
        return int(self.model.classes_[k])

    def name(self, k: int) -> str:
        return short(self.problem.classes[self.class_of(k)])

    def asked(self, j: int) -> Expr:
        query = self.query
        if query.row is None:
            return setting(query.control, query.values[j], marks=[query.control])
        return self.problem.cells.x(query.row, j)

    def condition(self, step: int) -> str:
        return f"{short(self.problem.features[step - 1])} = {short(self.query.texts[step - 1])}"

    def level(self, step: int) -> int:
        factor = self.model.factors_[step - 1]
        assert isinstance(factor, Frequencies)
        return int(factor.index(self.query.values[step - 1 : step])[0])

    def left_out(self, step: int) -> str:
        """Why this step's feature gives no factor, if it gives none."""
        if not 0 < step < self.last:
            return ""
        factor = self.model.factors_[step - 1]
        if isinstance(factor, Bell):
            name = short(self.problem.features[step - 1])
            return _("{column} is constant in the training rows, so it is left out.", column=name) * factor.constant
        unseen = _("No training row has {condition}, so this feature is left out.", condition=self.condition(step))
        return unseen * (self.level(step) < 0)

    def counted(self, k: int, step: int) -> tuple[int, int, int, float] | None:
        """Where the factor is (count + α) / (rows + outcomes · α): those four numbers."""
        counts = self.model.class_count_
        if step == 0:
            return int(counts[k]), int(counts.sum()), len(counts), self.model.prior_.alpha
        factor = self.model.factors_[step - 1]
        if isinstance(factor, Bell) or self.left_out(step):
            return None
        return int(factor.counts[k, self.level(step)]), int(counts[k]), len(factor.levels), factor.alpha

    def fraction(self, k: int, step: int) -> tuple[int, int] | None:
        """The factor as whole numbers, unreduced, where it is such a fraction."""
        counted = self.counted(k, step)
        if counted is None or counted[3] % 1:
            return None
        count, rows, outcomes, alpha = counted
        return count + int(alpha), rows + outcomes * int(alpha)

    def factor_text(self, k: int, step: int) -> str:
        fraction = self.fraction(k, step)
        return "{}/{}".format(*fraction) if fraction else from_log(self.evidence.log_factors[k, step])

    def product_text(self, k: int) -> str:
        decimal = from_log(self.log_products[k, -1])
        fractions = [self.fraction(k, step) for step in range(self.last) if not self.left_out(step)]
        if not all(fractions):
            return decimal
        exact = math.prod(Fraction(*fraction) for fraction in fractions if fraction)
        return f"{exact} = {decimal}" if 1 < exact.denominator < 10_000 else decimal

    @property
    def impossible(self) -> bool:
        return bool(np.isneginf(self.log_products[:, -1]).all())

    def caption(self, step: int) -> str:
        shares = self.posteriors[:, min(step, self.last - 1)]
        best = leaders(shares)
        possible = int(np.isfinite(self.log_products[:, min(step, self.last - 1)]).sum())
        values = {"name": self.name(best[0]), "p": chance(shares.max(), possible == 1)}
        if not possible:
            return _(
                "Every class has a factor of 0, so Bayes' rule gives 0/0 and the prior stands in. Smooth the counts."
            )
        if reason := self.left_out(step):
            return reason
        if step == 0:
            return _(
                "Before any feature is read, only the class sizes count: class {name} has probability {p}.", **values
            )
        if len(best) > 1:
            return _("So far it is a tie, at probability {p}. The first of those classes is {name}.", **values)
        if step < self.last:
            return _(
                "After {condition}, class {name} leads with probability {p}.", condition=self.condition(step), **values
            )
        return _("Divide each product by their sum: the prediction is {name}, with probability {p}.", **values)

    def notes(self) -> list[str]:
        notes = [reason for step in range(self.last) if (reason := self.left_out(step))][:2]
        if len(self.model.classes_) > _MOST_CLASSES:
            notes.append(_("The {k} likeliest classes are shown.", k=_MOST_CLASSES))
        return notes
