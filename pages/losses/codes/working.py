"""The lines of the codes lab: Huffman's merges, and the account H(P, Q) = H(P) + KL(P‖Q)."""

from dataclasses import dataclass

from byhand.engine.information import Account, Code, account, entropy, huffman_code
from byhand.i18n import _, fmt
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.brevity import short
from byhand.lab.origins import counted
from byhand.lazy import lazy

from ..common.terms import Distribution, Unit


@dataclass(frozen=True, eq=False)
class Coding:
    """Nodes 0 … K − 1 are the outcomes, and each merge makes the next."""

    P: Distribution

    @lazy
    def code(self) -> Code:
        return huffman_code(self.P.weights)

    def members(self, node: int) -> list[int]:
        count = len(self.P.p)
        if node < count:
            return [node]
        return [k for child in self.code.merges[node - count].children for k in self.members(child)]

    def group(self, node: int, most: int = 3) -> str:
        members = self.members(node)
        names = ", ".join(short(self.P.outcomes[k], 16) for k in members[:most]) + (", …" if members[most:] else "")
        return f"({names})" if members[1:] else names

    def merge(self, step: int) -> Worked:
        merge = self.code.merges[step - 1]
        label, (zero, one) = _("Merge {step}: the probability of the new group", step=step), merge.children
        marks = [f"node {node}" for node in (zero, one, merge.node)]
        return Worked(label, "p_0 + p_1", self._weight(zero) + self._weight(one), merge.weight, marks=marks)

    def length(self, k: int) -> Expr:
        said = {"name": short(self.P.outcomes[k], 40), "word": self.code.words[k], "n": len(self.code.words[k])}
        return counted(
            self.code.lengths[k], lambda: _("Bits in “{word}”, the word for {name}: {n}.", **said), marks=[f"word {k}"]
        )

    def mean_length(self) -> Worked:
        P, code = self.P, self.code
        numbers = P.summed(P.p * code.lengths, lambda k: P.share(k) * self.length(k))
        marks = [f"word {k}" for k in P.possible]
        return Worked(
            _("Huffman's mean length"), r"L = \sum p\,\ell", numbers, code.mean_length, unit=_("bits"), marks=marks
        )

    def bounds(self) -> Worked:
        bits = entropy(self.P.weights)
        values = {"low": fmt(bits), "L": fmt(self.code.mean_length), "high": fmt(bits + 1)}
        return Worked(_("In bits, H ≤ L < H + 1"), r"\text{@low} \le \text{@L} < \text{@high}", names=values)

    def _weight(self, node: int) -> Expr:
        step = node - len(self.P.p) + 1
        return self.P.share(node) if step < 1 else operand(self.code.merges[step - 1].weight, lambda: self.merge(step))


@dataclass(frozen=True, eq=False)
class Costs:
    """What it costs to believe Q while P holds. The two may be given the other way round."""

    P: Distribution
    Q: Distribution
    unit: Unit

    @lazy
    def account(self) -> Account:
        return account(self.P.weights, self.Q.weights, self.unit.base)

    @property
    def back(self) -> "Costs":
        return Costs(self.Q, self.P, self.unit)

    @property
    def symbols(self) -> tuple[str, str, str]:
        """Of the entropy, the cross-entropy and KL, as plain text."""
        P, Q = self.P.name, self.Q.name
        return f"H({P})", f"H({P}, {Q})", f"KL({P}‖{Q})"

    def terms(self, k: int) -> list[Worked]:
        """An outcome's part of the entropy, the cross-entropy and KL. It must be able to happen."""
        book, unit, p, q = self.account, self.unit, self.P.share(k), self.Q.share(k)
        a, b, log = self.P.name.lower(), self.Q.name.lower(), unit.latex
        parts = (
            (rf"-{a} {log} {a}", -p * unit.log(p), book.entropy_terms),
            (rf"-{a} {log} {b}", -p * unit.log(q), book.cross_terms),
            (rf"{a} {log} \frac{{{a}}}{{{b}}}", self._kl_term(k), book.kl_terms),
        )
        name = short(self.P.outcomes[k], 40)
        return [
            Worked(
                _("{name} in {sum}", name=name, sum=whole),
                formula,
                numbers,
                values[k],
                unit=unit.name,
                marks=[f"{whole} {k}", self.P.marks[k]],
            )
            for whole, (formula, numbers, values) in zip(self.symbols, parts, strict=True)
        ]

    def entropy(self) -> Worked:
        a, symbol = self.P.name.lower(), self.symbols[0]
        formula = rf"{symbol} = -\sum {a} {self.unit.latex} {a}"
        label = _("Entropy") if self.P.name == "P" else _("Entropy of {y}", y=self.P.name)
        return self._line(label, symbol, formula, self.P.entropy(self.unit), self.account.entropy)

    def cross_entropy(self) -> Worked:
        P, Q, book, symbol = self.P, self.Q, self.account, self.symbols[1]
        formula = rf"{symbol} = -\sum {P.name.lower()} {self.unit.latex} {Q.name.lower()}"
        numbers = -P.summed(-book.cross_terms, lambda k: P.share(k) * self.unit.log(Q.share(k)))
        return self._line(_("Cross-entropy"), symbol, formula, numbers, book.cross_entropy)

    def kl(self) -> Worked:
        P, Q = self.P.name, self.Q.name
        formula = rf"\mathrm{{KL}}({P}\|{Q}) = \sum {P.lower()} {self.unit.latex} \frac{{{P.lower()}}}{{{Q.lower()}}}"
        numbers = self.P.summed(self.account.kl_terms, self._kl_term)
        return self._line(self._kl_label, self.symbols[2], formula, numbers, self.account.kl)

    def gap(self) -> Worked:
        """KL as a difference."""
        own, cross, kl = self.symbols
        book = self.account
        numbers = operand(book.cross_entropy, self.cross_entropy) - operand(book.entropy, self.entropy)
        label = _("KL divergence") if self.P.name == "P" else self._kl_label
        return self._line(label, kl, f"{cross} - {own}", numbers, book.kl)

    @property
    def _kl_label(self) -> str:
        return _("Forward KL") if self.P.name == "P" else _("Reverse KL")

    def _kl_term(self, k: int) -> Expr:
        return self.P.share(k) * self.unit.log(self.P.ref(k) / self.Q.ref(k))

    def _line(self, label: str, symbol: str, formula: str, numbers: Expr, result: float) -> Worked:
        marks = [f"{symbol} {k}" for k in self.P.possible]
        return Worked(label, formula, numbers, result, unit=self.unit.name, marks=[*marks, *self.P.marks])
