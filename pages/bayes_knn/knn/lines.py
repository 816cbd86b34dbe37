"""The worked numbers: the newest neighbour's distance, then the vote or the mean."""

from byhand.engine.arrays import Floats
from byhand.engine.neighbors import Neighborhood
from byhand.i18n import _, fmt
from byhand.lab import Problem, Settings, Worked
from byhand.lab.arithmetic import frac, maximum, num, sqrt, total
from byhand.lab.brevity import long_sum, short

from .sweep import Model, voted_on

_KEPT = 4  # terms of a long sum


def distance(problem: Problem, settings: Settings, near: Neighborhood, probe: Floats) -> Worked:
    """In the user's units. Standardising divides each difference by its column's standard deviation."""
    row = near.rows[-1]
    gaps = [num(x) - q for x, q in zip(problem.X[row], probe, strict=True)]
    gap = r"x_j - q_j"
    if problem.scaled:
        gaps, gap = [frac(g, sd) for g, sd in zip(gaps, problem.scaler.sd, strict=True)], r"\frac{x_j - q_j}{s_j}"
    if len(gaps) == 1:
        formula, numbers = rf"\left|{gap.replace('_j', '')}\right|", abs(gaps[0])
    elif settings.metric == "euclidean":
        formula, numbers = rf"\sqrt{{\sum \left({gap}\right)^2}}", sqrt(total(g**2 for g in gaps))
    elif settings.metric == "manhattan":
        formula, numbers = rf"\sum \left|{gap}\right|", total(map(abs, gaps))
    else:
        formula, numbers = rf"\max \left|{gap}\right|", maximum(*map(abs, gaps))
    label = _("Distance from ({q}) to neighbour {k}", q=", ".join(map(fmt, probe)), k=len(near.rows))
    return Worked(label, "d = " + formula, numbers, near.distances[-1], ask=problem.task == "classification")


def answer(problem: Problem, model: Model, near: Neighborhood) -> Worked:
    targets, weights, k = problem.y[near.rows], near.weights, len(near.rows)
    weighted = model.weights == "distance"
    if problem.task == "regression":
        label = _("Prediction with k = {k}", k=k)
        if not weighted:
            numbers = frac(long_sum(targets.astype(float), keep=_KEPT), k)
            return Worked(label, r"\frac{1}{k} \sum y_i", numbers, near.output[0], ask=True)
        above = long_sum(weights * targets, lambda i: num(weights[i]) * targets[i], _KEPT)
        numbers = frac(above, long_sum(weights, keep=_KEPT))
        return Worked(label, r"\frac{\sum w_i y_i}{\sum w_i}", numbers, near.output[0], ask=True)
    winner = voted_on(problem)[near.output.argmax()]
    label, agree = _("Vote for {name}", name=short(problem.classes[winner])), targets == winner
    if not weighted:
        return Worked(label, r"\frac{k_c}{k}", frac(int(agree.sum()), k), near.output.max())
    numbers = frac(long_sum(weights[agree], keep=_KEPT), weights.sum())
    return Worked(label, r"\frac{\sum_{y_i = c} w_i}{\sum w_i}", numbers, near.output.max())
