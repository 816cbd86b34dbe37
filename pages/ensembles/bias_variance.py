"""Bias and variance: five tree models, each fitted to many training sets."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.ensembles.resampling import MODELS, Decomposition, decompose, fit_each, training_sets
from byhand.engine.errors import InputError
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, INK, MODEL, ORANGE, TRAINING, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, Count, DataChoice, Frame, Lab, Needs, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import num, operand, total
from byhand.lab.script import literal

from .simulation import Fits

NAMES = {
    "stump": N_("Stump"),
    "tree": N_("Deep tree"),
    "bagging": N_("Bagging"),
    "forest": N_("Random forest"),
    "boosting": N_("Boosting"),
}
# The generators whose y is this function of x, plus noise.
TRUTHS: dict[str, tuple[Callable[[Floats], Floats], str]] = {
    "sine": (np.sin, "np.sin(x)"),
    "sine-readings": (np.sin, "np.sin(x)"),
    "line": (lambda x: 2 + 0.6 * x, "2 + 0.6 * x"),
}
_MOST_QUERIES, _CURVE = 100, 100
_MOST_CELLS = 4_000_000  # that the trees of one ensemble model are grown on, over all sets
_UPKEEP = 3  # what a row costs besides its cells, in columns


@dataclass(frozen=True, eq=False)
class Study:
    column: int  # the one along which the fits are drawn
    curve: Floats  # (points, d): a line through the data
    X: Floats  # (sets, size, d)
    y: Floats
    goal: Floats  # at the query rows: the truth if it is known, and otherwise y
    noise: float | None
    queries: Ints  # their places among the training rows
    at_queries: dict[str, Floats]  # for each model, (sets, queries)
    on_curve: dict[str, Floats]


def has_truth(problem: Problem) -> bool:
    return problem.dataset in TRUTHS and problem.target == "y" and "x" in problem.features


def query_count(problem: Problem) -> int:
    """Without the truth, the query rows must be kept out of the training sets."""
    return min(_MOST_QUERIES, len(problem.y) // (1 if has_truth(problem) else 4))


def most_sets(problem: Problem, settings: Settings) -> int:
    cells = settings.n_estimators * settings.size * (len(problem.features) + _UPKEEP)
    return int(_MOST_CELLS // cells)


def study(problem: Problem, settings: Settings) -> Study:
    if len(problem.y) < 8:
        raise InputError(N_("Resampling needs at least 8 rows, and the data has {n}."), n=len(problem.y))
    order, count = np.random.default_rng(0).permutation(len(problem.y)), query_count(problem)
    X, y, known = problem.X[order], problem.y[order], has_truth(problem)
    column = problem.features.index("x") if known else _most_telling(problem)
    truth = TRUTHS[problem.dataset][0](X[:, column]) if known else None
    pool = slice(0 if known else count, None)
    sets, targets = training_sets(X[pool], y[pool], settings.resamples, settings.size, truth, seed=0)
    curve = _line_through(X, column)
    fits = {
        name: fit_each(name, sets, targets, np.vstack([X[:count], curve]), settings.n_estimators) for name in MODELS
    }
    goal, noise = (y, None) if truth is None else (truth, float(np.var(y - truth)))
    at_queries, on_curve = (
        {name: fit[:, part] for name, fit in fits.items()} for part in (slice(count), slice(count, None))
    )
    return Study(column, curve, sets, targets, goal[:count], noise, order[:count], at_queries, on_curve)


def _most_telling(problem: Problem) -> int:
    X, y = problem.X - problem.X.mean(axis=0), problem.y - problem.y.mean()
    spread = np.linalg.norm(X, axis=0)
    return int(np.argmax(np.abs(y @ X) / np.where(spread > 0, spread, np.inf)))


def _line_through(X: Floats, column: int) -> Floats:
    """Points along one column, with each other column on its least-squares line against that one."""
    centred = X - X.mean(axis=0)
    x = centred[:, column]
    return np.asarray(X.mean(axis=0) + np.outer(np.linspace(x.min(), x.max(), _CURVE), x @ centred / (x @ x or 1)))


def scene(problem: Problem, settings: Settings) -> Scene:
    key = ("bias-variance", settings.resamples, settings.size, settings.n_estimators)
    done, model = problem.cached(key, lambda: study(problem, settings)), settings.model
    truth = TRUTHS[problem.dataset][0](problem.X[:, done.column]) if has_truth(problem) else None
    first = 2  # one fit has no variance

    def parts(r: int) -> dict[str, Decomposition]:
        return {name: decompose(done.at_queries[name][:r], done.goal) for name in MODELS}

    steps = range(first, settings.resamples + 1)
    longest = max(part.bias2 + part.variance for r in steps for part in parts(r).values()) + (done.noise or 0)

    def frame(r: int) -> Frame:
        measured = parts(r)
        bias2, variance, name = measured[model].bias2, measured[model].variance, _(NAMES[model])
        fits = Fits(problem, name, done.at_queries[model][:r], done.queries, truth)
        off, spread = fits.bias(bias2), fits.variance(variance)
        if done.noise is None:
            terms, error = [num(off.ref, _("bias² + noise")), num(spread.ref, _("variance"))], bias2 + variance
            caption = _(
                "{name}, over {r} training sets: variance {variance}, and bias² plus noise {rest}.",
                name=name,
                r=r,
                variance=variance,
                rest=bias2,
            )
        else:
            terms = [
                operand(done.noise, fits.noise, _("noise")),
                num(off.ref, _("bias²")),
                num(spread.ref, _("variance")),
            ]
            error = done.noise + bias2 + variance
            caption = _(
                "{name}, over {r} training sets: bias² {bias2}, variance {variance} and noise {noise}.",
                name=name,
                r=r,
                bias2=bias2,
                variance=variance,
                noise=done.noise,
            )
        whole = Worked(_("Expected squared error"), "", total(terms), error, ask=True)
        return Frame(
            [_fits_plot(problem, done, model, r), _parts_plot(done, measured, model, longest)],
            caption,
            [off, spread, whole],
        )

    notes = []
    if done.noise is None:
        notes.append(
            _(
                "The true function is unknown here, so bias² and noise cannot be told apart. Errors are measured on "
                "{k} rows that no training set draws.",
                k=len(done.goal),
            )
        )
    if len(problem.features) > 1:
        notes.append(
            _(
                "The fits are drawn along {name}, with the other columns following their linear trend.",
                name=problem.features[done.column],
            )
        )
    else:
        notes.append(_("With one column there is nothing to choose among: the forest is plain bagging."))
    return Scene(steps, frame, counter=N_("training set {step} of {last}"), notes=notes)


def _fits_plot(problem: Problem, done: Study, model: str, r: int) -> Plot:
    x, fits = done.curve[:, done.column], done.on_curve[model][:r]
    axes = Axis.over(problem.features[done.column], x, pad=0.02), Axis.over(problem.target, done.y)
    plot = Plot(_("{name}: one fit for each training set", name=_(NAMES[model])), *axes)
    plot.markers(
        done.X[r - 1, :, done.column],
        done.y[r - 1],
        TRAINING,
        _("training set {r}", r=r),
        size=6,
        opacity=0.7,
        under=True,
    )
    plot.lines(x, fits[:-1], faded(ORANGE, 0.35), _("single fits"), width=1)
    plot.line(x, fits[-1], ORANGE, width=1.8)
    plot.line(x, fits.mean(axis=0), MODEL, _("their mean"), width=4)
    if done.noise is not None:
        plot.line(x, TRUTHS[problem.dataset][0](x), INK, _("the truth"), dash="dash")
    return plot


def _parts_plot(done: Study, measured: dict[str, Decomposition], model: str, longest: float) -> Plot:
    y = Axis(range=(len(MODELS) - 0.4, -0.6), ticks=[_(NAMES[name]) for name in MODELS])
    plot = Plot(_("Where the error comes from"), Axis(_("mean squared error"), (0, 1.2 * longest or 1)), y)
    rows, noise = np.arange(len(MODELS)), done.noise or 0
    bias2, variance = np.array([(part.bias2, part.variance) for part in measured.values()]).T
    if done.noise is not None:
        plot.bars(rows, np.full(len(rows), noise), faded(GREY, 0.5), _("noise"), horizontal=True)
    plot.bars(rows, bias2, MODEL, _("bias² + noise") if done.noise is None else _("bias²"), base=noise, horizontal=True)
    errors = noise + bias2 + variance
    plot.bars(
        rows, variance, ORANGE, _("variance"), base=noise + bias2, text=[fmt(e, 3) for e in errors], horizontal=True
    )
    at = MODELS.index(model)
    edges = np.cumsum([0, noise, bias2[at], variance[at]])
    plot.mark_boxes(["noise", "bias", "variance"], edges[:-1], edges[1:], np.full(3, at - 0.35), np.full(3, at + 0.35))
    plot.boxes(0, errors[at], at - 0.35, at + 0.35, faded(GREY, 0), outline=INK)
    for row, name in enumerate(MODELS):
        for share in (0.15, 0.5, 0.85):
            plot.hotspot(share * errors[row], row, {"model": name})
    return plot


def code(problem: Problem, settings: Settings) -> str:
    count, known = query_count(problem), has_truth(problem)
    truth = (
        f"x = X[:, {problem.features.index('x')}]; truth = {TRUTHS[problem.dataset][1]}" if known else "truth = None"
    )
    pool, goal = ("X, y", "truth") if known else (f"X[{count}:], y[{count}:]", "y")
    return f"""
        from byhand.engine.ensembles.resampling import decompose, fit_each, training_sets

        order = np.random.default_rng(0).permutation(len(y))
        X, y = X[order], y[order]
        {truth}
        sets, targets = training_sets({pool}, {settings.resamples}, {settings.size}, truth, seed=0)
        result = {{}}
        for model in {literal(MODELS)}:
            parts = decompose(fit_each(model, sets, targets, X[:{count}], {settings.n_estimators}), {goal}[:{count}])
            result[model] = (parts.bias2, parts.variance)
        print(result)
    """


LAB = Lab(
    id="bias-variance",
    order=6,
    title=N_("Bias and variance"),
    question=N_("Is a model wrong in the same way every time, or differently each time?"),
    views=(
        View(
            needs=Needs(task="regression", features=None, text="dummies", max_rows=20_000, max_width=30),
            default_data=DataChoice("sine-readings"),
            controls=(
                Choice("model", N_("Model to draw"), "tree", NAMES),
                Count("resamples", N_("Training sets"), 16, 2, 60, rewinds=True, room=most_sets),
                Count("size", N_("Rows in each set"), 40, 10, 200),
                Count("n_estimators", N_("Trees in each ensemble"), 12, 1, 50),
            ),
            tries=(
                Try(
                    N_("Always wrong in the same way"),
                    N_("The stump's mean fit misses the wave: it has the largest bias² of the five."),
                    {"model": "stump"},
                ),
                Try(
                    N_("Average the variance away"),
                    N_("Bagging cuts the deep tree's variance by over half, and the forest cuts it further."),
                    {"model": "forest"},
                ),
                Try(
                    N_("Add the bias away"),
                    N_("Boosting's trees are shallow, yet their sum has less than a fifth of the stump's bias²."),
                    {"model": "boosting", "n_estimators": 20},
                ),
                Try(
                    N_("When the truth is unknown"),
                    N_(
                        "Variance can still be measured, and the deep tree has the most. "
                        "Bias² and noise come as one sum."
                    ),
                    data=DataChoice("diabetes"),
                ),
            ),
            scene=scene,
            code=code,
            explanation=N_(
                "Wrong in the same way every time is **bias**; wrong differently each time is **variance**. Fit one "
                "model to many training sets: bias is the gap between their mean fit and the truth, and variance is "
                "their spread about that mean. Bias², variance and **noise** add up to the expected squared error.\n\n"
                "A stump is too stiff, and a deep tree follows the noise. **Bagging** and random forests average deep "
                "trees to lower the variance. **Boosting** adds up shallow trees, here of depth 2 at rate 0.2, to "
                "lower the bias. With few sets, a little variance is counted as bias²."
            ),
        ),
    ),
    derivation=N_(
        "Let $y = f(x) + \\varepsilon$, where the noise has mean 0 and variance $\\sigma^2$, and let $\\bar f$ be the "
        "mean of the fits $\\hat f$ over training sets. Then\n\n"
        "$$\\hat f - y = (\\hat f - \\bar f) + (\\bar f - f) - \\varepsilon.$$\n\n"
        "The first and last terms have mean 0 and are independent, and the middle one is fixed. So the cross terms "
        "vanish when we square and take the mean:\n\n"
        "$$E(\\hat f - y)^2 = E(\\hat f - \\bar f)^2 + (\\bar f - f)^2 + \\sigma^2.$$"
    ),
    symbols={
        "f": N_("the true function"),
        r"\hat f": N_("the fit to one training set"),
        r"\bar f": N_("the mean of the fits"),
        r"\varepsilon, \sigma^2": N_("the noise in a target, and its variance"),
        "E": N_("the mean over training sets and test points"),
    },
    related=("ensembles/forest", "ensembles/gbdt", "trees/prune", "regression/features"),
)
