"""Held-out accuracy over C and the kernel's shape."""

from dataclasses import replace
from typing import Any

import numpy as np

from byhand.engine.arrays import Bools, Ints
from byhand.figures import Axis, Plot
from byhand.figures.shading import value_image
from byhand.figures.theme import GREEN, INK, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, View

from ..common import with_stop
from ..working import accuracy_line
from .controls import DEGREE, FOLDED_SCALE, GAMMA, KERNEL, MOONS, PENALTY, POINTS, changed, shape_values
from .model import boundary_plot, fitted, hits, need_held_out, train
from .scripts import kernel_arguments

PRICES = [0.01, 0.1, 1.0, 10.0, 100.0]
SHAPES: dict[str, list[Any]] = {"rbf": [0.01, 0.1, 1.0, 10.0, 100.0], "poly": [1, 2, 3, 5, 8], "linear": [2]}
_MOST_STEPS = 1500


def search(problem: Problem, settings: Settings) -> tuple[Ints, Bools]:
    """Held-out rows that are right, and whether the fit converged, each indexed [shape, C]."""
    name = shape_values(settings)[0]
    models = [
        train(problem, changed(settings, C=C, **{name: shape}), _MOST_STEPS)
        for shape in SHAPES[settings.kernel]
        for C in PRICES
    ]
    right = [hits(model, problem.Z_test, problem.y_test).sum() for model in models]
    return np.reshape(right, (-1, len(PRICES))), np.reshape([model.converged_ for model in models], (-1, len(PRICES)))


def scene(problem: Problem, settings: Settings) -> Scene:
    need_held_out(problem)
    right, converged = problem.cached(("grid", settings.kernel), lambda: search(problem, settings))
    name, shapes, held = shape_values(settings)[0], SHAPES[settings.kernel], len(problem.y_test)
    rows, columns = np.indices(right.shape)
    linear = settings.kernel == "linear"
    shape_axis = Axis(
        "γ" if name == "gamma" else _("Degree p"),
        (-0.5, len(shapes) - 0.5),
        ticks=list(map(fmt, shapes)),
        hidden=linear,
    )
    plot = Plot(
        _("Held-out accuracy: click a cell"),
        Axis("C", (-0.5, len(PRICES) - 0.5), ticks=list(map(fmt, PRICES))),
        shape_axis,
    )
    plot.paint(
        value_image((right / held) ** 4, 0.5**4, 1, GREEN),
        np.arange(float(len(PRICES))),
        np.arange(float(len(shapes))),
        smooth=False,
    )
    plot.text(
        columns,
        rows,
        [f"{k / held:.0%}" + "*" * (not done) for k, done in zip(right.flat, converged.flat, strict=True)],
        size=15,
    )
    for row, column in np.ndindex(right.shape):
        plot.hotspot(column, row, {"C": str(PRICES[column]), name: str(shapes[row])}, radius=40)
    if settings.C in PRICES and (linear or settings[name] in shapes):
        x, y = PRICES.index(settings.C), 0 if linear else shapes.index(settings[name])
        plot.boxes(x - 0.47, x + 0.47, y - 0.47, y + 0.47, faded(GREEN, 0), outline=INK)

    model = fitted(problem, settings)
    now, trained = hits(model, problem.Z_test, problem.y_test), hits(model, problem.Z, problem.y)
    worked = [
        accuracy_line(_("Training accuracy"), problem.cells, trained, ask=True),
        accuracy_line(_("Held-out accuracy"), problem.held_out, now),
    ]
    caption = _(
        "With C = {C}, {now:.0%} of the held-out rows are right. The best cell has {best:.0%}.",
        C=settings.C,
        now=now.mean(),
        best=right.max() / held,
    )
    notes = [_("The best cell was chosen on these rows, so its score is optimistic.")]
    notes += [_("* stopped short of its optimum.")] * (not converged.all())
    frame = Frame([plot, boundary_plot(problem, settings, model, aspect=1.3)], with_stop(caption, model), worked)
    return Scene.still(frame, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    name = shape_values(settings)[0]
    return f"""
        from sklearn.svm import SVC

        model = SVC({kernel_arguments(settings)})
        result = np.array([
            [model.set_params(C=C, {name}=shape).fit(X, y).score(X_test, y_test) for C in {PRICES}]
            for shape in {SHAPES[settings.kernel]}
        ])
        print(result)
    """


VIEW = View(
    id="grid",
    title=N_("Grid search"),
    question=N_("Which C and γ does a grid search choose on held-out rows?"),
    needs=replace(POINTS, holdout=True, scores_held_out=True, max_rows=300),
    default_data=MOONS,
    controls=(KERNEL, PENALTY, GAMMA, DEGREE, FOLDED_SCALE),
    scene=scene,
    code=code,
    explanation=N_(
        "The pair with the best accuracy on rows that it was not fitted to. A **grid search** tries every "
        "combination, on a log scale. Small $C$ and small $\\gamma$ **underfit**, with a nearly straight boundary. "
        "Large ones **overfit**, with islands around single points. The good cells tend to lie along a diagonal, "
        "since more of one makes up for less of the other, so search both together.\n\n"
        "The winning score is optimistic, because it was chosen on these rows. In practice, choose by "
        "cross-validation and keep a separate test set."
    ),
)
