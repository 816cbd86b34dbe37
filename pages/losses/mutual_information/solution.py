"""Mutual information as it is handed in: the margins, each entropy, and the same number as a KL."""

from collections.abc import Sequence
from dataclasses import replace

from byhand.i18n import N_, _
from byhand.lab import Givens, Method, Panel, Worked
from byhand.lab.brevity import long_sum
from byhand.lab.outline import Block, Entry, Math, Outline, Section, Tabulated
from byhand.lab.typed import csv_line

from ..common.terms import Distribution
from .controls import JOINT, X_NAMES, Y_NAMES
from .working import Joint


def _read(givens: Givens) -> dict[str, str]:
    names = {X_NAMES.name: csv_line(givens.list_names), Y_NAMES.name: csv_line(givens.labels)}
    return {JOINT.name: JOINT.format(givens.numbers), **names}


METHOD = Method(
    id="mutual-information",
    title=N_("Mutual information"),
    hint=N_("Type the joint table: one line of numbers for each value of X."),
    example="1/4, 1/8\n1/8, 1/2",
    takes="lists",
    asks=("unit",),
    read=_read,
)


def outline(joint: Joint, pictures: Sequence[Panel]) -> Outline:
    xs, ys = range(len(joint.x_values)), range(len(joint.y_values))

    def margin(name: str, symbol: str, shares: Distribution, totals: list[Worked]) -> Tabulated:
        rows: list[list[Entry]] = [[value, line] for value, line in zip(shares.outcomes, totals, strict=True)]
        if shares.is_whole:
            return Tabulated("", [name, Math(symbol)], rows)
        return Tabulated(
            "", [name, _("its total"), Math(symbol)], [[*row, shares.line(k)] for k, row in enumerate(rows)]
        )

    def margins() -> list[Block]:
        return [
            margin(joint.x, "p(x)", joint.px, [joint.row(k).total() for k in xs]),
            margin(joint.y, "p(y)", joint.py, [joint.column(m).total() for m in ys]),
        ]

    def conditional() -> list[Block]:
        shares: list[list[Entry]] = [[joint.x_values[k], *map(joint.row(k).line, ys)] for k in xs]
        table = Tabulated(_("Y within each value of X"), [Math(r"p(y \mid x)"), *joint.y_values], shares)
        return [table, pictures[0], *map(joint.row_entropy, xs), joint.conditional()]

    def other_way() -> Worked:
        both, own = joint.joint_entropy(), joint.entropy()
        label, formula = _("Conditional entropy the other way"), "H(X|Y) = H(X, Y) - H(Y)"
        return Worked(label, formula, both.ref - own.ref, both.result - own.result, unit=joint.unit.name)

    def as_kl() -> list[Block]:
        cells, book, whole = joint.pxy, joint.found.against_product, joint.kl(keep=3)
        terms = [
            Worked(_("{name} in {sum}", name=cells.outcomes[c], sum="KL"), "", joint.kl_term(c), book.kl_terms[c])
            for c in cells.possible
        ]
        rows: list[list[Entry]] = [
            [cells.outcomes[c], cells.line(c), joint.product(c), term]
            for c, term in zip(cells.possible, terms, strict=True)
        ]
        header = [Math("(x, y)"), Math("p(x, y)"), Math(r"p(x)\,p(y)"), Math(whole.formula.removeprefix(r"\sum "))]
        added = long_sum(book.kl_terms[cells.possible], lambda i: terms[i].ref)
        return [Tabulated("", header, rows), replace(whole, numbers=added)]

    sections = [
        Section(_("Marginal distributions"), margins),
        Section(_("Entropies"), lambda: [joint.entropy_of_x(), joint.entropy(), joint.joint_entropy()]),
        Section(_("Conditional entropy"), lambda: [*conditional(), other_way()]),
        Section(_("Mutual information"), lambda: [joint.information(), pictures[1]]),
        Section(_("The same number as a KL divergence"), as_kl),
    ]
    given: list[list[Entry]] = [[joint.x_values[k], *(joint.cell(k, m) for m in ys)] for k in xs]
    return Outline(
        sections,
        lambda: [joint.entropy(), joint.conditional(), joint.information()],
        givens=[Tabulated("", [f"{joint.x} \\ {joint.y}", *joint.y_values], given)],
        conventions=[joint.unit.convention, _("X runs down the rows, and Y along the columns.")],
    )
