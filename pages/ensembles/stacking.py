"""Stacking: a meta-model learns how far to trust each base model, from rows that they did not see."""

from byhand.i18n import N_
from byhand.lab import SCALE, Choice, Count, DataChoice, Needs, Position, Problem, Settings, Try
from byhand.lab.undivided import undivided

from .stacking_folds import neighbours, scene


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from sklearn.ensemble import StackingClassifier
        from sklearn.linear_model import LogisticRegression
        from sklearn.naive_bayes import GaussianNB
        from sklearn.neighbors import KNeighborsClassifier
        from sklearn.tree import DecisionTreeClassifier

        bases = [
            ("logistic", LogisticRegression(tol=1e-8)),
            ("bayes", GaussianNB()),
            ("neighbours", KNeighborsClassifier({neighbours(problem, settings)})),
            ("tree", DecisionTreeClassifier(random_state=0)),  # it breaks tied splits at random, unlike the lab
        ]
        honest = StackingClassifier(bases, LogisticRegression(tol=1e-8), cv={settings.cv}).fit(X, y)
        fitted = list(honest.named_estimators_.items())
        leaked = StackingClassifier(fitted, LogisticRegression(tol=1e-8), cv="prefit").fit(X, y)
        result = {{"out of fold": honest.final_estimator_.coef_[0], "in sample": leaked.final_estimator_.coef_[0]}}
        print(result)
    """


LAB = undivided(
    id="stacking",
    order=5,
    title=N_("Stacking"),
    question=N_("How can one model learn which of several others to trust?"),
    needs=Needs(task="classification", features=None, text="one-hot", two_classes=True, holdout=True, max_rows=1000),
    default_data=DataChoice("moons", n=600, noise=0.35, holdout=0.5),
    controls=(
        Choice("mode", N_("Show"), "folds", {"folds": N_("Fold by fold"), "leak": N_("The leak")}),
        Count("cv", N_("Number of folds"), 5, 2, 10),
        Count("n_neighbors", N_("Neighbours of the nearest-neighbour model"), 15, 1, 50),
        SCALE,
        Position("row", N_("Row to follow"), when={"mode": "folds"}, advanced=True),
    ),
    tries=(
        Try(
            N_("Let it leak"),
            N_(
                "In sample the deep tree is never wrong, so it gets the largest weight. That stack promises 100% and "
                "delivers less than the honest one."
            ),
            {"mode": "leak"},
        ),
        Try(
            N_("Trust follows the data"),
            N_("No straight line parts two circles, so the logistic model gets the smallest weight."),
            data=DataChoice("circles", n=300),
        ),
        Try(
            N_("The first fold"),
            N_("Only the rows of fold 1 are filled in, by models that were fitted on the other four folds."),
            step=1,
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "**Stacking** fits several **base models**, then a **meta-model** whose columns are their predictions. Here "
        "the meta-model is a logistic regression, so its weights say how far it relies on each. Base models that say "
        "the same thing share a weight.\n\n"
        "Its table must show how the base models behave on new rows. So the rows are cut into folds, and each fold is "
        "predicted by base models fitted on the other folds: these are **out-of-fold predictions**. Afterwards the "
        "base models are fitted again on all the rows, for use on new data.\n\n"
        "Filling the table with in-sample predictions is a **leak**. A deep tree has memorised its training rows, so "
        "its column is a copy of the answer, and the meta-model learns to trust the model that overfits most."
    ),
    symbols={
        "p_j": N_("base model j's probability of the second class"),
        "w_j, b": N_("the meta-model's weights and intercept"),
        "z": N_("the meta-model's log odds"),
    },
    related=("svm/logistic", "ensembles/forest", "bayes-knn/knn", "trees/prune"),
)
