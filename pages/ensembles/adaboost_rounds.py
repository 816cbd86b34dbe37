"""The `adaboost` lab's scene: each round's weights, stump and vote."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.ensembles import AdaBoostClassifier
from byhand.engine.ensembles.adaboost import RoundStep, votes
from byhand.engine.trees.cart import DecisionTreeClassifier
from byhand.figures import Axis, Plot
from byhand.figures.ensembles import SumPlot, progress_plot
from byhand.figures.theme import ERROR, GREY, HELD_OUT, INK, MODEL, TRAINING
from byhand.figures.trees import Names
from byhand.i18n import _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Worked
from byhand.lab.arithmetic import exp, frac, ln, num
from byhand.lab.brevity import long_sum

from .common import FEW_ROWS, picked, probe_of


@dataclass(frozen=True, eq=False)
class Fit:
    model: AdaBoostClassifier
    rounds: list[RoundStep]
    mistakes: Ints  # of the vote after each round, on the training rows
    held: Floats  # its error rate on the held-out rows
    heaviest: float


def parameters(settings: Settings) -> dict[str, Any]:
    return picked(settings, "n_estimators", "learning_rate") | {"random_state": 0}


def fit(problem: Problem, settings: Settings) -> Fit:
    stump = DecisionTreeClassifier(settings.criterion, max_depth=1)
    model = AdaBoostClassifier(stump, **parameters(settings), resample=settings.weights == "resample")
    rounds = list(model.steps(problem.X, problem.y))
    wrong, wrong_held = (
        model.classes_[model.sum_.staged(X)[1:].argmax(axis=2)] != y
        for X, y in ((problem.X, problem.y), (problem.X_test, problem.y_test))
    )
    heaviest = max(float(max(step.weights.max(), step.updated.max())) for step in rounds)
    return Fit(model, rounds, wrong.sum(axis=1), wrong_held.mean(axis=1) if wrong_held.size else np.empty(0), heaviest)


def scene(problem: Problem, settings: Settings) -> Scene:
    key = ("adaboost", settings.criterion, settings.weights, *parameters(settings).values())
    fitted, probe = problem.cached(key, lambda: fit(problem, settings)), probe_of(problem, settings)

    def frame(m: int) -> Frame:
        vote = _vote_plot(problem, fitted, m, probe)
        if settings.mode == "vote":
            worked = _vote_lines(problem, fitted, m, probe)
            return Frame(
                [vote, _error_plot(problem, fitted, m)], _caption(problem, fitted, m), worked, layout="ab/ab/ab/ww"
            )
        panels = [_stump_plot(problem, fitted, m), vote, _weight_plot(problem, fitted, m)]
        return Frame(panels, _caption(problem, fitted, m), _round_lines(problem, fitted, m))

    notes = []
    if problem.dataset == "lihang-adaboost" and (settings.weights, settings.learning_rate) == ("reweight", 1):
        notes.append(
            _(
                "The book rounds the weights, so it prints e = 0.1820 and α = 0.7514 in round 3. Exactly, they are "
                "2/11 and 0.7520."
            )
        )
    layout = "aaaaabbbbb/" * 4 + "ccccwwwwww/ccccwwwwww/ccccwwwwww"
    return Scene(range(1, len(fitted.rounds) + 1), frame, layout=layout, notes=notes)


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


def _vote_plot(problem: Problem, fitted: Fit, m: int, probe: Floats) -> Plot:
    model, plot = fitted.model, SumPlot(problem, _("The vote after round {m}", m=m))
    cast = plot.values(model.sum_, slice(m)).round(10)  # so that rounding cannot speckle a tied region
    plot.shade_regions(np.where(cast.any(axis=2), model.classes_[cast.argmax(axis=2)], -1))
    plot.points()
    plot.held_out()
    plot.probe_at(probe, 0)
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


def _error_plot(problem: Problem, fitted: Fit, m: int) -> Plot:
    curves = [(_("training"), TRAINING, fitted.mistakes / len(problem.y)), (_("held out"), HELD_OUT, fitted.held)]
    curves.append((_("each stump's e"), GREY, fitted.model.estimator_errors_))
    if len(fitted.model.classes_) == 2:
        curves.append((_("the bound"), MODEL, _bounds(fitted)))
    return progress_plot(_("Weak stumps, a strong vote"), _("boosting round"), _("error rate"), curves, m)


def _bounds(fitted: Fit) -> Floats:
    return np.cumprod([step.normaliser for step in fitted.rounds], dtype=np.float64)


def _caption(problem: Problem, fitted: Fit, m: int) -> str:
    step, n = fitted.rounds[m - 1], len(problem.y)
    if step.stopped == "chance":
        return _(
            "Stump {m} has error {e}, no better than chance. It gets no say, and boosting stops.", m=m, e=step.error
        )
    if step.stopped == "perfect":
        return _(
            "Stump {m} makes no mistake. Its α would be infinite, so it gets {alpha}, enough to decide alone, and "
            "boosting stops.",
            m=m,
            alpha=step.alpha,
        )
    values = {"m": m, "k": int(step.wrong.sum()), "n": n, "left": fitted.mistakes[m - 1]}
    if step.counts is None:
        return _("Of {n} training rows, stump {m} gets {k} wrong, and the vote so far gets {left} wrong.", **values)
    drawn = np.count_nonzero(step.counts)
    return _(
        "The draw took {drawn} of the {n} rows. Stump {m} gets {k} of all rows wrong, and the vote so far {left}.",
        drawn=drawn,
        **values,
    )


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


def _vote_lines(problem: Problem, fitted: Fit, m: int, probe: Floats) -> list[Worked]:
    model = fitted.model
    terms = model.sum_.terms(probe[None], slice(m))[:, 0]
    lines = [
        Worked(
            _("Votes for {name} at the probe", name=problem.classes[model.classes_[k]]),
            r"\sum_{G_m(x) = k} \alpha_m",
            long_sum(terms[terms[:, k] > 0, k], keep=5),
            terms[:, k].sum(),
            ask=place == 0,
        )
        for place, k in enumerate(np.argsort(-terms.sum(axis=0), kind="stable")[:3])
    ]
    if len(model.classes_) == 2:
        bounds, Z = _bounds(fitted), fitted.rounds[m - 1].normaliser
        lines.append(
            Worked(
                _("Bound on the training error"),
                r"\prod_m Z_m",
                num(bounds[m - 2]) * Z if m > 1 else None,
                bounds[m - 1],
            )
        )
    return lines
