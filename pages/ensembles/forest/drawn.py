"""What the views on one or two columns share: the forest on the data, and its answer at the probe."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Plot
from byhand.figures.ensembles import SumPlot
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted

from .fit import Forest
from .working import Member


def widened(problem: Problem) -> Problem:
    bounds = problem.bounds.copy()
    bounds[:-1] += np.diff(bounds[:-1]) * [-0.5, 0.5]
    return replace(problem, bounds=bounds)


def forest_plot(forest: Forest, view: Problem, m: int, probe: Floats, answers: Floats) -> Plot:
    model = forest.model
    plot = SumPlot(view, _("The forest: the average of trees 1 to {m}", m=m) if m > 1 else _("A forest of one tree"))
    plot.points()
    plot.model(model.link(plot.values(model.sum_, slice(m)), m), forest.classes, _("mean of the trees"))
    plot.probe_at(probe, answers[:m, 0].mean())
    return plot


def answer_lines(forest: Forest, probe: Floats, answers: Floats) -> list[Worked]:
    """The probe's vote, and then the mean, which is what predicts."""
    m, k = len(answers), int(answers.mean(axis=0).argmax())
    trees, marks = counted(m, _("The trees so far.")), [f"tree {t + 1}" for t in range(m)]

    def answer(t: int) -> Expr:
        return operand(answers[t, k], partial(Member(forest, t + 1).answer, probe, k))

    mean, numbers = answers[:, k].mean(), frac(long_sum(answers[:, k], answer, keep=3, marks=marks), trees)
    if forest.classes is None:
        return [Worked(_("Mean at the probe"), r"\frac1T \sum_t f_t(x)", numbers, mean, ask=True, marks=["probe"])]
    name, votes = forest.problem.classes[forest.classes[k]], np.flatnonzero(answers.argmax(axis=1) == k)
    what = _("The trees whose likeliest class at the probe is {name}.", name=name)
    voters = counted(len(votes), what, marks=[marks[t] for t in votes])
    return [
        Worked(_("Share of the votes for {name}", name=name), r"\frac{v}{T}", frac(voters, trees), len(votes) / m),
        Worked(
            _("Mean probability of {name}", name=name),
            r"\frac1T \sum_t p_t(x)",
            numbers,
            mean,
            ask=True,
            marks=["probe"],
        ),
    ]
