"""What several regression labs need."""

from collections.abc import Callable, Iterable

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear import LinearRegression
from byhand.engine.linear.collinearity import Dependence, dependences
from byhand.i18n import N_, _, fmt
from byhand.lab import FromData, Givens, Needs, Problem, Switch
from byhand.lab.brevity import short

MOST_BARS = 14
_TICK_LETTERS = 28
EVERY_COLUMN = Needs(task="regression", features=None, text="dummies", editable=False, max_rows=20_000, max_width=200)
INTERCEPT = Switch("fit_intercept", N_("Fit an intercept"), True)


def least_squares(problem: Problem) -> LinearRegression:
    return problem.cached("least squares", lambda: LinearRegression().fit(problem.X, problem.y))


def own_intercept(givens: Givens) -> dict[str, str]:
    """For `Method.read`: a sheet that prints a column of ones has its intercept there."""
    features = givens.table.frame.iloc[:, :-1] if givens.table else None
    return {INTERCEPT.name: "0"} if features is not None and features.eq(1).all().any() else {}


def solver(problem: Problem) -> str:
    """statsmodels' method for a script: QR is the more accurate, but needs full rank."""
    return "qr" if least_squares(problem).rank_ == len(problem.features) else "pinv"


def columns_by_relevance(problem: Problem) -> list[str]:
    """The features, with those most correlated with the target first."""

    def order() -> list[int]:
        X, y = problem.X - problem.X.mean(axis=0), problem.y - problem.y.mean()
        lengths = np.linalg.norm(X, axis=0)
        return list(np.argsort(-np.abs(y @ X) / np.where(np.ptp(X, axis=0) > 0, lengths, np.inf), kind="stable"))

    return [problem.features[j] for j in problem.cached("relevance", order)]


COLUMN = FromData("column", N_("Column in focus"), None, columns_by_relevance)


def baseline_of(problem: Problem, j: int) -> str:
    """For a dummy, the level that it is compared with, named as dummies are. Other columns have none."""
    source = problem.sources[j]
    return f"{source} = {problem.baselines[source]}" if source in problem.baselines else ""


def tick_of(problem: Problem, j: int, name: str = "") -> str:
    """Column j's name for an axis, or that of its baseline. A level keeps more of its letters than its column."""
    name, source = name or problem.features[j], problem.sources[j]
    if name == source:
        return short(name)
    level = short(name.removeprefix(f"{source} = "), _TICK_LETTERS // 2 + 3)
    return f"{short(source, _TICK_LETTERS - len(level))} = {level}"


def baseline_notes(problem: Problem) -> list[str]:
    baselines = [name for name in dict.fromkeys(baseline_of(problem, j) for j in range(len(problem.sources))) if name]
    return [_("Levels are compared with their baseline: {levels}.", levels=baselines)] if baselines else []


def deviations_of(problem: Problem) -> Floats:
    """Each column's standard deviation."""
    return np.asarray(least_squares(problem).factors_.lengths / np.sqrt(len(problem.y)))


def equation(left: str, constant: float, weights: Iterable[float], names: Iterable[str]) -> str:
    """ "y = 2 − 0.5 × x", without the terms that are 0."""
    products = ((w, f"{fmt(abs(w))} × {name}".removeprefix("1 × ")) for w, name in zip(weights, names, strict=True))
    right = "".join(f" {'−' if w < 0 else '+'} {term}" for w, term in [(constant, fmt(abs(constant))), *products] if w)
    return f"{left} = {('−' if right.startswith(' −') else '') + right[3:] or 0}"


def relation(problem: Problem, dependence: Dependence) -> str:
    # A dummy's name has an equals sign of its own.
    names = [f"[{name}]" if " = " in name else name for name in problem.features]
    return equation(names[dependence.column], dependence.constant, dependence.weights, names)


def not_unique(problem: Problem, model: LinearRegression) -> list[str]:
    """A note that names the cause, if many sets of coefficients fit equally well."""
    n, d = problem.X.shape
    if model.rank_ == d:
        return []
    if n <= d:
        return [_("{n} rows cannot fix {p} coefficients: many sets of them fit equally well.", n=n, p=d + 1)]
    found = [relation(problem, dependence) for dependence in dependences(model.factors_)[:3]]
    return [_("The coefficients are not unique, since in every row {relations}.", relations=found)]


def named(*steps: str) -> Callable[[int], str]:
    """A counter for steps from 1 that each have a name of their own."""
    return lambda step: _("{step} of {last}: {name}", step=step, last=len(steps), name=_(steps[step - 1]))


def probe_notes(wanted: float | None, at: float) -> list[str]:
    """A note, if the probe could not go where it was put."""
    if wanted is None or wanted == at:
        return []
    return [_("{wanted} is out of range, so the probe stands at {at}.", wanted=wanted, at=at)]
