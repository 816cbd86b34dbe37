"""The stack for the lab's settings, and the script that fits it with and without the leak."""

from dataclasses import dataclass
from typing import Any

from byhand.engine.arrays import Floats, Ints
from byhand.engine.bayes import GaussianNB
from byhand.engine.ensembles import StackingClassifier
from byhand.engine.ensembles.stacking import FoldStep, MetaStep
from byhand.engine.neighbors import KNeighborsClassifier
from byhand.engine.svm import LogisticRegression
from byhand.engine.trees.cart import DecisionTreeClassifier
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings, Worked
from byhand.lab.arithmetic import frac

NAMES = (N_("logistic regression"), N_("naive Bayes"), N_("nearest neighbours"), N_("deep tree"))


@dataclass(frozen=True, eq=False)
class Stack:
    model: StackingClassifier
    folds: list[FoldStep]
    table: Floats
    held: float | None  # accuracy on the held-out rows


def neighbours(problem: Problem, settings: Settings) -> int:
    """No more than the smallest training fold has rows."""
    return int(max(1, min(settings.n_neighbors, len(problem.y) - -(-len(problem.y) // settings.cv))))


def stack(problem: Problem, bases: list[Any], cv: int | str) -> Stack:
    model = StackingClassifier(list(zip(NAMES, bases, strict=True)), cv=cv)
    steps = list(model.steps(problem.Z, problem.y))
    assert isinstance(steps[-1], MetaStep)
    held = model.score(problem.Z_test, problem.y_test) if len(problem.y_test) else None
    return Stack(model, [step for step in steps if isinstance(step, FoldStep)], steps[-1].table, held)


def out_of_fold(problem: Problem, settings: Settings) -> Stack:
    k = neighbours(problem, settings)
    bases = [LogisticRegression(), GaussianNB(), KNeighborsClassifier(n_neighbors=k), DecisionTreeClassifier()]
    return problem.cached(("stacking", k, settings.cv), lambda: stack(problem, bases, settings.cv))


def accuracy_line(problem: Problem, label: str, rows: Ints, probabilities: Floats) -> Worked:
    """Of a model that gave these rows these probabilities of the second class."""
    right, cells = rows[(probabilities > 0.5) == problem.y[rows]], problem.cells
    numbers = frac(cells.count(right, _("Rows whose class got the greater probability")), cells.count(rows))
    return Worked(label, "", numbers, len(right) / len(rows), marks=problem.rows[right])


def code(problem: Problem, settings: Settings) -> str:
    scores = 'print("held-out accuracy:", honest.score(X_test, y_test), "and leaked:", leaked.score(X_test, y_test))'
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
        {scores if len(problem.y_test) else ""}
    """
