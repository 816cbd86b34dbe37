"""Logistic regression: what it computes, how it is fitted, and how its weights are read."""

import math
from functools import partial

from byhand.engine.svm import LogisticRegression
from byhand.i18n import N_
from byhand.lab import (
    SCALE,
    Choice,
    DataChoice,
    Lab,
    LogScale,
    Needs,
    Point,
    Problem,
    Scene,
    Settings,
    Try,
    probe_control,
)
from byhand.lab.script import arguments, literal
from byhand.lab.undivided import undivided

from ..common import SYMBOLS, Maker
from . import descent, odds, paths, score, softmax, squared

PENALTY = LogScale(
    "C",
    N_("C, the weight of the data"),
    1.0,
    0.01,
    100,
    also=(math.inf,),
    when={"mode": ("score", "descent", "odds", "paths", "softmax")},
    help=N_("The larger C is, the weaker the penalty on the weights. ∞ is no penalty."),
)
_ONE_COLUMN = Needs(task="classification", features=1, two_classes=True, max_rows=1000)
_ALL_COLUMNS = Needs(
    task="classification", features=None, text="dummies", two_classes=True, editable=False, max_rows=2000
)
_PARTS: dict[str, tuple[str, Maker, Needs]] = {
    "score": (
        N_("Score, probability, loss"),
        score.scene,
        Needs(task="classification", features=(1, 2), two_classes=True),
    ),
    "descent": (N_("Downhill, step by step"), descent.scene, _ONE_COLUMN),
    "odds": (N_("Odds ratios"), odds.scene, _ALL_COLUMNS),
    "paths": (N_("L1 and L2 paths"), partial(paths.scene, control=PENALTY), _ALL_COLUMNS),
    "squared": (N_("Why not squared error?"), squared.scene, _ONE_COLUMN),
    "softmax": (N_("Softmax"), softmax.scene, Needs(task="classification")),
}


def scene(problem: Problem, settings: Settings) -> Scene:
    return _PARTS[settings.mode][1](problem, settings)


def _call(model: LogisticRegression, *names: str) -> str:
    return f"LogisticRegression({arguments(model.get_params(), 'C', 'solver', 'learning_rate', 'start', *names)})"


def code(problem: Problem, settings: Settings) -> str:
    if settings.mode == "descent":
        return f"""
            from byhand.engine import LogisticRegression

            model = {_call(descent.model_for(problem, settings))}
            result = [step.theta[0] for step in model.steps(X, y)]  # w and b after each step
            print(result[-1])
        """
    if settings.mode == "squared":
        return f"""
            from byhand.engine import LogisticRegression

            model = {_call(squared.models_for(problem, settings)["log_loss"], "max_iter", "tol")}
            losses = "log_loss", "squared_error"
            result = {{loss: model.set_params(loss=loss).fit(X, y).score(X, y) for loss in losses}}
            print(result)
        """
    if settings.mode == "paths":
        return f"""
            from sklearn.linear_model import LogisticRegression

            C = {literal(min(settings.C, PENALTY.high))}
            l1 = LogisticRegression(C=C, l1_ratio=1, solver="saga", tol=1e-8, max_iter=100_000, random_state=0)
            l2 = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-10)
            result = {{"L1": l1.fit(X, y).coef_[0], "L2": l2.fit(X, y).coef_[0]}}
            print(result)
        """
    answer = (
        f"np.exp(model.coef_[0]{' / sd' * problem.scaled} * {literal(odds.increments(problem))})"
        if settings.mode == "odds"
        else "model.predict_proba(X)"
    )
    return f"""
        from sklearn.linear_model import LogisticRegression

        model = LogisticRegression({arguments(settings, "C")}, solver="newton-cholesky", tol=1e-10).fit(X, y)
        result = {answer}
        print(result)
    """


