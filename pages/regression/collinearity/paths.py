"""Every coefficient as the ridge or lasso penalty grows."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.linear.base import Moments
from byhand.engine.linear.paths import Path, lasso_path, ridge_path
from byhand.engine.linear.ridge import solve_if_safe
from byhand.figures import Axis, Plot
from byhand.figures.theme import HELD_OUT, INK, TRAINING
from byhand.i18n import N_, _
from byhand.lab import SCALE, Choice, DataChoice, Frame, Position, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, frac, maximum, operand, sign
from byhand.lab.brevity import folded_sum, short
from byhand.lab.origins import setting, solved
from byhand.lab.script import literal

from ..shared import COLUMN, EVERY_COLUMN
from ..sums import Sums, Y
from ..working import by_qr, inverted, times_moments
from .paths_picture import paths_plot

_STOPS = 36


def path_of(problem: Problem, settings: Settings) -> tuple[Path, int]:
    """The path, and the place on it of the chosen α: the visitor's, or else the middle of the range."""
    if settings.alpha is not None and settings.alpha <= 0:
        raise InputError(N_("α must be above 0 to lie on this path. Retype or clear it."))

    def trace(alphas: Floats) -> Path:
        return (lasso_path if settings.penalty == "lasso" else ridge_path)(problem.Z, problem.y, alphas)

    # The stops are traced without the visitor's α, so that their numbers do not depend on it.
    path = problem.cached(("path", settings.penalty), lambda: trace(_stops(problem, settings.penalty)))
    chosen = path.alphas[len(path.alphas) // 2] if settings.alpha is None else settings.alpha
    k = int(np.searchsorted(path.alphas, chosen))
    if chosen in path.alphas:
        return path, k
    onward = problem.cached(("path", settings.penalty, chosen), lambda: trace(np.append(chosen, path.alphas[k:])))
    return _with_first_of(path, onward, k), k


def _with_first_of(path: Path, other: Path, k: int) -> Path:
    """`path`, with the first α of `other` put in at place k."""
    per_alpha = ("alphas", "coefs", "intercepts", "pulls", "converged")
    longer = {name: np.insert(getattr(path, name), k, getattr(other, name)[0], axis=0) for name in per_alpha}
    return replace(path, **longer)


def _stops(problem: Problem, penalty: str) -> Floats:
    """From almost no shrinkage to almost all, in the data's own units, rounded to two digits."""
    moments = Moments.of(problem.Z, problem.y)
    if penalty == "lasso":
        alphas = (np.abs(moments.moment).max() or 1) * np.geomspace(2e-4, 1.5, _STOPS)
    else:
        alphas = len(problem.y) * (moments.gram.diagonal().mean() or 1) * np.geomspace(1e-4, 300, _STOPS)
    return np.array([float(f"{alpha:.2g}") for alpha in alphas])


@dataclass(frozen=True, eq=False)
class Stop:
    """The lines of the path at its α number k."""

    sums: Sums
    path: Path
    k: int
    is_lasso: bool

    def pull_line(self, j: int) -> Worked:
        sums, w = self.sums, self.path.coefs[self.k]
        others = np.flatnonzero((w != 0) & (np.arange(len(w)) != j))
        terms = (sums.deviations[:, j] @ sums.deviations)[others] * w[others]
        left = sums.total(j, Y, centred=True)
        if len(others):
            left -= folded_sum(
                terms,
                lambda m: self.coefficient(others[m]) * sums.total(j, others[m], centred=True),
                _("other columns"),
            )
        formula = r"c = x^\top (y - \hat y_{-j}) / n"
        return Worked(
            _("{x}: covariance", x=sums.names[j]),
            formula,
            frac(left, sums.cells.n),
            self.path.pulls[self.k, j],
        )

    def variance(self, j: int) -> Expr:
        sums, v = self.sums, self.path.variances[j]
        label = _("Variance of {x}", x=sums.names[j])
        return operand(v, lambda: Worked(label, "v", frac(sums.total(j, j, centred=True), sums.cells.n), v))

    def coefficient(self, j: int) -> Expr:
        w, alpha, marks = self.path.coefs[self.k, j], self.path.alphas[self.k], [f"coefficient {j + 1}"]
        if not self.is_lasso:
            return operand(w, lambda: self._ridge_line(j))
        name = self.sums.names[j]
        return solved(
            w,
            lambda: _("The coefficient of {x} where coordinate descent stopped, at α = {alpha}.", x=name, alpha=alpha),
            marks=marks,
        )

    def _ridge_line(self, j: int) -> Worked:
        sums, w = self.sums, self.path.coefs[self.k, j]
        X = sums.deviations[:, :Y]
        row = solve_if_safe(X.T @ X + self.path.alphas[self.k] * np.eye(sums.d), np.eye(sums.d)[j])
        numbers = by_qr(w) if row is None else times_moments(sums, row, lambda c: inverted(row[c], sums, j, c))
        formula = rf"\beta_{{{j + 1}}} = \sum_k [(S + \alpha I)^{{-1}}]_{{{j + 1},k}}\, S_{{ky}}"
        return Worked(_("Coefficient of {x}", x=sums.names[j]), formula, numbers, w, marks=[f"coefficient {j + 1}"])


def scene(problem: Problem, settings: Settings) -> Scene:
    path, chosen = path_of(problem, settings)
    lasso, j = settings.penalty == "lasso", problem.features.index(settings.column)
    sums = Sums.of(problem, scaled=True)
    errors = {N_("training"): path.errors(problem.Z, problem.y)}
    if len(problem.y_test):
        errors[N_("held out")] = path.errors(problem.Z_test, problem.y_test)
    across = Axis.over(_("α, the size of the penalty"), path.alphas, log=True, pad=0.02)

    def frame(step: int) -> Frame:
        k = step - 1
        alpha, w, stop = path.alphas[k], path.coefs[k], Stop(sums, path, k, lasso)
        pull, variance, penalty = stop.pull_line(j), stop.variance(j), setting("alpha", alpha)
        curves = Plot(_("Mean squared error"), across, Axis.over("MSE", *errors.values()))
        for (name, values), color in zip(errors.items(), (TRAINING, HELD_OUT), strict=False):
            curves.line(path.alphas, values, color, _(name))
        curves.vline(alpha, INK)
        if lasso:
            formula = r"\operatorname{sign}(c)\,\frac{\max(\lvert c \rvert - \alpha,\, 0)}{v}"
            numbers = sign(pull.ref) * frac(maximum(abs(pull.ref) - penalty, 0), variance)
            caption = _(
                "α = {alpha}: the lasso keeps {k} of {d} columns.", alpha=alpha, k=np.count_nonzero(w), d=len(w)
            )
        else:
            formula, numbers = r"\frac{c}{v + \alpha / n}", frac(pull.ref, variance + frac(penalty, problem.cells.n))
            caption = _("α = {alpha}: ridge shrinks ‖β‖ to {length}.", alpha=alpha, length=np.linalg.norm(w))
        name = short(problem.features[j])
        if not path.variances[j]:
            numbers = stop.coefficient(j)
        coefficient = Worked(
            _("Coefficient of {x}", x=name), formula, numbers, w[j], ask=True, marks=[f"coefficient {j + 1}"]
        )
        worked = [pull, coefficient]
        if problem.scaled:
            sd, unit = problem.scaler.sd[j], _("{y} per unit of {x}", y=short(problem.target), x=name)
            worked.append(
                Worked(
                    _("In the data's units"),
                    r"\beta / \mathrm{SD}",
                    frac(coefficient.ref, problem.cells.spread(j)),
                    coefficient.settled / sd,
                    unit=unit,
                )
            )
        return Frame([paths_plot(problem, path, across, k, j), curves], caption, worked)

    notes = [] if path.converged.all() else [_("At some α the lasso stopped at its limit of sweeps.")]
    return Scene.sweeping("alpha", path.alphas.tolist(), path.alphas[chosen], frame, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    path, chosen = path_of(problem, settings)
    model, more = ("Lasso", ", tol=1e-12, max_iter=100_000") if settings.penalty == "lasso" else ("Ridge", "")
    return f"""
        from sklearn.linear_model import {model}

        result = {model}(alpha={literal(path.alphas[chosen])}{more}).fit(X, y).coef_
        print(dict(zip(features, result)))
    """


VIEW = View(
    id="paths",
    title=N_("Ridge and lasso paths"),
    question=N_("How do ridge and the lasso shrink the coefficients as the penalty grows?"),
    needs=replace(EVERY_COLUMN, holdout=True),
    default_data=DataChoice("diabetes"),
    controls=(
        Choice("penalty", N_("Kind of penalty"), "lasso", {"ridge": N_("Ridge"), "lasso": N_("Lasso")}),
        Position("alpha", N_("α, the size of the penalty")),
        COLUMN,
        SCALE,
    ),
    tries=(
        Try(
            N_("The lasso selects"),
            N_("At α = 15 the lasso sets more than half of the coefficients to exactly 0. Ridge sets none to 0."),
            {"alpha": 15.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "**Ridge** shrinks the coefficients smoothly, and almost never to exactly 0. The **lasso** takes them to 0 one "
        "after another, so it selects columns. Ridge adds the **L2 penalty** $\\alpha \\sum \\beta_j^2$, whose pull "
        "fades near 0. The lasso adds the **L1 penalty** $\\alpha \\sum |\\beta_j|$, whose pull stays the same: a "
        "column that cannot beat it gets exactly 0. That rule is **soft thresholding**.\n\n"
        "A larger $\\alpha$ means more bias and less variance. Choose it by held-out error, and standardise first, "
        "since the penalty depends on each column's unit."
    ),
)
