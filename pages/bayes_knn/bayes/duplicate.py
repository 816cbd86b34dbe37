"""Copies of one column: naive Bayes counts the same evidence again, and logistic regression shares the weight out."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import expit

from byhand.data.prepare import Scaler
from byhand.engine.arrays import Floats
from byhand.engine.bayes import GaussianNB
from byhand.engine.errors import InputError
from byhand.engine.svm import LogisticRegression
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.theme import GREEN, INK, MODEL, MUTED
from byhand.i18n import N_, _, fmt
from byhand.lab import (
    Count,
    DataChoice,
    Frame,
    FromData,
    Needs,
    Problem,
    Scene,
    Settings,
    Try,
    View,
    Worked,
    probe_control,
)
from byhand.lab.arithmetic import exp, frac, num, operand
from byhand.lab.brevity import short
from byhand.lab.origins import setting
from byhand.lab.script import literal

from .account import Account, Query
from .working import Working

COPIES = Count("copies", N_("Extra copies of the column"), 4, 0, 10)
BINS = 6
_OVERLAP = DataChoice("overlap", holdout=0.5)


@dataclass(frozen=True, eq=False)
class Fits:
    bayes: GaussianNB
    bayes_p: Floats  # P(second class) of each judged row
    logistic_p: Floats


def columns(problem: Problem, settings: Settings, copies: int) -> list[int]:
    return [0, 1] + [problem.features.index(settings.column)] * copies


def judged(problem: Problem) -> tuple[Floats, Floats]:
    """The held-out rows, or the training rows where none are held out."""
    return (problem.X_test, problem.y_test) if len(problem.y_test) else (problem.X, problem.y)


def fit(problem: Problem, kept: list[int]) -> Fits:
    X, asked = problem.X[:, kept], judged(problem)[0][:, kept]
    bayes, scaler = GaussianNB().fit(X, problem.y), Scaler.fit(X)
    logistic = LogisticRegression().fit(scaler.apply(X), problem.y)
    return Fits(bayes, bayes.predict_proba(asked)[:, 1], logistic.predict_proba(scaler.apply(asked))[:, 1])


def calibration(p: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The mean prediction and the observed share, in groups of rows that are about equal in size."""
    edges = np.quantile(p, np.linspace(0, 1, min(BINS, max(2, len(p) // 10)) + 1))
    group = np.unique(np.searchsorted(edges[1:-1], p), return_inverse=True)[1]
    return np.bincount(group, p) / np.bincount(group), np.bincount(group, y) / np.bincount(group)


def scene(problem: Problem, settings: Settings) -> Scene:
    if len(np.unique(problem.y)) < 2:
        raise InputError(N_("This method needs points from at least two classes, but the data has only one."))

    def fits_at(copies: int) -> Fits:
        kept = columns(problem, settings, copies)
        return problem.cached(("duplicate", *kept), lambda: fit(problem, kept))

    plain, truth = fits_at(0), judged(problem)[1]
    probe = problem.probe(settings.probe, judged(problem)[0][np.abs(plain.bayes_p - 0.7).argmin()])
    working = Working(Account(problem, plain.bayes, Query(probe, [*map(fmt, probe)], "probe")))

    def frame(copies: int) -> Frame:
        fits, kept = fits_at(copies), columns(problem, settings, copies)
        panels = [_boundary(problem, plain.bayes, kept, probe), _calibration(problem, fits)]
        caption = _(
            "Extra copies: {m}. Naive Bayes is {sure:.0%} sure on average and right on {right:.0%} of the rows. "
            "The copies change {changed:.0%} of its predictions.",
            m=copies,
            sure=np.maximum(fits.bayes_p, 1 - fits.bayes_p).mean(),
            right=np.mean((fits.bayes_p > 0.5) == truth),
            changed=np.mean((fits.bayes_p > 0.5) != (plain.bayes_p > 0.5)),
        )
        return Frame(panels, caption, _worked(working, kept))

    notes = [] if len(problem.y_test) else [_("No rows are held out, so the training rows are used to judge.")]
    counts = range(int(COPIES.high) + 1)
    return Scene.sweeping(COPIES.name, counts, settings.copies, frame, first=0, notes=notes)


def _boundary(problem: Problem, plain: GaussianNB, kept: list[int], probe: Floats) -> Plot:
    """A copy gets the same bell curves as its column, so it adds that column's log-odds once more."""
    plot = DataPlot(problem, _("Naive Bayes"))
    logs = plain.log_factors(np.column_stack([plot.xs, plot.ys]))
    across, up = (logs[:, 1] - logs[:, 0]).T
    prior = plain.class_log_prior_[1] - plain.class_log_prior_[0]
    odds = prior + kept.count(0) * across + kept.count(1) * up[:, None]
    p = (1 + np.tanh(odds / 2)) / 2
    plot.shade_classes(np.stack([1 - p, p], axis=-1))
    plot.contour(plot.xs, plot.ys, odds, [-np.log(9), np.log(9)], MODEL, _("90% sure"), width=1.5, dash="dot")
    plot.contour(plot.xs, plot.ys, prior + across + up[:, None], [0], INK, _("no copies"), width=1.5, dash="dash")
    plot.contour(plot.xs, plot.ys, odds, [0], MODEL, _("with copies"), width=3)
    plot.points(opacity=0.6)
    plot.probe(probe)
    return plot


def _calibration(problem: Problem, fits: Fits) -> Plot:
    name, ends = short(problem.classes[1]), (-0.04, 1.04)
    x, y = Axis(_("predicted P({name})", name=name), ends), Axis(_("share that is {name}", name=name), ends)
    plot = Plot(_("Calibration"), x, y)
    plot.line([0, 1], [0, 1], MUTED, width=1.5, dash="dash")
    for p, color, label, symbol in (
        (fits.logistic_p, GREEN, _("Logistic regression"), "square"),
        (fits.bayes_p, MODEL, _("Naive Bayes"), "circle"),
    ):
        curve = calibration(p, judged(problem)[1])
        plot.line(*curve, color)
        plot.markers(*curve, color, label, symbol=symbol)
    return plot


def _worked(working: Working, kept: list[int]) -> list[Worked]:
    """A copy has the same bell curves as its column, so `working` is that of the model without copies."""
    account = working.account
    odds = account.evidence.log_factors[1] - account.evidence.log_factors[0]
    names = {"a": short(account.name(0), 10), "b": short(account.name(1), 10)}

    def ratio(step: int) -> Worked:
        label = _("Log-odds of {condition}", condition=account.condition(step)) if step else _("Prior log-odds")
        numbers = num(0) if account.left_out(step) else working.log_factor(1, step) - working.log_factor(0, step)
        above, below = (rf"p(x_j \mid \text{{@{c}}})" if step else rf"P(\text{{@{c}}})" for c in "ba")
        return Worked(label, rf"\ln {above} - \ln {below}", numbers, odds[step], names=names)

    numbers = operand(odds[0], partial(ratio, 0), _("Prior"))
    for j in (0, 1):
        term = operand(odds[1 + j], partial(ratio, 1 + j))
        if (uses := kept.count(j)) > 1:
            term = operand(uses, partial(_uses, uses)) * term
        numbers += num(term, account.condition(1 + j))
    formula = r"L = \ln\frac{P(\text{@b})}{P(\text{@a})} + \sum \ln\frac{p(x_j \mid \text{@b})}{p(x_j \mid \text{@a})}"
    whole = odds[0] + odds[1:][kept].sum()
    line = Worked(_("Log-odds at the probe"), formula, numbers, whole, names=names, ask=True, marks=["probe"])
    share = r"P(\text{@b} \mid x) = \frac{1}{1 + e^{-L}}"
    return [
        line,
        Worked(_("Posterior"), share, frac(1, 1 + exp(-line.ref)), expit(whole), names=names, marks=["probe"]),
    ]


def _uses(uses: int) -> Worked:
    return Worked(_("The column and its copies"), "1 + m", 1 + setting(COPIES.name, uses - 1), uses)


def code(problem: Problem, settings: Settings) -> str:
    asked = "X_test" if len(problem.y_test) else "X"
    return f"""
        from sklearn.linear_model import LogisticRegression
        from sklearn.naive_bayes import GaussianNB
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler

        columns = {literal(columns(problem, settings, settings.copies))}
        models = {{"bayes": GaussianNB(), "logistic": LogisticRegression(solver="newton-cholesky", tol=1e-10)}}
        result = {{}}
        for name, model in models.items():
            fitted = make_pipeline(StandardScaler(), model).fit(X[:, columns], y)
            result[name] = fitted.predict_proba({asked}[:, columns])[:, 1]
            print(name, "mean confidence:", np.maximum(result[name], 1 - result[name]).mean())
    """


VIEW = View(
    id="duplicate",
    title=N_("Correlated features"),
    question=N_("What goes wrong when features are not conditionally independent?"),
    needs=Needs(task="classification", two_classes=True, holdout=True, max_rows=10_000),
    default_data=_OVERLAP,
    controls=(
        FromData("column", N_("Column to copy"), None, lambda problem: problem.features),
        COPIES,
        probe_control(),
    ),
    tries=(
        Try(
            N_("Count one column ten times"),
            N_("Under 10% of the predictions change, yet the model is over 95% sure and under 85% right."),
            {"copies": 9},
            data=_OVERLAP,
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "The same evidence is counted more than once, so the probabilities are pushed towards 0 and 1. Each copy of a "
        "column adds that column's log-odds again, although it tells nothing new.\n\n"
        "The predicted class often survives, because it depends only on which score is largest. That is why naive "
        "Bayes can classify well when its assumption is false. Its **calibration** does not survive: its curve leaves "
        "the diagonal. **Logistic regression** fits its weights together, so the copies share one weight and its "
        "probabilities hardly change."
    ),
)
