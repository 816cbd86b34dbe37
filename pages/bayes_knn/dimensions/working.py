"""The lines of one trial."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Ints
from byhand.i18n import N_, _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, operand, sqrt
from byhand.lab.brevity import folded_sum, long_sum
from byhand.lab.origins import counted, drawn, setting

from .trials import Trial, asked, noise_of, noise_sd


def worked(problem: Problem, now: Trial) -> list[Worked]:
    held, queries, rows = problem.held_out, asked(problem), len(problem.y)
    Q = held.count(queries, _("Held-out rows that are measured"))
    right = held.count(queries[now.is_right], _("Held-out rows that are classified correctly"))

    def over_queries(counts: Ints, template: str) -> Expr:
        def term(i: int) -> Expr:
            return counted(counts[i], lambda: _(template, row=held.name(queries[i]), n=int(counts[i])))

        return folded_sum(np.asarray(counts), term, "")

    checked = over_queries(now.cost.checked, N_("Rows that the tree checks for held-out row {row}: {n}."))
    found = over_queries(now.cost.found, N_("True neighbours of held-out row {row} that the early stop finds: {n}."))
    lines = [
        _share(_("Accuracy"), _("correct"), _("queries"), frac(right, Q), now.right / now.queries, "accuracy"),
        _share(
            _("KD-tree"),
            _("rows checked"),
            _("queries × rows"),
            frac(checked, Q * problem.cells.n),
            now.checked / (now.queries * rows),
            "checked",
        ),
        _share(
            _("Stopping early"),
            _("neighbours found"),
            _("queries × k"),
            frac(found, Q * setting("n_neighbors", now.k)),
            now.found / (now.queries * now.k),
            "found",
        ),
    ]
    low, high = now.distances.min(), now.distances.max()
    if not high:
        return lines
    nearest = operand(low, lambda: _distance(problem, now, int(now.distances.argmin()), "nearest"))
    farthest = operand(high, lambda: _distance(problem, now, int(now.distances.argmax()), "farthest"))
    numbers = frac(nearest, farthest)
    own = _share(_("This query"), _("nearest"), _("farthest"), numbers, low / high, "nearest", "farthest")
    return [replace(own, ask=True), *lines]


def _share(label: str, part: str, whole: str, numbers: Expr, share: float, *marks: str) -> Worked:
    """The formula is in words, since these ratios have no usual symbols."""
    formula = r"\frac{\text{@part}}{\text{@whole}}"
    return Worked(label, formula, numbers, share, names={"part": part, "whole": whole}, marks=marks)


def _distance(problem: Problem, now: Trial, i: int, mark: str) -> Worked:
    """From the first query to training row i, over the real columns and then the noise."""
    cells, held, real = problem.cells, problem.held_out, len(problem.features)
    own, other = noise_of(problem, now.added)[[i, len(problem.y)]]
    gaps = np.append(problem.Z[i] - problem.Z_test[0], own - other)

    def noise(value: float, j: int, row: str) -> Expr:
        template = N_("Noise column {j} of row {row}: a normal draw with standard deviation {sd}, from seed 0.")
        return drawn(value, lambda: _(template, j=j + 1, row=row, sd=noise_sd(problem)))

    def square(j: int) -> Expr:
        if j < real:
            return (cells.z(i, j) - held.z(0, j)) ** 2
        return (noise(own[j - real], j - real, cells.name(i)) - noise(other[j - real], j - real, held.name(0))) ** 2

    label = _("From held-out row {first} to row {row}", first=held.name(0), row=cells.name(i))
    return Worked(
        label, r"d = \sqrt{\sum (x_j - q_j)^2}", sqrt(long_sum(gaps**2, square)), now.distances[i], marks=[mark]
    )