LAB = undivided(
    id="logistic",
    order=2,
    title=N_("Logistic regression"),
    question=N_("How does a weighted sum become a probability, and how are the weights found?"),
    needs=lambda settings: _PARTS[settings.mode][2],
    default_data=lambda settings: DataChoice("blobs" if settings.mode == "softmax" else "exam"),
    controls=(
        Choice("mode", N_("Part"), "score", {mode: part[0] for mode, part in _PARTS.items()}),
        Choice(
            "solver",
            N_("Method"),
            "gradient",
            {"gradient": N_("Gradient descent"), "newton": N_("Newton's method")},
            when={"mode": "descent"},
        ),
        LogScale(
            "learning_rate",
            N_("Learning rate η"),
            2.0,
            0.01,
            50,
            when={"mode": ("descent", "squared")},
            help=N_("For gradient descent. Newton's method finds its own step."),
        ),
        PENALTY,
        SCALE,
        probe_control(when={"mode": ("score", "softmax")}),
        Point("start", N_("Start (w, b)"), when={"mode": ("descent", "squared")}),
    ),
    tries=(
        Try(
            N_("Newton's shortcut"),
            N_("Newton's method reaches the bottom in under 8 steps. Gradient descent needs over 25."),
            {"mode": "descent", "solver": "newton"},
        ),
        Try(
            N_("A confident mistake"),
            N_("From the same bad start, cross-entropy recovers, while squared error stays wrong on most rows."),
            {"mode": "squared"},
        ),
        Try(
            N_("L1 drops a column"),
            N_("Height plays no part in this data. L1 sets its weight to exactly 0, and L2 does not."),
            {"mode": "paths", "C": 0.2},
        ),
        Try(
            N_("No finite optimum"),
            N_("These classes can be separated, so with no penalty every step makes w larger."),
            {"mode": "descent", "solver": "newton", "C": math.inf, "start": (0.0, 0.0)},
            data=DataChoice("iris"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "The score $s = w^\\top x + b$ is the **log-odds** of the second class, and the **sigmoid** turns it into a "
        "probability $p$. Adding 1 to a column adds its weight to $s$, so it multiplies the **odds** $p / (1 - p)$ by "
        "a fixed ratio.\n\n"
        "A row's loss is $-\\ln$ of the probability given to its true class: the **cross-entropy**. It is convex, "
        "and its slope $p - y$ is largest on a confident mistake. Squared error is not convex here, and its slope "
        "vanishes on just those rows.\n\n"
        "No formula gives the best weights. **Gradient descent** follows the slope, and **Newton's method** also "
        "uses the curvature. An L2 penalty shrinks all weights, while L1 sets some to exactly 0.\n\n"
        "With more classes, each gets a score, and the **softmax** shares out the probability."
    ),
    derivation=N_(
        "With $y \\in \\{0, 1\\}$ and $p = 1 / (1 + e^{-s})$, a row's likelihood is $p^y (1 - p)^{1 - y}$, so its "
        "loss is $\\ell = -y \\ln p - (1 - y) \\ln(1 - p)$.\n\n"
        "Since $dp/ds = p (1 - p)$, the slope is $d\\ell/ds = p - y$. With a 1 appended to each $x$ for $b$, and "
        "leaving the penalty aside:\n\n"
        "$$\\nabla J = \\frac1n \\sum_i (p_i - y_i)\\, x_i \\qquad "
        "H = \\frac1n \\sum_i p_i (1 - p_i)\\, x_i x_i^\\top$$\n\n"
        "$H$ is positive semi-definite, so $J$ is convex.\n\n"
        "For the squared error $(p - y)^2$, the slope is $2 (p - y)\\, p (1 - p)$. It goes to 0 as $p$ nears 0 or 1, "
        "whether that is right or wrong."
    ),
    symbols={
        "y": N_("the class, as 0 for the first and 1 for the second"),
        "x": N_("a point as the model sees it: standardised, unless that is switched off"),
        r"\theta = (w, b)": SYMBOLS["w, b"],
        "p": N_("the probability of the second class; in a pull, that of the true class"),
        "J": N_("the mean loss, plus the penalty ‖w‖² / (2Cn)"),
        "H": N_("the Hessian: the curvature of J"),
        r"\eta, t": N_("the learning rate, and the share of Newton's step that is taken"),
        r"\beta, \sigma, \Delta": N_(
            "a column's weight in its own units, its standard deviation, and what is added to it"
        ),
    },
    related=("svm/margins", "svm/multiclass", "regression/likelihood", "losses/codes", "bayes-knn/bayes"),
    paper=Try(
        "",
        N_(
            "A is y = 0, B is y = 1, and p = 1 / (1 + exp(−wx − b)). Each step takes η times the slope along w from "
            "w, and η times the mean of p − y from b."
        ),
        {"mode": "descent", "scale": False, "C": math.inf, "learning_rate": 0.1, "start": (0.0, 0.0)},
        data=DataChoice("paper-points", n=5, drawn=("x1",)),
    ),
)
