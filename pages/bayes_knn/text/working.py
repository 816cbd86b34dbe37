"""The lines of a message's reading. k counts the model's classes, and `step` the reading's terms."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.bayes import BernoulliNB
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, exp, frac, ln, num, operand
from byhand.lab.brevity import folded_sum, long_product, long_sum, short
from byhand.lab.origins import Origin, counted
from byhand.lazy import lazy

from .reading import Reading, class_names, corpus_of

_MULTINOMIAL = r"\frac{n_{cw} + \alpha}{n_c + V\alpha}"
_BERNOULLI = r"\frac{N_{cw} + \alpha}{N_c + 2\alpha}"


@dataclass(frozen=True, eq=False)
class Working:
    problem: Problem
    reading: Reading
    alpha: Expr

    @lazy
    def names(self) -> list[str]:
        return class_names(self.problem, self.reading)

    @lazy
    def words(self) -> list[str]:
        """By column."""
        return list(corpus_of(self.problem).vocabulary)

    @lazy
    def absent(self) -> Ints:
        """The columns of the words that the message lacks."""
        return np.setdiff1d(np.arange(len(self.words)), [term.column for term in self.reading.terms])

    @property
    def is_bernoulli(self) -> bool:
        return isinstance(self.reading.model, BernoulliNB)

    def of_step(self, step: int) -> list[Worked]:
        reading = self.reading
        if step == len(reading.terms):
            return self._verdict()
        term, (a, b) = reading.terms[step], reading.pair
        if term.kind == "prior":
            return [self.weight(0)]
        lines = []
        if term.kind == "word":
            marks = [f"term {step}"]
            lines += [replace(self.share(k, term.column), ask=k == b, marks=marks) for k in (b, a)]
        if term.kind in ("word", "absent") and not np.isnan(reading.weights[step]):
            lines.append(self.weight(step))
        if not np.isnan(reading.odds[step]):
            lines.append(self.odds(step))
        return lines or self._verdict()

    def size(self, k: int) -> Expr:
        return self.problem.cells.count(self._members[k], lambda: _("Messages of class {name}", name=self.names[k]))

    def length(self, k: int) -> Expr:
        """All the words of a class's messages."""
        count = int(self.reading.model.words_.totals[k])
        return operand(
            count,
            lambda: self._in(
                self._members[k], _("Words in the messages of class {name}: {n}.", name=self.names[k], n=count)
            ),
        )

    def prior(self, k: int) -> Worked:
        label, numbers = _("Prior of class {name}", name=self.names[k]), frac(self.size(k), self.problem.cells.n)
        return Worked(label, r"P(c) = \frac{N_c}{N}", numbers, self.reading.model.class_prior_[k], marks=["term 0"])

    def share(self, k: int, column: int) -> Worked:
        table, word, alpha = self.reading.model.words_, short(self.words[column]), self.alpha
        count = operand(int(table.counts[k, column]), lambda: self._uses(k, column))
        label, result = _("P(“{word}” | {name})", word=word, name=self.names[k]), self._shares[k, column]
        if self.is_bernoulli:
            return Worked(label, _BERNOULLI, frac(count + alpha, self.size(k) + 2 * alpha), result)
        V = counted(table.outcomes, lambda: _("Words in the vocabulary: {v}.", v=table.outcomes))
        if not (table.totals[k] or table.alpha):  # the limit as α → 0
            return Worked(label, r"\frac{1}{V}", frac(1, V), result)
        return Worked(label, _MULTINOMIAL, frac(count + alpha, self.length(k) + V * alpha), result)

    def chance(self, k: int, column: int) -> Expr:
        return operand(self._shares[k, column], lambda: self.share(k, column))

    def lack(self, k: int) -> Worked:
        """ln of the factor that all the absent words give together."""
        with np.errstate(divide="ignore"):
            logs = np.log1p(-self._shares[k, self.absent])
        numbers = long_sum(logs, lambda i: ln(1 - self.chance(k, self.absent[i])))
        label, marks = _("Absent words in class {name}", name=self.names[k]), [f"term {len(self.reading.terms) - 1}"]
        return Worked(
            label, r"\sum \ln(1 - P(w \mid c))", numbers, self.reading.evidence.log_factors[k, -1], marks=marks
        )

    def factor(self, k: int, step: int) -> Expr:
        """Of the prior, or of a known word."""
        if step == 0:
            return operand(self.reading.model.class_prior_[k], lambda: self.prior(k))
        return self.chance(k, self.reading.terms[step].column)

    def log_sum(self, k: int, last: int) -> Worked:
        """Over the terms as far as `last`."""
        evidence, steps = self.reading.evidence, self._counted(last)
        marks = [f"term {step}" for step in steps]
        numbers = long_sum(evidence.log_factors[k, steps], lambda i: self._log_factor(k, steps[i]), marks=marks)
        label = _("Sum of logs for class {name}", name=self.names[k])
        return Worked(
            label, r"\ell = \ln P(c) + \sum \ln P(w \mid c)", numbers, self.log_products[k, last], marks=marks
        )

    def log_score(self, k: int, last: int = -1) -> Expr:
        return operand(self.log_products[k, last], lambda: self.log_sum(k, last % len(self.reading.terms)))

    def product(self, k: int) -> Worked:
        """Only where float64 can hold it."""
        steps = [
            step for step in self._counted(len(self.reading.terms) - 1) if self.reading.terms[step].kind != "absent"
        ]
        absent = self.absent if self.is_bernoulli else self.absent[:0]
        values = np.append(np.exp(self.reading.evidence.log_factors[k, steps]), 1 - self._shares[k, absent])

        def factor(i: int) -> Expr:
            return self.factor(k, steps[i]) if i < len(steps) else 1 - self.chance(k, absent[i - len(steps)])

        formula = r"P(c) \prod P(w \mid c)" + (r" \prod (1 - P(w \mid c))" if len(absent) else "")
        label = _("Product for class {name}", name=self.names[k])
        return Worked(label, formula, long_product(values, factor), np.exp(self.log_products[k, -1]))

    def weight(self, step: int) -> Worked:
        """Of the prior, a known word or the absent words."""
        reading, (a, b) = self.reading, self.reading.pair
        weight, slots, marks = reading.weights[step], {"a": self.names[a], "b": self.names[b]}, [f"term {step}"]
        if step == 0:
            formula, numbers = r"\ln\frac{N(\text{@b})}{N(\text{@a})}", ln(frac(self.size(b), self.size(a)))
            return Worked(_("Prior log-odds"), formula, numbers, weight, names=slots, marks=marks)
        if reading.terms[step].kind == "word":
            numbers = ln(frac(self.factor(b, step), self.factor(a, step)))
            label = _("Weight of “{word}”", word=short(reading.terms[step].word))
            return Worked(label, r"\Delta", numbers, weight, marks=marks)
        formula = r"\Delta = \sum \ln\frac{1 - P(w \mid \text{@b})}{1 - P(w \mid \text{@a})}"
        numbers = self._log_factor(b, step) - self._log_factor(a, step)
        return Worked(_("Absent words"), formula, numbers, weight, names=slots, ask=True, marks=marks)

    def odds(self, step: int) -> Worked:
        if step == 0:
            return self.weight(0)
        odds = self.reading.odds
        numbers = operand(odds[step - 1], lambda: self.odds(step - 1)) + self._weight(step)
        return Worked(_("Log-odds"), r"L + \Delta", numbers, odds[step], marks=[f"term {i}" for i in range(step + 1)])

    def whole_odds(self) -> Worked:
        reading, (a, b) = self.reading, self.reading.pair
        weights, numbers = reading.weights, num(self._weight(0), _("Prior"))
        for k, pulls in ((b, weights[1:] > 0), (a, weights[1:] < 0)):
            if pulls.any():
                numbers += self._pull(1 + np.flatnonzero(pulls), self.names[k])
        return Worked(_("Log-odds"), r"L = L_0 + \sum \Delta", numbers, reading.odds[-1], marks=["total"])

    def posterior(self) -> Worked:
        """Of the second class of the pair."""
        reading, b = self.reading, self.reading.pair[1]
        formula, below = r"\frac{1}{1 + e^{-L}}", 1 + exp(-operand(reading.odds[-1], self.whole_odds))
        if not reading.has_two_classes:
            logs = self.log_products[:, -1]
            further = [k for k in np.argsort(-logs, kind="stable").tolist() if k not in reading.pair]
            leads, formula = logs[b] - logs[further], r"\frac{1}{1 + e^{-L} + \sum_c e^{-L_c}}"
            below += long_sum(
                np.exp(-leads), lambda i: exp(-operand(leads[i], lambda: self._lead(further[i]))), 1, whole=0
            )
        label = _("Posterior of class {name}", name=self.names[b])
        return Worked(label, formula, frac(1, below), reading.evidence.posteriors[b, -1], ask=True, marks=["total"])

    @lazy
    def log_products(self) -> Floats:
        return self.reading.evidence.log_products

    @lazy
    def _shares(self) -> Floats:
        return self.reading.model.words_.probabilities

    @lazy
    def _members(self) -> list[Ints]:
        return [np.flatnonzero(self.problem.y == c) for c in self.reading.model.classes_]

    def _verdict(self) -> list[Worked]:
        if np.isnan(self.reading.odds[-1]):
            return [self.prior(self.reading.pair[1])]
        return [self.whole_odds(), self.posterior()]

    def _counted(self, last: int) -> list[int]:
        return [step for step in range(last + 1) if self.reading.terms[step].kind not in ("unknown", "repeat")]

    def _log_factor(self, k: int, step: int) -> Expr:
        if self.reading.terms[step].kind == "absent":
            return operand(self.reading.evidence.log_factors[k, step], lambda: self.lack(k))
        return ln(self.factor(k, step))

    def _weight(self, step: int) -> Expr:
        if self.reading.terms[step].kind in ("unknown", "repeat"):
            return num(0)
        return operand(self.reading.weights[step], lambda: self.weight(step))

    def _pull(self, steps: Ints, name: str) -> Expr:
        marks = [f"term {step}" for step in steps]
        return folded_sum(self.reading.weights[steps], lambda i: self._weight(steps[i]), name, marks=marks)

    def _lead(self, k: int) -> Worked:
        b = self.reading.pair[1]
        label = _("Log-odds of {first} against {second}", first=self.names[b], second=self.names[k])
        lead = self.log_products[b, -1] - self.log_products[k, -1]
        return Worked(label, "L_c", self.log_score(b) - self.log_score(k), lead)

    def _uses(self, k: int, column: int) -> Origin:
        members = self._members[k]
        having = members[corpus_of(self.problem).counts[:, [column]].toarray()[members, 0] > 0]
        said = {
            "word": short(self.words[column]),
            "name": self.names[k],
            "n": int(self.reading.model.words_.counts[k, column]),
        }
        if self.is_bernoulli:
            return self._in(having, _("Messages of class {name} that have “{word}”: {n}.", **said))
        return self._in(having, _("Times that “{word}” is used in class {name}: {n}.", **said))

    def _in(self, messages: Ints, text: str) -> Origin:
        return Origin("count", text, rows=self.problem.rows[messages], column=self.problem.features[0])
