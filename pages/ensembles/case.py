"""A point that is followed through every tree: the probe, or a typed case."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.trees.tree import Tree
from byhand.i18n import N_, _, fmt
from byhand.lab import Case, Problem
from byhand.lab.typed import UNSEEN, case_of, cells_of
from byhand.lab.worked import Mark

_TIE = 1e-12

CASE = Case("case", N_("New case"))

# What books call the givens that every booster takes.
NAMED = {
    "n_estimators": ("M", "T", "rounds", "trees", "iterations", "轮数", "迭代次数", "树的个数"),
    "learning_rate": ("η", "eta", "ν", "learning rate", "lr", "shrinkage", "学习率", "步长"),
    "case": ("new", "new case", "predict", "test", "新样本", "预测", "测试样本"),
}
NAMED_DEPTH = {"max_depth": ("depth", "max depth", "深度", "最大深度", "树深")}


@dataclass(frozen=True, eq=False)
class Followed:
    x: Floats  # NaN for a value that is blank, or a level that no training row has
    name: str
    told: tuple[str, ...] = ()  # sentences that introduce it
    marks: tuple[Mark, ...] = ()

    def leaf(self, tree: Tree, root: int = 0) -> int:
        return int(tree.apply(self.x[None], root)[0])

    def verdict(self, classes: Sequence[str], support: Floats) -> str:
        """From each class's votes or probability."""
        name = classes[int(support.argmax())]
        if np.isclose(support, support.max(), rtol=_TIE, atol=0).sum() > 1:
            return _("The classes tie at {point}, and “{name}” is taken.", point=self.name, name=name)
        return _("The prediction for {point} is “{name}”.", point=self.name, name=name)


def at_probe(problem: Problem, probe: Floats) -> Followed:
    told = _("The probe is at {place}.", place=place(problem, [fmt(value) for value in probe]))
    return Followed(probe, _("the probe"), (told,), ("probe",))


def typed_case(problem: Problem, text: str) -> Followed | None:
    if not any(cells_of(text)):
        return None
    x, spelt = case_of(problem, text, may_lack=True)
    x[(x == UNSEEN) & np.array([levels is not None for levels in problem.levels])] = np.nan
    told = [_("The new case has {place}.", place=place(problem, spelt))]
    if unknown := [name for name, value in zip(problem.features, x, strict=True) if np.isnan(value)]:
        told.append(
            _(
                "Its value is blank or unseen in {columns}. At a split on such a column it goes where blanks go.",
                columns=unknown,
            )
        )
    return Followed(x, _("the new case"), tuple(told))


def place(problem: Problem, values: list[str]) -> str:
    return _("{items}", items=[f"{name} = {value}" for name, value in zip(problem.features, values, strict=True)])
