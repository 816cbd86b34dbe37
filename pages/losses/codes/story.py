"""The frames of the codes lab: the merges, the finished code, then the account outcome by outcome."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from byhand.figures.losses.codes import account_plot, beliefs_plot, lengths_plot, tree_plot
from byhand.i18n import _
from byhand.lab import Action, Frame, Pick, Scene, Worked
from byhand.lab.brevity import short
from byhand.lab.counters import MERGE
from byhand.lab.layouts import ABREAST
from byhand.lazy import lazy

from .solution import whole_outline
from .working import Coding, Costs


@dataclass(frozen=True, eq=False)
class Story:
    costs: Costs

    @lazy
    def coding(self) -> Coding:
        return Coding(self.costs.P)

    @property
    def steps(self) -> range:
        return range(len(self.coding.code.merges) + len(self.costs.P.p) + 3)

    def scene(self, notes: list[str], action: Action) -> Scene:
        return Scene(
            self.steps,
            self.frame,
            counter=self.place,
            layout=ABREAST,
            notes=notes,
            actions=[action],
            outline=lambda: whole_outline(self.coding, self.costs, self.frame(self.steps[-1]).panels[0]),
        )

    def place(self, step: int) -> str:
        merges, outcomes = len(self.coding.code.merges), len(self.costs.P.p)
        if step <= merges:
            return _(MERGE, step=step, last=merges)
        if step == merges + 1:
            return _("the finished code")
        if step == self.steps[-1]:
            return _("the total")
        return _("outcome {step} of {last}", step=step - merges - 1, last=outcomes)

    def frame(self, step: int) -> Frame:
        costs, code = self.costs, self.coding.code
        merges, names = code.merges, [short(name, 16) for name in costs.P.outcomes]
        merged, entered = min(step, len(merges)), int(np.clip(step - len(merges) - 1, 0, len(names)))
        if entered:
            is_last = step == self.steps[-1]
            account = account_plot(costs.account, costs.symbols, costs.unit.name, names, entered, totals=is_last)
            told = self._totals() if is_last else self._term(entered - 1)
            return Frame([account, beliefs_plot(code, costs.account, names)], *told)
        panels = [tree_plot(code, costs.P.p, names, merged), lengths_plot(code, names, merged)]
        if step == 0:
            caption = _("Each outcome starts as a group of its own. The rarer it is, the longer its ideal word.")
            return Frame(panels, caption, [replace(costs.entropy(), ask=True)])
        if step <= len(merges):
            return Frame(panels, *self._merge(step))
        caption = _("The code is complete: each word is read from the root, on the right, to its outcome.")
        lines = [costs.entropy(), replace(self.coding.mean_length(), ask=True), self.coding.bounds()]
        return Frame(panels, caption, lines)

    def _merge(self, step: int) -> tuple[str, list[Worked], Pick | None]:
        merge, group = self.coding.code.merges[step - 1], self.coding.group
        first, second = map(group, merge.children)
        caption = _(
            "The two least likely groups are merged: {first} gets a 0, and {second} a 1.", first=first, second=second
        )
        line = replace(self.coding.merge(step), ask=True)
        if step == 1:  # the next question's options name this group, so a worksheet asks for its probability alone
            return caption, [line], None
        waiting = dict(merge.waiting)
        rarest = sorted(sorted(waiting, key=waiting.__getitem__)[:4])
        pairs = list(combinations(rarest, 2))
        right = [i for i, (a, b) in enumerate(pairs) if waiting[a] + waiting[b] <= merge.weight * (1 + 1e-9)]
        options = [f"{group(a)} + {group(b)}" for a, b in pairs]
        return caption, [line], Pick(_("Which two groups are merged next?"), options, right) if pairs[1:] else None

    def _term(self, k: int) -> tuple[str, list[Worked]]:
        book, name = self.costs.account, short(self.costs.P.outcomes[k], 40)
        if book.p[k] == 0:
            return _("{name} never happens, so it adds nothing to any column.", name=name), [self.costs.entropy()]
        if book.q[k] == 0:
            caption = _("Q gives {name} probability 0, so its code has no word for it: the cost is ∞.", name=name)
        elif book.kl_terms[k] > 0:
            caption = _("Q expects {name} too seldom and gives it too long a word, so KL climbs.", name=name)
        elif book.kl_terms[k] < 0:
            caption = _("Q expects {name} too often and gives it a short word, so KL steps down.", name=name)
        else:
            caption = _("P and Q agree on {name}, so it adds nothing to KL.", name=name)
        own, cross, kl = self.costs.terms(k)
        return caption, [own, replace(cross, ask=bool(book.q[k])), kl]

    def _totals(self) -> tuple[str, list[Worked]]:
        costs, book, unit = self.costs, self.costs.account, self.costs.unit
        ruled_out = [short(costs.P.outcomes[k], 16) for k in np.flatnonzero(np.isinf(book.cross_terms)).tolist()]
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
        code = [self.coding.mean_length(), self.coding.bounds()]
        return caption, [costs.entropy(), *code, costs.cross_entropy(), replace(costs.gap(), ask=not ruled_out)]
