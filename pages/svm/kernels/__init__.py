"""Kernels: curved boundaries from a straight one in a larger space."""

from dataclasses import replace
from functools import partial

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

from ..common import SYMBOLS, TOLERANCE, Maker
from . import boundary, gram, grid, lift, size, trick
from .common import DEGREE, GAMMA, KERNEL_MODES, PENALTY, parameters

WIDTH = LogScale("d", N_("Columns d, padded with noise"), 2.0, 2, 200, when={"mode": "size"})
_POINTS = Needs(task="classification", two_classes=True, max_rows=600)
_EXAMPLES = {"lift": DataChoice("circles"), "size": DataChoice("moons", n=400)}
_PARTS: dict[str, tuple[str, Maker, Needs]] = {
    "boundary": (N_("The boundary"), boundary.scene, replace(_POINTS, holdout=True, max_rows=2000)),
    "grid": (N_("Search C and γ"), grid.scene, replace(_POINTS, holdout=True, max_rows=300)),
    "lift": (N_("Lift into 3-D"), lift.scene, _POINTS),
    "trick": (N_("The kernel trick"), trick.scene, _POINTS),
    "gram": (N_("The Gram matrix"), gram.scene, _POINTS),
    "size": (
        N_("Rows, columns and the kernel"),
        partial(size.scene, control=WIDTH),
        replace(_POINTS, holdout=True, editable=False, max_rows=400),
    ),
}


def scene(problem: Problem, settings: Settings) -> Scene:
    return _PARTS[settings.mode][1](problem, settings)


def code(problem: Problem, settings: Settings) -> str:
    own, price = parameters(settings), arguments(settings, "C")
    kernel = arguments(own, *own)
    metric = kernel.replace("kernel=", "metric=")
    match settings.mode:
        case "boundary":
            body = f"model = SVC({price}, {kernel}).fit(X, y)\nresult = model.decision_function(X)"
        case "grid":
            name = "gamma" if settings.kernel == "rbf" else "degree"
            body = (
                f"model = SVC({kernel})\nresult = np.array([\n"
                f"    [model.set_params(C=C, {name}=shape).fit(X, y).score(X_test, y_test) for C in {grid.PRICES}]\n"
                f"    for shape in {grid.SHAPES[settings.kernel]}\n])"
            )
        case "lift":
            body = (
                "lifted = np.column_stack([X, (X**2).sum(axis=1)])\n"
                f"result = SVC({price}, kernel='linear', tol={TOLERANCE}).fit(lifted, y).decision_function(lifted)"
            )
        case "trick":
            u, v = (literal(problem.scaler.apply(at)) for at in trick.places(problem, settings))
            body = f"u, v = {u}, {v}\nresult = pairwise_kernels([u], [v], {metric})[0, 0]"
        case "gram":
            body = f"result = pairwise_kernels(X[{literal(gram.sample(problem))}], {metric})"
        case _:
            body = (
                f"noise = np.random.default_rng(0).normal(size=({round(settings.d) - 2}, len(X) + len(X_test))).T\n"
                "wide = np.hstack([np.vstack([X, X_test]), noise * X.std(axis=0).mean()])\n"
                "train, test = np.split(wide, [len(X)])\n"
                f"result = [SVC({price}, kernel=k).fit(train, y).score(test, y_test) for k in ('linear', 'rbf')]"
            )
    source = "metrics.pairwise import pairwise_kernels" if "pairwise" in body else "svm import SVC"
    return f"from sklearn.{source}\n\n{body}\nprint(result)"


