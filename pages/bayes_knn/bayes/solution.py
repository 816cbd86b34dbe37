"""Naive Bayes as it is handed in: the priors, every conditional probability, the products and the posteriors."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from byhand.engine.bayes import Bell, Frequencies
from byhand.i18n import N_, _
from byhand.lab import Method, Panel
from byhand.lab.outline import Block, Entry, Math, Outline, Section, Tabulated

from ..wording import NEW_CASE, SMOOTHING, verdict
from .account import Account, value_name
from .working import Working

_MOST_LEVELS = 30
_MOST_CLASSES = 8  # of more, only the likeliest are written out
_MOST_FACTORS = 40

METHODS = (
    Method(
        id="naive-bayes",
        title=N_("Naive Bayes, by counting"),
        hint=N_("Type the table, with the class in its last column. You can add the new case and the smoothing α."),
        example=N_("""outlook, wind, play
sunny, weak, no
sunny, strong, no
cloudy, weak, yes
rainy, weak, yes
rainy, strong, no
cloudy, strong, yes
sunny, weak, yes
new = (sunny, strong)"""),
        settings={"alpha": 0.0, "whole_numbers": True},
        asks=("query", "alpha", "smooth_prior", "whole_numbers", "variance"),
        named={"query": NEW_CASE, "alpha": SMOOTHING},
    ),
    Method(
        id="gaussian-bayes",
        title=N_("Naive Bayes, with bell curves"),
        hint=N_("Type the table, with the class in its last column. Numbers get bell curves, and text is counted."),
        example=N_("""length, width, kind
4, 2, A
5, 4, A
6, 3, A
6, 5, B
8, 4, B
10, 6, B
new = (6, 4)"""),
        settings={"alpha": 0.0, "few_values": False},
        asks=("query", "variance", "few_values", "alpha", "smooth_prior"),
        named={"query": NEW_CASE, "alpha": SMOOTHING},
    ),
)


def outline(working: Working, picture: Panel) -> Outline:
    account = working.account
    problem, count = account.problem, len(account.model.classes_)
    classes = range(count) if count <= _MOST_CLASSES else account.shown

    def priors() -> list[Block]:
        rows: list[list[Entry]] = [[account.name(k), working.size(k), working.prior(k)] for k in range(count)]
        return [Tabulated("", [problem.target, Math("N_c"), Math(working.prior(0).formula)], rows)]

    def products() -> list[Block]:
        steps = working.steps[:_MOST_FACTORS]
        densities = [working.factor(k, step) for step in steps if not account.counted(0, step) for k in classes]
        rows: list[list[Entry]] = [
            [account.condition(step) if step else _("Prior"), *(working.factor_value(k, step) for k in classes)]
            for step in steps
        ]
        table = Tabulated(_("The factors, class by class"), [problem.target, *map(account.name, classes)], rows)
        return [_case(account), *densities, table, *map(working.score, classes), picture]

    def posteriors() -> list[Block]:
        if account.impossible:
            return [account.caption(account.last)]
        return [_("Each product is divided by the sum of all the products."), *map(working.posterior, classes)]

    def answer() -> list[Block]:
        if account.impossible:
            return [_case(account), account.caption(account.last)]
        names = [account.name(k) for k in range(count)]
        said = verdict(names, account.posteriors[:, -1])
        return [_case(account), *map(working.score, classes), said, working.posterior(account.ranking[0])]

    columns = (
        Section(_("{column} within each class", column=name), partial(_column, working, classes, j))
        for j, name in enumerate(problem.features)
    )
    sections = [
        Section(_("Priors"), priors),
        *columns,
        Section(_("Products"), products),
        Section(_("Posteriors"), posteriors),
    ]
    return Outline(sections, answer, conventions=_conventions(account))


def _case(account: Account) -> str:
    values = [account.condition(step) for step in range(1, account.last)]
    if account.query.row is None:
        return _("The new case has {values}.", values=values)
    row = account.problem.cells.name(account.query.row)
    return _("No new case is given, so row {row} is classified. It has {values}.", row=row, values=values)


def _column(working: Working, classes: Sequence[int], j: int) -> list[Block]:
    account = working.account
    problem, factor = account.problem, account.model.factors_[j]
    if isinstance(factor, Bell):
        if factor.constant:
            return [account.left_out(j + 1)]
        return [line(k, j) for k in classes for line in (working.mean, working.variance, working.sd)]
    asked = account.level(j + 1)
    weight = np.where(np.arange(len(factor.levels)) == asked, np.inf, factor.counts.sum(axis=0))
    levels = np.sort(np.argsort(-weight, kind="stable")[:_MOST_LEVELS]).tolist()
    rows: list[list[Entry]] = [
        [value_name(problem, j, factor.levels[level]), *(working.frequency(k, j, level) for k in classes)]
        for level in levels
    ]
    header = [Math(r"P(v \mid \text{@c})", {"c": account.name(k)}) for k in classes]
    chosen = [(place, 0) for place, level in enumerate(levels) if level == asked]
    blocks: list[Block] = [Tabulated("", [problem.features[j], *header], rows, chosen=chosen)]
    if len(levels) < len(factor.levels):
        blocks.append(_("Rarer values that are not written out: {n}.", n=len(factor.levels) - len(levels)))
    return blocks


def _conventions(account: Account) -> list[str]:
    model = account.model
    tables = [factor for factor in model.factors_ if isinstance(factor, Frequencies)]
    said = [_("Within a class, the columns are taken to be independent.")]
    if tables and tables[0].alpha:
        template = N_("α = {alpha} is added to every count, and Sα to the class's size, for a column with S values.")
        said.append(_(template, alpha=tables[0].alpha))
    elif tables:
        said.append(_("Counts are not smoothed, so a count of 0 rules its class out."))
    if model.prior_.alpha:
        said.append(_("The prior is smoothed: α = {alpha} is added to each class's size.", alpha=model.prior_.alpha))
    else:
        said.append(_("The prior is each class's share of the rows, with no smoothing."))
    if len(tables) < len(model.factors_):
        template = N_("A numeric column is normal within each class, and its variance divides by {n}.")
        said.append(_(template, n="n − 1" if model.ddof else "n"))
        said.append(
            _("So that no σ is 0, ε = 10⁻⁹ of the whole column's variance is added. It is written where it shows.")
        )
    return [*said, _("A tie goes to the first class.")]
