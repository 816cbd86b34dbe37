"""Each round's stump, its say, and the weights that it leaves for the next."""

import numpy as np

from byhand.engine.ensembles.adaboost import votes
from byhand.figures import Axis, Plot
from byhand.figures.ensembles import SumPlot
from byhand.figures.theme import ERROR, GREY, INK, MODEL
from byhand.figures.trees import Names
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import exp, frac, ln, num
from byhand.lab.brevity import long_sum

from ..common import FEW_ROWS, probe_of
from .controls import CONTROLS, EXAMPLE, NEEDS
from .fit import Fit, code, fit_of
from .rounds import book_notes, caption, vote_plot


def scene(problem: Problem, settings: Settings) -> Scene:
    fitted, probe = fit_of(problem, settings), probe_of(problem, settings)

    def frame(m: int) -> Frame:
        panels = [
            _stump_plot(problem, fitted, m),
            vote_plot(problem, fitted, m, probe),
            _weight_plot(problem, fitted, m),
        ]
        return Frame(panels, caption(problem, fitted, m), _round_lines(problem, fitted, m))

    layout = "aaaaabbbbb/" * 4 + "ccccwwwwww/ccccwwwwww/ccccwwwwww"
    return Scene(range(1, len(fitted.rounds) + 1), frame, layout=layout, notes=book_notes(problem, settings))


def _rule(problem: Problem, fitted: Fit, m: int) -> str:
    tree, names = fitted.rounds[m - 1].tree, Names.of(problem, fitted.model.classes_)
    if len(set(votes(tree)[tree.is_leaf])) == 1:
        return _("always {name}", name=names.answer(tree, 0))
    left, right = names.answer(tree, 1), names.answer(tree, 2)
    return _("{left} if {test}, else {right}", test=names.where(tree, 1), left=left, right=right)


def _stump_plot(problem: Problem, fitted: Fit, m: int) -> Plot:
    step, model = fitted.rounds[m - 1], fitted.model
    plot = SumPlot(problem, _("Stump {m}: {rule}", m=m, rule=_rule(problem, fitted, m)))
    if step.alpha:
        plot.shade_regions(model.classes_[plot.values(model.sum_, slice(m - 1, m)).argmax(axis=2)])
    plot.cuts(step.tree, width=2.5)
    # Area in proportion to weight, on one scale for all rounds.
    largest = min(38, 1.5 * plot.point_size * np.sqrt(fitted.heaviest * len(problem.y)))
    sizes = np.maximum(largest * np.sqrt(step.weights / fitted.heaviest), 3.5)
    plot.points(size=sizes, opacity=0.85 if step.counts is None else np.where(step.counts > 0, 0.9, 0.2))
    wrong = problem.shown[step.wrong[problem.shown]]
    x, y = plot.xy[wrong].T
    plot.markers(x, y, ERROR, _("misclassified"), symbol="circle-open", size=1.3 * sizes[wrong] + 2, under=True)
    return plot


def _weight_plot(problem: Problem, fitted: Fit, m: int) -> Plot:
    step, n = fitted.rounds[m - 1], len(problem.y)
    y = Axis(_("weight of the row"), (0, 1.2 * fitted.heaviest))
    if n <= FEW_ROWS:
        x = Axis(_("row number"), (-0.6, n - 0.4), ticks=[str(row + 1) for row in problem.rows])
        plot = Plot(_("Weights for the next round"), x, y)
        texts = [fmt(weight, 3 if n <= 10 else 2).removeprefix("0") for weight in step.updated]
        plot.bars(range(n), step.updated, [ERROR if wrong else GREY for wrong in step.wrong], text=texts)
    else:
        plot = Plot(_("Weights for the next round"), Axis(_("rows, heaviest first"), (0, n)), y)
        plot.line(
            np.arange(n + 1), np.sort(np.append(step.updated, step.updated.min()))[::-1], MODEL, "AdaBoost", shape="hv"
        )
    plot.hline(1 / n, INK, _("bagging: 1/{n} each", n=n))
    return plot


def _round_lines(problem: Problem, fitted: Fit, m: int) -> list[Worked]:
    model, step = fitted.model, fitted.rounds[m - 1]
    e, alpha, Z, K = step.error, step.alpha, step.normaliser, len(model.classes_)
    lines = [
        Worked(
            _("Weighted error, round {m}", m=m),
            r"e = \sum_{\text{@wrong}} w_i",
            long_sum(step.weights[step.wrong], keep=3),
            e,
            names={"wrong": _("misclassified")},
        )
    ]
    if step.stopped in ("chance", "perfect"):
        return lines
    formula, odds = r"\frac{1 - e}{e}", frac(1 - num(e), e)
    if K > 2:
        formula, odds = r"\frac{(K - 1)(1 - e)}{e}", frac((K - 1) * (1 - num(e)), e)
    rate, top = (1, "1") if model.learning_rate == 1 else (model.learning_rate, r"\eta")
    say = rf"\alpha = \frac{{{top}}}{{2}}\ln {formula}"
    label = _("Say of stump {m}", m=m)
    if len(problem.y) <= FEW_ROWS:  # a worksheet shows no stump, and ties can leave the choice open
        label = _("Say of stump {m} ({rule})", m=m, rule=_rule(problem, fitted, m))
    lines.append(Worked(label, say, frac(rate, 2) * ln(odds), alpha, ask=True))
    lines.append(
        Worked(
            _("Normaliser"),
            r"Z = e \cdot \exp(\alpha) + (1 - e) \cdot \exp({-\alpha})",
            e * exp(alpha) + (1 - num(e)) * exp(-alpha),
            Z,
        )
    )
    for rows, label, formula, power in (
        (step.wrong, _("New weight of a wrong row"), r"w \cdot \exp(\alpha) / Z", alpha),
        (~step.wrong, _("New weight of a right row"), r"w \cdot \exp({-\alpha}) / Z", -alpha),
    ):
        row = int((step.weights * rows).argmax())
        lines.append(Worked(label, formula, step.weights[row] * exp(power) / Z, step.updated[row]))
    return lines


VIEW = View(
    id="weights",
    title=N_("The weights"),
    question=N_("How does AdaBoost reweight the rows that each stump gets wrong?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=CONTROLS,
    tries=(
        Try(
            N_("Li Hang's example 8.1"),
            N_("The stumps cut at 2.5, 8.5 and 5.5. Each gets at least 3 rows wrong, and their vote gets none wrong."),
            {"n_estimators": 3, "criterion": "error"},
            data=DataChoice("lihang-adaboost"),
        ),
        Try(
            N_("Draw instead of weigh"),
            N_("The faint rows were not drawn in this round. On average they weigh less than the others."),
            {"weights": "resample"},
        ),
        Try(
            N_("Three classes, two leaves"),
            N_(
                "A stump can name only two of the three classes, yet the vote gets over 90% of the training rows right."
            ),
            data=DataChoice("blobs"),
        ),
    ),
    scene=scene,
    code=code,
    paper=Try(
        "",
        N_(
            "All rows start with equal weights that sum to 1, and e is the weight of those that the stump gets wrong. "
            "After each round, multiply their weights by exp(α) and the others by exp(−α), then rescale to sum to 1."
        ),
        {"n_estimators": 3, "criterion": "error"},
        data=DataChoice("paper-signs"),
    ),
)