LAB = undivided(
    id="kernels",
    order=4,
    title=N_("Kernels"),
    question=N_("How can a method that draws straight lines find a curved boundary?"),
    needs=lambda settings: _PARTS[settings.mode][2],
    default_data=lambda settings: _EXAMPLES.get(settings.mode, DataChoice("moons")),
    controls=(
        Choice("mode", N_("Part"), "boundary", {mode: part[0] for mode, part in _PARTS.items()}),
        Choice(
            "kernel",
            N_("Kernel"),
            "rbf",
            {"linear": N_("linear"), "poly": N_("polynomial"), "rbf": N_("RBF")},
            when={"mode": KERNEL_MODES},
        ),
        PENALTY,
        GAMMA,
        DEGREE,
        WIDTH,
        Choice(
            "sweep",
            N_("The steps sweep"),
            "C",
            {"C": N_("the price C"), "shape": N_("γ or the degree")},
            when={"mode": "boundary", "kernel": ("rbf", "poly")},
        ),
        replace(SCALE, advanced=True),
        probe_control(when={"mode": ("boundary", "lift")}),
        Point("u", N_("Point u"), when={"mode": "trick"}),
        Point("v", N_("Point v"), when={"mode": "trick"}),
    ),
    tries=(
        Try(
            N_("An island for each point"),
            N_("Nearly every point is a support vector. Training accuracy rises to 99%, and held-out accuracy falls."),
            {"gamma": 100.0, "C": 10.0, "sweep": "shape"},
        ),
        Try(
            N_("Circles on a bowl"),
            N_("No line parts the rings, but after the lift a plane gets over 95% right."),
            {"mode": "lift"},
        ),
        Try(
            N_("A high degree blows up"),
            N_("At degree 10 the largest entry is over 10,000 times a typical one: a few far points swamp the rest."),
            {"mode": "gram", "kernel": "poly", "degree": 10},
        ),
        Try(
            N_("When linear is enough"),
            N_("RBF wins with 2 columns. With 100, it costs over 100 times as much for about the same accuracy."),
            {"mode": "size", "d": 100.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Lift each point to more columns $\\varphi(x)$, and a flat boundary there is a curved one here. The dual "
        "needs only inner products, and a **kernel** $K(u, v) = \\varphi(u)^\\top \\varphi(v)$ gives them without "
        "building $\\varphi$. All of them together are the **Gram matrix**.\n\n"
        "The **polynomial kernel** stands for all products of up to $p$ columns. The **radial basis function** (RBF) "
        "kernel stands for endlessly many, and puts a bump on each support vector. A large $\\gamma$ or $C$ can "
        "memorise the data, so choose both on held-out rows.\n\n"
        "With few columns and a moderate $N$, try RBF. With $d$ near or above $N$, a line can already separate "
        "almost anything, so stay linear. With a huge $N$, the $N^2$ kernel values cost too much, and a linear model "
        "folds its support vectors into one $w$."
    ),
    derivation=N_(
        "With $w = \\sum_i \\alpha_i y_i \\varphi(x_i)$, the score is $f(x) = \\sum_i \\alpha_i y_i K(x_i, x) + b$.\n\n"
        "Multiplying out $(u^\\top v + 1)^2$ gives $\\varphi(u)^\\top \\varphi(v)$ with\n\n"
        "$$\\varphi(x) = (1,\\ \\sqrt2 x_1,\\ \\sqrt2 x_2,\\ x_1^2,\\ \\sqrt2 x_1 x_2,\\ x_2^2)$$\n\n"
        "For RBF, expand the square and then the exponential:\n\n"
        "$$e^{-\\gamma \\|u - v\\|^2} = e^{-\\gamma \\|u\\|^2} e^{-\\gamma \\|v\\|^2} \\sum_{k=0}^{\\infty} "
        "\\frac{(2 \\gamma\\, u^\\top v)^k}{k!}$$\n\n"
        "Each term is a polynomial kernel of degree $k$, so $\\varphi$ has features of every degree."
    ),
    symbols=SYMBOLS
    | {
        r"\varphi": N_("the lift from a point to its features"),
        "K_i": N_("the kernel of the probe and support vector i"),
        "t_k": N_("what the RBF's features of degree k add to K(u, v)"),
        r"\alpha_i": N_("the weight of support vector i, between 0 and C"),
        r"\gamma, p": N_("the RBF's narrowness, and the polynomial's degree"),
        "N, d, S": N_("the numbers of training rows, columns and support vectors"),
        "A": N_("accuracy: the share of rows that are right"),
    },
    related=("svm/dual", "regression/features", "bayes-knn/knn", "bayes-knn/dimensions"),
    paper=Try("", "", {"mode": "gram", "kernel": "poly", "scale": False}, data=DataChoice("paper-points", n=4)),
)
