"""The weights as the penalty loosens: L1 sets some to exactly 0, and L2 only shrinks them."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.svm import LogisticRegression
from byhand.figures import Axis, Plot
from byhand.figures.theme import CLASS_COLORS, GREY, INK
from byhand.i18n import N_, _
from byhand.lab import SCALE, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.layouts import ABREAST
from byhand.lab.script import literal

from ..common import with_stop
from ..working import Linear, abridged
from .controls import ALL_COLUMNS, EXAM, PENALTY

_MOST_NAMED = 6
_MOST_COLUMNS = 60


def fit_path(problem: Problem, ladder: list[float], l1_ratio: float) -> list[LogisticRegression]:
    """Each fit starts from the one before."""
    models: list[LogisticRegression] = []
    for C in ladder:
        start = np.append(models[-1].coef_, models[-1].intercept_) if models else None
        models.append(LogisticRegression(C=C, l1_ratio=l1_ratio, start=start).fit(problem.Z, problem.y))
    return models


def scene(problem: Problem, settings: Settings) -> Scene:
    if len(problem.features) > _MOST_COLUMNS:
        raise InputError(
            N_("Paths can be drawn for at most {k} columns, and there are {d}. Choose fewer."),
            k=_MOST_COLUMNS,
            d=len(problem.features),
        )
    ladder = [C for C in PENALTY.ladder(settings.C) if np.isfinite(C)]
    lasso, ridge = problem.cached(
        ("paths", *ladder), lambda: [fit_path(problem, ladder, ratio) for ratio in (1.0, 0.0)]
    )
    l1, l2 = (np.array([model.coef_[0] for model in models]) for models in (lasso, ridge))
    axis, named = Axis.over(_("weight"), l1, l2), np.argsort(-np.abs(l1).sum(axis=0), kind="stable")[:_MOST_NAMED]

    def picture(title: str, weights: Floats, k: int) -> Plot:
        plot = Plot(title, Axis.over("C", ladder, log=True, pad=0.03), axis)
        if weights.shape[1] > len(named):
            plot.lines(ladder, np.delete(weights, named, axis=1).T, GREY, width=1, opacity=0.6)
        for j, color in zip(named, CLASS_COLORS, strict=False):
            plot.line(ladder, weights[:, j], color, problem.features[j])
        plot.vline(ladder[k], INK)
        plot.markers([ladder[k]] * len(named), weights[k, named], CLASS_COLORS[: len(named)], size=11)
        plot.mark([title] * len(named), [ladder[k]] * len(named), weights[k, named])
        return plot

    def frame(step: int) -> Frame:
        k = step - 1
        a, b = l1[k], l2[k]
        sparse, shrunk = (Linear.of_logistic(models[k]).w for models in (lasso, ridge))
        worked = [
            Worked(
                _("L1 penalty"),
                r"\sum_j |w_j|",
                abridged(np.abs(a), lambda j: abs(sparse[j]), whole=_MOST_NAMED),
                np.abs(a).sum(),
                ask=True,
                marks=["L1"],
            ),
            Worked(
                _("L2 penalty"),
                r"\tfrac12 \sum_j w_j^2",
                frac(1, 2) * abridged(b * b, lambda j: shrunk[j] ** 2, whole=_MOST_NAMED),
                b @ b / 2,
                marks=["L2"],
            ),
        ]
        caption = _(
            "C = {C}. Weights that are exactly 0, out of {d}: {a} with L1, and {b} with L2.",
            C=ladder[k],
            d=len(a),
            a=int((a == 0).sum()),
            b=int((b == 0).sum()),
        )
        return Frame([picture("L1", l1, k), picture("L2", l2, k)], with_stop(caption, lasso[k], ridge[k]), worked)

    notes = [_("The paths end at C = {C}.", C=ladder[-1])] * (ladder[-1] < settings.C)
    return Scene.sweeping("C", ladder, min(settings.C, ladder[-1]), frame, layout=ABREAST, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from sklearn.linear_model import LogisticRegression

        C = {literal(min(settings.C, PENALTY.high))}
        l1 = LogisticRegression(C=C, l1_ratio=1, solver="saga", tol=1e-8, max_iter=100_000, random_state=0)
        l2 = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-10)
        result = {{"L1": l1.fit(X, y).coef_[0], "L2": l2.fit(X, y).coef_[0]}}
        print(result)
        print("L1 penalty:", np.abs(result["L1"]).sum(), "L2 penalty:", result["L2"] @ result["L2"] / 2)
    """


VIEW = View(
    id="paths",
    title=N_("L1 and L2 paths"),
    question=N_("How do L1 and L2 regularisation shrink the weights, and which sets some to 0?"),
    needs=ALL_COLUMNS,
    default_data=EXAM,
    controls=(PENALTY, SCALE),
    tries=(
        Try(
            N_("L1 drops a column"),
            N_("Height plays no part in this data. L1 sets its weight to exactly 0, and L2 does not."),
            {"C": 0.2},
        ),
    ),
    scene=scene,
    code=code,
)
