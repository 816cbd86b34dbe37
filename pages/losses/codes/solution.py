"""Entropy, cross-entropy, KL and Huffman's code as they are handed in."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.figures.losses.codes import tree_plot
from byhand.i18n import N_, _
from byhand.lab import Panel, Worked
from byhand.lab.arithmetic import frac, total
from byhand.lab.brevity import short
from byhand.lab.outline import Block, Entry, Math, Outline, Section, Tabulated

from ..common.terms import UNITS, Distribution
from .working import Coding, Costs


def entropy_outline(costs: Costs, picture: Panel) -> Outline:
    sections = [*_shares(costs.P), Section(_("Entropy"), lambda: [*_account(costs, 1), picture])]
    return Outline(sections, lambda: [costs.entropy()], givens=[_givens(costs.P)], conventions=[costs.unit.convention])


def divergence_outline(costs: Costs, pictures: list[Panel]) -> Outline:
    def way(one: Costs, picture: Panel) -> Section:
        return Section(_("From {P} to {Q}", P=one.P.name, Q=one.Q.name), lambda: [*_account(one, 3), picture])

    def answer() -> list[Block]:
        return [line for one in ways for line in (one.entropy(), one.cross_entropy(), one.kl())]

    ways = (costs, costs.back)
    sections = [*_shares(costs.P, costs.Q), *map(way, ways, pictures)]
    conventions = [costs.unit.convention, _("H(P, Q) and KL(P‖Q) average over P, the first of the two.")]
    return Outline(sections, answer, givens=[_givens(costs.P, costs.Q)], conventions=conventions)


def huffman_outline(coding: Coding) -> Outline:
    P, code = coding.P, coding.code
    in_bits = Costs(P, P, UNITS["bits"])

    def words() -> Tabulated:
        rows: list[list[Entry]] = [[P.outcomes[k], P.ref(k), code.words[k], coding.length(k)] for k in P.possible]
        return Tabulated("", [_("outcome"), Math("p"), _("code word"), Math(r"\ell")], rows)

    def finished() -> list[Block]:
        tree = tree_plot(code, P.p, [short(name, 16) for name in P.outcomes], len(code.merges))
        if not code.merges:
            return [_("Only one outcome can happen, so no bits are needed."), words()]
        return [
            _("The code is complete: each word is read from the root, on the right, to its outcome."),
            tree,
            words(),
        ]

    def lengths() -> list[Block]:
        length, entropy = coding.mean_length(), in_bits.entropy()
        if not code.merges:
            return [length, entropy]
        efficiency = Worked(
            _("Efficiency"), r"\frac{H(P)}{L}", frac(entropy.ref, length.ref), entropy.result / length.result
        )
        return [length, entropy, efficiency, coding.bounds()]

    merges = (
        Section(_("Merge {step}", step=step), partial(_merge, coding, step)) for step in range(1, len(code.merges) + 1)
    )
    sections = [*_shares(P), *merges, Section(_("The code"), finished), Section(_("Mean length and entropy"), lengths)]
    conventions = [
        _("Of two groups that are merged, the likelier gets a 0. If they are equally likely, the earlier does."),
        _("Of equally likely groups, the earlier is merged first: outcomes in their order, then groups as made."),
        _("Another rule for ties may give other words, and always the same mean length."),
    ]
    if len(P.possible) < len(P.p):
        conventions.append(_("An outcome that never happens gets no word."))
    return Outline(
        sections,
        lambda: [words(), coding.mean_length(), in_bits.entropy()],
        givens=[_givens(P)],
        conventions=conventions,
    )


def whole_outline(coding: Coding, costs: Costs, picture: Panel) -> Outline:
    """The code for P, then the cost of believing Q."""
    code = huffman_outline(coding)
    account = Section(_("From {P} to {Q}", P="P", Q="Q"), lambda: [*_account(costs, 3), picture])
    return Outline(
        [*code.sections, *_shares(costs.Q), account],
        lambda: [*code.answer(), costs.cross_entropy(), costs.gap()],
        givens=[_givens(costs.P, costs.Q)],
        conventions=[costs.unit.convention, *code.conventions],
    )


def _givens(*given: Distribution) -> Tabulated:
    rows: list[list[Entry]] = [[name, *(one.given(k) for one in given)] for k, name in enumerate(given[0].outcomes)]
    return Tabulated("", [_("outcome"), *(Math(one.name) for one in given)], rows)


def _shares(*given: Distribution) -> list[Section]:
    def blocks(one: Distribution) -> list[Block]:
        rows: list[list[Entry]] = [[name, one.line(k)] for k, name in enumerate(one.outcomes)]
        return [one.total(), Tabulated("", [_("outcome"), Math(one.name.lower())], rows)]

    return [
        Section(_("{name} as probabilities", name=one.name), partial(blocks, one)) for one in given if not one.is_whole
    ]


def _account(costs: Costs, columns: int) -> list[Block]:
    """The first `columns` of the entropy, the cross-entropy and KL: every term, and then their sums."""
    P = costs.P
    terms = [costs.terms(k)[:columns] for k in P.possible]
    rows: list[list[Entry]] = [[P.outcomes[k], *lines] for k, lines in zip(P.possible, terms, strict=True)]
    blocks: list[Block] = [Tabulated("", [_("outcome"), *(Math(line.formula) for line in terms[0])], rows)]
    if never := [name for k, name in enumerate(P.outcomes) if k not in P.possible]:
        blocks.append(_("Under {P}, these never happen, and so add nothing: {names}.", P=P.name, names=never))
    if ruled_out := [P.outcomes[k] for k in np.flatnonzero(np.isinf(costs.account.cross_terms)).tolist()]:
        template = N_("{Q} gives probability 0 to what can happen under {P} ({names}), so the cost is ∞.")
        blocks.append(_(template, P=P.name, Q=costs.Q.name, names=ruled_out))
    wholes = [costs.entropy(), costs.cross_entropy(), costs.kl()][:columns]
    sums = [replace(whole, numbers=total(lines[j].ref for lines in terms)) for j, whole in enumerate(wholes)]
    if columns > 1:
        sums.append(replace(costs.gap(), label=_("As a check"), numbers=sums[1].ref - sums[0].ref))
    return [*blocks, *sums]


def _merge(coding: Coding, step: int) -> list[Block]:
    merge, most = coding.code.merges[step - 1], len(coding.P.p)
    waiting = sorted(merge.waiting, key=lambda group: (float(f"{group[1]:.12g}"), group[0]))
    rows: list[list[Entry]] = [[coding.group(node, most), weight] for node, weight in waiting]
    table = Tabulated(
        "", [_("group of outcomes"), _("probability")], rows, chosen=[(i, j) for i in (0, 1) for j in (0, 1)]
    )
    first, second = (coding.group(node, most) for node in merge.children)
    said = _("The two least likely groups are merged: {first} gets a 0, and {second} a 1.", first=first, second=second)
    return [table, said, coding.merge(step)]
