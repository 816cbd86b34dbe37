"""Three or more classes: a score for each, and the softmax of them, as Newton's method fits it."""

import numpy as np

from byhand.engine.arrays import Floats, Labels
from byhand.engine.svm import LogisticRegression, LogisticStep
from byhand.engine.svm.logistic import probabilities
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.theme import class_color
from byhand.i18n import N_, _, fmt
from byhand.lab import SCALE, DataChoice, Frame, Needs, Problem, Scene, Settings, View, Worked, probe_control
from byhand.lab.arithmetic import Expr, exp, frac, num, operand
from byhand.lab.brevity import short
from byhand.lab.counters import ITERATION
from byhand.lab.origins import solved

from .. import algorithms
from ..common import probe_place, scale_notes, with_stop
from ..working import Linear, abridged, placed_point
from .controls import PENALTY
from .scripts import fit_script

_MOST_BARS = 6
_SHARES = {0: "0", 0.5: "0.5", 1: "1"}
_LARGEST_SCORE = 300


def scene(problem: Problem, settings: Settings) -> Scene:
    def fit() -> tuple[LogisticRegression, list[LogisticStep]]:
        model = LogisticRegression(C=settings.C)
        return model, list(model.steps(problem.Z, problem.y))

    model, steps = problem.cached(("softmax", settings.C), fit)
    at = probe_place(
        problem, settings.probe, problem.X[np.abs(model.predict_proba(problem.Z).max(axis=1) - 0.65).argmin()]
    )
    z, classes = problem.scaler.apply(at), model.classes_
    shown = np.sort(np.argsort(-model.predict_proba([z])[0])[:_MOST_BARS])
    probe = placed_point(problem, "probe", at, _("the probe"))

    def frame(number: int) -> Frame:
        theta = steps[number].theta
        theta = np.vstack([np.zeros(3), theta]) if len(theta) == 1 else theta  # a sigmoid is a softmax of 0 and s
        plot = DataPlot(problem, _("The likeliest class"))
        xs, ys = (along[::2] for along in plot.model_grid)
        w1, w2, b = theta.T[:, :, None, None]
        plot.xs, plot.ys = plot.xs[::2], plot.ys[::2]  # smooth shading needs no finer grid
        plot.shade_classes(probabilities(w1 * xs + w2 * ys[:, None] + b), classes.tolist())
        plot.points()
        plot.probe(at)
        scores = theta[:, :2] @ z + theta[:, 2]
        p, top = probabilities(scores[:, None])[0], int(scores.argmax())

        def score_line(k: int) -> Worked:
            name = problem.classes[classes[k]]
            how = _("Newton's method has this weight for {name} at step {k}. It starts from 0.", name=name, k=number)
            is_fixed = k == 0 and len(classes) == 2
            *w, b = (num(0) if is_fixed else solved(value, how, step=number) for value in theta[k])
            numbers, marks = Linear(w, b).score(probe), ["probe", f"class {classes[k]}"]
            return Worked(_("Score of {name}", name=name), r"s_k = w_k^\top x + b_k", numbers, scores[k], marks=marks)

        is_shifted = abs(scores[top]) > _LARGEST_SCORE

        def power(k: int) -> Expr:
            score = operand(scores[k], lambda: score_line(k))
            return exp(score - score_line(top).ref if is_shifted else score)

        share = frac(power(top), abridged(np.exp(scores - scores[top] * is_shifted), power, most=2))
        label, marks = _("Probability of {name}", name=problem.classes[classes[top]]), [f"class {classes[top]}"]
        worked = [
            score_line(top),
            Worked(label, r"\frac{e^{s_k}}{\sum_j e^{s_j}}", share, p[top], ask=True, marks=marks),
        ]
        caption = _(
            "After Newton step {k}, the mean loss is {loss}, and the probe's {K} probabilities add up to 1.",
            k=number,
            loss=steps[number].loss,
            K=len(p),
        )
        bars = _bars(problem, classes[shown], scores[shown], p[shown])
        return Frame([plot, bars], with_stop(caption, model) if steps[number].stop else caption, worked)

    notes = [_("With two classes, softmax is the sigmoid: the first class's score is fixed at 0.")] * (
        len(classes) == 2
    )
    return Scene(range(len(steps)), frame, counter=ITERATION, notes=notes + scale_notes(problem))


def _bars(problem: Problem, classes: Labels, scores: Floats, p: Floats) -> Plot:
    names = Axis("", (-0.6, len(p) - 0.4), ticks=[short(problem.classes[k], 14) for k in classes])
    plot = Plot(_("At the probe: score s, and probability p"), names, Axis(_("probability"), (0, 1.3), ticks=_SHARES))
    texts = [f"s = {fmt(score, 3)}\np = {share:.3f}" for score, share in zip(scores, p, strict=True)]
    plot.bars(
        np.arange(len(p)), p, [class_color(k) for k in classes], text=texts, marks=[f"class {k}" for k in classes]
    )
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return fit_script(settings)


VIEW = View(
    id="softmax",
    title=N_("Softmax"),
    question=N_("How does softmax turn a score for each class into probabilities?"),
    needs=Needs(task="classification"),
    default_data=DataChoice("blobs"),
    controls=(PENALTY, SCALE, probe_control()),
    scene=scene,
    code=code,
    algorithm=algorithms.DESCENT,
    explanation=N_(
        "**Softmax** raises $e$ to each class's score, and divides by the total. The results are positive, add up "
        "to 1, and keep the scores' order. Only differences matter: adding one number to every score changes "
        "nothing, which is why programs first subtract the largest.\n\n"
        "This is **multinomial logistic regression**. Each class has its own weights, all are fitted together by "
        "cross-entropy, and the boundaries between classes are straight. With two classes, softmax is the sigmoid "
        "of the difference between the scores."
    ),
)
