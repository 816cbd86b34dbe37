"""LDA as a classifier, beside QDA and naive Bayes: three assumptions about the classes' covariances."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.figures import Axis, DataPlot
from byhand.figures.theme import INK, class_color
from byhand.i18n import N_, _, say
from byhand.lab import SCALE, Choice, DataChoice, Frame, Needs, Problem, Scene, Settings, Try, View, probe_control
from byhand.lab.layouts import ABREAST
from byhand.lab.script import joined, literal

from ...svm.common import scale_notes
from .classify_solution import METHODS, outline
from .controls import DDOF, PARALLEL
from .moments import Moments
from .normals import MODELS, Normals
from .panels import draw_ellipse, holding, in_units
from .scores import Scores

_MOST_OUTLINED = 8  # classes
_IN_DOUBT = 0.75  # the posterior of the row that is worked until the probe is moved


def fitted(moments: Moments, settings: Settings, kind: str) -> Normals:
    ddof = DDOF[settings.variance] or 0
    return Normals.of(moments, kind, ddof, settings.priors == "equal")


def scores_for(problem: Problem, settings: Settings) -> Scores:
    normals = fitted(Moments(problem), settings, settings.model)
    in_doubt = np.abs(normals.posteriors(problem.Z).max(axis=1) - _IN_DOUBT).argmin()
    return Scores(normals, problem.probe(settings.probe, problem.X[in_doubt]))


def scene(problem: Problem, settings: Settings) -> Scene:
    scores = scores_for(problem, settings)
    view, moments = holding(problem, scores.at), scores.moments
    plots, notes = {}, scale_notes(problem)
    for kind, name in MODELS.items():
        try:
            plots[kind] = _plot(view, scores.normals if kind == settings.model else fitted(moments, settings, kind))
        except InputError as error:
            notes.append(_("{model} is not drawn. {cause}", model=_(name), cause=say(error)))
    own = plots[settings.model]
    own.probe(scores.at)
    first, second = scores.ranking[:2]
    said = {
        "lda": _("LDA gives every class the same ellipse, so its boundaries are straight."),
        "qda": _("QDA gives each class an ellipse of its own, so its boundaries can curve."),
        "bayes": _("Naive Bayes gives each class an ellipse of its own, but cannot tilt it."),
    }[settings.model]
    if len(problem.features) == 1:
        said = _("With one column, LDA gives the classes one variance. QDA and naive Bayes give them one each.")
    caption = _("{said} The probe goes to class {name}.", said=said, name=moments.name(first))
    lines = [*(scores.scores[k] for k in sorted((first, second))), replace(scores.posterior(first), ask=True)]
    return Scene.still(
        Frame([*plots.values()], caption, lines),
        layout=ABREAST,
        notes=notes,
        outline=lambda: outline(scores, own, has_case=settings.probe is not None),
    )


def _plot(view: Problem, normals: Normals) -> DataPlot:
    moments, name = normals.moments, _(MODELS[normals.kind])
    if len(view.y_test):
        title = _(
            "{model}: {share:.0%} of held-out rows right", model=name, share=normals.accuracy(view.Z_test, view.y_test)
        )
    else:
        title = _("{model}: {share:.0%} of rows right", model=name, share=normals.accuracy(view.Z, view.y))
    plot = _curves(view, normals, title) if len(view.features) == 1 else _plane(view, normals, title)
    plot.points(size=0.7 * plot.point_size, opacity=0.75)
    plot.held_out()
    if len(view.features) == 2:
        plot.mark([f"mean {k}" for k in range(normals.count)], *in_units(view, moments.means).T)
    return plot


def _plane(view: Problem, normals: Normals, title: str) -> DataPlot:
    plot = DataPlot(view, title)
    xs, ys = (along[::2] for along in plot.model_grid)
    grid = np.column_stack([np.tile(xs, len(ys)), ys.repeat(len(xs))])
    p = normals.posteriors(grid).reshape(len(ys), len(xs), -1)
    plot.xs, plot.ys = plot.xs[::2], plot.ys[::2]  # smooth shading needs no finer grid
    plot.shade_classes(p, normals.moments.classes)
    logs = np.log(np.maximum(p, np.finfo(float).tiny))  # unlike p, they change evenly across a sharp boundary
    for k in range(normals.count if normals.count <= _MOST_OUTLINED else 0):
        lead = logs[..., k] - np.delete(logs, k, axis=-1).max(axis=-1)
        plot.contour(plot.xs, plot.ys, lead, [0], INK, width=1.5)
        draw_ellipse(plot, normals.moments, k, normals.covariances[k])
    return plot


def _curves(view: Problem, normals: Normals, title: str) -> DataPlot:
    variances, means = normals.covariances[:, 0], normals.moments.means
    peaks: Floats = normals.priors[:, None] / np.sqrt(2 * np.pi * variances) / view.scaler.sd
    plot = DataPlot(view, title, y=Axis(_("prior × density"), (-0.1 * peaks.max(), 1.1 * peaks.max())))
    z = view.scaler.apply(plot.xs[:, None])
    plot.shade_classes(np.tile(normals.posteriors(z), (len(plot.ys), 1, 1)), normals.moments.classes)
    for k, heights in zip(normals.moments.classes, peaks * np.exp(-((z.T - means) ** 2) / variances / 2), strict=True):
        plot.line(plot.xs, heights, class_color(k))
    return plot


def code(problem: Problem, settings: Settings) -> str:
    scores = scores_for(problem, settings)
    ddof = scores.normals.ddof
    covariances = {
        "lda": f"[sum(scatters) / (len(X) - {ddof} * len(groups))] * len(groups)",
        "qda": f"[S / (len(rows) - {ddof}) for S, rows in zip(scatters, groups)]",
        "bayes": f"[np.diag(S.diagonal()) / (len(rows) - {ddof}) for S, rows in zip(scatters, groups)]",
    }[settings.model]
    prior = "1 / len(groups)" if settings.priors == "equal" else "len(rows) / len(X)"
    return joined(
        f"""
        groups = [X[y == k] for k in np.unique(y)]
        scatters = [(rows - rows.mean(axis=0)).T @ (rows - rows.mean(axis=0)) for rows in groups]
        covariances = {covariances}

        def score(x, rows, Sigma):
            gap = x - rows.mean(axis=0)
            return np.log({prior}) - np.log(np.linalg.det(Sigma)) / 2 - gap @ np.linalg.solve(Sigma, gap) / 2

        probe = np.array({literal(problem.scaler.apply(scores.at))})
        scores = np.array([score(probe, rows, Sigma) for rows, Sigma in zip(groups, covariances)])
        result = np.exp(scores - np.logaddexp.reduce(scores))
        print("posteriors at the probe:", result)
        """
    )


VIEW = View(
    id="classify",
    title=N_("LDA, QDA and naive Bayes"),
    question=N_("What does each of three classifiers assume about the shape of the classes?"),
    needs=Needs(task="classification", features=(1, 2), holdout=True),
    default_data=DataChoice("ellipses"),
    controls=(
        Choice("model", N_("Model that is worked"), "lda", MODELS),
        probe_control(),
        Choice("priors", N_("Priors"), "shares", {"shares": N_("the classes' shares"), "equal": N_("equal")}),
        Choice(
            "variance",
            N_("A covariance divides by"),
            "n",
            {"n": "n", "n-1": N_("n − 1, or n − K if pooled")},
            advanced=True,
        ),
        SCALE,
    ),
    tries=(
        Try(
            N_("Where LDA goes wrong"),
            N_("The clouds lean opposite ways. Only QDA can tilt each ellipse, and it gets the most rows right."),
            {"model": "qda"},
            data=DataChoice("crossed"),
        ),
        Try(
            N_("Where naive Bayes goes wrong"),
            N_("The columns are correlated within each class. Naive Bayes ignores that, and gets the fewest right."),
            {"model": "bayes"},
            data=replace(PARALLEL, n=200),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "All three take each class to be **normal**, and pick the class with the largest prior times density. They "
        "differ in the covariance, which the ellipses show at two standard deviations. **LDA** pools one for all "
        "classes, so the squares cancel and the boundaries are straight. With two classes, the boundary's normal is "
        "Fisher's direction. **QDA** gives each class its own. Gaussian **naive Bayes** does too, but sets every "
        "correlation to 0.\n\n"
        "With $K$ classes and $p$ columns, that takes $p(p + 1)/2$, $K p(p + 1)/2$ and $K p$ numbers. So QDA has the "
        "least bias, and needs the most rows."
    ),
    methods=METHODS,
)
