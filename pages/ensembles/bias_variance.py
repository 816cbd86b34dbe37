"""Bias and variance: five tree models, each fitted to many training sets."""

from byhand.engine.ensembles.resampling import MODELS
from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, Needs, Problem, Settings, Try
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from .bias_variance_study import NAMES, TRUTHS, has_truth, query_count, scene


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


LAB = undivided(
    id="bias-variance",
    order=6,
    title=N_("Bias and variance"),
    question=N_("Is a model wrong in the same way every time, or differently each time?"),
    needs=Needs(task="regression", features=None, text="dummies", max_rows=20_000),
    default_data=DataChoice("sine-readings"),
    controls=(
        Choice("model", N_("Model to draw"), "tree", NAMES),
        Count("resamples", N_("Training sets"), 16, 2, 60),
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
            N_("Variance can still be measured, and the deep tree has the most. Bias² and noise come as one sum."),
            data=DataChoice("diabetes"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Fit the same model to many training sets, and the fits differ. Their spread about their own mean is the "
        "**variance**. The gap between that mean and the true function is the **bias**. The **noise** is the scatter "
        "of the targets about the truth, which no model can remove. Noise, bias² and variance add up to the expected "
        "squared error.\n\n"
        "A stump is too stiff, and a deep tree follows the noise. Bagging averages deep trees to lower the variance, "
        "and a forest, here offered a third of the columns at each split, can lower it further. Boosting adds up "
        "shallow trees (depth 2, learning rate 0.2) to lower the bias.\n\n"
        "Each training set is drawn from the table with replacement. Where the truth is known, its noise is drawn "
        "afresh too. With few sets, a little of the variance is counted as bias²."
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
