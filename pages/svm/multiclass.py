"""From two classes to many: one vs rest, then one vs one, then one joint problem."""

from byhand.figures import DataPlot
from byhand.i18n import N_, _
from byhand.lab import (
    SCALE,
    Choice,
    DataChoice,
    Lab,
    LogScale,
    Needs,
    Problem,
    Scene,
    Settings,
    Try,
    View,
    probe_control,
)
from byhand.lab.script import arguments, literal

from .common import PRICE, SYMBOLS, TOLERANCE, scale_notes
from .multiclass_frames import Story, fit

JOINT = Choice(
    "joint", N_("The joint model, in the last step"), "svm", {"svm": N_("Crammer-Singer"), "softmax": N_("Softmax")}
)


def scene(problem: Problem, settings: Settings) -> Scene:
    fits = problem.cached(("multiclass", settings.C), lambda: fit(problem, settings.C))
    story = Story(problem, fits, settings.probe, settings.joint)
    notes = [_("The last step's legends give each class's score, votes or probability at the probe.")]
    steps = range(1, len(story.lines) + 2)
    return Scene(steps, story.frame, lead=len(story.classes), counter=story.place, notes=notes + scale_notes(problem))


def code(problem: Problem, settings: Settings) -> str:
    price = arguments(settings, "C")
    xs, ys = (
        f"np.linspace({literal(axis[0])}, {literal(axis[-1])}, {len(axis)})" for axis in DataPlot(problem).model_grid
    )
    return f"""
        from sklearn.linear_model import LogisticRegression
        from sklearn.multiclass import OneVsRestClassifier
        from sklearn.svm import SVC, LinearSVC

        models = {{
            "one vs rest": OneVsRestClassifier(SVC({price}, kernel="linear", tol={TOLERANCE})),
            "one vs one": SVC({price}, kernel="linear", tol={TOLERANCE}),
            "Crammer-Singer": LinearSVC({price}, multi_class="crammer_singer", tol={TOLERANCE}, max_iter=10**6),
            "softmax": LogisticRegression({price}, solver="newton-cholesky", tol=1e-10),
        }}
        result = {{name: model.fit(X, y).decision_function(X) for name, model in models.items()}}
        print("accuracy:", {{name: model.score(X, y) for name, model in models.items()}})

        xs = {xs}
        ys = {ys}
        picture = np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)
        claims = np.sum([machine.predict(picture) for machine in models["one vs rest"].estimators_], axis=0)
        print("share of the picture with no single claim:", np.mean(claims != 1))
    """


LAB = Lab(
    id="multiclass",
    order=5,
    title=N_("Many classes"),
    question=N_("An SVM parts two classes. What do we do with three or more?"),
    views=(
        View(
            needs=Needs(task="classification", max_rows=600),
            default_data=DataChoice("blobs", n=90),
            controls=(LogScale("C", PRICE, 1.0, 0.01, 100), JOINT, SCALE, probe_control()),
            tries=(
                Try(
                    N_("A class in the middle"),
                    N_(
                        "No line cuts out versicolor, so its machine claims under half of it. "
                        "The duels get over 90% right."
                    ),
                    data=DataChoice("iris"),
                ),
                Try(
                    N_("Nobody's land"),
                    N_("In the middle, all three one-vs-rest scores are negative: no class claims the probe."),
                    {"C": 0.1},
                ),
                Try(
                    N_("One duel"),
                    N_("Each one-vs-one machine is trained on its own two classes alone: here, 60 of the 90 points."),
                    step=4,
                ),
            ),
            scene=scene,
            code=code,
            explanation=N_(
                "Combine several two-class machines, or solve one joint problem. **One vs rest** trains $K$ "
                "machines, each on all points. Some places are claimed by several classes and some by none, so the "
                "largest score wins, though the scores come from separate fits.\n\n"
                "**One vs one** trains $K(K-1)/2$ machines, each on two classes, and lets them vote. Votes can "
                "tie. This is what scikit-learn's `SVC` does.\n\n"
                "The **Crammer-Singer** SVM fits all $K$ scores together: the true class should beat every other "
                "by 1. **Softmax** regression is its smooth relative, and gives probabilities."
            ),
        ),
    ),
    derivation=N_(
        "With scores $s_k = w_k^\\top x + b_k$, the Crammer-Singer loss of a point of class $y$ is\n\n"
        "$$\\max_k\\, (\\Delta_k + s_k) - s_y \\qquad \\Delta_k = 1 \\text{ if } k \\ne y \\text{, else } 0$$\n\n"
        "The softmax loss drops $\\Delta$ and softens the maximum: $\\ln \\sum_k e^{s_k} - s_y$.\n\n"
        "Each adds $\\tfrac12 \\sum_k \\|w_k\\|^2$ to $C$ times its summed loss. As in LIBLINEAR, Crammer-Singer "
        "penalises the $b_k$ too."
    ),
    symbols={"K": N_("the number of classes"), "w, b": SYMBOLS["w, b"], "C": SYMBOLS["C"]},
    related=("svm/margins", "svm/logistic"),
)
