"""A new case, followed down a tree or any pruning of it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.engine.trees.rules import condition_of
from byhand.engine.trees.walk import Visits
from byhand.i18n import N_, _, fmt
from byhand.lab import Case, Problem, Worked
from byhand.lab.arithmetic import total
from byhand.lab.outline import Block, Tabulated
from byhand.lab.typed import UNSEEN, case_of, cells_of
from byhand.lazy import lazy

from .nodes import Nodes

CASE = Case("case", N_("A new case to follow down the tree"), advanced=True, rewinds=True)
CASE_NAMES = ("new", "new case", "query", "predict", "新样本", "测试样本", "预测")
NAMED = {"case": CASE_NAMES, "max_depth": ("depth", "max depth", "深度", "最大深度")}  # in the box, for any grower


class NewCase(NamedTuple):
    x: Floats  # NaN for a blank, and for a value that the table lacks
    texts: list[str]

    @classmethod
    def typed(cls, problem: Problem, text: str) -> "NewCase | None":
        if not any(cells_of(text)):
            return None
        x, texts = case_of(problem, text, may_lack=True)
        is_text = np.array([levels is not None for levels in problem.levels])
        return cls(np.where(is_text & (x == UNSEEN), np.nan, x), texts)

    @classmethod
    def at(cls, probe: Floats) -> "NewCase":
        return cls(probe, [*map(fmt, probe.tolist())])


@dataclass(frozen=True, eq=False)
class Followed:
    """`split` is always the mask of the nodes that are split. With no case, there is nothing to show."""

    nodes: Nodes
    case: NewCase | None

    def __bool__(self) -> bool:
        return self.case is not None

    def ends(self, split: Bools) -> list[int]:
        """Where it stops. C4.5 may share it among several leaves."""
        return list(self.nodes.ends(self._visits, split).node.tolist()) if self else []

    def answer(self, split: Bools) -> str:
        if not self.nodes.names.classes:
            return fmt(self._value(split)[0])
        return list(self.nodes.names.classes.values())[self._value(split).argmax()]

    def lines(self, split: Bools) -> list[Worked]:
        """Its prediction."""
        ends = self.ends(split)
        if len(ends) > 1:
            return [self._shared_line(split, int(self._value(split).argmax()))]
        return [self.nodes.prediction_line(end, _("The new case")) for end in ends]

    def blocks(self, split: Bools) -> list[Block]:
        """Each test that it meets, and its prediction."""
        if self.case is None:
            return []
        nodes, ends = self.nodes, self.ends(split)
        met = sorted({node for end in ends for node in nodes.tree.path(end) if split[node]})
        header = [_("node"), _("test"), _("the case has"), _("branch taken")]
        tests = [Tabulated(_("The new case's way down the tree"), header, [*map(self._test, met)])] if met else []
        lines = self.lines(split)
        if len(ends) > 1:
            lines = [self._shared_line(split, place) for place in range(len(nodes.names.classes))]
        cells = [f"{name} = {text}" for name, text in zip(nodes.names.features, self.case.texts, strict=True)]
        said = {"cells": cells, "target": nodes.cells.problem.target, "answer": self.answer(split)}
        return [*tests, *lines, _("For the new case ({cells}), the tree says {target} = {answer}.", **said)]

    @lazy
    def _visits(self) -> Visits:
        assert self.case
        return self.nodes.visits(self.case.x[None])

    def _value(self, split: Bools) -> Floats:
        ends = self.nodes.ends(self._visits, split)
        return np.asarray(ends.part @ self.nodes.tree.value[ends.node])

    def _shared_line(self, split: Bools, place: int) -> Worked:
        nodes, ends = self.nodes, self.ends(split)
        k, name = list(nodes.names.classes.items())[place]
        numbers = total(nodes.part(self._visits, 0, end, _("the new case")) * nodes.share(end, k) for end in ends)
        result, marks = self._value(split)[place], [*map(nodes.mark, ends)]
        return Worked(_("The new case"), r"P(\text{@k})", numbers, result, names={"k": name}, marks=marks)

    def _test(self, node: int) -> list[str]:
        assert self.case
        tree, names = self.nodes.tree, self.nodes.names
        column, taken = int(tree.feature[node]), np.intersect1d(tree.children(node), self._visits.node).tolist()
        test = names.features[column] if np.isnan(tree.threshold[node]) else names.question(tree, node)
        if not taken:
            way = _("none has this value, so this node answers")
        elif len(taken) > 1:
            way = _("all, in the shares of the training rows")
        else:
            way = names.condition(names.leading_to(tree, taken[0]), whole=True)
            if tree.missing[node] >= 0 and not self._meets(taken[0]):
                way = _("{branch}, which takes blank and unseen values", branch=way)
        return [self.nodes.where(node), f"{test}?", self.case.texts[column], way]

    def _meets(self, node: int) -> bool:
        assert self.case
        condition = condition_of(self.nodes.tree, node)
        x = self.case.x[condition.feature]
        return not np.isnan(x) and (condition.levels is None or x in condition.levels)
