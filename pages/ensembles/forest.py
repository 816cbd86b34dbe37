"""Random forests: many noisy trees, made to differ, and then averaged."""

from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, Needs, Problem, Scene, Settings, Switch, Try, probe_control
from byhand.lab.script import arguments
from byhand.lab.undivided import undivided

from . import forest_columns, forest_pictures
from .common import drawn_needs, table_needs
from .forest_fit import parameters

_DRAWN = ("bootstrap", "vote")


def needs(settings: Settings) -> Needs:
    if settings.mode in _DRAWN:
        return drawn_needs(2000)
    return table_needs(1000 if settings.mode == "importance" else 200, holdout=False)


def scene(problem: Problem, settings: Settings) -> Scene:
    scenes = {"importance": forest_columns.importance_scene, "correlation": forest_columns.correlation_scene}
    return scenes.get(settings.mode, forest_pictures.scene)(problem, settings)


def code(problem: Problem, settings: Settings) -> str:
    name = "RandomForestRegressor" if problem.task == "regression" else "RandomForestClassifier"
    chosen = parameters(settings)
    return f"""
        from sklearn.ensemble import {name}

        # scikit-learn draws other rows and columns than the lab does, and takes a text column's codes as numbers.
        model = {name}({arguments(chosen, *chosen)}, oob_score=True).fit(X, y)
        result = {{"out-of-bag score": model.oob_score_, "importance": model.feature_importances_}}
        print(result)
    """


LAB = undivided(
    id="forest",
    order=1,
    title=N_("Random forest"),
    question=N_("Why does averaging many noisy trees make a better model?"),
    needs=needs,
    default_data=lambda settings: (
        DataChoice("moons", n=140, noise=0.3) if settings.mode in _DRAWN else DataChoice("wine")
    ),
    controls=(
        Choice(
            "mode",
            N_("Show"),
            "bootstrap",
            {
                "bootstrap": N_("The bootstrap"),
                "vote": N_("The vote"),
                "importance": N_("Columns and importance"),
                "correlation": N_("Correlation between trees"),
            },
        ),
        Count("n_estimators", N_("Number of trees"), 50, 1, 200),
        Choice(
            "max_features",
            N_("Columns offered at each split"),
            "sqrt",
            {"one": N_("One"), "sqrt": N_("√d"), "half": N_("Half"), "all": N_("All (bagging)")},
        ),
        Count("min_samples_leaf", N_("Fewest rows in a leaf"), 2, 1, 50),
        Switch("beyond", N_("Look beyond the data"), False, when={"mode": _DRAWN}),
        probe_control(when={"mode": _DRAWN}),
    ),
    tries=(
        Try(
            N_("More trees do not overfit"),
            N_("The out-of-bag error falls at first, then levels off: after 100 trees it moves by less than 0.03."),
            {"n_estimators": 200},
        ),
        Try(
            N_("The vote is not the prediction"),
            N_("At this probe most trees vote for one class, but the mean probability picks the other."),
            {"mode": "vote", "n_estimators": 11, "min_samples_leaf": 10, "probe": (-0.3, 0.0)},
        ),
        Try(
            N_("Fewer columns, less alike"),
            N_(
                "With 1 column on offer instead of 13, each tree is worse, but they are less alike and the forest is "
                "better."
            ),
            {"mode": "correlation", "max_features": "one"},
        ),
        Try(
            N_("Off the end of the data"),
            N_(
                "The points follow a rising line, but beyond them the forest is flat: it never predicts above the "
                "largest y."
            ),
            {"beyond": True},
            data=DataChoice("line", n=60),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "A deep tree follows the noise in its rows. A forest grows many, makes them differ, and averages them, so that "
        "much of the noise cancels.\n\n"
        "Each tree gets a **bootstrap sample**: $n$ rows drawn with replacement. That alone is **bagging**. A forest "
        "also offers each split only a few random columns, which makes the trees less alike, though each is usually "
        "worse.\n\n"
        "About 37% of the rows are never drawn for a given tree. Predicting each row with only the trees that left it "
        "out gives the **out-of-bag error**, a test that costs no data.\n\n"
        "The forest predicts the mean of its trees' probabilities or numbers, so it cannot go beyond the targets that "
        "it has seen. A column's **importance** is its share of the fall in impurity. It favours columns with many "
        "distinct values."
    ),
    derivation=N_(
        "Let $T$ trees have errors of variance $\\sigma^2$, and let each pair have correlation $\\rho$. Their mean has "
        "variance\n\n$$\\frac{T\\sigma^2 + T(T - 1)\\rho\\sigma^2}{T^2} = \\rho\\sigma^2 + \\frac{1 - "
        "\\rho}{T}\\sigma^2.$$"
        "\n\nMore trees remove only the second term, which is why the error levels off. The first falls only if the "
        "trees are made less alike. The lab measures $\\rho$ over the rows that both trees of a pair left out. A "
        "tree's error there is its residual, or 1 less its probability of the true class.\n\n"
        "One draw misses a given row with probability $1 - 1/n$, so all $n$ draws miss it with probability "
        "$(1 - 1/n)^n$, which tends to $1/e \\approx 0.368$."
    ),
    symbols={
        "T": N_("the number of trees so far"),
        "n": N_("the number of rows drawn, in all or at a node"),
        "n_0": N_("the rows that a tree never drew"),
        "p_t, f_t": N_("the probability or the number that tree t gives"),
        "v": N_("the trees that vote for the class"),
        r"I, \Delta I": N_("a node's impurity, and its fall at a split"),
        "s_t": N_("a column's share of the fall in impurity in tree t"),
        r"\rho": N_("the mean correlation between two trees' errors"),
        "d": N_("the number of columns"),
    },
    related=("trees/grow", "ensembles/bias-variance", "ensembles/adaboost"),
)
