"""The frames of the codes lab: the merges, the finished code, then the account outcome by outcome."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.information import Account, Code, Merge, account, entropy, huffman_code
from byhand.figures.losses.codes import account_plot, lengths_plot, tree_plot
from byhand.i18n import _, fmt
from byhand.lab import Frame, Pick, Worked
from byhand.lab.arithmetic import Expr, num
from byhand.lab.brevity import long_sum, short
from byhand.lazy import lazy

from ..common.terms import Unit, shares

_BUILDING = "ab/ab/ab/ab/ww"
_ACCOUNTING = "abc/abc/www"


@dataclass(frozen=True, eq=False)
class Story:
    names: list[str]
    p_weights: Floats
    q_weights: Floats
    unit: Unit

    @lazy
    def account(self) -> Account:
        return account(self.p_weights, self.q_weights, self.unit.base)

    @lazy
    def code(self) -> Code:
        return huffman_code(self.p_weights)

    @property
    def steps(self) -> range:
        return range(len(self.code.merges) + len(self.names) + 3)

    def frame(self, step: int) -> Frame:
        merges, names = self.code.merges, [short(name, 16) for name in self.names]
        merged, entered = min(step, len(merges)), int(np.clip(step - len(merges) - 1, 0, len(names)))
        panels = [tree_plot(self.code, self.account.p, names, merged), lengths_plot(self.code, names, merged)]
        if step == 0:
            caption = _("Each outcome starts as a group of its own. The rarer it is, the longer its ideal word.")
            return Frame(panels, caption, [self._entropy(ask=True)], layout=_BUILDING)
        if step <= len(merges):
            return Frame(panels, *self._merge(step, merges[step - 1]), layout=_BUILDING)
        if not entered:
            return Frame(panels, *self._finished_code(), layout=_BUILDING)
        panels.append(account_plot(self.account, self.unit.name, entered, totals=step == self.steps[-1]))
        told = self._totals() if step == self.steps[-1] else self._term(entered - 1)
        return Frame(panels, *told, layout=_ACCOUNTING)

    def _merge(self, step: int, merge: Merge) -> tuple[str, list[Worked], Pick | None]:
        first, second = map(self._group, merge.children)
        caption = _(
            "The two least likely groups are merged: {first} gets a 0, and {second} a 1.", first=first, second=second
        )
        label = _("Merge {step}: the probability of the new group", step=step)
        line = Worked(label, "p_0 + p_1", num(merge.weights[0]) + merge.weights[1], merge.weight, ask=True)
        if step == 1:  # the next question's options name this group, so a worksheet asks for its probability alone
            return caption, [line], None
        waiting = dict(merge.waiting)
        rarest = sorted(sorted(waiting, key=waiting.__getitem__)[:4])
        pairs = list(combinations(rarest, 2))
        right = [i for i, (a, b) in enumerate(pairs) if waiting[a] + waiting[b] <= merge.weight * (1 + 1e-9)]
        options = [f"{self._group(a)} + {self._group(b)}" for a, b in pairs]
        return caption, [line], Pick(_("Which two groups are merged next?"), options, right) if pairs[1:] else None

    def _group(self, node: int) -> str:
        members = self._members(node)
        names = ", ".join(short(self.names[k], 16) for k in members[:3]) + (", …" if members[3:] else "")
        return f"({names})" if members[1:] else names

    def _members(self, node: int) -> list[int]:
        if node < len(self.names):
            return [node]
        return [k for child in self.code.merges[node - len(self.names)].children for k in self._members(child)]

    def _finished_code(self) -> tuple[str, list[Worked]]:
        caption = _("The code is complete: each word is read from the root, on the right, to its outcome.")
        return caption, [self._entropy(), self._mean_length(ask=True), self._bounds()]

    def _bounds(self) -> Worked:
        bits = entropy(self.p_weights)
        values = {"low": fmt(bits), "L": fmt(self.code.mean_length), "high": fmt(bits + 1)}
        return Worked(_("In bits, H ≤ L < H + 1"), r"\text{@low} \le \text{@L} < \text{@high}", names=values)

    def _term(self, k: int) -> tuple[str, list[Worked]]:
        book, unit, name = self.account, self.unit, short(self.names[k], 40)
        if book.p[k] == 0:
            return _("{name} never happens, so it adds nothing to any column.", name=name), [self._entropy()]
        if book.q[k] == 0:
            caption = _("Q gives {name} probability 0, so its code has no word for it: the cost is ∞.", name=name)
        elif book.kl_terms[k] > 0:
            caption = _("Q expects {name} too seldom and gives it too long a word, so KL climbs.", name=name)
        elif book.kl_terms[k] < 0:
            caption = _("Q expects {name} too often and gives it a short word, so KL steps down.", name=name)
        else:
            caption = _("P and Q agree on {name}, so it adds nothing to KL.", name=name)
        p, q, log = shares(self.p_weights)[k], shares(self.q_weights)[k], unit.latex
        own, other = book.entropy_terms[k], book.cross_terms[k]
        labels = _("{name} in H(P)", name=name), _("{name} in H(P, Q)", name=name), _("{name} in KL", name=name)
        return caption, [
            Worked(labels[0], rf"-p {log} p", -p * unit.log(p), own, unit=unit.name),
            Worked(labels[1], rf"-p {log} q", -p * unit.log(q), other, unit=unit.name, ask=bool(book.q[k])),
            Worked(labels[2], rf"p {log} \frac{{p}}{{q}}", p * unit.log(p / q), book.kl_terms[k], unit=unit.name),
        ]

    def _totals(self) -> tuple[str, list[Worked]]:
        book, unit = self.account, self.unit
        ruled_out = [short(self.names[k], 16) for k in np.flatnonzero(np.isinf(book.cross_terms))]
        if ruled_out:
            caption = _(
                "Q rules out what can happen ({names}). No finite word is left for it, so the cost is ∞.",
                names=ruled_out[:4],
            )
        else:
            caption = _(
                "Ideal words for P average {H} {unit}. Those for Q average {cross}: KL is the extra {kl}.",
                H=book.entropy,
                unit=unit.name,
                cross=book.cross_entropy,
                kl=book.kl,
            )
        terms = [p * unit.log(q) for p, q in zip(shares(self.p_weights), shares(self.q_weights), strict=True)]
        cross = -self._over_possible(terms, -book.cross_terms)
        gap = num(book.cross_entropy) - book.entropy
        return caption, [
            self._entropy(),
            self._mean_length(),
            self._bounds(),
            Worked(_("Cross-entropy"), rf"H(P, Q) = -\sum p {unit.latex} q", cross, book.cross_entropy, unit=unit.name),
            Worked(_("KL divergence"), "H(P, Q) - H(P)", gap, book.kl, unit=unit.name, ask=not ruled_out),
        ]

    def _entropy(self, ask: bool = False) -> Worked:
        unit, formula = self.unit, rf"H(P) = -\sum p {self.unit.latex} p"
        return Worked(
            _("Entropy"), formula, unit.entropy(self.p_weights), self.account.entropy, unit=unit.name, ask=ask
        )

    def _mean_length(self, ask: bool = False) -> Worked:
        code = self.code
        terms = [p * int(length) for p, length in zip(shares(self.p_weights), code.lengths, strict=True)]
        numbers = self._over_possible(terms, self.account.p * code.lengths)
        label = _("Huffman's mean length")
        return Worked(label, r"L = \sum p\,\ell", numbers, code.mean_length, unit=_("bits"), ask=ask)

    def _over_possible(self, terms: list[Expr], values: Floats) -> Expr:
        possible = np.flatnonzero(self.account.p)
        return long_sum(values[possible], lambda i: terms[possible[i]], keep=3)
