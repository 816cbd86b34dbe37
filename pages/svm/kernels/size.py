"""How the numbers of rows and columns guide the choice of kernel: an experiment with added noise columns."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.data.prepare import even_order
from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.svm import SVC
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREEN, MODEL
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Frame, LogScale, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac, num
from byhand.lab.origins import setting
from byhand.lab.script import arguments

from ..common import with_stop
from ..working import count_right
from .controls import FOLDED_SCALE, PENALTY, POINTS
from .model import hits, need_held_out

WIDTH = LogScale("d", N_("Columns d, padded with noise"), 2.0, 2, 200)
_MOST_STEPS = 3000


@dataclass(frozen=True)
class Trial:
    """For each kernel, linear and then RBF: held-out rows that are right at each size, and the largest model."""

    sizes: Ints
    order: Ints  # in which the training rows are taken
    right: Bools  # (2, sizes, held-out rows)
    models: list[SVC]


def widened(problem: Problem, d: int) -> tuple[Floats, Floats]:
    """Training and held-out rows with seeded noise columns, as wide as the real ones, up to d in all."""
    Z = np.vstack([problem.Z, problem.Z_test])
    noise = np.random.default_rng(0).normal(size=(d - 2, len(Z))).T * problem.Z.std(axis=0).mean()
    train, test = np.split(np.hstack([Z, noise]), [len(problem.y)])
    return train, test


def trial(problem: Problem, C: float, d: int) -> Trial:
    (train, test), order, n = widened(problem, d), even_order(problem.y, 0), len(problem.y)
    sizes = np.unique(np.geomspace(min(n, 10), n, 4).round().astype(int))
    right, models = [], []
    for kernel in ("linear", "rbf"):
        fits = [
            SVC(C=C, kernel=kernel, max_iter=_MOST_STEPS).fit(train[order[:size]], problem.y[order[:size]])
            for size in sizes
        ]
        right.append([hits(model, test, problem.y_test) for model in fits])
        models.append(fits[-1])
    return Trial(sizes, order, np.array(right), models)


def scene(problem: Problem, settings: Settings) -> Scene:
    need_held_out(problem)
    held, n = problem.held_out, len(problem.y)
    widths = WIDTH.ladder(settings.d)

    def frame(step: int) -> Frame:
        d = round(widths[step - 1])
        found = problem.cached(("size", settings.C, d), lambda: trial(problem, settings.C, d))
        vectors, accuracy = len(found.models[1].support_), found.right.mean(axis=2)
        rows = Axis.over(_("training rows N"), found.sizes, log=True)
        plot = Plot(
            _("d = {d} columns, of which {k} are noise", d=d, k=d - 2),
            Axis(rows.title, rows.range, True, {size: str(size) for size in found.sizes.tolist()}),
            Axis(_("Held-out accuracy"), (min(0.4, accuracy.min() - 0.03), 1.03)),
        )
        names, colors = [_("linear"), _("RBF")], [GREEN, MODEL]
        for scores, name, color in zip(accuracy, names, colors, strict=True):
            plot.line(found.sizes, scores, color, name, width=3.5)
            plot.markers(found.sizes, scores, color, size=11)
        costs = Plot(
            _("Multiplications for one prediction"),
            Axis("", (-0.6, 1.6), ticks=names),
            Axis("", (1, 10 * n * WIDTH.high), log=True),
        )
        costs.bars(
            [0, 1], [d, vectors * d], colors, text=[fmt(d), fmt(vectors * d)], width=0.5, marks=["linear", "rbf"]
        )
        columns = setting(WIDTH.name, d)
        support = problem.cells.count(np.sort(found.order[found.models[1].support_]), _("support vectors"))
        worked = [
            Worked(_("A linear prediction costs"), "d", columns, d, marks=["linear"]),
            Worked(
                _("An RBF prediction costs"),
                r"S\, d",
                num(support, _("support vectors")) * columns,
                vectors * d,
                marks=["rbf"],
            ),
            Worked(
                _("RBF's lead in accuracy"),
                r"\Delta A",
                frac(count_right(held, found.right[1, -1]) - count_right(held, found.right[0, -1]), held.n),
                accuracy[1, -1] - accuracy[0, -1],
                ask=True,
            ),
        ]
        caption = _(
            "With N = {n} and d = {d}, held-out accuracy is {a:.0%} for the linear kernel and {b:.0%} for RBF.",
            n=n,
            d=d,
            a=accuracy[0, -1],
            b=accuracy[1, -1],
        )
        return Frame([plot, costs], with_stop(caption, *found.models), worked)

    notes = [_("γ is 1 / (d × variance), as in scikit-learn.")]
    return Scene.sweeping(WIDTH.name, widths, settings.d, frame, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    price = arguments(settings, "C")
    return f"""
        from sklearn.svm import SVC

        noise = np.random.default_rng(0).normal(size=({round(settings.d) - 2}, len(X) + len(X_test))).T
        wide = np.hstack([np.vstack([X, X_test]), noise * X.std(axis=0).mean()])
        train, test = np.split(wide, [len(X)])
        result = [SVC({price}, kernel=k).fit(train, y).score(test, y_test) for k in ('linear', 'rbf')]
        print(result)
    """


VIEW = View(
    id="size",
    title=N_("Linear or RBF?"),
    question=N_("How do the numbers of rows and columns decide between a linear and an RBF kernel?"),
    needs=replace(POINTS, holdout=True, scores_held_out=True, editable=False, max_rows=400),
    default_data=DataChoice("moons", n=400),
    controls=(PENALTY, WIDTH, FOLDED_SCALE),
    tries=(
        Try(
            N_("When linear is enough"),
            N_("RBF wins with 2 columns. With 100, it costs over 100 times as much for about the same accuracy."),
            {"d": 100.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "With few columns and a moderate number of rows, try **RBF**: there is enough data to learn a curve. With "
        "$d$ near or above $N$, as in text, stay **linear**: a plane can already separate almost anything, and a "
        "curve gains little.\n\n"
        "With a huge $N$, go linear too, or approximate the kernel. Training involves up to $N^2$ kernel values, "
        "and each prediction visits every support vector, while a linear model folds them into one $w$. Here the "
        "added columns are noise, which drowns the distances that RBF rests on."
    ),
)
