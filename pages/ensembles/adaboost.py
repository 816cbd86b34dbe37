"""AdaBoost: the rows that one stump gets wrong count for more with the next."""

from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, LogScale, Needs, Problem, Settings, Try, probe_control
from byhand.lab.script import arguments
from byhand.lab.undivided import undivided

from .adaboost_rounds import parameters, scene


def code(problem: Problem, settings: Settings) -> str:
    chosen = parameters(settings)
    given = arguments(chosen, *chosen)
    if settings.criterion == "gini" and settings.weights == "reweight":
        return f"""
            from sklearn.ensemble import AdaBoostClassifier

            model = AdaBoostClassifier({given}).fit(X, y)
            result = model.estimator_weights_ / 2  # scikit-learn leaves out the textbook's ½
            print(result, model.score(X, y))
        """
    return f"""
        from byhand.engine import AdaBoostClassifier, DecisionTreeClassifier

        stump = DecisionTreeClassifier({arguments(settings, "criterion")}, max_depth=1)
        model = AdaBoostClassifier(stump, {given}, resample={settings.weights == "resample"}).fit(X, y)
        result = model.estimator_weights_
        print(result, model.score(X, y))
    """


LAB = undivided(
    id="adaboost",
    order=2,
    title=N_("AdaBoost"),
    question=N_("How can stumps that are barely better than chance vote their way to a good model?"),
    needs=Needs(task="classification", features=(1, 2), holdout=True, max_rows=2000),
    default_data=DataChoice("moons", n=100, noise=0.15),
    controls=(
        Choice("mode", N_("Show"), "weights", {"weights": N_("The weights"), "vote": N_("The vote")}),
        Count("n_estimators", N_("Rounds"), 10, 1, 200),
        Choice(
            "criterion",
            N_("The stump minimises"),
            "gini",
            {"gini": N_("Gini (scikit-learn)"), "error": N_("Weighted error (textbook)")},
        ),
        Choice(
            "weights",
            N_("The stump is given"),
            "reweight",
            {"reweight": N_("The weights"), "resample": N_("A weighted draw")},
        ),
        LogScale("learning_rate", N_("η, the learning rate"), 1.0, 0.05, 1, advanced=True),
        probe_control(),
    ),
    tries=(
        Try(
            N_("Li Hang's example 8.1"),
            N_("The stumps cut at 2.5, 8.5 and 5.5. Each gets at least 3 rows wrong, and their vote gets none wrong."),
            {"n_estimators": 3, "criterion": "error"},
            data=DataChoice("lihang-adaboost"),
        ),
        Try(
            N_("Under the bound"),
            N_("Every stump's error is above 0.1, yet the vote's training error reaches 0 and stays under the bound."),
            {"mode": "vote", "n_estimators": 60},
        ),
        Try(
            N_("Draw instead of weigh"),
            N_("The faint rows were not drawn in this round. On average they weigh less than the others."),
            {"weights": "resample"},
        ),
        Try(
            N_("Three classes, two leaves"),
            N_(
                "A stump can name only two of the three classes, yet the vote gets over 90% of the training rows right."
            ),
            data=DataChoice("blobs"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "A **stump** is a tree with one split. AdaBoost fits stumps one after another, and keeps a weight on every "
        "row, drawn here as its size. A stump's **weighted error** $e$ decides its say $\\alpha$ in the final vote: "
        "the smaller the error, the greater the say.\n\n"
        "The rows that it got wrong then gain weight and the others lose it. For two classes and $\\eta = 1$, the "
        "wrong rows end up "
        "with exactly half of the total, so repeating that stump would be useless, and the next must find something "
        "new.\n\n"
        "The weights can go into the stump's split score (**reweighting**), or be the probabilities with which its "
        "rows are drawn (**resampling**). Bagging draws too, but always with equal probabilities.\n\n"
        "With $K$ classes a stump need only beat guessing, $e < 1 - 1/K$. scikit-learn reports $2\\alpha$, which gives "
        "the same vote."
    ),
    derivation=N_(
        "With $y = \\pm 1$, AdaBoost builds $f = \\sum_m \\alpha_m G_m$ one term at a time to lower the exponential "
        "loss $\\sum_i \\exp(-y_i f(x_i))$. Write $w_i \\propto \\exp(-y_i f_{m-1}(x_i))$. Adding $\\alpha G$ "
        "multiplies "
        "the loss by\n\n$$Z = e \\exp\\alpha + (1 - e)\\exp(-\\alpha).$$\n\n"
        "So the best $G$ has the least weighted error $e$, and $dZ/d\\alpha = 0$ gives\n\n"
        "$$\\alpha = \\frac12 \\ln\\frac{1 - e}{e}, \\qquad Z = 2\\sqrt{e(1 - e)}.$$\n\n"
        "A misclassified row has a loss of at least 1, so the training error is at most $\\prod_m Z_m$."
    ),
    symbols={
        "w": N_("a row's weight; they sum to 1"),
        "e": N_("the weight of the rows that a stump gets wrong"),
        r"\alpha": N_("a stump's say in the vote"),
        "Z": N_("the sum of the new weights, before they are divided by it"),
        "G_m": N_("the class that stump m predicts"),
        r"\eta": N_("the learning rate, which shrinks each tree"),
        "K": N_("the number of classes"),
    },
    related=("ensembles/gbdt", "ensembles/forest", "trees/split"),
    paper=Try(
        "",
        N_(
            "All rows start with equal weights that sum to 1, and e is the weight of those that the stump gets wrong. "
            "After each round, multiply their weights by exp(α) and the others by exp(−α), then rescale to sum to 1."
        ),
        {"n_estimators": 3, "criterion": "error"},
        data=DataChoice("paper-signs"),
    ),
)
