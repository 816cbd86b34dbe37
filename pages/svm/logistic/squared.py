"""Cross-entropy beside squared error: the same gradient descent from the same confident mistake."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.svm import LogisticRegression
from byhand.engine.svm.objective import LOSSES
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, INK
from byhand.i18n import N_, _
from byhand.lab import SCALE, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.counters import ITERATION
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import solved

from .. import algorithms
from ..common import signs
from ..working import Linear
from .controls import EXAM, LEARNING_RATE, ONE_COLUMN, START
from .fit import fitted, path_of, start_at
from .panels import landscape, landscape_plot, trail
from .scripts import engine_call
from .working import Descent, Rows

STEPS = 60
_COLORS = {"log_loss": GREEN, "squared_error": ERROR}


def models_for(problem: Problem, settings: Settings) -> dict[str, LogisticRegression]:
    x = problem.Z[:, 0]
    wrong_way = -np.copysign(9 / (x.std() or 1), fitted(problem, 1.0).coef_[0, 0])
    start = start_at(problem, settings.start, (wrong_way, 3 - wrong_way * x.mean())).tolist()
    shared = {"solver": "gradient", "learning_rate": settings.learning_rate, "start": start, "max_iter": STEPS}
    return {loss: LogisticRegression(C=np.inf, tol=0, loss=loss, **shared) for loss in LOSSES}


def scene(problem: Problem, settings: Settings) -> Scene:
    models, best = models_for(problem, settings), fitted(problem, 1.0)
    descents = {loss: Descent(problem, model, [*model.steps(problem.Z, problem.y)]) for loss, model in models.items()}
    runs = {loss: path_of([*descent.steps]) for loss, descent in descents.items()}
    start, x, y = runs["log_loss"][0], problem.Z[:, 0], signs(problem)
    corners = np.array([start, runs["squared_error"][-1], np.append(best.coef_, best.intercept_)])
    surfaces = problem.cached(
        ("both", *corners.flat), lambda: {loss: landscape(problem, models[loss], corners) for loss in models}
    )
    row = int(np.abs(y * (start[0] * x + start[1]) + 6).argmin())
    names = {"log_loss": _("Cross-entropy"), "squared_error": _("Squared error")}
    ws, bs, values = surfaces["squared_error"]
    level, columns = _bulge(values)
    left, middle, right = values[level, columns]

    def height(column: int) -> Expr:
        def line() -> Worked:
            how = _("A search of the picture's grid found this place, on the chord that the surface rises most above.")
            rows = Rows(problem, Linear([solved(ws[column], how)], solved(bs[level], how)))
            return rows.mean_loss_line("squared_error")

        return operand(values[level, column], line)

    def frame(number: int) -> Frame:
        panels, margins, accuracy = [], {}, {}
        for loss, path in runs.items():
            plot = landscape_plot(names[loss], *surfaces[loss])
            trail(plot, path[: number + 1], _COLORS[loss])
            plot.handle("start", start[0], start[1], label=_("start"))
            w, b = path[min(number, len(path) - 1)]
            margins[loss], accuracy[loss] = y[row] * (w * x[row] + b), float(np.mean(y * (w * x + b) > 0))
            panels.append(plot)
        p, q = (descents[loss].rows(min(number, len(runs[loss]) - 1)).true_chance(row) for loss in _COLORS)
        strong, weak = 1 - p, 2 * (1 - q) ** 2 * q
        label = _("Cross-entropy's pull on row {row}", row=problem.cells.name(row))
        worked = [
            Worked(label, "1 - p", strong, strong.value(), marks=["log_loss"]),
            Worked(
                _("Squared error's pull on it"),
                r"2\,(1 - p)^2\, p",
                weak,
                weak.value(),
                ask=True,
                marks=["squared_error"],
            ),
        ]
        if middle > (left + right) / 2 + 1e-9:
            panels[1].line(ws[columns], bs[[level] * 3], INK, _("chord"), width=1.5, dash="dash")
            panels[1].markers(ws[columns], bs[[level] * 3], INK, symbol="square", size=7)
            panels[1].mark(["chord"] * 3, ws[columns], bs[[level] * 3])
            label = _("Not convex: the surface rises above the chord by")
            worked.append(
                Worked(
                    label,
                    r"J_2 - \tfrac12 (J_1 + J_3)",
                    height(columns[1]) - frac(height(columns[0]) + height(columns[2]), 2),
                    middle - (left + right) / 2,
                    marks=["chord"],
                )
            )
        caption = _(
            "Step {k}: cross-entropy gets {a:.0%} of the rows right, and squared error {b:.0%}.",
            k=number,
            a=accuracy["log_loss"],
            b=accuracy["squared_error"],
        )
        return Frame([*panels, _pull_plot(margins, names)], caption, worked)

    return Scene(range(max(map(len, runs.values()))), frame, counter=ITERATION, layout=ABREAST)


def _bulge(values: Floats) -> tuple[int, list[int]]:
    """The three evenly spaced grid points in a row whose middle is farthest above the chord of the other two."""
    gap = values.shape[1] // 5
    excess = values[:, gap:-gap] - (values[:, : -2 * gap] + values[:, 2 * gap :]) / 2
    level, column = np.unravel_index(excess[2:-2].argmax(), excess[2:-2].shape)
    return int(level) + 2, [int(column) + k * gap for k in range(3)]


def _pull_plot(margins: dict[str, float], names: dict[str, str]) -> Plot:
    axis = Axis(_("score for the true class"), (-8.4, 8.4))
    plot = Plot(_("One row's pull"), axis, Axis(_("steepness of the loss"), (-0.05, 1.15)))
    for loss, margin in margins.items():
        along = np.append(np.linspace(-8, 8, 81), np.clip(margin, -8, 8))[None]
        pull = -LOSSES[loss](along, np.ones_like(along))[1][0]
        plot.line(along[0, :-1], pull[:-1], _COLORS[loss], names[loss])
        plot.markers(along[0, -1], pull[-1], _COLORS[loss], size=14)
        plot.mark([loss], along[0, -1], pull[-1])
    plot.text([-4.6, 4.6], [1.09, 1.09], [_("wrong"), _("correct")])
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from byhand.engine import LogisticRegression

        model = {engine_call(models_for(problem, settings)["log_loss"], "max_iter", "tol")}
        losses = "log_loss", "squared_error"
        result = {{loss: model.set_params(loss=loss).fit(X, y).score(X, y) for loss in losses}}
        print(result)
    """


VIEW = View(
    id="squared",
    title=N_("Why not squared error?"),
    question=N_("Why does logistic regression minimise cross-entropy, and not squared error?"),
    needs=ONE_COLUMN,
    default_data=EXAM,
    controls=(LEARNING_RATE, SCALE, START),
    tries=(
        Try(
            N_("A confident mistake"),
            N_("From the same bad start, cross-entropy recovers, while squared error stays wrong on most rows."),
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.DESCENT,
    explanation=N_(
        "Because squared error on a sigmoid is **not convex**, and its **gradient vanishes** on the worst "
        "mistakes. Its slope carries the factor $p(1 - p)$, which is near 0 whenever the model is confident, right "
        "or wrong. So descent from a bad start crawls along a plateau.\n\n"
        "With **cross-entropy** that factor cancels. The slope is $p - y$, which is largest on a confident "
        "mistake, and the loss is convex. It is also what maximum likelihood gives for a yes-or-no outcome. The "
        "dashed chord shows where squared error bulges."
    ),
)
