"""ID3 and C4.5 as they are handed in: at each node, every column's branches, entropies, gain and ratio."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.trees import C45Classifier
from byhand.engine.trees.gains import TIE
from byhand.engine.trees.multiway import MultiwayTree
from byhand.engine.trees.quinlan import NodeStep
from byhand.engine.trees.rules import Condition
from byhand.engine.trees.tree import midpoints
from byhand.i18n import N_, _, fmt
from byhand.lab import Worked
from byhand.lab.arithmetic import frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted
from byhand.lab.outline import Block, Entry, Math, Tabulated

from . import written
from .nodes import Nodes
from .parting import BLANK, Parting

_MOST_CLASSES = 6  # that get a column each


@dataclass(frozen=True, eq=False)
class Scoring:
    """The columns at the node of one step."""

    nodes: Nodes
    step: NodeStep

    @property
    def by_ratio(self) -> bool:
        return isinstance(self.nodes.model, C45Classifier)

    def parting(self, column: int) -> Parting:
        threshold = float(self.step.gains.threshold[column])
        parting = self._by_value(column) if np.isnan(threshold) else self._at(column, threshold)
        return self.nodes.as_drawn(self.step.node, parting) if column == self.step.column else parting

    def blocks(self) -> list[Block]:
        nodes, step, found = self.nodes, self.step, self.step.gains
        scores = {j: (found.ratio if self.by_ratio else found.gain)[j] for j in np.flatnonzero(found.usable).tolist()}
        columns, left_out = written.columns_worked(scores, step.column)
        blocks: list[Block] = [written.rows_of(nodes, step.node), nodes.measure.line(nodes.group(step.node)), *left_out]
        if unusable := [nodes.names.features[j] for j in np.flatnonzero(~found.usable).tolist()]:
            blocks.append(_("Columns that cannot part these rows: {columns}.", columns=unusable))
        summary: list[list[Entry]] = []
        for parting in map(self.parting, columns):
            results = [parting.gain_line()]
            if self.by_ratio:
                results += [parting.split_information_line(), parting.ratio_line()]
            blocks += [*self._branches(parting), parting.remainder_line(), *results]
            summary.append([parting.name, *(line.ref for line in results)])
            if not step.eligible[parting.column]:
                summary[-1][-1] = f"({fmt(results[-1].result)})"
        header = [_("column"), _("gain"), *([_("split information"), _("gain ratio")] if self.by_ratio else [])]
        chosen = [(columns.index(step.column), len(header) - 1)]
        return [*blocks, Tabulated(_("The columns compared"), header, summary, chosen=chosen), *self._verdict()]

    def _by_value(self, column: int) -> Parting:
        """To ID3 a blank is one more value."""
        group, names = self.nodes.group(self.step.node), self.nodes.names
        x, levels = group.x(column), self.nodes.cells.problem.levels[column]
        values, taken = np.unique(x, return_inverse=True)

        def test(branch: int) -> str:
            value = values[branch]
            text = _("blank") if np.isnan(value) else levels[int(value)] if levels else f"{value:.14g}"
            return f"{names.features[column]} = {text}"

        taken = np.where(np.isnan(x), BLANK, taken) if self.by_ratio else taken
        return Parting(group, self.nodes.measure, column, taken, test)

    def _at(self, column: int, threshold: float) -> Parting:
        nodes, left = self.nodes, Condition(column, high=threshold)
        return Parting.in_two(nodes.group(self.step.node), nodes.measure, nodes.names, left, blanks=False)

    def _branches(self, parting: Parting) -> list[Block]:
        nodes, column = self.nodes, self.nodes.names.features[parting.column]
        known: list[Block] = []
        if parting.known is not parting.node:
            known = [_("“{column}” is scored on the rows that have it.", column=column), parting.before_line()]
        if parting.is_binary:
            return [*known, *self._thresholds(parting)]
        classes = nodes.names.classes if len(nodes.names.classes) <= _MOST_CLASSES else {}

        def row(b: int) -> list[Entry]:
            branch = parting.branch(b)
            counts = [branch.of_class(k).size for k in classes]
            return [parting.test(b), branch.listed, branch.size, *counts, parting.branch_line(b)]

        header: list[Entry] = [_("branch"), _("rows"), Math("|D_v|"), *classes.values(), Math("H(D_v)")]
        return [*known, written.capped(column, header, range(len(parting.totals)), row)]

    def _thresholds(self, best: Parting) -> list[Block]:
        assert isinstance(self.nodes.model, MultiwayTree)
        column, least = best.column, self.nodes.model.min_cases - 1e-9
        values, places = np.unique(best.known.x(column), return_inverse=True)
        below = np.bincount(places, best.known.weights).cumsum()
        thresholds = midpoints(values[:-1], values[1:])[np.minimum(below, below[-1] - below)[:-1] >= least]
        at = int(np.abs(thresholds - self.step.gains.threshold[column]).argmin())
        shown, folded = written.candidates_worked(self.nodes, len(thresholds), at)
        partings = [self._at(column, float(thresholds[i])) for i in shown]
        title = self.nodes.names.features[column]
        table = written.binary_table(self.nodes, title, partings, at - shown.start, gain=True)
        return [table, *folded, _("“{test}” gains most, so it stands for this column.", test=best.name)]

    def _average_line(self) -> Worked:
        found = self.step.gains
        columns = np.flatnonzero(found.usable).tolist()
        gains = found.gain[columns] * self.nodes.measure.per_bit
        every = long_sum(gains, lambda m: operand(gains[m], lambda: self.parting(columns[m]).gain_line()))
        count = counted(len(columns), _("Columns that can part these rows: {n}.", n=len(columns)))
        return Worked(_("Average gain"), r"\bar g", frac(every, count), gains.mean())

    def _verdict(self) -> list[Block]:
        step, features = self.step, self.nodes.names.features
        blocks: list[Block] = []
        if getattr(self.nodes.model, "average_gain", False):
            blocks.append(self._average_line())
            if out := [features[j] for j in np.flatnonzero(step.gains.usable & ~step.eligible).tolist()]:
                blocks.append(_("Out of the running, with a gain below that: {columns}.", columns=out))
        winner = self.parting(step.column).name
        said = {"column": winner, "score": _("gain ratio") if self.by_ratio else _("gain")}
        if len(step.best) > 1:
            template = N_("{columns} tie for the greatest {score}. The node is split on the first, “{column}”.")
            blocks.append(_(template, columns=[f"“{features[j]}”" for j in step.best], **said))
        else:
            blocks.append(_("“{column}” has the greatest {score}, so the node is split on it.", **said))
        if step.gains.gain[step.column] <= TIE:
            blocks.append(_("It gains nothing, but a split below it may."))
        return blocks


def conventions(nodes: Nodes) -> list[str]:
    model, levels = nodes.model, nodes.cells.problem.levels
    assert isinstance(model, MultiwayTree)
    has_blanks = np.isnan(nodes.cells.X).any()
    said = [_("Logarithms are to base {base}, and 0 log 0 counts as 0.", base=nodes.measure.base)]
    if isinstance(model, C45Classifier):
        said.append(_("C4.5 splits a node on the column with the greatest gain ratio."))
        if model.average_gain:
            said.append(_("Only columns whose information gain is at least the average compete on gain ratio."))
        if None in levels:
            said.append(_("A column of numbers is cut at the midpoint of greatest gain, and of tied ones the lowest."))
        if has_blanks:
            said.append(
                _(
                    "A column's gain is taken on the rows that have it, and scaled by their share ρ. Its blanks are "
                    "one more branch in the split information, and go down every branch with a part of their weight."
                )
            )
    else:
        said.append(_("ID3 splits a node on the column with the greatest information gain."))
        if has_blanks:
            said.append(_("A blank counts as one more value."))
    said += [_("Of tied columns, the first wins."), written.leaf_convention(nodes)]
    return said + written.limit_conventions(model.max_depth, model.min_cases, nodes)
